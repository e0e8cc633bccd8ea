//! Godot's own constants and constructors, in the form that a scene stores their values.

use std::f64::consts::{PI, TAU};

use crate::files::godot::values::node_path;
use crate::properties::{Properties, Value};

pub(super) fn real(value: &Value) -> Option<f64> {
    match *value {
        Value::Int(whole) => Some(whole as f64),
        Value::Float(real) => Some(real),
        _ => None,
    }
}

fn floats(parts: impl IntoIterator<Item = f64>) -> Value {
    Value::List(parts.into_iter().map(Value::Float).collect())
}

pub(super) fn constant(name: &str) -> Option<Value> {
    Some(match name {
        "null" => Value::Null,
        "true" | "false" => Value::Bool(name == "true"),
        "PI" => Value::Float(PI),
        "TAU" => Value::Float(TAU),
        _ => return None,
    })
}

/// Such as `Vector2.UP` or `Color.RED`.
pub(super) fn member(kind: &str, name: &str) -> Option<Value> {
    let parts = match (kind, name) {
        ("Color", _) => return named_colour(name),
        ("Vector2" | "Vector2i", "ZERO") => [0, 0],
        ("Vector2" | "Vector2i", "ONE") => [1, 1],
        ("Vector2" | "Vector2i", "LEFT") => [-1, 0],
        ("Vector2" | "Vector2i", "RIGHT") => [1, 0],
        ("Vector2" | "Vector2i", "UP") => [0, -1],
        ("Vector2" | "Vector2i", "DOWN") => [0, 1],
        _ => return None,
    };
    Some(converted(Value::List(parts.map(Value::Int).into()), kind))
}

fn is_packed_array(kind: &str) -> bool {
    (kind.starts_with("Packed") || kind.starts_with("Pool")) && kind.ends_with("Array")
}

/// How many numbers a vector or a rectangle has.
fn part_count(kind: &str) -> Option<usize> {
    match kind.strip_suffix('i').unwrap_or(kind) {
        "Vector2" => Some(2),
        "Vector3" => Some(3),
        "Vector4" | "Rect2" => Some(4),
        _ => None,
    }
}

/// The value of a variable that is given none. `None` for an object or an enum.
pub(super) fn empty(kind: &str) -> Option<Value> {
    Some(match kind {
        "int" | "float" => converted(Value::Int(0), kind),
        "bool" => Value::Bool(false),
        "String" | "StringName" => Value::Text(String::new()),
        "NodePath" => Value::Null,
        "Color" => floats([0.0, 0.0, 0.0, 1.0]),
        "Dictionary" => Value::Map(Properties::default()),
        _ if kind == "Array" || is_packed_array(kind) => Value::List(Vec::new()),
        _ => converted(Value::List(vec![Value::Int(0); part_count(kind)?]), kind),
    })
}

/// A value as a variable of some type holds it.
pub(super) fn converted(value: Value, kind: &str) -> Value {
    let is_any_of = |words: &[&str]| words.iter().any(|word| kind.contains(word));
    let is_vector = part_count(kind).is_some();
    let is_whole = kind == "int"
        || (is_vector && kind.ends_with('i'))
        || (is_packed_array(kind) && is_any_of(&["Int", "Byte"]));
    match value {
        Value::Text(path) if kind == "NodePath" => node_path(&path),
        Value::Float(real) if is_whole => Value::Int(real as i64),
        Value::List(items) => {
            Value::List(items.into_iter().map(|it| converted(it, kind)).collect())
        }
        _ if !is_whole && (kind == "float" || is_vector || is_packed_array(kind)) => {
            value.into_floats()
        }
        _ => value,
    }
}

pub(super) fn call(name: &str, arguments: &[Value], is_godot_3: bool) -> Option<Value> {
    let numbers: Option<Vec<_>> = arguments.iter().map(real).collect();
    let with_alpha =
        |parts: &[f64], whole: f64| floats(parts.iter().map(|it| it / whole).chain([1.0]).take(4));
    Some(match (name, arguments, numbers.as_deref()) {
        (_, [], _) => empty(name)?,
        ("deg_to_rad" | "deg2rad", _, Some([degrees])) => Value::Float(degrees.to_radians()),
        ("Color", _, Some(parts @ ([_, _, _] | [_, _, _, _]))) => with_alpha(parts, 1.0),
        ("Color8", _, Some(parts @ ([_, _, _] | [_, _, _, _]))) => with_alpha(parts, 255.0),
        ("Color", [Value::Text(text)], _) => {
            hex_colour(text, is_godot_3).or_else(|| named_colour(text))?
        }
        ("int" | "float", [value], Some(_))
        | ("String" | "StringName" | "NodePath", [value @ Value::Text(_)], _) => {
            converted(value.clone(), name)
        }
        (_, [list @ Value::List(_)], _) if name == "Array" || is_packed_array(name) => {
            converted(list.clone(), name)
        }
        (_, _, Some(parts)) if part_count(name) == Some(parts.len()) => {
            converted(Value::List(arguments.to_vec()), name)
        }
        _ => return None,
    })
}

fn from_bytes(channels: [u8; 4]) -> Value {
    floats(channels.map(|it| f64::from(it) / 255.0))
}

/// Godot 3 writes the alpha first, and Godot 4 last.
fn hex_colour(text: &str, is_godot_3: bool) -> Option<Value> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let svgtypes::Color { red, green, blue, alpha } = format!("#{digits}").parse().ok()?;
    let mut channels = [red, green, blue, alpha];
    channels.rotate_left(usize::from(is_godot_3 && matches!(digits.len(), 4 | 8)));
    Some(from_bytes(channels))
}

/// Godot has X11's colours. They are the web's, but for four that it calls `WEB_GREEN` and so on.
fn named_colour(name: &str) -> Option<Value> {
    let name = name.to_ascii_lowercase().replace(['_', ' '], "");
    Some(from_bytes(match name.as_str() {
        "gray" => [190, 190, 190, 255],
        "green" => [0, 255, 0, 255],
        "maroon" => [176, 48, 96, 255],
        "purple" => [160, 32, 240, 255],
        "transparent" => [255, 255, 255, 0],
        name => {
            let svgtypes::Color { red, green, blue, alpha } =
                name.trim_start_matches("web").parse().ok()?;
            [red, green, blue, alpha]
        }
    }))
}
