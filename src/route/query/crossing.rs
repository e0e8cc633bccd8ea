//! Where a line segment first meets a route.

use super::found::{Found, RawRoutePoint};
use super::section::Section;
use super::solve::{Reading, exact_share, root};
use super::{Shape, direction};
use crate::geom::Point;
use crate::geom::polar::Polar;
use crate::num::int::{headroom, mul_wide, saturate};

/// The segment's direction is scaled to have this many bits, so that its products with any raw offset fit in 64.
const DIRECTION_BITS: u32 = 29;

/// How far past its ends a segment still meets a line, raw: the rounding of the point where they meet.
const LINE_SLACK: i32 = 2;

/// A crossing is refined until it moves by less than its piece's span over 2 to this power.
const RESOLUTION_BITS: u32 = 11;

/// A point of the route, and how far it is to the right of the segment.
#[derive(Clone, Copy)]
struct Mark {
    found: Found,
    across: i64,
}

/// Lengths along and across the segment are raw ones times `norm`.
struct Search {
    /// How far the segment's start is along and across it from (0, 0).
    origin: [i64; 2],
    /// The corners of its box.
    bounds: [Point; 2],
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
            let mark = search.mark(self.only_point());
            search.search_line(mark, mark);
        }
        Some(self.report(search.best?, from, Some((-search.direction).angle())))
    }
}

impl Search {
    fn new(from: Point, to: Point) -> Option<Self> {
        let (chord, _) = direction(from, to);
        let room = headroom(chord.x.unsigned_abs() | chord.y.unsigned_abs());
        let spare = u32::BITS - DIRECTION_BITS;
        let direction =
            chord.map(|part| (part >> spare.saturating_sub(room)) << room.saturating_sub(spare));
        let norm = Polar::of(direction).length as i32;
        let bounds = [from.zip(to, i32::min), from.zip(to, i32::max)];
        let mut search = Self {
            bounds,
            origin: [direction.dot(from), direction.cross(from)],
            direction,
            norm,
            limit: 0,
            best: None,
        };
        search.limit = search.along(to);
        (from != to).then_some(search)
    }

    fn along(&self, point: Point) -> i64 {
        self.direction.dot(point) - self.origin[0]
    }

    fn across(&self, point: Point) -> i64 {
        self.direction.cross(point) - self.origin[1]
    }

    fn mark(&self, found: Found) -> Mark {
        Mark { found, across: self.across(found.pose.position) }
    }

    #[inline]
    fn may_meet(&self, section: &Section<'_>) -> bool {
        let (centre, radius) = (section.centre(), section.radius());
        let (corner, [min, max]) = (Point::new(radius, radius), self.bounds);
        let (low, high) = (centre - corner, centre + corner);
        if high.x < min.x || high.y < min.y || low.x > max.x || low.y > max.y {
            return false;
        }
        let radius = mul_wide(radius, self.norm);
        self.across(centre).abs() <= radius && self.along(centre) - radius <= self.limit
    }

    /// Keeps a point on the segment's line if it is the first yet. It may be a raw `slack` beyond either end, so that
    /// rounding lets nothing slip between one frame's segment and the next.
    fn offer(&mut self, found: Found, slack: i32) {
        let (along, slack) = (self.along(found.pose.position), mul_wide(slack, self.norm));
        let limit = if self.best.is_some() { self.limit - 1 } else { self.limit + slack };
        if (-slack..=limit).contains(&along) {
            (self.limit, self.best) = (along, Some(found));
        }
    }

    fn search(&mut self, section: &Section<'_>) {
        let (start, end) =
            (self.mark(section.at(section.piece.start)), self.mark(section.at(section.end)));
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
            self.search_line(
                end,
                self.mark(Found { pose: next.at(next.piece.start).pose, ..end.found }),
            );
        }
    }

    fn search_line(&mut self, start: Mark, end: Mark) {
        let (part, whole) = match (start.across, end.across) {
            // They lie along one line, so they meet at the point nearest to the segment's start, if at all.
            (0, 0) => {
                let first = self.along(start.found.pose.position);
                (first, first.saturating_sub(self.along(end.found.pose.position)))
            }
            (first, last) if first.signum() != last.signum() => (first, first.saturating_sub(last)),
            _ => return,
        };
        let part = if whole < 0 { -part } else { part };
        let between = |a: i32, b: i32| {
            a.saturating_add(exact_share(b.saturating_sub(a), part, whole.saturating_abs()))
        };
        let mut found = start.found;
        found.distance = between(found.distance, end.found.distance);
        found.pose.position = found.pose.position.zip(end.found.pose.position, between);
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
        let resolution = section.span() as u32 >> RESOLUTION_BITS;
        let visit = |distance, _| {
            let next = self.mark(section.at(distance));
            if next.across == 0 {
                self.offer(next.found, section.noise());
            } else if last.across.signum() == -next.across.signum() {
                let value_at = |distance| value(self.across(section.at(distance).pose.position));
                let crossing = root(reading(last), reading(next), resolution, value_at);
                self.offer(section.at(crossing), section.noise());
            }
            last = next;
        };
        section.walk([section.piece.start, section.end], slope, |_| 0, visit);
    }
}
