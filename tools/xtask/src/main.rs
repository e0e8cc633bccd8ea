//! Builds the firmware and runs it in emulators.

mod c;
mod cortex_m;
mod cycles;
mod dist;
mod elf;
mod emulator;
mod firmware;
mod gba;
mod lint;
mod mgba;
mod no_panic;
mod oracle;
mod package;
mod shell;
mod sizes;
mod table;
mod targets;

use anyhow::{Result, bail};
use pico_args::Arguments;
use std::process::ExitCode;

const USAGE: &str = "\
usage: cargo xtask COMMAND

  cycles [--tsv] [ROW...]   count cycles in emulators and hold them to their budgets
                            (a ROW may end in *; only the ROMs that it needs are built)
  cycles --budgeted         the same without the ROMs that have no budget: peers and other profiles
  c [PART...]               compare curveride.h with Rust (host, gba, megadrive, avr), and check
                            its flash, sizes, examples, docs and format
  gba [GAME...]             build the games in examples/gba, play them in mGBA, and check every frame
  sizes                     measure code and stack on a Cortex-M0 and hold them to their budgets
  targets [MACHINE...]      check that every machine gives the pinned hashes
  pin [--same-version]      pin the hashes that this machine gives (MOTION_VERSION must go up,
                            unless only the scenario has changed or the version is unreleased)
  no-panic [MACHINE...]     check that no panic, allocator or stray float routine is linked
  cortex-m                  run examples/cortex-m in QEMU and check its poses
  lint                      run clippy on the packages outside the workspace
  package                   package the crates, and use them and the git URL from a new project
  dist                      build the program's downloads for Linux and Windows in target/dist,
                            and try both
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
        Some("cycles") => {
            let (tsv, budgeted) = (arguments.contains("--tsv"), arguments.contains("--budgeted"));
            cycles::run(tsv, budgeted, &names(arguments)?)
        }
        Some("c") => c::run(&names(arguments)?),
        Some("gba") => gba::run(&names(arguments)?),
        Some("sizes") => no_more(arguments).and_then(|()| sizes::run()),
        Some("targets") => targets::run(&names(arguments)?),
        Some("pin") => {
            let same_version = arguments.contains("--same-version");
            no_more(arguments).and_then(|()| targets::pin(same_version))
        }
        Some("no-panic") => no_panic::run(&names(arguments)?),
        Some("cortex-m") => no_more(arguments).and_then(|()| cortex_m::run()),
        Some("lint") => no_more(arguments).and_then(|()| lint::run()),
        Some("dist") => no_more(arguments).and_then(|()| dist::run()),
        Some("package") => no_more(arguments).and_then(|()| package::run()),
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

fn no_more(arguments: Arguments) -> Result<()> {
    match names(arguments)?.first() {
        Some(extra) => bail!("this command does not take `{extra}`\n\n{USAGE}"),
        None => Ok(()),
    }
}
