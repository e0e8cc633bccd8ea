//! The nearest point, by branch and bound: a search of each piece that could hold a nearer one than the best so far.

use super::found::{Found, RoutePoint};
use super::joint::Joint;
use super::offset::{OFFSET_UNIT, dot_q14, length_or_more, offset_over, way};
use super::portion::{Portion, WHOLE, for_each_portion, for_each_portion_near};
use super::region::Region;
use super::section::Section;
use super::side::Side;
use super::walk::Trend;
use crate::geom::Point;
use crate::num::int::{clamp, exact_share, mul_wide};
use crate::num::{NoOverflow, Scalar};
use crate::route::RawRoute;
use crate::route::distance::Exact;

/// The slope strays from a parabola by less than the length walked over 16: four times what its cubic term comes to.
const LENGTH_PER_DOUBT: u32 = 16 * OFFSET_UNIT;

/// See [`Route::nearest`](crate::Route::nearest).
pub(in crate::route) fn nearest<S: Scalar>(
    route: &(impl RawRoute + ?Sized),
    query: Point,
) -> RoutePoint<S> {
    let mut search = NearestSearch::new(query, Exact::START);
    search.cover_all(route);
    answer(route, query, &search.found(route))
}

#[inline(never)]
pub(super) fn answer<S: Scalar>(
    route: &(impl RawRoute + ?Sized),
    query: Point,
    found: &Found,
) -> RoutePoint<S> {
    let way = way(found.pose.position, query);
    let heading = if found.is_joint {
        Joint::at(route, found.distance).bisector()
    } else {
        found.pose.heading
    };
    let side = if way.length == 0 { Side::Neither } else { Side::toward(way.angle(), heading) };
    found.answer(route, query, Some(way.length), side)
}

/// Half of the distance from the query to a point, so that any fits.
#[derive(Clone, Copy)]
struct HalfGap {
    square: u64,
    /// Never too small.
    rough: u32,
}

impl HalfGap {
    const ENDLESS: Self = Self { square: u64::MAX, rough: 0xb800_0000 };

    /// With a raw `handicap` added, or a little more, unless the two points are the same.
    #[inline(always)]
    fn between(a: Point, b: Point, handicap: i32) -> Self {
        let offset = offset_over::<2>(a, b);
        let square = |part: i32| mul_wide(part, part) as u64;
        let (square, rough) = (
            square(offset.x).plus(square(offset.y)),
            length_or_more(offset).min(Self::ENDLESS.rough),
        );
        if handicap == 0 || rough == 0 {
            return Self { square, rough };
        }
        let half = handicap / 2 + 1;
        let growth = u64::from(rough).times(2).plus(half as u64).times(half as u64);
        let rough = rough.saturating_add(half as u32).min(Self::ENDLESS.rough);
        Self { square: square.saturating_add(growth), rough }
    }
}

pub(super) struct NearestSearch {
    query: Point,
    /// Of two points with the same gap, the one nearer to this distance wins.
    hint: Exact,
    gap: HalfGap,
    best: Option<Found>,
    /// The length of the best point's piece, unless that is a line.
    pub curve_length: Option<i32>,
}

impl NearestSearch {
    #[inline(always)]
    pub(super) fn new(query: Point, hint: Exact) -> Self {
        Self { query, hint, gap: HalfGap::ENDLESS, best: None, curve_length: None }
    }

    /// The nearest point so far.
    pub(super) fn found(&self, route: &(impl RawRoute + ?Sized)) -> Found {
        self.best.unwrap_or_else(|| Found::start_of(route))
    }

    pub(super) fn cover_all(&mut self, route: &(impl RawRoute + ?Sized)) {
        for_each_portion(route, WHOLE, &mut |portion| {
            let first = portion.first_index();
            self.make_a_guess(portion, first);
            self.cover(portion, first);
        });
    }

    /// Searches from so far before the hint to so far after it.
    pub(super) fn cover_near(&mut self, route: &(impl RawRoute + ?Sized), reach: [i32; 2]) {
        for_each_portion_near(route, self.hint, reach, &mut |portion| {
            self.cover(portion, portion.first_index());
        });
    }

