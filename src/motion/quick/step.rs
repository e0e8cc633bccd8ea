//! A plain follower's step, by the quickest way that serves it.

use super::hint::Hint;
use super::shortcut::Shortcut;
use crate::motion::follower::Follower;
use crate::motion::mode::Mode;
use crate::motion::step::{RawStep, Step, Sweep};
use crate::num::Scalar;
use crate::num::hints::rarely;
use crate::route::{Cursor, Facing, RawRoute};

impl<S: Scalar> Follower<S> {
    /// Most steps end in the middle of the same piece or the next. They call nothing, so they inline into ARM code.
    #[inline(always)]
    pub(in crate::motion) fn step_by_shortcuts<R: RawRoute>(&mut self, route: R) -> Step<S> {
        let (from, by) = (self.progress.distance, self.velocity.to_raw());
        // A sum that wraps is on no piece.
        let to = from.wrapping_add(by);
        if let Some(shortcut) = Shortcut::to(&route, to) {
            // The commonest case has a copy of the arithmetic to itself, which saves a step 8 cycles.
            if let Some(spot) = shortcut.spot_on_curve(self.hint) {
                self.progress.distance = to;
                return RawStep::ordinary(shortcut.pose(spot), self.inside(from, by)).typed();
            }
            rarely();
            if let Some(spot) = shortcut.spot_nearby(&mut self.hint) {
                self.progress.distance = to;
                let pose = shortcut.pose(spot).turned(self.progress.unfinished_turn());
                return RawStep::ordinary(pose, self.inside(from, by)).typed();
            }
        } else if !R::IS_BARE
            && R::JOINT_MARGIN == 0
            && !self.hint.is_paused()
            && let Some(part) = route.part_at(to)
            && let Some(placed) = part.placed
        {
            let mut cursor = self.hint.cursor();
            if let Some(pose) = placed.folded_pose(to.wrapping_sub(part.start), &mut cursor) {
                (self.progress.distance, self.hint) = (to, self.hint.at(cursor));
                let pose = pose.turned(self.progress.unfinished_turn());
                return RawStep::ordinary(pose, self.inside(from, by)).typed();
            }
        }
        self.step_with_search(route).typed()
    }

    /// Most of the others only go on to a piece further off, or round a loop's seam, and need no rule for the ends.
    ///
    /// It takes the route by value, so that only this branch has to put it in memory.
    #[cold]
    #[inline(never)]
    pub(in crate::motion) fn step_with_search(&mut self, route: impl RawRoute) -> RawStep {
        let (from, by, length) =
            (self.progress.distance, self.velocity.to_raw(), route.raw_length());
        let (mut to, mut cursor) = (from.wrapping_add(by), self.hint.cursor_if_plain());
        if !self.hint.is_plain() || by < 0 {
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
        (self.progress.distance, self.hint) = (to, Hint::plain(cursor));
        RawStep::ordinary(pose, Sweep { is_inside: false, ..self.inside(from, by) })
    }

    #[inline(always)]
    fn inside(&self, from: i32, by: i32) -> Sweep {
        Sweep::inside(from, by, self.progress.mode, self.hint.cursor())
    }
}
