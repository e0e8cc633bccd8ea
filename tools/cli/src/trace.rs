//! `curveride trace`.

use std::io::Write;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use curveride::{Follower, I16F16, Mode};
use curveride_import::parse_number;

use crate::input::Input;
use crate::motion::{frames_to_cover, speed};
use crate::tell;

#[derive(Args)]
pub struct Trace {
    /// Pixels a frame. A negative speed backs up
    #[arg(long, value_parser = speed, allow_negative_numbers = true)]
    speed: I16F16,
    /// The last frame to print; frame 0 is the start [default: one trip]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Where to start: a distance along the path, or `end`
    #[arg(long, value_name = "DISTANCE|end", default_value = "0", value_parser = start, allow_negative_numbers = true)]
    from: Start,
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
    Extend,
    Repeat,
}

#[derive(Clone, Copy)]
enum Start {
    Distance(I16F16),
    End,
}

fn start(text: &str) -> Result<Start, &'static str> {
    if text == "end" {
        return Ok(Start::End);
    }
    let distance = parse_number(text).ok().and_then(I16F16::checked_from_num);
    distance.map(Start::Distance).ok_or("expected `end`, or a distance of at most 32,767")
}

impl Trace {
    pub fn run(&self, out: &mut impl Write) -> Result<()> {
        let drawing = self.input.read()?;
        let path = self.input.only(&drawing)?;
        let mut pieces = Vec::new();
        let track = path.bake::<I16F16>(&mut pieces)?;
        let length = track.length();
        let from = if let Start::Distance(distance) = self.from { distance } else { length };
        let (mode, legs) = match self.mode {
            EndMode::Once => (Mode::Once, 1),
            EndMode::Loop => (Mode::Loop, 1),
            EndMode::PingPong => (Mode::PingPong, 2),
            EndMode::Extend => (Mode::Extend, 1),
            EndMode::Repeat => (Mode::Repeat, 1),
        };
        let mut trip = length;
        if mode != Mode::Extend {
            ensure!(
                from >= 0 && from <= length,
                "--from {from} is off the path, whose length is {length}"
            );
        }
        if mode == Mode::Once && self.speed != 0 {
            let (ahead, other_end) =
                if self.speed < 0 { (from, "end") } else { (length - from, "0") };
            match ahead == 0 {
                true => tell(
                    "hint",
                    format!(
                        "it starts at the end that it heads for, so it never moves; try --from {other_end}"
                    ),
                ),
                false => trip = ahead,
            }
        }
        let frames = self.frames.unwrap_or(frames_to_cover(trip, self.speed, legs));

        writeln!(out, "frame,x,y,heading,distance")?;
        let mut follower = Follower::new(self.speed, mode);
        if from != 0 {
            follower.seek(track, from);
        }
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
