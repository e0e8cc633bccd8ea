//! Questions about a route's shape: the nearest point, the first crossing and the curvature.
//!
//! The searches work on a view's own points and on the track's distances, so one body serves every kind of route.

mod crossing;
mod curvature;
mod found;
mod nearest;
mod section;
mod solve;

pub(super) use found::RawRoutePoint;
pub use found::{RoutePoint, Side};

use super::RawRoute;
use super::view::{View, ViewMap};
use super::{Cursor, Facing};
use crate::geom::RawPose;
use crate::geom::{Angle, Point};
use crate::track::raw::RawTrack;
use found::Found;
use section::Section;

/// Any route, with its type gone, so that each query is compiled once.
pub(super) struct Shape<'a> {
    track: RawTrack<'a>,
    placement: Option<&'a ViewMap>,
}

impl<'a> Shape<'a> {
    #[inline(always)]
    pub(super) fn of(route: &'a (impl RawRoute + ?Sized)) -> Self {
        let none = RawTrack { pieces: &[], ending: crate::track::raw::Ending::EMPTY };
        let View { track, map } =
            route.parts().next().map_or(View { track: none, map: None }, |it| it.1);
        Self { track, placement: map }
    }

    #[inline]
    fn section(&self, index: usize) -> Option<Section<'_>> {
        self.sections_from(index).next()
    }

    #[inline(always)]
    fn sections_from(&self, mut index: usize) -> impl Iterator<Item = Section<'_>> {
        let mut rest = self.track.pieces.get(index..).unwrap_or_default();
        core::iter::from_fn(move || {
            let piece = rest.split_off_first()?;
            let (end, end_position) = match rest.first() {
                Some(next) => (next.start, next.origin),
                None => (self.track.ending.length, self.track.ending.position),
            };
            let section = Section { shape: self, piece, index, end, end_position };
            index = index.wrapping_add(1);
            Some(section)
        })
    }

    /// What a search of a route with no pieces finds.
    fn only_point(&self) -> Found {
        Found { index: 0, distance: 0, pose: self.locate(0) }
    }

    fn is_closed(&self) -> bool {
        self.track.start() == self.track.ending.position
    }

    /// How far to the right of the track the route is, in the track's units.
    #[inline]
    fn lane(&self) -> i32 {
        self.placement.map_or(0, |it| it.transform.lane)
    }

    /// The route's pose for one of the track's.
    #[inline(always)]
    fn place(&self, pose: RawPose) -> RawPose {
        self.placement.map_or(pose, |placement| placement.transform.place(pose, self.track.start()))
    }

    /// The route's point for one of the track's, or if there is a lane, one that is no farther from it than two lanes.
    #[inline(always)]
    fn place_point(&self, position: Point) -> Point {
        self.place(RawPose { position, heading: Angle::ZERO }).position
    }

    /// The route's length for one of the track's.
    #[inline]
    fn scaled(&self, length: i32) -> i32 {
        self.placement.map_or(length, |placement| placement.transform.scaled(length))
    }

    /// The track's distance for one on the route, held to the ends.
    #[inline]
    fn track_distance(&self, distance: i32) -> i32 {
        match self.placement {
            Some(placement) => placement.to_track(distance),
            None => distance.min(self.track.ending.length).max(0),
        }
    }
}

impl Shape<'_> {
    fn raw_length(&self) -> i32 {
        self.placement.map_or(self.track.ending.length, |it| it.length)
    }

    fn locate(&self, distance: i32) -> RawPose {
        match self.placement {
            Some(map) => map.pose(&self.track, distance, Facing::Forward, &mut { Cursor::UNKNOWN }),
            None => self.track.exact_pose(distance, Facing::Forward, &mut { Cursor::UNKNOWN }),
        }
    }
}

/// Half of `to - from`, which always fits.
#[inline(always)]
fn half_offset(from: Point, to: Point) -> Point {
    to.zip(from, |to, from| (to >> 1) - (from >> 1))
}

/// `to - from` and true, or if that does not fit, half of it and false.
fn direction(from: Point, to: Point) -> (Point, bool) {
    match (to.x.checked_sub(from.x), to.y.checked_sub(from.y)) {
        (Some(x), Some(y)) => (Point::new(x, y), true),
        _ => (half_offset(from, to), false),
    }
}
