//! `curveride trace`.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use curveride::{Angle, Follower, I16F16, Mode, Pose};
use curveride_import::stage::Stage;
use curveride_import::{Path, parse_number};
use serde_json::json;

use crate::input::Input;
use crate::motion::{frames_to_cover, speed};
use crate::stage::last_frame;
use crate::terminal::tell;

#[derive(Args)]
pub struct Trace {
    /// Print a follower as CSV, at so many pixels a frame. A negative speed backs up
    #[arg(long, value_parser = speed, allow_negative_numbers = true, required_unless_present = "stage")]
    speed: Option<I16F16>,
    /// Play the file's stage, and print a line of JSON for each ship on each frame
    #[arg(long, conflicts_with_all = ["speed", "from", "mode"])]
    stage: bool,
    /// The last frame to print; frame 0 is the start [default: one trip, or one of each wave]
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
        match self.speed {
            Some(speed) => self.follow(out, self.input.only(&drawing)?, speed),
            None => self.play(out, &drawing.stage(&self.input.chosen(&drawing)?)?),
        }
    }

    fn play(&self, out: &mut impl Write, stage: &Stage<'_>) -> Result<()> {
        stage.warnings.iter().for_each(|warning| tell("warning", warning));
        if !stage.has_waves() {
            tell(
                "hint",
                "the stage launches no ship; give a path a `start`, and a `speed` or `frames`",
            );
        }
        let frames = self.frames.map_or(Ok(last_frame(stage)), u32::try_from);
        let frames = frames.context("a stage has at most 4,294,967,295 frames")?;
        stage.run(0..=frames, |frame, ships| {
            for ship in ships {
                let Pose { position, heading } = ship.pose;
                let [x, y, heading] = [position.x, position.y, degrees(heading)].map(decimal);
                let path = json!(stage.flights[ship.flight].path.name().unwrap_or_default());
                let (twin, rank, finished) = (ship.twin, ship.rank, ship.finished);
                let markers = json!(ship.markers);
                writeln!(
                    out,
                    r#"{{"frame":{frame},"path":{path},"twin":{twin},"ship":{rank},"x":{x},"y":{y},"heading":{heading},"markers":{markers},"finished":{finished}}}"#
                )?;
            }
            Ok(())
        })
    }

    fn follow(&self, out: &mut impl Write, path: &Path, speed: I16F16) -> Result<()> {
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
        if mode == Mode::Once && speed != 0 {
            let (ahead, other_end) = if speed < 0 { (from, "end") } else { (length - from, "0") };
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
        let frames = self.frames.unwrap_or(frames_to_cover(trip, speed, legs));

        writeln!(out, "frame,x,y,heading,distance")?;
        let mut follower = Follower::new(speed, mode);
        if from != 0 {
            follower.seek(track, from);
        }
        for frame in 0..=frames {
            let pose = if frame == 0 { follower.pose(track) } else { follower.step(track).pose };
            let values =
                [pose.position.x, pose.position.y, degrees(pose.heading), follower.distance()];
            writeln!(out, "{frame},{}", values.map(decimal).join(","))?;
        }
        Ok(())
    }
}

fn degrees(heading: Angle) -> I16F16 {
    I16F16::from_bits(i32::from(heading.to_bits()) * 360)
}

/// Five decimals give a number's bits back. `fixed`'s own `Display` can be one bit out.
fn decimal(value: I16F16) -> String {
    let digits = format!("{:.5}", value.to_num::<f64>());
    digits.trim_end_matches('0').trim_end_matches('.').to_owned()
}
