//! An element's lengths and view box, from CSS or from its attributes.
//!
//! A value that a browser would ignore is ignored, with a warning. One that it may understand, and we
//! do not, is a doubt: an error on each path that it may move.

use std::fmt::Display;
use std::sync::Arc;

use kurbo::{Affine, Point, Size};
use roxmltree::Node;
use svgtypes::{Align, AspectRatio, ViewBox};

use super::elements::{has_geometry_property, is_geometry_property, tag};
use super::names::Names;
use super::style::Style;
use super::units::{Axis, Units};
use crate::diagnostic::{Diagnostic, quoted};
use crate::files::text::finite_number;
use crate::files::xml::OwnAttributes;
use crate::findings::Findings;
use crate::source::Source;

/// Where a value was written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    Css,
    Attribute,
}

pub(super) struct Attributes<'a, 'input> {
    pub node: Node<'a, 'input>,
    pub style: &'a Style,
    pub units: Units,
    pub source: &'a Source,
    pub findings: &'a mut Findings,
    /// The first doubt.
    pub doubt: &'a mut Option<Arc<Diagnostic>>,
}

impl Attributes<'_, '_> {
    pub fn doubt(&mut self, cause: impl Display) {
        let place = || self.source.line_of(self.node.range().start);
        self.doubt.get_or_insert_with(|| Arc::new(place().says(cause)));
    }

    /// Takes up the doubt about a rule that may set one of some properties.
    pub fn doubt_rules(&mut self, is_wanted: impl Fn(&str) -> bool) {
        if self.doubt.is_none() {
            *self.doubt = self.style.doubt(is_wanted).map(Arc::new);
        }
    }

    pub fn warn(&mut self, attribute: &str, cause: impl Display) {
        self.warn_within(attribute, 0, cause);
    }

    /// Warns about the byte at `offset` in an attribute's value.
    pub fn warn_within(&mut self, attribute: &str, offset: usize, cause: impl Display) {
        let (source, node) = (self.source, self.node);
        self.findings.warn(|| {
            let found = node.own_node(attribute);
            let at = found.map_or(node.range().start, |found| {
                // The parser has made each CRLF one space. An entity has no place of its own.
                let range = found.range_value();
                match source.text.get(range.clone()).filter(|raw| !raw.contains('&')) {
                    Some(raw) => {
                        let is_kept = |at: &usize| !raw.as_bytes()[*at..].starts_with(b"\r\n");
                        range.start
                            + (0..raw.len()).filter(is_kept).nth(offset).unwrap_or(raw.len())
                    }
                    None => range.start,
                }
            });
            match Names::of(node).shown {
                Some(name) => source.says_at(at, format!("in {}: {cause}", quoted(&name))),
                None => source.says_at(at, cause),
            }
        });
    }

    /// The strongest value that is valid. CSS is stronger than an attribute.
    pub fn parsed<T>(
        &mut self,
        name: &str,
        parse: impl Fn(&str, Syntax) -> Option<T>,
    ) -> Option<T> {
        let (style, node) = (self.style, self.node);
        let css_applies = !is_geometry_property(name) || has_geometry_property(tag(node), name);
        self.doubt_rules(|it| css_applies && it == name);
        let css = style.values(name).filter(|_| css_applies).map(|text| (text, Syntax::Css));
        for (text, syntax) in css.chain(node.own(name).map(|text| (text.trim(), Syntax::Attribute)))
        {
            if matches!(text, "" | "auto") {
                return None;
            }
            if let Some(value) = parse(text, syntax) {
                return Some(value);
            }
            let is_invalid = match syntax {
                // CSS needs the units and the commas that the attribute can do without.
                Syntax::Css => {
                    name.starts_with("transform")
                        && (parse(text, Syntax::Attribute).is_some() || calls_no_transform(text))
                }
                Syntax::Attribute => !may_be_css(text),
            };
            let (attribute, text) =
                (if syntax == Syntax::Css { "style" } else { name }, quoted(text));
            if !is_invalid {
                self.doubt(format!("the `{name}` {text} is not supported; use plain numbers"));
                break;
            }
            self.warn(attribute, format!("ignored `{name}`, since {text} is not valid"));
        }
        None
    }

