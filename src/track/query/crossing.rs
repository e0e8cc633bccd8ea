//! Where a line segment first meets a route.

use super::found::{Found, RawRoutePoint};
use super::section::Section;
use super::solve::{Reading, exact_share};
use super::{Shape, direction};
use crate::num::Point;
use crate::num::int::{headroom, mul_wide, saturate};
use crate::num::polar::Polar;

/// The segment's direction is scaled to have this many bits, so that its products with any raw offset fit in 64.
const DIRECTION_BITS: u32 = 29;

/// How far past its ends a segment still meets a line, raw: the rounding of the point where they meet.
const LINE_SLACK: i32 = 2;

/// A point of the route, and how far it is to the right of the segment.
#[derive(Clone, Copy)]
struct Mark {
    found: Found,
    across: i64,
}

/// Lengths along and across the segment are raw ones times `norm`.
struct Search {
    from: Point,
    direction: Point,
    /// The length of `direction`.
    norm: i32,
    /// How far along a crossing may be: at first the segment's end, and then the best so far.
    limit: i64,
    best: Option<Found>,
}

impl Shape<'_> {
    pub(crate) fn first_crossing(&self, from: Point, to: Point) -> Option<RawRoutePoint> {
        let mut search = Search::new(from, to)?;
        for section in self.sections_from(0) {
            if search.may_meet(&section) {
                search.search(&section);
            }
        }
        if self.track.pieces.is_empty() {
            let found = Found { index: 0, distance: 0, position: self.raw_start() };
            let mark = search.mark(found);
            search.search_line(mark, mark);
        }
        Some(self.report(search.best?, from, Some((-search.direction).angle())))
    }

    fn raw_start(&self) -> Point {
        crate::track::RawRoute::raw_pose(self, 0).position
    }
}

impl Search {
    fn new(from: Point, to: Point) -> Option<Self> {
        let chord = direction(from, to);
        let room = headroom(chord.x.unsigned_abs() | chord.y.unsigned_abs());
        let spare = u32::BITS - DIRECTION_BITS;
        let direction =
            chord.map(|part| (part >> spare.saturating_sub(room)) << room.saturating_sub(spare));
        let norm = Polar::of(direction).length as i32;
        let mut search = Self { from, direction, norm, limit: 0, best: None };
        search.limit = search.along(to);
        (from != to).then_some(search)
    }

    fn along(&self, point: Point) -> i64 {
        self.direction.dot(point) - self.direction.dot(self.from)
    }

    fn across(&self, point: Point) -> i64 {
        self.direction.cross(point) - self.direction.cross(self.from)
    }

    fn mark(&self, found: Found) -> Mark {
        Mark { found, across: self.across(found.position) }
    }

    fn may_meet(&self, section: &Section<'_>) -> bool {
        let (centre, radius) = section.bounding_circle();
        let radius = mul_wide(radius, self.norm);
        self.across(centre).abs() <= radius
            && (-radius..=self.limit + radius).contains(&self.along(centre))
    }

    /// Keeps a point on the segment's line if it is the first yet. It may be a raw `slack` beyond either end, so that
    /// rounding lets nothing slip between one frame's segment and the next.
    fn offer(&mut self, found: Found, slack: i32) {
        let (along, slack) = (self.along(found.position), mul_wide(slack, self.norm));
        let limit = if self.best.is_some() { self.limit - 1 } else { self.limit + slack };
        if (-slack..=limit).contains(&along) {
            (self.limit, self.best) = (along, Some(found));
        }
    }

    fn search(&mut self, section: &Section<'_>) {
        let mark_at = |search: &Self, distance| {
            search.mark(section.found(distance, section.position(distance)))
        };
        let (start, end) = (mark_at(self, section.piece.start), mark_at(self, section.end));
        if section.piece.is_line() {
            self.search_line(start, end);
        } else {
            self.search_curve(section, start);
        }
        // A lane jumps from one piece to the next. A line across the jump keeps it a whole wall.
        let shape = section.shape;
        let next =
            || shape.section(section.index + 1).or(shape.section(0).filter(|_| shape.is_closed()));
        if let Some(next) = (shape.lane() != 0).then(next).flatten() {
            let landing = section.found(section.end, next.position(next.piece.start));
            self.search_line(end, self.mark(landing));
        }
    }

    fn search_line(&mut self, start: Mark, end: Mark) {
        let (part, whole) = match (start.across, end.across) {
            // They lie along one line, so they meet at the point nearest to the segment's start, if at all.
            (0, 0) => {
                let first = self.along(start.found.position);
                (first, first.saturating_sub(self.along(end.found.position)))
            }
            (first, last) if first.signum() != last.signum() => (first, first.saturating_sub(last)),
            _ => return,
        };
        let part = if whole < 0 { -part } else { part };
        let between = |a: i32, b: i32| {
            a.saturating_add(exact_share(b.saturating_sub(a), part, whole.saturating_abs()))
        };
        let found = Found {
            index: start.found.index,
            distance: between(start.found.distance, end.found.distance),
            position: start.found.position.zip(end.found.position, between),
        };
        self.offer(found, LINE_SLACK);
    }

    /// Between the places where the curve runs along the segment, it crosses the segment's line at most once.
    fn search_curve(&mut self, section: &Section<'_>, mut last: Mark) {
        let rough = self.direction.map(|part| part >> (DIRECTION_BITS - 14));
        let slope = |_, tangent: Point| {
            rough.x.wrapping_mul(tangent.y).wrapping_sub(rough.y.wrapping_mul(tangent.x))
        };
        let value = |across: i64| saturate(across >> DIRECTION_BITS);
        let reading =
            |mark: Mark| Reading { distance: mark.found.distance, value: value(mark.across) };
        section.walk([section.piece.start, section.end], 0, slope, |station, _| {
            let next = self.mark(section.found(station.distance, station.position));
            if next.across == 0 {
                self.offer(next.found, section.noise());
            } else if last.across.signum() == -next.across.signum() {
                let value_at = |distance| value(self.across(section.position(distance)));
                let distance = section.root(reading(last), reading(next), value_at);
                self.offer(section.found(distance, section.position(distance)), section.noise());
            }
            last = next;
        });
    }
}
