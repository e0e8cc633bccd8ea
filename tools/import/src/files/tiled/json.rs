//! Tiled's JSON: `.tmj`, `.tj` and `.json`.

use kurbo::{Point, Vec2};
use serde::Deserialize;

use super::{Document, Grid, Layer, Object, Shape};
use crate::diagnostic::{Result, quoted};
use crate::files::name;
use crate::limits::{MAX_DEPTH, TOO_DEEP};
use crate::source::Source;

/// A level of layers or objects is a list and an object in it. With the root, and a last list of
/// points, this lets through the same maps as the limit on XML.
const MAX_BRACKETS: usize = 2 * MAX_DEPTH + 1;
/// serde recurses, with large frames in a debug build, so it gets a stack of its own.
const STACK_BYTES: usize = 16 << 20;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map")]
struct JsonFile {
    #[serde(rename = "type")]
    kind: Option<String>,
    orientation: Option<String>,
    height: f64,
    tilewidth: f64,
    tileheight: f64,
    skewx: f64,
    skewy: f64,
    layers: Option<Vec<JsonLayer>>,
    object: Option<JsonObject>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
struct JsonLayer {
    name: Option<String>,
    offsetx: f64,
    offsety: f64,
    visible: Option<bool>,
    objects: Vec<JsonObject>,
    layers: Vec<JsonLayer>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
struct JsonObject {
    id: Option<f64>,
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

pub(in crate::files) fn from_json(source: &Source) -> Result<Document> {
    check_depth(source)?;
    let text = source.text.as_str();
    let parse = || {
        let mut json = serde_json::Deserializer::from_str(text);
        json.disable_recursion_limit();
        let file = JsonFile::deserialize(&mut json)?;
        json.end().map(|()| file.into_document())
    };
    let parsed = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, parse);
        let thread = thread.map_err(|error| source.whole.says(format!("cannot parse: {error}")))?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    let document = parsed.map_err(|error: serde_json::Error| {
        let (line, byte) = (error.line(), error.column());
        let cause = error.to_string().replace(&format!(" at line {line} column {byte}"), "");
        let lines_before = text.split_inclusive('\n').take(line.saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + byte.saturating_sub(1);
        source.says_at(offset, format!("bad JSON: {}", cause.replace("f64", "a number")))
    })?;
    document.map_err(|cause| source.whole.says(cause))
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

impl JsonFile {
    fn into_document(self) -> std::result::Result<Document, String> {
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
                Ok(Document::Map(grid, layers.into_iter().map(Layer::from).collect()))
            }
            (Some("template") | None, _, Some(object)) => Ok(Document::Template(object.into())),
            (Some("template"), ..) => Err("the template has no `object`".to_owned()),
            (Some("map") | None, ..) => {
                Err("this is not a Tiled map: it has no `layers`".to_owned())
            }
            (Some(kind), ..) => {
                Err(format!("this is not a Tiled map: its `type` is {}", quoted(kind)))
            }
        }
    }
}

impl From<JsonLayer> for Layer {
    fn from(layer: JsonLayer) -> Self {
        Self {
            name: layer.name.as_deref().and_then(name),
            offset: Vec2::new(layer.offsetx, layer.offsety),
            visible: layer.visible.unwrap_or(true),
            objects: layer.objects.into_iter().map(Object::from).collect(),
            layers: layer.layers.into_iter().map(Layer::from).collect(),
        }
    }
}

impl From<JsonObject> for Object {
    fn from(object: JsonObject) -> Self {
        let closed = object.polygon.is_some();
        let shape = object.polygon.or(object.polyline).map(|points| Shape {
            points: points.into_iter().map(|point| Point::new(point.x, point.y)).collect(),
            closed,
        });
        Self {
            offset: None,
            id: object.id,
            template: object.template,
            position: Point::new(object.x, object.y),
            name: object.name.as_deref().and_then(name),
            degrees: object.rotation,
            visible: object.visible,
            shape,
        }
    }
}
