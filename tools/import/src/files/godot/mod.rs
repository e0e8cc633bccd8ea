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

use self::library::{Library, MAX_NAME_BYTES, TOO_MANY_NODES};
use self::placement::Placement;
use self::scene::{Entry, Resource};
use self::tree::{Node, Tree};
use super::loader::Loader;
use super::name;
use crate::diagnostic::{Place, Result};
use crate::findings::{Findings, Label};
use crate::outline::Outline;
use crate::properties::Properties;
use crate::source::Source;
use crate::tags::{Key, Tags};

pub(super) fn read(source: &Source, loader: &mut Loader, findings: &mut Findings) -> Result<()> {
    let entries: Vec<_> = scene::read(source, loader, findings)?.into_iter().map(Rc::new).collect();
    let scene = Library::new(source, loader, findings).link(&entries, 0)?;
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
    collector.collect(&entries)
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
    /// The file's own paths and points come first, so that a change to an instanced scene keeps their numbers.
    fn collect(&mut self, own_entries: &[Rc<Entry>]) -> Result<()> {
        let mut is_added = vec![false; self.tree.nodes.len()];
        for (entry, &index) in own_entries.iter().zip(&self.tree.own) {
            if (entry.curve.is_some() || entry.kind.is_some())
                && !std::mem::replace(&mut is_added[index], true)
            {
                self.add(index)?;
            }
        }
        (0..is_added.len()).filter(|&index| !is_added[index]).try_for_each(|index| self.add(index))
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
