//! From a frame number to a lap, and to a frame of one play of the legs.

use super::Leg;
use crate::motion::Mode;
use crate::num::int::quick_div_rem;
use crate::num::no_overflow::uint32;
use crate::num::{NoOverflow, Scalar};
use crate::route::Facing;

/// How a timeline's legs recur, in frames.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Rhythm {
    pub intro: u32,
    /// The legs after the intro, played once.
    pub trip: u32,
    /// In `PingPong`, the waits at a trip's start and end, which are not played again on turning round.
    waits: [u32; 2],
    /// A trip, and in `PingPong` the way back too.
    pub lap: u32,
    /// How many laps, or `None` for ever.
    pub laps: Option<u32>,
    /// The frame on which the last lap ends, if one does.
    pub end: Option<u32>,
    turns_round: bool,
}

/// Which way the legs are being played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Rewinding,
    Stopped,
}

/// Where a frame falls.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    /// How many laps came before this one.
    pub lap: u32,
    /// The frame that it matches in the intro or the first lap. After the last lap it goes on counting.
    pub in_first_lap: u32,
    /// Whether the lap before ends on this frame, which in all but `PingPong` is also the first of the next.
    pub restarts: bool,
    /// The frame of one forward play of the legs that it shows.
    pub(super) at: u32,
    pub(super) direction: Direction,
    pub(super) facing: Facing,
    /// For at least this many more frames, the direction and the facing hold, or a leg ends first.
    pub(super) holds_for: u32,
    /// Whether it is on its way back, and not yet at the turn.
    pub(super) rewinds_on: bool,
}

impl Moment {
    /// In the intro, in the first trip, or after the last.
    #[inline(always)]
    pub(super) const fn forward(lap: u32, at: u32) -> Self {
        let (direction, facing) = (Direction::Forward, Facing::Forward);
        Self {
            lap,
            in_first_lap: at,
            restarts: false,
            at,
            direction,
            facing,
            holds_for: u32::MAX,
            rewinds_on: false,
        }
    }
}

/// The frames of the waits at one end of some legs. Jumps outside them take no time, and are passed over.
const fn waits_at<S: Scalar>(mut legs: &[Leg<S>], is_end: bool) -> u32 {
    let mut total = 0_u32;
    while let Some((leg, rest)) = if is_end { legs.split_last() } else { legs.split_first() } {
        match leg.fixed_frames() {
            Some(frames) if leg.goal.is_none() => total = total.saturating_add(frames),
            Some(0) if total == 0 => {}
            _ => break,
        }
        legs = rest;
    }
    total
}

impl Rhythm {
    /// `legs` are those after the intro, and take `trip` frames. It gives `None` if a `u32` never counts to the second lap.
    #[inline(always)]
    pub(super) const fn new<S: Scalar>(
        [intro, trip]: [u32; 2],
        legs: &[Leg<S>],
        mode: Mode,
        laps: Option<u32>,
    ) -> Option<Self> {
        if intro.checked_add(trip).is_none() {
            return None;
        }
        let laps = if laps.is_none() && mode.can_finish() { Some(1) } else { laps };
        let turns_round = matches!(mode, Mode::PingPong);
        let (mut waits, mut lap) = ([0; 2], trip);
        if turns_round {
            let (first, last) = (waits_at(legs, false), waits_at(legs, true));
            if first < trip {
                waits = [first, last];
            }
            lap = trip.saturating_add(trip.saturating_sub(uint32::plus(waits[0], waits[1])));
        }
        let end = if let Some(count) = laps
            && let Some(frames) = lap.checked_mul(count)
        {
            frames.checked_add(intro)
        } else {
            None
        };
        Some(Self { intro, trip, waits, lap, laps, end, turns_round })
    }

    #[inline(always)]
    pub(crate) fn moment(&self, frame: u32) -> Moment {
        let since_intro = frame.saturating_sub(self.intro);
        if since_intro < self.trip || self.lap == 0 || frame <= self.intro {
            let holds_for = if self.turns_round && self.lap > 0 {
                self.intro.plus(self.trip).minus(frame).minus(1)
            } else {
                u32::MAX
            };
            return Moment { holds_for, ..Moment::forward(0, frame) };
        }
        let lap = match self.laps {
            Some(1) => 0,
            laps => {
                let lap = quick_div_rem(since_intro.minus(self.turns_round.into()), self.lap).0;
                laps.map_or(lap, |laps| lap.min(laps.minus(1)))
            }
        };
        let moment = Moment::forward(lap, frame.minus(lap.times(self.lap)));
        if self.turns_round {
            self.there_and_back(moment)
        } else {
            Moment { restarts: lap > 0 && moment.at == self.intro, ..moment }
        }
    }

    /// A `moment` in `PingPong`. It waits at each end facing as it arrived.
    #[inline(never)]
    fn there_and_back(&self, moment: Moment) -> Moment {
        let (into, [first_wait, last_wait]) = (moment.at.minus(self.intro), self.waits);
        let returned = Moment { facing: Facing::Backward, ..moment };
        if into > self.lap {
            let at = self.intro.plus(first_wait);
            Moment { at, direction: Direction::Stopped, ..returned }
        } else if into > self.trip {
            let back = into.minus(self.trip).plus(last_wait);
            let (at, to_turn) = (self.intro.plus(self.trip).minus(back), self.lap.minus(into));
            let (holds_for, rewinds_on) = (to_turn.saturating_sub(1), to_turn > 0);
            Moment { at, direction: Direction::Rewinding, holds_for, rewinds_on, ..returned }
        } else if into <= first_wait && moment.lap > 0 {
            Moment { holds_for: first_wait.minus(into), ..returned }
        } else {
            Moment { holds_for: self.trip.minus(into), ..moment }
        }
    }
}
