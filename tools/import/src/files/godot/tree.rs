//! The nodes that Godot would make of a scene.

use std::collections::HashMap;

use super::library::{MAX_NODES, Scene, TOO_MANY_NODES};
use super::role::Role;
use super::scene::Entry;
use super::settings::Settings;
use crate::diagnostic::{Result, quoted};
use crate::findings::Findings;
use crate::limits::{MAX_DEPTH, TOO_DEEP};
use crate::outline::Outline;
use crate::tags::Name;

pub(super) struct Node<'a> {
    pub name: &'a str,
    pub parent: Option<usize>,
    depth: usize,
    /// For the root of an instance, whether all of its scene could be read.
    is_read_instance: Option<bool>,
    /// What each scene says of it, from the one that made it to the outermost. There is nothing for
    /// a node inside a scene that could not be read.
    pub entries: Vec<&'a Entry>,
}

impl<'a> Node<'a> {
    /// The last word on a matter.
    pub fn last<T>(&self, part: impl Fn(&'a Entry) -> Option<T>) -> Option<T> {
        self.entries.iter().rev().find_map(|entry| part(entry))
    }

    pub fn kind(&self) -> Option<&'a Name> {
        self.last(|entry| entry.kind.as_ref()).map(|kind| &kind.0)
    }

    pub fn role(&self) -> Role {
        self.last(|entry| entry.kind.as_ref()).map(|kind| kind.1).unwrap_or_default()
    }

    pub fn settings(&self) -> Settings {
        self.entries.iter().fold(Settings::default(), |all, it| all.overridden_by(&it.settings))
    }

    pub fn curve(&self) -> Option<&'a Outline> {
        self.last(|entry| entry.curve.as_ref())?.as_deref()
    }

    pub fn is_marker(&self) -> bool {
        self.kind().is_some_and(|kind| matches!(&**kind, "Marker2D" | "Position2D"))
    }

    pub fn is_line(&self) -> bool {
        self.kind().is_some_and(|kind| &**kind == "Line2D")
    }

    pub fn is_path_or_point(&self) -> bool {
        self.curve().is_some() || self.is_marker() || self.is_line()
    }
}

#[derive(Default)]
pub(super) struct Tree<'a> {
    /// A parent comes before its children.
    pub nodes: Vec<Node<'a>>,
    children: HashMap<(usize, &'a str), usize>,
    /// The nodes that the outermost scene makes or gives a curve.
    pub own: Vec<usize>,
}

impl<'a> Tree<'a> {
    pub fn new(scene: &'a Scene, findings: &mut Findings) -> Result<Self> {
        let mut tree = Self::default();
        tree.instantiate(scene, None, findings)?;
        Ok(tree)
    }

    /// Makes a scene's nodes, with `instance` as their root. The library has bounded this recursion.
    fn instantiate(
        &mut self,
        scene: &'a Scene,
        instance: Option<usize>,
        findings: &mut Findings,
    ) -> Result<()> {
        let mut root = instance;
        for (entry, inner) in &scene.entries {
            let node = match (&entry.parent, instance) {
                (None, Some(instance)) => instance,
                (None, None) => *root.insert(self.add(None, &entry.name, entry)?),
                (Some(path), _) => {
                    let from = match root {
                        Some(root) => root,
                        None => *root.insert(self.add(None, "", entry)?),
                    };
                    let Some(node) = self.below(from, path, entry, findings)? else { continue };
                    node
                }
            };
            if let Some(inner) = inner {
                self.instantiate(inner, Some(node), findings)?;
            }
            if entry.instance.is_some() {
                self.nodes[node].is_read_instance.get_or_insert(inner.is_some());
            }
            self.nodes[node].entries.push(entry);
            if instance.is_none() && (entry.kind.is_some() || entry.curve.is_some()) {
                self.own.push(node);
            }
        }
        Ok(())
    }

    /// The node that an entry makes or changes. An instanced scene may since have lost it, or its parent.
    fn below(
        &mut self,
        root: usize,
        path: &'a str,
        entry: &'a Entry,
        findings: &mut Findings,
    ) -> Result<Option<usize>> {
        let mut parent = Some(root);
        for name in path.split('/').filter(|name| *name != ".") {
            parent = parent.map(|it| self.child(it, name, entry)).transpose()?.flatten();
        }
        let name = || quoted(&entry.name);
        if entry.kind.is_some() || entry.instance.is_some() {
            if parent.is_none() {
                let cause = || {
                    format!(
                        "the parent of {} is no longer in its scene, so Godot puts it under the root",
                        name()
                    )
                };
                findings.warn(|| entry.place.says(cause()));
            }
            return self.add(Some(parent.unwrap_or(root)), &entry.name, entry).map(Some);
        }
        let node = parent.map(|it| self.child(it, &entry.name, entry)).transpose()?.flatten();
        if node.is_none() {
            findings.warn(|| {
                entry.place.says(format!(
                    "skipped the changes to {}, which is no longer in its scene",
                    name()
                ))
            });
        }
        Ok(node)
    }

    /// Finds a child. Unless it would be in an instanced scene that was read, one stands in for it.
    fn child(&mut self, parent: usize, name: &'a str, cause: &Entry) -> Result<Option<usize>> {
        if let Some(&child) = self.children.get(&(parent, name)) {
            return Ok(Some(child));
        }
        let instance = self.line(&self.nodes[parent]).find_map(|node| node.is_read_instance);
        (instance != Some(true)).then(|| self.add(Some(parent), name, cause)).transpose()
    }

    /// A node and all above it.
    pub fn line<'s>(&'s self, node: &'s Node<'a>) -> impl Iterator<Item = &'s Node<'a>> {
        std::iter::successors(Some(node), |node| Some(&self.nodes[node.parent?]))
    }

    fn add(&mut self, parent: Option<usize>, name: &'a str, cause: &Entry) -> Result<usize> {
        let (node, depth) = (self.nodes.len(), parent.map_or(0, |it| self.nodes[it].depth + 1));
        if depth > MAX_DEPTH || node > MAX_NODES {
            return Err(cause.place.says(if depth > MAX_DEPTH {
                TOO_DEEP
            } else {
                TOO_MANY_NODES
            }));
        }
        self.nodes.push(Node { name, parent, depth, is_read_instance: None, entries: Vec::new() });
        self.children.extend(parent.map(|parent| ((parent, name), node)));
        Ok(node)
    }

    /// The node that a `NodePath` leads to from another.
    pub fn follow(&self, from: usize, path: &str) -> Option<usize> {
        let (start, path) = match path.strip_prefix("/root/") {
            Some(absolute) => (0, absolute.strip_prefix(self.nodes[0].name)?),
            None => (from, path),
        };
        path.split('/').try_fold(start, |node, name| match name {
            "" | "." => Some(node),
            ".." => self.nodes[node].parent,
            name => self.children.get(&(node, name)).copied(),
        })
    }

    /// As in `Wave/Path2D`. The root's is its name.
    pub fn path_to(&self, node: &Node<'a>) -> String {
        let mut names: Vec<_> =
            self.line(node).take(node.depth.max(1)).map(|node| node.name).collect();
        names.reverse();
        names.join("/")
    }
}
