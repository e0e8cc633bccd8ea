//! One ship of a player's pool: its state, and what makes its steps quick.
//!
//! Most steps only move a ship along its leg. A *cue* is a frame that needs more:
//!
//! | on a cue | when |
//! |---|---|
//! | all the rules run | it appears, a leg or a lap begins, or its flight ends |
//! | it tells its markers | it reaches one within a leg |
//! | it forgets its news | the frame after it had any |
//! | it moves by every rule | each frame, if it is turned, drifting or diving |

use super::course::{drift, moved};
use super::flight::split_markers;
use super::fold::Fold;
use super::state::{Doing, ShipState};
use super::{Flight, Marker, Ship, Stage};
use crate::geom::{Angle, Point, Pose, RawPose};
use crate::motion::timeline::{Local, Playhead};
use crate::num::hints::rarely;
use crate::num::{NoOverflow, Scalar};
use crate::route::AnyRoute;

fn raw(Pose { position, heading }: Pose<impl Scalar>) -> RawPose {
    RawPose { position: position.to_raw(), heading }
}

/// Some markers, or `None` for none, which is quicker to test and to clear.
type Markers<'a, M> = Option<&'a [Marker<M>]>;

#[inline(always)]
fn unless_empty<M>(markers: &[Marker<M>]) -> Markers<'_, M> {
    (!markers.is_empty()).then_some(markers)
}

#[repr(C)] // Thumb code reaches the first fields in fewer instructions.
pub(super) struct Slot<'a, S, P, M> {
    pub next_cue: u32,
    /// Whether it flies a bare track, which at most is moved.
    is_bare: bool,
    /// Whether its playhead alone can move it.
    is_quick: bool,
    appeared: bool,
    finished: bool,
    playhead: Playhead<'a>,
    pose: RawPose,
    /// The flight that launched it, while it is to be seen.
    shown: Option<&'a Flight<'a, S, P, M>>,
    /// This frame's markers. The second has some only if the first has.
    told: [Markers<'a, M>; 2],
    /// The markers that are still to come in this lap.
    ahead: Markers<'a, M>,
    /// The next cue that runs all the rules.
    next_leg: u32,
    /// That, or the frame of a marker that comes sooner.
    next_marker: u32,
    /// The last frame that was either.
    last_event: u32,
    flying: Option<&'a Flight<'a, S, P, M>>,
    fold: Fold,
    pub state: ShipState,
}

impl<S, P, M> Clone for Slot<'_, S, P, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, P, M> Copy for Slot<'_, S, P, M> {}

impl<'a, S: Scalar, P, M> Slot<'a, S, P, M> {
    /// All its bits are 0, so that a pool is cleared where it lies, with no second copy on a small stack.
    pub(super) const FREE: Self = Self {
        next_cue: 0,
        is_bare: false,
        is_quick: false,
        appeared: false,
        finished: false,
        playhead: Playhead::NEW,
        pose: RawPose { position: Point::ZERO, heading: Angle::ZERO },
        shown: None,
        told: [None; 2],
        ahead: None,
        next_leg: 0,
        next_marker: 0,
        last_event: 0,
        flying: None,
        fold: Fold::NONE,
        state: ShipState::FREE,
    };

    #[inline(always)]
    pub(super) const fn is_free(&self) -> bool {
        matches!(self.state.doing, Doing::Nothing)
    }

    #[inline]
    pub(super) const fn free(&mut self) {
        (self.shown, self.state.doing, self.is_quick) = (None, Doing::Nothing, true);
        self.playhead.stop();
    }

    /// Whether it is flying this flight, which must then be sound.
    #[inline(always)]
    pub(super) const fn flies(&self, flight: u16) -> bool {
        matches!(&self.state.doing, Doing::Flying(course) if course.flight == flight)
    }

    /// Its pose, if it is to be seen.
    pub(super) fn pose(&self) -> Option<RawPose> {
        self.shown.map(|_| self.pose)
    }

