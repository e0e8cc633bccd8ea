//! The script for `tests/c/stage.c`: a stage's player, and ground.

mod calls;
mod level;
mod model;

use anyhow::Result;
use curveride_import::ground::Terrain;
use curveride_import::{Drawing, Options};

use crate::dice::Dice;
use crate::script::Script;
use model::{Model, tag};

/// Gives the level's text too.
pub fn script(dice: &mut Dice, calls: usize) -> Result<(String, Script)> {
    let svg = level::svg(dice, calls);
    let drawing = Drawing::from_bytes(svg.as_bytes(), &Options::new())?;
    let stage = drawing.stage(&drawing.paths().iter().collect::<Vec<_>>())?;
    let terrain = Terrain::new(&drawing.select("class:ground")?)?;
    let script = stage.lend(
        |flight, index| tag(flight.markers[index].marker.point().properties()),
        |played| {
            let mut model = Model::new(&stage, played);
            for _ in 0..calls {
                let (call, a, b) = calls::any(dice, stage.flights.len(), terrain.ground());
                model.perform(call, a, b);
                model.script.add(call, a, b);
            }
            model.script
        },
    );
    Ok((svg, script))
}
