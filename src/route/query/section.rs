//! One piece, as a route shows it.

use super::found::Found;
use super::offset::middle;
use super::portion::Portion;
use crate::geom::{Angle, Point, RawPose};
use crate::num::NoOverflow;
use crate::route::Cursor;
use crate::track::Piece;
use crate::track::piece::SPAN_SLACK;

/// Rounding moves a curve's points by less than its span over this, which is at most 1/8 of the tolerance.
const SPANS_PER_NOISE: u32 = 8_192;

/// Rounding moves a curve's tangent by less than one over this.
const OFFSETS_PER_NOISE: u32 = 2_048;

/// A curve's parameter has at most this many steps.
const PARAMETER_STEPS: u32 = 65_536;

/// What a [`Portion`] has of one piece. Its methods take the track's distances, and give the route's points and lengths.
pub(super) struct Section<'a> {
    pub portion: &'a Portion<'a>,
    pub piece: &'a Piece,
    pub index: usize,
    /// The track's distance and point where the piece ends.
    pub end: i32,
    pub end_position: Point,
}

/// The radius of a circle that holds a piece, about the middle of its chord. A curve may be 1% longer than its span.
#[inline(always)]
pub(super) fn radius_for(span: i32) -> i32 {
    span.div_floor_by::<2>().plus(span.div_floor_by::<128>()).plus(SPAN_SLACK)
}

impl Portion<'_> {
    /// The section of the piece at `index`, unless that piece is beyond the portion.
    #[inline(always)]
    pub(super) fn section(&self, index: usize) -> Option<Section<'_>> {
        self.sections_from(index).next()
    }

    /// Its sections from the piece at `index` on, in the track's order.
    #[inline(always)]
    pub(super) fn sections_from(&self, mut index: usize) -> impl Iterator<Item = Section<'_>> {
        let track = &self.view.track;
        let mut rest = track.pieces.get(index..).unwrap_or_default();
        // A portion with no length still has a section.
        let limit = self.high.max(self.low.saturating_add(1));
        core::iter::from_fn(move || {
            let piece = rest.split_off_first().filter(|piece| piece.start < limit)?;
            let (end, end_position) = match rest.first() {
                Some(next) => (next.start, next.origin),
                None => (track.ending.length, track.ending.position),
            };
            let section = Section { portion: self, piece, index, end, end_position };
            index = index.plus(1);
            Some(section)
        })
    }
}

impl Section<'_> {
    /// The whole piece's length on the track.
    #[inline(always)]
    pub(super) fn span(&self) -> i32 {
        self.end.minus(self.piece.start)
    }

    /// The track's distances that it covers.
    #[inline(always)]
    pub(super) fn range(&self) -> [i32; 2] {
        [self.piece.start.max(self.portion.low), self.end.min(self.portion.high)]
    }

    /// How far rounding may have moved a point of a curve.
    #[inline(always)]
    pub(super) fn noise(&self) -> i32 {
        self.portion.view.scaled(self.span().div_floor_by::<SPANS_PER_NOISE>()).saturating_add(2)
    }

    /// How much further rounding may have moved a point of a lane.
    #[inline(always)]
    pub(super) fn lane_noise(&self) -> i32 {
        let view = self.portion.view;
        view.scaled((view.lane().unsigned_abs() / OFFSETS_PER_NOISE) as i32)
    }

    /// When to stop refining a root: once it moves by less than the span over `STEPS`. A lane's points may move many times
    /// faster than its track's, so its roots are refined as far as a piece's parameter allows.
    #[inline(always)]
    pub(super) fn resolution<const STEPS: u32>(&self) -> u32 {
        let span = self.span() as u32;
        if self.portion.view.lane() == 0 { span / STEPS } else { span / PARAMETER_STEPS }
    }

    /// The route's pose. At the piece's end, it has the next piece's point and this one's heading.
    #[inline(never)]
    pub(super) fn pose(&self, distance: i32) -> RawPose {
        let view = self.portion.view;
        if !self.is_joint(distance)
            && let Some(pose) =
                view.folded_pose(self.portion.in_window(distance), Cursor(self.index as u32))
        {
            return pose;
        }
        let mut pose = self.piece.pose(distance);
        if distance == self.end {
            pose.position = self.end_position;
        }
        view.place(pose, self.piece, distance)
    }

    /// The position of [`pose`](Self::pose), which on a bare track costs less.
    #[inline(always)]
    pub(super) fn position(&self, distance: i32) -> Point {
        match self.portion.view.map {
            None if distance == self.piece.start => self.piece.origin,
            None if distance == self.end => self.end_position,
            None if !self.piece.is_line() => self.piece.curve_position(distance),
            _ => self.pose(distance).position,
        }
    }

    /// A curve's position, and its Q14 velocity by the track's distance, turned as the view is but not scaled.
    #[inline(always)]
    pub(super) fn motion(&self, distance: i32) -> (Point, Point) {
        match self.portion.view.map {
            None => (self.piece.curve_position(distance), self.piece.velocity(distance)),
            Some(_) => self.placed_motion(distance),
        }
    }

    #[inline(never)]
    fn placed_motion(&self, distance: i32) -> (Point, Point) {
        (self.pose(distance).position, self.portion.view.turn_vector(self.piece.velocity(distance)))
    }

    #[inline(always)]
    pub(super) fn found(&self, distance: i32) -> Found {
        Found {
            distance: self.portion.route_distance(distance),
            pose: self.pose(distance),
            is_joint: self.is_joint(distance),
            is_exact: !self.portion.view.is_warped(),
        }
    }

    /// Whether the route may turn a corner or jump there. Another part of a chain may follow the end of a portion.
    #[inline(always)]
    pub(super) fn is_joint(&self, distance: i32) -> bool {
        let [low, high] = self.range();
        distance == low || distance == high
    }

    /// The centre and the radius of a circle that holds the piece on its track.
    #[inline(always)]
    pub(super) fn circle_on_track(&self) -> (Point, i32) {
        (middle(self.piece.origin, self.end_position), radius_for(self.span()))
    }

    /// The same on the route. It holds a lane's jumps at the piece's ends too.
    #[inline(always)]
    pub(super) fn circle(&self) -> (Point, i32) {
        let (view, (position, radius)) = (self.portion.view, self.circle_on_track());
        if view.map.is_none() {
            return (position, radius);
        }
        // The centre steps into the lane as the piece's start does, so the lane counts twice, and a tangent may be over 1 long.
        let lane = view.lane().saturating_abs();
        let lanes = lane.saturating_mul(2).saturating_add(lane / 16);
        let centre = RawPose { position, heading: Angle::ZERO };
        let centre = view.place(centre, self.piece, self.piece.start).position;
        (centre, view.scaled(radius.saturating_add(lanes)).saturating_add(SPAN_SLACK))
    }
}
