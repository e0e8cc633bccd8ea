//! `c-script SEED CALLS FOLDER`: writes `level.svg` and `script.inc` for `tests/c/replay.c`, and
//! prints what that program must print.
//!
//! It is apart from xtask so that the other tasks do not wait for the library and the importer.

mod dice;
mod level;
mod model;

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use curveride::I16F16;
use curveride_import::{Drawing, Options};

use dice::Dice;
use model::Model;

fn main() -> Result<()> {
    let mut arguments = pico_args::Arguments::from_env();
    let mut dice = Dice::new(arguments.free_from_str()?);
    let calls: usize = arguments.free_from_str()?;
    let folder: PathBuf = arguments.free_from_str()?;

    let file = folder.join("level.svg");
    fs::write(&file, level::svg(&mut dice, calls))?;
    let drawing = Drawing::open(&file, &Options::new())?;
    let mut buffers = vec![Vec::new(); drawing.paths().len()];
    let tracks = (drawing.paths().iter().zip(&mut buffers))
        .map(|(path, pieces)| path.bake::<I16F16>(pieces))
        .collect::<Result<Vec<_>, _>>()?;

    let (mut model, mut script) = (Model::new(&tracks), String::new());
    for _ in 0..calls {
        let (call, a, b) = dice.call(&model);
        model.perform(call, a, b);
        let (name, a, b) = (format!("{call:?}").to_uppercase(), a as u32, b as u32);
        script += &format!("{{CALL_{name}, {a:#x}, {b:#x}, {:#x}}},\n", model.hash);
    }
    fs::write(folder.join("script.inc"), script)?;
    println!("steps {}\nhash {}", model.steps, model.hash as i32);
    Ok(())
}
