//! The nearest point: a search of each piece that could hold one nearer than the best so far.

use super::found::{Found, RawRoutePoint};
use super::section::{Section, Stop};
use super::solve::exact_share;
use super::{Shape, half_offset};
use crate::geom::Point;
use crate::num::int::{clamp, div_rem, mul_wide};
use crate::route::Cursor;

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
    const ENDLESS: Self = Self { square: u64::MAX, rough: u32::MAX };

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
    best: Option<Found>,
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
        search.answer()
    }

    fn nearest_anywhere(&self, query: Point, hint: i32) -> RawRoutePoint {
        let mut search = Search::new(self, query, hint);
        // An unplaced copy lets the optimiser take the view's code out of a track's loops.
        match self.placement {
            None => search.scan(&Shape { track: self.track, placement: None }),
            Some(_) => search.scan(self),
        }
        search.answer()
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
        Self { shape, query, favourite: shape.track_distance(hint), gap: Gap::ENDLESS, best: None }
    }

    fn answer(&self) -> RawRoutePoint {
        self.shape.report(self.best.unwrap_or_else(|| self.shape.only_point()), self.query, None)
    }

    /// Keeps a point if it is the nearest yet, even when taken to be farther by a raw `handicap`.
    #[inline(never)]
    fn offer(&mut self, section: &Section<'_>, distance: i32, handicap: i32) {
        let found = section.at(distance);
        let mut gap = Gap::between(found.pose.position, self.query);
        if handicap != 0 && gap.square != 0 {
            let rough = gap.rough.saturating_add(handicap as u32);
            gap = Gap { square: gap.square_plus(handicap), rough };
        }
        let rank = |gap: &Gap, found: &Found| (gap.square, found.distance.abs_diff(self.favourite));
        if self.best.as_ref().is_none_or(|best| rank(&gap, &found) < rank(&self.gap, best)) {
            (self.gap, self.best) = (gap, Some(found));
        }
    }

    /// Searches between two of the route's distances.
    fn cover(&mut self, from: i32, to: i32) {
        let shape = self.shape;
        let (from, to) = (shape.track_distance(from), shape.track_distance(to));
        let (low, high) = (from.min(to), from.max(to));
        let first = if low == 0 { 0 } else { { Cursor::UNKNOWN }.seek(shape.track.pieces, low) };
        // Whether the gap was shrinking where the last piece ended, so that the joint may be where it is least.
        let mut is_falling = true;
        for section in shape.sections_from(first) {
            let range = [low.max(section.piece.start), high.min(section.end)];
            // A part of a piece is searched about as quickly as it is ruled out.
            if range == [section.piece.start, section.end]
                && !(self.is_in_reach(&section) && self.is_near_chord(&section))
            {
                is_falling = false;
            } else if section.piece.is_line() {
                self.search_line(&section, range);
                is_falling = false;
            } else {
                is_falling = self.search_curve(&section, range, is_falling);
            }
            if section.end >= high {
                if is_falling {
                    self.offer(&section, high, section.noise());
                }
                break;
            }
        }
    }

    /// Searches all of the route. The piece whose middle is nearest goes first, so that its gap rules most of the others out.
    #[inline(always)]
    fn scan(&mut self, shape: &Shape<'_>) {
        let (mut first, mut least) = (0, u64::MAX);
        for section in shape.sections_from(0) {
            let square = Gap::between(section.centre(), self.query).square;
            if square < least {
                (first, least) = (section.index, square);
            }
        }
        self.search_whole(first);
        for section in shape.sections_from(0) {
            if self.is_in_reach(&section) && section.index != first {
                self.search_whole(section.index);
            }
        }
    }

    #[inline(never)]
    fn search_whole(&mut self, index: usize) {
        let Some(section) = &self.shape.section(index) else { return };
        if self.best.is_some() && !self.is_near_chord(section) {
            return;
        }
        let range = [section.piece.start, section.end];
        if section.piece.is_line() {
            self.search_line(section, range);
        } else if self.search_curve(section, range, true) {
            self.offer(section, section.end, section.noise());
        }
    }

    /// The quick test of whether a piece could hold a nearer point.
    #[inline(always)]
    fn is_in_reach(&self, section: &Section<'_>) -> bool {
        let offset = half_offset(section.centre(), self.query);
        let reach = self.gap.rough.saturating_add(section.radius() as u32 >> 1);
        offset.x.unsigned_abs().max(offset.y.unsigned_abs()) <= reach
    }

    /// The close test. A piece stays in the ellipse that has its ends for foci and its length for width, and so near its chord.
    fn is_near_chord(&self, section: &Section<'_>) -> bool {
        if self.shape.lane() != 0 {
            return true;
        }
        let centre = section.centre();
        let offset = half_offset(centre, self.query);
        let ends =
            [section.piece.origin, section.end_position].map(|end| self.shape.place_point(end));
        let focus = half_offset(ends[0], ends[1]).map(|part| part >> 1);
        let half_width = (section.radius() >> 1) + 2;
        let (focus_square, along) = (focus.dot(focus), focus.dot(offset).saturating_abs());
        // The square of the distance to the chord, or a little less beside it.
        let saved = along.saturating_add(along.saturating_sub(focus_square).max(0)) as u64;
        let square = Gap::between(centre, self.query).square.saturating_sub(saved);
        let height_square = (mul_wide(half_width, half_width) - focus_square).max(1) as u64;
        // One step of Heron's method, which never falls short of the root.
        let bits = (u64::BITS - height_square.leading_zeros()) / 2;
        let double_height = (height_square >> bits) + (1 << bits);
        square <= self.gap.square_plus(double_height.min(i32::MAX as u64) as i32)
    }

    #[inline(never)]
    fn search_line(&mut self, section: &Section<'_>, [low, high]: [i32; 2]) {
        let start = section.at(section.piece.start).pose.position;
        let chord = section.at(section.end).pose.position - start;
        let along = chord.dot(self.query).saturating_sub(chord.dot(start));
        let along = exact_share(section.span(), along, chord.dot(chord));
        let distance = clamp(section.piece.start.wrapping_add(along), low, high);
        self.offer(section, distance, 0);
    }

    /// Says whether the gap is shrinking at the range's end, which is left for the next piece to offer.
    #[inline(never)]
    fn search_curve(&mut self, section: &Section<'_>, range: [i32; 2], was_falling: bool) -> bool {
        let (query, shape, mut is_falling) = (self.query, self.shape, was_falling);
        // How far ahead of the query a point is, which is 0 where the gap is least.
        let slope = |position, tangent: Point| {
            let offset = half_offset(query, position);
            times_q14(offset.x, tangent.x).wrapping_add(times_q14(offset.y, tangent.y))
        };
        let doubt = |length| shape.scaled(length) >> (SLOPE_SHIFT + DOUBT_BITS);
        let has_lane = shape.lane() != 0;
        section.walk(range, slope, doubt, |distance, stop| {
            if has_lane || (is_falling && stop != Stop::Falling) {
                // Without the handicap, rounding would make the answer stick to a joint that the query is passing.
                let is_turn = matches!(stop, Stop::Dip | Stop::Peak);
                self.offer(section, distance, if is_turn { 0 } else { section.noise() });
            }
            is_falling = stop == Stop::Falling;
        });
        is_falling
    }
}

/// A halved raw length times a Q14 factor of -2 to 2, as a slope.
#[inline(always)]
fn times_q14(half_length: i32, factor: i32) -> i32 {
    let fine = (half_length & 0xffff).wrapping_mul(factor) >> 16;
    (half_length >> 16).wrapping_mul(factor).wrapping_add(fine)
}
