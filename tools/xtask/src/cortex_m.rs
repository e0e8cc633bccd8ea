//! `cargo xtask cortex-m`: runs `examples/cortex-m` as its README says to, and checks the poses that it logs.

use crate::firmware::{self, CORTEX_M0};
use crate::oracle::{true_length, true_point};
use crate::shell;
use anyhow::{Context, Result, ensure};
use kurbo::{CubicBez, Point};

/// The example's speed, and the default tolerance, in pixels.
const SPEED: f64 = 12.5;
const TOLERANCE: f64 = 0.125;

pub fn run() -> Result<()> {
    let mut cargo = firmware::cargo("examples/cortex-m")?;
    let log =
        shell::read(cargo.args(["run", "--release"]).args(firmware::target_arguments(CORTEX_M0)?))?;
    print!("{log}");

    let route = [
        CubicBez::new((20.0, 140.0), (30.0, 140.0), (50.0, 140.0), (60.0, 140.0)),
        CubicBez::new((60.0, 140.0), (120.0, 140.0), (200.0, 100.0), (200.0, 40.0)),
    ];
    let length = true_length(&route);
    let poses: Vec<&str> = log.lines().filter(|line| line.contains("Pose")).collect();
    let frames = (length / SPEED).ceil() as usize;
    ensure!(
        poses.len() == frames,
        "it logs {} poses, and the ride takes {frames} frames",
        poses.len()
    );
    for (line, frame) in poses.iter().zip(1..) {
        let logged = Point::new(field(line, "x: ")?, field(line, "y: ")?);
        let wanted = true_point(&route, (SPEED * f64::from(frame)).min(length));
        ensure!(
            logged.distance(wanted) <= TOLERANCE,
            "frame {frame} should be at {wanted}: {line}"
        );
    }
    println!("all {frames} poses are within {TOLERANCE} px of the curve");
    Ok(())
}

fn field(line: &str, label: &str) -> Result<f64> {
    let value =
        line.split_once(label).and_then(|(_, rest)| rest.split([',', ' ']).next()?.parse().ok());
    value.with_context(|| format!("no `{label}` in `{line}`"))
}
