//! A node's metadata and exported values, as properties.

use super::syntax::{self, Section};
use crate::files::text::{finite_number, name};
use crate::properties::{Properties, Property, Value};

/// What Godot itself stores for a path or a marker, in either version. Tile data is here because it is large.
const BUILT_IN: &str = "script curve gizmo_extents position rotation rotation_degrees scale skew transform \
    visible modulate self_modulate show_behind_parent show_on_top top_level clip_children oversampling_with_scale \
    light_mask visibility_layer z_index z_as_relative y_sort_enabled texture_filter texture_repeat material \
    use_parent_material unique_name_in_owner pause_mode process_mode process_priority process_physics_priority \
    process_thread_group process_thread_group_order process_thread_messages physics_interpolation_mode \
    auto_translate_mode editor_description tile_data tile_map_data";
/// What a `Line2D` adds to that. On any other node these may be a script's.
pub(super) const BUILT_INTO_LINE: &str = "points closed width width_curve default_color gradient texture texture_mode \
    joint_mode begin_cap_mode end_cap_mode sharp_limit round_precision antialiased";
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

/// It is relative to its node until the tree is known.
pub(super) fn node_path(path: &str) -> Value {
    name(path).map_or(Value::Null, Value::reference)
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
            if kind == "NodePath" {
                return Some(node_path(&inside.unquoted()));
            }
            if is_among(&["Array", "Dictionary", "StringName"]) {
                return known_value(inside, depth + 1);
            }
            let parts = list(inside).filter(|_| {
                is_among(&["Vector", "Color", "Rect2", "Transform", "Packed", "Pool"])
            })?;
            let is_whole = kind.ends_with('i') || kind.contains("Int") || kind.contains("Byte");
            let sizes =
                [("Vector2Array", 2), ("Vector3Array", 3), ("Vector4Array", 4), ("ColorArray", 4)];
            let grouped = match sizes.iter().find(|(suffix, _)| kind.ends_with(suffix)) {
                Some(&(_, size)) => parts.chunks(size).map(|it| Value::List(it.to_vec())).collect(),
                None => parts,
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
