//! A scene as an SVG file that plays by itself.

use std::io::{self, Write};

use curveride_draw::{Canvas, Color, Point, palette};

use super::scene::{LINE_WIDTH, RATE, Ride, SHIP_RADIUS, Scene, Ship, WAYPOINT_RADIUS};
use super::size::{HEIGHT, WIDTH};

pub fn animated(scene: &Scene) -> io::Result<Vec<u8>> {
    let mut svg = Vec::new();
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}">"#
    )?;
    writeln!(svg, r#"<rect width="100%" height="100%" fill="{}"/>"#, hex(palette::BACKGROUND))?;
    for line in &scene.lines {
        let color = hex(line.color);
        let stroke =
            format!(r#"stroke="{color}" stroke-width="{LINE_WIDTH}" stroke-linejoin="round""#);
        writeln!(svg, r#"<polyline fill="none" {stroke} points="{}"/>"#, listed(&line.points))?;
        for (x, y) in &line.waypoints {
            writeln!(
                svg,
                r#"<circle cx="{x:.2}" cy="{y:.2}" r="{WAYPOINT_RADIUS}" fill="{color}"/>"#
            )?;
        }
    }
    for diamond in &scene.markers {
        writeln!(svg, r#"<polygon points="{}" fill="{}"/>"#, listed(diamond), hex(palette::INK))?;
    }
    for ((x, top), text, color) in &scene.labels.texts {
        let baseline = top + Canvas::CHARACTER_SIZE.1 * 0.8;
        let style = format!(r#"font-family="monospace" font-size="11.5" fill="{}""#, hex(*color));
        writeln!(svg, r#"<text x="{x:.2}" y="{baseline:.2}" {style}>{}</text>"#, escaped(text))?;
    }
    for ride in &scene.rides {
        write_ship(&mut svg, ride, scene.pictures)?;
    }
    writeln!(svg, "</svg>")?;
    Ok(svg)
}

/// A viewer that plays nothing shows the ship at its start.
fn write_ship(svg: &mut Vec<u8>, ride: &Ride, pictures: usize) -> io::Result<()> {
    const OFF_THE_PAGE: Ship = ((-99.0, -99.0), 0.0);
    let poses = (0..pictures).map(|picture| ride.at(picture).unwrap_or(OFF_THE_PAGE));
    let places: Vec<_> = poses.clone().map(|((x, y), _)| format!("{x:.2} {y:.2}")).collect();
    let headings: Vec<_> = poses.map(|(_, it)| format!("{:.1}", it.to_degrees())).collect();
    let seconds = pictures as f32 / f32::from(RATE);
    for (kind, values) in [("translate", places), ("rotate", headings)] {
        writeln!(svg, r#"<g transform="{kind}({})">"#, values[0])?;
        let timing = format!(r#"calcMode="discrete" dur="{seconds:.3}s" repeatCount="indefinite""#);
        let values = values.join(";");
        writeln!(
            svg,
            r#"<animateTransform attributeName="transform" type="{kind}" {timing} values="{values}"/>"#
        )?;
    }
    let corners = Canvas::SHIP
        .map(|(ahead, aside)| format!("{},{}", ahead * SHIP_RADIUS, aside * SHIP_RADIUS));
    writeln!(svg, r#"<polygon points="{}" fill="{}"/></g></g>"#, corners.join(" "), hex(ride.color))
}

fn listed(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.2},{y:.2}")).collect::<Vec<_>>().join(" ")
}

fn hex(color: Color) -> String {
    let [red, green, blue] = palette::channels(color);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// For the content of an element. No text from a file goes anywhere else.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
