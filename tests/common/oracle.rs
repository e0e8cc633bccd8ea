//! The true pose at a distance, from kurbo in `f64`.

use curveride::Segment;
use kurbo::{CubicBez, ParamCurve, ParamCurveArclen, ParamCurveDeriv, Point, Vec2};

use super::{Number, point};

/// Equal steps of `t` in a segment's table.
const STEPS: usize = 512;
const ACCURACY: f64 = 1e-9;

pub fn kurbo_cubic<S: Number>(segment: &Segment<S>) -> CubicBez {
    let cubic = segment.to_cubic();
    CubicBez::new(point(cubic.from), point(cubic.control1), point(cubic.control2), point(cubic.to))
}

/// A run of cubics, with a table of their arc lengths.
pub struct Oracle {
    pub curves: Vec<CubicBez>,
    /// The distance at each step of each curve, and last the whole length.
    distances: Vec<f64>,
}

impl Oracle {
    pub fn new(curves: Vec<CubicBez>) -> Self {
        let mut distances = vec![0.0];
        for curve in &curves {
            for step in 0..STEPS {
                let part =
                    curve.subsegment(step as f64 / STEPS as f64..(step + 1) as f64 / STEPS as f64);
                distances.push(distances[distances.len() - 1] + part.arclen(ACCURACY));
            }
        }
        Self { curves, distances }
    }

    pub fn of<S: Number>(segments: impl IntoIterator<Item = Segment<S>>) -> Self {
        Self::new(segments.into_iter().map(|segment| kurbo_cubic(&segment)).collect())
    }

    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// The point at a distance, and the derivative by `t` there.
    pub fn at(&self, distance: f64) -> (Point, Vec2) {
        let index = self
            .distances
            .partition_point(|&start| start <= distance)
            .clamp(1, self.distances.len() - 1)
            - 1;
        let (curve, start) = (self.curves[index / STEPS], (index % STEPS) as f64 / STEPS as f64);
        let (wanted, whole) =
            (distance - self.distances[index], self.distances[index + 1] - self.distances[index]);
        let velocity = |t: f64| curve.deriv().eval(t).to_vec2();
        let (mut low, mut high) = (start, start + 1.0 / STEPS as f64);
        let mut t = start + (wanted / whole.max(ACCURACY)).clamp(0.0, 1.0) / STEPS as f64;
        // Newton's method on Simpson's rule, falling back on bisection at a cusp.
        for _ in 0..40 {
            let speeds = velocity(start).length()
                + 4.0 * velocity((start + t) / 2.0).length()
                + velocity(t).length();
            let excess = speeds * (t - start) / 6.0 - wanted;
            if excess.abs() < 1e-7 {
                break;
            }
            *(if excess > 0.0 { &mut high } else { &mut low }) = t;
            let next = t - excess / velocity(t).length();
            t = if next > low && next < high { next } else { (low + high) / 2.0 };
        }
        (curve.eval(t), velocity(t))
    }

    /// The distances of corners, and of turns with a radius under `radius`, in order.
    pub fn tight_turns(&self, radius: f64) -> Vec<f64> {
        let mut found = Vec::new();
        let mut arriving: Option<Vec2> = None;
        for (index, window) in self.distances.windows(2).enumerate() {
            let velocity = self.curves[index / STEPS].deriv();
            let [first, last] =
                [1e-9, 1.0 - 1e-9].map(|part| ((index % STEPS) as f64 + part) / STEPS as f64);
            let [start, end] = [first, last].map(|t| velocity.eval(t).to_vec2());
            let turn = |a: Vec2, b: Vec2| a.cross(b).atan2(a.dot(b)).abs();
            if arriving.is_some_and(|arriving| turn(arriving, start) > 1e-4) {
                found.push(window[0]);
            }
            let is_tight = |t: f64, v: Vec2| {
                v.length().powi(3) < radius * v.cross(velocity.deriv().eval(t).to_vec2()).abs()
            };
            if is_tight(first, start)
                || is_tight(last, end)
                || turn(start, end) * radius > window[1] - window[0]
            {
                found.extend(window);
            }
            arriving = Some(end);
        }
        found
    }
}
