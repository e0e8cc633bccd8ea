//! Plays a game from `examples/gba` in mGBA and on the host at once, and compares every frame.
//!
//! `cargo xtask gba` runs it. The ROM is the one that a player gets: a bot presses its buttons, and
//! all that is checked is read from the emulated hardware.

mod console;
mod hills;
mod park;
mod screen;
mod session;
mod shooter;
mod sprites;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agb_gbafix::{GbaHeader, PaddingBehaviour, write_gba_file};
use anyhow::{Context, Result, bail};
use pico_args::Arguments;

use crate::console::Console;

const USAGE: &str = "usage: playtest GAME EMULATOR ELF ROM_TO_WRITE SCREENSHOT_TO_WRITE";

fn main() -> ExitCode {
    let outcome = run(Arguments::from_env()).inspect_err(|error| eprintln!("error: {error:#}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(mut arguments: Arguments) -> Result<()> {
    let game: String = arguments.free_from_str().context(USAGE)?;
    let mut path = || arguments.free_from_str::<PathBuf>().context(USAGE);
    let (emulator, elf, rom, screenshot) = (path()?, path()?, path()?, path()?);

    write_if_changed(&rom, &cartridge(&game, &elf)?)?;
    let mut console = Console::start(&emulator, &rom)?;
    let report = match game.as_str() {
        "shooter" => session::play(&mut console, shooter::Bot::new())?,
        "hills" => session::play(&mut console, hills::Bot::default())?,
        "park" => session::play(&mut console, park::Bot::default())?,
        _ => bail!("there is no game `{game}`"),
    };
    let is_new = write_if_changed(&screenshot, &report.screenshot.png()?)?;
    println!("{}: {report}", rom.display());
    println!("{}: {}", screenshot.display(), if is_new { "saved" } else { "unchanged" });
    Ok(())
}

/// A ROM with the header that a real console asks for.
fn cartridge(game: &str, elf: &Path) -> Result<Vec<u8>> {
    let program = fs::read(elf).with_context(|| format!("cannot read {}", elf.display()))?;
    let mut header = GbaHeader::default();
    for (place, letter) in header.game_title.iter_mut().zip(game.bytes()) {
        *place = letter.to_ascii_uppercase();
    }
    let mut rom = Vec::new();
    write_gba_file(&program, header, PaddingBehaviour::DoNotPad, false, &mut rom)?;
    Ok(rom)
}

/// Gives whether it wrote.
fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<bool> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(false);
    }
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let written = folder.and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    Ok(true)
}
