//! Godot scenes and resources: every node whose `curve` is a `Curve2D`, whatever its type.

mod nodes;
mod syntax;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use kurbo::{Point, Vec2};

use self::nodes::{Placement, Tree};
use self::syntax::{Section, Value};
use super::loader::{Loader, folder_of};
use super::{UNKNOWN_FORMAT, name};
use crate::diagnostic::{Result, quoted};
use crate::findings::{Findings, Label};
use crate::limits::{MAX_DEPTH, TOO_DEEP};
use crate::outline::{Edge, Outline};
use crate::source::Source;

pub(super) fn read(source: &Source, loader: &mut Loader, findings: &mut Findings) -> Result<()> {
    let sections = parse(source)?;
    let mut scene = Scene { source, resources: HashMap::new(), loader, findings };
    let mut tree = Tree::default();
    let is_curve = is_type(&sections[0], "Curve2D");
    for section in &sections {
        match section.tag {
            "sub_resource" => scene.declare("SubResource", section),
            "ext_resource" => scene.declare("ExtResource", section),
            "node" => {
                if section.heading.get("parent").is_some_and(is_too_deep) {
                    return Err(source.says_at(section.offset, TOO_DEEP));
                }
                let name = section.heading.text("name").unwrap_or_default();
                let (path, placement) = tree.add(section, &name)?;
                if let Some(outline) = scene.curve_of(section)? {
                    scene.add(section, [&name, &path], placement, outline)?;
                }
            }
            "resource" => {
                let outline =
                    if is_curve { Some(curve(section)?) } else { scene.curve_of(section)? };
                if let Some(outline) = outline {
                    let name = section.properties.text("resource_name");
                    let names = [name.as_deref().unwrap_or("resource"), "resource"];
                    scene.add(section, names, Placement::default(), outline)?;
                }
            }
            _ => {}
        }
    }
    scene.warn_of_unused(&sections[0]);
    Ok(())
}

/// The sections, of which there is at least one.
fn parse(source: &Source) -> Result<Vec<Section<'_>>> {
    let first_line =
        source.text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(';'));
    let tag = first_line.and_then(|line| line.strip_prefix('[')).unwrap_or_default().trim_start();
    if !tag.starts_with("gd_scene") && !tag.starts_with("gd_resource") {
        return Err(source.says_at(0, UNKNOWN_FORMAT));
    }
    let sections = syntax::sections(source)?;
    match sections[0].heading.get("format") {
        Some(format) if format.raw == "1" => Err(format.says("Godot 2 files are not supported")),
        _ => Ok(sections),
    }
}

fn is_type(section: &Section<'_>, wanted: &str) -> bool {
    section.heading.text("type").is_some_and(|kind| kind == wanted)
}

fn is_too_deep(parent: Value<'_>) -> bool {
    parent.raw.split('/').count() >= MAX_DEPTH
}

/// A `Curve2D` stores each point as its two handles, in and out, and then its position.
fn curve(resource: &Section<'_>) -> Result<Outline> {
    let data = resource.properties.get("_data");
    let Some(points) = data.map(|data| data.entry("points")).transpose()?.flatten() else {
        return Ok(Outline::new(Point::ZERO));
    };
    let numbers = points.numbers("Vector2Array")?;
    let (knots, []) = numbers.as_chunks::<6>() else {
        let count = numbers.len();
        return Err(points.says(format!("a Curve2D has 6 numbers a point, but here are {count}")));
    };
    let position = |knot: &[f64; 6]| Point::new(knot[4], knot[5]);
    let edges = knots.iter().zip(knots.iter().skip(1)).map(|(from, to)| {
        let (leaving, arriving) = (Vec2::new(from[2], from[3]), Vec2::new(to[0], to[1]));
        if leaving == Vec2::ZERO && arriving == Vec2::ZERO {
            Edge::Line(position(to))
        } else {
            Edge::Cubic(position(from) + leaving, position(to) + arriving, position(to))
        }
    });
    let start = knots.first().map(position).unwrap_or_default();
    Ok(Outline { start, edges: edges.collect(), closed: false })
}

enum Resource<'a> {
    Unused(&'a Section<'a>),
    /// `None` if it is no `Curve2D`, or could not be read.
    Used(Option<Outline>),
}

