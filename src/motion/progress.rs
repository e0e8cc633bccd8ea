//! How far a follower has come, and the rules at the ends. It knows nothing of a route but its length.

use super::Mode;
use crate::geom::Angle;
use crate::num::int::{clamp, div_rem, div_rem_narrow};

/// Which part of its journey a follower is on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Phase {
    Outward = 0,
    Finished = 1,
    /// On the way back in [`Mode::PingPong`]. The value is the high byte of the half turn that its heading takes.
    Returning = 0x80,
}

impl Phase {
    /// What to add to the route's heading, for a follower that has not finished.
    #[inline(always)]
    pub(crate) const fn unfinished_turn(self) -> Angle {
        Angle::from_bits((self as u16) << 8)
    }
}

/// All raw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub(crate) struct Progress {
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
    pub(crate) const fn new(mode: Mode) -> Self {
        Self { distance: 0, delay: 0, laps: 0, mode, phase: Phase::Outward }
    }

    /// Whether a move that ends on the route is all there is to a step.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.delay == 0 && self.laps == 0 && self.distance >= 0 && self.phase != Phase::Finished
    }

    /// Moves by `amount` along the route's own direction, spending the delay first. Two moves the same way equal their
    /// sum. Gives the move that was left after the delay, and the leftover.
    #[inline(always)]
    pub(crate) fn travel(&mut self, amount: i32, length: i32) -> (i32, i32) {
        let size = amount.unsigned_abs().saturating_sub(self.delay as u32);
        self.delay = (self.delay as u32).saturating_sub(amount.unsigned_abs()) as i32;
        if self.delay > 0 {
            return (0, 0);
        }
        let moved = if amount < 0 { size.wrapping_neg() } else { size } as i32;
        let target = self.distance.saturating_add(moved);
        if let Mode::Once | Mode::Extend = self.mode {
            return (moved, self.run_out(target, amount, length));
        }
        if (target as u32) < length as u32 {
            self.distance = target;
        } else {
            self.go_round(size, moved < 0, length as u32);
        }
        (moved, 0)
    }

    #[inline(always)]
    fn run_out(&mut self, target: i32, amount: i32, length: i32) -> i32 {
        let held = clamp(target, 0, length);
        let was_finished = self.phase == Phase::Finished;
        let was_here = was_finished && clamp(self.distance, 0, length) == held;
        let is_finished = held == if amount < 0 { 0 } else { length } || (amount == 0 && was_here);
        self.distance = if self.mode == Mode::Once { held } else { target };
        self.phase = if is_finished { Phase::Finished } else { Phase::Outward };
        if is_finished && !was_here { target.max(-i32::MAX).abs_diff(held) as i32 } else { 0 }
    }

    /// A move that reaches an end of a route that goes on for ever.
    #[inline(always)]
    fn go_round(&mut self, size: u32, is_backward: bool, length: u32) {
        let from_behind = |distance: u32, is_backward| {
            if is_backward { length.wrapping_sub(distance) } else { distance }
        };
        let travelled =
            from_behind((self.distance as u32).min(length), is_backward).wrapping_add(size);
        // Landing on the far end starts a loop's next lap. Any other end has to be passed.
        let is_ping_pong = self.mode == Mode::PingPong;
        let grace = u32::from(is_ping_pong || is_backward).min(travelled);
        let (laps, rest) = div_rem_narrow(travelled - grace, length);
        let turns_round = is_ping_pong && laps & 1 != 0;
        self.distance =
            from_behind(rest.wrapping_add(grace).min(length), is_backward != turns_round) as i32;
        if turns_round {
            self.phase =
                if self.phase == Phase::Returning { Phase::Outward } else { Phase::Returning };
        }
        self.count_laps(laps, is_backward);
    }

    #[inline(always)]
    fn count_laps(&mut self, laps: u32, is_backward: bool) {
        if self.mode == Mode::Repeat {
            let laps = laps.min(u16::MAX.into()) as i32;
            let total = i32::from(self.laps) + if is_backward { -laps } else { laps };
            self.laps = clamp(total, (-i16::MAX).into(), i16::MAX.into()) as i16;
        }
    }

    /// Does the bulk of a very long move: the delay, and whole round trips. Gives the rest, which is under 2^33.
    /// The follower must be on the route.
    pub(crate) fn travel_in_bulk(&mut self, size: u64, is_backward: bool, length: i32) -> u64 {
        /// Further than from one end of the range to the other.
        const FARTHEST: u64 = 1 << 32;
        // The last of the move is left to `travel`, which notices a wait that ends on an end.
        let waited = size.saturating_sub(1).min(self.delay as u64);
        self.delay = self.delay.wrapping_sub(waited as i32);
        let size = size - waited;
        if matches!(self.mode, Mode::Once | Mode::Extend) || length == 0 || size == 0 {
            return size.min(FARTHEST);
        }
        let (round_trips, rest) = div_rem(size - 1, (length as u32).wrapping_mul(2));
        self.count_laps(round_trips.min(u16::MAX.into()) as u32 * 2, is_backward);
        rest + 1
    }
}
