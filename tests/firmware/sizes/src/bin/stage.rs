//! Plays a stage that the compiler knows nothing of.

#![no_std]
#![no_main]

use core::hint::black_box;
use curveride::I16F16;
use curveride::stage::{Player, Stage};

board::main!(main);

fn main() {
    let mut player = Player::<I16F16, (), (), 8>::new(black_box(Stage::new(&[])));
    black_box(black_box(&mut player).step().is_ok());
    for ship in player.ships() {
        black_box((ship.pose, ship.markers().next()));
    }
}
