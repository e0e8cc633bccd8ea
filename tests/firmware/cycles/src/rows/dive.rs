//! Dives.

use crate::report::Row;
use crate::stopwatch::{time, time_each};
use crate::tracks::TRACK;
use core::hint::black_box;
use curveride::{Dive, I16F16, Pose, Vec2};

pub const ROWS: &[Row] = &[
    Row::at_most("dive-start", 2_480, dive_start),
    Row::at_most("dive-step", 730, || dive_steps().0),
    Row::new("dive-step-worst", || dive_steps().1),
    Row::at_most("dive-hold", 162, dive_hold),
];

const SPEED: I16F16 = I16F16::lit("2.5");
const TURN_RADIUS: I16F16 = I16F16::lit("24");

/// Poses all round the route, each with a target somewhere on the screen.
fn departures() -> [(Pose<I16F16>, Vec2<I16F16>); 64] {
    let mut random = fastrand::Rng::with_seed(1);
    core::array::from_fn(|index| {
        (
            TRACK.pose(TRACK.length() / 64 * index as i32),
            (random.i32(0..240), random.i32(0..160)).into(),
        )
    })
}

#[inline(never)]
fn one_step(dive: &mut Dive<I16F16>, target: Vec2<I16F16>) -> Pose<I16F16> {
    dive.step(target).pose
}

/// A new dive and its first step, which is when it first sees the target.
fn dive_start() -> u32 {
    time_each(&departures(), |&(pose, target)| {
        one_step(&mut Dive::new(pose, black_box(SPEED), black_box(TURN_RADIUS)), target)
    })
}

/// The mean and the dearest of all steps until each dive lands on a drifting target. Each is timed alone.
fn dive_steps() -> (u32, u32) {
    let (mut total, mut count, mut dearest) = (0, 0, 0);
    for (pose, mut target) in departures() {
        let mut dive = Dive::new(pose, SPEED, TURN_RADIUS);
        while !dive.is_finished() {
            target.x += I16F16::ONE / 2;
            let cycles = time(|| one_step(&mut dive, target));
            (total, count, dearest) = (total + cycles, count + 1, dearest.max(cycles));
        }
    }
    (total.div_ceil(count), dearest)
}

/// The mean step of a landed dive on a drifting slot, timed as `dive_steps` times one.
fn dive_hold() -> u32 {
    let total = departures().into_iter().map(|(pose, _)| {
        let (mut dive, mut slot) = (Dive::new(pose, SPEED, TURN_RADIUS), pose.position);
        one_step(&mut dive, slot);
        slot.x += I16F16::ONE / 2;
        time(|| one_step(&mut dive, slot))
    });
    total.sum::<u32>().div_ceil(64)
}
