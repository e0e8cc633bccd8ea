//! What becomes of a wave's ship if it is left alone, without playing the frames between.

use super::course::{Course, drift};
use super::state::Doing;
use super::{Flight, Stage};
use crate::geom::{Point, RawPose};
use crate::motion::timeline::Rhythm;
use crate::num::int::{div_rem_narrow, saturate};
use crate::num::{NoOverflow, RAW_ONE, Scalar};
use crate::route::RawRoute;

/// A lap that keeps this near 0, raw, is too far from the edge of the range for an overshoot or a lane to reach it.
const FAR_FROM_EDGE: u32 = 16_384 * RAW_ONE as u32;

pub(super) enum Fate {
    Alive(Doing),
    /// It was last seen on the frame before this.
    Gone(u32),
}

/// How many steps can be added to a point before it leaves the range.
fn steps_in_range(point: Point, step: Point) -> u32 {
    let along = |part: i32, step: i32| match step {
        0 => u32::MAX,
        ..0 => div_rem_narrow(part.abs_diff(i32::MIN), step.unsigned_abs()).0,
        _ => div_rem_narrow(part.abs_diff(i32::MAX), step.unsigned_abs()).0,
    };
    along(point.x, step.x).min(along(point.y, step.y))
}

/// `point + step * count`, saturating.
fn stepped(point: Point, step: Point, count: u32) -> Point {
    point.zip(step, |part, step| saturate(i64::from(step).times(count.into()).plus(part.into())))
}

/// The world's pose on a frame of a flight, before any lap has moved it.
fn pose_on<S: Scalar, P, M>(
    course: &Course,
    flight: &Flight<'_, S, P, M>,
    frame: u32,
) -> Option<RawPose> {
    course.place(flight.pose(frame), flight.start_point())
}

/// The first frame on which laps that each move a course by `step` take its ship out of range.
fn frame_at_edge<S: Scalar, P, M>(
    course: &Course,
    flight: &Flight<'_, S, P, M>,
    Rhythm { intro, lap, .. }: Rhythm,
    step: Point,
) -> Option<u32> {
    let recurrence = |frame: u32, point: Point| {
        steps_in_range(point, step).checked_add(1)?.checked_mul(lap)?.checked_add(frame)
    };
    let each = (intro..intro.plus(lap)).filter_map(|frame| {
        pose_on(course, flight, frame).map_or(Some(frame), |pose| recurrence(frame, pose.position))
    });
    each.chain(recurrence(intro, course.anchor)).min()
}

impl<S: Scalar, P, M> Stage<'_, S, P, M> {
    /// On how many frames a ship of a flight's wave, or its twin, is seen if the game leaves it alone. `None` is for ever.
    pub fn lifetime(&self, flight: usize, twin: bool) -> Option<u32> {
        match self.wave_course(flight, twin, 0).map(|course| self.fate(course, u32::MAX)) {
            Ok(Fate::Alive(_)) => None,
            Ok(Fate::Gone(frame)) => Some(frame),
            Err(_) => Some(0),
        }
    }

    /// The most ships that its own waves ever have alive. A player needs that many slots, and more for what the game launches.
    ///
    /// It takes time in proportion to the waves times the ships, so call it in a test. A level's macro gives it as a constant.
    pub fn peak(&self) -> usize {
        let alive_on = |frame: u32| {
            let waves = self.flights().iter().enumerate();
            let counts = waves.filter_map(|(index, flight)| {
                let (start, after) = (flight.start?, frame.saturating_add(1));
                let alive = move |twin| {
                    let gone_by =
                        after.saturating_sub(self.lifetime(index, twin).unwrap_or(u32::MAX));
                    let [launched, gone] =
                        [after, gone_by].map(|it| flight.ranks_before(start, it));
                    usize::from(launched.saturating_sub(gone))
                };
                Some(flight.twins().map(alive).fold(0, usize::saturating_add))
            });
            counts.fold(0, usize::saturating_add)
        };
        let next = |&frame: &u32| self.next_launch(frame.checked_add(1)?);
        core::iter::successors(self.next_launch(0), next).map(alive_on).max().unwrap_or(0)
    }

    /// What a ship that appears on a sound `course` is doing on the stage's frame `now`.
    pub(super) fn fate(&self, mut course: Course, now: u32) -> Fate {
        loop {
            let Some(flight) = self.flight(course.flight) else { return Fate::Gone(course.began) };
            let (frame, end, began) = (now.minus(course.began), flight.end(), course.began);
            let last = end.map_or(frame, |end| end.min(frame));
            if let Err(frame) = Self::fly_laps(&mut course, flight, last) {
                return Fate::Gone(began.plus(frame));
            }
            let ended = began.plus(last);
            if let Some(next) = flight.then.filter(|_| end == Some(last)) {
                let Some(next) = course.then(flight, last, next) else { return Fate::Gone(ended) };
                course = next;
            } else if frame == last {
                return Fate::Alive(Doing::Flying(course));
            } else if flight.extends() {
                let Some(pose) = pose_on(&course, flight, last) else { return Fate::Gone(ended) };
                let (velocity, late) = (drift(flight, pose.heading), frame.minus(last));
                let room = steps_in_range(pose.position, velocity);
                if late > room {
                    return Fate::Gone(ended.plus(room).plus(1));
                }
                let position = stepped(pose.position, velocity, late);
                return Fate::Alive(Doing::Drifting(RawPose { position, ..pose }, velocity));
            } else {
                return Fate::Gone(ended.plus(1));
            }
        }
    }

    /// Moves a course on by its laps up to a `frame` of its flight, or gives the frame on which they leave the range.
    fn fly_laps(course: &mut Course, flight: &Flight<'_, S, P, M>, frame: u32) -> Result<(), u32> {
        let Flight { timeline, route, .. } = flight;
        let Some(rhythm) = timeline.rhythm(route).filter(|it| it.laps != Some(1)) else {
            return Ok(());
        };
        let step = course.lap_offset(flight);
        if step == Point::ZERO {
            return Ok(());
        }
        let anchor = stepped(course.anchor, step, rhythm.moment(frame).lap);
        let reach = anchor
            .max_norm()
            .max(course.anchor.max_norm())
            .saturating_add(route.raw_length() as u32);
        if reach > FAR_FROM_EDGE
            && let Some(edge) =
                frame_at_edge(course, flight, rhythm, step).filter(|&edge| edge <= frame)
        {
            return Err(edge);
        }
        course.anchor = anchor;
        Ok(())
    }
}
