//! The quick ways to take a step. Each gives just what `Follower::travel` would, and a test holds them to that.

use super::Follower;
use crate::motion::step::{RawStep, Sweep};
use crate::motion::{Mode, Step};
use crate::num::Scalar;
use crate::num::hints::rarely;
use crate::route::{Cursor, Facing, RawRoute};

impl<S: Scalar> Follower<S> {
    /// Most steps end in the middle of the same piece or the next. They call nothing, so they inline into ARM code.
    #[inline(always)]
    pub(super) fn step_by_shortcuts<R: RawRoute>(&mut self, route: R) -> Step<S> {
        let (from, by) = (self.progress.distance, self.velocity.to_raw());
        // A sum that wraps is on no piece.
        let to = from.wrapping_add(by);
        if let Some(shortcut) = route.shortcut(to) {
            // The commonest case has a copy of the arithmetic to itself, which saves a step 8 cycles.
            if let Some(spot) = shortcut.spot_on_curve(self.cursor, R::JOINT_MARGIN) {
                self.progress.distance = to;
                return RawStep::ordinary(shortcut.place(spot.pose()), self.sweep(from, by))
                    .typed();
            }
            rarely();
            if let Some(spot) = shortcut.spot_nearby(&mut self.cursor, R::JOINT_MARGIN) {
                self.progress.distance = to;
                let pose = shortcut.place(spot.pose()).turned(self.progress.unfinished_turn());
                return RawStep::ordinary(pose, self.sweep(from, by)).typed();
            }
        }
        self.step_with_search(route).typed()
    }

    /// Most of the others only go on to a piece further off, or round a loop's seam, and need no rule for the ends.
    ///
    /// It takes the route by value, so that only this branch has to put it in memory.
    #[cold]
    #[inline(never)]
    pub(super) fn step_with_search(&mut self, route: impl RawRoute) -> RawStep {
        let (from, by, length) =
            (self.progress.distance, self.velocity.to_raw(), route.raw_length());
        let (mut to, mut cursor) = (from.wrapping_add(by), self.cursor);
        if !cursor.is_plain() || by < 0 {
            return self.travel(&route, by);
        }
        if to as u32 >= length as u32 {
            (to, cursor) = (to.wrapping_sub(length), Cursor::START);
            let is_one_lap_on =
                self.mode() == Mode::Loop && from < length && (to as u32) < length as u32;
            if !is_one_lap_on {
                return self.travel(&route, by);
            }
        }
        let pose = route.locate(to, Facing::Forward, &mut cursor);
        (self.progress.distance, self.cursor) = (to, cursor);
        RawStep::ordinary(pose, self.sweep(from, by))
    }

    #[inline(always)]
    pub(super) fn sweep(&self, from: i32, by: i32) -> Sweep {
        Sweep { from, by, mode: self.progress.mode, cursor: self.cursor }
    }
}
