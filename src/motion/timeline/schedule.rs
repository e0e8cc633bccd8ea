//! From a frame of one play to the leg that it is in.

use super::leg::Pace;
use super::playhead::Playhead;
use super::rhythm::{Moment, Rhythm};
use super::span::{Duration, Gait, Span};
use super::{Leg, Timeline};
use crate::motion::Mode;
use crate::num::int::{div_rem, div_rem_narrow, saturate};
use crate::num::{Checksum, NoOverflow, Scalar, digest};
use crate::route::RawRoute;

/// A leg on a route: the raw distances that it goes between, and its frames, if it ever arrives.
struct Resolved<'a, S> {
    leg: &'a Leg<S>,
    ends: [i32; 2],
    frames: Option<u32>,
}

impl<'a, S: Scalar> Resolved<'a, S> {
    #[inline(always)]
    fn new(leg: &'a Leg<S>, route: &impl RawRoute, place: &mut i32) -> Self {
        let ends = leg.ends(route, place);
        Self { leg, ends, frames: leg.frames_for(ends[0].abs_diff(ends[1])) }
    }

    #[inline(always)]
    fn span(&self, index: usize, start: u32) -> Span<'a> {
        let Self { leg, ends: [from, to], frames } = *self;
        let gait = match (leg.pace, leg.raw_speed(), frames) {
            (Pace::Frames(duration), ..) => Gait::Eased(&leg.easing, duration),
            (_, _, Some(frames)) if !leg.easing.is_linear() => {
                Gait::Eased(&leg.easing, Duration::new(frames, &leg.easing))
            }
            (_, speed, _) => Gait::Steady(speed.unwrap_or(0)),
        };
        let (frames, to) = frames.map_or((u32::MAX, from), |frames| (frames, to));
        Span { leg: Some(index), start, frames, from, to, gait, leaves_ring: false }
    }
}

