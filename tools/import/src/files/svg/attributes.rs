//! An element's lengths and view box, from CSS or from its attributes. A bad value is ignored, with a warning.

use std::fmt::Display;

use kurbo::{Affine, Point, Size};
use roxmltree::Node;
use svgtypes::{Align, AspectRatio, ViewBox};

use super::style::Style;
use super::units::{Axis, Units};
use super::{shapes, tag};
use crate::diagnostic::quoted;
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
}

impl Attributes<'_, '_> {
    pub fn warn(&mut self, attribute: &str, cause: impl Display) {
        self.warn_within(attribute, 0, cause);
    }

    /// Warns about the byte at `offset` in an attribute's value.
    pub fn warn_within(&mut self, attribute: &str, offset: usize, cause: impl Display) {
        let (source, node) = (self.source, self.node);
        self.findings.warn(|| {
            let found = node.attributes().find(|candidate| candidate.name() == attribute);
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
            match super::names(node).0 {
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
        let css_applies =
            !shapes::is_geometry_property(name) || shapes::has_geometry_property(tag(node), name);
        let css = style.values(name).filter(|_| css_applies).map(|text| (text, Syntax::Css));
        for (text, syntax) in
            css.chain(node.attribute(name).map(|text| (text.trim(), Syntax::Attribute)))
        {
            if matches!(text, "" | "auto") {
                return None;
            }
            match (parse(text, syntax), syntax) {
                (Some(value), _) => return Some(value),
                (None, Syntax::Attribute) => {
                    self.warn(
                        name,
                        format!("ignored `{name}`, since {} is not valid", quoted(text)),
                    );
                }
                (None, Syntax::Css) => {
                    let text = quoted(text);
                    self.warn(
                        "style",
                        format!(
                            "ignored `{name}` in CSS, since {text} is not valid or not supported"
                        ),
                    );
                }
            }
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
                Some(share) => {
                    Some(if crate::files::finite_number(share)? > 0.0 { natural } else { 0.0 })
                }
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
