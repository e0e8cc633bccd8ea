//! `cargo xtask no-panic`: links the scenario, which calls every public operation on unknown inputs,
//! and fails if the linker had to keep a panic, an allocator or, in `I16F16`, a float routine.

use crate::elf;
use crate::firmware::{CORTEX_M0, Firmware, GBA};
use anyhow::{Result, ensure};
use std::path::Path;

/// Machines, targets and profiles. A build for size inlines less, so it can keep a bounds check that a build for speed drops.
const BUILDS: [(&str, &str, &str); 3] = [
    ("cortex-m0", CORTEX_M0, "release"),
    ("cortex-m0", CORTEX_M0, "small"),
    ("gba", GBA, "release"),
];

/// A kind of code that must not be linked.
struct Forbidden {
    name: &'static str,
    has_symbol: fn(&str) -> bool,
}

const PANIC: Forbidden = Forbidden {
    name: "panic",
    has_symbol: |name| {
        ["panic", "rust_begin_unwind", "_fail"].iter().any(|part| name.contains(part))
    },
};
const ALLOCATOR: Forbidden = Forbidden {
    name: "allocator",
    has_symbol: |name| name.contains("__rust_alloc") || name.starts_with("alloc::"),
};
const FLOAT: Forbidden = Forbidden { name: "float routine", has_symbol: is_float_routine };

/// Neither target has a floating-point unit, so any float arithmetic is a call to one of these.
fn is_float_routine(name: &str) -> bool {
    if let Some(routine) = name.strip_prefix("__aeabi_") {
        return routine.starts_with(['f', 'd'])
            || routine.ends_with("2f")
            || routine.ends_with("2d");
    }
    let is_soft_float = name.starts_with("__") && (name.contains("sf") || name.contains("df"));
    is_soft_float || name.contains("compiler_builtins::float") || name.contains("libm")
}

/// Checks the builds for the machines named, or all of them if none is.
pub fn run(names: &[String]) -> Result<()> {
    for name in names {
        let is_known = BUILDS.iter().any(|(machine, ..)| machine == name);
        ensure!(is_known, "there is no machine `{name}`; the machines are cortex-m0 and gba");
    }
    let mut is_clean = true;
    let is_wanted = |machine: &str| names.is_empty() || names.iter().any(|name| name == machine);
    for (_, target, profile) in BUILDS.into_iter().filter(|(machine, ..)| is_wanted(machine)) {
        // When optimised for size, postcard's writer keeps a bounds check of its own, so that build leaves it out.
        let no_postcard = (profile == "small").then_some(("SCENARIO_WRITES_NO_POSTCARD", "1"));
        let build = |program| {
            let firmware = Firmware { package: "scenario", program, target, profile };
            // Asked for together, the two large programs are compiled side by side.
            firmware
                .build_with(|cargo| cargo.args(["--bin=fixed", "--bin=float"]).envs(no_postcard))
        };
        // The canary panics and uses a float on purpose, to show that the search below works.
        let canary = build("canary")?;
        for kind in [PANIC, FLOAT] {
            ensure!(kind.find(&canary)?.is_some(), "the check misses the canary's {}", kind.name);
        }
        let programs: [(_, _, &[_]); 2] = [
            ("fixed", "I16F16", &[PANIC, ALLOCATOR, FLOAT]),
            ("float", "f32", &[PANIC, ALLOCATOR]),
        ];
        for (program, scalar, kinds) in programs {
            let program = build(program)?;
            for kind in kinds {
                let found = kind.find(&program)?;
                is_clean &= found.is_none();
                let verdict = found.unwrap_or(format!("no {}", kind.name));
                println!("{target}, {profile}, {scalar}: {verdict}");
            }
        }
    }
    ensure!(is_clean, "forbidden code is linked");
    Ok(())
}

impl Forbidden {
    /// If the program has such code, a report of what calls it.
    fn find(&self, program: &Path) -> Result<Option<String>> {
        let Some(symbol) = elf::symbols(program)?.into_iter().find(|it| (self.has_symbol)(it))
        else {
            return Ok(None);
        };
        let calls = elf::calls_into(program, self.has_symbol)?;
        let calls: String = calls.iter().flat_map(|call| ["\n    ", call]).collect();
        Ok(Some(format!("FOUND a {} ({symbol}){calls}", self.name)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn float_routines_are_told_from_integer_ones() {
        for name in ["__aeabi_fmul", "__aeabi_d2iz", "__aeabi_ul2f", "__lesf2", "libm::math::sqrtf"]
        {
            assert!(is_float_routine(name), "{name}");
        }
        for name in
            ["__aeabi_lmul", "__aeabi_uidivmod", "__aeabi_memcpy4", "__clzsi2", "__udivmoddi4"]
        {
            assert!(!is_float_routine(name), "{name}");
        }
    }
}
