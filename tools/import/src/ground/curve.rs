//! Lines and cubics in `f64`, with `t` as the library has it: a line's is even.

use curveride::{CubicBezier, I16F16, Segment};
use kurbo::common::solve_quadratic;
use kurbo::{CubicBez, Line, ParamCurve, ParamCurveArclen, ParamCurveDeriv, PathSeg, Point, Vec2};

use crate::bake::fixed;

/// How far from its curve a chord may be.
pub(super) const FLATNESS: f64 = 1.0 / 32.0;
/// How closely lengths are measured.
pub(super) const ACCURACY: f64 = 1e-6;

pub(super) fn from_segment(segment: &Segment<I16F16>) -> PathSeg {
    let CubicBezier { from, control1, control2, to } = segment.to_cubic();
    let [p0, p1, p2, p3] =
        [from, control1, control2, to].map(|it| Point::new(it.x.to_num(), it.y.to_num()));
    if p0 == p1 && p2 == p3 {
        Line::new(p0, p3).into()
    } else {
        CubicBez::new(p0, p1, p2, p3).into()
    }
}

pub(super) fn to_segment(curve: &PathSeg) -> Segment<I16F16> {
    let [from, control1, control2, to] = controls(curve).map(fixed);
    CubicBezier::new(from, control1, control2, to).into()
}

/// As the library will hold it.
pub(super) fn rounded(curve: PathSeg) -> PathSeg {
    from_segment(&to_segment(&curve))
}

/// A line's are on its ends.
pub(super) fn controls(curve: &PathSeg) -> [Point; 4] {
    match *curve {
        PathSeg::Line(Line { p0, p1 }) => [p0, p0, p1, p1],
        other => {
            let CubicBez { p0, p1, p2, p3 } = other.to_cubic();
            [p0, p1, p2, p3]
        }
    }
}

pub(super) fn from_controls([p0, p1, p2, p3]: [Point; 4]) -> PathSeg {
    rounded(CubicBez::new(p0, p1, p2, p3).into())
}

pub(super) fn is_point(curve: &PathSeg) -> bool {
    controls(curve).iter().all(|&point| point == curve.start())
}

/// With its ends moved here, and its handles with them.
pub(super) fn with_ends(curve: &PathSeg, start: Point, end: Point) -> PathSeg {
    let [p0, p1, p2, p3] = controls(curve);
    from_controls([start, start + (p1 - p0), end + (p2 - p3), end])
}

/// The larger of the distances in x and in y.
pub(super) fn apart(a: Point, b: Point) -> f64 {
    (a.x - b.x).abs().max((a.y - b.y).abs())
}

pub(super) fn unit(vector: Vec2) -> Vec2 {
    vector / vector.hypot2().sqrt().max(f64::MIN_POSITIVE)
}

pub(super) fn velocity(curve: &PathSeg, t: f64) -> Vec2 {
    match curve {
        PathSeg::Line(line) => line.p1 - line.p0,
        other => other.to_cubic().deriv().eval(t).to_vec2(),
    }
}

/// It is taken from just inside, since a handle may have no length.
pub(super) fn tangent(curve: &PathSeg, t: f64) -> Vec2 {
    unit(velocity(curve, t.clamp(1e-6, 1.0 - 1e-6)))
}

/// The turn from the end of one curve to the start of the next, in radians: positive to the right, where a surface falls away.
///
/// It is measured over a short way, which tells apart curves that part at a tangent. A turn straight back is to the right.
pub(super) fn turn(before: &PathSeg, after: &PathSeg) -> f64 {
    const WAY: f64 = 2.0;
    let leaving =
        |curve: PathSeg| unit(curve.eval(curve.inv_arclen(WAY, ACCURACY)) - curve.start());
    let (from, to) = (-leaving(before.reverse()), leaving(*after));
    let sine = from.cross(to);
    libm::atan2(if sine.abs() < 1e-4 { 0.0 } else { sine }, from.dot(to))
}

/// How many equal steps of `t` keep its chords within [`FLATNESS`], by Wang's formula.
pub(super) fn chord_count(curve: &PathSeg) -> usize {
    let PathSeg::Cubic(CubicBez { p0, p1, p2, p3 }) = *curve else { return 1 };
    let bend = ((p0 - p1) + (p2 - p1)).hypot2().max(((p1 - p2) + (p3 - p2)).hypot2()).sqrt();
    ((0.75 * bend / FLATNESS).sqrt().ceil() as usize).max(1)
}

/// Its chords, each with the `t` at its ends.
pub(super) fn chords(curve: PathSeg) -> impl Iterator<Item = (Line, [f64; 2])> {
    let count = chord_count(&curve);
    (0..count).map(move |index| {
        let [from, to] = [index, index + 1].map(|it| it as f64 / count as f64);
        (Line::new(curve.eval(from), curve.eval(to)), [from, to])
    })
}

/// Halved until each part is no longer than `length` along its control points, and has at most `most_chords`.
pub(super) fn divided(curve: PathSeg, length: f64, most_chords: usize) -> Vec<PathSeg> {
    let polygon: f64 = controls(&curve).windows(2).map(|it| (it[1] - it[0]).hypot2().sqrt()).sum();
    if polygon <= length && chord_count(&curve) <= most_chords {
        return vec![curve];
    }
    let halves = [0.0..0.5, 0.5..1.0].map(|half| part(&curve, half.start, half.end));
    halves.into_iter().flat_map(|half| divided(half, length, most_chords)).collect()
}

/// The part between two `t`. Parts that share a `t` share their point there.
pub(super) fn part(curve: &PathSeg, from: f64, to: f64) -> PathSeg {
    if (from, to) == (0.0, 1.0) { *curve } else { rounded(curve.subsegment(from..to)) }
}

/// Cut wherever x turns back.
pub(super) fn monotone_parts(curve: &PathSeg) -> Vec<PathSeg> {
    let [p0, p1, p2, p3] = controls(curve).map(|it| it.x);
    let (first, middle, last) = (p1 - p0, p2 - p1, p3 - p2);
    let roots = solve_quadratic(first, 2.0 * (middle - first), first - 2.0 * middle + last);
    let turns = roots.into_iter().filter(|t| (1e-6..1.0 - 1e-6).contains(t));
    let cuts: Vec<f64> = [0.0].into_iter().chain(turns).chain([1.0]).collect();
    cuts.windows(2).map(|it| part(curve, it[0], it[1])).collect()
}

/// The `t` at an `x`, on a curve that goes to the right.
pub(super) fn t_at(curve: &PathSeg, x: f64) -> f64 {
    let (left, right) = (curve.start().x, curve.end().x);
    if x <= left || x >= right || matches!(curve, PathSeg::Line(_)) {
        return ((x - left) / (right - left)).clamp(0.0, 1.0);
    }
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..40 {
        let middle = f64::midpoint(low, high);
        *(if curve.eval(middle).x < x { &mut low } else { &mut high }) = middle;
    }
    low
}
