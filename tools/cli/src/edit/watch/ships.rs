//! The ships on show: the stage's own, and a preview of a path that the stage does not launch.

use std::collections::HashMap;

use anyhow::Result;
use curveride::{Follower, I16F16, Mode, Pose};
use curveride_import::Path;
use curveride_import::stage::{Mistake, Stage};
use kurbo::Point;
use serde::Serialize;

use crate::edit::level::Key;
use crate::edit::reading::Reading;
use crate::edit::shape::to_point;

/// The page asks for ships in windows of this many frames.
const WINDOW: u32 = 60;
/// More previews than this would hide the paths.
const MAX_PREVIEWS: usize = 24;
/// For a path with no timing.
pub const PREVIEW_SPEED: I16F16 = I16F16::lit("1.5");

#[derive(Serialize)]
pub struct Window {
    first: u32,
    frames: Vec<Vec<Ship>>,
}

/// A list, since a window may have thousands. `page/types.js` names its parts.
#[derive(Serialize)]
struct Ship(Key, u16, bool, i32, i32, u16, bool, Vec<String>);

impl Ship {
    fn new(key: Key, Pose { position, heading, .. }: Pose<I16F16>) -> Self {
        let (x, y) = (position.x.to_bits(), position.y.to_bits());
        Self(key, 0, false, x, y, heading.to_bits(), false, Vec::new())
    }
}

pub struct Show<'a> {
    pub reading: &'a Reading<'a>,
    /// The flights that have no mistake.
    pub stage: Stage<'a>,
    pub mistakes: Vec<Mistake>,
    /// By a path's number, its own flight's index in the stage.
    flights: HashMap<usize, usize>,
    previews: Vec<&'a Path>,
}

impl<'a> Show<'a> {
    /// Previews the chosen path. With none chosen and no waves, it previews the first few.
    pub fn new(
        reading: &'a Reading<'a>,
        paths: &[&'a Path],
        chosen: Option<&'a Path>,
        is_ground: impl Fn(&Path) -> bool,
    ) -> Self {
        let (stage, mistakes) = reading.drawing.stage_with_mistakes(paths);
        let flights = stage.flights.iter().enumerate().filter(|(_, it)| it.is_launchable);
        let flights: HashMap<_, _> = flights.map(|(index, it)| (it.path.number(), index)).collect();
        let others = paths.iter().copied().filter(|it| !it.is_hidden());
        let others = others.take_while(|_| chosen.is_none() && !stage.has_waves());
        let is_wave = |path: &Path| {
            flights.get(&path.number()).is_some_and(|&it| stage.flights[it].start.is_some())
        };
        let previews = chosen.into_iter().chain(others).filter(|it| !is_ground(it) && !is_wave(it));
        let previews = previews.take(MAX_PREVIEWS).collect();
        Self { reading, stage, mistakes, flights, previews }
    }

    pub fn flight_of(&self, path: &Path) -> Option<usize> {
        self.flights.get(&path.number()).copied()
    }

    pub fn previews(&self, path: &Path) -> bool {
        self.previews.iter().any(|it| it.number() == path.number())
    }

    pub fn window(&self, first: u32) -> Result<Window> {
        let mut window = Window { first, frames: (0..WINDOW).map(|_| Vec::new()).collect() };
        self.play(&self.stage, &mut window)?;
        let flights: Vec<_> = self.previews.iter().filter_map(|it| self.flight_of(it)).collect();
        if !flights.is_empty() {
            self.play(&self.one_ship_of(&flights), &mut window)?;
        }
        for path in self.previews.iter().filter(|path| self.flight_of(path).is_none()) {
            self.follow(path, &mut window);
        }
        Ok(window)
    }

    /// Where a flight's ship is on each frame, from when it appears.
    pub fn trail(&self, flight: usize, last_frame: u32) -> Result<Vec<Point>> {
        let mut trail = Vec::new();
        self.one_ship_of(&[flight]).run(0..=last_frame, |_, ships| -> Result<()> {
            trail.extend(ships.iter().map(|ship| to_point(ship.pose.position)));
            Ok(())
        })?;
        Ok(trail)
    }

    /// The stage that launches one ship of each of these flights on frame 0, and no others.
    fn one_ship_of(&self, flights: &[usize]) -> Stage<'a> {
        let mut stage = self.stage.clone();
        for (index, flight) in stage.flights.iter_mut().enumerate() {
            flight.start = flights.contains(&index).then_some(0);
            (flight.ships, flight.mirror_x, flight.mirror_y) = (1, None, None);
        }
        stage.peak = flights.len();
        stage
    }

    fn play(&self, stage: &Stage<'a>, Window { first, frames }: &mut Window) -> Result<()> {
        stage.run(*first..=first.saturating_add(WINDOW - 1), |frame, ships| {
            let ships = ships.iter().filter_map(|ship| {
                let key = self.reading.key_of(stage.flights[ship.flight].path.number())?;
                let mut shown = Ship::new(key, ship.pose);
                (shown.1, shown.2, shown.6) = (ship.rank, ship.twin, ship.finished);
                shown.7 = ship.markers.iter().map(ToString::to_string).collect();
                Some(shown)
            });
            frames[(frame - *first) as usize].extend(ships);
            Ok(())
        })
    }

    fn follow(&self, path: &Path, window: &mut Window) {
        let mut pieces = Vec::new();
        let key = self.reading.key_of(path.number());
        let (Some(key), Ok(track)) = (key, path.bake::<I16F16>(&mut pieces)) else { return };
        let mut ship = Follower::new(PREVIEW_SPEED, Mode::Loop);
        ship.skip(track, window.first);
        for frame in &mut window.frames {
            frame.push(Ship::new(key, ship.pose(track)));
            ship.step(track);
        }
    }
}
