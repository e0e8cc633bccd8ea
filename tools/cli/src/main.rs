//! The `curveride` program.
#![forbid(unsafe_code)]

mod edit;
mod export;
mod ground;
mod info;
mod input;
mod level;
mod motion;
mod output;
mod paste;
mod preview;
mod stage;
mod table;
mod terminal;
mod trace;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use self::terminal::tell;

/// Shows what curveride makes of the paths in an SVG, Tiled, LDtk or Godot file
#[derive(Parser)]
#[command(name = "curveride", version)]
enum Command {
    /// List the paths, with their cost in ROM and the line of Rust that includes each
    Info(info::Info),
    /// Print what the device computes on each frame, for a follower or for the file's stage
    Trace(trace::Trace),
    /// Draw the paths and their waypoints and markers, with the file's stage or a ship on each
    Preview(preview::Preview),
    /// Draw a level's ground as an indexed PNG, to be cut into tiles
    Ground(ground::Ground),
    /// Write the level as C source, with the header that plays it
    Export(export::Export),
    /// Draw paths in a browser, and watch ships fly them
    Edit(edit::Edit),
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let outcome = match Command::parse() {
        Command::Info(info) => info.run(&mut out),
        Command::Trace(trace) => trace.run(&mut out),
        Command::Preview(preview) => preview.run(),
        Command::Ground(ground) => ground.run(&mut out),
        Command::Export(export) => export.run(&mut out),
        Command::Edit(edit) => edit.run(&mut out),
    };
    let flushed = out.flush();
    match outcome.and_then(|()| Ok(flushed?)) {
        Err(error) if !reader_left(&error) => {
            tell("error", format_args!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// As when the output is piped into `head`.
fn reader_left(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}
