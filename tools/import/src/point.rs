//! A place that a designer has marked.

use std::fmt::Display;

use crate::diagnostic::{Diagnostic, quoted};
use crate::findings::Label;
use crate::properties::Properties;

/// A Tiled point, an LDtk entity, a Godot `Marker2D` or `Position2D`, or the centre of a named SVG
/// circle or ellipse. It is scaled and fitted with the paths.
#[derive(Clone, Debug)]
pub struct Point {
    pub(crate) number: usize,
    pub(crate) label: Label,
    pub(crate) position: kurbo::Point,
}

impl Point {
    /// Its position among the drawing's points, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The name that its editor shows. Only a point with a name can be a [`Marker`](crate::Marker).
    pub fn name(&self) -> Option<&str> {
        self.label.name.as_deref()
    }

    /// Where it is, as `[x, y]`.
    pub fn position(&self) -> [f64; 2] {
        [self.position.x, self.position.y]
    }

    /// Whether it, or a group, layer or node above it, is hidden.
    pub fn is_hidden(&self) -> bool {
        self.label.hidden
    }

    /// Its properties.
    pub fn properties(&self) -> &Properties {
        &self.label.properties
    }

    /// An error at its place in its file, which reads `point "name" {predicate}`.
    pub fn error(&self, predicate: impl Display) -> Diagnostic {
        let name = self.name().map_or_else(|| self.number.to_string(), quoted);
        self.label.place.says(format!("point {name} {predicate}"))
    }
}
