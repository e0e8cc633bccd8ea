//! Tiled's XML: `.tmx` and `.tx`.

use kurbo::{Point, Vec2};
use roxmltree::Node;

use super::document::{Document, Grid, Layer, Object, Shape};
use super::stated::{Content, Declared, MAX_NESTING, Stated, TOO_NESTED};
use crate::diagnostic::{Result, quoted};
use crate::files::text::{finite_number, name};
use crate::files::xml::OwnAttributes;
use crate::limits::POINTS_TO_REFUSE;
use crate::properties::Value;
use crate::source::Source;

pub(crate) fn from_xml(source: &Source, root: Node<'_, '_>) -> Result<Document> {
    let root = Element { source, node: root };
    if root.node.has_tag_name("template") {
        let object = root.children(&["object"]).next();
        let missing = || source.says_at(root.node.range().start, "the template has no object");
        return Ok(Document::Template(object.ok_or_else(missing)?.object()?));
    }
    let grid = Grid {
        orientation: root.node.own("orientation").unwrap_or_default().to_owned(),
        place: source.line_of(root.node.range().start),
        rows: root.number("height")?.unwrap_or(0.0),
        tile: root.pair("tilewidth", "tileheight")?,
        skew: root.pair("skewx", "skewy")?,
    };
    Ok(Document::Map(grid, root.layers()?))
}

/// The name and the properties of each type in an `objecttypes.xml`.
pub(super) fn object_types(
    source: &Source,
    root: Node<'_, '_>,
) -> Result<Vec<(String, Vec<Declared>)>> {
    let types = Element { source, node: root }.children(&["objecttype"]).map(|kind| {
        let properties = kind.children(&["property"]).map(|it| it.declared("default", 0));
        Ok((
            kind.node.own("name").unwrap_or_default().to_owned(),
            properties.collect::<Result<_>>()?,
        ))
    });
    types.collect()
}

#[derive(Clone, Copy)]
struct Element<'a, 'input> {
    source: &'a Source,
    node: Node<'a, 'input>,
}

impl Element<'_, '_> {
    fn children(self, tags: &'static [&str]) -> impl Iterator<Item = Self> {
        let nodes = self.node.children().filter(|node| tags.contains(&node.tag_name().name()));
        nodes.map(move |node| Self { node, ..self })
    }

    fn parsed<T>(self, name: &str, what: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>> {
        let Some(attribute) = self.node.own_node(name) else { return Ok(None) };
        parse(attribute.value()).map(Some).ok_or_else(|| {
            let cause = format!("`{name}` should be {what}, not {}", quoted(attribute.value()));
            self.source.says_at(attribute.range().start, cause)
        })
    }

    fn number(self, name: &str) -> Result<Option<f64>> {
        self.parsed(name, "a number", finite_number)
    }

    fn pair(self, x: &str, y: &str) -> Result<Vec2> {
        Ok(Vec2::new(self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)))
    }

    fn visible(self) -> Result<Option<bool>> {
        self.parsed("visible", "0 or 1", flag)
    }

    /// The XML's limit on nesting bounds this recursion.
    fn layers(self) -> Result<Vec<Layer>> {
        let mut layers = Vec::new();
        for layer in self.children(&["objectgroup", "group"]) {
            let inner = layer.layers()?;
            layers.push(layer.layer(inner)?);
        }
        Ok(layers)
    }

    fn layer(self, layers: Vec<Layer>) -> Result<Layer> {
        Ok(Layer {
            name: self.node.own("name").and_then(name),
            offset: self.pair("offsetx", "offsety")?,
            visible: self.visible()?.unwrap_or(true),
            objects: self.children(&["object"]).map(Self::object).collect::<Result<_>>()?,
            layers,
        })
    }

    fn object(self) -> Result<Object> {
        let lines = self.children(&["polyline", "polygon"]).next().map(Self::lines).transpose()?;
        Ok(Object {
            offset: Some(self.node.range().start),
            id: self.node.own("id").and_then(|id| id.parse().ok()),
            template: self.node.own("template").map(str::to_owned),
            position: self.pair("x", "y")?.to_point(),
            name: self.node.own("name").and_then(name),
            degrees: self.number("rotation")?,
            visible: self.visible()?,
            shape: lines.or(self.children(&["point"]).next().map(|_| Shape::Point)),
            // Tiled 1.9 alone wrote `class`.
            class: ["type", "class"].iter().find_map(|key| self.node.own(key).and_then(name)),
            properties: self.properties(0)?,
        })
    }

    fn properties(self, depth: usize) -> Result<Vec<Declared>> {
        let elements = self.children(&["properties"]).flat_map(|list| list.children(&["property"]));
        elements.map(|element| element.declared("value", depth)).collect()
    }

    /// A `property`, whose value is in the attribute `key`.
    fn declared(self, key: &str, depth: usize) -> Result<Declared> {
        Ok(Declared {
            name: self.node.own("name").unwrap_or_default().into(),
            place: self.source.line_of(self.node.range().start),
            stated: self.stated(key, depth)?,
        })
    }

    /// That of a `property`, or of an `item` in a list.
    fn stated(self, key: &str, depth: usize) -> Result<Stated> {
        let kind = self.node.own("type").unwrap_or("string");
        let content = match kind {
            _ if depth > MAX_NESTING => {
                return Err(self.source.says_at(self.node.range().start, TOO_NESTED));
            }
            "class" => Content::Members(self.properties(depth + 1)?),
            "list" => Content::Items(
                self.children(&["item"])
                    .map(|it| it.stated(key, depth + 1))
                    .collect::<Result<_>>()?,
            ),
            _ => Content::Plain(self.plain(key, kind)?.unwrap_or(Value::Null)),
        };
        Ok(Stated {
            kind: kind.to_owned(),
            class: self.node.own("propertytype").map(str::to_owned),
            content,
        })
    }

    fn plain(self, key: &str, kind: &str) -> Result<Option<Value>> {
        Ok(match kind {
            "int" | "object" => {
                self.parsed(key, "a whole number", |it| it.trim().parse().ok())?.map(Value::Int)
            }
            "float" => self.number(key)?.map(Value::Float),
            "bool" => self.parsed(key, "true or false", flag)?.map(Value::Bool),
            // Text of several lines is the element's content.
            _ => Some(Value::Text(
                self.node.own(key).or(self.node.text()).unwrap_or_default().to_owned(),
            )),
        })
    }

    fn lines(self) -> Result<Shape> {
        let refuse = |cause| self.source.says_at(self.node.range().start, cause);
        let pairs = self.node.own("points");
        let pairs = pairs.ok_or_else(|| refuse("`points` is missing".to_owned()))?;
        let points = pairs.split_whitespace().enumerate().map(|(index, pair)| {
            pair.split_once(',')
                .and_then(|(x, y)| Some(Point::new(finite_number(x)?, finite_number(y)?)))
                .ok_or_else(|| {
                    refuse(format!("point {} should be `x,y`, not {}", index + 1, quoted(pair)))
                })
        });
        let points = points.take(POINTS_TO_REFUSE).collect::<Result<_>>()?;
        Ok(Shape::Lines { points, closed: self.node.has_tag_name("polygon") })
    }
}

fn flag(text: &str) -> Option<bool> {
    match text.trim() {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}
