//! The licences of everything that is linked into the program.

use super::System;
use crate::shell::{self, root};
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::Command;

const LICENCE_NAMES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

pub fn write(system: &System, folder: &Path) -> Result<()> {
    let mut text = String::from("This program includes the following work by others.\n\n");
    // Many crates have the same text, which is given once.
    let mut owners = BTreeMap::<String, Vec<String>>::new();
    for package in linked_crates(system)? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} {}", field("name"), field("version"));
        text += &format!("{name}: {}, {}\n", field("license"), field("repository"));
        let source = Path::new(field("manifest_path")).parent().context("a crate has no folder")?;
        for entry in fs::read_dir(source)? {
            let entry = entry?;
            let file = entry.file_name().to_string_lossy().to_uppercase();
            if entry.path().is_file() && LICENCE_NAMES.iter().any(|it| file.starts_with(it)) {
                owners.entry(read(&entry.path())?).or_default().push(name.clone());
            }
        }
    }
    for file in system.runtime_licences {
        owners.entry(read(Path::new(file))?).or_default().push("the C runtime".into());
    }
    for (licence, owners) in owners {
        text += &format!("\n{}\nFrom {}:\n\n{licence}", "=".repeat(80), owners.join(", "));
    }
    fs::write(folder.join("THIRD-PARTY.txt"), text)?;

    let sysroot = shell::read(Command::new("rustc").current_dir(root()).arg("--print=sysroot"))?;
    let standard_library = Path::new(sysroot.trim()).join("share/doc/rust/COPYRIGHT-library.html");
    Ok(fs::write(folder.join("THIRD-PARTY-RUST.html"), read(&standard_library)?)?)
}

/// Cargo's record of each crate from a registry.
fn linked_crates(system: &System) -> Result<Vec<Value>> {
    let cargo = |arguments: &str| {
        let mut cargo = Command::new("cargo");
        shell::read(cargo.current_dir(root()).args(arguments.split(' ')).arg(system.target))
    };
    let tree =
        cargo("tree --package=curveride-cli --edges=normal,no-proc-macro --prefix=none --target")?;
    let linked: BTreeSet<_> = (tree.lines())
        .filter_map(|line| line.split_once(" v"))
        .map(|(name, rest)| (Some(name), rest.split(' ').next()))
        .collect();
    let metadata: Value =
        serde_json::from_str(&cargo("metadata --format-version=1 --filter-platform")?)?;
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    let is_wanted = |it: &&Value| {
        !it["source"].is_null() && linked.contains(&(it["name"].as_str(), it["version"].as_str()))
    };
    Ok(packages.iter().filter(is_wanted).cloned().collect())
}

fn read(file: &Path) -> Result<String> {
    fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))
}
