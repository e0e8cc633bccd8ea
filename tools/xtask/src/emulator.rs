//! Running a program of `tests/firmware` on the machine that it was built for.

use crate::firmware::{AVR, CORTEX_M0, CORTEX_M4F, DS, GBA, PLAYSTATION, POWERPC, RISC_V, WASM};
use crate::mgba::Mgba;
use crate::shell::{self, apt, root, tool};
use anyhow::{Context, Result};
use std::path::Path;
use std::process::{Command, Stdio};

/// A program that is still running after this long has hung.
const MAX_SECONDS: u32 = 120;

/// A real one has 256 KB of flash, which the whole scenario does not fit.
const LARGE_MICROBIT: &str = "microbit -global nrf51-soc.flash-size=1048576";
const QEMU_HEADLESS: &str = "-display none -monitor none -nic none";
const QEMU_SEMIHOSTING: &str =
    "-serial none -chardev stdio,id=out -semihosting-config enable=on,target=native,chardev=out";

pub enum Emulator {
    Mgba(Mgba),
    /// The command that runs a program, without the program's file. It is empty for the host.
    Command(Vec<String>),
}

impl Emulator {
    /// The emulator for `target`, or an error that says how to install it.
    pub fn for_target(target: &str) -> Result<Self> {
        let qemu = |board, output| format!("-M {board} {QEMU_HEADLESS} {output} -kernel");
        let (program, package, arguments) = match target {
            GBA => return Ok(Self::Mgba(Mgba::new()?)),
            CORTEX_M0 => {
                ("qemu-system-arm", "qemu-system-arm", qemu(LARGE_MICROBIT, QEMU_SEMIHOSTING))
            }
            CORTEX_M4F => {
                ("qemu-system-arm", "qemu-system-arm", qemu("mps2-an386", QEMU_SEMIHOSTING))
            }
            RISC_V => (
                "qemu-system-riscv32",
                "qemu-system-misc",
                qemu("virt", "-bios none -serial stdio"),
            ),
            DS => ("qemu-arm", "qemu-user", "-cpu arm946".into()),
            PLAYSTATION => ("qemu-mipsel", "qemu-user", String::new()),
            POWERPC => ("qemu-ppc", "qemu-user", String::new()),
            AVR => ("simavr", "simavr", "-m atmega1284p -f 16000000".into()),
            WASM => ("node", "nodejs", "tools/xtask/src/run-wasm.js".into()),
            _ => return Ok(Self::Command(Vec::new())),
        };
        tool(program, &apt(package))?;
        Ok(Self::Command(
            [program].into_iter().chain(arguments.split_whitespace()).map(String::from).collect(),
        ))
    }

    /// Runs a program until it prints `exit 0`, and gives the lines that it printed before.
    pub fn run(&self, program: &Path) -> Result<String> {
        let words = match self {
            Self::Mgba(mgba) => return mgba.run(program),
            Self::Command(words) => words,
        };
        let mut command = Command::new("timeout");
        command.arg(MAX_SECONDS.to_string()).args(words).arg(program);
        let output = command.current_dir(root()).stdin(Stdio::null()).output()?;
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
        let is_simavr = words.first().is_some_and(|word| word == "simavr");
        let printed = if is_simavr { uart_lines(&stderr) } else { stdout.to_string() };
        printed.strip_suffix("exit 0\n").map(String::from).with_context(|| {
            let last_words = shell::tail(&(stdout + stderr));
            format!("{} did not run to its end ({}){last_words}", program.display(), output.status)
        })
    }
}

/// simavr shows each line from the UART in green, with dots for its line feed.
fn uart_lines(stderr: &str) -> String {
    let lines = stderr.lines().filter_map(|line| line.split_once("\x1b[32m"));
    lines.flat_map(|(_, line)| [line.trim_end_matches('.'), "\n"]).collect()
}
