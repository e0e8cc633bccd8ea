//! A wave.

use crate::fleet::{FRAMES, SPEED, SPRITES};
use crate::report::{self, Row};
use crate::stopwatch::time;
use crate::tracks::TRACK;
use core::hint::black_box;
use curveride::{Follower, I16F16, Mode, PixelPose, Track, Wave};

pub const ROWS: &[Row] = &[
    Row::at_most("wave", 36, wave),
    Row::at_most("wave-fast", 24, wave_fast),
    Row::new("wave-markers", wave_markers),
    Row::at_most("wave-launch", 3_000, wave_launch),
    Row::new("wave-new", wave_new),
    Row::new("wave-restore", wave_restore),
];

type Route<'a> = &'a Track<'a, I16F16>;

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

fn wave_markers() -> u32 {
    static FIRE_AT: [I16F16; 3] = [I16F16::lit("100"), I16F16::lit("250"), I16F16::lit("480")];

    #[inline(never)]
    fn frame(wave: &mut Crowd, pixels: &mut Pixels) {
        wave.step();
        wave.poses(pixels);
        wave.markers(&FIRE_AT).for_each(|passed| _ = black_box(passed));
    }

    time_wave(frame)
}

fn wave_launch() -> u32 {
    let mut wave = crowd();
    time(|| wave.launch(Follower::new(SPEED, Mode::Once).on(&TRACK), black_box(SPRITES), SPACING))
}

/// Eight sprites, twelve frames apart.
fn wave_new() -> u32 {
    time(|| Wave::<_, 96>::new(Follower::new(SPEED, Mode::Once).on(&TRACK), black_box(8), 12).ok())
}

/// A rollback of the whole wave.
fn wave_restore() -> u32 {
    let mut wave = crowd();
    let state = wave.state();
    time(|| wave.restore(state))
}
