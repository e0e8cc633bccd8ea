//! What one scene file says, with its curves loaded. The scenes that it instances are only named.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::project::Project;
use super::role::Role;
use super::settings::Settings;
use super::syntax::{self, Section, Value};
use super::{curve, values};
use crate::diagnostic::{Place, Result, quoted};
use crate::files::loader::{Loader, folder_of};
use crate::files::text::name;
use crate::findings::Findings;
use crate::limits::{MAX_DEPTH, TOO_DEEP};
use crate::outline::Outline;
use crate::properties::Properties;
use crate::source::Source;
use crate::tags::Name;

const SKIPPED_3D: &str = "skipped a Curve3D: only a Curve2D is a path";

/// One `[node]` section. It makes a node, or changes one that an instanced scene made.
pub(super) struct Entry {
    pub place: Place,
    /// Whether it stands for the `[resource]` of a `.tres` file.
    pub is_resource: bool,
    pub is_godot_3: bool,
    pub name: Name,
    /// The path to its parent. The root has none.
    pub parent: Option<String>,
    pub kind: Option<(Name, Role)>,
    pub groups: Option<Name>,
    pub instance: Option<Rc<Link>>,
    pub settings: Settings,
    /// `Some(None)` takes away an instanced node's curve.
    pub curve: Option<Option<Rc<Outline>>>,
    /// Those of a `Line2D`.
    pub points: Option<Box<Outline>>,
    pub script: Option<Resource>,
    pub properties: Properties,
}

/// A file that a scene names.
pub(super) struct Link {
    pub written: String,
    pub file: Result<PathBuf>,
    pub place: Place,
}

/// A script that is kept in the scene.
pub(super) struct ScriptText {
    pub text: String,
    pub place: Place,
}

#[derive(Clone)]
pub(super) enum Resource {
    Curve(Rc<Outline>),
    /// A scene or a script.
    File(Rc<Link>),
    Script(Rc<ScriptText>),
    Other,
}

/// A `.tres` file gives one entry, named `resource` unless it has a name of its own.
pub(super) fn read(
    source: &Source,
    loader: &mut Loader,
    project: &mut Project,
    findings: &mut Findings,
) -> Result<Vec<Entry>> {
    let sections = syntax::parse(source)?;
    let heading = &sections[0];
    let mut reader = Reader {
        source,
        unused: HashMap::new(),
        used: HashMap::new(),
        loader,
        project,
        findings,
        is_godot_3: heading.is_godot_3(),
    };
    let mut entries = Vec::new();
    for section in &sections {
        match section.tag {
            "sub_resource" => reader.declare("SubResource", section),
            "ext_resource" => reader.declare("ExtResource", section),
            "node" => entries.push(reader.node(section)?),
            "resource" => entries.push(reader.resource(section, heading.is_type("Curve2D"))?),
            _ => {}
        }
    }
    reader.warn_of_unused(heading);
    Ok(entries)
}

/// The way to refer to a resource, and its id.
type Key<'a> = (&'a str, String);

struct Reader<'a> {
    source: &'a Source,
    unused: HashMap<Key<'a>, &'a Section<'a>>,
    used: HashMap<Key<'a>, Resource>,
    loader: &'a mut Loader,
    project: &'a mut Project,
    findings: &'a mut Findings,
    is_godot_3: bool,
}

impl<'a> Reader<'a> {
    fn declare(&mut self, kind: &'a str, section: &'a Section<'a>) {
        self.unused.insert((kind, section.heading.text("id").unwrap_or_default()), section);
    }

    fn node(&mut self, section: &Section<'a>) -> Result<Entry> {
        let heading = &section.heading;
        let parent = heading.text("parent");
        if parent.as_ref().is_some_and(|parent| parent.split('/').count() >= MAX_DEPTH) {
            return Err(self.source.says_at(section.offset, TOO_DEEP));
        }
        let kind = heading
            .text("type")
            .and_then(|kind| Some((name(&kind)?, Role::of(&kind, self.is_godot_3))));
        let groups =
            heading.get("groups").and_then(|list| list.inside().items().ok()).unwrap_or_default();
        let instance = match (heading.get("instance"), heading.text("instance_placeholder")) {
            (Some(reference), _) => match self.lookup(reference, "an instance")? {
                Resource::File(link) => Some(link),
                _ => None,
            },
            (None, placeholder) => placeholder.map(|file| self.link(file, section)),
        };
        Ok(Entry {
            name: heading.text("name").unwrap_or_default().into(),
            parent,
            kind,
            groups: name(&groups.iter().map(|it| it.unquoted()).collect::<Vec<_>>().join(" ")),
            instance,
            points: curve::line_points(section).map(Box::new),
            settings: Settings::read(&section.properties)?,
            ..self.entry(section)?
        })
    }

