//! The nodes that Godot would make of a scene.

use std::collections::HashMap;

use super::library::{MAX_NODES, Scene, TOO_MANY_NODES};
use super::placement::{Placement, Settings};
use super::scene::Entry;
use crate::diagnostic::Result;
use crate::limits::{MAX_DEPTH, TOO_DEEP};

pub(super) struct Node<'a> {
    pub name: &'a str,
    pub parent: Option<usize>,
    depth: usize,
    /// What each scene says of it, from the one that made it to the outermost. There is nothing for
    /// a node inside a scene that could not be read.
    pub entries: Vec<&'a Entry>,
}

impl<'a> Node<'a> {
    /// The last word on a matter.
    pub fn last<T>(&self, part: impl Fn(&'a Entry) -> Option<T>) -> Option<T> {
        self.entries.iter().rev().find_map(|entry| part(entry))
    }
}

#[derive(Default)]
pub(super) struct Tree<'a> {
    /// A parent comes before its children.
    pub nodes: Vec<Node<'a>>,
    children: HashMap<(usize, &'a str), usize>,
    /// The node of each entry of the outermost scene.
    pub own: Vec<usize>,
}

impl<'a> Tree<'a> {
    pub fn new(scene: &'a Scene) -> Result<Self> {
        let mut tree = Self::default();
        tree.instantiate(scene, None)?;
        Ok(tree)
    }

    /// Makes a scene's nodes, with `instance` as their root. The library has bounded this recursion.
    fn instantiate(&mut self, scene: &'a Scene, instance: Option<usize>) -> Result<()> {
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
                    let mut names = path.split('/').filter(|name| *name != ".");
                    let parent =
                        names.try_fold(from, |parent, name| self.child(parent, name, entry))?;
                    match entry.kind.is_some() || entry.instance.is_some() {
                        true => self.add(Some(parent), &entry.name, entry)?,
                        false => self.child(parent, &entry.name, entry)?,
                    }
                }
            };
            if let Some(inner) = inner {
                self.instantiate(inner, Some(node))?;
            }
            self.nodes[node].entries.push(entry);
            if instance.is_none() {
                self.own.push(node);
            }
        }
        Ok(())
    }

    /// Finds a child, or makes one that stands in for it.
    fn child(&mut self, parent: usize, name: &'a str, cause: &Entry) -> Result<usize> {
        match self.children.get(&(parent, name)) {
            Some(&child) => Ok(child),
            None => self.add(Some(parent), name, cause),
        }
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
        self.nodes.push(Node { name, parent, depth, entries: Vec::new() });
        self.children.extend(parent.map(|parent| ((parent, name), node)));
        Ok(node)
    }

    /// One for each node.
    pub fn placements(&self) -> Vec<Placement> {
        let mut placements: Vec<Placement> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let role =
                node.last(|entry| entry.kind.as_ref()).map(|kind| kind.1).unwrap_or_default();
            let settings = node
                .entries
                .iter()
                .fold(Settings::default(), |all, it| all.overridden_by(&it.settings));
            placements.push(
                node.parent.map(|it| placements[it]).unwrap_or_default().of_child(role, &settings),
            );
        }
        placements
    }

    /// As in `Wave/Path2D`. The root's is its name.
    pub fn path_to(&self, node: &Node<'a>) -> String {
        let line = std::iter::successors(Some(node), |node| Some(&self.nodes[node.parent?]));
        let mut names: Vec<_> = line.take(node.depth.max(1)).map(|node| node.name).collect();
        names.reverse();
        names.join("/")
    }
}
