//! One path of a drawing.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use curveride::SplineKind;

use crate::diagnostic::{Diagnostic, quoted};
use crate::label::Label;
use crate::options::Options;
use crate::outline::Outline;
use crate::point::Point;
use crate::properties::Properties;
use crate::tags::Key;

/// One unbroken path of a [`Drawing`](crate::Drawing), scaled as its options ask.
#[derive(Clone, Debug)]
pub struct Path {
    number: usize,
    pub(crate) label: Label,
    pub(crate) outline: Outline,
    pub(crate) options: Options,
    pub(crate) drawn_pixel: f64,
    /// All the drawing's.
    pub(crate) points: Arc<[Point]>,
    /// The indices of those that belong to it.
    pub(crate) marker_points: Vec<usize>,
}

impl Path {
    pub(crate) fn new(number: usize, label: Label, outline: Outline, options: Options) -> Self {
        let (points, marker_points) = (Arc::default(), Vec::new());
        Self { number, label, outline, options, drawn_pixel: 1.0, points, marker_points }
    }

    /// How long a pixel of the drawing has become, after any fit and scale.
    pub fn drawn_pixel(&self) -> f64 {
        self.drawn_pixel
    }

    /// Whether it is the outline of a circle that stands for its centre.
    pub(crate) fn is_marker_circle(&self) -> bool {
        self.label.on_request == Some("marker")
    }

    /// Its position in the drawing, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The name that its editor shows. In SVG that is its label, or else its id.
    pub fn name(&self) -> Option<&str> {
        self.label.name.as_deref()
    }

    /// Its Tiled id, its SVG id, its LDtk entity's iid, or the path to its Godot node.
    pub fn id(&self) -> Option<&str> {
        self.label.tags.values(Key::Id).next()
    }

    /// Its Tiled or SVG class, its LDtk entity, or its Godot node's type.
    pub fn class(&self) -> Option<&str> {
        self.label.tags.values(Key::Class).next()
    }

    /// The nearest layer, group or node above it that has a name.
    pub fn layer(&self) -> Option<&str> {
        self.label.tags.values(Key::Layer).next()
    }

    /// The LDtk level that it is in.
    pub fn level(&self) -> Option<&str> {
        self.label.tags.values(Key::Level).next()
    }

    /// Its properties.
    pub fn properties(&self) -> &Properties {
        &self.label.properties
    }

    /// Whether it was drawn as a closed shape. Ends that merely meet do not count.
    pub fn is_closed(&self) -> bool {
        self.outline.closed
    }

    /// Whether it, or a group, layer or node above it, is hidden.
    pub fn is_hidden(&self) -> bool {
        self.label.hidden
    }

    /// Whether it was drawn with straight lines alone, which is what smoothing applies to.
    pub fn is_polyline(&self) -> bool {
        self.outline.is_polyline()
    }

    /// Its first point.
    pub fn start(&self) -> [f64; 2] {
        let start = self.shape_at_ends().start;
        [start.x, start.y]
    }

    /// Its last point, which is the first if it is closed.
    pub fn end(&self) -> [f64; 2] {
        let shape = self.shape_at_ends();
        let end = if shape.closed { shape.start } else { shape.end() };
        [end.x, end.y]
    }

    /// The box round the curve itself, as `[left, top, right, bottom]`.
    pub fn bounds(&self) -> [f64; 4] {
        let bounds = self.shape().bounds();
        [bounds.x0, bounds.y0, bounds.x1, bounds.y1]
    }

    /// Its true length, even if it cannot be baked. A track's own length is very near this.
    pub fn length(&self) -> f64 {
        self.shape().length()
    }

    /// Only two kinds of spline can miss their first point.
    fn shape_at_ends(&self) -> Cow<'_, Outline> {
        match self.options.smooth {
            Some(SplineKind::BSpline | SplineKind::Rounded(_)) => self.shape(),
            _ => Cow::Borrowed(&self.outline),
        }
    }

    /// An error at its place in its file, which reads `path "name" {predicate}`.
    pub fn error(&self, predicate: impl Display) -> Diagnostic {
        self.label.place.says(format!("{} {predicate}", self.title()))
    }

    /// What a message calls it.
    pub(crate) fn title(&self) -> String {
        match (self.name(), self.number) {
            (Some(name), _) => format!("path {}", quoted(name)),
            (None, 1) if self.label.place.file.is_none() => "the path".to_owned(),
            (None, number) => format!("path {number}"),
        }
    }
}
