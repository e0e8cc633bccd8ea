//! What an element takes from those around it.

use std::sync::Arc;

use kurbo::{Affine, Size};
use roxmltree::Node;

use super::elements::passes_conditions;
use super::names::Names;
use super::style::Style;
use super::units::Units;
use crate::diagnostic::Diagnostic;
use crate::files::xml::OwnAttributes;
use crate::properties::Properties;
use crate::tags::{Name, Tags};

#[derive(Clone)]
pub(super) struct Context {
    pub transform: Affine,
    pub units: Units,
    /// `display: none`, which nothing inside can undo.
    pub undisplayed: bool,
    /// `visibility: hidden`, which something inside can.
    pub invisible: bool,
    pub group: Option<Name>,
    pub tags: Tags,
    /// The properties of the `use` elements that show it.
    pub lent: Properties,
    /// The names of a `use` whose copy is one shape.
    pub copy: Option<Names>,
    /// The name and the properties of the groups that hold one shape, for a circle to take.
    pub wrapper: (Option<Name>, Properties),
    pub nest: usize,
    /// Why `transform` may be wrong.
    pub doubt: Option<Arc<Diagnostic>>,
    pub is_used: bool,
    /// Whether `transform` depends on a bounding box, and so changes if the shape does.
    pub depends_on_box: bool,
}

impl Context {
    pub fn new(viewport: Size) -> Self {
        Self {
            transform: Affine::IDENTITY,
            units: Units::new(viewport),
            undisplayed: false,
            invisible: false,
            group: None,
            tags: Tags::default(),
            lent: Properties::default(),
            copy: None,
            wrapper: Default::default(),
            nest: 0,
            doubt: None,
            is_used: false,
            depends_on_box: false,
        }
    }

    /// Takes on an element's visibility and font size.
    pub fn inherit(&mut self, node: Node<'_, '_>, style: &Style) {
        let keyword = |name| {
            let value = style.values(name).next().or(node.own(name));
            value.unwrap_or("inherit").trim().to_ascii_lowercase()
        };
        self.undisplayed |= keyword("display") == "none" || !passes_conditions(node);
        self.invisible = match keyword("visibility").as_str() {
            "inherit" | "unset" => self.invisible,
            value => matches!(value, "hidden" | "collapse"),
        };
        let attribute = node.own("font-size").map(|size| ("font-size", size));
        self.units.font_size = match style.all().find(|it| it.0.starts_with("font")).or(attribute) {
            _ if style.doubt(|name| name.starts_with("font")).is_some() => None,
            Some(("font", shorthand)) => self.units.child_font(shorthand),
            Some((_, size)) => self.units.child_font_size(size),
            None => self.units.font_size,
        };
    }
}
