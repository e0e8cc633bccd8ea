//! A scene as a PNG or a GIF.

use std::io;

use curveride_draw::{Canvas, Gif, palette};

use super::scene::{LINE_WIDTH, RATE, SHIP_RADIUS, Scene, WAYPOINT_RADIUS};
use super::size::{HEIGHT, WIDTH};

pub fn png(scene: &Scene) -> io::Result<Vec<u8>> {
    let mut canvas = backdrop(scene);
    for &((position, heading), color) in &scene.stills {
        canvas.ship(position, heading, SHIP_RADIUS, color);
    }
    if let Some(frame) = scene.still_frame {
        canvas.text((8.0, 8.0), &format!("frame {frame}"), palette::FAINT);
    }
    canvas.png()
}

pub fn gif(scene: &Scene) -> io::Result<Vec<u8>> {
    let backdrop = backdrop(scene);
    let mut gif = Gif::new(Vec::new(), WIDTH, HEIGHT, RATE)?;
    for picture in 0..scene.pictures {
        let mut canvas = backdrop.clone();
        for ride in &scene.rides {
            if let Some((position, heading)) = ride.at(picture) {
                canvas.ship(position, heading, SHIP_RADIUS, ride.color);
            }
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
