//! A node's metadata and exported values, as properties.

use super::syntax::{self, Section};
use crate::diagnostic::Place;
use crate::files::finite_number;
use crate::properties::{Properties, Property, Value};
use crate::source::Source;

/// What Godot itself stores for a path or a marker, in either version. Tile data is here because it is large.
const BUILT_IN: &str = "script curve gizmo_extents position rotation rotation_degrees scale skew transform \
    visible modulate self_modulate show_behind_parent show_on_top top_level clip_children oversampling_with_scale \
    light_mask visibility_layer z_index z_as_relative y_sort_enabled texture_filter texture_repeat material \
    use_parent_material unique_name_in_owner pause_mode process_mode process_priority process_physics_priority \
    process_thread_group process_thread_group_order process_thread_messages physics_interpolation_mode \
    auto_translate_mode editor_description tile_data tile_map_data";
/// Each level reads its text once more, so anything deeper stays as text.
const MAX_NESTING: usize = 32;

/// The properties stored in a node's section. A name that starts with `_` is the editor's own metadata.
pub(super) fn stored(node: &Section<'_>) -> Properties {
    // Godot writes a type's own properties, then the script, then what the script exports.
    let is_listed = ["Path2D", "Marker2D", "Position2D"].iter().any(|kind| node.is_type(kind));
    let mut is_past_built_in = is_listed
        || (node.heading.get("type").is_none() && node.properties.get("script").is_none());
    let mut properties = Vec::new();
    for (key, stored) in node.properties.iter() {
        let name = match key.strip_prefix("metadata/") {
            Some(name) => Some(name).filter(|name| !name.starts_with('_')),
            None if key == "__meta__" => {
                properties.extend(
                    members(stored, 0).into_iter().flatten().filter(|it| !it.name.starts_with('_')),
                );
                None
            }
            None => Some(key).filter(|_| {
                is_past_built_in && !key.contains('/') && !BUILT_IN.split(' ').any(|it| it == key)
            }),
        };
        properties.extend(name.map(|name| Property::new(name, value(stored, 0), stored.place())));
        is_past_built_in |= key == "script";
    }
    Properties::new(properties)
}

/// A scene leaves out an exported value that equals its default, so that is read from the GDScript.
/// Only a literal counts, on a line such as `@export var speed: float = 2` or `export(int) var lives`.
pub(super) fn exported_defaults(
    script: &str,
    place_of_line: impl Fn(usize) -> Place,
) -> Properties {
    let (mut properties, mut is_exported) = (Vec::new(), false);
    for (line, number) in script.lines().zip(1..) {
        let is_heading = ["@export_group", "@export_subgroup", "@export_category"]
            .iter()
            .any(|it| line.starts_with(it));
        is_exported |=
            !is_heading && ["@export", "export ", "export("].iter().any(|it| line.starts_with(it));
        let declaration =
            line.strip_prefix("var ").map(|it| ("", it)).or_else(|| line.split_once(" var "));
        if let Some((hint, declaration)) =
            declaration.filter(|_| !line.starts_with('#') && std::mem::take(&mut is_exported))
        {
            properties.extend(default_of(hint, declaration, place_of_line(number)));
        }
    }
    Properties::new(properties)
}

fn default_of(hint: &str, declaration: &str, place: Place) -> Option<Property> {
    let (typed_name, expression) = declaration.split_once('=').unwrap_or((declaration, ""));
    let mut words =
        typed_name.split('#').next()?.split([':', ' ', '\t']).filter(|word| !word.is_empty());
    let name = words.next()?;
    let kind = words.next().or(hint.split(['(', ',', ')']).nth(1)).unwrap_or_default().trim();
    let literal = match (expression.trim(), kind) {
        ("", "int" | "float") => "0",
        ("", "bool") => "false",
        ("", "String") => "\"\"",
        (expression, _) => expression,
    };
    let source = Source::new(literal.to_owned(), Place::default());
    let stored = syntax::leading_value(&source)?;
    let value = known_value(stored.part_before(" setget "), 0)?;
    Some(Property::new(name, if kind == "float" { value.into_floats() } else { value }, place))
}

/// What has no plain form, such as a resource or `inf`, is the text that the file has for it.
fn value(stored: syntax::Value<'_>, depth: usize) -> Value {
    known_value(stored, depth).unwrap_or_else(|| Value::Text(stored.raw.to_owned()))
}

fn known_value(stored: syntax::Value<'_>, depth: usize) -> Option<Value> {
    let list = |inside: syntax::Value<'_>| -> Option<Vec<Value>> {
        Some(inside.items().ok()?.into_iter().map(|item| value(item, depth + 1)).collect())
    };
    match stored.raw.as_bytes() {
        _ if depth > MAX_NESTING => None,
        b"null" => Some(Value::Null),
        b"true" | b"false" => Some(Value::Bool(stored.raw == "true")),
        [b'"', .., b'"'] | [b'&' | b'^', b'"', .., b'"'] => Some(Value::Text(stored.unquoted())),
        [b'[', .., b']'] => list(stored.inside()).map(Value::List),
        [b'{', .., b'}'] => Some(Value::Map(Properties::new(members(stored, depth)?))),
        [.., b')'] => {
            let (kind, inside) = stored.call()?;
            let is_among = |kinds: &[&str]| kinds.iter().any(|it| kind.starts_with(it));
            if is_among(&["Array", "Dictionary", "NodePath", "StringName"]) {
                return known_value(inside, depth + 1);
            }
            let parts = list(inside).filter(|_| {
                is_among(&["Vector", "Color", "Rect2", "Transform", "Packed", "Pool"])
            })?;
            let is_whole = kind.ends_with('i') || kind.contains("Int") || kind.contains("Byte");
            let grouped = if kind.ends_with("Vector2Array") {
                parts.chunks(2).map(|it| Value::List(it.to_vec())).collect()
            } else {
                parts
            };
            Some(if is_whole { Value::List(grouped) } else { Value::List(grouped).into_floats() })
        }
        _ => {
            stored.raw.parse().ok().map(Value::Int).or(finite_number(stored.raw).map(Value::Float))
        }
    }
}

fn members(dictionary: syntax::Value<'_>, depth: usize) -> Option<Vec<Property>> {
    let entries = dictionary.entries().ok()?.into_iter();
    Some(
        entries
            .map(|(key, stored)| {
                Property::new(&key.unquoted(), value(stored, depth + 1), stored.place())
            })
            .collect(),
    )
}
