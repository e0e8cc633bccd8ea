//! The nearest point: a search of each piece that could hold one nearer than the best so far.

use super::found::{Found, RawRoutePoint};
use super::section::{Section, Stop};
use super::solve::exact_share;
use super::{Shape, half_offset};
use crate::num::Point;
use crate::num::int::{clamp, div_rem, mul_q16, mul_wide};
use crate::track::NO_HINT;
use crate::track::RawRoute;

/// Slopes are lengths in 1/8,192 px: raw ones shifted right by this.
const SLOPE_SHIFT: u32 = 3;

/// A slope is within the length walked, over 2 to this power, of a parabola. Its cubic term comes to a quarter of that.
const DOUBT_BITS: u32 = 4;

/// The distance from the query to a point, halved so that any fits.
#[derive(Clone, Copy)]
struct Gap {
    square: u64,
    /// From the gap to 12% over it.
    rough: u32,
}

impl Gap {
    const ENDLESS: Self = Self { square: u64::MAX, rough: 0 };

    #[inline]
    fn between(a: Point, b: Point) -> Self {
        let offset = half_offset(a, b);
        let (x, y) = (offset.x.unsigned_abs(), offset.y.unsigned_abs());
        let square = mul_wide(offset.x, offset.x) as u64 + mul_wide(offset.y, offset.y) as u64;
        Self { square, rough: x.max(y) + x.min(y).div_ceil(2) }
    }

    /// The square of this gap plus a raw `length`, or a little more.
    #[inline]
    fn square_plus(self, length: i32) -> u64 {
        let length = (length as u32 >> 1) + 1;
        let sum = u64::from(self.rough) * 2 + u64::from(length);
        self.square.saturating_add(sum.wrapping_mul(length.into()))
    }
}

struct Search<'a> {
    shape: &'a Shape<'a>,
    query: Point,
    /// The track's distance that settles ties: the nearer to it wins.
    favourite: i32,
    gap: Gap,
    best: Found,
}

impl Shape<'_> {
    pub(crate) fn nearest(&self, query: Point) -> RawRoutePoint {
        self.nearest_anywhere(query, 0)
    }

    pub(crate) fn nearest_within(&self, query: Point, hint: i32, reach: i32) -> RawRoutePoint {
        let (length, reach) = (self.raw_length(), reach.max(0));
        let wraps = length > 0 && self.is_closed();
        let hint = if wraps { wrapped(hint, length) } else { clamp(hint, 0, length) };
        let (low, high) = (hint.saturating_sub(reach), hint.saturating_add(reach));
        if (low <= 0 && high >= length) || (wraps && reach > length / 2) {
            return self.nearest_anywhere(query, hint);
        }
        let mut search = Search::new(self, query, hint);
        search.cover(low, high);
        if wraps && low < 0 {
            search.cover(low + length, length);
        } else if wraps && reach > length - hint {
            search.cover(0, reach - (length - hint));
        }
        self.report(search.best, query, None)
    }

    fn nearest_anywhere(&self, query: Point, hint: i32) -> RawRoutePoint {
        let mut search = Search::new(self, query, hint);
        // The nearest joint is quick to find, and rules most of the pieces out.
        let joints = self.track.pieces.iter().enumerate();
        let square = |point| Gap::between(self.place_point(point), query).square;
        let nearest = joints.min_by_key(|(_, piece)| square(piece.origin));
        if let Some(section) = nearest.and_then(|(index, _)| self.section(index)) {
            let start = section.piece.start;
            search.offer(section.found(start, section.position(start)), section.noise());
        }
        search.cover(0, i32::MAX);
        self.report(search.best, query, None)
    }
}

/// A distance brought onto a loop of a positive `length`.
fn wrapped(distance: i32, length: i32) -> i32 {
    if (0..length).contains(&distance) {
        return distance;
    }
    let rest = div_rem(distance.unsigned_abs().into(), length as u32).1 as i32;
    if distance < 0 && rest > 0 { length - rest } else { rest }
}

