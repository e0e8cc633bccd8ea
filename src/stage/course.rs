//! Where and when one ship flies a flight: from the route's poses to the world's.

use super::flight::{Flight, Marker, split_markers};
use crate::geom::{Angle, Direction, Point, RawPose};
use crate::motion::timeline::Moment;
use crate::num::{Q15, Scalar};

/// How a flight is mirrored, and then turned, about its start.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Orientation {
    /// Whether x and y change sign.
    pub flips: [bool; 2],
    pub turn: Angle,
}

/// `value * ratio`, rounded down, in two short multiplies.
#[inline(always)]
fn part_of(value: i32, ratio: Q15) -> i32 {
    (value >> 15).wrapping_mul(ratio.to_bits()).wrapping_add(ratio.of_small(value & 0x7fff))
}

impl Orientation {
    pub(super) const UPRIGHT: Self = Self { flips: [false; 2], turn: Angle::ZERO };

    /// A vector mirrored, but not turned.
    #[inline(always)]
    pub(super) fn mirrored(self, Point { x, y }: Point) -> Point {
        let flipped = |part: i32, flips: bool| if flips { part.saturating_neg() } else { part };
        Point::new(flipped(x, self.flips[0]), flipped(y, self.flips[1]))
    }

    #[inline]
    pub(super) fn vector(self, vector: Point) -> Point {
        let Point { x, y } = self.mirrored(vector);
        if self.turn == Angle::ZERO {
            return Point::new(x, y);
        }
        let Direction { x: cos, y: sin } = Direction::of(self.turn);
        Point::new(
            part_of(x, cos).saturating_sub(part_of(y, sin)),
            part_of(x, sin).saturating_add(part_of(y, cos)),
        )
    }

    #[inline]
    pub(super) fn heading(self, heading: Angle) -> Angle {
        let heading = if self.flips[0] { Angle::HALF_TURN - heading } else { heading };
        (if self.flips[1] { -heading } else { heading }) + self.turn
    }
}

/// The sum, unless it is out of range.
#[inline(always)]
pub(super) fn moved(point: Point, by: Point) -> Option<Point> {
    Some(Point::new(point.x.checked_add(by.x)?, point.y.checked_add(by.y)?))
}

/// One flight, as one ship flies it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Course {
    /// The stage's frame that is the flight's frame 0.
    pub began: u32,
    /// Where the flight's start is in the world, moved on by the laps so far.
    pub anchor: Point,
    pub orientation: Orientation,
    pub flight: u16,
    /// The flight that led here by `then`, whose last markers are told on frame 0.
    pub before: Option<u16>,
    /// Whether the ship was in play already, and its first step here has to tell the markers of frame 0 as well.
    pub is_taken_up: bool,
}

impl Course {
    pub(super) const fn new(
        flight: u16,
        began: u32,
        anchor: Point,
        orientation: Orientation,
    ) -> Self {
        Self { began, anchor, orientation, flight, before: None, is_taken_up: false }
    }

    /// The world's point for one that is `offset` from the flight's start, unless it is out of range.
    #[inline]
    fn point(&self, offset: Point) -> Option<Point> {
        moved(self.anchor, self.orientation.vector(offset))
    }

    /// The world's pose for one on a flight that starts at `start`.
    #[inline(never)]
    pub(super) fn place(&self, pose: RawPose, start: Point) -> Option<RawPose> {
        let position = self.point(pose.position - start)?;
        Some(RawPose { position, heading: self.orientation.heading(pose.heading) })
    }

    /// The course of its twin.
    pub(super) fn twin<S: Scalar, P, M>(mut self, flight: &Flight<'_, S, P, M>) -> Option<Self> {
        let (start, [x, y]) = (flight.start_point(), flight.mirror);
        let lines = Point::new(x.map_or(start.x, S::to_raw), y.map_or(start.y, S::to_raw));
        // In two halves, since the whole way may be too long for a point.
        let half = self.orientation.vector(lines - start);
        self.anchor = moved(moved(self.anchor, half)?, half)?;
        self.orientation.flips[0] ^= x.is_some();
        self.orientation.flips[1] ^= y.is_some();
        Some(self)
    }

    /// How far each lap moves the anchor.
    pub(super) fn lap_offset<S: Scalar, P, M>(&self, flight: &Flight<'_, S, P, M>) -> Point {
        self.orientation.vector(flight.timeline.lap_offset(&flight.route))
    }

    /// The course along the flight `next`, from the frame `end` of its own `flight`.
    pub(super) fn then<S: Scalar, P, M>(
        &self,
        flight: &Flight<'_, S, P, M>,
        end: u32,
        next: usize,
    ) -> Option<Self> {
        let anchor =
            self.point(flight.timeline.last_point(&flight.route) - flight.start_point())?;
        Some(Self {
            before: Some(self.flight),
            is_taken_up: self.is_taken_up && self.before.is_none() && end == 1,
            ..Self::new(next as u16, self.began.wrapping_add(end), anchor, self.orientation)
        })
    }

    /// The markers that are told on a `frame` of its `flight`: those of a lap or a flight that ends then, and its own.
    /// `before` is the flight that does. Last come its markers that are still ahead in this lap.
    #[inline]
    pub(super) fn markers<'a, S: Scalar, P, M>(
        &self,
        flight: &Flight<'a, S, P, M>,
        before: Option<&Flight<'a, S, P, M>>,
        frame: u32,
        moment: &Moment,
    ) -> [&'a [Marker<M>]; 3] {
        let from_start = self.is_taken_up && frame == u32::from(self.before.is_none());
        let ending = if moment.restarts { Some(flight) } else { before };
        let last = ending.and_then(|flight| {
            let end = flight.first_lap_end()?;
            Some(split_markers(flight.markers, if from_start { 0 } else { end }, end)[0])
        });
        let now = moment.in_first_lap;
        let first = if from_start && ending.is_none() { 0 } else { now };
        let [told, later] = split_markers(flight.markers, first, now);
        [last.unwrap_or_default(), told, later]
    }
}

/// How far a ship that has finished a `flight` in `Extend`, with this `heading`, goes each frame.
pub(super) fn drift<S: Scalar, P, M>(flight: &Flight<'_, S, P, M>, heading: Angle) -> Point {
    RawPose { position: Point::ZERO, heading }.carried_on(flight.raw_exit_speed()).position
}
