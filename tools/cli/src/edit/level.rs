//! What the page edits. `page/types.js` describes the same types.

use curveride_import::Reserved;
use kurbo::{Point, Size};
use serde::{Deserialize, Serialize};

use super::shape::{Shape, quantized};

/// What the page knows a path or a marker by. One from the file starts with its origin.
pub type Key = usize;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Level {
    pub paths: Vec<LevelPath>,
    pub markers: Vec<Marker>,
    pub screen: Size,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct LevelPath {
    pub key: Key,
    /// Its index in the snapshot's drawing, or none if it is new.
    pub origin: Option<usize>,
    /// The SVG element that holds it. The subpaths of one element share a name and properties.
    pub element: Option<u32>,
    pub name: String,
    /// The page leaves out a shape that is as it was opened, which keeps a drag's requests small.
    #[serde(default)]
    pub shape: Shape,
    pub properties: Vec<Property>,
    /// The path that follows it. A save names that in the property `then`.
    pub then: Option<Key>,
    pub hidden: bool,
    /// Why it cannot be edited.
    pub locked: Option<String>,
    /// What else an edit would change.
    pub caution: Option<String>,
    /// Whether to write it as a `<path>` even though its shape has not changed.
    #[serde(skip)]
    pub is_redrawn: bool,
}

/// A point of the drawing, whether or not it is on a path.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Marker {
    pub key: Key,
    /// Its index among the points of the snapshot's drawing, or none if it is new.
    pub origin: Option<usize>,
    pub name: String,
    pub at: Point,
    pub properties: Vec<Property>,
    /// The paths that it belongs to. A save names them in the property `path`.
    pub paths: Vec<Key>,
    /// Its path's shape when it was put at `at`, if that has changed since.
    pub was: Option<Shape>,
    pub locked: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Property {
    pub name: String,
    pub value: String,
    /// The importer's own spelling of the name, if it reads this property.
    #[serde(skip_deserializing)]
    meaning: Option<&'static str>,
}

impl Property {
    pub fn new(name: &str, value: String) -> Self {
        Self { name: name.to_owned(), value, meaning: Reserved::named(name).map(Reserved::name) }
    }
}

impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.value == other.value
    }
}

impl Level {
    pub fn path(&self, key: Key) -> Option<&LevelPath> {
        self.paths.iter().find(|path| path.key == key)
    }

    /// What a path of an edited level was in this one, which is as the file gave it.
    pub fn original_path(&self, path: &LevelPath) -> Option<&LevelPath> {
        let index = self.paths.binary_search_by_key(&path.origin, |it| it.origin).ok()?;
        Some(&self.paths[index])
    }

    pub fn original_marker(&self, marker: &Marker) -> Option<&Marker> {
        let index = self.markers.binary_search_by_key(&marker.origin, |it| it.origin).ok()?;
        Some(&self.markers[index])
    }
}

impl LevelPath {
    pub fn has_labels_of(&self, other: &Self) -> bool {
        self.name == other.name && self.properties == other.properties
    }
}

impl Marker {
    pub fn is_written_as(&self, other: &Self) -> bool {
        self.name == other.name
            && self.properties == other.properties
            && quantized(self.at) == other.at
    }
}
