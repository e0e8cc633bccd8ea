//! How far a follower has come, and the rules at the ends. It knows nothing of a route but its length.

use super::Mode;
use crate::num::Angle;
use crate::num::int::{clamp, div_rem, saturate};

/// Which part of its journey a follower is on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum Phase {
    Outward = 0,
    Finished = 1,
    /// On the way back in [`Mode::PingPong`]. The value is the high byte of the half turn that its heading takes.
    Returning = 0x80,
}

impl Phase {
    /// What to add to the route's heading, for a follower that has not finished.
    #[inline(always)]
    pub(super) const fn unfinished_turn(self) -> Angle {
        Angle::from_bits((self as u16) << 8)
    }
}

/// All raw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub(super) struct Progress {
    /// Beyond the route only in [`Mode::Extend`].
    pub distance: i32,
    /// How much movement is still to be spent waiting; never negative.
    pub delay: i32,
    /// Shapes completed in [`Mode::Repeat`].
    pub laps: i16,
    pub mode: Mode,
    pub phase: Phase,
}

impl Progress {
    pub(super) const fn new(mode: Mode) -> Self {
        Self { distance: 0, delay: 0, laps: 0, mode, phase: Phase::Outward }
    }

    /// Whether a move that ends on the route is all there is to a step.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.delay == 0 && self.laps == 0 && self.distance >= 0 && self.phase != Phase::Finished
    }

    /// Spends the delay first. Gives what is left of `amount`.
    #[inline]
    pub(super) fn wait(&mut self, amount: i64) -> i64 {
        let spent = clamp(amount, -i64::from(self.delay), self.delay.into());
        self.delay -= spent.abs() as i32;
        amount - spent
    }

    /// Moves by `amount` along the route's own direction, and gives the leftover. Two moves the same way equal their sum.
    pub(super) fn travel(&mut self, amount: i64, length: i32) -> i32 {
        let moved = self.wait(amount);
        if self.delay > 0 {
            return 0;
        }
        let target = i64::from(self.distance) + moved;
        if let Mode::Once | Mode::Extend = self.mode {
            return self.run_out(saturate(target), amount.signum() as i32, length);
        }
        // Landing on an end starts the next lap, but does not yet turn round.
        let is_ping_pong = self.mode == Mode::PingPong;
        let target = target - i64::from(is_ping_pong && target > 0);
        let is_behind = target < 0;
        let (laps, rest) =
            div_rem((if is_behind { !target } else { target }) as u64, length as u32);
        let (mut laps, mut rest) = if length > 0 { (laps as i64, rest as i32) } else { (0, 0) };
        if is_behind && length > 0 {
            (laps, rest) = (!laps, length - 1 - rest);
        }
        if is_ping_pong {
            rest += i32::from(i64::from(self.distance) + moved > 0 && length > 0);
            if laps & 1 != 0 {
                rest = length - rest;
                self.phase =
                    if self.phase == Phase::Returning { Phase::Outward } else { Phase::Returning };
            }
        } else if self.mode == Mode::Repeat {
            self.laps =
                clamp(saturate(laps + i64::from(self.laps)), -i32::from(i16::MAX), i16::MAX.into())
                    as i16;
        }
        self.distance = rest;
        0
    }

    fn run_out(&mut self, target: i32, direction: i32, length: i32) -> i32 {
        let held = clamp(target, 0, length);
        let was_finished = self.phase == Phase::Finished;
        let is_finished = match direction {
            1.. => target >= length,
            0 => target >= length || (was_finished && target <= 0),
            _ => target <= 0,
        };
        let was_at_this_end = was_finished && clamp(self.distance, 0, length) == held;
        self.distance = if self.mode == Mode::Once { held } else { target };
        self.phase = if is_finished { Phase::Finished } else { Phase::Outward };
        if is_finished && !was_at_this_end { target.wrapping_sub(held).saturating_abs() } else { 0 }
    }
}
