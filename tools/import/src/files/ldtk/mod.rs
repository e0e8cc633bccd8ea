//! LDtk projects. Each entity is a point, and each array of points that the editor draws as a path is a path.
//! So is a field of one point, when it is chosen.
//!
//! The crates for LDtk each take one version's whole schema, and keep every tile.

mod schema;

use std::collections::HashMap;

use kurbo::{Point, Vec2};
use serde::Deserialize;
use serde::de::IgnoredAny;

use self::schema::{Cell, Entity, EntityDefinition, Field, Layer, Level, Project, Uid};
use super::json;
use super::loader::{Loader, folder_of};
use super::text::name;
use crate::diagnostic::{Result, quoted};
use crate::findings::Findings;
use crate::label::Label;
use crate::limits::POINTS_TO_REFUSE;
use crate::outline::Outline;
use crate::properties::{Properties, Property, Value};
use crate::source::Source;
use crate::tags::{Key, Tags};

/// Whether JSON is LDtk's. A level's own file is refused, as only its project tells which fields are paths.
pub(super) fn is_project(source: &Source) -> Result<bool> {
    #[derive(Default, Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Keys {
        defs: Option<IgnoredAny>,
        layers: Option<IgnoredAny>,
        layer_instances: Option<IgnoredAny>,
    }
    let keys: Keys = serde_json::from_str(&source.text).unwrap_or_default();
    if keys.layer_instances.is_some() {
        return Err(source.line_of(0).says(
            "this is one level of an LDtk project; open the project's .ldtk file, and choose `level:NAME`",
        ));
    }
    Ok(keys.defs.is_some() && keys.layers.is_none())
}

pub(super) fn read(source: &Source, loader: &mut Loader, findings: &mut Findings) -> Result<()> {
    let project: Project<'_> = json::parse(source, &source.text)?;
    let fields = project.defs.entities.iter().flat_map(|entity| &entity.field_defs);
    let mut walk = Walk {
        entities: project.defs.entities.iter().map(|it| (it.uid, it)).collect(),
        display_modes: fields.map(|it| (it.uid, it.editor_display_mode.as_str())).collect(),
        findings,
    };
    let worlds = project.worlds.iter().map(|world| (name(&world.identifier), &world.levels));
    let levels =
        std::iter::once((None, &project.levels)).chain(worlds).flat_map(|(world, levels)| {
            let tags = Tags::default().with(Key::World, world);
            levels.iter().map(move |level| (tags.clone(), level))
        });
    for (space, (tags, level)) in levels.enumerate() {
        let group = json::text(Some(level.identifier)).as_deref().and_then(name);
        let label =
            Label { tags: tags.with(Key::Level, group.clone()), group, space, ..Label::default() };
        match (&level.layer_instances, &level.external_rel_path) {
            (None, Some(file)) => {
                match folder_of(source).and_then(|it| loader.open_named(&it.join(file))) {
                    Ok(own) => walk.level(&own, &json::parse(&own, &own.text)?, &label)?,
                    Err(error) => walk.findings.warn(|| {
                        let cause = format!("skipped the level kept in {}: {error}", quoted(file));
                        json::place(source, level.identifier).says(cause)
                    }),
                }
            }
            _ => walk.level(source, level, &label)?,
        }
    }
    Ok(())
}

struct Walk<'a> {
    entities: HashMap<Uid, &'a EntityDefinition>,
    /// By each field's uid.
    display_modes: HashMap<Uid, &'a str>,
    findings: &'a mut Findings,
}

