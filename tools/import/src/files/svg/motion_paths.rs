//! The shapes that `mpath` elements name.

use std::collections::{HashMap, HashSet};

use roxmltree::{Node, NodeId};

use super::context::Context;
use super::elements::{is_container, is_shape, tag};
use super::links::Links;

/// What the walk must note for the sake of motion paths.
#[derive(Default)]
pub(super) struct MotionPaths<'a, 'input> {
    /// Each shape, and the container of the element that moves along it, whose coordinates it is in.
    pub named: Vec<(Node<'a, 'input>, Option<NodeId>)>,
    /// For those shapes and containers, the context of each visit so far.
    pub visits: HashMap<NodeId, Vec<Context>>,
}

impl<'a, 'input> MotionPaths<'a, 'input> {
    pub fn new(root: Node<'a, 'input>, links: &Links<'a, 'input>) -> Self {
        let (mut paths, mut seen) = (Self::default(), HashSet::new());
        for mpath in root.descendants().filter(|node| tag(*node) == "mpath") {
            let shape = links.target(mpath).filter(|shape| is_shape(tag(*shape)));
            let Some(shape) = shape.filter(|shape| seen.insert(shape.id())) else { continue };
            let mover = mpath.parent().and_then(|it| links.target(it).or(it.parent()));
            let mut outside = mover.into_iter().flat_map(|mover| mover.ancestors().skip(1));
            let container = outside.find(|node| is_container(tag(*node))).map(|node| node.id());
            paths
                .visits
                .extend(container.into_iter().chain([shape.id()]).map(|id| (id, Vec::new())));
            paths.named.push((shape, container));
        }
        paths
    }

    pub fn note(&mut self, node: Node<'_, '_>, context: &Context) {
        if let Some(visits) = self.visits.get_mut(&node.id()) {
            visits.push(context.clone());
        }
    }
}
