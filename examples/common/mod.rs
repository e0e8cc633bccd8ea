//! What the examples share: curveride's types on a canvas, and the GIF file.

#![allow(dead_code, reason = "each example uses its own part")]

use std::fs;

use curveride::{Pose, Route};
use curveride_draw::{Canvas, Color, Gif};

pub type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Calls `draw` with each frame's number and a copy of the backdrop, and writes the frames to a GIF file.
pub fn record(
    file: &str,
    backdrop: &Canvas,
    frames: u32,
    mut draw: impl FnMut(u32, &mut Canvas),
) -> Outcome {
    const FRAMES_A_SECOND: u16 = 50;
    let mut gif = Gif::new(Vec::new(), backdrop.width(), backdrop.height(), FRAMES_A_SECOND)?;
    for frame in 0..frames {
        let mut canvas = backdrop.clone();
        draw(frame, &mut canvas);
        gif.push(&canvas)?;
    }
    fs::write(file, gif.finish()?).map_err(|error| format!("cannot write {file}: {error}"))?;
    println!("wrote {file}");
    Ok(())
}

/// Draws a ship at a pose.
pub fn ship(canvas: &mut Canvas, pose: Pose<f32>, radius: f32, color: Color) {
    canvas.ship(pose.position.into(), pose.heading.to_radians(), radius, color);
}

/// Draws a route as a line.
pub fn trace(canvas: &mut Canvas, route: impl Route<Scalar = f32>, width: f32, color: Color) {
    canvas.polyline(route.outline(0.05).map(Into::into), width, color);
}