impl Walk<'_> {
    fn level(&mut self, source: &Source, level: &Level<'_>, label: &Label) -> Result<()> {
        let no_layers =
            || json::place(source, level.identifier).says("the level has no `layerInstances`");
        for layer in level.layer_instances.as_ref().ok_or_else(no_layers)? {
            let label = Label {
                hidden: layer.visible == Some(false),
                tags: label.tags.with(Key::Layer, name(&layer.identifier)),
                nest: self.findings.open_nest(0),
                ..label.clone()
            };
            layer
                .entities
                .iter()
                .try_for_each(|entity| self.entity(source, layer, entity, &label))?;
        }
        Ok(())
    }

    fn entity(
        &mut self,
        source: &Source,
        layer: &Layer<'_>,
        entity: &Entity<'_>,
        outer: &Label,
    ) -> Result<()> {
        let place = json::place(source, entity.identifier);
        let Some(definition) = self.entities.get(&entity.def_uid) else {
            self.findings.warn(|| place.says("skipped an entity that the project does not define"));
            return Ok(());
        };
        let entity_name = json::text(Some(entity.identifier)).as_deref().and_then(name);
        let tags = outer
            .tags
            .with(Key::Class, name(&entity.tags.join(" ")))
            .with(Key::Class, entity_name.clone());
        let mut label = Label {
            tags: tags
                .with(Key::Entity, entity_name.clone())
                .with(Key::Id, entity.iid.as_deref().and_then(name)),
            name: entity_name,
            place,
            properties: self.properties(source, entity)?,
            ..outer.clone()
        };
        let offset = Vec2::new(layer.offset_x, layer.offset_y);
        let start = path_start(entity, definition, layer.grid_size) + offset;
        label.own_point = self.findings.add_point(label.clone(), centre(entity) + offset)?;
        for field in &entity.field_instances {
            let (loops, value) = (self.path_loops(field), field.value.get());
            let cells: Vec<Option<Cell>> = match loops {
                Some(_) => json::parse::<Option<_>>(source, value)?.unwrap_or_default(),
                None if field.kind == "Point" => vec![json::parse(source, value)?],
                None => continue,
            };
            let middle = |cell: f64| libm::round((cell + 0.5) * layer.grid_size);
            let points =
                cells.iter().flatten().map(|it| Point::new(middle(it.cx), middle(it.cy)) + offset);
            let points = std::iter::once(start).chain(points).take(POINTS_TO_REFUSE);
            let [level, entity] =
                [&label.group, &label.name].map(|it| it.as_deref().unwrap_or_default());
            let label = Label {
                alias: name(&format!("{level}/{entity}/{}", field.identifier)),
                tags: label.tags.with(Key::Field, name(&field.identifier)),
                on_request: loops.is_none().then_some("Point field"),
                ..label.clone()
            };
            self.findings
                .add(label, Outline::polyline(points, loops == Some(true) && cells.len() >= 2))?;
        }
        Ok(())
    }

    /// `None` if the field is no path.
    fn path_loops(&self, field: &Field<'_>) -> Option<bool> {
        match (field.kind.as_str(), *self.display_modes.get(&field.def_uid)?) {
            ("Array<Point>", "PointPath") => Some(false),
            ("Array<Point>", "PointPathLoop") => Some(true),
            _ => None,
        }
    }

    fn properties(&self, source: &Source, entity: &Entity<'_>) -> Result<Properties> {
        let fields = entity.field_instances.iter().filter(|it| self.path_loops(it).is_none());
        let properties = fields.map(|field| {
            let value = json::value(source, field.value)?;
            let value = match field.kind.as_str() {
                "Float" | "Array<Float>" => value.into_floats(),
                "Int" | "Array<Int>" | "Point" | "Array<Point>" => value.into_whole(),
                "EntityRef" | "Array<EntityRef>" => into_references(value),
                _ => value,
            };
            Ok(Property::new(&field.identifier, value, json::place(source, field.value)))
        });
        Ok(Properties::new(properties.collect::<Result<_>>()?))
    }
}

fn into_references(value: Value) -> Value {
    match value {
        Value::List(items) => Value::List(items.into_iter().map(into_references).collect()),
        Value::Map(members) => match members.get("entityIid").map(Property::value) {
            Some(Value::Text(iid)) => name(iid).map_or(Value::Null, Value::reference),
            _ => Value::Null,
        },
        other => other,
    }
}

/// The middle of the box in which the editor draws an entity, which need not be on the grid.
fn centre(entity: &Entity<'_>) -> Point {
    let along = |axis: usize, size: f64| entity.px[axis] + (0.5 - entity.pivot[axis]) * size;
    Point::new(along(0, entity.width), along(1, entity.height))
}

/// Where the editor starts an entity's paths: the middle of its cell, or of itself along an axis on which it can be resized.
fn path_start(entity: &Entity<'_>, definition: &EntityDefinition, grid_size: f64) -> Point {
    let along = |axis: usize, is_resizable, centre| match is_resizable {
        true => libm::round(centre),
        false => (entity.cell[axis] + 0.5) * grid_size,
    };
    let Point { x, y } = centre(entity);
    Point::new(along(0, definition.resizable_x, x), along(1, definition.resizable_y, y))
}
