//! The quicker ways to move many sprites: a carried piece, and a wave.

use super::follow::{self, Poses};
use crate::fleet::{self, FRAMES, SPEED, SPRITES};
use crate::report::{self, Row};
use crate::stopwatch::time;
use crate::tracks::TRACK;
use curveride::{Follower, I16F16, Mode, OnRoute, PixelPose, Pose, Track, Wave};

pub const ROWS: &[Row] = &[
    Row::at_most("step-carried", 153, step_carried),
    Row::at_most("wave", 31, wave),
    Row::at_most("wave-fast", 21, wave_fast),
    Row::new("wave-restore", wave_restore),
];

type Route<'a> = &'a Track<'a, I16F16>;
type Ships<'a> = [OnRoute<Route<'a>>; SPRITES];

fn step_carried() -> u32 {
    #[inline(never)]
    fn frame(ships: &mut Ships, poses: &mut Poses) {
        for (ship, pose) in ships.iter_mut().zip(poses) {
            *pose = ship.step().pose;
        }
    }

    report::bytes(TRACK.bytes(), size_of::<OnRoute<Route>>());
    // Filled in place, since the stack has no room for a second copy.
    let mut ships: Ships = [follow::follower_at(TRACK, I16F16::ZERO).on(&TRACK); SPRITES];
    for (ship, distance) in ships.iter_mut().zip(fleet::spread(TRACK.length(), |it| it)) {
        *ship = follow::follower_at(TRACK, distance).on(&TRACK);
    }
    let sample = |ship: &OnRoute<_>, pose: &_| follow::sample(&ship.follower(), pose);
    fleet::time_frames(FRAMES, &mut ships, Pose::default(), frame, sample)
}

/// Frames between two sprites, which spreads them over the route.
const SPACING: usize = 3;

type Crowd = Wave<Route<'static>, { SPRITES * SPACING }>;
type Pixels = [Option<PixelPose>; SPRITES];

/// A wave that has been round the route.
fn crowd() -> Crowd {
    let leader = Follower::new(SPEED, Mode::Loop).on(&TRACK);
    let mut wave = Crowd::new(leader, SPRITES, SPACING).expect("the ring is large enough");
    (0..2 * SPRITES * SPACING).for_each(|_| wave.step());
    wave
}

/// The mean for one sprite, with the leader's step, and with unpacking and storing each pose.
fn time_wave(frame: fn(&mut Crowd, &mut Pixels)) -> u32 {
    let (mut wave, mut pixels) = (crowd(), [None; SPRITES]);
    let total: u32 = (0..FRAMES).map(|_| time(|| frame(&mut wave, &mut pixels))).sum();
    for (number, pixel) in pixels.into_iter().enumerate() {
        let mut alone = Follower::new(SPEED, Mode::Loop);
        let step = alone.skip(TRACK, wave.frame() - (number * SPACING) as u32);
        let pixel = pixel.map(|it| (it.x.into(), it.y.into()));
        assert!(pixel == Some(step.pose.position.pixel()), "a sprite is on the wrong pixel");
    }
    report::bytes(TRACK.bytes(), size_of::<Crowd>().div_ceil(SPRITES));
    total.div_ceil(FRAMES * SPRITES as u32)
}

fn wave() -> u32 {
    #[inline(never)]
    fn frame(wave: &mut Crowd, pixels: &mut Pixels) {
        wave.step();
        wave.poses(pixels);
    }

    time_wave(frame)
}

fn wave_fast() -> u32 {
    #[inline(never)]
    #[instruction_set(arm::a32)]
    #[unsafe(link_section = ".iwram.wave_fast")]
    fn frame(wave: &mut Crowd, pixels: &mut Pixels) {
        wave.step();
        wave.poses(pixels);
    }

    time_wave(frame)
}

/// A rollback of the whole wave.
fn wave_restore() -> u32 {
    let mut wave = crowd();
    let state = wave.state();
    time(|| wave.restore(state))
}
