//! The parts of LDtk's JSON that hold entities. Tiles are skipped unread.

use serde::Deserialize;
use serde_json::value::RawValue;

/// Some tools write it as `7.0`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "f64")]
pub(super) struct Uid(u64);

impl From<f64> for Uid {
    fn from(number: f64) -> Self {
        Self(number.to_bits())
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an LDtk project")]
pub(super) struct Project<'a> {
    pub defs: Definitions,
    /// Empty in a project with several worlds.
    #[serde(default, borrow)]
    pub levels: Vec<Level<'a>>,
    #[serde(default, borrow)]
    pub worlds: Vec<World<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "definitions")]
pub(super) struct Definitions {
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity's definition")]
pub(super) struct EntityDefinition {
    pub uid: Uid,
    #[serde(default)]
    pub resizable_x: bool,
    #[serde(default)]
    pub resizable_y: bool,
    #[serde(default)]
    pub field_defs: Vec<FieldDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a field's definition")]
pub(super) struct FieldDefinition {
    pub uid: Uid,
    #[serde(default)]
    pub editor_display_mode: String,
}

#[derive(Deserialize)]
#[serde(expecting = "a world")]
pub(super) struct World<'a> {
    pub identifier: String,
    #[serde(borrow)]
    pub levels: Vec<Level<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct Level<'a> {
    #[serde(borrow)]
    pub identifier: &'a RawValue,
    pub external_rel_path: Option<String>,
    /// `None` if the level is in a file of its own.
    #[serde(borrow)]
    pub layer_instances: Option<Vec<Layer<'a>>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a layer")]
pub(super) struct Layer<'a> {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__gridSize")]
    pub grid_size: f64,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    pub visible: Option<bool>,
    #[serde(rename = "entityInstances", default, borrow)]
    pub entities: Vec<Entity<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub(super) struct Entity<'a> {
    #[serde(rename = "__identifier", borrow)]
    pub identifier: &'a RawValue,
    #[serde(rename = "__grid")]
    pub cell: [f64; 2],
    #[serde(rename = "__pivot", default)]
    pub pivot: [f64; 2],
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    pub iid: Option<String>,
    pub def_uid: Uid,
    /// Where its pivot is.
    pub px: [f64; 2],
    #[serde(default)]
    pub width: f64,
    #[serde(default)]
    pub height: f64,
    #[serde(default, borrow)]
    pub field_instances: Vec<Field<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a field")]
pub(super) struct Field<'a> {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value", borrow)]
    pub value: &'a RawValue,
    pub def_uid: Uid,
}

#[derive(Deserialize)]
#[serde(expecting = "a point")]
pub(super) struct Cell {
    pub cx: f64,
    pub cy: f64,
}
