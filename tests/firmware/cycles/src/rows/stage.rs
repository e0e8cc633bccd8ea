//! A whole stage from a file, played as a game would: each frame it stores every ship's pose and looks at its markers.

use crate::report::{self, Row};
use crate::stopwatch::time;
use core::hint::black_box;
use curveride::stage::Launch;
use curveride::{Angle, I16F16, Pose};

curveride_macros::include_level!(mod level, "stage.svg", stage, marker_properties = { bullets: u8 = 0 });

pub const ROWS: &[Row] = &[
    Row::at_most("stage", 467, || play().mean),
    Row::at_most("stage-worst-frame", 47_000, || play().worst),
    Row::at_most("stage-restore", 100_000, || restore(8)),
    Row::new("stage-restore-far", || restore(FRAMES)),
    Row::new("stage-turned", turned),
];

/// By then every ship that ends has ended.
const FRAMES: u32 = 350;
const _: () = assert!(level::PEAK == 64);

type Poses = [Pose<I16F16>; level::PEAK];

#[inline(never)]
fn frame(player: &mut level::Player, poses: &mut Poses) -> u32 {
    player.step().expect("the pool holds the peak");
    let mut bullets = 0;
    for (ship, pose) in player.ships().zip(poses) {
        *pose = ship.pose;
        for marker in ship.markers().filter(|marker| marker.kind == level::markers::FIRE) {
            bullets += u32::from(marker.properties.bullets);
        }
    }
    bullets
}

struct Cycles {
    /// For a ship in a frame.
    mean: u32,
    /// For a whole frame.
    worst: u32,
}

fn time_frames(player: &mut level::Player, frames: u32) -> Cycles {
    let mut poses = [Pose::default(); level::PEAK];
    let (mut total, mut ships, mut worst) = (0, 0, 0);
    for _ in 0..frames {
        let cycles = time(|| frame(player, &mut poses));
        (total, ships, worst) =
            (total + cycles, ships + player.ships().count() as u32, worst.max(cycles));
    }
    Cycles { mean: total.div_ceil(ships), worst }
}

fn play() -> Cycles {
    report::bytes(0, size_of::<level::Player>() / level::PEAK);
    time_frames(&mut level::Player::new(black_box(level::STAGE)), FRAMES)
}

/// Back to the first frame of the peak, from so many frames after it.
fn restore(frames: u32) -> u32 {
    let mut player = level::Player::new(black_box(level::STAGE));
    while player.ships().count() < level::PEAK {
        player.step().expect("the pool holds the peak");
    }
    let state = player.state();
    time_frames(&mut player, frames);
    time(|| player.restore(&state))
}

/// A ring of ships that the game has launched, each turned its own way.
fn turned() -> u32 {
    let mut player = level::Player::new(black_box(level::STAGE));
    for index in 0..48 {
        let launch =
            Launch::new(level::flights::SWOOP).turned(Angle::from_bits(1_000 + 1_300 * index));
        player.launch(launch).expect("the pool has room");
    }
    time_frames(&mut player, 40).mean
}
