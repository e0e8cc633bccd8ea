//! What the page edits. `page/types.js` describes the same types.

use kurbo::{Point, Size};
use serde::{Deserialize, Serialize};

use super::shape::Shape;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Level {
    pub paths: Vec<LevelPath>,
    pub markers: Vec<Marker>,
    pub screen: Size,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct LevelPath {
    /// Its index in the snapshot's drawing, or none if it is new.
    pub origin: Option<usize>,
    /// The SVG element that holds it. The subpaths of one element share a name and properties.
    pub element: Option<u32>,
    pub name: String,
    pub shape: Shape,
    pub properties: Vec<Property>,
    pub hidden: bool,
    /// Why it cannot be edited.
    pub locked: Option<String>,
    /// What else an edit would change.
    pub caution: Option<String>,
}

/// A named point. It is a marker of each path that passes near enough.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Marker {
    /// Its index among the points of the snapshot's drawing, or none if it is new.
    pub origin: Option<usize>,
    pub name: String,
    pub at: Point,
    pub locked: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Property {
    pub name: String,
    pub value: String,
}
