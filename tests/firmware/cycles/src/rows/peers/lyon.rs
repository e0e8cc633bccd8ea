//! lyon_algorithms' `PathSampler`, one a sprite so that each keeps its cursor: position and tangent.

use super::{FLOAT_SPEED, TOLERANCE, float_sample, heap};
use crate::fleet::{self, FRAMES, SPRITES};
use crate::report;
use crate::route::{ARCH, Cubic, ROUTE};
use crate::stopwatch::time;
use curveride::I16F16;
use lyon_algorithms::math::{Point, Vector, point};
use lyon_algorithms::measure::{PathMeasurements, PathSampler, SampleType};
use lyon_algorithms::path::Path;

struct Sprite<'a> {
    distance: f32,
    sampler: PathSampler<'a, Path, ()>,
}

fn path(cubics: &[Cubic]) -> Path {
    let to_point = |(x, y): (i32, i32)| point(x as f32, y as f32);
    let mut builder = Path::builder();
    builder.begin(to_point(cubics[0][0]));
    for cubic in cubics {
        let [_, control1, control2, to] = cubic.map(to_point);
        builder.cubic_bezier_to(control1, control2, to);
    }
    builder.end(false);
    builder.build()
}

pub fn step() -> u32 {
    #[inline(never)]
    fn frame(length: f32, sprites: &mut [Sprite; SPRITES], poses: &mut [(Point, Vector); SPRITES]) {
        for (sprite, pose) in sprites.iter_mut().zip(poses) {
            sprite.distance += FLOAT_SPEED;
            if sprite.distance >= length {
                sprite.distance -= length;
            }
            let sample = sprite.sampler.sample(sprite.distance);
            *pose = (sample.position(), sample.tangent());
        }
    }

    let path = path(&ROUTE);
    let table = PathMeasurements::from_path(&path, TOLERANCE);
    report::bytes(heap::live_bytes(), size_of::<Sprite>());
    let length = table.length();
    let mut sprites = fleet::spread(I16F16::from_num(length), |distance| Sprite {
        distance: distance.to_num(),
        sampler: table.create_sampler(&path, SampleType::Distance),
    });
    fleet::time_frames(
        FRAMES,
        &mut sprites,
        Default::default(),
        |sprites, poses| frame(length, sprites, poses),
        |sprite, (position, _)| float_sample(sprite.distance, position.to_array()),
    )
}

pub fn prepare_arch() -> u32 {
    let path = path(&[ARCH]);
    time(|| PathMeasurements::from_path(&path, TOLERANCE))
}
