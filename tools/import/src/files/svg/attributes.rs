//! An element's lengths, transform and view box. A bad value is ignored, with a warning.

use std::fmt::Display;

use kurbo::{Affine, Point, Size};
use roxmltree::Node;
use svgtypes::{
    Align, AspectRatio, Length, LengthUnit, TransformListParser, TransformListToken, ViewBox,
};

use crate::diagnostic::quoted;
use crate::findings::Findings;
use crate::outline::rotation;
use crate::source::Source;

const PIXELS_PER_INCH: f64 = 96.0;
/// A browser's default. `font-size` is not read.
const PIXELS_PER_EM: f64 = 16.0;

/// What a percentage is of.
#[derive(Clone, Copy)]
pub(super) enum Axis {
    X,
    Y,
    Diagonal,
}

pub(super) struct Attributes<'a, 'input> {
    pub node: Node<'a, 'input>,
    pub viewport: Size,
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

    fn parsed<T>(&mut self, name: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let text = self.node.attribute(name)?.trim();
        if matches!(text, "" | "auto") {
            return None;
        }
        let value = parse(text);
        if value.is_none() {
            self.warn(name, format!("ignored `{name}`, since {} is not valid", quoted(text)));
        }
        value
    }

    fn pixels(&self, length: Length, axis: Axis) -> f64 {
        let Size { width, height } = self.viewport;
        let number = length.number;
        match length.unit {
            LengthUnit::None | LengthUnit::Px => number,
            LengthUnit::Em => number * PIXELS_PER_EM,
            LengthUnit::Ex => number * PIXELS_PER_EM / 2.0,
            LengthUnit::In => number * PIXELS_PER_INCH,
            LengthUnit::Cm => number * PIXELS_PER_INCH / 2.54,
            LengthUnit::Mm => number * PIXELS_PER_INCH / 25.4,
            LengthUnit::Pt => number * PIXELS_PER_INCH / 72.0,
            LengthUnit::Pc => number * PIXELS_PER_INCH / 6.0,
            LengthUnit::Percent => {
                let whole = match axis {
                    Axis::X => width,
                    Axis::Y => height,
                    Axis::Diagonal => ((width * width + height * height) / 2.0).sqrt(),
                };
                number * whole / 100.0
            }
        }
    }

    fn size_with_unit(&mut self, name: &str) -> Option<Length> {
        self.parsed(name, |text| text.parse().ok().filter(|size: &Length| size.number >= 0.0))
    }

    /// A width, height or radius, which cannot be negative.
    pub fn length(&mut self, name: &str, axis: Axis) -> Option<f64> {
        self.size_with_unit(name).map(|length| self.pixels(length, axis))
    }

    pub fn point(&mut self, x: &str, y: &str) -> Point {
        let mut coordinate = |name, axis| {
            let length = self.parsed(name, |text| text.parse().ok());
            length.map_or(0.0, |length| self.pixels(length, axis))
        };
        Point::new(coordinate(x, Axis::X), coordinate(y, Axis::Y))
    }

    pub fn transform(&mut self) -> Affine {
        let Some(transform) = self.parsed("transform", transform_list) else {
            return Affine::IDENTITY;
        };
        let origin = self.parsed("transform-origin", |text| text.parse().ok());
        origin.map_or(transform, |origin: svgtypes::TransformOrigin| {
            let (x, y) =
                (self.pixels(origin.x_offset, Axis::X), self.pixels(origin.y_offset, Axis::Y));
            Affine::translate((x, y)) * transform * Affine::translate((-x, -y))
        })
    }

    pub fn view_box(&mut self) -> Option<ViewBox> {
        self.parsed("viewBox", |text| text.parse().ok())
    }

    /// For the root: the map from user units to pixels, and the page's size in user units.
    pub fn page(&mut self) -> (Affine, Size, Size) {
        let view_box = self.view_box();
        let natural = view_box.map_or(self.viewport, |view| Size::new(view.w, view.h));
        let mut extent = |name, axis, natural| {
            let length = self.size_with_unit(name).filter(|length| length.number > 0.0)?;
            let is_relative = length.unit == LengthUnit::Percent;
            Some(if is_relative { natural } else { self.pixels(length, axis) })
        };
        let stated =
            (extent("width", Axis::X, natural.width), extent("height", Axis::Y, natural.height));
        let size = match stated {
            (Some(width), Some(height)) => Size::new(width, height),
            (Some(width), None) => Size::new(width, width * natural.height / natural.width),
            (None, Some(height)) => Size::new(height * natural.width / natural.height, height),
            (None, None) => natural,
        };
        let (map, viewport) = self.viewport(view_box, size);
        (map, viewport, size)
    }

    /// The map that puts a view box in a viewport, and the size that percentages are then of.
    pub fn viewport(&mut self, view_box: Option<ViewBox>, size: Size) -> (Affine, Size) {
        let Some(view) = view_box else { return (Affine::IDENTITY, size) };
        let aspect: AspectRatio =
            self.parsed("preserveAspectRatio", |text| text.parse().ok()).unwrap_or_default();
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

/// `svgtypes::Transform` would do this with the platform's `sin` and `tan`.
fn transform_list(text: &str) -> Option<Affine> {
    if text == "none" {
        return Some(Affine::IDENTITY);
    }
    TransformListParser::from(text).try_fold(Affine::IDENTITY, |outer, token| {
        let slope = |degrees: f64| libm::tan(degrees.to_radians());
        let inner = match token.ok()? {
            TransformListToken::Matrix { a, b, c, d, e, f } => Affine::new([a, b, c, d, e, f]),
            TransformListToken::Translate { tx, ty } => Affine::translate((tx, ty)),
            TransformListToken::Scale { sx, sy } => Affine::scale_non_uniform(sx, sy),
            TransformListToken::Rotate { angle } => rotation(angle.to_radians()),
            TransformListToken::SkewX { angle } => Affine::skew(slope(angle), 0.0),
            TransformListToken::SkewY { angle } => Affine::skew(0.0, slope(angle)),
        };
        Some(outer * inner)
    })
}
