//! The saved forms of a body.

use super::LoadError;
use super::bytes::{saved_as_words, saved_by_serde};
use crate::geom::Point;
use crate::num::{Q15, Q24, Scalar};
use crate::terrain::{Body, Footing, MAX_SPEED, RawBody};

/// The number that no face has.
const IN_THE_AIR: u32 = u32::MAX;

/// Raw.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename = "Body"))]
struct Saved {
    position: Point,
    /// While it rides, its speed and 0.
    velocity: Point,
    /// In 15 fraction bits.
    tangent: Point,
    /// The face that it rides, and the `t` there in 24 fraction bits.
    footing: Option<(u32, i32)>,
}

saved_by_serde!([S: Scalar] Body<S>, Saved);
saved_as_words!([S: Scalar] Body<S>, 28);

impl<S: Scalar> Body<S> {
    fn saved(self) -> Saved {
        let RawBody { position, velocity, tangent: [x, y], footing } = self.raw;
        let footing = footing.map(|it| (it.face, it.t.to_bits()));
        Saved { position, velocity, tangent: Point::new(x.to_bits(), y.to_bits()), footing }
    }

    fn load(&Saved { position, velocity, tangent, footing }: &Saved) -> Result<Self, LoadError> {
        let footing = footing.map(|(face, t)| Footing { face, t: Q24::from_bits(t) });
        let is_on_a_face =
            |it: Footing| it.face != IN_THE_AIR && (Q24::ZERO..=Q24::ONE).contains(&it.t);
        let is_possible = velocity.max_norm() <= MAX_SPEED as u32
            && tangent.length().abs_diff(Q15::ONE.to_bits() as u32) <= 16
            && footing.is_none_or(|it| velocity.y == 0 && is_on_a_face(it));
        let tangent = [tangent.x, tangent.y].map(Q15::from_bits);
        let body = Self::from_raw(RawBody { position, velocity, tangent, footing });
        is_possible.then_some(body).ok_or(LoadError::Impossible)
    }

    /// A riding body has its `t` in place of its velocity's y.
    fn to_words(self) -> [u32; 7] {
        let Saved { position, velocity, tangent, footing } = self.saved();
        let (face, fourth) = footing.unwrap_or((IN_THE_AIR, velocity.y));
        [position.x, position.y, velocity.x, fourth, tangent.x, tangent.y, face as i32]
            .map(i32::cast_unsigned)
    }

    fn from_words(words: [u32; 7]) -> Result<Self, LoadError> {
        let [x, y, speed, fourth, tangent_x, tangent_y, face] = words.map(u32::cast_signed);
        let footing = (face as u32 != IN_THE_AIR).then_some((face as u32, fourth));
        Self::load(&Saved {
            position: Point::new(x, y),
            velocity: Point::new(speed, if footing.is_some() { 0 } else { fourth }),
            tangent: Point::new(tangent_x, tangent_y),
            footing,
        })
    }
}
