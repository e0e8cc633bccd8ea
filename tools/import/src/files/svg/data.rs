//! An element's `data-*` attributes, as properties.

use roxmltree::Node;

use crate::files::text::finite_number;
use crate::properties::{Properties, Property, Value};
use crate::reserved::Reserved;
use crate::source::Source;

pub(super) fn properties(source: &Source, node: Node<'_, '_>) -> Properties {
    let properties =
        node.attributes().filter(|it| it.namespace().is_none()).filter_map(|attribute| {
            let key = attribute.name().strip_prefix("data-").filter(|key| !is_editors_own(key))?;
            Some(Property::new(
                key,
                value(key, attribute.value()),
                source.line_of(attribute.range().start),
            ))
        });
    Properties::new(properties.collect())
}

/// Illustrator keeps a shape's name in `data-name`, and `curveride edit` its notes in `data-curveride-*`.
fn is_editors_own(key: &str) -> bool {
    key == "name" || key.starts_with("curveride-")
}

/// An attribute has no type, so its spelling decides.
fn value(key: &str, text: &str) -> Value {
    let word = text.trim();
    let digits = word.trim_start_matches(['-', '+']).as_bytes();
    let typed = match digits {
        // A code such as 007 would lose its zeros.
        [b'0', b'0'..=b'9', ..] => None,
        _ if digits.iter().all(u8::is_ascii_digit) => word.parse().ok().map(Value::Int),
        _ => word.parse().ok().map(Value::Bool).or_else(|| finite_number(word).map(Value::Float)),
    };
    // A path named 1.10 is not the one named 1.1.
    let is_link = || matches!(Reserved::named(key), Some(Reserved::Path | Reserved::Then));
    let typed = typed.filter(|it| !is_link() || it.to_string() == word);
    typed.unwrap_or_else(|| Value::Text(text.to_owned()))
}
