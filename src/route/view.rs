//! The arithmetic of a placed view: from its distances to its track's, and from the track's poses back.

use super::distance::InWindow;
use core::cmp::Ordering;

use super::fold::{self, Folding};
use super::marker_map::MarkerMap;
use super::transform::Transform;
use super::window::Window;
use super::{Cursor, Facing};
use crate::geom::{Point, RawPose};
use crate::num::NoOverflow;
use crate::num::hints::rarely;
use crate::num::int::clamp;
use crate::num::no_overflow::int32;
use crate::track::piece::is_well_inside;
use crate::track::raw::RawTrack;
use crate::track::{Piece, Unpacked};

/// The most by which scaling a raw distance and scaling it back can miss, in units of the coarser of the two.
const SCALING_ERROR: i32 = 4;

/// The nearest to `distance` that is on the given `side` of a `joint`, or on it.
pub(super) fn beside(joint: i32, side: Ordering, distance: i32) -> i32 {
    match side {
        Ordering::Less => distance.min(joint.minus(1)),
        Ordering::Equal => joint,
        Ordering::Greater => distance.max(joint.plus(1)),
    }
}

/// Everything about a placed view but its track.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub(crate) struct ViewMap {
    pub(super) folding: Folding,
    /// The window's span, scaled.
    pub length: i32,
    /// Shortcuts serve the distances from 1 to this, which is 0 if the view rounds or may saturate.
    shortcut_reach: u32,
    pub transform: Transform,
    pub(super) window: Window,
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
        let folding = Folding::of(track, &transform, &window);
        let is_exact = matches!(folding, Folding::Flipped | Folding::Exact);
        let shortcut_reach = if is_exact { (length as u32).saturating_sub(1) } else { 0 };
        Self { folding, length, shortcut_reach, transform, window }
    }

    /// The track's distance for one that is this far into the window, in the track's units.
    #[inline(always)]
    const fn along(&self, offset: i32) -> i32 {
        let Window { low, high, .. } = self.window;
        if self.transform.is_reversed {
            rarely();
            int32::minus(high, offset)
        } else {
            int32::plus(low, offset)
        }
    }

    /// The distance in the window for one on the view, which is held to the ends. A scale may leave it a little off.
    pub(crate) fn to_track(&self, distance: i32) -> i32 {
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

    /// The track's distance for one that is over `margin` inside the view, if nothing between the two rounds or saturates.
    #[inline(always)]
    pub(crate) const fn exactly_along(&self, distance: i32, margin: i32) -> Option<i32> {
        if is_well_inside(distance, self.shortcut_reach, margin) {
            Some(self.along(distance))
        } else {
            None
        }
    }

    /// The pose at a distance inside a piece, on a view that rounds.
    #[inline(never)]
    pub(super) fn folded_pose(
        &self,
        track: &RawTrack<'_>,
        distance: i32,
        cursor: &mut Cursor,
    ) -> Option<RawPose> {
        if matches!(self.folding, Folding::Flipped | Folding::Exact | Folding::None) {
            return None;
        }
        let mut piece = Unpacked::NONE;
        self.unpack_unoriented(&mut piece, distance, cursor, track)?;
        let local = piece.local(distance);
        let pose = match piece.is_curve_at(local, false) {
            true => piece.curve_pose(local, false),
            false => piece.is_line_at(local, false).then(|| piece.line_pose(local, false))?,
        };
        Some(self.transform.orient_pose(pose))
    }

    #[inline(never)]
    pub(super) fn unpack_unoriented(
        &self,
        into: &mut Unpacked,
        distance: i32,
        cursor: &mut Cursor,
        track: &RawTrack<'_>,
    ) -> Option<()> {
        if distance as u32 >= self.length as u32 {
            return None;
        }
        fold::unpack(into, distance, cursor, (track, &self.window, &self.transform, self.length))
    }

    #[inline(always)]
    pub(super) fn marker_map(&self, track: &RawTrack<'_>, rounds_to_f32: bool) -> MarkerMap {
        let (Window { low, high, is_slice, .. }, transform) = (self.window, &self.transform);
        let lap = || if track.ends_meet() { track.exact_length() } else { 0 };
        MarkerMap {
            start: self.along(0),
            is_reversed: transform.is_reversed,
            slice: is_slice.then(|| ([low, high], lap())),
            scale: transform.warp.as_ref().filter(|warp| warp.is_scaled).map(|warp| warp.scale),
            rounds_to_f32,
        }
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
        if self.transform.rounds()
            && let Some(pose) = self.folded_pose(track, distance, cursor)
        {
            return pose;
        }
        let (along, facing) = self.on_track(track, distance, facing, cursor);
        let pose = track.exact_pose(along, facing, cursor);
        self.transform.place(
            pose,
            |lane| track.lane_tangent(along, facing, *cursor, lane),
            track.start(),
        )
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
    pub(super) fn to_window(self, distance: i32) -> InWindow {
        InWindow(self.map.map_or(clamp(distance, 0, self.length()), |map| map.to_track(distance)))
    }

    #[inline(always)]
    pub(super) fn to_view(self, InWindow(along): InWindow) -> i32 {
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

    /// The view's pose for the `pose` that a piece has at one of the track's distances. Inside a piece, the view's own
    /// [is folded](fold), and may differ from this by rounding.
    #[inline(always)]
    pub(super) fn place(&self, pose: RawPose, piece: &Piece, distance: i32) -> RawPose {
        let tangent = |lane| piece.lane_tangent(distance, lane);
        self.map.map_or(pose, |map| map.transform.place(pose, tangent, self.track.start()))
    }

    /// Its own pose at a distance in its window, if it rounds and that is inside a piece.
    #[inline(always)]
    pub(super) fn folded_pose(
        &self,
        InWindow(along): InWindow,
        mut cursor: Cursor,
    ) -> Option<RawPose> {
        let map = self.map.filter(|map| map.transform.rounds())?;
        map.folded_pose(&self.track, map.to_view(along), &mut cursor)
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
