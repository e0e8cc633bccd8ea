//! Godot scenes and resources: every node whose `curve` is a `Curve2D`, whatever its type, every
//! marker, and every `Line2D`.

mod curve;
mod library;
mod placement;
mod project;
mod role;
mod scene;
mod script;
mod settings;
mod syntax;
mod tree;
mod values;

use std::collections::HashSet;
use std::rc::Rc;

use kurbo::Point;

use self::library::{Library, MAX_NAME_BYTES, TOO_MANY_NODES};
use self::placement::Placement;
use self::project::Project;
use self::scene::Resource;
use self::script::{Script, Scripts};
use self::tree::{Node, Tree};
use super::loader::{Loader, folder_of};
use super::references;
use super::text::name;
use crate::diagnostic::Result;
use crate::findings::Findings;
use crate::label::Label;
use crate::outline::Outline;
use crate::properties::{Properties, Value};
use crate::source::Source;
use crate::tags::{Key, Name, Tags};

pub(super) fn read(source: &Source, loader: &mut Loader, findings: &mut Findings) -> Result<()> {
    let project = &mut Project::around(folder_of(source).ok(), script::class_name);
    let entries: Vec<_> =
        scene::read(source, loader, project, findings)?.into_iter().map(Rc::new).collect();
    let scene = Library::new(source, loader, project, findings).link(&entries, 0)?;
    let tree = Tree::new(&scene, findings)?;
    let mut collector = Collector {
        placements: placement::placements(&tree),
        insides: insides(&tree, findings),
        tree: &tree,
        scripts: Scripts::new(loader, project, entries.iter().any(|entry| entry.is_godot_3)),
        warned_of: HashSet::new(),
        name_bytes: 0,
        findings,
    };
    // The file's own come first, so that a change to an instanced scene keeps their numbers.
    let mut is_added = vec![false; tree.nodes.len()];
    let order = tree.own.iter().copied().chain(0..tree.nodes.len());
    order
        .filter(|&index| !std::mem::replace(&mut is_added[index], true))
        .try_for_each(|index| collector.add(index))
}

/// For each node, the tags and the nest of its children: every node above a path counts as a layer.
fn insides(tree: &Tree<'_>, findings: &mut Findings) -> Vec<(Tags, usize)> {
    let mut insides: Vec<(Tags, usize)> = Vec::with_capacity(tree.nodes.len());
    for node in &tree.nodes {
        let (tags, nest) = match node.parent.map(|parent| &insides[parent]) {
            Some((tags, nest)) => (tags.clone(), findings.open_nest(*nest)),
            None => (Tags::default(), 0),
        };
        insides.push((tags.with(Key::Layer, name(node.name)), nest));
    }
    insides
}

struct Collector<'a> {
    tree: &'a Tree<'a>,
    placements: Vec<Placement>,
    insides: Vec<(Tags, usize)>,
    scripts: Scripts<'a>,
    /// The scripts that have had their warnings.
    warned_of: HashSet<*const Script>,
    name_bytes: usize,
    findings: &'a mut Findings,
}

impl<'a> Collector<'a> {
    fn add(&mut self, index: usize) -> Result<()> {
        let (node, placement) = (&self.tree.nodes[index], self.placements[index].clone());
        let Some(entry) = node.entries.last().filter(|_| node.is_path_or_point()) else {
            return Ok(());
        };
        let alias = self.id(node);
        let (layers, nest) =
            node.parent.map(|parent| self.insides[parent].clone()).unwrap_or_default();
        let groups = node
            .entries
            .iter()
            .fold(layers, |tags, entry| tags.with(Key::Class, entry.groups.clone()));
        let mut label = Label {
            name: name(node.name),
            tags: groups.with(Key::Class, node.kind().cloned()).with(Key::Id, alias.clone()),
            alias,
            hidden: placement.hidden,
            loops_if_ends_meet: true,
            place: entry.place.clone(),
            properties: self.properties(index),
            nest,
            doubt: placement.doubt,
            ..Label::default()
        };
        if node.is_marker() {
            let above = || self.tree.line(node).skip(1);
            let path =
                above().find(|it| it.curve().is_some()).or_else(|| above().find(|it| it.is_line()));
            let point = Label { under_path: path.and_then(|it| self.id(it)), ..label.clone() };
            label.own_point = self.findings.add_point(point, placement.transform * Point::ZERO)?;
        }
        if self.name_bytes > MAX_NAME_BYTES {
            return Err(entry.place.says(TOO_MANY_NODES));
        }
        let outline = match (node.curve(), node.last(|entry| entry.points.as_deref())) {
            (Some(curve), _) => curve.clone(),
            (None, Some(points)) if node.is_line() => {
                label.on_request = Some("Line2D");
                let is_closed = node.settings().flag(settings::Key::Closed) == Some(true);
                Outline { closed: is_closed && points.edges.len() >= 2, ..points.clone() }
            }
            _ => return Ok(()),
        };
        self.findings.add(label, outline.transformed(placement.transform))
    }

    fn id(&mut self, node: &Node<'a>) -> Option<Name> {
        let is_resource = node.entries.last().is_some_and(|entry| entry.is_resource);
        let path = if is_resource { "resource".to_owned() } else { self.tree.path_to(node) };
        self.name_bytes += path.len();
        name(&path)
    }

    /// What the scenes store, over the defaults of the node's script.
    fn properties(&mut self, index: usize) -> Properties {
        let node = &self.tree.nodes[index];
        let mut stored = node
            .entries
            .iter()
            .fold(Properties::default(), |all, it| all.overridden_by(&it.properties));
        if node.is_line() {
            let is_built_in = |name: &str| values::BUILT_INTO_LINE.split(' ').any(|it| it == name);
            stored = Properties::new(
                stored.iter().filter(|it| !is_built_in(it.name())).cloned().collect(),
            );
        }
        let script = match node.last(|entry| entry.script.as_ref()) {
            Some(Resource::Script(text)) => Some(self.scripts.embedded(text)),
            Some(Resource::File(link)) => Some(self.scripts.linked(link)),
            _ => None,
        };
        if let Some(script) = script {
            self.warn_of_missing_defaults(&script, &stored);
            stored = script.under(&stored);
        }
        references::replaced(&stored, &mut |path| {
            let target = self.tree.follow(index, path.id()).map(|it| &self.tree.nodes[it]);
            let target =
                target.filter(|it| it.is_path_or_point() && self.name_bytes <= MAX_NAME_BYTES);
            target
                .and_then(|it| self.id(it))
                .map_or_else(|| Value::Text(path.id().to_owned()), Value::reference)
        })
    }

    fn warn_of_missing_defaults(&mut self, script: &Rc<Script>, stored: &Properties) {
        if self.warned_of.contains(&Rc::as_ptr(script)) {
            return;
        }
        let missing = script.unknown.iter().filter(|(name, _)| stored.get(name).is_none());
        for warning in missing.map(|(_, warning)| warning).chain(&script.unread) {
            self.warned_of.insert(Rc::as_ptr(script));
            self.findings.warn(|| warning.clone());
        }
    }
}
