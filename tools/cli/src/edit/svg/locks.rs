//! Which shapes cannot be written back, and why.

use std::collections::HashSet;

use anyhow::Result;
use curveride::{I16F16, Segment};
use curveride_import::__private::{SvgElement, is_placed, path_element, point_element};
use curveride_import::{Drawing, Point, Reserved};
use roxmltree::{Document, Node};

use super::markup::element;
use super::names::{INKSCAPE, POINT_ATTRIBUTE};
use super::subpaths;
use crate::edit::level::Level;

const SODIPODI: &str = "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd";
const UNPLACED: &str = "Something that the importer does not understand may move it.";

pub fn apply(document: &Document<'_>, drawing: &Drawing, level: &mut Level) -> Result<()> {
    let of_paths: Vec<_> = drawing.paths().iter().map(path_element).collect();
    let of_points: Vec<_> = drawing.points().iter().map(point_element).collect();
    let all = of_paths.iter().chain(&of_points).flatten();
    let used: HashSet<_> = all.filter(|it| it.is_used).map(|it| it.node).collect();

    for siblings in level.paths.chunk_by_mut(|one, other| one.element == other.element) {
        let Some(source) = siblings[0].origin.and_then(|origin| of_paths[origin]) else { continue };
        let node = element(document, source.node)?;
        let reason = lock(node, source, &used).or_else(|| lock_on_data(node, siblings.len()));
        let count = siblings.len();
        for path in siblings {
            let imported = path.origin.map(|origin| &drawing.paths()[origin]);
            let doubt = imported.filter(|it| !is_placed(it)).map(|_| UNPLACED);
            path.locked = reason.or(doubt).map(str::to_owned);
            let segments = imported.and_then(|it| it.segments().ok()).unwrap_or_default();
            path.caution = caution(node, count, &segments);
        }
    }
    for marker in &mut level.markers {
        let Some(origin) = marker.origin else { continue };
        let Some(source) = of_points[origin] else { continue };
        let node = element(document, source.node)?;
        let point = &drawing.points()[origin];
        let reason = lock(node, source, &used).or_else(|| lock_on_art(node, point));
        marker.locked = reason.or(point.check().err().map(|_| UNPLACED)).map(str::to_owned);
    }
    Ok(())
}

fn lock(node: Node<'_, '_>, source: SvgElement, used: &HashSet<u32>) -> Option<&'static str> {
    let is_generated = node.has_attribute((SODIPODI, "type"))
        || node.has_attribute((INKSCAPE, "original-d"))
        || node.ancestors().any(|it| it.has_attribute((INKSCAPE, "path-effect")));
    if used.contains(&source.node) {
        Some(
            "It is shown by a <use> element, so its copies share one shape. Unlink them in your drawing program.",
        )
    } else if source.is_styled {
        Some(
            "CSS sets its shape, or turns it about its own box. Flatten that in your drawing program.",
        )
    } else if is_generated {
        Some(
            "Inkscape redraws it from its own settings, and would undo any change. Use Path > Object to Path there.",
        )
    } else if !source.transform.inverse().is_finite() {
        Some("Its transform squashes it flat.")
    } else {
        None
    }
}

/// A circle that the designer has put out of reach in another editor is not moved with a path, unless
/// a `path` or timing shows that it is no artwork.
fn lock_on_art(node: Node<'_, '_>, point: &Point) -> Option<&'static str> {
    if point.properties().iter().any(|it| Reserved::named(it.name()).is_some()) {
        None
    } else if node.ancestors().any(|it| it.has_attribute((SODIPODI, "insensitive"))) {
        Some("It, or its layer, is locked in your drawing program.")
    } else if point.is_hidden() && !node.has_attribute(POINT_ATTRIBUTE) {
        Some("It, or its layer, is hidden in your drawing program.")
    } else {
        None
    }
}

fn lock_on_data(node: Node<'_, '_>, path_count: usize) -> Option<&'static str> {
    if node.tag_name().name() != "path" {
        return None;
    }
    match subpaths::split(node) {
        Err(reason) => Some(reason),
        Ok(subpaths) if subpaths.iter().filter(|it| it.has_length).count() != path_count => {
            Some("Some of its subpaths could not be read.")
        }
        Ok(_) => None,
    }
}

fn caution(node: Node<'_, '_>, path_count: usize, segments: &[Segment<I16F16>]) -> Option<String> {
    let tag = node.tag_name().name();
    let cautions = [
        (tag != "path").then(|| format!("Reshaping turns this <{tag}> into a <path>.")),
        (!segments.iter().all(Segment::ends_in_waypoint))
            .then(|| "Its arcs become curves if it is reshaped, which adds waypoints.".to_owned()),
        (path_count > 1).then(|| {
            format!("It is one of {path_count} subpaths, which share a name and properties.")
        }),
    ];
    cautions.into_iter().flatten().reduce(|all, one| format!("{all} {one}"))
}
