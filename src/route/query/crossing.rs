//! Where a line segment first meets a route: which candidates count, for a wall that is solid from both sides or from one.

use super::candidates::{Candidate, first_candidate};
use super::found::RoutePoint;
use super::joint::Joint;
use super::offset::{ROUNDING, way};
use super::ray::Ray;
use super::side::Side;
use crate::geom::{Direction, Point, RawPose, Vec2};
use crate::num::int::f32_step;
use crate::num::{NoOverflow, Q15, Reciprocal, Scalar};
use crate::route::RawRoute;

/// A ray that meets the route at a shallower angle than this is taken to meet it at this one.
const SHALLOWEST_SINE: Q15 = Q15::constant(1.0 / 32.0);

/// From this angle up, a body is stopped short by drawing it back along its ray.
const STEEP_SINE: Q15 = Q15::constant(1.0 / 8.0);

/// What a body keeps from a wall besides the wall's noise, raw: room for the rounding of its own position.
const LEAST_CLEARANCE: i32 = 32;

/// See [`Route::first_crossing`](crate::Route::first_crossing).
pub(in crate::route) fn first_crossing<S: Scalar>(
    route: &(impl RawRoute + ?Sized),
    from: Vec2<S>,
    to: Vec2<S>,
) -> Option<RoutePoint<S>> {
    let (from, to) = raw_ends(from, to)?;
    let ray = Ray::new(from, to);
    let mut hit = first_candidate(route, &ray, &|it| is_ahead(&ray, it));
    let hit = hit.as_mut()?;
    if hit.found.is_joint && hit.joint.is_some() {
        hit.side = ray.side_of(Joint::at(route, hit.found.distance).bisector());
    }
    let (distance, pose) = hit.found.settled::<S>(route);
    let rounding = if S::IS_RAW { 0 } else { f32_step(pose.position.max_norm()) as i32 };
    // The next ray counts a crossing that is one noise behind it, and may see the wall one noise nearer.
    let clearance = hit.noise.saturating_mul(2).saturating_add(LEAST_CLEARANCE.plus(rounding));
    let (position, gap) = stop_short(route, hit, pose, from, clearance);
    Some(RoutePoint::from_raw(distance, RawPose { position, ..pose }, gap, hit.side))
}

/// See [`Route::first_crossing_from`](crate::Route::first_crossing_from).
pub(in crate::route) fn first_crossing_from<S: Scalar>(
    route: &(impl RawRoute + ?Sized),
    side: Side,
    from: Vec2<S>,
    to: Vec2<S>,
) -> Option<RoutePoint<S>> {
    let (from, to) = raw_ends(from, to)?;
    let ray = Ray::new(from, to);
    let hit = first_candidate(route, &ray, &|it| it.side == side && enters(route, &ray, it))?;
    Some(hit.found.answer(route, from, None, side))
}

/// The raw ends of a segment that can be a ray.
#[inline(always)]
fn raw_ends<S: Scalar>(from: Vec2<S>, to: Vec2<S>) -> Option<(Point, Point)> {
    if !(from.is_finite() && to.is_finite()) {
        return None;
    }
    let (from, to) = (from.to_raw(), from.reach_toward(to).0.to_raw());
    (from != to).then_some((from, to))
}

/// Whether it is on the ray, for all that rounding lets one tell.
pub(super) fn is_ahead(ray: &Ray, candidate: &Candidate) -> bool {
    ray.is_within(candidate.along.negated(), candidate.noise)
}

/// Whether a body that is known to be on the candidate's side goes through the route there.
#[inline(never)]
fn enters(route: &(impl RawRoute + ?Sized), ray: &Ray, candidate: &Candidate) -> bool {
    let margin = ray.scaled(candidate.noise.saturating_add(ROUNDING));
    // A body that was put on the route may be beyond it by rounding. The shallower the angle, the further behind the crossing then is.
    let has_sunk = || {
        let sine = (candidate.found.pose.heading - ray.angle()).quick_sine().abs();
        let depth = candidate.along.div_pow2(15).times(sine.max(SHALLOWEST_SINE).to_bits().into());
        depth.negated() <= margin
    };
    // One that starts on a corner or an end may only be leaving it, as off the top of a ramp.
    let leaves = |joint| !Joint::at(route, joint).is_crossed_from(candidate.side, ray.angle());
    (is_ahead(ray, candidate) || has_sunk())
        && !(candidate.along <= margin && candidate.joint.is_some_and(leaves))
}

/// A point that is `clearance` short of the wall at a `pose`, for a body that comes `from` there. Also gives the gap between the two.
///
/// From a point on the wall itself, no later search could tell a bounce from a move on through it.
#[inline(always)]
fn stop_short(
    route: &(impl RawRoute + ?Sized),
    hit: &Candidate,
    pose: RawPose,
    from: Point,
    clearance: i32,
) -> (Point, u32) {
    let back = way(pose.position, from);
    let sine = (back.angle() - pose.heading).quick_sine().abs();
    let per_sine = Reciprocal::rough(sine.max(SHALLOWEST_SINE).to::<16>().to_bits() as u32);
    let drawn_back = per_sine.ratio(clearance).to_bits();
    let fits = (drawn_back as u32) < back.length;
    // The ray is known to be clear of every other wall. A step off it is not, and takes another search.
    if !(fits && sine >= STEEP_SINE) {
        let sideways = if hit.side == Side::Left { clearance.negated() } else { clearance };
        let aside = pose.position + Direction::of(pose.heading).quarter_turned() * sideways;
        if !is_blocked(route, hit, pose.position, aside) {
            return (aside, back.length);
        }
    }
    (if fits { pose.position + back.unit * drawn_back } else { from }, back.length)
}

/// Whether a short step off the wall that was `hit` meets another, as it does in a sharp corner.
#[inline(never)]
fn is_blocked(route: &(impl RawRoute + ?Sized), hit: &Candidate, from: Point, to: Point) -> bool {
    let (ray, size) = (Ray::new(from, to), (to - from).max_norm());
    let side = if hit.side == Side::Left { Side::Left } else { Side::Right };
    let blocks = |other: &Candidate| {
        let apart = route.exact_delta(hit.found.distance, other.found.distance).unsigned_abs();
        // The wall that it leaves is seen from the other side, and so may be a branch that crosses that wall.
        if other.side == side {
            enters(route, &ray, other)
        } else {
            is_ahead(&ray, other) && apart / 8 > size
        }
    };
    from == to || first_candidate(route, &ray, &blocks).is_some()
}
