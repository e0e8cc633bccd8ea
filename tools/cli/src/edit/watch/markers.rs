//! Which points are markers on a path. The importer decides, so that the page agrees with the game.

use curveride::I16F16;
use curveride_import::{Drawing, Path};
use kurbo::{Affine, Point};

use super::Drawn;
use crate::edit::snapshot::Snapshot;
use crate::edit::svg::path_data;

/// For each point, its distance along the path if it is a marker on it.
pub fn distances(snapshot: &Snapshot, drawn: &Drawn, points: &[Point]) -> Vec<Option<I16F16>> {
    if snapshot.svg.is_err() {
        // Nothing can have been edited, and a smoothed path has markers that only its drawing knows.
        let path = drawn.origin.and_then(|origin| snapshot.drawing.paths().get(origin));
        return along(path, snapshot.level.markers.iter().map(|marker| marker.origin));
    }
    let data = path_data(&drawn.shape.curves(), drawn.shape.closed, Affine::IDENTITY);
    let circles = points.iter().map(|Point { x, y }| {
        format!(r#"<circle data-name="point" cx="{x}" cy="{y}" r="1" data-curveride-point=""/>"#)
    });
    let svg = format!(r#"<svg><path d="{data}"/>{}</svg>"#, circles.collect::<String>());
    let drawing = Drawing::from_bytes(svg.as_bytes(), &snapshot.bake_options).ok();
    along(drawing.as_ref().and_then(|it| it.paths().first()), (0..points.len()).map(Some))
}

fn along(path: Option<&Path>, points: impl Iterator<Item = Option<usize>>) -> Vec<Option<I16F16>> {
    let markers = path.and_then(|path| path.markers().ok()).unwrap_or_default();
    let distance = |index| {
        let marker = markers.iter().find(|marker| Some(marker.point().number() - 1) == index);
        marker.map(|marker| marker.distance())
    };
    points.map(distance).collect()
}
