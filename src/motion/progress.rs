//! How far a follower has come. It knows nothing of a route but its length.

use crate::geom::Angle;
use crate::motion::Mode;
use crate::motion::ends::{Arrival, AtEnd, Travel};
use crate::num::int::{clamp, div_rem, div_rem_narrow};
use crate::num::{NoOverflow, RAW_LIMIT};
use crate::route::Facing;

// `Progress::flags`.
const FINISHED: u8 = 1;
/// This is the high byte of a half turn, so that a step adds the flags to its heading with no branch.
const RETURNING: u8 = 0x80;

/// All raw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub(crate) struct Progress {
    /// Beyond the route only in [`Mode::Extend`], or if the route has been swapped for a shorter one.
    pub distance: i32,
    /// How much movement is still to be spent waiting; never negative.
    pub delay: i32,
    /// Shapes completed in [`Mode::Repeat`].
    pub laps: i16,
    pub mode: Mode,
    flags: u8,
}

impl Progress {
    pub(crate) const fn new(mode: Mode) -> Self {
        Self { distance: 0, delay: 0, laps: 0, mode, flags: 0 }
    }

    #[inline(always)]
    pub(crate) const fn is_finished(&self) -> bool {
        self.flags & FINISHED != 0
    }

    #[inline(always)]
    pub(crate) const fn set_finished(&mut self, is_finished: bool) {
        self.flags = self.flags & !FINISHED | is_finished as u8;
    }

    #[inline(always)]
    pub(crate) const fn is_returning(&self) -> bool {
        self.flags & RETURNING != 0
    }

    #[inline(always)]
    pub(crate) const fn turn_round(&mut self) {
        self.flags ^= RETURNING;
    }

    #[inline(always)]
    pub(super) const fn facing(&self) -> Facing {
        Facing::Forward.reversed_if(self.is_returning())
    }

    /// The turn of its [`facing`](Self::facing), if it has not finished.
    #[inline(always)]
    pub(super) const fn unfinished_turn(&self) -> Angle {
        Angle::from_bits(u16::from_le_bytes([0, self.flags]))
    }

    /// Whether a move that ends on the route is all there is to a step.
    #[inline]
    pub(super) fn allows_shortcuts(&self) -> bool {
        self.laps == 0 && self.is_under_way()
    }

    /// The same, but for moving the pose on by its laps.
    #[inline(always)]
    pub(super) fn is_under_way(&self) -> bool {
        self.delay == 0 && self.distance >= 0 && !self.is_finished()
    }

    /// Makes it unfinished, and drops what its mode cannot have.
    pub(super) fn fit_to_mode(&mut self) {
        self.set_finished(false);
        if self.mode.at_end() != AtEnd::CarryOn {
            self.distance = clamp(self.distance, 0, RAW_LIMIT);
        }
        if !self.mode.moves_laps_on() {
            self.laps = 0;
        }
    }

    /// Gives what is left of a move of this size.
    #[inline(always)]
    pub(super) fn spend_delay(&mut self, size: u32) -> u32 {
        let spent = size.min(self.delay as u32);
        self.delay = self.delay.minus(spent as i32);
        size.minus(spent)
    }

    /// Moves by `amount` along the route's own direction, spending the delay first. Two moves the same way equal their
    /// sum. Gives the move that was left after the delay, and the leftover.
    #[inline(always)]
    pub(super) fn travel(&mut self, amount: i32, length: i32) -> (i32, i32) {
        let size = self.spend_delay(amount.unsigned_abs()) as i32;
        if self.delay > 0 {
            return (0, 0);
        }
        let moved = if amount < 0 { size.negated() } else { size };
        let target = self.distance.saturating_add(moved);
        if self.mode.can_finish() {
            return (moved, self.run_out(target, amount, length));
        }
        if (target as u32) < length as u32 {
            self.distance = target;
        } else {
            let Arrival { at, ends_passed, is_turned } =
                Travel::along(self.mode, length, self.distance, moved).arrive();
            self.distance = at as i32;
            if is_turned {
                self.turn_round();
            }
            self.count_laps(ends_passed, moved < 0);
        }
        (moved, 0)
    }

    /// A move to `target` in a mode that can finish. Gives the leftover, which only the step that arrives has.
    #[inline(always)]
    fn run_out(&mut self, target: i32, amount: i32, length: i32) -> i32 {
        let held = clamp(target, 0, length);
        let was_here = self.is_finished() && clamp(self.distance, 0, length) == held;
        let is_finished = held == if amount < 0 { 0 } else { length } || (amount == 0 && was_here);
        self.distance = if self.mode.at_end() == AtEnd::Stop { held } else { target };
        self.set_finished(is_finished);
        if is_finished && !was_here { target.max(-i32::MAX).abs_diff(held) as i32 } else { 0 }
    }

    #[inline(always)]
    fn count_laps(&mut self, laps: u32, is_backward: bool) {
        if self.mode.moves_laps_on() {
            let laps = laps.min(u16::MAX.into()) as i32;
            let total = i32::from(self.laps) + if is_backward { -laps } else { laps };
            self.laps = clamp(total, (-i16::MAX).into(), i16::MAX.into()) as i16;
        }
    }

    /// Takes those of `frames` steps of this size that only wait, and gives how many are left.
    pub(super) fn wait_in_bulk(&mut self, frames: u32, size: u32) -> u32 {
        let waiting = div_rem_narrow((self.delay as u32).saturating_sub(1), size).0.min(frames);
        self.spend_delay(waiting.times(size));
        frames.minus(waiting)
    }

    /// Does the whole round trips of a very long move. Gives the rest, which is under 2^33. The follower must be on the
    /// route, with no delay.
    pub(super) fn travel_in_bulk(&mut self, size: u64, is_backward: bool, length: i32) -> u64 {
        /// Further than from one end of the range to the other.
        const FARTHEST: u64 = u32::MAX as u64 + 1;
        if self.mode.can_finish() || length == 0 || size == 0 {
            return size.min(FARTHEST);
        }
        let (round_trips, rest) = div_rem(size - 1, (length as u32).times(2));
        self.count_laps(round_trips.min(u16::MAX.into()) as u32 * 2, is_backward);
        rest + 1
    }
}
