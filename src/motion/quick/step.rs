//! A plain follower's step, by the quickest way that serves it.

use super::hint::Hint;
use super::shortcut::Shortcut;
use crate::motion::follower::Follower;
use crate::motion::mode::Mode;
use crate::motion::step::{RawStep, Step, Sweep};
use crate::num::Scalar;
use crate::num::hints::rarely;
use crate::route::{Cursor, Facing, Part, RawRoute};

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
        }
        if R::IS_BARE { self.step_with_search(route) } else { self.step_on_view(route) }.typed()
    }

    /// A view that rounds has no shortcut, and folds itself into the piece at each step.
    #[cold]
    #[inline(never)]
    fn step_on_view<R: RawRoute>(&mut self, route: R) -> RawStep {
        let (from, by) = (self.progress.distance, self.velocity.to_raw());
        let (to, mut cursor) = (from.wrapping_add(by), self.hint.cursor());
        if !self.hint.is_paused()
            && let Some(Part { placed: Some(placed), start, .. }) = route.part_at(to)
            && let Some(pose) = placed.folded_pose(to.wrapping_sub(start), &mut cursor)
            && (!R::ROUNDS_TO_F32 || route.holds_no_waypoint(to, to, cursor))
        {
            (self.progress.distance, self.hint) = (to, self.hint.at(cursor));
            return RawStep::ordinary(
                pose.turned(self.progress.unfinished_turn()),
                self.inside(from, by),
            );
        }
        self.step_with_search(route)
    }

    /// Most of the others only go on to a piece further off, or round a loop's seam, and need no rule for the ends.
    ///
    /// It takes the route by value, so that only this branch has to put it in memory.
    #[cold]
    #[inline(never)]
    fn step_with_search(&mut self, route: impl RawRoute) -> RawStep {
        let Some(sweep) = self.move_simply(route.raw_length()) else {
            return self.travel(&route, self.raw_velocity());
        };
        let mut cursor = self.hint.cursor_if_plain();
        let pose = route.locate(self.progress.distance, Facing::Forward, &mut cursor);
        self.hint = Hint::plain(cursor);
        RawStep::ordinary(pose, Sweep { cursor, ..sweep })
    }

    /// Makes a step's move, if that only goes forward along a route of this length or once round a loop's seam.
    #[inline(always)]
    pub(in crate::motion) fn move_simply(&mut self, length: i32) -> Option<Sweep> {
        let (from, by) = (self.progress.distance, self.velocity.to_raw());
        let mut to = from.wrapping_add(by);
        if !self.hint.is_plain() || by < 0 {
            return None;
        }
        if to as u32 >= length as u32 {
            to = to.wrapping_sub(length);
            if self.mode() != Mode::Loop || from >= length || to as u32 >= length as u32 {
                return None;
            }
            self.hint = Hint::plain(Cursor::START);
        }
        self.progress.distance = to;
        Some(Sweep {
            is_inside: to == from.wrapping_add(by),
            ..Sweep::new(from, by, self.progress.mode)
        })
    }

    #[inline(always)]
    fn inside(&self, from: i32, by: i32) -> Sweep {
        Sweep::inside(from, by, self.progress.mode, self.hint.cursor())
    }
}
