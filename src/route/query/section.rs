//! One piece of a route, and the walk along it that both searches share.

use super::Shape;
use super::found::Found;
use super::solve::{Reading, root};
use crate::geom::Point;
use crate::num::int::mul_q16;
use crate::route::view::ViewMap;
use crate::track::Piece;
use crate::track::piece::{SPAN_SLACK, fraction_product};

/// A walk's steps are halved down to the piece's span over 2 to this power. A dip that hides in one such step is under
/// 1/16,384 of the piece deep.
const FINE_STEP_BITS: u32 = 4;

/// A turn is refined until it moves by less than the span over 2 to this power. It is then far nearer than that.
const TURN_RESOLUTION_BITS: u32 = 8;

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

/// A point of the route on a walk, and how the quantity being searched changes there with the track's distance.
#[derive(Clone, Copy)]
struct Station {
    slope: Reading,
    position: Point,
}

/// Why a walk stops at one of the track's distances.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// The quantity is rising, or level.
    Rising,
    Falling,
    /// It stops falling and starts to rise.
    Dip,
    Peak,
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

    /// The route's pose at one of the track's distances. Its end is exactly the next piece's start.
    #[inline]
    pub(super) fn at(&self, distance: i32) -> Found {
        let mut pose = self.piece.pose(distance);
        if distance == self.end {
            pose.position = self.end_position;
        }
        Found { index: self.index, distance, pose: self.shape.place(pose) }
    }

    /// The centre of a circle that holds it.
    #[inline(always)]
    pub(super) fn centre(&self) -> Point {
        self.shape.place_point(middle(self.piece.origin, self.end_position))
    }

    /// That circle's raw radius. A curve may be 1% longer than its span.
    #[inline(always)]
    pub(super) fn radius(&self) -> i32 {
        let radius = (self.span() >> 1) + (self.span() >> 8) + (self.span() >> 9) + SPAN_SLACK;
        let Some(placement) = self.shape.placement else { return radius };
        let lanes = placement.transform.lane.saturating_abs().saturating_mul(2);
        placement.transform.scaled(radius.saturating_add(lanes)).saturating_add(4)
    }

    /// Visits a curve at `low`, at `high` and at some distances between, in order, among them each at which `slope` changes
    /// sign.
    ///
    /// `slope` takes a position and a Q14 tangent, and is linear in the tangent. Over a stretch of some raw length, it must
    /// stay within `doubt` of that length of the parabola that it would be if the position stood still.
    #[inline(always)]
    pub(super) fn walk(
        &self,
        [low, high]: [i32; 2],
        slope: impl Fn(Point, Point) -> i32,
        doubt: impl Fn(i32) -> i32,
        mut visit: impl FnMut(i32, Stop),
    ) {
        let fine_step = (self.span() >> FINE_STEP_BITS).max(0) + 1;
        // A lane can run backward, which no parabola shows.
        let mut step =
            if self.shape.lane() == 0 { high.wrapping_sub(low).max(1) } else { fine_step };
        let mut last = self.station(low, &slope);
        loop {
            let Reading { distance: from, value } = last.slope;
            visit(from, if value < 0 { Stop::Falling } else { Stop::Rising });
            if from >= high {
                return;
            }
            let mut next = self.station(from.saturating_add(step).min(high), &slope);
            while step > fine_step && !self.is_plain(&last, &next, &slope, &doubt) {
                step -= step >> 1;
                next = self.station(from.saturating_add(step).min(high), &slope);
            }
            if (value < 0) != (next.slope.value < 0) {
                let resolution = self.span() as u32 >> TURN_RESOLUTION_BITS;
                let slope_at = |distance| self.station(distance, &slope).slope.value;
                let turn = root(last.slope, next.slope, resolution, slope_at);
                visit(turn, if value < 0 { Stop::Dip } else { Stop::Peak });
            }
            last = next;
        }
    }

    #[inline(never)]
    fn station(&self, distance: i32, slope: &impl Fn(Point, Point) -> i32) -> Station {
        let (position, tangent) = match self.shape.placement {
            None => (self.piece.curve_position(distance), self.piece.velocity(distance)),
            Some(placement) => self.placed_motion(placement, distance),
        };
        Station { slope: Reading { distance, value: slope(position, tangent) }, position }
    }

    #[inline(never)]
    fn placed_motion(&self, placement: &ViewMap, distance: i32) -> (Point, Point) {
        (
            self.at(distance).pose.position,
            placement.transform.turn_vector(self.piece.velocity(distance)),
        )
    }

    /// Whether the slope surely changes sign at most once between two stations: it is monotonic, or stays clear of 0.
    #[inline(always)]
    fn is_plain(
        &self,
        a: &Station,
        b: &Station,
        slope: &impl Fn(Point, Point) -> i32,
        doubt: &impl Fn(i32) -> i32,
    ) -> bool {
        let length = b.slope.distance.wrapping_sub(a.slope.distance);
        let width = self.piece.parameter_for(length);
        let mut cube_term = self.piece.cube_term().map(|part| part >> 1);
        if let Some(placement) = self.shape.placement {
            cube_term = placement.transform.turn_vector(cube_term);
        }
        // The parabola sags from its chord by 3/4 of the cube term's slope times the width squared, and the term was halved.
        let term_slope = slope(middle(a.position, b.position), cube_term).unsigned_abs() >> 1;
        let third_of_sag = mul_q16(term_slope as i32, fraction_product(width, width) as u32) as u32;
        let leeway = third_of_sag.min(1 << 29) * 3 + doubt(length).max(0) as u32;
        let (first, last) = (a.slope.value, b.slope.value);
        first.abs_diff(last) >> 2 > leeway
            || ((first < 0) == (last < 0) && first.unsigned_abs().min(last.unsigned_abs()) > leeway)
    }
}

#[inline(always)]
fn middle(a: Point, b: Point) -> Point {
    a.zip(b, |a, b| (a >> 1) + (b >> 1))
}
