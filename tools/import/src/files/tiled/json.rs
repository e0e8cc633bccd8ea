//! Tiled's JSON: `.tmj`, `.tj` and `.json`.

use kurbo::{Point, Vec2};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Declared, Document, Grid, Layer, Object, Shape};
use crate::diagnostic::{Result, quoted};
use crate::files::{finite_number, json, name};
use crate::limits::{MAX_DEPTH, TOO_DEEP};
use crate::properties::{Property, Value};
use crate::source::Source;

/// A level of layers or objects is a list and an object in it. With the root, and a last list of
/// points, this lets through the same maps as the limit on XML.
const MAX_BRACKETS: usize = 2 * MAX_DEPTH + 1;
/// serde recurses, with large frames in a debug build, so it gets a stack of its own.
const STACK_BYTES: usize = 16 << 20;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map")]
struct JsonFile<'a> {
    #[serde(rename = "type")]
    kind: Option<String>,
    orientation: Option<String>,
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
#[serde(expecting = "a property")]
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

pub(in crate::files) fn from_json(source: &Source) -> Result<Document> {
    check_depth(source)?;
    let text = source.text.as_str();
    let parse = || {
        let mut json = serde_json::Deserializer::from_str(text);
        json.disable_recursion_limit();
        let file = JsonFile::deserialize(&mut json).and_then(|file| json.end().map(|()| file));
        file.map_err(|error| json::explain(source, text, &error))?.into_document(source)
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, parse);
        let thread = thread.map_err(|error| source.whole.says(format!("cannot parse: {error}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn check_depth(source: &Source) -> Result<()> {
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
        let refuse = |cause: &str| Err(source.whole.says(cause));
        // Old maps have no `type`.
        let kind = self.kind.as_deref().or(self.orientation.as_ref().map(|_| "map"));
        match (kind, self.layers, self.object) {
            (Some("map") | None, Some(layers), _) => {
                let grid = Grid {
                    orientation: self.orientation.unwrap_or_default(),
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
            offset: self.id.map(|id| json::offset(source, id.get())),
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
    if list.get().starts_with('{')
        && let Value::Map(members) = json::value(source, list)?
    {
        return Ok(members
            .iter()
            .map(|it| Declared { property: it.clone(), class: None })
            .collect());
    }
    let declared =
        json::parse::<Vec<JsonProperty<'_>>>(source, list.get())?.into_iter().map(|it| {
            let property = Property::new(&it.name, Value::Null, json::place(source, it.value));
            let value = typed(&it.kind, json::value(source, it.value)?).ok_or_else(|| {
                property.error(format!(
                    "should be of type {}, not {}",
                    quoted(&it.kind),
                    quoted(it.value.get())
                ))
            })?;
            Ok(Declared { property: Property { value, ..property }, class: it.propertytype })
        });
    declared.collect()
}

/// `None` if the value is not of the type that it claims.
fn typed(kind: &str, value: Value) -> Option<Value> {
    Some(match (kind, value) {
        ("int" | "object", Value::Float(whole)) if whole == (whole as i64) as f64 => {
            Value::Int(whole as i64)
        }
        ("int" | "object", value @ Value::Int(_)) | ("bool", value @ Value::Bool(_)) => value,
        ("float", value @ (Value::Int(_) | Value::Float(_))) => value.into_floats(),
        ("int" | "object" | "float" | "bool", _) => return None,
        ("list", Value::List(items)) => {
            let items = items.into_iter().map(|item| {
                let Value::Map(item) = item else { return Some(item) };
                let kind = match item.get("type").map(Property::value) {
                    Some(Value::Text(kind)) => kind,
                    _ => "",
                };
                typed(kind, item.get("value")?.value.clone())
            });
            Value::List(items.collect::<Option<_>>()?)
        }
        (_, value) => value,
    })
}
