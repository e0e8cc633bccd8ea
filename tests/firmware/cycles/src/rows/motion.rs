//! Timelines.

use crate::report::Row;
use crate::stopwatch::time_each;
use crate::tracks::TRACK;
use core::hint::black_box;
use curveride::{Easing, I16F16, Leg, Mode, Pose, Timeline, Track};

pub const ROWS: &[Row] = &[
    Row::at_most("timeline", 1_650, || timeline(&const { patrol(Easing::SINE_IN_OUT) })),
    Row::new("timeline-css", || {
        timeline(&const { patrol(Easing::cubic_bezier(0.25, 0.1, 0.25, 1.0)) })
    }),
    Row::new("timeline-at-speed", || timeline(&AT_SPEED)),
];

const SPEED: I16F16 = I16F16::lit("2.5");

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
