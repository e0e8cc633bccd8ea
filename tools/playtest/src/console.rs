//! The emulator: `tools/xtask/src/gba-play.c`, at the other end of a pipe.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use rules::Buttons;

use crate::screen::Screen;
use crate::sprites::Oam;

/// The scan lines in a frame, those of the vertical blank among them.
pub const LINES: u8 = 228;

/// What the hardware did from one vertical blank to the next.
pub struct Frame {
    /// How often the buttons were read, which the games do once for each update.
    pub updates: u8,
    /// How many lines the CPU worked into before it slept.
    pub busy_lines: u8,
    pub oam: Oam,
    pub screen: Screen,
}

pub struct Console(Child);

impl Console {
    pub fn start(emulator: &Path, rom: &Path) -> Result<Self> {
        let child =
            Command::new(emulator).arg(rom).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        Ok(Self(child.with_context(|| format!("cannot run {}", emulator.display()))?))
    }

    /// Runs a frame with these buttons held.
    pub fn run(&mut self, buttons: Buttons) -> Result<Frame> {
        self.exchange(keys(buttons)).context("the emulator stopped")
    }

    fn exchange(&mut self, keys: u16) -> io::Result<Frame> {
        self.0.stdin.as_mut().expect("it is piped").write_all(&keys.to_le_bytes())?;
        let output = self.0.stdout.as_mut().expect("it is piped");
        let mut counts = [0; 2];
        output.read_exact(&mut counts)?;
        let [updates, busy_lines] = counts;
        Ok(Frame { updates, busy_lines, oam: Oam::read(output)?, screen: Screen::read(output)? })
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it. A failure has been reported by `run` already.
        let _ = self.0.wait();
    }
}

/// The buttons as the console's key register numbers them.
fn keys(Buttons { x, y, a, start }: Buttons) -> u16 {
    let bits = [(a, 0), (start, 3), (x > 0, 4), (x < 0, 5), (y < 0, 6), (y > 0, 7)];
    bits.into_iter().map(|(is_held, bit)| u16::from(is_held) << bit).sum()
}
