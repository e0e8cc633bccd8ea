//! Where each node of a scene stands, going by what this one file says.

use std::collections::HashMap;

use kurbo::{Affine, Vec2};

use super::syntax::{Fields, Section};
use crate::diagnostic::Result;
use crate::outline::rotation;

/// Types that are no `CanvasItem`: their children inherit no place and no visibility.
const OUTSIDE_THE_CANVAS: [&str; 10] = [
    "Node",
    "Node3D",
    "Spatial",
    "Timer",
    "Tween",
    "AnimationPlayer",
    "AudioStreamPlayer",
    "Viewport",
    "SubViewport",
    "Window",
];

#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub transform: Affine,
    pub hidden: bool,
}

/// The nodes seen so far, by their path from the root.
#[derive(Default)]
pub(super) struct Tree {
    root: Placement,
    nodes: HashMap<String, Placement>,
}

impl Tree {
    /// Takes the next node, and gives its path and its place in the scene.
    pub fn add(&mut self, node: &Section<'_>, name: &str) -> Result<(String, Placement)> {
        let Some(parent) = node.heading.text("parent") else {
            self.root = place(node, Placement::default())?;
            return Ok((name.to_owned(), self.root));
        };
        // A parent inside an instanced scene is not listed, so the nearest one that is stands in.
        let mut ancestors =
            std::iter::successors(Some(parent.as_str()), |path| Some(path.rsplit_once('/')?.0));
        let outer = ancestors.find_map(|path| self.nodes.get(path)).unwrap_or(&self.root);
        let placement = place(node, *outer)?;
        let path = if parent == "." { name.to_owned() } else { format!("{parent}/{name}") };
        self.nodes.insert(path.clone(), placement);
        Ok((path, placement))
    }
}

fn place(node: &Section<'_>, outer: Placement) -> Result<Placement> {
    let kind = node.heading.text("type").unwrap_or_default();
    let is = |key, raw| node.properties.get(key).is_some_and(|value| value.raw == raw);
    if OUTSIDE_THE_CANVAS.contains(&kind.as_str()) {
        return Ok(Placement::default());
    }
    let is_layer = matches!(kind.as_str(), "CanvasLayer" | "ParallaxBackground");
    let own = own_transform(&node.properties, is_layer)?;
    Ok(Placement {
        transform: if is_layer || is("top_level", "true") { own } else { outer.transform * own },
        hidden: is("visible", "false") || (outer.hidden && !is_layer),
    })
}

/// Covers `Node2D`, `CanvasLayer` and `Control`, under the names of both versions. A value of
/// another type belongs to a 3D node or a script, and moves nothing in the plane.
fn own_transform(properties: &Fields<'_>, is_layer: bool) -> Result<Affine> {
    let of_type = |key, wanted| {
        properties
            .get(key)
            .filter(|value| value.raw.split('(').next().map(str::trim) == Some(wanted))
    };
    let vector = |keys: &[&'static str]| -> Result<Option<Vec2>> {
        let value = keys.iter().find_map(|key| of_type(*key, "Vector2"));
        value.map(|value| value.array("Vector2").map(|[x, y]| Vec2::new(x, y))).transpose()
    };
    let number = |keys: &[&str]| {
        let value = keys.iter().find_map(|key| properties.get(key));
        value.filter(|value| value.call().is_none()).map_or(Ok(0.0), |value| value.number())
    };
    if let Some(matrix) = of_type("transform", "Transform2D") {
        return Ok(Affine::new(matrix.array("Transform2D")?));
    }
    let corner =
        Vec2::new(number(&["offset_left", "margin_left"])?, number(&["offset_top", "margin_top"])?);
    let position = vector(if is_layer { &["offset"] } else { &["position", "rect_position"] })?;
    let pivot = vector(&["pivot_offset", "rect_pivot_offset"])?.unwrap_or_default();
    let scale = vector(&["scale", "rect_scale"])?.unwrap_or(Vec2::new(1.0, 1.0));
    let angle =
        number(&["rotation"])? + number(&["rotation_degrees", "rect_rotation"])?.to_radians();
    // Skew turns the y axis alone.
    let (sin, cos) = libm::sincos(number(&["skew"])?);
    Ok(Affine::translate(position.unwrap_or(corner) + pivot)
        * rotation(angle)
        * Affine::new([scale.x, 0.0, -sin * scale.y, cos * scale.y, 0.0, 0.0])
        * Affine::translate(-pivot))
}
