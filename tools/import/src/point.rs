//! A place that a designer has marked.

use std::fmt::Display;

use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::label::Label;
use crate::properties::Properties;
use crate::reserved::Reserved;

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

    /// The name that its editor shows.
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

    /// Checks that its position is known.
    ///
    /// # Errors
    /// If something that the reader does not understand may move it.
    pub fn check(&self) -> Result<()> {
        self.label.doubt.as_deref().map_or(Ok(()), |doubt| Err(doubt.clone()))
    }

    /// An error at its place in its file, which reads `point "name" {predicate}`.
    pub fn error(&self, predicate: impl Display) -> Diagnostic {
        self.label.place.says(format!("{} {predicate}", self.title()))
    }

    /// What a message calls it.
    pub(crate) fn title(&self) -> String {
        format!("point {}", self.name().map_or_else(|| self.number.to_string(), quoted))
    }

    /// One with no name must show by its properties that it is meant for a path.
    pub(crate) fn can_mark(&self) -> bool {
        let mut telling = Reserved::OF_A_LEG.into_iter().chain([Reserved::Path]);
        !self.label.never_marker
            && (self.name().is_some() || telling.any(|it| it.first(self.properties()).is_some()))
    }
}
