//! Rewriting some subpaths of a `d` attribute, and leaving the text of the others.

use curveride_import::{Drawing, Options};
use kurbo::Point;
use roxmltree::Node;
use svgtypes::{PathParser, PathSegment};

use super::markup::plain_attribute;

/// The text of one subpath, with the white space after it.
pub struct Subpath<'text> {
    text: &'text str,
    /// Where the pen is before it, if it starts with anything but an absolute move.
    relative_to: Option<Point>,
    /// Whether the importer makes a path of it.
    pub has_length: bool,
}

pub enum Change {
    Keep,
    Replace(String),
    Delete,
}

/// Fails, with the reason, if the data cannot be taken apart safely.
pub fn split<'text>(path: Node<'_, 'text>) -> Result<Vec<Subpath<'text>>, &'static str> {
    let data = plain_attribute(path, "d").ok_or("It has no path data of its own.")?;
    let written = texts(&path.document().input_text()[data.range_value()]);
    let parsed = texts(data.value());
    if written.len() != parsed.len() {
        return Err("Its path data comes from an XML entity.");
    }
    let mut pen = Point::ZERO;
    let subpaths = written.into_iter().zip(parsed).map(|(text, parsed)| {
        let relative_to = (!parsed.trim_start().starts_with('M')).then_some(pen);
        let alone = format!("M {} {} {parsed}", pen.x, pen.y);
        pen = end_of(&alone)
            .ok_or("Its path data has an error, and what follows it would be lost.")?;
        let drawing = Drawing::from_path_data(&alone, &Options::new());
        Ok(Subpath {
            text,
            relative_to,
            has_length: drawing.is_ok_and(|it| !it.paths().is_empty()),
        })
    });
    subpaths.collect()
}

/// The attribute's new text. There is one change for each subpath that has length.
pub fn join(subpaths: &[Subpath<'_>], changes: impl IntoIterator<Item = Change>) -> String {
    let mut changes = changes.into_iter();
    let mut data = String::new();
    let mut has_pen_moved = false;
    for subpath in subpaths {
        let change = if subpath.has_length { changes.next() } else { None };
        let is_kept = matches!(change, None | Some(Change::Keep));
        match change.unwrap_or(Change::Keep) {
            Change::Keep => {
                if let Some(pen) = subpath.relative_to.filter(|_| has_pen_moved) {
                    data += &format!("M {} {} ", pen.x, pen.y);
                }
                data += subpath.text;
            }
            Change::Replace(new) => {
                data += &new;
                data += &subpath.text[subpath.text.trim_end().len()..];
            }
            Change::Delete => {}
        }
        has_pen_moved = !is_kept;
    }
    data
}

/// A subpath starts at a move, and at any command after a close.
fn texts(data: &str) -> Vec<&str> {
    let mut starts = vec![0];
    let mut last_command = None;
    let mut is_in_reference = false;
    for (at, character) in data.char_indices() {
        is_in_reference = character == '&' || (is_in_reference && character != ';');
        let command = character.to_ascii_uppercase();
        if !is_in_reference && "MZLHVCSQTA".contains(command) {
            if last_command.is_some_and(|last| command == 'M' || (last == 'Z' && command != 'Z')) {
                starts.push(at);
            }
            last_command = Some(command);
        }
    }
    let ends = starts.iter().skip(1).copied().chain([data.len()]);
    starts.iter().zip(ends).map(|(&start, end)| &data[start..end]).collect()
}

/// Where path data leaves the pen, or nothing if it has an error.
fn end_of(data: &str) -> Option<Point> {
    let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
    for command in PathParser::from(data) {
        let command = command.ok()?;
        let origin = if command.is_abs() { Point::ZERO } else { pen };
        pen = match command {
            PathSegment::ClosePath { .. } => start,
            PathSegment::HorizontalLineTo { x, .. } => Point::new(origin.x + x, pen.y),
            PathSegment::VerticalLineTo { y, .. } => Point::new(pen.x, origin.y + y),
            PathSegment::MoveTo { x, y, .. }
            | PathSegment::LineTo { x, y, .. }
            | PathSegment::CurveTo { x, y, .. }
            | PathSegment::SmoothCurveTo { x, y, .. }
            | PathSegment::Quadratic { x, y, .. }
            | PathSegment::SmoothQuadratic { x, y, .. }
            | PathSegment::EllipticalArc { x, y, .. } => origin + (x, y),
        };
        if matches!(command, PathSegment::MoveTo { .. }) {
            start = pen;
        }
    }
    Some(pen)
}
