//! Random calls that keep a pool about full, and now and then reach the limits of the range.

use curveride::I16F16;
use curveride::terrain::Ground;

use super::model::{Call, SAVED_BYTES, SHIPS};
use crate::dice::{Dice, PIXEL};

/// A call and its two arguments.
pub fn any(dice: &mut Dice, flights: usize, ground: Ground<'_, I16F16>) -> (Call, i32, i32) {
    let (ship, [x, y]) = (dice.0.i32(0..SHIPS as i32), [(); 2].map(|()| coordinate(dice)));
    match dice.0.u16(..500) {
        0 => (Call::Restart, 0, 0),
        1..50 => (Call::Flight, dice.0.i32(0..=flights as i32), 0),
        50..65 => (Call::Mirror, x, dice.0.i32(0..2)),
        65..75 => (Call::At, x, y),
        75..85 => (Call::Offset, x, y),
        85..95 => (Call::Aim, dice.0.i32(0..8) * dice.pick(&[0x2000, 0x1357]), 0),
        95..105 => (Call::Turn, dice.0.u16(..).into(), 0),
        105..145 => (Call::Launch, 0, 0),
        145..160 => (Call::Wave, 0, 0),
        160..185 => (Call::Fly, ship, 0),
        185..200 => (Call::Dive, ship, x),
        200..215 => (Call::Steer, ship, x),
        215..275 => (Call::Remove, ship, 0),
        275..285 => (Call::Reload, 0, 0),
        285..290 => (Call::Keep, 0, 0),
        290..293 => (Call::Return, 0, 0),
        293..303 => (Call::Damage, dice.0.i32(0..SAVED_BYTES as i32), 1 << dice.0.u32(..8)),
        303..400 => look_at(dice, ground),
        _ => (Call::Step, dice.pick(&[1, 1, 2, 5, 13, 40]), 0),
    }
}

fn coordinate(dice: &mut Dice) -> i32 {
    let near = dice.0.i32(-200 * PIXEL..200 * PIXEL);
    dice.pick(&[near, near, near, near, near.saturating_add(32_600 * PIXEL), near - 32_500 * PIXEL])
}

/// Asks for the height or the slope, with Rust's answer, wherever the header promises to be near it.
fn look_at(dice: &mut Dice, ground: Ground<'_, I16F16>) -> (Call, i32, i32) {
    let ends: Vec<_> =
        ground.pieces().flat_map(|it| [it.start().x, it.end().x]).map(I16F16::to_bits).collect();
    loop {
        let anywhere = dice.0.i32(ends[0] - 9 * PIXEL..ends[ends.len() - 1] + 9 * PIXEL);
        let near_an_end = dice.pick(&ends) + dice.pick(&[-PIXEL, -1, 0, 1, PIXEL]);
        let x = dice.pick(&[
            anywhere,
            anywhere,
            anywhere,
            near_an_end,
            anywhere.wrapping_add(i32::MIN),
        ]);
        match ground.at(I16F16::from_bits(x)) {
            None => return (Call::Height, x, i32::MAX),
            Some(steep) if steep.tangent.x < 0.5 => {}
            Some(it) if x == anywhere && dice.0.bool() => {
                return (Call::Slope, x, it.angle.to_bits().into());
            }
            Some(it) => return (Call::Height, x, it.position.y.to_bits()),
        }
    }
}
