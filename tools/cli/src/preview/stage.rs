//! A scene in which a file's stage plays.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use curveride_draw::palette;
use curveride_import::Path;
use curveride_import::stage::{Flight, Stage};
use kurbo::{Affine, Vec2};

use super::scene::{FRAMES_A_PICTURE, MAX_FRAMES, Ride, Scene, Shown, ship_in_view};
use crate::stage::{chain, last_frame};
use crate::terminal::tell;

/// Later laps are flown, but not drawn.
const MAX_LAPS: u32 = 16;
const MAX_SHIPS: usize = 1000;
/// So that a ship in `extend` is seen to fly on.
const FRAMES_AFTER: u32 = 20;

impl Scene {
    pub fn of_stage(paths: &[&Path], stage: &Stage<'_>, screen: Option<[f64; 2]>) -> Result<Self> {
        let waves = || stage.flights.iter().enumerate().filter(|(_, it)| it.start.is_some());
        let mut shown: Vec<_> =
            waves().flat_map(|(index, it)| as_flown(stage, it, index)).collect();
        let flown: HashSet<_> = shown.iter().map(|it| it.path.number()).collect();
        let others = paths.iter().filter(|path| !flown.contains(&path.number()));
        shown.extend(
            others.map(|path| Shown { is_faint: true, ..Shown::new(path, palette::FAINT) }),
        );

        let frames = last_frame(stage) + FRAMES_AFTER;
        if frames > MAX_FRAMES {
            tell("warning", "the stage is longer than the minute that is shown");
        }
        let (mut scene, view) = Self::backdrop(&shown, screen, frames)?;
        let mut rides = BTreeMap::new();
        // By picture, how many ships it has.
        let mut crowds = Vec::new();
        let last = (scene.pictures - 1) * FRAMES_A_PICTURE;
        stage.run(0..=last as u32, |frame, ships| -> Result<()> {
            if (frame as usize).is_multiple_of(FRAMES_A_PICTURE) {
                for ship in ships {
                    let key = (ship.flight, ship.twin, ship.rank);
                    if rides.len() < MAX_SHIPS || rides.contains_key(&key) {
                        let (first, color) = (crowds.len(), palette::accent(ship.flight));
                        let ride =
                            rides.entry(key).or_insert(Ride { first, poses: Vec::new(), color });
                        ride.poses.push(ship_in_view(&view, ship.pose));
                    }
                }
                crowds.push(ships.len());
            }
            Ok(())
        })?;
        if rides.len() == MAX_SHIPS {
            tell("warning", format!("only the first {MAX_SHIPS} ships are shown"));
        }
        scene.rides = rides.into_values().collect();

        // A still shows the middle of the first stretch that has the most ships.
        let most = crowds.iter().max();
        let begins = crowds.iter().position(|it| Some(it) == most).unwrap_or(0);
        let picture =
            begins + crowds[begins..].iter().take_while(|it| Some(*it) == most).count() / 2;
        scene.stills =
            scene.rides.iter().filter_map(|it| Some((it.at(picture)?, it.color))).collect();
        scene.still_frame = Some(picture * FRAMES_A_PICTURE);
        Ok(scene)
    }
}

/// Each path of a wave, where its ships and their twins fly it.
fn as_flown<'a>(stage: &Stage<'a>, wave: &Flight<'a>, index: usize) -> Vec<Shown<'a>> {
    let start_of = |flight: &Flight<'_>| Vec2::from(<(f64, f64)>::from(flight.path.start()));
    let [(across, x), (down, y)] = [wave.mirror_x, wave.mirror_y]
        .map(|line| line.map_or((1.0, 0.0), |it| (-1.0, 2.0 * it.to_num::<f64>())));
    let mirror = Affine::new([across, 0.0, 0.0, down, x, y]);
    let (mut shown, mut start) = (Vec::new(), start_of(wave));
    for flight in chain(stage, wave) {
        let shift = Vec2::new(flight.shift().x.to_num(), flight.shift().y.to_num());
        for lap in 0..flight.laps.min(MAX_LAPS) {
            let map = Affine::translate(start - start_of(flight) + shift * f64::from(lap));
            let plain = Shown::new(flight.path, palette::accent(index));
            shown.push(Shown { map, has_labels: lap == 0, ..plain });
            let twin = Shown { map: mirror * map, has_labels: false, is_faint: true, ..plain };
            shown.extend(wave.has_twins().then_some(twin));
        }
        start += shift * f64::from(flight.laps);
    }
    shown
}
