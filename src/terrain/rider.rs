//! Moving along the surface by distance.

use super::ground::{Ground, RawGround, Surface};
use super::raw_x;
use super::slab::{RawSurface, Slab};
use crate::num::int::{clamp, saturate};
use crate::num::{RAW_ONE, Scalar, Shown, describe};

/// How far past an edge a rider still stands on it, raw. Another release may measure the ground a little differently.
const FOOTHOLD: u64 = RAW_ONE as u64 / 8;

/// A place on the surface, kept as the distance along it: 8 bytes that never drift, and that no shift of the origin disturbs.
///
/// Speed and gravity are the game's. A rider is given its ground at each call.
///
/// ```
/// use curveride::terrain::{GroundBuf, GroundRider};
/// use curveride::Segment;
///
/// let mut ramp = GroundBuf::<f32, 1>::new();
/// ramp.push(Segment::line((0, 0), (80, 60)))?;
///
/// let mut rider = GroundRider::new(ramp.ground(), 0.0).unwrap();
/// let ride = rider.advance(ramp.ground(), 50.0).unwrap();
/// assert_eq!(ride.surface.position.pixel(), (40, 30));
///
/// let ride = rider.advance(ramp.ground(), 70.0).unwrap();
/// assert_eq!((ride.surface.position.pixel(), ride.leftover.round()), ((80, 60), 20.0));
/// # Ok::<(), curveride::terrain::GroundError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GroundRider {
    /// Raw, from the start of the first piece ever pushed. Any value is safe.
    pub(crate) distance: i64,
}

/// What [`GroundRider::advance`] did.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ride<S> {
    /// Where the rider now is.
    pub surface: Surface<S>,
    /// The signed distance that was left when the rider stopped at a chasm, a cliff or an end of the ground. Otherwise 0.
    pub leftover: S,
}

describe!([S: Scalar] Ride[S], |it| { surface: it.surface, leftover: Shown(it.leftover) });

impl GroundRider {
    /// A rider on the surface at `x`, if there is ground there. After a flight, take [the landing's](super::Landing::rider),
    /// which knows the top of a cliff from its foot.
    pub fn new<S: Scalar>(ground: Ground<'_, S>, x: S) -> Option<Self> {
        let x = raw_x(x);
        Some(Self::on(ground.raw.find(x)?, x))
    }

    /// At a raw `x` of the piece.
    pub(super) fn on(slab: &Slab, x: i32) -> Self {
        Self { distance: slab.milestone.wrapping_add(slab.distance_at(slab.t_at(x)).into()) }
    }

    /// Moves a `distance` along the surface, toward +x if it is positive, and stops at an edge.
    ///
    /// It gives `None`, and stays as it was, if the ground under it has been dropped.
    pub fn advance<S: Scalar>(&mut self, ground: Ground<'_, S>, distance: S) -> Option<Ride<S>> {
        let (surface, leftover) = self.advance_raw(ground.raw, distance.to_raw())?;
        Some(Ride { surface: surface.typed(), leftover: S::from_raw(leftover) })
    }

    /// Where it is, unless the ground under it has been dropped.
    pub fn surface<S: Scalar>(mut self, ground: Ground<'_, S>) -> Option<Surface<S>> {
        Some(self.advance(ground, S::ZERO)?.surface)
    }

    /// The number of the piece that it stands on, and its distance held to that piece.
    fn footing(self, ground: RawGround<'_>) -> Option<(usize, i64)> {
        let started = ground.count_while(|slab| slab.milestone <= self.distance);
        [started.wrapping_sub(1), started].into_iter().find_map(|index| {
            let slab = ground.get(index)?;
            let end = slab.milestone.wrapping_add(slab.length().into());
            let nearest = clamp(self.distance, slab.milestone, end);
            (nearest.abs_diff(self.distance) <= FOOTHOLD).then_some((index, nearest))
        })
    }

    fn advance_raw(&mut self, ground: RawGround<'_>, by: i32) -> Option<(RawSurface, i32)> {
        let (mut index, distance) = self.footing(ground)?;
        let mut slab = ground.get(index)?;
        let mut local = distance.wrapping_sub(slab.milestone).wrapping_add(by.into());
        while local >= i64::from(slab.length())
            && let Some(next) = ground.joined_after(index)
        {
            (local, slab, index) = (local - i64::from(slab.length()), next, index + 1);
        }
        while local < 0
            && let Some(previous) = ground.joined_before(index)
        {
            (local, slab, index) = (local + i64::from(previous.length()), previous, index - 1);
        }
        let reached = clamp(saturate(local), 0, slab.length());
        self.distance = slab.milestone.wrapping_add(reached.into());
        let t = slab.t_at_distance(reached);
        Some((slab.surface(slab.point(t), t), saturate(local - i64::from(reached))))
    }
}
