//! A scene as a PNG or a GIF.

use std::io;

use curveride_draw::{Canvas, Gif, palette};

use super::scene::{LINE_WIDTH, RATE, SHIP_RADIUS, Scene, WAYPOINT_RADIUS};
use super::size::{HEIGHT, WIDTH};

/// A still picture shows each ship at up to this many moments, evenly spaced in time.
const SHIPS_IN_A_STILL: usize = 8;

pub fn png(scene: &Scene) -> io::Result<Vec<u8>> {
    let mut canvas = backdrop(scene);
    for ride in &scene.rides {
        let moments = ride.poses[..=ride.arrival].iter();
        for &(position, heading) in moments.step_by(scene.pictures.div_ceil(SHIPS_IN_A_STILL)) {
            canvas.ship(position, heading, SHIP_RADIUS, ride.color);
        }
    }
    canvas.png()
}

pub fn gif(scene: &Scene) -> io::Result<Vec<u8>> {
    let backdrop = backdrop(scene);
    let mut gif = Gif::new(Vec::new(), WIDTH, HEIGHT, RATE)?;
    for picture in 0..scene.pictures {
        let mut canvas = backdrop.clone();
        for ride in &scene.rides {
            let (position, heading) = ride.poses[picture];
            canvas.ship(position, heading, SHIP_RADIUS, ride.color);
        }
        gif.push(&canvas)?;
    }
    gif.finish()
}

fn backdrop(scene: &Scene) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, HEIGHT);
    for line in &scene.lines {
        canvas.polyline(line.points.iter().copied(), LINE_WIDTH, line.color);
        for &waypoint in &line.waypoints {
            canvas.dot(waypoint, WAYPOINT_RADIUS, line.color);
        }
    }
    for &diamond in &scene.markers {
        canvas.polygon(diamond, palette::INK);
    }
    for (corner, text, color) in &scene.labels.texts {
        canvas.text(*corner, text, *color);
    }
    canvas
}
