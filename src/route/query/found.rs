//! The answer to a query.

use super::Shape;
use crate::geom::polar::Polar;
use crate::geom::{Angle, Point};
use crate::geom::{Pose, RawPose};
use crate::num::{Scalar, Shown, describe};

/// A side of a route, for one who travels along it with y down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// Where a negative [lane](crate::Placed::lane) is.
    Left = -1,
    /// On the route, or straight beyond one of its ends.
    Neither = 0,
    /// Where a positive lane is. It is the inside of a clockwise loop.
    Right = 1,
}

/// The point of a route that a query found: the [nearest](crate::Route::nearest), or the
/// [first crossed](crate::Route::first_crossing).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RoutePoint<S> {
    /// How far along the route it is. A closed route's seam is at 0, and beside it the answer may be just under the length.
    pub distance: S,
    /// The route's pose there.
    pub pose: Pose<S>,
    /// How far it is from the query's point, or from its segment's start. It stops at 32,768.
    pub gap: S,
    /// The side of the route that the query's point is on, or that its segment comes from.
    pub side: Side,
}

describe!([S: Scalar] RoutePoint[S], |it| {
    distance: Shown(it.distance), pose: it.pose, gap: Shown(it.gap), side: it.side,
});

/// A [`RoutePoint`] in raw numbers.
pub(crate) struct RawRoutePoint {
    distance: i32,
    pose: RawPose,
    gap: i32,
    side: Side,
}

impl RawRoutePoint {
    #[inline]
    pub(crate) fn typed<S: Scalar>(self) -> RoutePoint<S> {
        let Self { distance, pose, gap, side } = self;
        RoutePoint {
            distance: S::from_raw(distance),
            pose: pose.typed(),
            gap: S::from_raw(gap),
            side,
        }
    }
}

/// Where a search ended.
#[derive(Clone, Copy)]
pub(super) struct Found {
    /// The piece, and the track's distance, which may be that piece's end.
    pub index: usize,
    pub distance: i32,
    pub pose: RawPose,
}

impl Shape<'_> {
    /// The answer to a query from the point `source`. The side is the one that `toward` points to, or else that of `source`.
    pub(super) fn report(
        &self,
        found: Found,
        source: Point,
        toward: Option<Angle>,
    ) -> RawRoutePoint {
        let Found { index, mut distance, mut pose } = found;
        let mut heading = pose.heading;
        if let Some(placement) = self.placement {
            distance = placement.to_view(distance);
        }
        let section = self.section(index);
        if section.is_none_or(|it| found.distance == it.piece.start || found.distance == it.end) {
            if distance == self.raw_length() && self.is_closed() {
                distance = 0;
            }
            // A lane has two points at a corner, and the one found is kept.
            if self.lane() == 0 {
                pose = self.locate(distance);
                heading = self.corner_heading(&found).unwrap_or(pose.heading);
            }
        }

        let (offset, is_whole) = super::direction(pose.position, source);
        let polar = Polar::of(offset);
        let gap = if is_whole { polar.length } else { u32::MAX };
        let side = match toward.unwrap_or_else(|| polar.angle()).steps_from(heading) {
            _ if gap == 0 && toward.is_none() => Side::Neither,
            0 | -0x8000 => Side::Neither,
            1.. => Side::Right,
            _ => Side::Left,
        };
        RawRoutePoint { distance, pose, gap: gap.min(i32::MAX as u32) as i32, side }
    }

    /// For a point where two pieces meet, the route's heading halfway between theirs. Either one alone would put some of the points
    /// outside a sharp corner on its inside.
    #[inline(never)]
    fn corner_heading(&self, found: &Found) -> Option<Angle> {
        let here = self.section(found.index)?;
        let seam = |index: usize| self.is_closed().then_some(index);
        let last = self.track.pieces.len() - 1;
        let (before, after) = if found.distance == here.end {
            (here.index, if here.index < last { here.index + 1 } else { seam(0)? })
        } else {
            (here.index.checked_sub(1).or_else(|| seam(last))?, here.index)
        };
        let (before, after) = (self.section(before)?, self.track.pieces.get(after)?);
        let (incoming, outgoing) = (before.piece.pose(before.end), after.pose(after.start));
        let half_turn = outgoing.heading.steps_from(incoming.heading) / 2;
        Some(self.place(incoming.turned(Angle::from_bits(half_turn as u16))).heading)
    }
}
