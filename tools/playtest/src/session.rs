//! Keeping the console and the host in step.

use std::fmt;

use anyhow::{Context, Result, ensure};
use rules::Buttons;

use crate::console::{Console, Frame, LINES};
use crate::screen::Screen;

/// A game has this many frames to load its graphics.
const LOADING_FRAMES: u32 = 120;
/// From its first update, it takes this many to fall in step with the display.
const SETTLING_FRAMES: u32 = 3;
/// A bot that has not seen everything after five minutes never will.
const MAX_FRAMES: u32 = 5 * 60 * 60;

/// The host's copy of a game, and a player for it.
pub trait Play {
    /// What to press next.
    fn buttons(&self) -> Buttons;

    /// Plays a frame.
    fn update(&mut self, buttons: Buttons);

    /// Fails unless the frame shows the game as it now stands.
    fn check(&self, frame: &Frame) -> Result<()>;

    /// Whether this would make a good screenshot. The first such frame is kept.
    fn is_photogenic(&self, frame: &Frame) -> bool;

    /// Something that has yet to happen for the whole game to have been tried.
    fn untried(&self) -> Option<&'static str>;
}

pub struct Report {
    frames: u32,
    most_sprites: usize,
    most_busy_lines: u8,
    pub screenshot: Screen,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frames, most_sprites, most_busy_lines, .. } = *self;
        let load = (u32::from(most_busy_lines) * 100).div_ceil(LINES.into());
        write!(f, "{frames} frames as on the host, none dropped; ")?;
        write!(f, "at most {most_sprites} sprites and {load}% of a frame")
    }
}

/// Plays until everything has been tried, and checks every frame.
pub fn play(console: &mut Console, mut game: impl Play) -> Result<Report> {
    boot(console, &mut game)?;
    let (mut frames, mut most_sprites, mut most_busy_lines, mut screenshot) = (0, 0, 0, None);
    while let Some(untried) = game.untried() {
        ensure!(frames < MAX_FRAMES, "after {frames} frames, the bot has not seen {untried}");
        let buttons = game.buttons();
        // While it computes one update, the console shows the one before.
        let frame = console.run(buttons)?;
        check_pace(frame.updates, frame.busy_lines)
            .and_then(|()| game.check(&frame))
            .with_context(|| format!("frame {frames} is wrong"))?;
        most_sprites = most_sprites.max(frame.oam.0.len());
        most_busy_lines = most_busy_lines.max(frame.busy_lines);
        if screenshot.is_none() && game.is_photogenic(&frame) {
            screenshot = Some(frame.screen);
        }
        game.update(buttons);
        frames += 1;
    }
    let screenshot = screenshot.context("no frame was fit for the screenshot")?;
    Ok(Report { frames, most_sprites, most_busy_lines, screenshot })
}

fn boot(console: &mut Console, game: &mut impl Play) -> Result<()> {
    let mut run = || -> Result<u8> {
        let updates = console.run(Buttons::default())?.updates;
        (0..updates).for_each(|_| game.update(Buttons::default()));
        Ok(updates)
    };
    let mut waited = 0;
    while run()? == 0 {
        waited += 1;
        ensure!(waited < LOADING_FRAMES, "the game has not started after {waited} frames");
    }
    (0..SETTLING_FRAMES).try_for_each(|_| run().map(drop))
}

fn check_pace(updates: u8, busy_lines: u8) -> Result<()> {
    ensure!(busy_lines < LINES, "it was dropped: the CPU was still busy at the vertical blank");
    ensure!(updates == 1, "the game was updated {updates} times in it");
    Ok(())
}

#[test]
fn only_one_update_that_ends_in_time_keeps_pace() {
    assert!(check_pace(1, LINES - 1).is_ok());
    for (updates, busy_lines) in [(1, LINES), (0, 1), (2, 100)] {
        assert!(check_pace(updates, busy_lines).is_err());
    }
}