impl<'a, S: Scalar> Timeline<'a, S> {
    #[inline(always)]
    fn resolved(&self, route: &impl RawRoute) -> impl Iterator<Item = Resolved<'a, S>> {
        self.legs.iter().scan(0, move |place, leg| Some(Resolved::new(leg, route, place)))
    }

    /// How its legs recur on a route, or `None` if they never all end.
    #[inline(always)]
    pub(crate) fn rhythm(&self, route: &impl RawRoute) -> Option<Rhythm> {
        self.fixed_rhythm.or_else(|| self.measure(route))
    }

    /// The frame on which its last lap ends, if one does.
    #[inline(always)]
    pub(crate) fn end(&self, route: &impl RawRoute) -> Option<u32> {
        match &self.fixed_rhythm {
            Some(rhythm) => rhythm.end,
            None => self.measure(route)?.end,
        }
    }

    #[inline(never)]
    fn measure(&self, route: &impl RawRoute) -> Option<Rhythm> {
        self.measure_keeping(route, &mut [])
    }

    /// The same, and for as many legs as are `kept`, the frame on which each arrives and its ends.
    #[inline(always)]
    fn measure_keeping(
        &self,
        route: &impl RawRoute,
        kept: &mut [(u32, [i32; 2])],
    ) -> Option<Rhythm> {
        let (mut place, mut intro, mut total) = (0, 0, 0_u32);
        for (index, leg) in self.legs.iter().enumerate() {
            let Resolved { ends, frames, .. } = Resolved::new(leg, route, &mut place);
            total = total.checked_add(frames?)?;
            if index < self.intro {
                intro = total;
            }
            if let Some(slot) = kept.get_mut(index) {
                *slot = (total, ends);
            }
        }
        Rhythm::new([intro, total.minus(intro)], self.after_intro(), self.mode, self.counted_laps())
    }

    /// A frame's [`moment`](Self::moment) and its [`span`](Self::span). Where legs are given by speed, keeping the first few
    /// as they are measured saves about a quarter of a pose's cycles.
    #[inline(always)]
    pub(super) fn moment_and_span(&self, route: &impl RawRoute, frame: u32) -> (Moment, Span<'a>) {
        if let Some(rhythm) = &self.fixed_rhythm {
            let moment = rhythm.moment(frame);
            return (moment, self.span(route, moment.at));
        }
        // No frame is before 0, so an unused slot is passed over. Were its ends 0 too, a slow routine would clear them.
        let (mut kept, mut start) = ([(0, [1; 2]); 6], 0);
        let rhythm = self.measure_keeping(route, &mut kept);
        let moment = rhythm.map_or(Moment::forward(0, frame), |rhythm| rhythm.moment(frame));
        for (index, (leg, &(end, ends))) in self.legs.iter().zip(&kept).enumerate() {
            if moment.at < end {
                let resolved = Resolved { leg, ends, frames: Some(end.minus(start)) };
                return (moment, resolved.span(index, start));
            }
            start = end;
        }
        (moment, self.span_by_every_leg(route, moment.at))
    }

    #[inline(always)]
    pub(crate) fn moment(&self, route: &impl RawRoute, frame: u32) -> Moment {
        match &self.fixed_rhythm {
            Some(rhythm) => rhythm.moment(frame),
            None => self.measured_moment(route, frame),
        }
    }

    #[inline(never)]
    fn measured_moment(&self, route: &impl RawRoute, frame: u32) -> Moment {
        self.measure(route).map_or(Moment::forward(0, frame), |rhythm| rhythm.moment(frame))
    }

    /// Takes a playhead to a moment, and gives how many times it may then advance.
    #[inline(never)]
    pub(crate) fn cue(
        &self,
        playhead: &mut Playhead<'a>,
        route: &impl RawRoute,
        moment: &Moment,
    ) -> u32 {
        playhead.enter(&self.span(route, moment.at), moment)
    }

    /// The span that a frame of one play is in.
    #[inline(always)]
    pub(super) fn span(&self, route: &impl RawRoute, at: u32) -> Span<'a> {
        self.span_by_frames(route, at).unwrap_or_else(|| self.span_by_every_leg(route, at))
    }

    /// The same, if it and every leg before it are given in frames.
    #[inline(always)]
    pub(super) fn span_by_frames(&self, route: &impl RawRoute, at: u32) -> Option<Span<'a>> {
        // To find a waypoint takes a search, which of the legs that are over only the last needs.
        let (mut into, mut last_goal) = (at, None);
        for (index, leg) in self.legs.iter().enumerate() {
            let Pace::Frames(duration) = &leg.pace else { break };
            let frames = duration.frames.get();
            if let Some(later) = into.checked_sub(frames) {
                (into, last_goal) = (later, leg.goal.as_ref().or(last_goal));
                continue;
            }
            let mut place = last_goal.map_or(0, |goal| goal.on(route));
            // Whether the start of a ring counts as its end depends on the legs before.
            if place == 0 && last_goal.is_some() {
                break;
            }
            let ([from, to], gait) =
                (leg.ends(route, &mut place), Gait::Eased(&leg.easing, *duration));
            let start = at.minus(into);
            return Some(Span {
                leg: Some(index),
                start,
                frames,
                from,
                to,
                gait,
                leaves_ring: false,
            });
        }
        None
    }

    #[inline(never)]
    fn span_by_every_leg(&self, route: &impl RawRoute, at: u32) -> Span<'a> {
        let (mut into, mut place) = (at, 0);
        for (index, leg) in self.legs.iter().enumerate() {
            let resolved = Resolved::new(leg, route, &mut place);
            let Some(later) = resolved.frames.and_then(|frames| into.checked_sub(frames)) else {
                return resolved.span(index, at.minus(into));
            };
            into = later;
        }
        let gait = Gait::Steady(0);
        let still = Span {
            leg: None,
            start: at,
            frames: u32::MAX,
            from: place,
            to: place,
            gait,
            leaves_ring: false,
        };
        if self.mode == Mode::Extend { self.extended(route, still, into) } else { still }
    }

    /// What `Extend` makes of the `still` span that starts `late` frames after the last leg has arrived.
    #[inline(never)]
    fn extended(&self, route: &impl RawRoute, still: Span<'a>, late: u32) -> Span<'a> {
        let (end, velocity) = (still.to, self.last_velocity(route, false));
        let (length, gait) = (route.raw_length(), Gait::Steady(velocity.unsigned_abs()));
        if velocity == 0 {
            return still;
        }
        let leaves_ring = end == length && velocity > 0;
        let reached = i64::from(velocity).times(late.into()).plus(end.into());
        let goes_round = route.is_ring() && !leaves_ring;
        let from = if goes_round {
            // Whole laps are dropped, so that it never saturates.
            let rest = div_rem(reached.unsigned_abs(), length as u32).1 as i32;
            if reached < 0 && rest > 0 { length.minus(rest) } else { rest }
        } else {
            saturate(reached)
        };
        let limit = if velocity < 0 { i32::MIN } else { i32::MAX };
        // Round a ring, the next span takes over at the seam, where the distance is 0 again.
        let last = if goes_round && velocity > 0 { length } else { limit };
        let frames = div_rem_narrow(from.abs_diff(last), velocity.unsigned_abs()).0.max(1);
        let frames = if from == limit { u32::MAX } else { frames };
        let to = saturate(i64::from(velocity).times(frames.into()).plus(from.into()));
        Span { frames, from, to, gait, leaves_ring, ..still }
    }

    /// How far it went on the last frame of its last leg that takes time, raw, with the sign of that leg's way.
    /// An uneased leg at a speed gives that speed, though its last step may be short.
    pub(crate) fn last_velocity(&self, route: &impl RawRoute, skips_waits: bool) -> i32 {
        let mut last = None;
        for resolved in self.resolved(route) {
            let takes_time = resolved.frames != Some(0);
            let counts = takes_time || (last.is_none() && resolved.leg.raw_speed().is_some());
            if counts && !(skips_waits && resolved.leg.goal.is_none()) {
                last = Some(resolved.span(0, 0));
            }
        }
        let Some(span) = last else { return 0 };
        let speed = match span.gait {
            Gait::Steady(speed) => speed,
            Gait::Eased(..) => span.to.abs_diff(span.distance(span.frames.saturating_sub(1))),
        };
        let speed = speed.min(i32::MAX as u32) as i32;
        if span.to < span.from { speed.negated() } else { speed }
    }

    /// A digest of what it does on a route.
    pub(crate) fn fingerprint(&self, route: &impl RawRoute) -> u32 {
        let legs = digest(self.resolved(route).map(|it| it.leg.fingerprint(it.ends)));
        (legs, self.mode, self.intro, self.counted_laps()).checksum()
    }
}
