//! `Spline` and `Arc`.

use super::probe::{Number, Probe};
use curveride::{Arc, Spline, SplineKind, Vec2};

pub fn round<S: Number>(p: &mut Probe) {
    let [a, b, c, d]: [Vec2<S>; 4] = [p.point(), p.point(), p.point(), p.point()];
    let points = [a, b, p.pick([b, c, c]), d, p.pick([a, c])];
    let points = points.get(..p.count(8)).unwrap_or(&points);
    let kinds = [
        SplineKind::Polyline,
        SplineKind::Rounded(p.scalar(0, 40)),
        SplineKind::Uniform,
        SplineKind::Tight(p.scalar(-2, 2)),
        SplineKind::Centripetal,
        SplineKind::Chordal,
        SplineKind::BSpline,
    ];
    for kind in kinds {
        let spline = Spline::new(kind, points);
        let is_closed = p.flag();
        p.keep_all(if is_closed { spline.closed() } else { spline });
    }

    let arcs = [
        Arc::<S>::circle(p.point(), p.scalar(0, 100)),
        Arc::circular(p.point(), p.point(), p.scalar(-2, 2)),
        Arc::elliptical(p.point(), p.point(), p.angle(), p.angle(), p.scalar(-2, 2)),
    ];
    for arc in arcs {
        p.keep(arc.start());
        p.keep_all(arc);
    }
}
