//! Building the games in `examples/gba`, and handing them to `tools/playtest`.
//!
//! That is a program of its own because it links the games' rules, and with them the library and
//! its macros, which the other commands should not have to wait for.

use crate::firmware::{self, GBA};
use crate::mgba;
use crate::shell::{self, root};
use anyhow::{Context, Result, ensure};
use std::process::Command;

const GAMES: [&str; 3] = ["shooter", "hills", "park"];

/// Builds and plays the named games, or all of them.
pub fn run(names: &[String]) -> Result<()> {
    for name in names {
        let is_known = GAMES.contains(&name.as_str());
        ensure!(is_known, "there is no game `{name}`; the games are {}", GAMES.join(", "));
    }
    let emulator = mgba::compile("gba-play")?;
    let playtest = shell::build_tool("playtest")?;
    for game in GAMES.iter().filter(|&game| names.is_empty() || names.iter().any(|it| it == game)) {
        let mut build = firmware::cargo_for_games()?;
        build.args(["build", "--release", "--bin", game]);
        shell::read(&mut build).with_context(|| format!("cannot build `{game}`"))?;

        let mut playtest = Command::new(&playtest);
        playtest
            .current_dir(root())
            .arg(game)
            .arg(&emulator)
            .arg(firmware::target_dir().join(GBA).join("release").join(game));
        playtest.args([format!("target/gba/{game}.gba"), format!("docs/images/gba-{game}.png")]);
        print!("{}", shell::read(&mut playtest).with_context(|| format!("`{game}` failed"))?);
    }
    Ok(())
}
