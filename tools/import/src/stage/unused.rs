//! Timing that no ship would ever follow, which must not be dropped in silence.

use std::collections::{HashMap, HashSet};

use super::assemble::Mistake;
use super::flight::Flight;
use super::play::Stage;
use crate::diagnostic::Diagnostic;
use crate::drawing::Drawing;
use crate::limits::MAX_WARNINGS;
use crate::markers::names_no_path;
use crate::path::Path;
use crate::point::Point;
use crate::reserved::{Reserved, lost_wave};

impl Drawing {
    /// Adds to the `mistakes` that the flights of `paths` have, and gives the stage's warnings.
    pub(super) fn check_unused(
        &self,
        paths: &[&Path],
        stage: &Stage<'_>,
        mistakes: &mut Vec<Mistake>,
    ) -> Vec<Diagnostic> {
        let flown: HashSet<_> = stage.flights.iter().map(|it| it.path.number()).collect();
        let idle = self.idle(paths, &flown, mistakes);
        for path in paths.iter().filter(|it| idle.contains(&it.number())) {
            if let Some(written) = Reserved::wait_or_ease(path.properties()) {
                let diagnostic = path.error(format!(
                    "has `{}`, but is no flight and no marker; give it a `speed` or `frames`, \
                     lead to it with `then`, or make it a point or a circle of at most 16 px",
                    written.name()
                ));
                mistakes.push(Mistake { path: Some(path.number()), diagnostic });
            }
        }
        let of_others = self.misplaced_timing.iter().cloned();
        mistakes.extend(of_others.map(|diagnostic| Mistake { path: None, diagnostic }));

        let mut warnings = self.lost_waves.clone();
        let unlisted = self.shapes[self.paths().len()..].iter();
        for path in
            unlisted.filter(|it| it.label.own_point.is_none() && !flown.contains(&it.number()))
        {
            warnings.extend(lost_wave(path.properties(), "a `Line2D` that is not chosen"));
        }
        let ridden = paths.iter().copied().chain(stage.flights.iter().map(|it| it.path));
        let own_points: HashSet<_> = ridden.filter_map(|it| it.label.own_point).collect();
        let is_free = |it: &Point| !it.label.never_marker && !own_points.contains(&it.number());
        // A point with timing that is on no path has most likely been left behind by one.
        for (point, why) in self.strays(paths).into_iter().filter(|it| is_free(it.0)) {
            let fault = |among: &[_]| has(point, among, &format!("is no marker: it {why}"));
            // Games give a `speed` to points of their own, such as where an enemy spawns.
            match fault(&[Reserved::Wait, Reserved::Frames, Reserved::Ease]) {
                Some(diagnostic) => mistakes.push(Mistake { path: None, diagnostic }),
                None => warnings.extend(fault(&[Reserved::Speed])),
            }
        }
        for point in self.points_beside(paths).into_iter().filter(|it| is_free(it)) {
            let target = Reserved::Path.first(point.properties()).map(|it| it.value());
            if let Some(value) = target.filter(|it| names_no_path(it, &self.index)) {
                warnings.push(point.error(format!("has a `path`, {value}, that names no path")));
            }
            let owners: Vec<_> = self.owners(point).map(Path::number).collect();
            if owners.iter().any(|it| flown.contains(it)) {
                let but = "a stage ignores that on a marker; move it to the path, \
                    or rename it if it is the game's own";
                warnings.extend(has(point, &Reserved::OF_A_PATH, but));
            } else if !owners.is_empty() && owners.iter().all(|it| idle.contains(it)) {
                let but = "its path is no flight; give that a `speed` or `frames`";
                warnings.extend(has(point, &Reserved::OF_A_LEG, but));
            }
        }
        warnings.truncate(MAX_WARNINGS);
        warnings
    }

    /// Each name that is nearly that of a property which its holder lacks, with a warning at its first use.
    pub(super) fn misspellings<'a>(
        &'a self,
        paths: &[&'a Path],
        flights: &[Flight<'a>],
    ) -> Vec<(&'a str, Diagnostic)> {
        let ridden = paths.iter().copied().chain(flights.iter().map(|it| it.path));
        let points = self.points_beside(paths).into_iter().map(Point::properties);
        let (mut found, mut meanings) = (Vec::new(), HashMap::new());
        for properties in ridden.map(Path::properties).chain(points) {
            for property in properties.iter() {
                let name = property.name();
                let of_a_stage = Reserved::OF_A_LEG
                    .into_iter()
                    .chain(Reserved::OF_A_PATH)
                    .chain([Reserved::Path]);
                let meaning = meanings
                    .entry(name)
                    .or_insert_with(|| Reserved::nearly_named(name, of_a_stage));
                if found.len() < MAX_WARNINGS
                    && let Some(meant) = meaning.take_if(|it| it.first(properties).is_none())
                {
                    let predicate =
                        format!("means nothing to a stage; did you mean `{}`?", meant.name());
                    found.push((name, property.error(predicate)));
                }
            }
        }
        found
    }

    /// The numbers of those `paths` that are no flight, have no mistake, and follow no other path.
    fn idle(
        &self,
        paths: &[&Path],
        flown: &HashSet<usize>,
        mistakes: &[Mistake],
    ) -> HashSet<usize> {
        let mut idle = &paths.iter().map(|it| it.number()).collect::<HashSet<_>>() - flown;
        // A leader need not be among `paths`.
        let followers = self.shapes.iter().filter_map(|it| self.then_of(it).ok().flatten());
        for number in followers.map(Path::number).chain(mistakes.iter().filter_map(|it| it.path)) {
            idle.remove(&number);
        }
        idle
    }
}

/// A complaint about the first of some properties that a point has.
fn has(point: &Point, among: &[Reserved], but: &str) -> Option<Diagnostic> {
    let written = among.iter().find_map(|it| it.first(point.properties()))?;
    Some(point.error(format!("has `{}`, but {but}", written.name())))
}
