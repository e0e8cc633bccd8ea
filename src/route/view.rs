//! The arithmetic of a placed view: from its distances to its track's, and from the track's poses back.

use super::raw::beside;
use super::transform::Transform;
use super::window::Window;
use super::{Cursor, Facing, Shortcut};
use crate::geom::{Point, RawPose};
use crate::num::int::clamp;
use crate::num::no_overflow::int32;
use crate::num::{NoOverflow, RAW_LIMIT, RAW_ONE};
use crate::track::piece::is_well_inside;
use crate::track::raw::RawTrack;

/// A view that stays this near the origin, raw, cannot saturate, even at the largest tolerance.
const SAFE_REACH: u32 = (RAW_LIMIT - 8 * RAW_ONE) as u32;

/// The most by which scaling a raw distance and scaling it back can miss, in units of the coarser of the two.
const SCALING_ERROR: i32 = 4;

/// Everything about a placed view but its track.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub(super) struct ViewMap {
    pub transform: Transform,
    pub window: Window,
    /// The window's span, scaled.
    pub length: i32,
    /// Shortcuts serve the distances from 1 to this, which is 0 if the view has none.
    shortcut_reach: u32,
}

#[expect(clippy::wrong_self_convention, reason = "a map is too large to copy for each call")]
impl ViewMap {
    /// `length` is the window's span, scaled.
    pub(super) const fn new(
        track: &RawTrack<'_>,
        transform: Transform,
        window: Window,
        length: i32,
    ) -> Self {
        // No point of a track is further from its start than its length.
        let Point { x, y } = transform.orient(track.start());
        let room = SAFE_REACH.saturating_sub(track.exact_length() as u32);
        let is_in_range = x.unsigned_abs() < room && y.unsigned_abs() < room;
        let has_shortcuts = is_in_range && transform.lane == 0 && transform.warp.is_none();
        let shortcut_reach = if has_shortcuts { (length as u32).saturating_sub(1) } else { 0 };
        Self { transform, window, length, shortcut_reach }
    }

    /// The track's distance for one that is this far into the window, in the track's units.
    #[inline(always)]
    const fn along(&self, offset: i32) -> i32 {
        let Window { low, high, .. } = self.window;
        if self.transform.is_reversed {
            int32::minus(high, offset)
        } else {
            int32::plus(low, offset)
        }
    }

    /// The distance in the window for one on the view, which is held to the ends. A scale may leave it a little off.
    pub(super) fn to_track(&self, distance: i32) -> i32 {
        let span = self.window.span();
        self.along(match distance {
            ..=0 if self.length > 0 => 0,
            _ if distance >= self.length => span,
            _ => clamp(self.transform.unscaled(distance), 0, span),
        })
    }

    /// The distance on the view for one in the window.
    pub(super) fn to_view(&self, along: i32) -> i32 {
        let Window { low, high, .. } = self.window;
        let offset = if self.transform.is_reversed { high.minus(along) } else { along.minus(low) };
        self.transform.scaled(offset)
    }

    /// How far off [`to_track`](Self::to_track) can be.
    fn scaling_error(&self) -> i32 {
        let error = || self.transform.unscaled(SCALING_ERROR).plus(SCALING_ERROR);
        if self.transform.warp.is_some() { error() } else { 0 }
    }

    /// As [`to_track`](Self::to_track), but on the right side of the nearest joint, or on it.
    pub(super) fn to_track_exactly(
        &self,
        track: &RawTrack<'_>,
        distance: i32,
        cursor: &mut Cursor,
    ) -> i32 {
        let along = self.to_track(distance);
        if self.transform.warp.is_none() || distance <= 0 || distance >= self.length {
            return along;
        }
        let lap = if along < 0 { track.exact_length() } else { 0 };
        let joint = track.nearest_joint(along.plus(lap), cursor).minus(lap);
        let Window { low, high, .. } = self.window;
        if joint.abs_diff(along) > self.scaling_error() as u32 || joint < low || joint > high {
            return along;
        }
        let side = distance.cmp(&self.to_view(joint));
        beside(joint, if self.transform.is_reversed { side.reverse() } else { side }, along)
    }

