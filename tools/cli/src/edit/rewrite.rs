//! The file as a save would leave it.

use anyhow::{Result, anyhow, ensure};
use kurbo::Point;

use super::level::{Level, LevelPath};
use super::shape::quantized;
use super::snapshot::Snapshot;
use crate::input::Input;

/// The bytes of `base` with the changes in `level`, and those bytes as they read back.
///
/// A style sheet can move or hide a new element in ways that no writer foresees, so the result is
/// read again, and refused unless it gives exactly the level.
pub fn rewrite(base: &Snapshot, level: &Level, input: &Input) -> Result<(Vec<u8>, Snapshot)> {
    let svg = base.svg.as_ref().map_err(|reason| anyhow!("{reason}"))?;
    let bytes = svg.with_changes(&base.drawing, &base.level, level)?;
    let written = Snapshot::from_svg(&bytes, input)?;

    let paths: Vec<_> = level.paths.iter().filter(|path| path.shape.has_length()).collect();
    let mut unmatched: Vec<_> =
        written.level.paths.iter().filter(|path| path.shape.has_length()).collect();
    for path in paths {
        let index = unmatched.iter().position(|read| reads_back_as(path, read));
        unmatched.remove(index.ok_or_else(|| not_as_drawn(&path.name))?);
    }
    ensure!(unmatched.is_empty(), "the change would uncover another shape in the file");
    let is_near = |one: Point, other: Point| quantized(one) == quantized(other);
    for marker in &level.markers {
        let mut read = written.level.markers.iter();
        if !read.any(|read| read.name == marker.name && is_near(read.at, marker.at)) {
            return Err(not_as_drawn(&marker.name));
        }
    }
    Ok((bytes, written))
}

pub fn reads_back_as(path: &LevelPath, read: &LevelPath) -> bool {
    // A node that happens to lie near the spline is read as a spline node, so compare the handles
    // as they were written, before the spline replaces them.
    path.name == read.name
        && path.shape.closed == read.shape.closed
        && path.shape.nodes.len() == read.shape.nodes.len()
        && [path.shape.curves(), path.shape.curves_as_stored()]
            .contains(&read.shape.curves_as_stored())
}

fn not_as_drawn(name: &str) -> anyhow::Error {
    anyhow!("{name:?} would not read back as it is drawn; a style rule in the file may move it")
}
