//! Moving along the surface by distance.

use fixed::types::I48F16;

use super::ground::{Ground, Surface};
use crate::num::int::clamp;
use crate::num::{Decimal, NoOverflow, RAW_ONE, Scalar, describe};
use crate::terrain::coordinates::raw_x;
use crate::terrain::store::list::RawGround;
use crate::terrain::store::piece::{GroundPiece, RawSurface};

/// How far past an edge a rider still stands on it, raw.
const FOOTHOLD: i32 = RAW_ONE / 8;

/// Two releases measure a length of ground alike to within one part in this many.
const MEASURING_ERROR: i64 = 4_096;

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

describe!([S: Scalar] Ride[S], |it| { surface: it.surface, leftover: Decimal(it.leftover) });

impl GroundRider {
    /// A rider on the surface at `x`, if there is ground there. After a flight, take [the landing's](crate::terrain::Landing::rider),
    /// which knows the top of a cliff from its foot.
    pub fn new<S: Scalar>(ground: Ground<'_, S>, x: S) -> Option<Self> {
        let x = raw_x(x);
        Some(Self::on(ground.raw.find(x)?, x))
    }

    /// At a raw `x` of the piece.
    pub(crate) fn on(piece: &GroundPiece, x: i32) -> Self {
        Self { distance: piece.start_distance.plus(piece.distance_at(piece.t_at(x)).into()) }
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

    /// How far along the surface it is from the start of the first piece ever pushed: a score, or a racer's lead.
    ///
    /// Dropping pieces and shifting the origin do not change it. A chasm counts by its width, or by its drop if that is more.
    /// Endless ground outgrows both scalars, so this is the `fixed` crate's 64-bit number.
    ///
    /// ```
    /// # use curveride::terrain::{GroundBuf, GroundRider};
    /// # let mut ramp = GroundBuf::<f32, 1>::new();
    /// ramp.push(curveride::Segment::line((0, 0), (80, 60)))?;
    /// let rider = GroundRider::new(ramp.ground(), 40.0).unwrap();
    /// assert_eq!(rider.distance().round().to_num::<i32>(), 50);
    /// # Ok::<(), curveride::terrain::GroundError>(())
    /// ```
    pub const fn distance(self) -> I48F16 {
        I48F16::from_bits(self.distance)
    }

    /// The piece that it stands on, with its number and the rider's raw distance into it.
    #[inline(always)]
    fn footing(self, ground: RawGround<'_>) -> Option<(&GroundPiece, usize, i32)> {
        let on = |index: usize| {
            let piece = ground.get(index)?;
            // Before the start, this wraps to a number that is too large, and `regain_footing` takes over.
            let local = self.distance.wrapping_sub(piece.start_distance) as u64;
            let is_on = local <= u64::from(piece.length().plus(FOOTHOLD) as u32);
            is_on.then(|| (piece, index, piece.length().min(local as i32)))
        };
        let started = ground.count_while(|piece| piece.start_distance <= self.distance);
        on(started.wrapping_sub(1)).or_else(|| self.regain_footing(ground, started))
    }

    /// The nearer edge, for a rider in the gap before piece `next`, if it is near enough to have been on that edge.
    ///
    /// A rider may have been saved by a release that measured each piece a little differently, and that adds up along the ground.
    #[cold]
    fn regain_footing(
        self,
        ground: RawGround<'_>,
        next: usize,
    ) -> Option<(&GroundPiece, usize, i32)> {
        let measured = self.distance.saturating_sub(ground.get(0)?.start_distance).max(0);
        let foothold = (measured / MEASURING_ERROR).plus(FOOTHOLD.into()) as u64;
        let edges = [(next.wrapping_sub(1), true), (next, false)].into_iter().filter_map(
            |(index, is_end)| {
                let piece = ground.get(index)?;
                let local = if is_end { piece.length() } else { 0 };
                Some((
                    piece.start_distance.plus(local.into()).abs_diff(self.distance),
                    (piece, index, local),
                ))
            },
        );
        edges.filter(|&(gap, _)| gap <= foothold).min_by_key(|&(gap, _)| gap).map(|(_, edge)| edge)
    }

    fn advance_raw(&mut self, ground: RawGround<'_>, mut by: i32) -> Option<(RawSurface, i32)> {
        let (mut piece, mut index, mut local) = self.footing(ground)?;
        while let room = piece.length().minus(local)
            && by >= room
            && let Some(next) = ground.joined_after(index)
        {
            (by, local, piece, index) = (by.minus(room), 0, next, index + 1);
        }
        while by < local.negated()
            && let Some(previous) = ground.joined_before(index)
        {
            (by, local, piece, index) = (by.plus(local), previous.length(), previous, index - 1);
        }
        let moved = clamp(by, local.negated(), piece.length().minus(local));
        let reached = local.plus(moved);
        self.distance = piece.start_distance.plus(reached.into());
        let t = piece.t_at_distance(reached);
        Some((piece.surface(piece.point(t), t), by.minus(moved)))
    }
}
