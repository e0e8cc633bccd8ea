//! Tiled maps and templates: the polylines, polygons and points of object layers.
//!
//! The `tiled` crate reads no JSON and opens a map's tilesets, which have nothing to do with paths.

mod classes;
mod document;
mod json;
mod project;
mod stated;
mod tmx;

use std::collections::HashMap;
use std::path::Path;

use kurbo::{Affine, Vec2};

use self::classes::Resolver;
use self::document::{Document, Layer, Object, Shape};
pub(super) use self::json::from_json;
use self::project::Project;
pub(super) use self::tmx::from_xml;
use super::loader::{Loader, folder_of};
use crate::diagnostic::{Place, Result, quoted};
use crate::findings::Findings;
use crate::label::Label;
use crate::limits::{MAX_WARNINGS, POINTS_TO_REFUSE};
use crate::outline::{Outline, rotation};
use crate::properties::Properties;
use crate::reserved::Reserved;
use crate::source::Source;
use crate::tags::{Key, Name, Tags};

pub(super) fn read(
    source: &Source,
    document: &Document,
    loader: &mut Loader,
    findings: &mut Findings,
) -> Result<()> {
    let folder = folder_of(source).ok().and_then(|folder| folder.join(".").canonicalize().ok());
    let project = folder.as_ref().map(|folder| Project::of_map(source, folder, loader, findings));
    let (folder, project) = (folder.unwrap_or_default(), project.unwrap_or_default());
    let mut walk = Walk {
        source,
        folder: &folder,
        projection: Affine::IDENTITY,
        templates: HashMap::new(),
        resolver: Resolver::new(&project, &folder),
        loader,
        findings,
    };
    let top =
        Context { offset: Vec2::ZERO, visible: true, layer: None, tags: Tags::default(), nest: 0 };
    match document {
        Document::Template(object) => walk.object(object, &top),
        Document::Map(grid, layers) => {
            walk.projection = grid.projection().map_err(|cause| grid.place.says(cause))?;
            layers.iter().try_for_each(|layer| walk.layer(layer, &top))
        }
    }
}

struct Context {
    offset: Vec2,
    visible: bool,
    layer: Option<Name>,
    tags: Tags,
    nest: usize,
}

struct Walk<'a> {
    source: &'a Source,
    /// The map's, made absolute.
    folder: &'a Path,
    projection: Affine,
    /// One that could not be read is kept as an object with nothing set.
    templates: HashMap<&'a str, (Object, Properties)>,
    resolver: Resolver<'a>,
    loader: &'a mut Loader,
    findings: &'a mut Findings,
}

impl<'a> Walk<'a> {
    fn layer(&mut self, layer: &'a Layer, outer: &Context) -> Result<()> {
        let context = Context {
            offset: outer.offset + layer.offset,
            visible: outer.visible && layer.visible,
            layer: layer.name.clone().or_else(|| outer.layer.clone()),
            tags: outer.tags.with(Key::Layer, layer.name.clone()),
            nest: self.findings.open_nest(outer.nest),
        };
        layer.objects.iter().try_for_each(|object| self.object(object, &context))?;
        layer.layers.iter().try_for_each(|inner| self.layer(inner, &context))
    }

    fn object(&mut self, object: &'a Object, context: &Context) -> Result<()> {
        let source = self.source;
        let place = object.offset.map_or_else(|| source.whole.clone(), |at| source.line_of(at));
        let file = object.template.as_deref();
        if let Some(file) = file.filter(|file| !self.templates.contains_key(file)) {
            let template = load_template(source, file, self.loader).unwrap_or_else(|error| {
                let id = object.id.map_or(String::new(), |id| format!(" of object {id}"));
                let cause = format!("skipped the template {}{id}: {error}", quoted(file));
                self.findings.warn(|| place.says(cause));
                Object::default()
            });
            let folder = self.folder.join(file).with_file_name("");
            let properties = self.resolver.resolve(&template.properties, &folder)?;
            self.templates.insert(file, (template, properties));
        }
        let (template, lent) = match file.map(|file| &self.templates[file]) {
            Some((template, properties)) => (template, properties.clone()),
            None => (object, Properties::default()),
        };
        let class = object.class.clone().or_else(|| template.class.clone());
        let Some(shape) = object.shape.as_ref().or(template.shape.as_ref()) else {
            self.note_timing(object, class.as_deref(), &lent, &place);
            return Ok(());
        };
        // An object turns on the screen, after the projection.
        let origin = self.projection * object.position + context.offset;
        let transform = Affine::translate(origin.to_vec2())
            * rotation(object.degrees.or(template.degrees).unwrap_or(0.0).to_radians())
            * self.projection.with_translation(Vec2::ZERO);
        let own = self.resolver.resolve(&object.properties, self.folder)?;
        let defaults = self.resolver.object_defaults(class.as_deref())?;
        let properties = defaults.overridden_by(&lent).overridden_by(&own);
        let label = Label {
            tags: context
                .tags
                .with(Key::Id, object.id.map(|id| id.to_string().into()))
                .with(Key::Class, class),
            properties,
            name: object.name.clone().or_else(|| template.name.clone()),
            group: context.layer.clone(),
            hidden: !(context.visible && object.visible.or(template.visible).unwrap_or(true)),
            place,
            nest: context.nest,
            ..Label::default()
        };
        match shape {
            Shape::Point => self.findings.add_point(label, origin).map(drop),
            Shape::Lines { points, closed } => {
                let points = points.iter().take(POINTS_TO_REFUSE).map(|&point| transform * point);
                self.findings.add(label, Outline::polyline(points, *closed))
            }
        }
    }

    /// Notes timing on an object such as an ellipse. It is no path, so its other faults do not count.
    fn note_timing(
        &mut self,
        object: &Object,
        class: Option<&str>,
        lent: &Properties,
        place: &Place,
    ) {
        if self.findings.misplaced_timing.len() == MAX_WARNINGS {
            return;
        }
        let own = object.properties.iter().filter(|it| Reserved::named(&it.name).is_some());
        let own = self.resolver.resolve(own, self.folder).unwrap_or_default();
        let defaults = self.resolver.object_defaults(class).unwrap_or_default();
        for properties in [lent, &own] {
            self.findings.note_lost_wave(properties, "an object that is no polyline or polygon");
        }
        // Merging copies a class's defaults, which most objects can be spared.
        if [&defaults, lent, &own].into_iter().any(|it| Reserved::wait_or_ease(it).is_some())
            && let Some(written) =
                Reserved::wait_or_ease(&defaults.overridden_by(lent).overridden_by(&own))
        {
            let id = object.id.map_or("an object".to_owned(), |id| format!("object {id}"));
            self.findings.misplaced_timing.push(place.says(format!(
                "{id} has `{}`, but is no path and no marker; draw a marker with Insert Point, \
                 or rename the property if it is the game's own",
                written.name()
            )));
        }
    }
}

fn load_template(map: &Source, file: &str, loader: &mut Loader) -> Result<Object> {
    let source = loader.open_named(&folder_of(map)?.join(file))?;
    let document = match source.text.trim_start().chars().next() {
        Some('{') => Some(from_json(&source)?),
        Some('<') => {
            let text = super::xml::checked_text(&source)?;
            Some(from_xml(&source, super::xml::parse(&source, &text)?.root_element())?)
        }
        _ => None,
    };
    match document {
        Some(Document::Template(object)) => Ok(object),
        _ => Err(source.whole.says("this is not a Tiled template")),
    }
}
