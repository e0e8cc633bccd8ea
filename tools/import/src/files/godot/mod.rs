//! Godot scenes and resources: every node whose `curve` is a `Curve2D`, whatever its type, and every marker.

mod curve;
mod library;
mod placement;
mod scene;
mod syntax;
mod tree;
mod values;

use std::collections::HashMap;
use std::rc::Rc;

use kurbo::Point;

use self::library::{Library, MAX_NAME_BYTES, Scene, TOO_MANY_NODES};
use self::placement::Placement;
use self::scene::{Entry, Resource};
use self::tree::{Node, Tree};
use super::loader::Loader;
use super::{left_out, name};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::findings::{Findings, Label};
use crate::outline::Outline;
use crate::properties::Properties;
use crate::source::Source;
use crate::tags::{Key, Tags};

/// Instanced scenes are opened even without `level`, since they place the nodes that this one adds to them.
pub(super) fn read(
    source: &Source,
    loader: &mut Loader,
    level: bool,
    findings: &mut Findings,
) -> Result<()> {
    let entries: Vec<_> =
        scene::read(source, loader, level, findings)?.into_iter().map(Rc::new).collect();
    let mut library = Library::new(source, loader, level, findings);
    let (linked, mut unread) = (library.link(&entries, 0), library.unread);
    let scene = match linked {
        Err(error) if !level => {
            unread = vec![source.whole.says(format!("skipped all instanced scenes: {error}"))];
            Scene::alone(&entries)
        }
        linked => linked?,
    };
    let tree = Tree::new(&scene)?;
    let mut collector = Collector {
        placements: tree.placements(),
        layers: layers(&tree),
        tree: &tree,
        scripts: HashMap::new(),
        name_bytes: 0,
        loader,
        findings,
    };
    let instanced_paths = collector.collect(&entries, level)?;
    if level {
        unread.into_iter().for_each(|warning| findings.warn(|| warning));
    } else if let Some(warning) = one_warning(&source.whole, instanced_paths, &unread) {
        findings.warn(|| warning);
    }
    Ok(())
}

/// All that was left out for want of `level`.
fn one_warning(file: &Place, paths: usize, unread: &[Diagnostic]) -> Option<Diagnostic> {
    let paths = (paths > 0).then(|| left_out(paths, "of instanced or inherited scenes"));
    let others = match unread.len() {
        0 | 1 => String::new(),
        count => format!(", and {} more, which the option `level` (`--level`) lists", count - 1),
    };
    let scenes = unread.first().map(|first| first.cause().to_owned() + &others);
    let parts: Vec<_> = paths.into_iter().chain(scenes).collect();
    (!parts.is_empty()).then(|| file.says(parts.join("; ")))
}

/// For each node, the tags of its children: every node above a path counts as a layer.
fn layers(tree: &Tree<'_>) -> Vec<Tags> {
    let mut layers: Vec<Tags> = Vec::with_capacity(tree.nodes.len());
    for node in &tree.nodes {
        let outer = node.parent.map(|parent| layers[parent].clone()).unwrap_or_default();
        layers.push(outer.with(Key::Layer, name(node.name)));
    }
    layers
}

struct Collector<'a> {
    tree: &'a Tree<'a>,
    placements: Vec<Placement>,
    layers: Vec<Tags>,
    /// The exported defaults of each script file so far.
    scripts: HashMap<&'a std::path::Path, Properties>,
    name_bytes: usize,
    loader: &'a mut Loader,
    findings: &'a mut Findings,
}

impl<'a> Collector<'a> {
    /// The file's own paths and points come first, so that `level` does not change their numbers.
    /// Gives the count of paths that were left out.
    fn collect(&mut self, own_entries: &[Rc<Entry>], level: bool) -> Result<usize> {
        let mut is_added = vec![false; self.tree.nodes.len()];
        for (entry, &index) in own_entries.iter().zip(&self.tree.own) {
            if (entry.curve.is_some() || entry.kind.is_some())
                && !std::mem::replace(&mut is_added[index], true)
            {
                self.add(index)?;
            }
        }
        let mut left_out = 0;
        for index in (0..is_added.len()).filter(|&index| !is_added[index]) {
            match level {
                true => self.add(index)?,
                false => {
                    left_out += usize::from(
                        curve_of(&self.tree.nodes[index]).is_some_and(|it| !it.edges.is_empty()),
                    )
                }
            }
        }
        Ok(left_out)
    }

    fn add(&mut self, index: usize) -> Result<()> {
        let (node, placement) = (&self.tree.nodes[index], self.placements[index]);
        let kind = node.last(|entry| entry.kind.as_ref()).map(|kind| &kind.0);
        let is_marker = kind.is_some_and(|kind| matches!(&**kind, "Marker2D" | "Position2D"));
        let curve = curve_of(node);
        let Some(entry) = node.entries.last().filter(|_| is_marker || curve.is_some()) else {
            return Ok(());
        };
        let path = if entry.is_resource { "resource".to_owned() } else { self.tree.path_to(node) };
        self.name_bytes += path.len();
        if self.name_bytes > MAX_NAME_BYTES {
            return Err(entry.place.says(TOO_MANY_NODES));
        }
        let alias = name(&path);
        let layers = node.parent.map(|parent| self.layers[parent].clone()).unwrap_or_default();
        let groups = node
            .entries
            .iter()
            .fold(layers, |tags, entry| tags.with(Key::Class, entry.groups.clone()));
        let mut label = Label {
            name: name(node.name),
            tags: groups.with(Key::Class, kind.cloned()).with(Key::Id, alias.clone()),
            alias,
            hidden: placement.hidden,
            loops_if_ends_meet: true,
            place: entry.place.clone(),
            properties: node
                .entries
                .iter()
                .fold(self.defaults(node), |all, it| all.overridden_by(&it.properties)),
            ..Label::default()
        };
        if is_marker {
            label.own_point =
                self.findings.add_point(label.clone(), placement.transform * Point::ZERO)?;
        }
        curve.map_or(Ok(()), |curve| {
            self.findings.add(label, curve.clone().transformed(placement.transform))
        })
    }

    /// A script that is missing or is no GDScript has none.
    fn defaults(&mut self, node: &Node<'a>) -> Properties {
        let file = match node.last(|entry| entry.script.as_ref()) {
            Some(Resource::Script(defaults)) => return defaults.clone(),
            Some(Resource::File(link)) if link.written.ends_with(".gd") => {
                link.file.as_deref().ok()
            }
            _ => None,
        };
        let Some(file) = file else { return Properties::default() };
        let read = |script: Source| {
            values::exported_defaults(&script.text, |line| Place {
                line: Some(line),
                ..script.whole.clone()
            })
        };
        self.scripts
            .entry(file)
            .or_insert_with(|| self.loader.open_named(file).map(read).unwrap_or_default())
            .clone()
    }
}

fn curve_of<'a>(node: &Node<'a>) -> Option<&'a Outline> {
    node.last(|entry| entry.curve.as_ref())?.as_deref()
}
