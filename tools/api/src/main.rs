//! Holds the promise that a program written for a release works with every later one.
//!
//! `released.txt` has a line for each public item and feature of the last release. New lines may
//! appear in today's listing, but none of the released lines may change or go.

mod listing;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const TOOL: &str = env!("CARGO_MANIFEST_DIR");
const LIBRARIES: [&str; 4] =
    ["curveride", "curveride-draw", "curveride-import", "curveride-macros"];

const USAGE: &str = "\
usage: released-api                   check this checkout against released.txt
       released-api record CHECKOUT   at a release, write released.txt from that checkout";

fn main() -> Result<()> {
    let file = Path::new(TOOL).join("released.txt");
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => {
            let released = fs::read_to_string(&file)?;
            let lost =
                lost_lines(&released, &list_packages(&Path::new(TOOL).join("../.."), &LIBRARIES)?);
            ensure!(
                lost.is_empty(),
                "these lines of {} are gone or changed:\n{}\n\
                 If no program can break, as when a bound is loosened, edit the line there.",
                file.display(),
                lost.join("\n")
            );
            println!("all {} lines of the released API still hold", released.lines().count());
        }
        [command, checkout] if command == "record" => {
            let lines = list_packages(Path::new(checkout), &LIBRARIES)?;
            fs::write(file, lines.into_iter().map(|line| line + "\n").collect::<String>())?;
        }
        _ => bail!(USAGE),
    }
    Ok(())
}

/// The released lines that today's listing lacks. A function that has become `const` still counts.
fn lost_lines(released: &str, today: &BTreeSet<String>) -> Vec<String> {
    let is_kept = |line: &str| {
        today.contains(line) || today.contains(&line.replacen("pub fn ", "pub const fn ", 1))
    };
    released.lines().filter(|line| !is_kept(line)).map(String::from).collect()
}

/// The public items and the features of some packages of a workspace, with every feature on.
fn list_packages(workspace: &Path, names: &[&str]) -> Result<BTreeSet<String>> {
    let target_dir = &std::path::absolute(workspace)?.join("target");
    let cargo = |arguments: &[&str]| {
        let mut cargo = Command::new("cargo");
        cargo.current_dir(workspace).args(arguments).env("CARGO_TARGET_DIR", target_dir);
        cargo.env("RUSTDOC", Path::new(TOOL).join("rustdoc-json.sh"));
        cargo.env("RUSTDOCFLAGS", "-Zunstable-options --output-format=json");
        let output = cargo.output().context("cannot run cargo")?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(output.stdout)
    };
    cargo(&["doc", "--workspace", "--lib", "--no-deps", "--all-features"])?;
    let metadata =
        serde_json::from_slice(&cargo(&["metadata", "--no-deps", "--format-version=1"])?)?;

    let mut lines = BTreeSet::new();
    for name in names {
        let json = target_dir.join("doc").join(name.replace('-', "_")).with_extension("json");
        lines.extend(listing::items(&json).with_context(|| format!("cannot list {name}"))?);
        lines.extend(listing::features(&metadata, name));
    }
    Ok(lines)
}
