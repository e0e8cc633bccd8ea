//! Timelines and dives.

use crate::report::Row;
use crate::stopwatch::{time, time_each};
use crate::tracks::TRACK;
use core::hint::black_box;
use curveride::{Dive, Easing, I16F16, Leg, Mode, Pose, Timeline, Track, Vec2};

pub const ROWS: &[Row] = &[
    Row::at_most("timeline", 1_650, || timeline(&const { patrol(Easing::SINE_IN_OUT) })),
    Row::new("timeline-css", || {
        timeline(&const { patrol(Easing::cubic_bezier(0.25, 0.1, 0.25, 1.0)) })
    }),
    Row::new("timeline-at-speed", || timeline(&AT_SPEED)),
    Row::at_most("dive-start", 2_940, dive_start),
    Row::at_most("dive-step", 1_170, || dive_steps().0),
    Row::new("dive-step-worst", || dive_steps().1),
];

const SPEED: I16F16 = I16F16::lit("2.5");
const TURN_RADIUS: I16F16 = I16F16::lit("24");

const fn patrol(easing: Easing) -> [Leg<I16F16>; 4] {
    [
        Leg::wait(30),
        Leg::to_waypoint(3).in_frames(120).eased(easing),
        Leg::wait(30),
        Leg::to_end().in_frames(120).eased(easing),
    ]
}

const AT_SPEED: [Leg<I16F16>; 4] = [
    Leg::wait(30),
    Leg::to_waypoint(3).at_speed(SPEED),
    Leg::wait(30),
    Leg::to_end().at_speed(SPEED),
];

/// The mean of the frames on which it moves, on the tenth lap.
fn timeline(legs: &[Leg<I16F16>]) -> u32 {
    #[inline(never)]
    fn pose(timeline: &Timeline<I16F16>, track: &Track<I16F16>, frame: u32) -> Pose<I16F16> {
        timeline.pose(track, frame)
    }

    let (timeline, track) = black_box((Timeline::new(legs, Mode::Loop), TRACK));
    let distance = |frame| timeline.distance(track, frame);
    let mut moving =
        (9 * timeline.duration(track)..).filter(|&frame| distance(frame - 1) < distance(frame));
    let frames: [u32; 238] = core::array::from_fn(|_| moving.next().unwrap_or(0));
    time_each(&frames, |&frame| pose(&timeline, &track, frame))
}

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
