//! A wave of followers, stepped as a game would step them.

use anyhow::{Result, ensure};
use curveride::{Follower, I16F16, Mode, Placed, Track};
use kurbo::Size;
use serde::Deserialize;

use super::fixed;
use crate::motion::frames_to_cover;

/// The page asks for poses in windows of this many frames.
const WINDOW: usize = 60;
const MAX_SHIPS: u16 = 64;

#[derive(Deserialize)]
pub struct Wave {
    speed: f64,
    mode: EndMode,
    count: u16,
    spacing: f64,
    mirror: Mirror,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum EndMode {
    Once,
    Loop,
    PingPong,
    Extend,
    Repeat,
}

/// A second wave, flipped about the middle of the screen.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Mirror {
    None,
    X,
    Y,
}

/// The bits of x, y and the heading of each ship, or nothing for one that is still waiting.
pub type Frame = Vec<Option<[i32; 3]>>;

/// A wave in the library's own numbers.
pub struct Flight {
    pub speed: I16F16,
    mode: Mode,
    delays: Vec<I16F16>,
    mirror: Mirror,
    middle: [I16F16; 2],
}

impl Flight {
    pub fn new(wave: &Wave, screen: Size) -> Result<Self> {
        let (speed, spacing) =
            (fixed(wave.speed, "the speed")?, fixed(wave.spacing, "the spacing")?);
        ensure!(speed > 0, "the speed must be above 0");
        ensure!(spacing >= 0, "the spacing cannot be negative");
        ensure!((1..=MAX_SHIPS).contains(&wave.count), "a wave has from 1 to {MAX_SHIPS} ships");
        let mode = match wave.mode {
            EndMode::Once => Mode::Once,
            EndMode::Loop => Mode::Loop,
            EndMode::PingPong => Mode::PingPong,
            EndMode::Extend => Mode::Extend,
            EndMode::Repeat => Mode::Repeat,
        };
        let delays = (0..wave.count).map(|ship| spacing.saturating_mul_int(ship.into())).collect();
        let middle =
            [screen.width, screen.height].map(|side| I16F16::saturating_from_num(side / 2.0));
        Ok(Self { speed, mode, delays, mirror: wave.mirror, middle })
    }

    /// The frames that it takes to show what the mode does, up to the last ship.
    pub fn duration(&self, track: Track<'_, I16F16>) -> u32 {
        let (trips, rest) = match self.mode {
            Mode::Once => (1, 30),
            Mode::Extend => (1, 90),
            _ => (4, 0),
        };
        let last_delay = self.delays.last().copied().unwrap_or_default();
        let frames = frames_to_cover(last_delay, self.speed, 1)
            + frames_to_cover(track.length(), self.speed, trips);
        u32::try_from(frames + rest).unwrap_or(u32::MAX)
    }

    /// Frame 0 is before the first step, as in `curveride trace`.
    pub fn window(&self, track: Track<'_, I16F16>, first_frame: u32) -> Vec<Frame> {
        let mut frames = vec![Frame::new(); WINDOW];
        for route in self.routes(track) {
            for &delay in &self.delays {
                let mut ship = Follower::new(self.speed, self.mode).delayed(delay);
                ship.skip(route, first_frame);
                let mut pose = ship.pose(route);
                for frame in &mut frames {
                    let (x, y) = (pose.position.x.to_bits(), pose.position.y.to_bits());
                    frame.push((!ship.is_waiting()).then_some([
                        x,
                        y,
                        pose.heading.to_bits().into(),
                    ]));
                    pose = ship.step(route).pose;
                }
            }
        }
        frames
    }

    fn routes<'a>(&self, track: Track<'a, I16F16>) -> impl Iterator<Item = Placed<'a, I16F16>> {
        let mirrored = match self.mirror {
            Mirror::None => None,
            Mirror::X => Some(track.placed().mirror_x(self.middle[0])),
            Mirror::Y => Some(track.placed().mirror_y(self.middle[1])),
        };
        std::iter::once(track.placed()).chain(mirrored)
    }
}