impl<'a> Search<'a> {
    fn new(shape: &'a Shape<'a>, query: Point, hint: i32) -> Self {
        let best = Found { index: 0, distance: 0, position: Point::ZERO };
        Self { shape, query, favourite: shape.track_distance(hint), gap: Gap::ENDLESS, best }
    }

    /// Keeps a point if it is the nearest yet, even when taken to be farther by a raw `handicap`.
    #[inline(never)]
    fn offer(&mut self, found: Found, handicap: i32) {
        let mut gap = Gap::between(found.position, self.query);
        if handicap != 0 && gap.square != 0 {
            let rough = gap.rough.saturating_add(handicap as u32);
            gap = Gap { square: gap.square_plus(handicap), rough };
        }
        let detour = |found: &Found| found.distance.abs_diff(self.favourite);
        if (gap.square, detour(&found)) < (self.gap.square, detour(&self.best)) {
            (self.gap, self.best) = (gap, found);
        }
    }

    /// Searches between two of the route's distances.
    fn cover(&mut self, from: i32, to: i32) {
        let shape = self.shape;
        let (from, to) = (shape.track_distance(from), shape.track_distance(to));
        let (low, high) = (from.min(to), from.max(to));
        let first = if low == 0 { 0 } else { shape.track.index_at(low, NO_HINT) };
        for section in shape.sections_from(first) {
            let range = [low.max(section.piece.start), high.min(section.end)];
            // A part of a piece is searched about as quickly as it is ruled out.
            if range != [section.piece.start, section.end] || self.may_be_nearer(&section) {
                if section.piece.is_line() {
                    self.search_line(&section, range);
                } else {
                    self.search_curve(&section, range);
                }
            }
            if section.end >= high {
                break;
            }
        }
    }

    #[inline]
    fn may_be_nearer(&self, section: &Section<'_>) -> bool {
        let (centre, radius) = section.bounding_circle();
        Gap::between(centre, self.query).square <= self.gap.square_plus(radius)
    }

    #[inline(never)]
    fn search_line(&mut self, section: &Section<'_>, [low, high]: [i32; 2]) {
        let (start, chord) = {
            let start = section.position(section.piece.start);
            (start, section.position(section.end) - start)
        };
        let along = chord.dot(self.query).saturating_sub(chord.dot(start));
        let along = exact_share(section.span(), along, chord.dot(chord));
        let distance = clamp(section.piece.start.wrapping_add(along), low, high);
        self.offer(section.found(distance, section.position(distance)), 0);
    }

    #[inline(never)]
    fn search_curve(&mut self, section: &Section<'_>, [low, high]: [i32; 2]) {
        let (query, has_lane) = (self.query, self.shape.lane() != 0);
        // How far ahead of the query a point is, which is 0 where the gap is least.
        let slope = |position, tangent: Point| {
            let offset = half_offset(query, position);
            times_q14(offset.x, tangent.x).wrapping_add(times_q14(offset.y, tangent.y))
        };
        let doubt = self.shape.scaled(high.wrapping_sub(low)) >> (SLOPE_SHIFT + DOUBT_BITS);
        section.walk([low, high], doubt, slope, |station, stop| {
            let found = section.found(station.distance, station.position);
            let is_least_at_end = (station.distance == low && station.slope >= 0)
                || (station.distance == high && station.slope < 0);
            if stop == Stop::Turn {
                self.offer(found, 0);
            } else if is_least_at_end || has_lane {
                // Without the handicap, rounding would make the answer stick to a joint that the query is passing.
                self.offer(found, section.noise());
            }
        });
    }
}

/// A halved raw length times a Q14 factor, as a slope.
#[inline(always)]
fn times_q14(half_length: i32, factor: i32) -> i32 {
    let size = mul_q16(half_length, factor.unsigned_abs());
    if factor < 0 { size.wrapping_neg() } else { size }
}
