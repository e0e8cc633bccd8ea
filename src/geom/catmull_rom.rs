//! Catmull-Rom tangents in raw numbers. A *handle* goes from a point to its Bézier control, and is a third of the tangent.

use super::Point;
use crate::num::int::{div_round, mul_wide, saturate};
use crate::num::{Q16, RAW_ONE};

/// The handle at `point`, toward `next`, of a uniform spline whose tangents are `strength` times the classic ones.
///
/// With no `previous` point, the spline goes on as if `next` were reflected.
pub(crate) fn uniform_handle(
    previous: Option<Point>,
    point: Point,
    next: Point,
    strength: Q16,
) -> Point {
    let handle = |axis: fn(Point) -> i32| {
        let scaled = |point: Point| mul_wide(axis(point), strength.to_bits());
        let half_edge = |from: Point, to: Point| scaled(to).saturating_sub(scaled(from)) / 2;
        let ahead = half_edge(point, next);
        let behind = previous.map_or(ahead, |previous| half_edge(previous, point));
        saturate(div_round(behind.saturating_add(ahead), 3 * RAW_ONE as u32))
    };
    Point::new(handle(|point| point.x), handle(|point| point.y))
}

/// The same by Barry and Goldman's formula, for knots that are `interval(distance)` apart, which must be under 2^31.
pub(crate) fn non_uniform_handle(
    previous: Option<Point>,
    point: Point,
    next: Point,
    interval: fn(u32) -> u32,
) -> Point {
    let ahead = next - point;
    let behind = previous.map_or(ahead, |previous| point - previous);
    let (earlier, later) = (interval(behind.length()), interval(ahead.length()));
    behind.zip(ahead, |behind, ahead| {
        let carried_on = saturate(div_round(mul_wide(behind, later as i32), earlier));
        let blend = mul_wide(carried_on, later as i32) + mul_wide(ahead, earlier as i32);
        saturate(div_round(div_round(blend, earlier + later), 3))
    })
}
