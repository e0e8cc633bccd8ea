//! `curveride trace`.

use std::io::Write;

use anyhow::Result;
use clap::{Args, ValueEnum};
use curveride::{Follower, I16F16, Mode};

use crate::input::Input;
use crate::motion::{frames_to_cover, speed};

#[derive(Args)]
pub struct Trace {
    /// Pixels a frame. A negative speed backs up
    #[arg(long, value_parser = speed, allow_negative_numbers = true)]
    speed: I16F16,
    /// The last frame to print; frame 0 is the start [default: one trip]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// What happens at the end of the path
    #[arg(long, default_value = "once")]
    mode: EndMode,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, ValueEnum)]
enum EndMode {
    Once,
    Loop,
    PingPong,
}

impl Trace {
    pub fn run(&self, out: &mut impl Write) -> Result<()> {
        let drawing = self.input.read()?;
        let path = self.input.only(&drawing)?;
        let mut pieces = Vec::new();
        let track = path.bake::<I16F16>(&mut pieces)?;
        let (mode, legs) = match self.mode {
            EndMode::Once => (Mode::Once, 1),
            EndMode::Loop => (Mode::Loop, 1),
            EndMode::PingPong => (Mode::PingPong, 2),
        };
        let frames = self.frames.unwrap_or(frames_to_cover(track.length(), self.speed, legs));

        writeln!(out, "frame,x,y,heading,distance")?;
        let mut follower = Follower::new(self.speed, mode);
        for frame in 0..=frames {
            let pose = if frame == 0 { follower.pose(track) } else { follower.step(track).pose };
            let degrees = I16F16::from_bits(i32::from(pose.heading.to_bits()) * 360);
            let values = [pose.position.x, pose.position.y, degrees, follower.distance()];
            writeln!(out, "{frame},{}", values.map(decimal).join(","))?;
        }
        Ok(())
    }
}

/// Five decimals give a number's bits back. `fixed`'s own `Display` can be one bit out.
fn decimal(value: I16F16) -> String {
    let digits = format!("{:.5}", value.to_num::<f64>());
    digits.trim_end_matches('0').trim_end_matches('.').to_owned()
}
