//! The pool of ships that plays a stage.

use core::ops::Range;

use fixed::types::I16F16;

use super::course::Course;
use super::forecast::Fate;
use super::slot::Slot;
use super::state::{Doing, Identity, ShipState};
use super::{Launch, Ship, Stage, StageError, State};
use crate::geom::{IntoVec2, RawPose};
use crate::motion::Dive;
use crate::num::hints::rarely;
use crate::num::{NoOverflow, Scalar, describe};

/// Plays a [`Stage`], with room for `N` ships. See [the module](super) for an example.
///
/// Call [`step`](Self::step) once a frame, and then read its [`ships`](Self::ships). A new ship takes the lowest free number.
#[repr(C)] // Thumb code reaches the first fields in fewer instructions.
pub struct Player<'a, S, P, M, const N: usize> {
    stage: Stage<'a, S, P, M>,
    /// The frame that it shows, which before the first step is the one before 0.
    now: u32,
    /// The stage's waves have no ship to launch before this frame, or none at all.
    next_launch: Option<u32>,
    /// The slots from this one on are free.
    used: usize,
    slots: [Slot<'a, S, P, M>; N],
}

impl<S, P, M, const N: usize> Clone for Player<'_, S, P, M, N> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

describe!([S: Scalar, P, M, const N: usize] Player['_, S, P, M, N], |it| {
    frame: it.frame(), ships: it.ships().count(), capacity: N,
});

impl<'a, S: Scalar, P, M, const N: usize> Player<'a, S, P, M, N> {
    /// A player whose first step shows the stage's frame 0.
    pub const fn new(stage: Stage<'a, S, P, M>) -> Self {
        Self { stage, now: u32::MAX, next_launch: Some(0), used: 0, slots: [Slot::FREE; N] }
    }

    /// Becomes a new player of a stage, with no second player on the stack.
    pub fn start(&mut self, stage: Stage<'a, S, P, M>) {
        self.slots.iter_mut().for_each(Slot::free);
        (self.stage, self.now, self.next_launch, self.used) = (stage, u32::MAX, Some(0), 0);
    }

