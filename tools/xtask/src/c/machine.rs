//! Compiling C for each machine, and running it there.

use crate::emulator::Emulator;
use crate::mgba::Mgba;
use crate::shell::{self, apt, root, tool};
use anyhow::{Context, Result, bail, ensure};
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

pub const WARNINGS: &str =
    "-Wall -Wextra -pedantic -Wconversion -Wshadow -Wundef -Wcast-qual -Wcast-align -Werror";

/// An emulator that has not printed its last line after this long has hung.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Machine {
    pub name: &'static str,
    /// How the names of its compiler and binutils begin.
    prefix: &'static str,
    packages: &'static str,
    flags: &'static str,
    /// The linker's flags and the board's sources.
    link: &'static str,
    /// What a program must link to multiply and divide with `*` and `/`.
    pub arithmetic: Option<&'static str>,
    run: fn(&Path) -> Result<String>,
}

pub const HOST: Machine = Machine {
    name: "host",
    prefix: "",
    packages: "gcc libc6-dev",
    flags: "-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all",
    link: "tests/c/board/host.c",
    arithmetic: None,
    run: |program| Emulator::Command(Vec::new()).run(program),
};

pub const GBA: Machine = Machine {
    name: "gba",
    prefix: "arm-none-eabi-",
    packages: "gcc-arm-none-eabi",
    flags: "-mcpu=arm7tdmi -mthumb -ffreestanding",
    link: "-nostdlib -Wl,--no-warn-rwx-segments -T examples/c/gba/rom.ld examples/c/gba/start.s \
           tests/c/board/gba.c tests/c/board/memory.c",
    arithmetic: Some("-lgcc"),
    run: |program| Mgba::new()?.run(program),
};

pub const MEGA_DRIVE: Machine = Machine {
    name: "megadrive",
    prefix: "m68k-linux-gnu-",
    packages: "gcc-m68k-linux-gnu",
    flags: "-m68000 -ffreestanding -ffunction-sections",
    link: "-nostdlib -static -Wl,--build-id=none,--gc-sections -T examples/c/megadrive/rom.ld examples/c/megadrive/start.s \
           tests/c/board/megadrive.c tests/c/board/memory.c",
    arithmetic: Some("tests/c/board/m68000-arithmetic.c"),
    run: run_in_blastem,
};

/// The ATmega328P of an Arduino Uno, but with the flash that a script needs.
pub const AVR: Machine = Machine {
    name: "avr",
    prefix: "avr-",
    packages: "gcc-avr avr-libc",
    flags: "-mmcu=atmega1284p -fdata-sections",
    link: "-Wl,--gc-sections tests/c/board/avr.c",
    arithmetic: None,
    run: |program| Emulator::for_target(crate::firmware::AVR)?.run(program),
};

impl Machine {
    /// One of its compiler's programs, such as `gcc` or `size`, run from the root of the checkout.
    pub fn tool(&self, name: &str) -> Result<Command> {
        let mut command = tool(&format!("{}{name}", self.prefix), &apt(self.packages))?;
        command.current_dir(root());
        Ok(command)
    }

    /// Its compiler, with every warning an error, and a level's `folder` among the includes.
    pub fn compiler(&self, folder: &Path) -> Result<Command> {
        let mut compiler = self.tool("gcc")?;
        compiler.args(self.flags.split(' ')).args(WARNINGS.split(' ')).arg("-I").arg(folder);
        Ok(compiler)
    }

    /// The same for C99, with all that a test program needs but its own sources.
    pub fn linker(&self, folder: &Path) -> Result<Command> {
        let mut linker = self.compiler(folder)?;
        linker.args(["-std=c99", "tests/c/board/print.c"]).args(self.link.split_whitespace());
        Ok(linker)
    }

    /// Gives what the program printed before `exit 0`.
    pub fn build_and_run(&self, linker: &mut Command, folder: &Path) -> Result<String> {
        let program = folder.join(self.name).with_extension("elf");
        shell::read(linker.arg("-o").arg(&program))?;
        (self.run)(&program)
    }
}

/// BlastEm with no window, for at most this many frames.
pub fn blastem(rom: &Path, frames: u32) -> Result<Command> {
    // Debian puts it in a folder that is not on root's PATH.
    let program = "/usr/games/blastem";
    let install = apt("blastem");
    ensure!(
        Path::new(program).is_file(),
        "BlastEm is not installed. To install it:\n\n    {install}"
    );
    let mut command = Command::new("stdbuf");
    command.args(["-oL", program, "-t", "-b", &frames.to_string()]).arg(rom);
    // It would read and write the user's settings.
    command.env("HOME", rom.parent().unwrap_or(rom));
    Ok(command)
}

fn run_in_blastem(program: &Path) -> Result<String> {
    const THREE_MINUTES: u32 = 10_800;
    let rom = program.with_extension("bin");
    shell::read(MEGA_DRIVE.tool("objcopy")?.args(["-O", "binary"]).arg(program).arg(&rom))?;
    let log = read_until(blastem(&rom, THREE_MINUTES)?, "exit 0")?;
    let lines = log.lines().filter_map(|line| line.strip_prefix("KDEBUG MESSAGE: "));
    Ok(lines.flat_map(|line| [line, "\n"]).collect())
}

/// Runs an emulator that never ends by itself, until a line holds `last`. Gives the lines before.
pub fn read_until(mut command: Command, last: &str) -> Result<String> {
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut emulator = command.spawn().with_context(|| format!("cannot run {command:?}"))?;
    // The command holds the pipe open.
    drop(command);
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });

    let (deadline, mut log) = (Instant::now() + PATIENCE, String::new());
    let has_ended = loop {
        match lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) if line.contains(last) => break true,
            Ok(line) => log.extend([&line, "\n"]),
            Err(_) => break false,
        }
    };
    emulator.kill()?;
    emulator.wait()?;
    if !has_ended {
        bail!("the program never printed `{last}`{}", shell::tail(&log));
    }
    Ok(log)
}
