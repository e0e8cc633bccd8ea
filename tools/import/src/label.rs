//! What a reader knows of a path or a point.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place, quoted};
use crate::properties::Properties;
use crate::tags::{Name, Tags};

/// All that is known of a path or a point besides its geometry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    /// What the editor shows.
    pub name: Option<Name>,
    /// The id behind an Inkscape label, or the path to a Godot node.
    pub alias: Option<Name>,
    /// The nearest `use`, group or layer that has a name.
    pub group: Option<Name>,
    pub hidden: bool,
    /// Whether ends that meet make a loop, for a format that has no other way to say so.
    pub loops_if_ends_meet: bool,
    pub place: Place,
    pub tags: Tags,
    pub properties: Properties,
    /// Which LDtk level it is in. Each has coordinates of its own.
    pub space: usize,
    /// The number of the point that the same object gave, as a circle gives its centre.
    pub own_point: Option<usize>,
    /// The innermost group, layer or node that holds it, as a position in `Findings::nests`.
    pub nest: usize,
    /// Of a point: whether its object is a path too, as an LDtk entity with a patrol is.
    pub never_marker: bool,
    /// Of a Godot marker: the id of the nearest path above it, which alone can own it.
    pub under_path: Option<Name>,
    /// Of a shape that is a path only when it is chosen: what kind of thing it is.
    pub on_request: Option<&'static str>,
    /// The error to give in place of its position, if something that is not understood may move it.
    pub doubt: Option<Arc<Diagnostic>>,
    #[cfg(feature = "files")]
    pub element: Option<Arc<SvgElement>>,
}

impl Label {
    /// Its doubt, which a whole group may share, as an error of its own.
    pub fn with_doubt_named(self, kind: &str) -> Self {
        let named = |doubt: &Diagnostic| {
            let subject = match (&self.name, self.place.line) {
                (Some(name), _) => format!("{kind} {}", quoted(name)),
                (None, line) => format!("the {kind} on line {}", line.unwrap_or(1)),
            };
            Arc::new(doubt.place.says(format!("cannot place {subject}: {}", doubt.cause)))
        };
        Self { doubt: self.doubt.as_deref().map(named), ..self }
    }
}

/// The SVG element that a path or a point came from.
#[cfg(feature = "files")]
#[derive(Clone, Copy, Debug)]
pub struct SvgElement {
    /// Its `roxmltree::NodeId`.
    pub node: u32,
    /// From its own coordinates to pixels, before any fit or scale.
    pub transform: kurbo::Affine,
    /// Whether a `use` or an `mpath` brought it here.
    pub is_used: bool,
    /// Whether CSS sets its geometry, or a transform depends on its bounding box.
    pub is_styled: bool,
}
