//! Tiled's JSON: `.tmj`, `.tj` and `.json`.

use std::collections::BTreeMap;

use kurbo::{Point, Vec2};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::document::{Document, Grid, Layer, Object, Shape};
use super::stated::{Content, Declared, MAX_NESTING, Stated, TOO_NESTED};
use crate::diagnostic::{Result, quoted};
use crate::files::json;
use crate::files::text::{finite_number, name};
use crate::limits::{MAX_DEPTH, MAX_PATHS, TOO_DEEP, TOO_MANY_PATHS};
use crate::properties::Value;
use crate::source::Source;

/// A level of layers or objects is a list and an object in it. With the root, and a last list of
/// points, this lets through the same maps as the limit on XML.
const MAX_BRACKETS: usize = 2 * MAX_DEPTH + 1;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map")]
struct JsonFile<'a> {
    #[serde(rename = "type")]
    kind: Option<&'a RawValue>,
    orientation: Option<&'a RawValue>,
    height: f64,
    tilewidth: f64,
    tileheight: f64,
    skewx: f64,
    skewy: f64,
    #[serde(borrow)]
    layers: Option<Vec<JsonLayer<'a>>>,
    object: Option<JsonObject<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
struct JsonLayer<'a> {
    name: Option<String>,
    offsetx: f64,
    offsety: f64,
    visible: Option<bool>,
    #[serde(borrow)]
    objects: Vec<JsonObject<'a>>,
    layers: Vec<JsonLayer<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct JsonObject<'a> {
    /// Kept as text, which also tells where the object is in the file.
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    #[serde(rename = "type")]
    kind: Option<&'a RawValue>,
    /// What Tiled 1.9 called `type`.
    class: Option<&'a RawValue>,
    point: Option<&'a RawValue>,
    properties: Option<&'a RawValue>,
    template: Option<String>,
    x: f64,
    y: f64,
    name: Option<String>,
    rotation: Option<f64>,
    visible: Option<bool>,
    polyline: Option<Vec<JsonPoint>>,
    polygon: Option<Vec<JsonPoint>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a point")]
struct JsonPoint {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
#[serde(expecting = "a property, or an item of a list")]
struct JsonProperty<'a> {
    #[serde(default)]
    name: String,
    #[serde(rename = "type", default)]
    kind: String,
    /// A project's file spells it with a capital.
    #[serde(alias = "propertyType")]
    propertytype: Option<String>,
    #[serde(borrow)]
    value: &'a RawValue,
}

pub(crate) fn from_json(source: &Source) -> Result<Document> {
    check_limits(source)?;
    let text = source.text.as_str();
    let mut json = serde_json::Deserializer::from_str(text);
    json.disable_recursion_limit();
    let file = JsonFile::deserialize(&mut json).and_then(|file| json.end().map(|()| file));
    file.map_err(|error| json::explain(source, text, &error))?.into_document(source)
}

/// Refuses, before anything is built, what would make the document deep or huge.
fn check_limits(source: &Source) -> Result<()> {
    let is_path = |&at: &usize| {
        ["\"polyline\"", "\"polygon\""].iter().any(|key| source.text[at..].starts_with(key))
    };
    if let Some(at) =
        source.text.match_indices("\"poly").map(|(at, _)| at).filter(is_path).nth(MAX_PATHS)
    {
        return Err(source.says_at(at, TOO_MANY_PATHS));
    }
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    for (offset, byte) in source.text.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'[' | b'{' if depth == MAX_BRACKETS => return Err(source.says_at(offset, TOO_DEEP)),
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

impl JsonFile<'_> {
    fn into_document(self, source: &Source) -> Result<Document> {
        let place =
            |raw: Option<_>| raw.map_or_else(|| source.line_of(0), |it| json::place(source, it));
        let refuse = |cause: &str| Err(place(self.kind).says(cause));
        // Old maps have no `type`.
        let kind = json::text(self.kind).or(self.orientation.map(|_| "map".to_owned()));
        match (kind.as_deref(), self.layers, self.object) {
            (Some("map") | None, Some(layers), _) => {
                let grid = Grid {
                    orientation: json::text(self.orientation).unwrap_or_default(),
                    place: place(self.orientation),
                    rows: self.height,
                    tile: Vec2::new(self.tilewidth, self.tileheight),
                    skew: Vec2::new(self.skewx, self.skewy),
                };
                let layers = layers.into_iter().map(|it| it.into_layer(source));
                Ok(Document::Map(grid, layers.collect::<Result<_>>()?))
            }
            (Some("template") | None, _, Some(object)) => {
                Ok(Document::Template(object.into_object(source)?))
            }
            (Some("template"), ..) => refuse("the template has no `object`"),
            (Some("map") | None, ..) => refuse(
                "this is not a Tiled map, nor an LDtk project: it has no `layers` and no `defs`",
            ),
            (Some(kind), ..) => {
                refuse(&format!("this is not a Tiled map: its `type` is {}", quoted(kind)))
            }
        }
    }
}

