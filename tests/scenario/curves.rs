//! The four curves, by t.

use super::probe::{Number, Probe, record};
use curveride::{CatmullRom, CubicBezier, Curve, Hermite, QuadBezier, Vec2};

record! {
    [S: Number] CubicBezier<S>: |it| [it.from, it.control1, it.control2, it.to];
    [S: Number] QuadBezier<S>: |it| [it.from, it.control, it.to];
    [S: Number] Hermite<S>: |it| [it.from, it.from_tangent, it.to, it.to_tangent];
}

pub fn round<S: Number>(p: &mut Probe) {
    let t = p.scalar(0, 1);

    let curve = cubic::<S>(p);
    evaluate(p, &curve);
    evaluate(p, &UsersCurve(curve));
    p.keep((curve.split(t), curve.bounds()));

    let curve = quad::<S>(p);
    evaluate(p, &curve);
    p.keep((curve.split(t), curve.bounds(), curve.to_cubic()));

    let curve = hermite::<S>(p);
    evaluate(p, &curve);
    p.keep((curve.split(t), curve.bounds(), curve.to_cubic()));

    let curve = catmull_rom::<S>(p);
    evaluate(p, &curve);
    p.keep((curve.split(t), curve.bounds(), curve.to_cubic()));
}

/// A cubic, at times with a handle of no length.
pub fn cubic<S: Number>(p: &mut Probe) -> CubicBezier<S> {
    let (from, control) = (p.point(), p.point());
    CubicBezier::new(from, p.pick([control, control, from]), p.point(), p.point())
}

pub fn quad<S: Number>(p: &mut Probe) -> QuadBezier<S> {
    QuadBezier::new(p.point(), p.point(), p.point())
}

pub fn hermite<S: Number>(p: &mut Probe) -> Hermite<S> {
    Hermite::new(p.point(), p.point(), p.point(), p.point())
}

pub fn catmull_rom<S: Number>(p: &mut Probe) -> CatmullRom<S> {
    CatmullRom::new(p.point(), p.point(), p.point(), p.point()).with_tightness(p.scalar(-2, 2))
}

#[inline(never)]
fn evaluate<S: Number>(p: &mut Probe, curve: &impl Curve<Scalar = S>) {
    for t in [p.scalar(0, 1), p.scalar(-1, 2)] {
        p.keep(([curve.position(t), curve.velocity(t), curve.acceleration(t)], curve.heading(t)));
    }
    let points = curve.points(p.count(6));
    p.keep(points.len());
    p.keep_all(points);
}

/// A curve from outside the library, which gets the trait's own `heading`.
struct UsersCurve<S>(CubicBezier<S>);

impl<S: Number> Curve for UsersCurve<S> {
    type Scalar = S;

    fn position(&self, t: S) -> Vec2<S> {
        self.0.position(t)
    }

    fn velocity(&self, t: S) -> Vec2<S> {
        self.0.velocity(t)
    }

    fn acceleration(&self, t: S) -> Vec2<S> {
        self.0.acceleration(t)
    }
}
