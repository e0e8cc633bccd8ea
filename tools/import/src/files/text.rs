//! What every reader makes of a name or a number, and says of a file that is none of theirs.

use crate::tags::Name;

pub(super) const UNKNOWN_FORMAT: &str = "this is not an SVG drawing, a Tiled map (.tmx, .tmj, .json), \
    an LDtk project (.ldtk) or a Godot scene or resource (.tscn, .tres)";

/// Editors write an empty name for none. A group may lend its name to a million paths, so a name
/// is cut to a length that keeps their cost in proportion.
pub(super) fn name(text: &str) -> Option<Name> {
    const MAX_CHARS: usize = 1024;
    let end = text.char_indices().nth(MAX_CHARS).map_or(text.len(), |(end, _)| end);
    (end > 0).then(|| text[..end].into())
}

pub(super) fn finite_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}