    /// Keeps a point if it is the nearest yet, even when counted as farther by a raw `handicap`.
    #[inline(never)]
    fn offer(&mut self, section: &Section<'_>, distance: i32, handicap: i32) {
        let found = section.found(distance);
        let gap = HalfGap::between(found.pose.position, self.query, handicap);
        let rank = |gap: &HalfGap, found: &Found| {
            (gap.square, found.distance.since(self.hint).unsigned_abs())
        };
        if self.best.as_ref().is_none_or(|best| rank(&gap, &found) < rank(&self.gap, best)) {
            (self.gap, self.best) = (gap, Some(found));
            self.curve_length =
                (!section.piece.is_line()).then(|| section.portion.view.scaled(section.span()));
        }
    }

    /// Offers a point that is no dip. With no handicap, rounding would make the answer stick to it as the query passes.
    #[inline(never)]
    fn offer_reluctantly(&mut self, section: &Section<'_>, distance: i32) {
        self.offer(section, distance, section.noise());
    }

    /// Tries the piece whose middle is nearest, since its gap rules most of the others out.
    #[inline(never)]
    fn make_a_guess(&mut self, portion: &Portion<'_>, first: usize) {
        let (mut nearest, mut least) = (0, u32::MAX);
        let mut compare = |index, (centre, _)| {
            let gap = length_or_more(offset_over::<2>(centre, self.query));
            if gap < least {
                (nearest, least) = (index, gap);
            }
        };
        let sections = portion.sections_from(first);
        match portion.view.map {
            None => sections.for_each(|it| compare(it.index, it.circle_on_track())),
            Some(_) => sections.for_each(|it| compare(it.index, it.circle())),
        }
        if let Some(section) = portion.section(nearest) {
            let [low, high] = section.range();
            self.offer_reluctantly(&section, low.plus(high.minus(low) / 2));
        }
    }

    /// Searches every section that could hold a nearer point. `first` is the index of the portion's first piece.
    #[inline(never)]
    fn cover(&mut self, portion: &Portion<'_>, first: usize) {
        let centre = self.query.map(i32::div_floor_by::<2>);
        let (mut index, mut is_falling) = (first, true);
        while let Some(section) =
            (Region { centre, reach: [self.gap.rough; 2] }).next_section(portion, index)
        {
            if section.piece.is_line() {
                self.search_line(&section);
                is_falling = false;
            } else {
                // A lane may jump at a joint, so each of its sections answers for both of its own ends.
                let is_lane = portion.view.lane() != 0;
                is_falling = self.search_curve(&section, is_falling || is_lane);
                if is_falling && (is_lane || section.end >= portion.high) {
                    self.offer_reluctantly(&section, section.range()[1]);
                }
            }
            if section.end >= portion.high {
                return;
            }
            index = section.index.plus(1);
        }
    }

    /// Projects the query on the line.
    #[inline(never)]
    fn search_line(&mut self, section: &Section<'_>) {
        let start = section.position(section.piece.start);
        let chord = section.position(section.end) - start;
        // A long line is near most queries by its circle, so this test saves most of the divisions.
        let beside = chord.cross(self.query).abs_diff(chord.cross(start));
        if beside / 2 > u64::from(self.gap.rough).times(length_or_more(chord).into()) {
            return;
        }
        let along = chord.dot(self.query).saturating_sub(chord.dot(start));
        let along = exact_share(section.span(), along, chord.dot(chord));
        let [low, high] = section.range();
        self.offer(section, clamp(section.piece.start.saturating_add(along), low, high), 0);
    }

    /// Offers each point at which the gap stops falling, given whether it fell up to the section's start. Gives whether it
    /// is still falling at the end.
    #[inline(never)]
    fn search_curve(&mut self, section: &Section<'_>, mut is_falling: bool) -> bool {
        let query = self.query;
        // How far a point is ahead of the query.
        let slope =
            |position, velocity| dot_q14(offset_over::<OFFSET_UNIT>(query, position), velocity);
        let doubt = |length| section.portion.view.scaled(length).div_floor_by::<LENGTH_PER_DOUBT>();
        section.walk(slope, doubt, |distance, trend| {
            match trend {
                Trend::Dip => self.offer(section, distance, 0),
                Trend::Rising if is_falling => self.offer_reluctantly(section, distance),
                _ => {}
            }
            is_falling = trend == Trend::Falling;
        });
        is_falling
    }
}
