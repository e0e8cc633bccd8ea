//! The kinds of element, and which of them a browser shows.

use kurbo::Size;
use roxmltree::Node;

use crate::files::xml::OwnAttributes;

pub(super) const SVG: &str = "http://www.w3.org/2000/svg";
/// What a browser gives a drawing that states no size.
pub(super) const DEFAULT_PAGE: Size = Size::new(300.0, 150.0);

/// An element's name, or nothing if it is an editor's own. Files written by hand omit `xmlns`.
pub(super) fn tag<'a>(node: Node<'a, '_>) -> &'a str {
    let name = node.tag_name();
    if matches!(name.namespace(), None | Some(SVG)) { name.name() } else { "" }
}

pub(super) fn is_container(tag: &str) -> bool {
    matches!(tag, "g" | "a" | "switch" | "svg" | "symbol")
}

/// Whether it may hold a path. That leaves out `defs`, `clipPath`, `symbol` and the like, whose
/// shapes only `use` can show.
pub(super) fn is_drawn(tag: &str) -> bool {
    is_shape(tag) || tag == "use" || (is_container(tag) && tag != "symbol")
}

/// The children that a browser shows, text and images among them.
pub(super) fn rendered_children<'a, 'input>(
    parent: Node<'a, 'input>,
) -> impl Iterator<Item = Node<'a, 'input>> {
    let is_switch = tag(parent) == "switch";
    let rendered = parent.children().filter(move |&child| match tag(child) {
        // Illustrator and draw.io put their own data in one, and the drawing after it.
        "foreignObject" => !is_switch,
        tag => {
            (is_drawn(tag) || matches!(tag, "text" | "image"))
                && (!is_switch || passes_conditions(child))
        }
    });
    rendered.take(if is_switch { 1 } else { usize::MAX })
}

pub(super) fn drawn_children<'a, 'input>(
    parent: Node<'a, 'input>,
) -> impl Iterator<Item = Node<'a, 'input>> {
    rendered_children(parent).filter(|&child| is_drawn(tag(child)))
}

pub(super) fn is_shape(tag: &str) -> bool {
    matches!(tag, "path" | "line" | "polyline" | "polygon" | "rect" | "circle" | "ellipse")
}

pub(super) fn is_geometry_property(name: &str) -> bool {
    ["path", "rect", "circle"].iter().any(|tag| has_geometry_property(tag, name))
}

/// Whether CSS can set this part of this element's geometry.
pub(super) fn has_geometry_property(tag: &str, name: &str) -> bool {
    matches!(
        (tag, name),
        ("path", "d")
            | ("rect" | "image" | "foreignObject" | "use", "x" | "y")
            | ("rect" | "image" | "foreignObject" | "svg", "width" | "height")
            | ("rect" | "ellipse", "rx" | "ry")
            | ("circle" | "ellipse", "cx" | "cy")
            | ("circle", "r")
    )
}

/// Whether a browser set to English would draw it. The build machine's language must not matter.
pub(super) fn passes_conditions(node: Node<'_, '_>) -> bool {
    let is_english =
        |tag: &str| tag.trim().split('-').next().is_some_and(|it| it.eq_ignore_ascii_case("en"));
    node.own("requiredExtensions").is_none()
        && node.own("systemLanguage").is_none_or(|tags| tags.split(',').any(is_english))
}
