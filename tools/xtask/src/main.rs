//! Builds the firmware and runs it in emulators.

mod cycles;
mod firmware;
mod gba;
mod mgba;
mod shell;
mod table;

use anyhow::{Result, bail};
use pico_args::Arguments;
use std::process::ExitCode;

const USAGE: &str = "\
usage: cargo xtask COMMAND

  cycles [--tsv] [ROW...]   count cycles on the Game Boy Advance and hold them to their budgets
                            (a ROW may end in *; only the ROMs that it needs are built)
  gba [GAME...]             build the games in examples/gba, play them in mGBA, and check every frame
";

fn main() -> ExitCode {
    match run(Arguments::from_env()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(mut arguments: Arguments) -> Result<()> {
    if arguments.contains(["-h", "--help"]) {
        print!("{USAGE}");
        return Ok(());
    }
    match arguments.subcommand()?.as_deref() {
        Some("cycles") => cycles::run(arguments.contains("--tsv"), &names(arguments)?),
        Some("gba") => gba::run(&names(arguments)?),
        Some(unknown) => bail!("there is no command `{unknown}`\n\n{USAGE}"),
        None => bail!("a command is needed\n\n{USAGE}"),
    }
}

/// The arguments that are left once a command has taken its options.
fn names(arguments: Arguments) -> Result<Vec<String>> {
    let names: Vec<String> =
        arguments.finish().iter().map(|name| name.to_string_lossy().into_owned()).collect();
    if let Some(option) = names.iter().find(|name| name.starts_with('-')) {
        bail!("this command has no option `{option}`\n\n{USAGE}");
    }
    Ok(names)
}
