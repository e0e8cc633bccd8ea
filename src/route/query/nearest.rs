//! The nearest point, by branch and bound: a search of each piece that could hold a nearer one than the best so far.

use super::descent::descend;
use super::found::{Found, way};
use super::joint::Joint;
use super::portion::{Portion, for_each_portion};
use super::region::Region;
use super::section::Section;
use super::walk::Trend;
use super::{OFFSET_UNIT, RoutePoint, Side, dot_q14, length_or_more, offset_over};
use crate::geom::Point;
use crate::num::NoOverflow;
use crate::num::int::{clamp, exact_share, mul_wide};
use crate::route::Route;
use crate::route::view::View;

/// The slope strays from a parabola by less than the length walked over 16: four times what its cubic term comes to.
const LENGTH_PER_DOUBT: u32 = 16 * OFFSET_UNIT;

/// See [`Route::nearest`].
pub(in crate::route) fn nearest<R: Route + ?Sized>(
    route: &R,
    query: Point,
) -> RoutePoint<R::Scalar> {
    nearest_anywhere(route, NearestSearch::new(query, 0))
}

/// See [`Route::nearest_within`].
pub(in crate::route) fn nearest_within<R: Route + ?Sized>(
    route: &R,
    query: Point,
    hint: i32,
    reach: i32,
) -> RoutePoint<R::Scalar> {
    let (length, reach) = (route.exact_length(), reach.max(0));
    let hint = route.to_exact(route.raw_wrap(hint));
    // How far the window goes beyond the route's start, and beyond its end.
    let (before, after) = (reach.minus(hint), reach.minus(length.minus(hint)));
    if before < 0
        && after < 0
        && let Some((_, View { track, map: None })) = route.parts().next()
        && let Some(found) = descend(&track, query, hint, reach)
    {
        return answer(route, query, &found);
    }
    let mut search = NearestSearch::new(query, hint);
    if (before >= 0 && after >= 0) || (reach > length / 2 && route.ends_meet()) {
        return nearest_anywhere(route, search);
    }
    let mut cover = |range| {
        for_each_portion(route, range, &mut |portion| search.cover(portion, portion.first_index()))
    };
    cover([before.negated(), hint.saturating_add(reach)]);
    if (before > 0 || after > 0) && route.ends_meet() {
        cover(if before > 0 { [length.minus(before), length] } else { [0, after] });
    }
    search.answer(route)
}

fn nearest_anywhere<R: Route + ?Sized>(
    route: &R,
    mut search: NearestSearch,
) -> RoutePoint<R::Scalar> {
    for_each_portion(route, [0, i32::MAX], &mut |portion| {
        let first = portion.first_index();
        search.make_a_guess(portion, first);
        search.cover(portion, first);
    });
    search.answer(route)
}

#[inline(never)]
fn answer<R: Route + ?Sized>(route: &R, query: Point, found: &Found) -> RoutePoint<R::Scalar> {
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

struct NearestSearch {
    query: Point,
    /// Of two points with the same gap, the one nearer to this distance wins.
    hint: i32,
    gap: HalfGap,
    best: Option<Found>,
}

impl NearestSearch {
    #[inline(always)]
    fn new(query: Point, hint: i32) -> Self {
        Self { query, hint, gap: HalfGap::ENDLESS, best: None }
    }

    fn answer<R: Route + ?Sized>(&self, route: &R) -> RoutePoint<R::Scalar> {
        answer(route, self.query, &self.best.unwrap_or_else(|| Found::start_of(route)))
    }

    /// Keeps a point if it is the nearest yet, even when counted as farther by a raw `handicap`.
    #[inline(never)]
    fn offer(&mut self, found: Found, handicap: i32) {
        let gap = HalfGap::between(found.pose.position, self.query, handicap);
        let rank = |gap: &HalfGap, found: &Found| (gap.square, found.distance.abs_diff(self.hint));
        if self.best.as_ref().is_none_or(|best| rank(&gap, &found) < rank(&self.gap, best)) {
            (self.gap, self.best) = (gap, Some(found));
        }
    }

    /// Offers a point that is no dip. With no handicap, rounding would make the answer stick to it as the query passes.
    #[inline(never)]
    fn offer_reluctantly(&mut self, section: &Section<'_>, distance: i32) {
        self.offer(section.found(distance), section.noise());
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
                if let Some(pose) = section.lane_ending() {
                    self.offer(Found { pose, ..section.found(section.end) }, 0);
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
        self.offer(section.found(clamp(section.piece.start.saturating_add(along), low, high)), 0);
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
                Trend::Dip => self.offer(section.found(distance), 0),
                Trend::Rising if is_falling => self.offer_reluctantly(section, distance),
                _ => {}
            }
            is_falling = trend == Trend::Falling;
        });
        is_falling
    }
}
