//! One ship of a player's pool: its state, and what makes its steps quick.
//!
//! A *cue* is a frame on which something happens to a ship: it appears, a leg begins, or it has a marker to tell. All the
//! rules run then. Between cues, a step only moves it along its leg.

use super::course::{Course, Orientation, drift, moved};
use super::state::{Doing, ShipState};
use super::{Flight, Marker, Ship, Stage};
use crate::geom::{Angle, Point, Pose, RawPose};
use crate::motion::timeline::Playhead;
use crate::num::Scalar;
use crate::num::hints::rarely;
use crate::route::AnyRoute;
use crate::track::Unpacked;

/// What a step does between cues.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Work {
    /// It flies a bare track, which at most is moved.
    FlyBare,
    /// It flies a view, or is mirrored.
    Fly,
    /// It is free, or stands still.
    Rest,
    /// It is turned, far out, drifting or diving.
    Other,
}

/// A course that is at most mirrored and moved, so that it can be folded into each piece with no change to any bit.
#[derive(Clone, Copy)]
struct Fold {
    is_as_drawn: bool,
    flips: [bool; 2],
    /// Where it puts the route's origin.
    origin: Point,
}

impl Fold {
    /// That of a course along a flight that starts at `start`, if it has one.
    #[inline(always)]
    fn of(course: &Course, start: Point) -> Option<Self> {
        let Orientation { flips, turn: Angle::ZERO } = course.orientation else { return None };
        let origin = moved(course.anchor, -course.orientation.mirrored(start))?;
        Some(Self { is_as_drawn: flips == [false; 2] && origin == Point::ZERO, flips, origin })
    }

    #[inline(always)]
    fn apply(&self, piece: &mut Unpacked) {
        if self.is_as_drawn {
            return;
        }
        let orientation = Orientation { flips: self.flips, turn: Angle::ZERO };
        piece.move_origin(|origin| orientation.mirrored(origin) + self.origin);
        piece.signs = orientation.mirrored(piece.signs);
        if self.flips[0] != self.flips[1] {
            piece.turning = piece.turning.times(-1);
        }
        if self.flips[0] {
            piece.turn_headings(Angle::HALF_TURN);
        }
    }
}

fn raw(Pose { position, heading }: Pose<impl Scalar>) -> RawPose {
    RawPose { position: position.to_raw(), heading }
}

/// What a ship has to tell on a cue.
struct News<'a, M> {
    frame: u32,
    appeared: bool,
    finished: bool,
    /// The second has markers only if the first has.
    told: [&'a [Marker<M>]; 2],
}

impl<M> News<'_, M> {
    const NONE: Self = Self { frame: 0, appeared: false, finished: false, told: [&[]; 2] };
}

#[repr(C)] // Thumb code reaches the first fields in fewer instructions.
pub(super) struct Slot<'a, S, P, M> {
    work: Work,
    pub next_cue: u32,
    pose: RawPose,
    /// The flight that launched it, while it is to be seen.
    shown: Option<&'a Flight<'a, S, P, M>>,
    flying: Option<&'a Flight<'a, S, P, M>>,
    playhead: Playhead<'a>,
    news: News<'a, M>,
    fold: Option<Fold>,
    /// Where the flight that it is flying starts, on its route.
    start: Point,
    pub state: ShipState,
}

impl<'a, S: Scalar, P, M> Slot<'a, S, P, M> {
    pub(super) const FREE: Self = Self {
        work: Work::Rest,
        next_cue: 0,
        pose: RawPose { position: Point::ZERO, heading: Angle::ZERO },
        shown: None,
        flying: None,
        fold: None,
        news: News::NONE,
        playhead: Playhead::NEW,
        start: Point::ZERO,
        state: ShipState::FREE,
    };

    #[inline(always)]
    pub(super) const fn is_free(&self) -> bool {
        matches!(self.state.doing, Doing::Nothing)
    }

    #[inline]
    pub(super) const fn free(&mut self) {
        (self.work, self.shown, self.state.doing) = (Work::Rest, None, Doing::Nothing);
    }

    /// Its pose, if it is to be seen.
    pub(super) fn pose(&self) -> Option<RawPose> {
        self.shown.map(|_| self.pose)
    }