    /// A width, height or radius, which cannot be negative.
    pub fn length(&mut self, name: &str, axis: Axis) -> Option<f64> {
        let units = self.units;
        self.parsed(name, |text, _| units.pixels(text, axis).filter(|&pixels| pixels >= 0.0))
    }

    pub fn point(&mut self, x: &str, y: &str) -> Point {
        let units = self.units;
        let mut coordinate =
            |name, axis| self.parsed(name, |text, _| units.pixels(text, axis)).unwrap_or(0.0);
        Point::new(coordinate(x, Axis::X), coordinate(y, Axis::Y))
    }

    pub fn view_box(&mut self) -> Option<ViewBox> {
        self.parsed("viewBox", |text, _| text.parse().ok())
    }

    /// The root's size in pixels. A share of the window, whose size is unknown, stands for the view box's own size.
    pub fn page_size(&mut self, view_box: Option<ViewBox>) -> Size {
        let units = self.units;
        let natural = view_box.map_or(units.viewport, |view| Size::new(view.w, view.h));
        let mut extent = |name, axis, natural| {
            let pixels = |text: &str, _| match ["%", "vw", "vh"]
                .iter()
                .find_map(|unit| text.strip_suffix(unit))
            {
                Some(share) => Some(if finite_number(share)? > 0.0 { natural } else { 0.0 }),
                None => units.pixels(text, axis).filter(|&pixels| pixels >= 0.0),
            };
            self.parsed(name, pixels).filter(|&pixels| pixels > 0.0)
        };
        match (extent("width", Axis::X, natural.width), extent("height", Axis::Y, natural.height)) {
            (Some(width), Some(height)) => Size::new(width, height),
            (Some(width), None) => Size::new(width, width * natural.height / natural.width),
            (None, Some(height)) => Size::new(height * natural.width / natural.height, height),
            (None, None) => natural,
        }
    }

    /// The map that puts a view box in a viewport, and the size that percentages are then of.
    pub fn viewport(&mut self, view_box: Option<ViewBox>, size: Size) -> (Affine, Size) {
        let Some(view) = view_box else { return (Affine::IDENTITY, size) };
        let aspect: AspectRatio =
            self.parsed("preserveAspectRatio", |text, _| text.parse().ok()).unwrap_or_default();
        let (mut scale_x, mut scale_y) = (size.width / view.w, size.height / view.h);
        if aspect.align != Align::None {
            scale_x = if aspect.slice { scale_x.max(scale_y) } else { scale_x.min(scale_y) };
            scale_y = scale_x;
        }
        // How much of the spare room goes before the drawing.
        let (before_x, before_y) = match aspect.align {
            Align::None | Align::XMinYMin => (0.0, 0.0),
            Align::XMidYMin => (0.5, 0.0),
            Align::XMaxYMin => (1.0, 0.0),
            Align::XMinYMid => (0.0, 0.5),
            Align::XMidYMid => (0.5, 0.5),
            Align::XMaxYMid => (1.0, 0.5),
            Align::XMinYMax => (0.0, 1.0),
            Align::XMidYMax => (0.5, 1.0),
            Align::XMaxYMax => (1.0, 1.0),
        };
        let x = (size.width - view.w * scale_x) * before_x - view.x * scale_x;
        let y = (size.height - view.h * scale_y) * before_y - view.y * scale_y;
        (Affine::new([scale_x, 0.0, 0.0, scale_y, x, y]), Size::new(view.w, view.h))
    }
}

/// Whether an attribute's value is a calculation, or a length in some unit.
fn may_be_css(text: &str) -> bool {
    let number = text.trim_end_matches(|it: char| it.is_ascii_alphabetic());
    let text = text.to_ascii_lowercase();
    (number.len() < text.len()
        && number.parse::<f64>().is_ok_and(|it| it >= 0.0 || !text.ends_with("px")))
        || ["calc(", "var(", "env(", "min(", "max(", "clamp("].iter().any(|it| text.contains(it))
}

/// Whether a value starts with a function that is no transform, and cannot stand for one.
fn calls_no_transform(text: &str) -> bool {
    const STEMS: &str = "matrix translate scale rotate skew perspective transform var env attr if calc min max clamp --";
    let text = text.to_ascii_lowercase();
    let name = text.split_once('(').map(|(name, _)| name).filter(|name| !name.contains(' '));
    name.is_some_and(|name| !STEMS.split(' ').any(|stem| name.starts_with(stem)))
}