    #[inline(always)]
    pub(super) fn ship(&self, number: usize) -> Option<Ship<'a, S, P, M>> {
        let (flight, identity) = (self.shown?, self.state.identity);
        let dive = if let Doing::Diving(dive, _) = &self.state.doing { Some(dive) } else { None };
        let mut told = [None; 2];
        if self.told[0].is_some() {
            rarely();
            told = self.told;
        }
        Some(Ship {
            number,
            pose: self.pose.typed(),
            flight: identity.flight.into(),
            properties: &flight.properties,
            rank: identity.rank,
            twin: identity.is_twin,
            appeared: self.appeared,
            finished: self.finished,
            diving: dive.is_some(),
            landed: dive.is_some_and(|dive| dive.is_finished()),
            told,
        })
    }

    /// Moves on to the frame `now`.
    #[inline(always)]
    pub(super) fn step(&mut self, stage: &Stage<'a, S, P, M>, now: u32) {
        if self.next_cue == now {
            rarely();
            return self.cue(stage, now);
        }
        let Some(local) = self.playhead.advance() else { return };
        let pose = match self.is_bare {
            true => self.playhead.carried_pose(local, true),
            false => self.playhead.carried_pose(local, false),
        };
        match pose {
            Some(pose) => self.pose = pose,
            None => self.show_next_piece(local),
        }
    }

    /// Takes up the piece where its playhead is, and shows that.
    #[cold]
    #[inline(never)]
    fn show_next_piece(&mut self, mut local: Local) {
        let Some(flight) = self.flying else { return };
        self.fold.apply(self.playhead.load(&flight.route, &mut local));
        match self.playhead.carried_pose(local, false) {
            Some(pose) if self.fold.is_possible => self.pose = pose,
            unplaced => self.place(unplaced),
        }
    }

    /// Shows where its playhead is, on any course.
    #[inline(never)]
    fn show(&mut self, local: Local) {
        match self.playhead.carried_pose(local, false) {
            Some(pose) if self.fold.is_possible => self.pose = pose,
            Some(unplaced) => self.place(Some(unplaced)),
            None => self.show_next_piece(local),
        }
    }

    /// Shows a pose of its route, which with `None` is found the plain way.
    #[inline(never)]
    fn place(&mut self, pose: Option<RawPose>) {
        if let (Doing::Flying(course), Some(flight)) = (&self.state.doing, self.flying) {
            let pose = pose.unwrap_or_else(|| self.playhead.plain_pose(&flight.route));
            match course.place(pose, flight.start_point()) {
                Some(pose) => self.pose = pose,
                None => self.free(),
            }
        }
    }

    #[inline(never)]
    fn cue(&mut self, stage: &Stage<'a, S, P, M>, now: u32) {
        (self.appeared, self.finished, self.told) = (false, false, [None; 2]);
        match &mut self.state.doing {
            Doing::Flying(_) if now != self.next_leg => {
                if now == self.next_marker {
                    self.tell_markers(now);
                }
                self.plan_cue(now);
                if let Some(local) = self.playhead.advance() {
                    self.show(local);
                }
            }
            Doing::Drifting(pose, velocity) => {
                let Some(position) = moved(pose.position, *velocity) else { return self.free() };
                (pose.position, self.pose.position) = (position, position);
                self.next_cue = now.wrapping_add(1);
            }
            Doing::Diving(dive, target) => {
                self.pose = raw(dive.step(target.to_vec2()).pose);
                self.next_cue = now.wrapping_add(1);
            }
            _ => self.follow_rules(stage, now),
        }
    }

    #[inline(always)]
    fn plan_cue(&mut self, now: u32) {
        let has_news = self.appeared || self.told[0].is_some();
        self.next_cue =
            if has_news || !self.is_quick { now.wrapping_add(1) } else { self.next_marker };
    }

    /// Tells the next markers, within a leg.
    #[inline(never)]
    fn tell_markers(&mut self, now: u32) {
        let Some(ahead @ &[Marker { frame, .. }, ..]) = self.ahead else { return };
        let [told, ahead] = split_markers(ahead, frame, frame);
        self.told[0] = Some(told);
        self.await_markers(ahead, frame, now);
    }

    /// Finds its next marker, from the stage's frame `now`, which matches this `frame` of the first lap.
    #[inline(always)]
    fn await_markers(&mut self, ahead: &'a [Marker<M>], frame: u32, now: u32) {
        (self.ahead, self.next_marker, self.last_event) = (Some(ahead), self.next_leg, now);
        if let Some(wait) = ahead.first().map(|marker| marker.frame.minus(frame))
            && wait <= self.next_leg.wrapping_sub(now).wrapping_sub(1)
        {
            self.next_marker = now.wrapping_add(wait);
        }
    }

    /// Steps to a frame on which it appears, or something of its flight begins or ends.
    #[inline(never)]
    fn follow_rules(&mut self, stage: &Stage<'a, S, P, M>, now: u32) {
        if let Doing::Waiting(course) | Doing::TakingUp(course, _) = self.state.doing {
            self.state.doing = Doing::Flying(course);
            self.board(stage);
        }
        let (Doing::Flying(course), Some(flight)) = (&mut self.state.doing, self.flying) else {
            return;
        };
        let frame = now.wrapping_sub(course.began);
        match (flight.end(), flight.then) {
            (Some(end), Some(next)) if frame >= end => {
                let Some(next) = course.then(flight, end, next) else { return self.free() };
                *course = next;
                self.board(stage);
            }
            (Some(end), None) if frame > end && flight.extends() => {
                self.state.doing = Doing::Drifting(self.pose, drift(flight, self.pose.heading));
                return self.cue(stage, now);
            }
            (Some(end), None) if frame > end => return self.free(),
            _ => {}
        }
        self.fly(stage, now, true);
    }

    /// Gets ready for its course, which is new or has moved.
    #[inline(never)]
    fn board(&mut self, stage: &Stage<'a, S, P, M>) {
        let Doing::Flying(course) = &self.state.doing else { return };
        let Some(flight) = stage.flight(course.flight) else { return self.free() };
        (self.shown, self.flying) = (stage.flight(self.state.identity.flight), Some(flight));
        self.fold = Fold::of(course, flight.start_point());
        self.is_bare = !self.fold.flips() && matches!(flight.route, AnyRoute::Track(_));
        self.playhead.drop_piece();
    }

    /// Shows the frame `now` of its course. If it `has_stepped` there, a new lap moves the course on.
    #[inline(never)]
    fn fly(&mut self, stage: &Stage<'a, S, P, M>, now: u32, has_stepped: bool) {
        let (Doing::Flying(course), Some(flight)) = (&mut self.state.doing, self.flying) else {
            return;
        };
        let (frame, Flight { timeline, route, .. }) = (now.wrapping_sub(course.began), flight);
        let (moment, end) = (timeline.moment(route, frame), flight.end());
        let before = course.before.filter(|_| frame == 0).and_then(|index| stage.flight(index));
        let [last, told, ahead] = course.markers(flight, before, frame, &moment);
        self.told = if last.is_empty() {
            [unless_empty(told), None]
        } else {
            [Some(last), unless_empty(told)]
        };
        (self.appeared, self.finished) =
            (frame == 0 && course.before.is_none(), end == Some(frame));
        if moment.restarts && has_stepped && timeline.moves_laps_on() {
            let Some(anchor) = moved(course.anchor, course.lap_offset(flight)) else {
                return self.free();
            };
            course.anchor = anchor;
            self.board(stage);
        }
        let before_end = end.map_or(u32::MAX, |end| end.saturating_sub(frame).saturating_sub(1));
        let plain_steps = timeline.cue(&mut self.playhead, route, &moment).min(before_end);
        self.next_leg = now.wrapping_add(plain_steps).wrapping_add(1);
        self.is_quick = self.fold.is_possible || self.playhead.is_still();
        self.await_markers(ahead, moment.in_first_lap, now);
        self.plan_cue(now);
        self.show(self.playhead.local());
    }

    /// Goes back from the frame `shown` to a `state` of the frame `now`, if it has only moved along its leg between the two.
    /// In a rollback most ships have, and this takes them a fifth of the time of [`load`](Self::load).
    #[inline(always)]
    pub(super) fn rewind(&mut self, state: &ShipState, shown: u32, now: u32) -> bool {
        let (Doing::Flying(own), Doing::Flying(wanted)) = (&self.state.doing, &state.doing) else {
            return false;
        };
        let frames = shown.wrapping_sub(now);
        if frames >= shown.wrapping_sub(self.last_event)
            || own != wanted
            || self.state.identity != state.identity
        {
            return false;
        }
        if let Some(local) = self.playhead.rewind(frames) {
            self.plan_cue(now);
            self.show(local);
        }
        true
    }

    /// Takes a state, as it is on the frame `now`.
    #[inline(never)]
    pub(super) fn load(&mut self, stage: &Stage<'a, S, P, M>, state: &ShipState, now: u32) {
        self.state = *state;
        self.playhead.stop();
        (self.appeared, self.finished, self.told) = (false, false, [None; 2]);
        self.pose = match &state.doing {
            Doing::Nothing => return self.free(),
            Doing::Waiting(course) => {
                (self.shown, self.next_cue) = (None, course.began);
                return;
            }
            Doing::Flying(_) => {
                self.board(stage);
                return self.fly(stage, now, false);
            }
            &Doing::TakingUp(course, heading) => RawPose { position: course.anchor, heading },
            &Doing::Drifting(pose, _) => pose,
            Doing::Diving(dive, _) => raw(dive.pose()),
        };
        (self.shown, self.next_cue) = (stage.flight(state.identity.flight), now.wrapping_add(1));
    }
}
