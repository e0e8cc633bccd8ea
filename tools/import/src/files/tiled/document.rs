//! A map or a template as it is written, whichever its syntax.

use kurbo::{Affine, Point, Vec2};

use super::stated::Declared;
use crate::diagnostic::{Place, quoted};
use crate::tags::Name;

/// A file in either syntax.
pub(crate) enum Document {
    Map(Grid, Vec<Layer>),
    Template(Object),
}

pub(crate) struct Grid {
    pub orientation: String,
    /// That of the orientation.
    pub place: Place,
    pub rows: f64,
    pub tile: Vec2,
    pub skew: Vec2,
}

/// An object layer or a group.
pub(crate) struct Layer {
    pub name: Option<Name>,
    pub offset: Vec2,
    pub visible: bool,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

/// `None` is a field left to the template.
#[derive(Default)]
pub(crate) struct Object {
    /// Its first byte in the file, where the syntax tells.
    pub offset: Option<usize>,
    /// Some tools write it as `7.0`.
    pub id: Option<f64>,
    pub class: Option<Name>,
    pub(super) properties: Vec<Declared>,
    pub template: Option<String>,
    pub position: Point,
    pub name: Option<Name>,
    pub degrees: Option<f64>,
    pub visible: Option<bool>,
    pub shape: Option<Shape>,
}

pub(crate) enum Shape {
    Lines { points: Vec<Point>, closed: bool },
    Point,
}

impl Grid {
    /// From an object's coordinates to the screen's.
    pub fn projection(&self) -> Result<Affine, String> {
        let Vec2 { x: width, y: height } = self.tile;
        match self.orientation.as_str() {
            "" | "orthogonal" | "staggered" | "hexagonal" => Ok(Affine::IDENTITY),
            "isometric" | "oblique" if width <= 0.0 || height <= 0.0 => {
                Err(format!("an {} map needs a `tilewidth` and a `tileheight`", self.orientation))
            }
            "isometric" => {
                // Along both of the map's axes, a tile is `tileheight` units long.
                let across = width / height / 2.0;
                // Tiled keeps the top corner at a whole pixel.
                let top_corner = (self.rows * width / 2.0).trunc();
                Ok(Affine::new([across, 0.5, -across, 0.5, top_corner, 0.0]))
            }
            "oblique" => Ok(Affine::skew(self.skew.x / height, self.skew.y / width)),
            other => Err(format!("the map's `orientation`, {}, is unknown", quoted(other))),
        }
    }
}