    fn resource(&mut self, section: &Section<'a>, is_curve: bool) -> Result<Entry> {
        let mut entry = self.entry(section)?;
        if is_curve {
            entry.curve = Some(Some(Rc::new(curve::outline(section)?)));
        }
        Ok(Entry {
            name: section.properties.text("resource_name").map_or(entry.name.clone(), Name::from),
            ..entry
        })
    }

    /// What a node and a resource have in common.
    fn entry(&mut self, section: &Section<'a>) -> Result<Entry> {
        let curve =
            section.properties.get("curve").map(|it| self.lookup(it, "a curve")).transpose()?;
        let script = section.properties.get("script");
        Ok(Entry {
            place: self.source.line_of(section.offset),
            is_resource: section.tag == "resource",
            is_godot_3: self.is_godot_3,
            name: "resource".into(),
            parent: None,
            kind: None,
            groups: None,
            instance: None,
            settings: Settings::default(),
            curve: curve
                .map(|it| if let Resource::Curve(outline) = it { Some(outline) } else { None }),
            points: None,
            script: script.map(|it| self.lookup(it, "a script")).transpose()?,
            properties: values::stored(section),
        })
    }

    fn lookup(&mut self, reference: Value<'a>, purpose: &str) -> Result<Resource> {
        let Some((kind @ ("SubResource" | "ExtResource"), id)) = reference.call() else {
            return Ok(Resource::Other);
        };
        let key = (kind, id.unquoted());
        let resource = match (self.unused.remove(&key), self.used.get(&key)) {
            (Some(section), _) => self.load(section)?,
            (None, Some(resource)) => return Ok(resource.clone()),
            (None, None) => {
                let id = quoted(&key.1);
                self.findings
                    .warn(|| reference.says(format!("skipped {purpose}: there is no {kind} {id}")));
                Resource::Other
            }
        };
        self.used.insert(key, resource.clone());
        Ok(resource)
    }

    fn load(&mut self, resource: &Section<'_>) -> Result<Resource> {
        let source = self.source;
        let file = resource.heading.text("path").filter(|_| resource.tag == "ext_resource");
        Ok(match (resource.heading.text("type").unwrap_or_default().as_str(), file) {
            ("Curve3D", _) => {
                self.findings.warn(|| source.says_at(resource.offset, SKIPPED_3D));
                Resource::Other
            }
            ("Curve2D", None) => Resource::Curve(Rc::new(curve::outline(resource)?)),
            ("Curve2D", Some(file)) => {
                let link = self.link(file, resource);
                match link
                    .file
                    .clone()
                    .and_then(|file| curve::of_file(&self.loader.open_named(&file)?))
                {
                    Ok(outline) => Resource::Curve(Rc::new(outline)),
                    Err(error) => {
                        let cause =
                            format!("skipped the curve kept in {}: {error}", quoted(&link.written));
                        self.findings.warn(|| source.says_at(resource.offset, cause));
                        Resource::Other
                    }
                }
            }
            ("GDScript", None) => {
                let text = resource.properties.get("script/source");
                text.map_or(Resource::Other, |text| {
                    Resource::Script(Rc::new(ScriptText {
                        text: text.unquoted(),
                        place: text.place(),
                    }))
                })
            }
            (_, Some(file)) => Resource::File(self.link(file, resource)),
            _ => Resource::Other,
        })
    }

    fn link(&mut self, written: String, section: &Section<'_>) -> Rc<Link> {
        let uid = section.heading.text("uid");
        let file = folder_of(self.source)
            .map(|folder| self.project.locate(folder, &written, uid.as_deref()));
        Rc::new(Link { written, file, place: self.source.line_of(section.offset) })
    }

    fn warn_of_unused(&mut self, file_heading: &Section<'_>) {
        let source = self.source;
        if file_heading.is_type("Curve3D") {
            self.findings.warn(|| source.says_at(file_heading.offset, SKIPPED_3D));
        }
        let curves = self.unused.values().filter(|section| section.is_type("Curve2D"));
        let mut offsets: Vec<_> = curves.map(|section| section.offset).collect();
        offsets.sort_unstable();
        for offset in offsets {
            self.findings
                .warn(|| source.says_at(offset, "skipped a Curve2D that is no node's `curve`"));
        }
    }
}
