//! Building `examples/c` as a user does, and running each program.

use super::machine::{AVR, blastem, read_until};
use super::program::{self, Curveride};
use crate::mgba;
use crate::shell::{self, apt, root, tool};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

/// By this frame, two waves are on the screen and some shots are in the air.
const FRAMES: usize = 150;

pub fn run(curveride: &Curveride) -> Result<()> {
    check_gba(&make("gba", curveride)?)?;
    println!("examples: the GBA shows blue and orange ships");
    let rom = make("megadrive", curveride)?.join("ships.bin");
    shell::read(&mut blastem(&rom, FRAMES as u32)?)?;
    println!("examples: the Mega Drive runs for {FRAMES} frames");
    check_arduino(curveride)?;
    println!("examples: the Arduino sketch rides its track, which stays in flash");
    Ok(())
}

/// Gives the folder that it built in.
fn make(example: &str, curveride: &Curveride) -> Result<PathBuf> {
    let folder = program::empty_folder(&format!("example-{example}"))?;
    let mut make = tool("make", &apt("make"))?;
    make.current_dir(root().join("examples/c").join(example)).arg("EXTRA_FLAGS=-Werror");
    shell::read(make.env("BUILD", &folder).env("PATH", curveride.search_path()?))?;
    ensure!(!shell::read(&mut make)?.contains("gcc"), "a second `make` builds again");
    Ok(folder)
}

/// Leaves the last frame in `screen.ppm`.
fn check_gba(folder: &Path) -> Result<()> {
    const SCREEN_BYTES: usize = 240 * 160 * 4;
    const SHIP_PIXELS: usize = 40;
    let keys = folder.join("keys");
    fs::write(&keys, [0; 2 * FRAMES])?;
    let mut player = Command::new(mgba::compile("gba-play")?);
    let frames = player.arg(folder.join("ships.gba")).stdin(File::open(keys)?).output()?.stdout;
    let (_, screen) = frames.split_last_chunk::<SCREEN_BYTES>().context("mGBA showed nothing")?;
    let pixels: Vec<[u8; 3]> = screen.chunks(4).map(|it| [it[0], it[1], it[2]]).collect();
    fs::write(folder.join("screen.ppm"), [b"P6 240 160 255\n", pixels.as_flattened()].concat())?;
    for (colour, channel, ships) in [("orange", 0, 1), ("blue", 2, 8)] {
        let bright = pixels.iter().filter(|pixel| pixel[channel] > 240).count();
        ensure!(
            bright >= ships * SHIP_PIXELS,
            "only {bright} pixels of the GBA's screen are {colour}"
        );
    }
    Ok(())
}

fn check_arduino(curveride: &Curveride) -> Result<()> {
    /// The far right of the patrol in `level.svg`.
    const TURNING_POINT: &str = "185 30";
    let folder = program::empty_folder("example-arduino")?;
    let (sketch, build) = (folder.join("arduino"), folder.join("build"));
    curveride.export(&root().join("examples/c/level.svg"), "", &sketch.join("src"))?;
    fs::copy(root().join("examples/c/arduino/arduino.ino"), sketch.join("arduino.ino"))?;
    fs::create_dir(&build)?;

    let mut builder = tool("arduino-builder", &apt("arduino-builder arduino-core-avr"))?;
    builder.args(["-compile", "-fqbn", "arduino:avr:uno", "-tools", "/usr/bin"]);
    builder.args(["-hardware", "/usr/share/arduino/hardware"]);
    builder.args(["-hardware", "/usr/share/arduino-builder"]);
    // Debian 12's Arduino core uses this name, which its avr-gcc defines only for C.
    builder.args(["-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"]);
    shell::read(builder.arg("-build-path").arg(&build).arg(sketch.join("arduino.ino")))?;

    let program = build.join("arduino.ino.elf");
    let symbols = shell::read(AVR.tool("nm")?.arg(&program))?;
    ensure!(symbols.to_lowercase().contains(" t level_patrol_pieces"), "the track is not in flash");
    let mut simavr = tool("simavr", &apt("simavr"))?;
    simavr.args(["-m", "atmega328p", "-f", "16000000"]).arg(program);
    read_until(simavr, TURNING_POINT).map(drop)
}