    /// The stage that it plays.
    pub const fn stage(&self) -> Stage<'a, S, P, M> {
        self.stage
    }

    /// The frame that it shows. That is 0 before the first step too.
    pub const fn frame(&self) -> u32 {
        self.now.wrapping_add(1).saturating_sub(1)
    }

    /// Whether no ship is left, and no wave is to come.
    pub fn is_over(&self) -> bool {
        self.slots().iter().all(Slot::is_free)
            && self.next_launch.and_then(|frame| self.stage.next_launch(frame)).is_none()
    }

    #[inline(always)]
    fn slots(&self) -> &[Slot<'a, S, P, M>] {
        self.slots.get(..self.used).unwrap_or_default()
    }

    /// Moves every ship on by a frame, and launches those of the stage's waves that are due.
    ///
    /// # Errors
    /// If a wave's ship could not be launched, as when the pool is full. All the others have still moved.
    #[inline(never)]
    pub fn step(&mut self) -> Result<(), StageError> {
        self.now = self.now.wrapping_add(1);
        let (stage, now) = (&self.stage, self.now);
        for slot in self.slots.get_mut(..self.used).unwrap_or_default() {
            slot.step(stage, now);
        }
        while self.slots().last().is_some_and(Slot::is_free) {
            self.used = self.used.minus(1);
        }
        if self.next_launch != Some(now) {
            return Ok(());
        }
        rarely();
        self.launch_due()
    }

    #[inline(never)]
    fn launch_due(&mut self) -> Result<(), StageError> {
        let (stage, mut last) = (self.stage, 0);
        let (outcome, next) = stage.launch_due(self.now, |identity, course| {
            last = self.add(&ShipState { identity, doing: Doing::Flying(course) }, last)?;
            Ok(())
        });
        self.next_launch = next;
        outcome
    }

    /// Puts a ship in the lowest free slot, which is not before `first`.
    fn add(&mut self, ship: &ShipState, first: usize) -> Result<usize, StageError> {
        let free = self.slots.iter_mut().enumerate().skip(first).find(|(_, slot)| slot.is_free());
        let (number, slot) = free.ok_or(StageError::PoolFull)?;
        slot.load(&self.stage, ship, self.now);
        self.used = self.used.max(number.plus(1));
        Ok(number)
    }

    /// Every ship in play, in the order of their numbers.
    #[inline(always)]
    pub fn ships(&self) -> impl Iterator<Item = Ship<'a, S, P, M>> {
        self.slots().iter().enumerate().filter_map(|(number, slot)| slot.ship(number))
    }

    /// The numbers that ships in play may have, for a loop that also changes the player.
    #[inline(always)]
    pub const fn numbers(&self) -> Range<usize> {
        0..self.used
    }

    /// The ship in play with this number.
    #[inline(always)]
    pub fn ship(&self, number: usize) -> Option<Ship<'a, S, P, M>> {
        self.slots.get(number)?.ship(number)
    }

    /// Takes a ship out of play, if it is there, and frees its number.
    pub fn remove(&mut self, number: usize) {
        if let Some(slot) = self.slots.get_mut(number) {
            slot.free();
        }
    }

    /// Launches one ship, and gives its number. It appears on the next step, at its flight's start.
    ///
    /// # Errors
    /// If the pool is full, or the flight cannot be flown from there.
    pub fn launch(&mut self, launch: Launch<S>) -> Result<usize, StageError> {
        let course =
            launch.course(self.stage.sound_flight(launch.flight)?, self.now.wrapping_add(1))?;
        let identity = Identity { flight: course.flight, ..Identity::NONE };
        self.add(&ShipState { identity, doing: Doing::Waiting(course) }, 0)
    }

    /// Launches a flight's whole wave, with its spacing and its twins, from the next step on. Each ship takes its slot now.
    ///
    /// # Errors
    /// As [`launch`](Self::launch). Then it launches none.
    pub fn launch_wave(&mut self, launch: Launch<S>) -> Result<(), StageError> {
        let (index, flight) = self.stage.sound_flight(launch.flight)?;
        let first = launch.course((index, flight), self.now.wrapping_add(1))?;
        let twin = first.twin(flight).ok_or(StageError::OutOfRange)?;
        let free = self.slots.iter().filter(|slot| slot.is_free()).count();
        if (free >> u32::from(flight.has_twins())) < usize::from(flight.ships) {
            return Err(StageError::PoolFull);
        }
        for rank in 0..flight.ships {
            let began = first.began.wrapping_add(flight.launch_frame(0, rank).unwrap_or(u32::MAX));
            for is_twin in flight.twins() {
                let doing = Doing::Waiting(Course { began, ..if is_twin { twin } else { first } });
                self.add(
                    &ShipState { identity: Identity { flight: index, rank, is_twin }, doing },
                    0,
                )?;
            }
        }
        Ok(())
    }

    /// Gives a ship in play something else to do, given its pose.
    fn command(
        &mut self,
        number: usize,
        doing: impl FnOnce(RawPose) -> Doing,
    ) -> Result<(), StageError> {
        let slot = self.slots.get_mut(number).ok_or(StageError::NoSuchShip)?;
        let doing = doing(slot.pose().ok_or(StageError::NoSuchShip)?);
        slot.load(&self.stage, &ShipState { doing, ..slot.state }, self.now);
        Ok(())
    }

    /// Makes a ship leave what it is doing for a [`Dive`]. Once it has `landed` it stays on the target, as in a formation.
    ///
    /// Its old flight ends at once, with this frame's markers. A [`Ship`] that was read before keeps them.
    ///
    /// # Errors
    /// If no such ship is in play.
    pub fn dive(
        &mut self,
        number: usize,
        target: impl IntoVec2<S>,
        speed: S,
        turn_radius: S,
    ) -> Result<(), StageError> {
        let [speed, turn_radius] = [speed, turn_radius].map(|it| I16F16::from_bits(it.to_raw()));
        let target = target.into().to_raw();
        self.command(number, |pose| {
            Doing::Diving(Dive::new(pose.typed(), speed, turn_radius), target)
        })
    }

    /// Moves a diving ship's target, as a formation sways or the hero runs.
    ///
    /// # Errors
    /// [`StageError::NotDiving`], if no ship with this number is diving.
    #[inline]
    pub fn steer(&mut self, number: usize, target: impl IntoVec2<S>) -> Result<(), StageError> {
        let doing = self.slots.get_mut(number).map(|slot| &mut slot.state.doing);
        let Some(Doing::Diving(_, old)) = doing else { return Err(StageError::NotDiving) };
        *old = target.into().to_raw();
        Ok(())
    }

    /// Makes a ship take up a flight, mirrored and turned as the launch says, and moved to start where the ship is.
    ///
    /// The next step is the flight's frame 1, and tells the markers of frame 0 too. The ship keeps its number and properties.
    /// Its old flight ends as in [`dive`](Self::dive). To keep its heading too, [aim](Launch::aimed) the launch along that.
    ///
    /// # Errors
    /// If no such ship is in play, or the flight cannot be flown.
    pub fn fly(&mut self, number: usize, launch: Launch<S>) -> Result<(), StageError> {
        let ((index, flight), now) = (self.stage.sound_flight(launch.flight)?, self.now);
        self.command(number, |pose| {
            let course = Course::new(index, now, pose.position, launch.orientation(flight));
            Doing::TakingUp(Course { is_taken_up: true, ..course }, pose.heading)
        })
    }

    /// Its whole state, to [`restore`](Self::restore) later.
    pub fn state(&self) -> State<N> {
        let mut ships = [ShipState::FREE; N];
        for (ship, slot) in ships.iter_mut().zip(self.slots()).filter(|(_, slot)| !slot.is_free()) {
            *ship = slot.state;
        }
        State { next_frame: self.now.wrapping_add(1), ships }
    }

    /// Goes back, or forward, to a state of a player of the same stage. It then gives that player's very bits.
    ///
    /// # Errors
    /// If the state names a flight that this stage does not have. Then nothing changes.
    pub fn restore(&mut self, state: &State<N>) -> Result<(), StageError> {
        for (slot, ShipState { identity, doing }) in self.slots.iter().zip(&state.ships) {
            match doing {
                Doing::Nothing => continue,
                Doing::Flying(course) if slot.flies(course.flight) => {}
                Doing::Waiting(course) | Doing::Flying(course) | Doing::TakingUp(course, _) => {
                    self.stage.sound_flight(course.flight.into())?;
                }
                Doing::Drifting(..) | Doing::Diving(..) => {}
            }
            self.stage.flight(identity.flight).ok_or(StageError::NoSuchFlight)?;
        }
        let shown = self.now;
        (self.now, self.used) = (state.next_frame.wrapping_sub(1), N);
        self.next_launch = Some(state.next_frame);
        for (slot, ship) in self.slots.iter_mut().zip(&state.ships) {
            if !slot.rewind(ship, shown, self.now) {
                slot.load(&self.stage, ship, self.now);
            }
        }
        Ok(())
    }

    /// Shows any frame of the stage's own waves, with the bits of a new player that has stepped there. What the game did is
    /// forgotten.
    ///
    /// # Errors
    /// If one of those steps would have given one. It still shows that frame.
    pub fn jump_to(&mut self, frame: u32) -> Result<(), StageError> {
        // Numbers depend on who came and went, so each launch is gone through. A slot's `next_cue` is when it falls free.
        for slot in &mut self.slots {
            slot.free();
            slot.next_cue = 0;
        }
        let (stage, mut outcome) = (self.stage, Ok(()));
        (self.now, self.used, self.next_launch) = (frame, N, Some(0));
        while let Some(due) = self.next_launch.filter(|&due| due <= frame) {
            let launched;
            (launched, self.next_launch) = stage.launch_due(due, |identity, course| {
                let free =
                    self.slots.iter_mut().find(|slot| slot.is_free() && slot.next_cue <= due);
                let slot = free.ok_or(StageError::PoolFull)?;
                match stage.fate(course, frame) {
                    Fate::Alive(doing) => slot.state = ShipState { identity, doing },
                    Fate::Gone(gone) => slot.next_cue = gone,
                }
                Ok(())
            });
            outcome = outcome.and(launched);
        }
        for slot in &mut self.slots {
            slot.load(&stage, &{ slot.state }, frame);
        }
        outcome
    }
}
