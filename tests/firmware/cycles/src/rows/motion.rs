//! Timelines.

use crate::report::{self, Row};
use crate::stopwatch::{time, time_each};
use crate::tracks::TRACK;
use core::hint::black_box;
use curveride::{Easing, I16F16, Leg, Mode, Playback, Pose, Timeline, Track};

pub const ROWS: &[Row] = &[
    Row::at_most("timeline", 1_560, || timeline(&const { patrol(Easing::SINE_IN_OUT, 120) })),
    Row::at_most("carried-timeline", 240, || carried(&const { patrol(Easing::SINE_IN_OUT, 220) })),
    Row::new("carried-timeline-moving", || carried(&const { restless(Easing::SINE_IN_OUT) })),
    Row::new("carried-timeline-css", || carried(&const { restless(CSS) })),
    Row::new("timeline-css", || timeline(&const { patrol(CSS, 120) })),
    Row::new("timeline-at-speed", || timeline(&AT_SPEED)),
];

const SPEED: I16F16 = I16F16::lit("2.5");

const fn patrol(easing: Easing, frames: u32) -> [Leg<I16F16>; 4] {
    [
        Leg::wait(30),
        Leg::to_waypoint(3).in_frames(frames).eased(easing),
        Leg::wait(30),
        Leg::to_end().in_frames(frames).eased(easing),
    ]
}

/// The patrol with no waits.
const fn restless(easing: Easing) -> [Leg<I16F16>; 2] {
    let [_, out, _, back] = patrol(easing, 220);
    [out, back]
}

const CSS: Easing = Easing::cubic_bezier(0.25, 0.1, 0.25, 1.0);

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

/// The mean for a sprite in a frame, over a whole lap, with the loop that stores the poses. They are spread evenly through it.
fn carried(legs: &[Leg<I16F16>]) -> u32 {
    const SPRITES: usize = 96;
    type Sprites<'a> = [Playback<'a, &'a Track<'a, I16F16>>; SPRITES];

    #[inline(never)]
    fn frame(sprites: &mut Sprites, poses: &mut [Pose<I16F16>; SPRITES]) {
        for (sprite, pose) in sprites.iter_mut().zip(poses) {
            *pose = sprite.step();
        }
    }

    let timeline = black_box(Timeline::new(legs, Mode::Loop));
    let lap = timeline.duration(TRACK);
    report::bytes(TRACK.bytes(), size_of::<Sprites>() / SPRITES);
    let mut sprites = [timeline.on(&TRACK); SPRITES];
    let mut poses = [Pose::default(); SPRITES];
    for (index, sprite) in (0..).zip(&mut sprites) {
        sprite.set_frame(lap * index / SPRITES as u32);
    }
    let total: u32 = (0..lap).map(|_| time(|| frame(&mut sprites, &mut poses))).sum();
    total.div_ceil(lap * SPRITES as u32)
}
