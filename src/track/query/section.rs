//! One piece of a route, and the walk along it that both searches share.

use super::Shape;
use super::found::Found;
use super::solve::{Reading, root};
use crate::num::Point;
use crate::track::{Piece, RawPose};

/// A curve that three readings leave in doubt is walked in 2 to this power steps. A dip that hides in one step is under
/// 1/16,384 of the piece deep.
const FINE_STEP_BITS: u32 = 4;

/// A root is refined until it moves by less than the piece's span over 2 to this power. It is then far nearer than that.
const RESOLUTION_BITS: u32 = 11;

/// Rounding puts a curve's points off by less than its span over 2 to this power, which is at most 1/8 of the tolerance.
const NOISE_BITS: u32 = 13;

/// A piece, with what it needs from its neighbour and from the view.
pub(super) struct Section<'a> {
    pub shape: &'a Shape<'a>,
    pub piece: &'a Piece,
    pub index: usize,
    /// The track's distance and point where it ends.
    pub end: i32,
    pub end_position: Point,
}

/// A point of the route on a walk.
#[derive(Clone, Copy)]
pub(super) struct Station {
    /// The track's distance.
    pub distance: i32,
    pub position: Point,
    /// How the quantity being searched changes with the track's distance.
    pub slope: i32,
}

impl Station {
    fn slope_reading(&self) -> Reading {
        Reading { distance: self.distance, value: self.slope }
    }
}

/// Why a walk stops at a station.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    Sample,
    /// The slope changes sign here.
    Turn,
}

impl Section<'_> {
    #[inline(always)]
    pub(super) fn span(&self) -> i32 {
        self.end.wrapping_sub(self.piece.start)
    }

    /// How far rounding may have moved a point of it, raw, in the route's units.
    pub(super) fn noise(&self) -> i32 {
        self.shape.scaled(self.span() >> NOISE_BITS).saturating_add(2)
    }

    pub(super) fn found(&self, distance: i32, position: Point) -> Found {
        Found { index: self.index, distance, position }
    }

    /// The centre and the raw radius of a circle that holds it.
    #[inline]
    pub(super) fn bounding_circle(&self) -> (Point, i32) {
        let middle = self.piece.origin.zip(self.end_position, |a, b| (a >> 1) + (b >> 1));
        let radius = (self.span() >> 1) + (self.span() >> 5) + 4;
        let lanes = self.shape.lane().saturating_abs().saturating_mul(2);
        (self.shape.place_point(middle), self.shape.scaled(radius.saturating_add(lanes)).max(4))
    }

    /// The route's point at one of the track's distances. Its end is exactly the next piece's start.
    #[inline]
    pub(super) fn position(&self, distance: i32) -> Point {
        let mut pose = self.piece.pose(distance);
        if distance == self.end {
            pose = RawPose { position: self.end_position, ..pose };
        }
        self.shape.place(pose).position
    }

    /// A curve's derivative by the track's distance, in Q14, turned as the route is.
    #[inline(always)]
    fn tangent(&self, distance: i32) -> Point {
        let velocity = self.piece.velocity(distance);
        self.shape.placement.map_or(velocity, |placement| placement.turn_vector(velocity))
    }

    /// The distance between two readings of opposite sign at which `value_at` is 0.
    #[inline(always)]
    pub(super) fn root(&self, a: Reading, b: Reading, value_at: impl Fn(i32) -> i32) -> i32 {
        root(a, b, (self.span() >> RESOLUTION_BITS).max(1), value_at)
    }

    /// Visits a curve at `low`, at `high` and at stations between, in order, among them each at which `slope` changes sign.
    ///
    /// `slope` takes a position and a tangent. It must stay within `doubt` of a parabola in the distance.
    #[inline(always)]
    pub(super) fn walk(
        &self,
        [low, high]: [i32; 2],
        doubt: i32,
        slope: impl Fn(Point, Point) -> i32,
        mut visit: impl FnMut(&Station, Stop),
    ) {
        let station = |distance| self.station(distance, &slope);
        let (mut last, end) = (station(low), station(high));
        let middle = station(low.wrapping_add(high.wrapping_sub(low) >> 1));
        // A lane can run backward, which no parabola shows.
        let is_plain = self.shape.lane() == 0
            && changes_sign_at_most_once([last.slope, middle.slope, end.slope], doubt);
        let fine_step = (self.span() >> FINE_STEP_BITS).max(0) + 1;
        visit(&last, Stop::Sample);
        while last.distance < high {
            let next = match last.distance.saturating_add(fine_step) {
                _ if is_plain && last.distance < middle.distance => middle,
                distance if !is_plain && distance < high => station(distance),
                _ => end,
            };
            if (last.slope < 0) != (next.slope < 0) {
                let slope_at = |distance| station(distance).slope;
                let distance = self.root(last.slope_reading(), next.slope_reading(), slope_at);
                let position = self.position(distance);
                visit(&Station { distance, position, slope: 0 }, Stop::Turn);
            }
            visit(&next, Stop::Sample);
            last = next;
        }
    }

    #[inline(never)]
    fn station(&self, distance: i32, slope: &impl Fn(Point, Point) -> i32) -> Station {
        let position = self.position(distance);
        Station { distance, position, slope: slope(position, self.tangent(distance)) }
    }
}

/// Whether a curve within `doubt` of the parabola through three evenly spaced values is monotonic, or stays clear of 0.
fn changes_sign_at_most_once(values: [i32; 3], doubt: i32) -> bool {
    let [first, middle, last] = [values[0] >> 3, values[1] >> 3, values[2] >> 3];
    let (bow, doubt) = ((first + last - 2 * middle).abs(), doubt >> 3);
    let clearance = first.min(middle).min(last).max(-first.max(middle).max(last));
    (last - first).abs() - 4 * doubt > 2 * bow || clearance - doubt > bow / 8
}
