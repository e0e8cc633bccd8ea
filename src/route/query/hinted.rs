//! The nearest point near a hint, for a query that moves a little each frame.

use super::descent::{CORNER_GAPS, descend};
use super::found::{Found, RoutePoint};
use super::nearest::{NearestSearch, answer};
use super::offset::{ROUNDING, way};
use super::portion::for_each_portion_near;
use crate::geom::{Angle, Point, RawPose};
use crate::num::{NoOverflow, Scalar};
use crate::route::distance::Exact;
use crate::route::view::View;
use crate::route::{Cursor, Facing, RawRoute};

/// A baked circle's radius varies by less than itself over this, and by less than a piece's length over this.
const LENGTHS_PER_RIPPLE: u32 = 256;

/// Rounding changes the gap to a curve by less than its length over this, and that to a line by less than this, raw.
const LENGTHS_PER_NOISE: u32 = 4_096;
const LINE_NOISE: u32 = 32;

/// A corner turns by less than twice this. A route needs over half a turn to come back across itself.
const MAX_HALF_CORNER: Angle = Angle::from_degrees_int(85);

/// See [`Route::nearest_within`](crate::Route::nearest_within).
pub(in crate::route) fn nearest_within<S: Scalar>(
    route: &(impl RawRoute + ?Sized),
    query: Point,
    hint: i32,
    reach: i32,
) -> RoutePoint<S> {
    let (hint, reach) = (route.to_exact(route.raw_wrap(hint)), reach.max(0));
    if reach < hint.into_route()
        && reach < route.exact_end().since(hint)
        && let Some((_, View { track, map: None })) = route.parts().next()
        && let Some(found) = descend(&track, query, hint, reach)
    {
        return answer(route, query, &found);
    }
    answer(route, query, &search_near(route, query, hint, reach))
}

#[inline(never)]
fn search_near(route: &(impl RawRoute + ?Sized), query: Point, hint: Exact, reach: i32) -> Found {
    let mut search = NearestSearch::new(query, hint);
    let covers_all = cover(&mut search, route, hint, reach);
    let found = search.found(route);
    let gap = way(found.pose.position, query).length;
    let curve_length = search.curve_length.unwrap_or(0) as u32;
    if let Some(found) = tied_hint(route, query, hint, &found, gap, curve_length) {
        return found;
    }
    // A point at the edge of its reach is still on its way. Beside a curve, looking further is too dear for every frame.
    let is_at_rest = route.exact_delta(hint, found.distance).abs() < reach.minus(ROUNDING);
    if covers_all || !is_at_rest || (search.curve_length.is_some() && gap / 2 <= reach as u32) {
        return found;
    }
    cover(&mut search, route, hint, (gap as i32).saturating_mul(CORNER_GAPS).saturating_add(reach));
    let beyond = search.found(route);
    let is_nearer = way(beyond.pose.position, query).length.plus(noise(curve_length, gap)) < gap;
    if is_nearer && is_round_a_corner(route, &found, &beyond) { beyond } else { found }
}

/// Searches within `reach` of the hint, and says whether that is the whole route.
fn cover(
    search: &mut NearestSearch,
    route: &(impl RawRoute + ?Sized),
    hint: Exact,
    reach: i32,
) -> bool {
    let length = route.exact_length();
    let covers_all = reach >= hint.into_route().max(route.exact_end().since(hint))
        || (reach > length / 2 && route.ends_meet());
    if covers_all {
        search.cover_all(route)
    } else {
        search.cover_near(route, [reach; 2])
    }
    covers_all
}

/// How much rounding may change a `gap` to a curve of this length, or to a line for 0.
fn noise(curve_length: u32, gap: u32) -> u32 {
    (curve_length / LENGTHS_PER_NOISE).max(LINE_NOISE).min(gap / LENGTHS_PER_RIPPLE)
}

/// The point at the hint, if that ties with the `best` one, which is at this `gap` and on a curve of this length.
///
/// Being as near is not enough, or the answer would lag behind a query that creeps. The best point must be far from the hint, or
/// else the route must circle the query for a while.
fn tied_hint(
    route: &(impl RawRoute + ?Sized),
    query: Point,
    hint: Exact,
    best: &Found,
    gap: u32,
    curve_length: u32,
) -> Option<Found> {
    let pose_at = |distance| route.exact_pose(distance, Facing::Forward, &mut { Cursor::UNKNOWN });
    let excess = |pose: RawPose| way(pose.position, query).length.abs_diff(gap);
    let (noise, pose, far) = (noise(curve_length, gap), pose_at(hint), (gap / 4) as i32);
    let (own_excess, ripple) =
        (excess(pose), noise.max(curve_length.min(gap) / LENGTHS_PER_RIPPLE));
    let is_far = |distance| route.exact_delta(hint, distance).abs() > far / 2;
    let circles = |step: i32| {
        let ahead = [step, step.times(2)].map(|by| route.exact_wrap(hint.moved(by)));
        ahead.into_iter().all(|it| is_far(it) && excess(pose_at(it)) <= ripple)
    };
    let is_tie = (own_excess <= noise && is_far(best.distance))
        || (own_excess <= ripple && curve_length > 0 && (circles(far) || circles(far.negated())));
    is_tie.then_some(Found { distance: hint, pose, is_joint: true, is_exact: true })
}

/// Whether the route from one point to another turns by less than half a turn, so that they are on one branch.
fn is_round_a_corner(route: &(impl RawRoute + ?Sized), from: &Found, to: &Found) -> bool {
    let half_turn = to.pose.heading.steps_from(from.pose.heading) / 2;
    let mean = from.pose.heading + Angle::from_bits(half_turn as u16);
    let (delta, mut widest) = (route.exact_delta(from.distance, to.distance), 0);
    let reach = [delta.negated().max(0), delta.max(0)];
    for_each_portion_near(route, from.distance, reach, &mut |portion| {
        for section in portion.sections_from(portion.first_index()) {
            for end in section.range() {
                widest = widest.max(section.pose(end).heading.steps_from(mean).abs());
            }
        }
    });
    widest <= i32::from(MAX_HALF_CORNER.to_bits())
}
