//! What is in a linked ARM program.

use crate::shell::{self, apt, tool};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::path::Path;

fn binutil(name: &str, arguments: &[&str], program: &Path) -> Result<String> {
    let mut command = tool(&format!("arm-none-eabi-{name}"), &apt("binutils-arm-none-eabi"))?;
    shell::read(command.args(arguments).arg(program))
}

/// The bytes of its code and constants.
pub fn flash_bytes(program: &Path) -> Result<u64> {
    let table = binutil("size", &[], program)?;
    let text = table.lines().nth(1).and_then(|row| row.split_whitespace().next()?.parse().ok());
    text.with_context(|| format!("cannot read the size of {}", program.display()))
}

/// The names of its functions and statics.
pub fn symbols(program: &Path) -> Result<Vec<String>> {
    let names = binutil("nm", &["--demangle", "--defined-only", "--format=just-symbols"], program)?;
    Ok(names.lines().map(String::from).collect())
}

/// Each direct call to a function that `is_sought` from one that is not, as `caller -> callee`.
pub fn calls_into(program: &Path, is_sought: impl Fn(&str) -> bool) -> Result<BTreeSet<String>> {
    let listing =
        binutil("objdump", &["--disassemble", "--demangle", "--no-show-raw-insn"], program)?;
    let (mut calls, mut caller) = (BTreeSet::new(), "");
    for line in listing.lines() {
        let Some((before, name)) = line.split_once(" <") else { continue };
        if let Some(function) = name.strip_suffix(">:") {
            caller = function;
        } else if let Some(callee) = name.strip_suffix('>')
            && before.contains("\tbl\t")
            && is_sought(callee)
            && !is_sought(caller)
        {
            calls.insert(format!("{caller} -> {callee}"));
        }
    }
    Ok(calls)
}
