//! An element's transform, from its attribute and from CSS.

use kurbo::{Affine, Rect, Vec2};
use svgtypes::{TransformListParser, TransformListToken};

use super::attributes::{Attributes, Syntax};
use super::units::{Axis, Units, has_css_unit, radians};
use crate::diagnostic::quoted;
use crate::files::text::finite_number;
use crate::files::xml::OwnAttributes;
use crate::outline::rotation;

/// From the outermost.
const TRANSFORMS: [&str; 4] = ["translate", "rotate", "scale", "transform"];

impl Attributes<'_, '_> {
    /// Whether it has a transform that is measured from its own bounding box, not from the view box.
    pub fn needs_own_box(&mut self) -> bool {
        if !self.is_moved() {
            return false;
        }
        self.doubt_rules(|name| name == "transform-box");
        match self.style.values("transform-box").next().map(str::to_ascii_lowercase).as_deref() {
            Some("fill-box" | "content-box") => true,
            None | Some("view-box" | "initial" | "unset") => false,
            Some(other) => {
                self.doubt(format!("the `transform-box` {} is not supported", quoted(other)));
                false
            }
        }
    }

    fn is_moved(&self) -> bool {
        self.node.own("transform").is_some()
            || self.style.all().any(|it| TRANSFORMS.contains(&it.0))
    }

    /// Percentages and the origin are measured in `reference`. The default origin is from its corner.
    pub fn transform(&mut self, reference: Rect, default_origin: Vec2) -> Affine {
        for (name, harmless) in
            [("offset", "none"), ("offset-path", "none"), ("zoom", "1"), ("all", "")]
        {
            self.doubt_rules(|it| it == name);
            if self.style.values(name).next().is_some_and(|value| value != harmless) {
                self.doubt(format!("the CSS property `{name}` is not supported"));
            }
        }
        let units = Units { viewport: reference.size(), ..self.units };
        let mut all = None;
        for name in TRANSFORMS {
            let one = self.parsed(name, |text, syntax| match (name, syntax) {
                _ if ["none", "initial", "unset"].contains(&text.to_ascii_lowercase().as_str()) => {
                    Some(Affine::IDENTITY)
                }
                ("transform", Syntax::Attribute) => {
                    attribute_list(text).or_else(|| css_list(text, &units))
                }
                ("transform", Syntax::Css) => css_list(text, &units),
                (_, Syntax::Css) => css_function(
                    name,
                    &text.to_ascii_lowercase().split_whitespace().collect::<Vec<_>>(),
                    &units,
                ),
                (_, Syntax::Attribute) => Some(Affine::IDENTITY),
            });
            all = [all, one].into_iter().flatten().reduce(|outer, inner| outer * inner);
        }
        let Some(transform) = all else { return Affine::IDENTITY };
        let stated = self.parsed("transform-origin", |text, syntax| origin(text, syntax, &units));
        let origin = reference.origin().to_vec2() + stated.unwrap_or(default_origin);
        Affine::translate(origin) * transform * Affine::translate(-origin)
    }
}

fn origin(text: &str, syntax: Syntax, units: &Units) -> Option<Vec2> {
    let text = text.to_ascii_lowercase();
    let words: Vec<_> =
        text.split([' ', '\t', '\n', ',']).filter(|word| !word.is_empty()).collect();
    let (first, second) = match words[..] {
        [only] => (only, "center"),
        [first, second] | [first, second, _] => (first, second),
        _ => return None,
    };
    let is_swapped = matches!(first, "top" | "bottom") || matches!(second, "left" | "right");
    let (x, y) = if is_swapped { (second, first) } else { (first, second) };
    let offset = |word, axis| {
        let length = match (word, axis) {
            ("left", Axis::X) | ("top", Axis::Y) => "0",
            ("center", _) => "50%",
            ("right", Axis::X) | ("bottom", Axis::Y) => "100%",
            _ => word,
        };
        units.pixels(length, axis).filter(|_| syntax == Syntax::Attribute || has_css_unit(length))
    };
    Some(Vec2::new(offset(x, Axis::X)?, offset(y, Axis::Y)?))
}

/// `svgtypes::Transform` would do this with the platform's `sin` and `tan`.
fn attribute_list(text: &str) -> Option<Affine> {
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

/// CSS differs from the attribute: it has units, needs commas, and has more functions.
fn css_list(text: &str, units: &Units) -> Option<Affine> {
    let text = text.to_ascii_lowercase();
    text.strip_suffix(')')?.split(')').try_fold(Affine::IDENTITY, |outer, call| {
        let (name, arguments) = call.split_once('(')?;
        let arguments: Vec<_> = arguments.split(',').map(str::trim).collect();
        Some(outer * css_function(name.trim_start(), &arguments, units)?)
    })
}

/// Depth is dropped, as it is on a page with no perspective.
fn css_function(name: &str, arguments: &[&str], units: &Units) -> Option<Affine> {
    let length = |text, axis| units.pixels(text, axis).filter(|_| has_css_unit(text));
    let shift = |x, y| Some(Affine::translate((length(x, Axis::X)?, length(y, Axis::Y)?)));
    let factor = |text: &str| match text.strip_suffix('%') {
        Some(percent) => Some(finite_number(percent)? / 100.0),
        None => finite_number(text),
    };
    let stretch = |x, y| Some(Affine::scale_non_uniform(factor(x)?, factor(y)?));
    let skew = |x, y| Some(Affine::skew(libm::tan(radians(x)?), libm::tan(radians(y)?)));
    match (name, arguments) {
        ("matrix", _) => {
            let numbers: Option<Vec<_>> = arguments.iter().map(|it| finite_number(it)).collect();
            Some(Affine::new(numbers?.try_into().ok()?))
        }
        ("translate" | "translatex", &[x]) => shift(x, "0"),
        ("translatey", &[y]) => shift("0", y),
        ("translate", &[x, y]) | ("translate3d", &[x, y, _]) => shift(x, y),
        ("translatez" | "scalez", [_]) => Some(Affine::IDENTITY),
        ("scale", &[both]) => stretch(both, both),
        ("scale", &[x, y]) | ("scale3d", &[x, y, _]) => stretch(x, y),
        ("scalex", &[x]) => stretch(x, "1"),
        ("scaley", &[y]) => stretch("1", y),
        ("rotate" | "rotatez", &[angle]) => Some(rotation(radians(angle)?)),
        ("skew" | "skewx", &[x]) => skew(x, "0"),
        ("skewy", &[y]) => skew("0", y),
        ("skew", &[x, y]) => skew(x, y),
        _ => None,
    }
}
