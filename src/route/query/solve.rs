//! Finding where a quantity passes through zero.

use crate::num::int::{ROUGH_RECIPROCALS, clamp, div_round, headroom, mul_q16};

/// Enough for bisection alone to take the longest curved piece to 1/65,536.
const MAX_ROUNDS: u32 = 24;

/// A quantity's value at a raw distance.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub distance: i32,
    pub value: i32,
}

/// `amount * part / whole`, within 1, with `part` held to `0..=whole`.
pub(super) fn exact_share(amount: i32, part: i64, whole: i64) -> i32 {
    let (part, whole) = (clamp(part, 0, whole) as u64, whole.max(0) as u64);
    let spare = if whole >> 32 == 0 { 0 } else { 32 - headroom((whole >> 32) as u32) };
    let (part, whole) = ((part >> spare) as u32, (whole >> spare) as u32);
    div_round(i64::from(amount) * i64::from(part), whole) as i32
}

/// The same within 0.5% of itself and 1/4,096 of `amount`, with no division, for a `part` that is no more than `whole`.
#[inline(always)]
fn rough_share(amount: i32, part: u32, whole: u32) -> i32 {
    let shift = headroom(whole);
    let reciprocal = ROUGH_RECIPROCALS[(whole << shift >> 24) as usize % ROUGH_RECIPROCALS.len()];
    mul_q16(amount, (part << shift >> 16).wrapping_mul(reciprocal.into()) >> 15)
}

/// The distance between two readings of opposite sign at which `value_at` is 0, by the secant method. It bisects whenever
/// that strays, and stops once it moves by no more than `resolution`.
#[inline(always)]
pub(super) fn root(
    mut older: Reading,
    mut newer: Reading,
    resolution: u32,
    value_at: impl Fn(i32) -> i32,
) -> i32 {
    let (mut low, mut high, starts_negative) = (older.distance, newer.distance, older.value < 0);
    for _ in 0..MAX_ROUNDS {
        let (rest, change) = (newer.value.unsigned_abs(), newer.value.abs_diff(older.value));
        let last_move = newer.distance.wrapping_sub(older.distance);
        let has_overshot = (newer.value < 0) != (older.value < 0);
        let onward = if has_overshot { last_move.wrapping_neg() } else { last_move };
        let mut next = newer.distance.wrapping_add(rough_share(onward, rest, change));
        if rest > change || next < low || next > high {
            next = low.wrapping_add(high.wrapping_sub(low) >> 1);
        }
        if next.abs_diff(newer.distance) <= resolution {
            return next;
        }
        (older, newer) = (newer, Reading { distance: next, value: value_at(next) });
        *(if (newer.value < 0) == starts_negative { &mut low } else { &mut high }) = next;
    }
    newer.distance
}
