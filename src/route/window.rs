//! Which part of a track a view shows.

use crate::num::NoOverflow;
use crate::num::int::{clamp, count_while};
use crate::track::raw::RawTrack;

/// A range of a track's distances, and the waypoints in it.
///
/// A slice across a closed track's seam starts in the lap before, where distances and waypoint numbers are negative.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub(super) struct Window {
    pub low: i32,
    pub high: i32,
    /// The track's number for the last waypoint at or before `low`.
    first_waypoint: i32,
    /// The window's number for its own last waypoint.
    pub last_waypoint: u16,
    pub is_slice: bool,
    pub ends_meet: bool,
}

impl Window {
    pub(super) const fn whole(track: &RawTrack<'_>) -> Self {
        Self {
            low: 0,
            high: track.exact_length(),
            first_waypoint: 0,
            last_waypoint: track.last_waypoint(),
            is_slice: false,
            ends_meet: track.ends_meet(),
        }
    }

    /// From `low` to `high`, held to what the track has.
    pub(super) fn slice(track: &RawTrack<'_>, low: i32, high: i32) -> Self {
        let (length, last) = (track.exact_length(), track.last_waypoint());
        let high = clamp(high, 0, length);
        let low = clamp(low, if track.ends_meet() { high.minus(length) } else { 0 }, high);
        // One that only touches the seam does not cross it.
        let (low, high) = match (low, high) {
            (..0, 0) => (low.plus(length), length),
            bounds => bounds,
        };
        let (start, lap_before) = if low < 0 { (low.plus(length), last) } else { (low, 0) };

        // Both count from waypoint 1, which is at index 0.
        let distance_of = |index: usize| track.exact_waypoint(index.plus(1) as u16);
        let first = count_while(last.into(), |index| distance_of(index) <= start) as i32;
        let last_inside = count_while(last.into(), |index| distance_of(index) < high) as i32;
        let first_waypoint = first.minus(lap_before.into());
        let last_waypoint =
            clamp(last_inside.plus(1).minus(first_waypoint), 1, u16::MAX.into()) as u16;

        let position = |distance| track.position(distance);
        let ends_meet = position(start) == position(high);
        Self { low, high, first_waypoint, last_waypoint, is_slice: true, ends_meet }
    }

    #[inline(always)]
    pub(super) const fn span(&self) -> i32 {
        crate::num::no_overflow::int32::minus(self.high, self.low)
    }

    /// The track's distance at which a view starts, if it goes this `way` along it: 1 or -1.
    #[inline(always)]
    pub(super) const fn zero(&self, way: i32) -> i32 {
        crate::num::no_overflow::int32::plus(self.low, self.span() & way >> 1)
    }

    /// The track's distance for the waypoint that is `number` from the window's low end.
    pub(super) fn waypoint(&self, track: &RawTrack<'_>, number: u16) -> i32 {
        let distance = match self.first_waypoint.plus(number.into()) {
            number @ ..0 => {
                let number = number.plus(track.last_waypoint().into());
                track.exact_waypoint(number as u16).minus(track.exact_length())
            }
            number => track.exact_waypoint(u16::try_from(number).unwrap_or(u16::MAX)),
        };
        clamp(distance, self.low, self.high)
    }
}
