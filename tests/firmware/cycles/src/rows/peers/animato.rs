//! animato-path's `CubicBezierCurve`, which holds a table of 32 lengths: position and tangent.

use super::{FLOAT_SPEED, Place, float_sample};
use crate::fleet::{self, FRAMES, SPRITES};
use crate::report;
use crate::route::{ARCH, Cubic, ROUTE};
use crate::stopwatch::time;
use animato_path::{CubicBezierCurve, PathEvaluate};
use curveride::I16F16;

fn float_points(cubic: Cubic) -> [[f32; 2]; 4] {
    cubic.map(|(x, y)| [x as f32, y as f32])
}

fn curve([from, control1, control2, to]: [[f32; 2]; 4]) -> CubicBezierCurve {
    CubicBezierCurve::new(from, control1, control2, to)
}

pub fn step() -> u32 {
    #[inline(never)]
    fn frame(
        curves: &[CubicBezierCurve],
        lengths: &[f32],
        sprites: &mut [Place<f32>; SPRITES],
        poses: &mut [[[f32; 2]; 2]; SPRITES],
    ) {
        for (place, pose) in sprites.iter_mut().zip(poses) {
            place.advance(FLOAT_SPEED, lengths);
            let curve = &curves[place.span];
            let fraction = place.into_span / curve.arc_length();
            *pose = [curve.position(fraction), curve.tangent(fraction)];
        }
    }

    let curves = ROUTE.map(float_points).map(curve);
    let lengths = curves.each_ref().map(PathEvaluate::arc_length);
    report::bytes(size_of_val(&curves), size_of::<Place<f32>>());
    let length = I16F16::from_num(lengths.iter().sum::<f32>());
    fleet::time_frames(
        FRAMES,
        &mut fleet::spread(length, |distance| Place::at(distance.to_num(), &lengths)),
        Default::default(),
        |sprites, poses| frame(&curves, &lengths, sprites, poses),
        |place, &[position, _]| float_sample(place.distance(&lengths), position),
    )
}

pub fn prepare_arch() -> u32 {
    let points = float_points(ARCH);
    time(|| curve(points))
}
