//! Tiled's XML: `.tmx` and `.tx`.

use kurbo::{Point, Vec2};
use roxmltree::Node;

use super::{Declared, Document, Grid, Layer, Object, Shape};
use crate::diagnostic::{Result, quoted};
use crate::files::{finite_number, name};
use crate::limits::POINTS_TO_REFUSE;
use crate::properties::{Properties, Property, Value};
use crate::source::Source;

pub(in crate::files) fn from_xml(source: &Source, root: Node<'_, '_>) -> Result<Document> {
    let root = Element { source, node: root };
    if root.node.has_tag_name("template") {
        let object = root.children(&["object"]).next();
        let missing = || source.says_at(root.node.range().start, "the template has no object");
        return Ok(Document::Template(object.ok_or_else(missing)?.object()?));
    }
    let grid = Grid {
        orientation: root.node.attribute("orientation").unwrap_or_default().to_owned(),
        rows: root.number("height")?.unwrap_or(0.0),
        tile: root.pair("tilewidth", "tileheight")?,
        skew: root.pair("skewx", "skewy")?,
    };
    Ok(Document::Map(grid, root.layers()?))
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
        let Some(attribute) = self.node.attribute_node(name) else { return Ok(None) };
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
            name: self.node.attribute("name").and_then(name),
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
            id: self.node.attribute("id").and_then(|id| id.parse().ok()),
            template: self.node.attribute("template").map(str::to_owned),
            position: self.pair("x", "y")?.to_point(),
            name: self.node.attribute("name").and_then(name),
            degrees: self.number("rotation")?,
            visible: self.visible()?,
            shape: lines.or(self.children(&["point"]).next().map(|_| Shape::Point)),
            // Tiled 1.9 alone wrote `class`.
            class: ["type", "class"]
                .iter()
                .find_map(|key| self.node.attribute(*key).and_then(name)),
            properties: self.properties(0)?,
        })
    }

    fn properties(self, depth: usize) -> Result<Vec<Declared>> {
        let elements = self.children(&["properties"]).flat_map(|list| list.children(&["property"]));
        let declared = elements.map(|element| {
            let (name, place) = (
                element.node.attribute("name").unwrap_or_default(),
                self.source.line_of(element.node.range().start),
            );
            let class = element.node.attribute("propertytype").map(str::to_owned);
            Ok(Declared { property: Property::new(name, element.value(depth)?, place), class })
        });
        declared.collect()
    }

    /// That of a `property`, or of an `item` in a list.
    fn value(self, depth: usize) -> Result<Value> {
        const MAX_NESTING: usize = 32;
        let value = match self.node.attribute("type").unwrap_or_default() {
            _ if depth > MAX_NESTING => {
                return Err(self.source.says_at(
                    self.node.range().start,
                    "properties are nested deeper than the limit of 32",
                ));
            }
            "int" | "object" => {
                self.parsed("value", "a whole number", |it| it.trim().parse().ok())?.map(Value::Int)
            }
            "float" => self.number("value")?.map(Value::Float),
            "bool" => self.parsed("value", "true or false", flag)?.map(Value::Bool),
            "class" => Some(Value::Map(Properties::new(
                self.properties(depth + 1)?.into_iter().map(|it| it.property).collect(),
            ))),
            "list" => Some(Value::List(
                self.children(&["item"]).map(|it| it.value(depth + 1)).collect::<Result<_>>()?,
            )),
            // Text of several lines is the element's content.
            _ => Some(Value::Text(
                self.node.attribute("value").or(self.node.text()).unwrap_or_default().to_owned(),
            )),
        };
        Ok(value.unwrap_or(Value::Null))
    }

    fn lines(self) -> Result<Shape> {
        let refuse = |cause| self.source.says_at(self.node.range().start, cause);
        let pairs = self.node.attribute("points");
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
