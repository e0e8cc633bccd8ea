//! JSON, for Tiled and LDtk.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::diagnostic::{Diagnostic, Place, Result};
use crate::properties::{Properties, Property, Value};
use crate::source::Source;

/// Parses `text`, which is the whole of the source or a part of it.
pub(super) fn parse<'a, T: Deserialize<'a>>(source: &Source, text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| explain(source, text, &error))
}

pub(super) fn explain(source: &Source, text: &str, error: &serde_json::Error) -> Diagnostic {
    let (line, byte) = (error.line(), error.column());
    let cause = error.to_string().replace(&format!(" at line {line} column {byte}"), "");
    let lines_before = text.split_inclusive('\n').take(line.saturating_sub(1));
    let within = lines_before.map(str::len).sum::<usize>() + byte.saturating_sub(1);
    let cause = format!("bad JSON: {}", cause.replace("f64", "a number"));
    source.says_at(offset(source, text) + within, cause)
}

/// Where a part of the source's text starts.
pub(super) fn offset(source: &Source, part: &str) -> usize {
    part.as_ptr().addr() - source.text.as_ptr().addr()
}

pub(super) fn place(source: &Source, raw: &RawValue) -> Place {
    source.line_of(offset(source, raw.get()))
}

/// A string's content, or nothing for a value of another type.
pub(super) fn text(raw: Option<&RawValue>) -> Option<String> {
    serde_json::from_str(raw?.get()).ok()
}

/// Any JSON as a property's value. A number is an `Int` if it is written as one.
pub(super) fn value(source: &Source, raw: &RawValue) -> Result<Value> {
    Ok(converted(parse(source, raw.get())?, &place(source, raw)))
}

/// serde's limit on nesting bounds this recursion.
fn converted(json: serde_json::Value, place: &Place) -> Value {
    use serde_json::Value as Json;
    match json {
        Json::Null => Value::Null,
        Json::Bool(value) => Value::Bool(value),
        Json::Number(number) => number
            .as_i64()
            .map(Value::Int)
            .or(number.as_f64().map(Value::Float))
            .unwrap_or(Value::Null),
        Json::String(text) => Value::Text(text),
        Json::Array(items) => {
            Value::List(items.into_iter().map(|it| converted(it, place)).collect())
        }
        Json::Object(members) => {
            let members = members
                .into_iter()
                .map(|(name, value)| Property::new(&name, converted(value, place), place.clone()));
            Value::Map(Properties::new(members.collect()))
        }
    }
}