struct Scene<'a> {
    source: &'a Source,
    /// By the way to refer to one and its id.
    resources: HashMap<(&'a str, String), Resource<'a>>,
    loader: &'a mut Loader,
    findings: &'a mut Findings,
}

impl<'a> Scene<'a> {
    fn declare(&mut self, kind: &'a str, section: &'a Section<'a>) {
        let id = section.heading.text("id").unwrap_or_default();
        self.resources.insert((kind, id), Resource::Unused(section));
    }

    fn add(
        &mut self,
        section: &Section<'_>,
        [shown, alias]: [&str; 2],
        placement: Placement,
        outline: Outline,
    ) -> Result<()> {
        let label = Label {
            name: name(shown),
            alias: name(alias),
            group: None,
            hidden: placement.hidden,
            loops_if_ends_meet: true,
            place: self.source.line_of(section.offset),
            ..Label::default()
        };
        self.findings.add(label, outline.transformed(placement.transform))
    }

    fn curve_of(&mut self, owner: &Section<'a>) -> Result<Option<Outline>> {
        let Some(reference) = owner.properties.get("curve") else { return Ok(None) };
        let Some((kind @ ("SubResource" | "ExtResource"), id)) = reference.call() else {
            return Ok(None);
        };
        let key = (kind, id.unquoted());
        let outline = match self.resources.get(&key) {
            Some(Resource::Used(outline)) => return Ok(outline.clone()),
            Some(&Resource::Unused(section)) => self.load(section)?,
            None => {
                let id = quoted(&key.1);
                self.findings
                    .warn(|| reference.says(format!("skipped a curve: there is no {kind} {id}")));
                None
            }
        };
        self.resources.insert(key, Resource::Used(outline.clone()));
        Ok(outline)
    }

    fn load(&mut self, resource: &Section<'_>) -> Result<Option<Outline>> {
        let source = self.source;
        if is_type(resource, "Curve3D") {
            self.findings.warn(|| source.says_at(resource.offset, SKIPPED_3D));
        }
        if !is_type(resource, "Curve2D") {
            return Ok(None);
        }
        if resource.tag == "sub_resource" {
            return curve(resource).map(Some);
        }
        let file = resource.heading.text("path").unwrap_or_default();
        let loaded = load_external(source, &file, self.loader).inspect_err(|error| {
            let cause = format!("skipped the curve kept in {}: {error}", quoted(&file));
            self.findings.warn(|| source.says_at(resource.offset, cause));
        });
        Ok(loaded.ok())
    }

    fn warn_of_unused(&mut self, file_heading: &Section<'_>) {
        let source = self.source;
        if is_type(file_heading, "Curve3D") {
            self.findings.warn(|| source.says_at(file_heading.offset, SKIPPED_3D));
        }
        let unused = self.resources.values().filter_map(|resource| match resource {
            Resource::Unused(section) if is_type(section, "Curve2D") => Some(section.offset),
            _ => None,
        });
        let mut offsets: Vec<_> = unused.collect();
        offsets.sort_unstable();
        for offset in offsets {
            self.findings
                .warn(|| source.says_at(offset, "skipped a Curve2D that is no node's `curve`"));
        }
    }
}

const SKIPPED_3D: &str = "skipped a Curve3D: only a Curve2D is a path";

fn load_external(scene: &Source, file: &str, loader: &mut Loader) -> Result<Outline> {
    let source = loader.open_named(&locate(folder_of(scene)?, file))?;
    let sections = parse(&source)?;
    match sections.iter().find(|section| section.tag == "resource") {
        Some(resource) if is_type(&sections[0], "Curve2D") => curve(resource),
        _ => Err(source.whole.says("this is not a Curve2D resource")),
    }
}

/// `res://` is the folder of `project.godot`. A scene that was copied out of its project has
/// none, and then it is the nearest folder above the scene that holds the file.
fn locate(folder: &Path, file: &str) -> PathBuf {
    let Some(in_project) = file.strip_prefix("res://") else { return folder.join(file) };
    let absolute = folder.join(".").canonicalize().unwrap_or_else(|_| folder.to_owned());
    let holding = |name| absolute.ancestors().find(|above| above.join(name).is_file());
    holding("project.godot").or_else(|| holding(in_project)).unwrap_or(folder).join(in_project)
}
