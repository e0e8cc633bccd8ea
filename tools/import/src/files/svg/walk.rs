//! The state of a walk through the document, and how it enters an element.

use std::collections::HashMap;
use std::sync::Arc;

use kurbo::{Affine, Rect, Size, Vec2};
use roxmltree::{Node, NodeId};

use super::attributes::Attributes;
use super::context::Context;
use super::elements::{DEFAULT_PAGE, tag};
use super::links::{self, Links};
use super::motion_paths::MotionPaths;
use super::style::{Style, StyleSheet, TOO_MUCH};
use super::units::Axis;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::findings::{Findings, SvgPage};
use crate::source::Source;

/// An element, the `use` that points at it, and the bits of what its relative lengths are measured against.
type BoxKey = (NodeId, Option<NodeId>, [u64; 3]);

/// In its methods, `user` is the `use` that points at `node`.
pub(super) struct Walk<'a, 'input> {
    pub source: &'a Source,
    pub links: Links<'a, 'input>,
    pub styles: StyleSheet<'a>,
    pub motion_paths: MotionPaths<'a, 'input>,
    pub boxes: HashMap<BoxKey, (Option<Rect>, Option<Arc<Diagnostic>>)>,
    /// The first doubt about the element that is being read, until its context takes it.
    pub doubt: Option<Arc<Diagnostic>>,
    /// What the option `user_units` leaves out of every transform.
    pub to_pixels: Affine,
    pub findings: &'a mut Findings,
}

impl<'a, 'input> Walk<'a, 'input> {
    pub fn attributes<'s>(
        &'s mut self,
        node: Node<'a, 'input>,
        style: &'s Style,
        context: &Context,
    ) -> Attributes<'s, 'input> {
        Attributes {
            node,
            style,
            units: context.units,
            source: self.source,
            findings: self.findings,
            doubt: &mut self.doubt,
        }
    }

    pub fn style(&self, node: Node<'a, 'input>) -> Result<Style> {
        self.styles.of(node).ok_or_else(|| self.source.says_at(node.range().start, TOO_MUCH))
    }

    /// The context of the root's children.
    pub fn page(&mut self, root: Node<'a, 'input>, user_units: bool) -> Result<Context> {
        let (style, mut context) = (self.style(root)?, Context::new(DEFAULT_PAGE));
        context.inherit(root, &style);
        context.units.root_font_size = context.units.font_size;
        let mut attributes = self.attributes(root, &style, &context);
        let view_box = attributes.view_box();
        let size = attributes.page_size(view_box);
        let (to_pixels, viewport) = attributes.viewport(view_box, size);
        // The root is a box on a web page, so it turns about its centre.
        let transform = attributes.transform(size.to_rect(), size.to_vec2() / 2.0);
        context.transform = if user_units { Affine::IDENTITY } else { transform * to_pixels };
        context.units.viewport = viewport;
        context.doubt = self.doubt.take().filter(|_| !user_units);
        self.to_pixels = if user_units { transform * to_pixels } else { Affine::IDENTITY };
        self.findings.page =
            Some(SvgPage { transform: context.transform, size: [size.width, size.height] });
        Ok(context)
    }

    /// Applies an element's style and transform.
    pub fn enter(
        &mut self,
        node: Node<'a, 'input>,
        outer: &Context,
        user: Option<Node<'a, 'input>>,
    ) -> Result<(Style, Context)> {
        let (style, mut context) = (self.style(node)?, outer.clone());
        context.inherit(node, &style);
        let mut reference = context.units.viewport.to_rect();
        if self.attributes(node, &style, &context).needs_own_box() {
            reference = self.own_box(node, &style, &context, user)?.unwrap_or_default();
            context.depends_on_box = true;
        }
        let transform = self.attributes(node, &style, &context).transform(reference, Vec2::ZERO);
        context.transform *= transform;
        Ok((style, context))
    }

    /// Moves to the coordinates of what is inside an element. For a `use`, gives what it points at.
    pub fn open(
        &mut self,
        node: Node<'a, 'input>,
        style: &Style,
        user: Option<Node<'a, 'input>>,
        context: &mut Context,
    ) -> Option<Node<'a, 'input>> {
        match tag(node) {
            "use" => return self.follow(node, style, context),
            "svg" | "symbol" => self.enter_viewport(node, user, context),
            _ => {}
        }
        None
    }

    fn follow(
        &mut self,
        node: Node<'a, 'input>,
        style: &Style,
        context: &mut Context,
    ) -> Option<Node<'a, 'input>> {
        let target = self.links.target(node);
        let mut attributes = self.attributes(node, style, context);
        context.transform *= Affine::translate(attributes.point("x", "y").to_vec2());
        if target.is_none() {
            let href = quoted(links::href(node).unwrap_or_default());
            attributes.warn("href", format!("skipped a `use`: {href} is not in this file"));
        }
        target
    }

    fn enter_viewport(
        &mut self,
        node: Node<'a, 'input>,
        user: Option<Node<'a, 'input>>,
        context: &mut Context,
    ) {
        // Browsers place an inner viewport by its attributes alone.
        let style = &Style::default();
        let mut extent = |name, axis| {
            let mut stated = user.into_iter().chain([node]);
            stated.find_map(|node| self.attributes(node, style, context).length(name, axis))
        };
        let size = Size::new(
            extent("width", Axis::X).unwrap_or(context.units.viewport.width),
            extent("height", Axis::Y).unwrap_or(context.units.viewport.height),
        );
        let mut attributes = self.attributes(node, style, context);
        let corner = Affine::translate(attributes.point("x", "y").to_vec2());
        let view_box = attributes.view_box();
        let (inner, viewport) = attributes.viewport(view_box, size);
        context.transform *= corner * inner;
        context.units.viewport = viewport;
    }
}
