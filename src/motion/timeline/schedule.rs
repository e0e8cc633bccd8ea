//! From a frame number to a leg, and to a distance along the route.

use super::{Leg, Timeline};
use crate::motion::Mode;
use crate::motion::ends::{AtEnd, Landing, Move};
use crate::motion::station::Station;
use crate::num::fraction::Divisor;
use crate::num::int::{quick_div_rem, saturate};
use crate::num::{NoOverflow, Scalar};
use crate::route::RawRoute;

/// A leg as it falls on one route: its frames within one play of the legs, and its raw distances.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    /// One past the last leg stands for all the time after it.
    pub index: usize,
    pub start: u32,
    pub frames: u32,
    from: i32,
    pub to: i32,
}

impl<S: Scalar> Timeline<'_, S> {
    #[inline]
    pub(super) fn raw_duration(&self, route: &impl RawRoute) -> u32 {
        self.known_duration.map_or_else(|| self.measure(route), Divisor::get)
    }

    #[inline(never)]
    fn measure(&self, route: &impl RawRoute) -> u32 {
        self.moves(route)
            .map(|(leg, from, to)| leg.frames_for(from.abs_diff(to)))
            .fold(0, u32::saturating_add)
    }

    /// Each leg, with the raw distances that it goes between.
    #[inline(always)]
    fn moves(&self, route: &impl RawRoute) -> impl Iterator<Item = (&Leg<S>, i32, i32)> {
        self.legs.iter().scan(0, move |place, leg| {
            let to = leg.goal.as_ref().map_or(*place, |goal| goal.on(route));
            Some((leg, self.departure(route, core::mem::replace(place, to), to), to))
        })
    }

    /// Where a leg to `to` starts. To go forward round a seam, it starts in the lap before.
    #[inline(always)]
    fn departure(&self, route: &impl RawRoute, from: i32, to: i32) -> i32 {
        if to < from && self.rides_ring(route) {
            to.saturating_sub(route.raw_wrap(to.saturating_sub(from)))
        } else {
            from
        }
    }

    #[inline(always)]
    pub(super) fn rides_ring(&self, route: &impl RawRoute) -> bool {
        self.goes_round && route.is_ring()
    }

    /// Where a frame falls in one play of the legs, if that does not depend on the route.
    #[inline(always)]
    fn known_landing(&self, frame: u32) -> Option<Landing> {
        if self.mode.can_finish() {
            return Some(Landing { at: frame, ends_passed: 0, is_turned: false });
        }
        let duration = self.known_duration.as_ref()?;
        Some(self.land(frame, duration.get(), |frames| duration.divide(frames)))
    }

    /// Where a frame falls in one play, in a mode that never finishes. `divide` is by the `duration`.
    #[inline(always)]
    fn land(&self, frame: u32, duration: u32, divide: impl Fn(u32) -> (u32, u32)) -> Landing {
        let since_start =
            |mode| Move { mode, length: duration, from: 0, size: frame, is_backward: false };
        // With the mode a constant, the compiler drops the other's rules, which saves 70 cycles.
        match self.mode.at_end() {
            AtEnd::TurnRound => since_start(Mode::PingPong).land_with(divide),
            _ => since_start(Mode::Loop).land_with(divide),
        }
    }

    /// Where a frame falls in one play of the legs, and the stage that it is in.
    #[inline(always)]
    pub(super) fn moment(&self, route: &impl RawRoute, frame: u32) -> (Landing, Stage) {
        match self.known_landing(frame) {
            Some(landing) => (landing, self.stage(route, landing.at)),
            None => self.measured_moment(route, frame),
        }
    }

    /// [`moment`](Self::moment), where the duration has to be measured first. Keeping what that finds of the first few legs
    /// saves a third of the cycles.
    #[inline(always)]
    fn measured_moment(&self, route: &impl RawRoute, frame: u32) -> (Landing, Stage) {
        const KEPT: usize = 6;
        // An unused slot ends on frame 0. Its distance is not 0 too, or the compiler would call a slow routine to clear them.
        let (mut kept, mut duration, mut place) = ([(0, 1); KEPT], 0_u32, 0);
        let mut slots = kept.iter_mut();
        for leg in self.legs {
            let frames = match &leg.goal {
                Some(goal) => {
                    let from = core::mem::replace(&mut place, goal.on(route));
                    leg.frames_for(self.departure(route, from, place).abs_diff(place))
                }
                None => leg.frames.get(),
            };
            duration = duration.saturating_add(frames);
            if let Some(slot) = slots.next() {
                *slot = (duration, place);
            }
        }
        let landing = self.land(frame, duration, |frames| quick_div_rem(frames, duration));
        let (mut start, mut from) = (0, 0);
        for (index, &(end, to)) in kept.iter().enumerate() {
            if landing.at < end && end < u32::MAX {
                let (frames, from) = (end.minus(start), self.departure(route, from, to));
                return (landing, Stage { index, start, frames, from, to });
            }
            (start, from) = (end, to);
        }
        (landing, self.stage(route, landing.at))
    }

    /// The raw distance on a frame of one play, if every leg up to there is given in frames.
    #[inline(always)]
    fn distance_by_frames(&self, route: &impl RawRoute, frame: u32) -> Option<i32> {
        let (mut legs, mut place, mut into) = (self.legs.iter(), &Station::Waypoint(0), frame);
        // It keeps each goal as a `Station`: finding a waypoint's distance takes a search, which a leg that is over does not need.
        let leg = loop {
            let leg = legs.next()?;
            let Some(later) = into.checked_sub(leg.frames.get()) else { break leg };
            (place, into) = (leg.goal.as_ref().unwrap_or(place), later);
        };
        // On the very last frame, the loop passes over a leg with a speed as if its `u32::MAX` frames were real.
        if leg.speed.is_some() || frame == u32::MAX {
            return None;
        }
        let from = place.on(route);
        let Some(goal) = &leg.goal else { return Some(from) };
        let to = goal.on(route);
        Some(leg.distance(self.departure(route, from, to), to, into, leg.frames.get()))
    }

    /// The stage that a frame of one play is in.
    #[inline(never)]
    pub(super) fn stage(&self, route: &impl RawRoute, frame: u32) -> Stage {
        let (mut start, mut end) = (0, 0);
        for (index, (leg, from, to)) in self.moves(route).enumerate() {
            let frames = leg.frames_for(from.abs_diff(to));
            if frame.minus(start) < frames {
                return Stage { index, start, frames, from, to };
            }
            (start, end) = (start.plus(frames), to);
        }
        Stage { index: self.legs.len(), start, frames: u32::MAX.minus(start), from: end, to: end }
    }

    /// The raw distance on a frame from a stage's start to its end, not yet wrapped round any seam.
    #[inline(always)]
    pub(super) fn distance_in(&self, route: &impl RawRoute, stage: Stage, frame: u32) -> i32 {
        let Stage { index, start, frames, from, to } = stage;
        match (self.legs.get(index), frame.minus(start)) {
            (Some(leg), into) if into < frames => leg.distance(from, to, into, frames),
            (None, late @ 1..) if self.mode.at_end() == AtEnd::CarryOn => {
                self.carried_on(route, start, to, late)
            }
            _ => to,
        }
    }

    /// The raw distance on a frame, and where that falls in one play.
    #[inline(always)]
    pub(super) fn raw_distance(&self, route: &impl RawRoute, frame: u32) -> (i32, Landing) {
        let Some(landing) = self.known_landing(frame) else {
            return self.measured_distance(route, frame);
        };
        let distance = match self.distance_by_frames(route, landing.at) {
            Some(distance) => self.wrapped(route, distance),
            None => self.distance_in_play(route, landing.at),
        };
        (distance, landing)
    }

    #[inline(never)]
    fn measured_distance(&self, route: &impl RawRoute, frame: u32) -> (i32, Landing) {
        let (landing, stage) = self.measured_moment(route, frame);
        (self.wrapped(route, self.distance_in(route, stage, landing.at)), landing)
    }

    /// The raw distance on a frame of one play.
    #[inline(never)]
    pub(super) fn distance_in_play(&self, route: &impl RawRoute, frame: u32) -> i32 {
        self.wrapped(route, self.distance_in(route, self.stage(route, frame), frame))
    }

    #[inline(always)]
    fn wrapped(&self, route: &impl RawRoute, distance: i32) -> i32 {
        if self.rides_ring(route) { route.raw_wrap(distance) } else { distance }
    }

    /// The raw distance some frames after the last leg has arrived, if it carries on.
    #[cold]
    fn carried_on(&self, route: &impl RawRoute, duration: u32, end: i32, late: u32) -> i32 {
        let velocity = self.final_velocity(route, duration, end);
        if self.rides_ring(route) {
            // Whole laps are dropped, so that it never saturates.
            let moved = i64::from(velocity).times(late.into()).plus(end.into());
            return moved.checked_rem(route.raw_length().into()).unwrap_or(0) as i32;
        }
        carried(end, velocity, late)
    }

    /// Raw, a frame.
    pub(super) fn final_velocity(&self, route: &impl RawRoute, duration: u32, end: i32) -> i32 {
        let mut steady = None;
        for (leg, from, to) in self.moves(route) {
            // A leg that takes no time and goes nowhere leaves the velocity as it was.
            if from != to || leg.frames_for(0) > 0 || (steady.is_none() && duration == 0) {
                steady =
                    leg.steady_speed().map(|speed| if to < from { speed.negated() } else { speed });
            }
        }
        steady.unwrap_or_else(|| {
            let Some(last_frame) = duration.checked_sub(1) else { return 0 };
            let Stage { index, start, frames, from, to } = self.stage(route, last_frame);
            let leg = self.legs.get(index);
            let before =
                leg.map_or(to, |leg| leg.distance(from, to, last_frame.minus(start), frames));
            end.saturating_sub(before)
        })
    }
}

/// `start + step * count`, saturating.
pub(super) fn carried(start: i32, step: i32, count: u32) -> i32 {
    saturate(i64::from(step).times(count.into()).plus(start.into()))
}
