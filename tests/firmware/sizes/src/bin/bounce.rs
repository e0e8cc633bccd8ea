//! Plays a timeline with one easing.

#![no_std]
#![no_main]

use core::hint::black_box;
use curveride::{Easing, I16F16, Leg, Mode, Timeline};

static LEGS: [Leg<I16F16>; 1] = [Leg::to_end().in_frames(60).eased(Easing::BOUNCE_OUT)];

board::main!(main);

fn main() {
    black_box(black_box(Timeline::new(&LEGS, Mode::Loop)).pose(sizes::TRACK, black_box(0)));
}