    #[inline(always)]
    pub(super) fn shortcut<'a>(
        &'a self,
        track: &RawTrack<'a>,
        distance: i32,
        margin: i32,
    ) -> Option<Shortcut<'a>> {
        if !is_well_inside(distance, self.shortcut_reach, margin) {
            return None;
        }
        let (along, transform) = (self.along(distance), Some(&self.transform));
        Some(Shortcut { pieces: track.pieces, along, transform, is_often_upright: false })
    }

    /// The track's own distance for one on the view, and the side of it that gives the heading.
    #[inline(always)]
    pub(super) fn on_track(
        &self,
        track: &RawTrack<'_>,
        distance: i32,
        facing: Facing,
        cursor: &mut Cursor,
    ) -> (i32, Facing) {
        let (Window { low, high, .. }, along) =
            (self.window, self.to_track_exactly(track, distance, cursor));
        // A slice's ends take their headings from inside it.
        let facing = match along {
            _ if along == low => Facing::Forward,
            _ if along == high => Facing::Backward,
            _ => facing.reversed_if(self.transform.is_reversed),
        };
        let is_lap_before = along < 0 || (along == 0 && facing == Facing::Backward);
        (if is_lap_before { along.plus(track.exact_length()) } else { along }, facing)
    }

    pub(super) fn pose(
        &self,
        track: &RawTrack<'_>,
        distance: i32,
        facing: Facing,
        cursor: &mut Cursor,
    ) -> RawPose {
        let (along, facing) = self.on_track(track, distance, facing, cursor);
        self.transform.place(track.exact_pose(along, facing, cursor), track.start())
    }

    pub(super) fn waypoint(&self, track: &RawTrack<'_>, number: u16) -> i32 {
        let Some(from_end) = self.window.last_waypoint.checked_sub(number) else {
            return self.length;
        };
        let number = if self.transform.is_reversed { from_end } else { number };
        self.to_view(self.window.waypoint(track, number))
    }

    pub(super) fn is_inside_piece(
        &self,
        track: &RawTrack<'_>,
        range: [i32; 2],
        cursor: Cursor,
    ) -> bool {
        let ([a, b], error) = (range.map(|end| self.to_track(end)), self.scaling_error());
        let (low, high) = (a.min(b).saturating_sub(error), a.max(b).saturating_add(error));
        range[0] > 0 && range[1] < self.length && track.is_inside_piece(low, high, cursor)
    }
}

/// A track, and how it is placed if it is. Queries work on these, so that each is compiled once for every kind of route.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(super) track: RawTrack<'a>,
    pub(super) map: Option<&'a ViewMap>,
}

/// What its map and its transform do, or for a bare track, nothing.
impl View<'_> {
    #[inline(always)]
    pub(super) fn length(&self) -> i32 {
        self.map.map_or(self.track.exact_length(), |map| map.length)
    }

    #[inline(always)]
    pub(super) fn to_window(self, distance: i32) -> i32 {
        self.map.map_or(clamp(distance, 0, self.length()), |map| map.to_track(distance))
    }

    #[inline(always)]
    pub(super) fn to_view(self, along: i32) -> i32 {
        self.map.map_or(along, |map| map.to_view(along))
    }

    #[inline(always)]
    pub(super) fn is_reversed(&self) -> bool {
        self.map.is_some_and(|map| map.transform.is_reversed)
    }

    #[inline(always)]
    pub(super) fn is_warped(&self) -> bool {
        self.map.is_some_and(|map| map.transform.warp.is_some())
    }

    #[inline(always)]
    pub(super) fn lane(&self) -> i32 {
        self.map.map_or(0, |map| map.transform.lane)
    }

    #[inline(always)]
    pub(super) fn place(&self, pose: RawPose) -> RawPose {
        self.map.map_or(pose, |map| map.transform.place(pose, self.track.start()))
    }

    #[inline(always)]
    pub(super) fn scaled(&self, length: i32) -> i32 {
        self.map.map_or(length, |map| map.transform.scaled(length))
    }

    #[inline(always)]
    pub(super) fn turn_vector(&self, vector: Point) -> Point {
        self.map.map_or(vector, |map| map.transform.turn_vector(vector))
    }
}