    #[inline(always)]
    pub(super) fn ship(&self, number: usize, now: u32) -> Option<Ship<'a, S, P, M>> {
        let (flight, identity) = (self.shown?, self.state.identity);
        let dive = if let Doing::Diving(dive, _) = &self.state.doing { Some(dive) } else { None };
        let has_news = self.news.frame == now;
        Some(Ship {
            number,
            pose: self.pose.typed(),
            flight: identity.flight.into(),
            properties: &flight.properties,
            rank: identity.rank,
            twin: identity.is_twin,
            appeared: has_news && self.news.appeared,
            finished: has_news && self.news.finished,
            diving: dive.is_some(),
            landed: dive.is_some_and(|dive| dive.is_finished()),
            told: if has_news { self.news.told } else { [&[]; 2] },
        })
    }

    /// Moves on to the frame `now`.
    #[inline(always)]
    pub(super) fn step(&mut self, stage: Stage<'a, S, P, M>, now: u32) {
        if self.next_cue == now {
            rarely();
            return self.cue(stage, now);
        }
        match self.work {
            Work::FlyBare | Work::Fly => {
                self.playhead.advance();
                self.show_folded(self.work == Work::FlyBare);
            }
            Work::Rest => {}
            Work::Other => self.step_by_every_rule(),
        }
    }

    /// Shows its playhead, on a course that has a [`Fold`].
    #[inline(always)]
    fn show_folded(&mut self, is_bare: bool) {
        let Self { playhead, flying, fold, .. } = self;
        let Some(Flight { route, .. }) = flying else { return };
        let (distance, fold) = (playhead.distance(), |piece: &mut Unpacked| {
            fold.iter().for_each(|fold| fold.apply(piece))
        });
        let pose = if is_bare {
            playhead.quick_pose(route, distance, true, fold)
        } else {
            playhead.quick_pose(route, distance, false, fold)
        };
        match pose {
            Some(pose) => self.pose = pose,
            None => self.show_by_every_rule(),
        }
    }

    #[inline(never)]
    fn step_by_every_rule(&mut self) {
        let pose = match (&mut self.state.doing, self.flying) {
            (Doing::Flying(course), Some(flight)) => {
                self.playhead.advance();
                course.place(self.playhead.pose(&flight.route), self.start)
            }
            (Doing::Drifting(pose, velocity), _) => {
                moved(pose.position, *velocity).map(|position| {
                    pose.position = position;
                    *pose
                })
            }
            (Doing::Diving(dive, target), _) => Some(raw(dive.step(target.to_vec2()).pose)),
            _ => return,
        };
        self.show(pose);
    }

    /// Takes a pose, or leaves the pool if there is none in range.
    #[inline(always)]
    fn show(&mut self, pose: Option<RawPose>) {
        match pose {
            Some(pose) => self.pose = pose,
            None => self.free(),
        }
    }

    #[inline(never)]
    fn show_by_every_rule(&mut self) {
        if let (Doing::Flying(course), Some(flight)) = (&self.state.doing, self.flying) {
            let pose = course.place(self.playhead.plain_pose(&flight.route), self.start);
            self.show(pose);
        }
    }

    /// Steps to a frame on which something may happen.
    #[inline(never)]
    fn cue(&mut self, stage: Stage<'a, S, P, M>, now: u32) {
        let (course, flight) = match (&mut self.state.doing, self.flying) {
            (Doing::Flying(course), Some(flight)) => (course, flight),
            (&mut (Doing::Waiting(course) | Doing::TakingUp(course, _)), _) => {
                self.state.doing = Doing::Flying(course);
                self.board(stage);
                return self.cue(stage, now);
            }
            _ => return self.step_by_every_rule(),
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
                self.work = Work::Other;
                return self.step_by_every_rule();
            }
            (Some(end), None) if frame > end => return self.free(),
            _ => {}
        }
        self.fly(stage, now, true);
    }

    /// Gets ready for the flight of a new course.
    fn board(&mut self, stage: Stage<'a, S, P, M>) {
        let Doing::Flying(course) = &self.state.doing else { return };
        (self.shown, self.flying) =
            (stage.flight(self.state.identity.flight), stage.flight(course.flight));
        self.start = self.flying.map_or(Point::ZERO, Flight::start_point);
        self.fold = Fold::of(course, self.start);
        self.playhead.drop_piece();
    }

    /// Shows the frame `now` of its course, and finds the next cue. If it `has_stepped` there, a new lap moves the course on.
    #[inline(never)]
    fn fly(&mut self, stage: Stage<'a, S, P, M>, now: u32, has_stepped: bool) {
        let (Doing::Flying(course), Some(flight)) = (&mut self.state.doing, self.flying) else {
            return self.free();
        };
        let (frame, Flight { timeline, route, .. }) = (now.wrapping_sub(course.began), flight);
        let moment = timeline.moment(route, frame);
        if moment.restarts && has_stepped && timeline.moves_laps_on() {
            let Some(anchor) = moved(course.anchor, course.lap_offset(flight)) else {
                return self.free();
            };
            course.anchor = anchor;
            self.fold = Fold::of(course, self.start);
            self.playhead.drop_piece();
        }
        let before = course.before.filter(|_| frame == 0).and_then(|index| stage.flight(index));
        let (told, quiet) = course.markers(flight, before, frame, &moment);
        let end = flight.end();
        self.news = News {
            frame: now,
            appeared: frame == 0 && course.before.is_none(),
            finished: end == Some(frame),
            told: if told[0].is_empty() { [told[1], &[]] } else { told },
        };
        let before_end = end.map_or(u32::MAX, |end| end.saturating_sub(frame).saturating_sub(1));
        let plain_steps =
            timeline.cue(&mut self.playhead, route, &moment).min(quiet).min(before_end);
        self.next_cue = now.wrapping_add(plain_steps).wrapping_add(1);

        self.work = match (self.fold, route) {
            _ if self.playhead.is_still() => Work::Rest,
            (Some(Fold { flips: [false, false], .. }), AnyRoute::Track(_)) => Work::FlyBare,
            (Some(_), _) => Work::Fly,
            (None, _) => Work::Other,
        };
        if self.fold.is_some() { self.show_folded(false) } else { self.show_by_every_rule() }
    }

    /// Takes a state, as it is on the frame `now`.
    #[inline(never)]
    pub(super) fn load(&mut self, stage: Stage<'a, S, P, M>, state: &ShipState, now: u32) {
        self.state = *state;
        let (work, pose) = match &state.doing {
            Doing::Nothing => return self.free(),
            Doing::Waiting(course) => {
                (self.work, self.shown, self.next_cue) = (Work::Rest, None, course.began);
                return;
            }
            Doing::Flying(_) => {
                self.board(stage);
                return self.fly(stage, now, false);
            }
            &Doing::TakingUp(course, heading) => {
                (Work::Rest, RawPose { position: course.anchor, heading })
            }
            &Doing::Drifting(pose, _) => (Work::Other, pose),
            Doing::Diving(dive, _) => (Work::Other, raw(dive.pose())),
        };
        (self.work, self.pose, self.next_cue) = (work, pose, now.wrapping_add(1));
        (self.shown, self.news) = (stage.flight(state.identity.flight), News::NONE);
    }
}
