//! `c-script PART SEED CALLS FOLDER`: writes `level.svg` and `script.inc` for `tests/c/PART.c`, which
//! is `followers` or `stage`, and prints what that program must print.
//!
//! It is apart from xtask so that the other tasks do not wait for the library and the importer.

mod dice;
mod followers;
mod script;
mod stage;

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail};

use dice::Dice;

fn main() -> Result<()> {
    let mut arguments = pico_args::Arguments::from_env();
    let part: String = arguments.free_from_str()?;
    let mut dice = Dice(fastrand::Rng::with_seed(arguments.free_from_str()?));
    let calls: usize = arguments.free_from_str()?;
    let folder: PathBuf = arguments.free_from_str()?;

    let (svg, script) = match part.as_str() {
        "followers" => followers::script(&mut dice, calls)?,
        "stage" => stage::script(&mut dice, calls)?,
        _ => bail!("there is no part `{part}`"),
    };
    fs::write(folder.join("level.svg"), svg)?;
    fs::write(folder.join("script.inc"), script.rows)?;
    println!("steps {}\nhash {}", script.steps, script.hash as i32);
    Ok(())
}
