//! kurbo's `inv_arclen` and `eval`, in `f64` and with no table: position alone.

use super::{FLOAT_SPEED, Place, TOLERANCE, float_sample};
use crate::fleet::{self, SPRITES};
use crate::report;
use crate::route::ROUTE;
use curveride::I16F16;
use kurbo::{CubicBez, ParamCurve, ParamCurveArclen, Point};

/// One frame already takes many seconds of the console's time.
const FRAMES: u32 = 1;

pub fn step() -> u32 {
    #[inline(never)]
    fn frame(
        curves: &[CubicBez],
        lengths: &[f64],
        sprites: &mut [Place<f64>; SPRITES],
        positions: &mut [Point; SPRITES],
    ) {
        for (place, position) in sprites.iter_mut().zip(positions) {
            place.advance(FLOAT_SPEED.into(), lengths);
            let curve = &curves[place.span];
            *position = curve.eval(curve.inv_arclen(place.into_span, TOLERANCE.into()));
        }
    }

    let curves = ROUTE.map(|cubic| {
        let [from, control1, control2, to] = cubic.map(|(x, y)| Point::new(x.into(), y.into()));
        CubicBez::new(from, control1, control2, to)
    });
    let lengths = curves.map(|curve| curve.arclen(TOLERANCE.into()));
    report::bytes(size_of_val(&curves) + size_of_val(&lengths), size_of::<Place<f64>>());
    let length = I16F16::from_num(lengths.iter().sum::<f64>());
    fleet::time_frames(
        FRAMES,
        &mut fleet::spread(length, |distance| Place::at(distance.to_num(), &lengths)),
        Point::ZERO,
        |sprites, positions| frame(&curves, &lengths, sprites, positions),
        |place, at| float_sample(place.distance(&lengths) as f32, [at.x as f32, at.y as f32]),
    )
}
