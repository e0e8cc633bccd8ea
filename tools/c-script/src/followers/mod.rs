//! The script for `tests/c/followers.c`: tracks, followers, aiming and dives.

mod calls;
mod level;
mod model;

use anyhow::Result;
use curveride::I16F16;
use curveride_import::{Drawing, Options};

use crate::dice::Dice;
use crate::script::Script;
use model::Model;

/// Gives the level's text too.
pub fn script(dice: &mut Dice, calls: usize) -> Result<(String, Script)> {
    let svg = level::svg(dice, calls);
    let drawing = Drawing::from_bytes(svg.as_bytes(), &Options::new())?;
    let mut buffers = vec![Vec::new(); drawing.paths().len()];
    let tracks = (drawing.paths().iter().zip(&mut buffers))
        .map(|(path, pieces)| path.bake::<I16F16>(pieces))
        .collect::<Result<Vec<_>, _>>()?;

    let mut model = Model::new(&tracks);
    for _ in 0..calls {
        let (call, a, b) = dice.call(&model);
        model.perform(call, a, b);
        model.script.add(call, a, b);
    }
    Ok((svg, model.script))
}
