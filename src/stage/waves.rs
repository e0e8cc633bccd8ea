//! A stage's flights, and when its waves launch them.

use super::course::{Course, Orientation};
use super::{Flight, StageError};
use crate::num::{NoOverflow, Scalar, describe, digest};

/// A level's flights, which a [`Player`](super::Player) plays. A flight is named by its index, up to 65,534.
pub struct Stage<'a, S, P = (), M = ()> {
    flights: &'a [Flight<'a, S, P, M>],
}

impl<S, P, M> Clone for Stage<'_, S, P, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, P, M> Copy for Stage<'_, S, P, M> {}

describe!([S: Scalar, P, M] Stage['_, S, P, M], |it| { flights: it.flights });

/// Which ship of which wave a ship is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    /// The flight that launched it.
    pub flight: u16,
    pub rank: u16,
    pub is_twin: bool,
}

impl Identity {
    pub(crate) const NONE: Self = Self { flight: 0, rank: 0, is_twin: false };
}

impl<'a, S: Scalar, P, M> Stage<'a, S, P, M> {
    /// A stage of these flights.
    pub const fn new(flights: &'a [Flight<'a, S, P, M>]) -> Self {
        Self { flights }
    }

    /// Its flights.
    pub const fn flights(&self) -> &'a [Flight<'a, S, P, M>] {
        self.flights
    }

    /// A digest of all that decides its motion and the frames of its markers, but not of kinds or properties. Peers compare it before they play.
    pub fn fingerprint(&self) -> u32 {
        digest(self.flights.iter().map(Flight::fingerprint))
    }

    #[inline]
    pub(super) fn flight(&self, index: u16) -> Option<&'a Flight<'a, S, P, M>> {
        self.flights.get(usize::from(index))
    }

    /// A flight and its short index, if it and all that follow it by `then` can be flown.
    pub(super) fn sound_flight(
        &self,
        index: usize,
    ) -> Result<(u16, &'a Flight<'a, S, P, M>), StageError> {
        let checked = |index: usize| match self.flights.get(index) {
            Some(flight) if !flight.has_ordered_markers => Err(StageError::MarkersOutOfOrder),
            Some(flight) if flight.has_late_marker() => Err(StageError::MarkerTooLate),
            Some(flight) if index < usize::from(u16::MAX) => Ok(flight),
            _ => Err(StageError::NoSuchFlight),
        };
        let first = checked(index)?;
        let mut flight = first;
        for _ in self.flights {
            let Some(next) = flight.then else { return Ok((index as u16, first)) };
            flight = checked(next)?;
        }
        Err(StageError::EndlessThen)
    }

    /// The course of a ship of a flight's own wave.
    pub(super) fn wave_course(
        &self,
        index: usize,
        is_twin: bool,
        began: u32,
    ) -> Result<Course, StageError> {
        let (index, flight) = self.sound_flight(index)?;
        let course = Course::new(index, began, flight.start_point(), Orientation::UPRIGHT);
        if is_twin { course.twin(flight).ok_or(StageError::OutOfRange) } else { Ok(course) }
    }

    /// Gives `launch` each ship that its waves have for a frame, in order. It goes on after an error, and gives the first,
    /// with the next frame that has a ship.
    #[inline]
    pub(super) fn launch_due(
        &self,
        frame: u32,
        mut launch: impl FnMut(Identity, Course) -> Result<(), StageError>,
    ) -> (Result<(), StageError>, Option<u32>) {
        let (mut outcome, mut next) = (Ok(()), None::<u32>);
        for (index, flight) in self.flights.iter().enumerate() {
            let Some(start) = flight.start else { continue };
            let mut rank = flight.ranks_before(start, frame);
            while let Some(due) = flight.launch_frame(start, rank) {
                if due != frame {
                    next = Some(next.map_or(due, |next| next.min(due)));
                    break;
                }
                for is_twin in flight.twins() {
                    let identity = Identity { flight: index as u16, rank, is_twin };
                    let course = self.wave_course(index, is_twin, frame);
                    outcome = outcome.and(course.and_then(|course| launch(identity, course)));
                }
                rank = u32::from(rank).plus(1) as u16;
            }
        }
        (outcome, next)
    }

    /// The first frame from this one on that has a ship to launch.
    pub(super) fn next_launch(&self, frame: u32) -> Option<u32> {
        let due = |flight: &Flight<'a, S, P, M>| {
            flight.launch_frame(flight.start?, flight.ranks_before(flight.start?, frame))
        };
        self.flights.iter().filter_map(due).min()
    }
}
