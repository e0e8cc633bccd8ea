//! What happens at ends, seams and corners. Followers, timelines and their events all take these rules from here.

use super::Mode;
use crate::geom::RawPose;
use crate::num::NoOverflow;
use crate::num::int::{clamp, div_rem_narrow};
use crate::route::{Cursor, Facing, RawRoute};

/// What becomes of a move that meets an end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AtEnd {
    Stop,
    CarryOn,
    /// It goes on from the other end.
    Restart,
    TurnRound,
}

impl Mode {
    #[inline(always)]
    pub(crate) const fn at_end(self) -> AtEnd {
        match self {
            Self::Once => AtEnd::Stop,
            Self::Extend => AtEnd::CarryOn,
            Self::Loop | Self::Repeat => AtEnd::Restart,
            Self::PingPong => AtEnd::TurnRound,
        }
    }

    /// Whether reaching an end finishes the journey.
    #[inline(always)]
    pub(crate) const fn can_finish(self) -> bool {
        matches!(self.at_end(), AtEnd::Stop | AtEnd::CarryOn)
    }

    /// Whether each lap starts from the point where the last one ended.
    #[inline(always)]
    pub(crate) const fn moves_laps_on(self) -> bool {
        matches!(self, Self::Repeat)
    }
}

/// A move along a route of a `length`, in a mode that never finishes.
#[derive(Clone, Copy)]
pub(super) struct Travel {
    pub mode: Mode,
    pub length: u32,
    pub from: u32,
    pub size: u32,
    pub is_backward: bool,
}

/// Where a [`Travel`] comes to.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub at: u32,
    pub ends_passed: u32,
    /// Whether it has turned round an odd number of times.
    pub is_turned: bool,
}

impl Travel {
    /// A move `by` a raw distance along a route.
    #[inline(always)]
    pub(super) const fn along(mode: Mode, length: i32, from: i32, by: i32) -> Self {
        Self {
            mode,
            length: length as u32,
            from: from as u32,
            size: by.unsigned_abs(),
            is_backward: by < 0,
        }
    }

    #[inline(always)]
    pub(super) fn arrive(self) -> Arrival {
        let Self { mode, length, from, size, is_backward } = self;
        let from_behind = |at: u32, is_backward| if is_backward { length.minus(at) } else { at };
        let travelled = from_behind(from.min(length), is_backward).plus(size);
        // Arrival on the far end starts a loop's next lap. Any other end counts only once it is passed.
        let turns_round = mode.at_end() == AtEnd::TurnRound;
        let grace = u32::from(turns_round || is_backward).min(travelled);
        let (ends_passed, rest) = div_rem_narrow(travelled.minus(grace), length);
        let is_turned = turns_round && !ends_passed.is_multiple_of(2);
        let at = from_behind(rest.plus(grace).min(length), is_backward != is_turned);
        Arrival { at, ends_passed, is_turned }
    }

    /// The same move, cut at each end that it passes.
    pub(super) fn runs(self) -> Runs {
        let Arrival { at, ends_passed, .. } = self.arrive();
        let whole = Run::new(self.from.min(self.length).into(), at.into(), self.is_backward);
        Runs { rest: Some(whole), ends_left: ends_passed, length: self.length, mode: self.mode }
    }
}

/// Part of a move that goes one way and passes no end. It covers `to`, and covers `from` only after a jump to there.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub from: i64,
    pub to: i64,
    pub is_backward: bool,
    pub follows_jump: bool,
}

impl Run {
    pub(super) const fn new(from: i64, to: i64, is_backward: bool) -> Self {
        Self { from, to, is_backward, follows_jump: false }
    }
}

/// The runs of a move, in order.
#[derive(Clone)]
pub(super) struct Runs {
    /// From the next run's start to the last one's end.
    rest: Option<Run>,
    ends_left: u32,
    length: u32,
    mode: Mode,
}

impl Runs {
    pub(super) const NONE: Self = Self { rest: None, ends_left: 0, length: 0, mode: Mode::Once };

    pub(super) const fn only(run: Run) -> Self {
        Self { rest: Some(run), ..Self::NONE }
    }

    /// Of a follower's move `by` a raw distance, in any mode.
    pub(super) fn along(mode: Mode, length: i32, from: i32, by: i32) -> Self {
        let (to, is_backward) = (from.saturating_add(by), by < 0);
        let to = match mode.at_end() {
            AtEnd::Stop => clamp(to, 0, length),
            AtEnd::CarryOn => to,
            _ if (0..length).contains(&to) => to,
            _ => return Travel::along(mode, length, from, by).runs(),
        };
        Self::only(Run::new(from.into(), to.into(), is_backward))
    }

    /// Those after the first `count`, in a time that does not depend on how many.
    #[inline(always)]
    pub(super) fn without_first(mut self, count: u32) -> Self {
        if count > self.ends_left {
            return Self::NONE;
        }
        // After the first, the runs repeat in pairs.
        let paired = count.saturating_sub(1) & !1;
        self.ends_left = self.ends_left.minus(paired);
        for _ in paired..count {
            self.next();
        }
        self
    }

    /// Makes the first run cover its own start.
    pub(super) fn start_with_jump(&mut self) {
        self.rest = self.rest.map(|rest| Run { follows_jump: true, ..rest });
    }

    /// Where the last run ends.
    pub(super) fn end(&self) -> Option<i64> {
        self.rest.map(|rest| rest.to)
    }
}

impl Iterator for Runs {
    type Item = Run;

    fn next(&mut self) -> Option<Run> {
        let Some(ends_left) = self.ends_left.checked_sub(1) else { return self.rest.take() };
        let (rest, length) = (self.rest?, i64::from(self.length));
        let (end, other_end) = if rest.is_backward { (0, length) } else { (length, 0) };
        self.ends_left = ends_left;
        self.rest = Some(match self.mode.at_end() {
            AtEnd::TurnRound => Run::new(end, rest.to, !rest.is_backward),
            _ => Run { from: other_end, follows_jump: true, ..rest },
        });
        Some(Run { to: end, ..rest })
    }
}

/// The pose of a sprite at a distance. On a corner it has the heading that it leaves with. Beyond an end it is held there,
/// unless it `carries_on`, in a straight line.
#[inline(always)]
pub(super) fn pose(
    route: &impl RawRoute,
    distance: i32,
    facing: Facing,
    carries_on: bool,
    cursor: &mut Cursor,
) -> RawPose {
    let mut pose = route.locate(distance, facing, cursor);
    if carries_on && distance as u32 > route.raw_length() as u32 {
        pose = pose.carried_on(if distance < 0 {
            distance
        } else {
            distance.minus(route.raw_length())
        });
    }
    pose.turned(facing.turn())
}

/// A seam is a corner too. Facing backward on one, the way on is along the end of the lap before: this gives that distance.
#[inline(always)]
pub(super) fn behind_seam(
    route: &impl RawRoute,
    distance: i32,
    facing: Facing,
    has_seam: impl FnOnce() -> bool,
) -> Option<i32> {
    (distance == 0 && facing == Facing::Backward && has_seam()).then(|| route.raw_length())
}
