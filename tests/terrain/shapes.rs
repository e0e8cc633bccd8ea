//! Curves to test on, and what kurbo says of them.

use curveride::terrain::GroundBuf;
use curveride::{CubicBezier, Segment};
use fastrand::Rng;
use kurbo::{CubicBez, ParamCurve, ParamCurveDeriv, Point, Vec2};

use crate::common::{Number, vec2};

pub type Hills<S> = GroundBuf<S, 24>;

pub fn hills<S: Number>(pieces: impl IntoIterator<Item = Segment<S>>) -> Hills<S> {
    let mut hills = Hills::new();
    hills.append(pieces).unwrap();
    hills
}

pub fn cubic<S: Number>([a, b, c, d]: [(i32, i32); 4]) -> Segment<S> {
    CubicBezier::new(a, b, c, d).into()
}

fn segment<S: Number>(start: Point, offsets: [Vec2; 3]) -> Segment<S> {
    let [b, c, d] = offsets.map(|offset| vec2::<S>(start + offset));
    CubicBezier::new(vec2::<S>(start), b, c, d).into()
}

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + rng.f64() * (high - low)
}

/// A hill such as a game would use.
pub fn gentle<S: Number>(rng: &mut Rng, start: Point, width: f64) -> Segment<S> {
    let offsets = [(0.2, 0.45), (0.55, 0.8), (1.0, 1.0)]
        .map(|(low, high)| Vec2::new(between(rng, low, high), between(rng, -0.3, 0.3)) * width);
    segment(start, offsets)
}

/// Any curve that never goes back: with upright tangents, handles of no length and cusps among them.
pub fn awkward<S: Number>(rng: &mut Rng, start: Point, width: f64) -> Segment<S> {
    let mut x = || [0.0, 1.0, rng.f64(), rng.f64(), rng.f64()][rng.usize(..5)];
    let mut offsets = [x(), x(), 1.0].map(|x| Vec2::new(x, between(rng, -0.7, 0.7)) * width);
    match rng.u8(..10) {
        0 => offsets[0] = Vec2::ZERO,
        1 => offsets[1] = offsets[2],
        2 => offsets = [Vec2::ZERO, offsets[2], offsets[2]],
        _ => {}
    }
    segment(start, offsets)
}

/// The `t` at `x`, by bisection.
pub fn t_at(curve: &CubicBez, x: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..45 {
        let middle = f64::midpoint(low, high);
        *(if curve.eval(middle).x < x { &mut low } else { &mut high }) = middle;
    }
    low
}

pub fn height(curves: &[CubicBez], x: f64) -> Option<f64> {
    let curve = curves.iter().rfind(|curve| (curve.p0.x..=curve.p3.x).contains(&x))?;
    Some(curve.eval(t_at(curve, x)).y)
}

pub fn velocity(curve: &CubicBez, t: f64) -> Vec2 {
    curve.deriv().eval(t.clamp(1e-9, 1.0 - 1e-9)).to_vec2()
}

pub fn degrees(curve: &CubicBez, t: f64) -> f64 {
    velocity(curve, t).atan2().to_degrees()
}

/// Positive on a crest, with y down.
pub fn curvature(curve: &CubicBez, t: f64) -> f64 {
    let is_on_chord =
        |control: Point| (control - curve.p0).cross((curve.p3 - curve.p0).normalize()).abs() < 1e-3;
    if is_on_chord(curve.p1)
        && is_on_chord(curve.p2)
        && (curve.p0 == curve.p1 || curve.p2 == curve.p3)
    {
        return 0.0;
    }
    let velocity = velocity(curve, t);
    velocity.cross(curve.deriv().deriv().eval(t).to_vec2()) / velocity.length().powi(3)
}

/// How far a point is from the curve, by a search near its x.
pub fn distance_to(curve: &CubicBez, point: Point) -> f64 {
    let (mut low, mut high) = (t_at(curve, point.x - 0.25), t_at(curve, point.x + 0.25));
    let distance = |t: f64| curve.eval(t).distance(point);
    let mut best = t_at(curve, point.x);
    for _ in 0..6 {
        let step = (high - low) / 32.0;
        let tries = (0..=32).map(|index| low + step * f64::from(index)).chain([best]);
        best = tries.min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap();
        (low, high) = ((best - step).max(0.0), (best + step).min(1.0));
    }
    distance(best)
}