impl JsonLayer<'_> {
    fn into_layer(self, source: &Source) -> Result<Layer> {
        Ok(Layer {
            name: self.name.as_deref().and_then(name),
            offset: Vec2::new(self.offsetx, self.offsety),
            visible: self.visible.unwrap_or(true),
            objects: self
                .objects
                .into_iter()
                .map(|it| it.into_object(source))
                .collect::<Result<_>>()?,
            layers: self
                .layers
                .into_iter()
                .map(|it| it.into_layer(source))
                .collect::<Result<_>>()?,
        })
    }
}

impl JsonObject<'_> {
    fn into_object(self, source: &Source) -> Result<Object> {
        let closed = self.polygon.is_some();
        let lines = self.polygon.or(self.polyline).map(|points| Shape::Lines {
            points: points.into_iter().map(|point| Point::new(point.x, point.y)).collect(),
            closed,
        });
        let listed = self.properties.map(|list| properties(source, list));
        Ok(Object {
            offset: self
                .id
                .or(self.kind)
                .or(self.properties)
                .or(self.point)
                .map(|it| json::offset(source, it.get())),
            id: self.id.and_then(|id| finite_number(id.get())),
            class: [self.kind, self.class].into_iter().find_map(|it| name(&json::text(it)?)),
            properties: listed.transpose()?.unwrap_or_default(),
            template: self.template,
            position: Point::new(self.x, self.y),
            name: self.name.as_deref().and_then(name),
            degrees: self.rotation,
            visible: self.visible,
            shape: lines.or(self.point.filter(|it| it.get() == "true").map(|_| Shape::Point)),
        })
    }
}

/// An object's `properties`, or a class's `members`.
pub(super) fn properties(source: &Source, list: &RawValue) -> Result<Vec<Declared>> {
    // Before Tiled 1.2 they were a plain map.
    if list.get().starts_with('{') {
        return members(source, list, 0);
    }
    let list = json::parse::<Vec<JsonProperty<'_>>>(source, list.get())?;
    let declared = list.into_iter().map(|it| {
        let (name, place) = (it.name.as_str().into(), json::place(source, it.value));
        Ok(Declared { name, place, stated: it.into_stated(source, 0)? })
    });
    declared.collect()
}

fn members(source: &Source, map: &RawValue, depth: usize) -> Result<Vec<Declared>> {
    let map = json::parse::<BTreeMap<String, &RawValue>>(source, map.get())?;
    let declared = map.into_iter().map(|(name, value)| {
        let stated =
            Stated { kind: String::new(), class: None, content: content(source, value, depth)? };
        Ok(Declared { name: name.into(), place: json::place(source, value), stated })
    });
    declared.collect()
}

fn content(source: &Source, value: &RawValue, depth: usize) -> Result<Content> {
    Ok(match value.get().as_bytes() {
        _ if depth > MAX_NESTING => return Err(json::place(source, value).says(TOO_NESTED)),
        [b'{', ..] => Content::Members(members(source, value, depth + 1)?),
        [b'[', ..] => {
            let items = json::parse::<Vec<&RawValue>>(source, value.get())?.into_iter();
            // Tiled gives each item its type. Other tools write the bare values.
            let items = items.map(|item| {
                let bare = || JsonProperty {
                    name: String::new(),
                    kind: String::new(),
                    propertytype: None,
                    value: item,
                };
                let typed = Some(item.get())
                    .filter(|it| it.starts_with('{'))
                    .and_then(|it| serde_json::from_str(it).ok());
                typed.unwrap_or_else(bare).into_stated(source, depth + 1)
            });
            Content::Items(items.collect::<Result<_>>()?)
        }
        _ => Content::Plain(json::value(source, value)?),
    })
}

impl JsonProperty<'_> {
    fn into_stated(self, source: &Source, depth: usize) -> Result<Stated> {
        let content = match content(source, self.value, depth)? {
            Content::Plain(value) if matches!(&*self.kind, "int" | "object") => {
                Content::Plain(value.into_whole())
            }
            other => other,
        };
        let content = match (self.kind.as_str(), content) {
            ("int" | "object" | "float", content @ Content::Plain(Value::Int(_)))
            | ("float", content @ Content::Plain(Value::Float(_)))
            | ("bool", content @ Content::Plain(Value::Bool(_))) => content,
            ("int" | "object" | "float" | "bool", _) => {
                let [name, kind, value] = [&self.name, &self.kind, self.value.get()].map(quoted);
                let cause = format!("property {name} should be of type {kind}, not {value}");
                return Err(json::place(source, self.value).says(cause));
            }
            (_, content) => content,
        };
        Ok(Stated { kind: self.kind, class: self.propertytype, content })
    }
}
