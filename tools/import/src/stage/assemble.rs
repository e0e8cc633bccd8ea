//! From some paths to their whole stage.

use std::collections::{BTreeSet, HashSet};

use super::flight::Flight;
use super::play::Stage;
use super::resolve::Resolver;
use super::settings::Holder;
use crate::diagnostic::{Diagnostic, Result};
use crate::drawing::Drawing;
use crate::names::{distinct, snake_case};
use crate::path::Path;
use crate::reserved::Reserved;

/// The ships of all waves together, twins among them.
const MAX_SHIPS: usize = 1_000_000;
/// The most slots that a player has, and the most kinds of marker.
const MAX_NUMBERED: usize = u16::MAX as usize;

/// Something wrong with a stage.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// The number of the path that cannot be flown for it. A stray marker has none.
    pub path: Option<usize>,
    /// Where it is, and what.
    pub diagnostic: Diagnostic,
}

/// Whether any of some paths has a `start`, so that their file seems to be meant as a stage.
pub fn has_start(paths: &[&Path]) -> bool {
    paths.iter().any(|path| Reserved::Start.first(path.properties()).is_some())
}

impl Drawing {
    /// The stage of some of its paths. A `then` may lead to others.
    ///
    /// # Errors
    /// At its first mistake.
    pub fn stage<'a>(&'a self, paths: &[&'a Path]) -> Result<Stage<'a>> {
        let (stage, mistakes) = self.stage_with_mistakes(paths);
        mistakes.into_iter().next().map_or(Ok(stage), |it| Err(it.diagnostic))
    }

    /// The stage of those paths that are right, and every mistake.
    pub fn stage_with_mistakes<'a>(&'a self, paths: &[&'a Path]) -> (Stage<'a>, Vec<Mistake>) {
        let (mut flights, mut mistakes) = self.flights(paths);
        let marker_kinds = number_kinds(&mut flights);
        let (misspelt, warnings) = self.misspellings(paths, &flights).into_iter().unzip();
        let mut stage = Stage { flights, marker_kinds, peak: 0, warnings, misspelt };
        let unused = self.check_unused(paths, &stage, &mut mistakes);
        stage.warnings.extend(unused);
        if let Err(diagnostic) = self.measure(&mut stage) {
            mistakes.push(Mistake { path: None, diagnostic });
            (stage.flights, stage.peak) = (Vec::new(), 0);
        }
        (stage, mistakes)
    }

    fn flights<'a>(&'a self, paths: &[&'a Path]) -> (Vec<Flight<'a>>, Vec<Mistake>) {
        let mut resolver = Resolver::new(self);
        let (mut order, mut failures) = (Vec::new(), Vec::new());
        for &path in paths {
            match resolver.launchable(path) {
                Ok(index) => order.extend(index),
                Err(diagnostic) => failures.push((path, diagnostic)),
            }
        }
        let flights = || resolver.flights.iter().map(|it| &it.flight);
        let followers: HashSet<_> = flights()
            .filter_map(|it| Some(resolver.flights[it.then?].flight.path.number()))
            .collect();
        // A path may count on the speed that `then` brings it, and is then no flight on its own.
        let mistakes = failures
            .into_iter()
            .filter(|(it, _)| !(followers.contains(&it.number()) && resolver.may_need_a_leader(it)))
            .map(|(path, diagnostic)| Mistake { path: Some(path.number()), diagnostic });
        let mistakes = mistakes.collect();

        order.extend(flights().enumerate().filter(|(_, it)| !it.is_launchable).map(|it| it.0));
        let mut new_indices = vec![0; resolver.flights.len()];
        order.iter().enumerate().for_each(|(new, &old)| new_indices[old] = new);
        let flights = order.into_iter().map(|old| {
            let flight = resolver.flights[old].flight.clone();
            Flight { then: flight.then.map(|old| new_indices[old]), ..flight }
        });
        (flights.collect(), mistakes)
    }

    /// Sets the lifetimes and the peak.
    fn measure(&self, stage: &mut Stage<'_>) -> Result<()> {
        if stage.marker_kinds.len() > MAX_NUMBERED {
            return Err(self
                .whole
                .says("the stage's markers have more names than the limit of 65,535"));
        }
        let lifetimes = stage.lifetimes();
        // Each is a frame, and whether a ship appears on it or is gone.
        let (mut changes, mut ships) = (Vec::new(), 0);
        for (flight, lifetimes) in stage.flights.iter_mut().zip(lifetimes) {
            flight.lifetime = lifetimes.first().copied().flatten();
            for (launch, lifetime) in
                flight.launches().flat_map(|at| lifetimes.iter().map(move |&it| (at, it)))
            {
                changes.push((u64::from(launch), true));
                changes.extend(lifetime.map(|it| (u64::from(launch) + u64::from(it), false)));
                ships += 1;
            }
            if ships > MAX_SHIPS {
                let predicate = "takes the stage past its limit of 1,000,000 ships";
                return Err(Holder::path(flight.path).mistake(Reserved::Ships, predicate));
            }
        }
        changes.sort_unstable();
        let mut alive = 0;
        for (frame, appears) in changes {
            alive = if appears { alive + 1 } else { alive - 1 };
            stage.peak = stage.peak.max(alive);
            if alive > MAX_NUMBERED {
                return Err(self.whole.says(format!(
                    "on frame {frame}, the stage has more ships alive than the limit of 65,535"
                )));
            }
        }
        Ok(())
    }
}

/// Gives each marker its kind, and gives the kinds' names. Their order is not the file's, so moving
/// a marker changes no other's number.
fn number_kinds(flights: &mut [Flight<'_>]) -> Vec<String> {
    let cues = flights.iter().flat_map(|flight| &flight.markers);
    let names: BTreeSet<_> = cues.map(|cue| snake_case(cue.marker.name())).collect();
    let names = Vec::from_iter(names);
    for cue in flights.iter_mut().flat_map(|flight| &mut flight.markers) {
        let name = snake_case(cue.marker.name());
        cue.kind = names.partition_point(|it| *it < name) as u16;
    }
    distinct(names.iter().map(String::as_str), "marker", &[])
}
