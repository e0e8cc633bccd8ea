//! Right answers, from kurbo in `f64`.

use kurbo::{CubicBez, ParamCurve, ParamCurveArclen, Point};

const ACCURACY: f64 = 1e-6;

pub fn true_length(route: &[CubicBez]) -> f64 {
    route.iter().map(|cubic| cubic.arclen(ACCURACY)).sum()
}

/// The point at `distance` along a route, which starts again after its end.
pub fn true_point(route: &[CubicBez], mut distance: f64) -> Point {
    for cubic in route.iter().cycle() {
        let length = cubic.arclen(ACCURACY);
        if distance <= length + ACCURACY {
            return cubic.eval(cubic.inv_arclen(distance, ACCURACY));
        }
        distance -= length;
    }
    unreachable!("a route has a cubic")
}
