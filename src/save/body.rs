//! The saved forms of a body.

use super::LoadError;
use super::bytes::{saved_as_words, saved_by_serde};
use crate::geom::{Angle, Point};
use crate::num::{Q24, Scalar};
use crate::terrain::{Body, Footing, MAX_SPEED, RawBody};

/// Raw.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename = "Body"))]
struct Saved {
    position: Point,
    /// While it rides, its speed and 0.
    velocity: Point,
    heading: Angle,
    /// The face that it rides, and the `t` there in 24 fraction bits.
    footing: Option<(u32, i32)>,
}

saved_by_serde!([S: Scalar] Body<S>, Saved);
saved_as_words!([S: Scalar] Body<S>, 24);

impl<S: Scalar> Body<S> {
    fn saved(self) -> Saved {
        let RawBody { position, velocity, heading, footing } = self.raw;
        Saved { position, velocity, heading, footing: footing.map(|it| (it.face, it.t.to_bits())) }
    }

    fn load(&Saved { position, velocity, heading, footing }: &Saved) -> Result<Self, LoadError> {
        let footing = footing.map(|(face, t)| Footing { face, t: Q24::from_bits(t) });
        let is_possible = velocity.max_norm() <= MAX_SPEED as u32
            && footing.is_none_or(|it| velocity.y == 0 && (Q24::ZERO..=Q24::ONE).contains(&it.t));
        let body = Self::from_raw(RawBody { position, velocity, heading, footing });
        is_possible.then_some(body).ok_or(LoadError::Impossible)
    }

    /// A riding body has its `t` in place of its velocity's y, and a 1 above its heading.
    fn to_words(self) -> [u32; 6] {
        let Saved { position, velocity, heading, footing } = self.saved();
        let (face, fourth) = footing.unwrap_or((0, velocity.y));
        let last = u32::from(footing.is_some()) << 16 | u32::from(heading.to_bits());
        [position.x as u32, position.y as u32, velocity.x as u32, fourth as u32, face, last]
    }

    fn from_words([x, y, speed, fourth, face, last]: [u32; 6]) -> Result<Self, LoadError> {
        let (fall, footing) = match (last >> 16, face) {
            (0, 0) => (fourth as i32, None),
            (1, _) => (0, Some((face, fourth as i32))),
            _ => return Err(LoadError::Impossible),
        };
        Self::load(&Saved {
            position: Point::new(x as i32, y as i32),
            velocity: Point::new(speed as i32, fall),
            heading: Angle::from_bits(last as u16),
            footing,
        })
    }
}
