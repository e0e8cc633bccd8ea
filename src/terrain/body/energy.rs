//! Speeds from energy, so that no error builds up however far a body rides.

use crate::num::int::{mul_wide, sqrt};
use crate::num::{NoOverflow, Reciprocal};

use super::state::MAX_SPEED;

/// The raw speed that a body has once `work`, a product of two raw numbers, is done on it. A close `guess` spares the root.
#[inline(always)]
pub(super) fn speed_after(speed: i32, work: i64, guess: i32) -> i32 {
    // Half of what the square of the answer is over that of the guess.
    let excess = work.plus(mul_wide(speed.minus(guess), speed.plus(guess)).div_floor_by::<2>());
    if let Ok(excess) = i32::try_from(excess.div_floor_by::<256>()) {
        // A step of Newton's method, which leaves `step² / (2 * guess)`.
        let step = Reciprocal::of(guess as u32).ratio(excess).rounded::<8>().to_bits();
        if step.unsigned_abs() < guess as u32 / 512 {
            return guess.plus(step).min(MAX_SPEED);
        }
    }
    speed_from_square(mul_wide(speed, speed).plus(work.times(2)))
}

/// A square under 0 gives 0.
#[inline(never)]
pub(super) fn speed_from_square(square: i64) -> i32 {
    sqrt(square.max(0) as u64).min(MAX_SPEED as u32) as i32
}
