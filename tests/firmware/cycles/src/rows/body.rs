//! A body on a drawn level in ROM: 8,000 px with ten loops, and four times that.

use crate::report::Row;
use crate::stopwatch::time;
use curveride::terrain::{Body, BodyEvents, Ground};
use curveride::{I16F16, Pose};

include!(concat!(env!("OUT_DIR"), "/levels.rs"));

pub const ROWS: &[Row] = &[
    Row::at_most("body-ride", 4_500, || run(LEVEL).riding.mean()),
    Row::at_most("body-fly", 4_500, || run(LEVEL).flying.mean()),
    Row::at_most("body-ride-long", 4_500, || run(LONG_LEVEL).riding.mean()),
    Row::at_most("body-fly-long", 4_500, || run(LONG_LEVEL).flying.mean()),
    Row::new("body-worst", || run(LEVEL).worst),
];

const GRAVITY: I16F16 = I16F16::lit("0.125");
const PUSH: I16F16 = I16F16::lit("0.0625");
const TOP_SPEED: I16F16 = I16F16::lit("6");
const JUMP: I16F16 = I16F16::lit("2");
/// The length of a stretch, and where in each the body jumps: just past the loop.
const STRETCH: i32 = 800;
const JUMP_AT: i32 = 440;

#[derive(Default)]
struct Total {
    cycles: u32,
    frames: u32,
}

impl Total {
    fn mean(&self) -> u32 {
        self.cycles.div_ceil(self.frames)
    }
}

/// A frame that it begins in the air counts as flying, its landing included.
#[derive(Default)]
struct Run {
    riding: Total,
    flying: Total,
    worst: u32,
}

#[inline(never)]
fn step(
    body: &mut Body<I16F16>,
    ground: &Ground<I16F16>,
    forces: &[I16F16; 2],
) -> (BodyEvents<I16F16>, Pose<I16F16>) {
    (body.step(*ground, forces[0], forces[1]), body.pose())
}

/// From end to end, round every loop.
fn run(ground: Ground<I16F16>) -> Run {
    let end = ground.end().expect("there is ground").pixel().0 - 16;
    let (mut body, mut run) = (Body::new(ground, (8, 200)), Run::default());
    let (mut jumps, mut loops, mut was_upside_down) = (0, 0, false);
    while body.pose().position.pixel().0 < end {
        body.set_speed(body.speed().min(TOP_SPEED));
        if body.pose().position.x > jumps * STRETCH + JUMP_AT && body.jump(JUMP) {
            jumps += 1;
        }
        let total = if body.is_riding() { &mut run.riding } else { &mut run.flying };
        let forces = core::hint::black_box([GRAVITY, PUSH]);
        let cycles = time(|| step(&mut body, &ground, &forces));
        (total.cycles, total.frames) = (total.cycles + cycles, total.frames + 1);
        run.worst = run.worst.max(cycles);

        let is_upside_down = body.is_riding() && body.pose().heading.sector(4) == 2;
        loops += i32::from(is_upside_down && !was_upside_down);
        was_upside_down = is_upside_down;
    }
    assert_eq!(loops, end / STRETCH + 1);
    run
}
