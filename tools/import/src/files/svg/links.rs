//! What `use` points at, and how much that comes to.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;
use roxmltree::{Node, NodeId};

use super::attributes::Attributes;
use super::elements::{DEFAULT_PAGE, is_container, rendered_children, tag};
use super::shapes;
use super::style::Style;
use super::units::Units;
use crate::diagnostic::Result;
use crate::files::xml::OwnAttributes;
use crate::findings::Findings;
use crate::limits::{MAX_BYTES, MAX_DEPTH, MAX_SEGMENTS, TOO_DEEP, TOO_MANY_SEGMENTS};
use crate::source::Source;

/// The most markup walked, counting every copy. It stops copies that hold no segments.
const MAX_EXPANDED_BYTES: usize = 4 * MAX_BYTES;
/// What a node counts for in that, besides its attributes: about the time it takes to visit.
const BYTES_PER_NODE: usize = 16;

pub(super) fn href<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.own("href").or_else(|| node.attribute(("http://www.w3.org/1999/xlink", "href")))
}

pub(super) struct Links<'a, 'input> {
    /// Empty in a file that has no `use` and no `mpath`.
    ids: HashMap<&'a str, Node<'a, 'input>>,
}

impl<'a, 'input> Links<'a, 'input> {
    pub fn new(root: Node<'a, 'input>) -> Self {
        let mut ids = HashMap::new();
        if root.descendants().any(|node| matches!(tag(node), "use" | "mpath")) {
            for node in root.descendants() {
                if let Some(id) = node.own("id") {
                    ids.entry(id).or_insert(node);
                }
            }
        }
        Self { ids }
    }

    pub fn target(&self, node: Node<'a, 'input>) -> Option<Node<'a, 'input>> {
        let id = href(node)?.trim().strip_prefix('#')?;
        self.ids
            .get(id)
            .or_else(|| self.ids.get(&*percent_decode_str(id).decode_utf8_lossy()))
            .copied()
    }

    /// Refuses cycles and whatever would expand beyond the limits, measuring each element once.
    pub fn check_expansion(&self, source: &Source, root: Node<'a, 'input>) -> Result<()> {
        if !self.ids.is_empty() {
            Survey { links: self, source, known: HashMap::new() }.measure(root, 0)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Extent {
    segments: usize,
    bytes: usize,
    levels_below: usize,
}

struct Survey<'s, 'a, 'input> {
    links: &'s Links<'a, 'input>,
    source: &'s Source,
    /// `None` while an element is being measured.
    known: HashMap<NodeId, Option<Extent>>,
}

impl<'a, 'input> Survey<'_, 'a, 'input> {
    fn measure(&mut self, node: Node<'a, 'input>, depth: usize) -> Result<Extent> {
        let source = self.source;
        let refuse = |cause: &str| Err(source.says_at(node.range().start, cause));
        let refuse_expanded = |cause| refuse(&format!("once `use` is expanded, {cause}"));
        match self.known.get(&node.id()) {
            Some(None) => return refuse("this element contains a `use` of itself"),
            Some(&Some(extent)) if depth + extent.levels_below <= MAX_DEPTH => return Ok(extent),
            None if depth <= MAX_DEPTH => {}
            _ => return refuse_expanded(TOO_DEEP),
        }
        self.known.insert(node.id(), None);
        let mut extent = self.own_extent(node);
        let target = (tag(node) == "use").then(|| self.links.target(node)).flatten();
        let children =
            is_container(tag(node)).then(|| rendered_children(node)).into_iter().flatten();
        for inner in children.chain(target) {
            let inner = self.measure(inner, depth + 1)?;
            extent.segments += inner.segments;
            extent.bytes += inner.bytes;
            extent.levels_below = extent.levels_below.max(inner.levels_below + 1);
            if extent.segments > MAX_SEGMENTS {
                return refuse_expanded(TOO_MANY_SEGMENTS);
            }
            if extent.bytes > MAX_EXPANDED_BYTES {
                return refuse_expanded("the drawing is larger than the limit of 256 MB");
            }
        }
        self.known.insert(node.id(), Some(extent));
        Ok(extent)
    }

    fn own_extent(&self, node: Node<'a, 'input>) -> Extent {
        // The walk that follows gives the warnings.
        let findings = &mut Findings::muted();
        let mut shape = Attributes {
            node,
            style: &Style::default(),
            units: Units::new(DEFAULT_PAGE),
            source: self.source,
            findings,
            doubt: &mut None,
        };
        // An image's own bytes are never read.
        let is_read =
            |it: &roxmltree::Attribute<'_, '_>| tag(node) != "image" || it.name() != "href";
        let attributes =
            node.attributes().filter(is_read).map(|it| it.name().len() + it.value().len());
        Extent {
            segments: shapes::outlines(&mut shape).iter().map(|it| it.edges.len()).sum(),
            bytes: attributes.sum::<usize>() + BYTES_PER_NODE * (1 + node.children().count()),
            levels_below: 0,
        }
    }
}
