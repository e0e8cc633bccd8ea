//! A resolved stage, and playing it with the library's own player.

use std::ops::RangeInclusive;

use curveride::stage::{self as library, Player};
use curveride::{AnyRoute, I16F16, Pose, Timeline};

use super::flight::Flight;
use crate::diagnostic::Diagnostic;

/// The flights of some paths of a drawing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Stage<'a> {
    /// Those that can be launched come first, in the order of their paths.
    pub flights: Vec<Flight<'a>>,
    /// The names of its markers, in snake case. A marker's `kind` is an index here.
    pub marker_kinds: Vec<String>,
    /// The most ships that its waves ever have alive.
    pub peak: usize,
    /// What may be a slip.
    pub warnings: Vec<Diagnostic>,
    /// The names that the first of those take for misspellings.
    pub(super) misspelt: Vec<&'a str>,
}

/// A ship on one frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShipFrame<'a> {
    /// Its number in the player.
    pub number: usize,
    /// The index of the flight that launched it.
    pub flight: usize,
    /// Its place in its wave, from 0.
    pub rank: u16,
    /// Whether it is a mirrored twin.
    pub twin: bool,
    /// Where it is.
    pub pose: Pose<I16F16>,
    /// Whether its flight ended on this frame.
    pub finished: bool,
    /// The names of the markers that it reached on this frame.
    pub markers: Vec<&'a str>,
}

type LibraryStage<'s, M> = library::Stage<'s, I16F16, usize, M>;

impl<'a> Stage<'a> {
    /// Takes back the warnings that a name may be misspelt, for those that the game knows.
    pub fn excuse(&mut self, is_known: impl Fn(&str) -> bool) {
        let mut names = self.misspelt.iter();
        self.warnings.retain(|_| !names.next().is_some_and(|name| is_known(name)));
        self.misspelt.retain(|name| !is_known(name));
    }

    /// Whether it launches any ship by itself.
    pub fn has_waves(&self) -> bool {
        self.flights.iter().any(|flight| flight.start.is_some())
    }

    /// How many ships its waves launch, twins among them.
    pub fn ship_count(&self) -> usize {
        self.flights.iter().map(|it| it.launches().count() << usize::from(it.has_twins())).sum()
    }

    /// Lends the stage that the macros would write. A flight's properties are its index, and a
    /// marker's are its index in its flight's `markers`.
    pub fn play<R>(&self, with: impl FnOnce(LibraryStage<'_, usize>) -> R) -> R {
        self.lend(|_, index| index, with)
    }

    /// As [`play`](Self::play), with each marker's properties made from its flight and its index there.
    pub fn lend<M, R>(
        &self,
        marker_properties: impl Fn(&Flight<'a>, usize) -> M,
        with: impl FnOnce(LibraryStage<'_, M>) -> R,
    ) -> R {
        let parts = self.flights.iter().map(|flight| {
            let legs = flight.legs.iter().map(|leg| match leg.to {
                Some(to) => {
                    curveride::Leg::to_distance(to).in_frames(leg.frames).eased(leg.ease.easing())
                }
                None => curveride::Leg::wait(leg.frames),
            });
            let markers = flight.markers.iter().enumerate().map(|(index, cue)| {
                library::Marker::new(cue.frame, cue.kind, marker_properties(flight, index))
            });
            (legs.collect(), markers.collect())
        });
        let parts: Vec<(Vec<_>, Vec<_>)> = parts.collect();
        let flights =
            self.flights.iter().zip(&parts).enumerate().map(|(index, (it, (legs, markers)))| {
                let timeline = Timeline::new(legs, it.mode);
                let timeline = if it.laps > 1 { timeline.laps(it.laps) } else { timeline };
                let mut flight = library::Flight::new(AnyRoute::Track(it.track()), timeline, index)
                    .markers(markers)
                    .ships(it.ships, it.spacing);
                flight = it.then.into_iter().fold(flight, library::Flight::then);
                flight = it.start.into_iter().fold(flight, library::Flight::start);
                flight = it.mirror_x.into_iter().fold(flight, library::Flight::mirror_x);
                it.mirror_y.into_iter().fold(flight, library::Flight::mirror_y)
            });
        with(library::Stage::new(&flights.collect::<Vec<_>>()))
    }

    /// For each flight with a `start`, the lifetime of a ship and then that of any twin.
    pub(super) fn lifetimes(&self) -> Vec<Vec<Option<u32>>> {
        self.play(|stage| {
            let flights = self.flights.iter().enumerate().map(|(index, flight)| {
                let twins = [false].into_iter().chain(flight.has_twins().then_some(true));
                let twins = twins.filter(|_| flight.start.is_some());
                twins.map(|twin| stage.lifetime(index, twin)).collect()
            });
            flights.collect()
        })
    }

    /// Plays some frames, and shows each one's ships in order of flight, twin and rank.
    ///
    /// # Errors
    /// The first that `visit` gives.
    pub fn run<E>(
        &self,
        frames: RangeInclusive<u32>,
        mut visit: impl FnMut(u32, &[ShipFrame<'a>]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.lend(
            |flight, index| flight.markers[index].marker.name(),
            |stage| match self.peak {
                ..=256 => run_in_pool::<256, E>(stage, frames, &mut visit),
                _ => run_in_pool::<{ u16::MAX as usize }, E>(stage, frames, &mut visit),
            },
        )
    }
}

fn run_in_pool<'a, const N: usize, E>(
    stage: LibraryStage<'_, &'a str>,
    frames: RangeInclusive<u32>,
    visit: &mut impl FnMut(u32, &[ShipFrame<'a>]) -> Result<(), E>,
) -> Result<(), E> {
    const FITS: &str = "the pool holds the peak, and every flight was checked";
    // A player is made on the stack, and a large one does not fit an ordinary thread's.
    let stack = (1 << 20) + 4 * size_of::<Player<'_, I16F16, usize, &str, N>>();
    let mut player = std::thread::scope(|scope| {
        let make = || Box::new(Player::<_, _, _, N>::new(stage));
        let thread = std::thread::Builder::new().stack_size(stack).spawn_scoped(scope, make);
        thread.expect("a thread can be started").join().expect("making a player cannot panic")
    });
    let first = *frames.start();
    for frame in frames {
        let moved = if frame == first && first > 0 { player.jump_to(frame) } else { player.step() };
        moved.expect(FITS);
        let ships = player.ships().map(|ship| ShipFrame {
            number: ship.number,
            flight: ship.flight,
            rank: ship.rank,
            twin: ship.twin,
            pose: ship.pose,
            finished: ship.finished,
            markers: ship.markers().map(|marker| marker.properties).collect(),
        });
        let mut ships: Vec<_> = ships.collect();
        ships.sort_by_key(|ship| (ship.flight, ship.twin, ship.rank));
        visit(frame, &ships)?;
    }
    Ok(())
}
