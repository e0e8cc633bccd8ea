//! Tiled's XML: `.tmx` and `.tx`.

use kurbo::{Point, Vec2};
use roxmltree::Node;

use super::{Document, Grid, Layer, Object, Shape};
use crate::diagnostic::{Result, quoted};
use crate::files::{finite_number, name};
use crate::limits::POINTS_TO_REFUSE;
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
        self.parsed("visible", "0 or 1", |text| match text.trim() {
            "1" | "true" => Some(true),
            "0" | "false" => Some(false),
            _ => None,
        })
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
        Ok(Object {
            offset: Some(self.node.range().start),
            id: self.node.attribute("id").and_then(|id| id.parse().ok()),
            template: self.node.attribute("template").map(str::to_owned),
            position: self.pair("x", "y")?.to_point(),
            name: self.node.attribute("name").and_then(name),
            degrees: self.number("rotation")?,
            visible: self.visible()?,
            shape: self.children(&["polyline", "polygon"]).next().map(Self::shape).transpose()?,
        })
    }

    fn shape(self) -> Result<Shape> {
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
        Ok(Shape { points, closed: self.node.has_tag_name("polygon") })
    }
}
