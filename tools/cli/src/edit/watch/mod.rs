//! What the importer and the library make of the level. Every pose and figure on the page comes from here.

mod details;
mod flight;
mod ground;
mod paths;
mod ships;

use std::collections::HashSet;

use anyhow::{Result, ensure};
use curveride_import::Path;
use kurbo::Point;
use serde::{Deserialize, Serialize};

use self::details::Details;
use self::ground::{Drop, GroundView};
use self::paths::PathSurvey;
use self::ships::{Show, Window};
use super::level::{Key, Level};
use super::reading::Reading;
use super::snapshot::Snapshot;
use crate::input::Input;

const MAX_WINDOWS: usize = 2;

/// `page/server.js` says what each part is for.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SurveyRequest {
    level: Level,
    ground: String,
    chosen: Option<Key>,
    around: Option<Vec<Key>>,
    wants_facts: bool,
    windows: Vec<u32>,
    body: Option<Drop>,
}

#[derive(Serialize)]
pub struct Survey {
    facts: Option<Facts>,
    /// The paths whose ships are in the windows.
    flown: Vec<Key>,
    windows: Vec<Window>,
}

#[derive(Serialize)]
struct Facts {
    paths: Vec<PathSurvey>,
    markers: Vec<MarkerSurvey>,
    details: Option<Details>,
    ground: Option<GroundView>,
    peak: Option<usize>,
    /// Those of the stage that are no one path's.
    mistakes: Vec<String>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct MarkerSurvey {
    key: Key,
    at: Point,
    paths: Vec<Key>,
    /// Why it has none.
    reason: Option<&'static str>,
}

impl SurveyRequest {
    pub fn answer(self, base: &Snapshot, input: &Input) -> Result<Survey> {
        ensure!(
            self.windows.len() <= MAX_WINDOWS,
            "at most {MAX_WINDOWS} windows are flown at once"
        );
        let reading = &Reading::new(base, self.level, &self.ground, input)?;
        let wanted = match self.around {
            Some(keys) => with_leads(&reading.level, keys),
            None => reading.level.paths.iter().map(|path| path.key).collect(),
        };
        let surveyed: Vec<_> = reading.paths().filter(|(it, _)| wanted.contains(&it.key)).collect();
        let hills: Vec<_> = reading.drawing.all_named(&self.ground).collect();
        let hill_numbers: HashSet<_> = hills.iter().map(|path| path.number()).collect();
        let is_ground = |path: &Path| hill_numbers.contains(&path.number());

        let paths: Vec<_> = surveyed.iter().filter_map(|(_, read)| *read).collect();
        let chosen = self.chosen.and_then(|key| reading.path(key));
        let show = Show::new(reading, &paths, chosen, is_ground);
        let facts = self.wants_facts.then(|| {
            let has_ground = paths.iter().any(|path| is_ground(path));
            let warnings = reading.drawing.warnings().iter().chain(&show.stage.warnings);
            Facts {
                paths: (surveyed.iter())
                    .map(|&(path, read)| {
                        let is_ground = read.map_or(path.name == self.ground, is_ground);
                        PathSurvey::new(base, &show, path, read, is_ground)
                    })
                    .collect(),
                markers: markers(reading),
                details: self.chosen.zip(chosen).map(|(key, path)| {
                    Details::new(input, &show, key, path, is_ground(path).then_some(&self.ground))
                }),
                ground: has_ground.then(|| GroundView::new(reading, &hills, self.body.as_ref())),
                peak: show.mistakes.is_empty().then_some(show.stage.peak),
                mistakes: (show.mistakes.iter().filter(|it| it.path.is_none()))
                    .map(|it| it.diagnostic.cause().to_owned())
                    .collect(),
                warnings: warnings.map(ToString::to_string).collect(),
            }
        });
        let windows =
            self.windows.iter().map(|&first| show.window(first)).collect::<Result<_>>()?;
        Ok(Survey { facts, flown: wanted.into_iter().collect(), windows })
    }
}

/// Some paths, and all that lead to them by `then`.
fn with_leads(level: &Level, keys: Vec<Key>) -> HashSet<Key> {
    let (mut found, mut unvisited) = (HashSet::new(), keys);
    while let Some(key) = unvisited.pop() {
        if found.insert(key) {
            unvisited.extend(level.paths.iter().filter(|it| it.then == Some(key)).map(|it| it.key));
        }
    }
    found
}

fn markers(reading: &Reading<'_>) -> Vec<MarkerSurvey> {
    let markers = reading.markers().map(|(marker, point)| MarkerSurvey {
        key: marker.key,
        at: marker.at,
        paths: point.map(|point| reading.owners(point)).unwrap_or_default(),
        reason: point.and_then(|point| reading.drawing.why_no_marker(point)),
    });
    markers.collect()
}
