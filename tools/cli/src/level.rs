//! What `info` shows below its table: waypoints, markers, properties and points.

use std::io::{self, Write};

use curveride::{I16F16, Route, Track};
use curveride_import::{Marker, Path, Point, Properties};
use serde::Serialize;

use crate::terminal::printable;

/// A path that cannot be baked has no waypoints and no markers.
#[derive(Serialize)]
pub struct PathDetails<'a> {
    waypoints: Vec<f64>,
    markers: Vec<MarkerRow<'a>>,
    properties: &'a Properties,
}

#[derive(Serialize)]
struct MarkerRow<'a> {
    name: &'a str,
    distance: f64,
}

#[derive(Serialize)]
pub struct PointRow<'a> {
    name: &'a str,
    position: [f64; 2],
    properties: &'a Properties,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl<'a> PathDetails<'a> {
    pub fn new(path: &'a Path, track: Option<Track<'_, I16F16>>, markers: &[Marker<'a>]) -> Self {
        let waypoints =
            track.iter().flat_map(|track| (0..).map_while(|number| track.waypoint(number)));
        let markers = markers.iter();
        Self {
            waypoints: waypoints.map(|distance| tidy(distance.to_num())).collect(),
            markers: markers
                .map(|it| MarkerRow { name: it.name(), distance: tidy(it.distance().to_num()) })
                .collect(),
            properties: path.properties(),
        }
    }

    pub fn write(&self, out: &mut impl Write, path: &Path) -> io::Result<()> {
        let tags = [
            ("level", path.level()),
            ("layer", path.layer()),
            ("class", path.class()),
            ("id", path.id()),
        ];
        let tags = tags
            .into_iter()
            .filter_map(|(key, value)| Some(format!("  {key}:{}", printable(value?))));
        let name = path.name().map_or(String::new(), |name| format!(" {}", printable(name)));
        writeln!(out, "\npath {}{name}{}", path.number(), tags.collect::<String>())?;
        if !self.waypoints.is_empty() {
            let distances: Vec<_> = self.waypoints.iter().map(|it| format!("{it:.2}")).collect();
            writeln!(out, "  waypoints at {}", distances.join(", "))?;
        }
        for MarkerRow { name, distance } in &self.markers {
            let name = if name.is_empty() { "-" } else { name };
            writeln!(out, "  marker {} at {distance:.2}", printable(name))?;
        }
        write_properties(out, self.properties)
    }
}

impl<'a> PointRow<'a> {
    pub fn new(point: &'a Point) -> Self {
        Self {
            name: point.name().unwrap_or_default(),
            position: point.position().map(tidy),
            properties: point.properties(),
            error: point.check().err().map(|it| it.to_string()),
        }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (name, [x, y]) = (if self.name.is_empty() { "-" } else { self.name }, self.position);
        writeln!(out, "point {} at ({x:.2}, {y:.2})", printable(name))?;
        write_properties(out, self.properties)
    }
}

fn write_properties(out: &mut impl Write, properties: &Properties) -> io::Result<()> {
    properties
        .iter()
        .try_for_each(|it| writeln!(out, "  {} = {}", printable(it.name()), it.value()))
}

/// Six decimals are finer than a track's 1/65536. Adding zero turns -0 into 0.
pub fn tidy(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}
