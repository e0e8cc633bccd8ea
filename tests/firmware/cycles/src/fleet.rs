//! The work that every `step` row does: 128 sprites, spread evenly over the route, loop round it.

use crate::report::{self, Sample};
use crate::stopwatch::time;
use curveride::I16F16;

pub const SPRITES: usize = 128;
pub const FRAMES: u32 = 60;
/// Pixels a frame.
pub const SPEED: I16F16 = I16F16::lit("1.5");
/// In this many frames a sprite covers the gap to the next, so their poses cover the whole route.
const SAMPLED_FRAMES: u32 = 4;

/// The state of every sprite, each made from its starting distance. On the stack, it is in IWRAM.
pub fn spread<T>(length: I16F16, mut sprite_at: impl FnMut(I16F16) -> T) -> [T; SPRITES] {
    core::array::from_fn(|index| sprite_at(length / SPRITES as i32 * index as i32))
}

/// The mean cycles for one sprite in one call of `frame`, which moves them all and stores their poses.
///
/// The last poses go to the host through `sample`, untimed, to have their error measured.
pub fn time_frames<T, P: Copy>(
    frames: u32,
    sprites: &mut [T; SPRITES],
    blank_pose: P,
    mut frame: impl FnMut(&mut [T; SPRITES], &mut [P; SPRITES]),
    sample: impl Fn(&T, &P) -> Sample,
) -> u32 {
    let mut poses = [blank_pose; SPRITES];
    let mut total = 0;
    for frames_left in (0..frames).rev() {
        total += time(|| frame(sprites, &mut poses));
        if frames_left < SAMPLED_FRAMES {
            sprites
                .iter()
                .zip(&poses)
                .for_each(|(sprite, pose)| report::sample(sample(sprite, pose)));
        }
    }
    total.div_ceil(frames * SPRITES as u32)
}
