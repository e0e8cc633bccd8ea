//! From a shape, and the groups around it, to its paths and its point.

use std::sync::Arc;

use kurbo::{Affine, Point};
use roxmltree::Node;

use super::context::Context;
use super::elements::{has_geometry_property, rendered_children, tag};
use super::names::Names;
use super::style::Style;
use super::walk::Walk;
use super::{data, shapes};
use crate::diagnostic::Result;
use crate::files::text::name;
use crate::files::xml::OwnAttributes;
use crate::label::{Label, SvgElement};
use crate::outline::{Edge, Outline};
use crate::properties::Properties;
use crate::reserved::Reserved;
use crate::tags::Key;

/// The widest named circle that is a marker, in pixels, with room for an editor's rounding.
pub const LARGEST_MARKER: f64 = 16.001;

fn is_round(node: Node<'_, '_>) -> bool {
    matches!(tag(node), "circle" | "ellipse")
}

/// Whether a circle's properties show it to be a marker. With `start`, it is a wave's own small ring.
fn is_meant_for_a_path(properties: &Properties) -> bool {
    let has = |it: Reserved| it.first(properties).is_some();
    [Reserved::Path, Reserved::Wait, Reserved::Frames, Reserved::Ease].into_iter().any(has)
        && !has(Reserved::Start)
}

impl<'a, 'input> Walk<'a, 'input> {
    /// Takes on what a container or a `use` gives to the shapes inside it.
    pub fn enter_group(
        &mut self,
        node: Node<'a, 'input>,
        user: Option<Node<'a, 'input>>,
        context: &mut Context,
    ) {
        let names = Names::of(node);
        // Every copy has the same inner names, so only the name of its `use` tells it apart.
        if user.is_none() && names.shown.is_some() {
            context.group.clone_from(&names.shown);
        }
        context.tags = context
            .tags
            .with(Key::Layer, names.alias.clone())
            .with(Key::Layer, names.shown.clone());
        let properties = || data::properties(self.source, node);
        if tag(node) == "use" {
            context.is_used = true;
            context.lent = properties().overridden_by(&context.lent);
            context.copy = context.copy.take().or(names.if_given());
        } else if rendered_children(node).nth(1).is_some() {
            (context.copy, context.wrapper) = Default::default();
        } else {
            let (outer_name, outer) = std::mem::take(&mut context.wrapper);
            let name = names.if_given().and_then(|it| it.shown).or(outer_name);
            context.wrapper = (name, outer.overridden_by(&properties()));
        }
        if !self.is_one_circle(node) {
            context.nest = self.findings.open_nest(context.nest);
            if tag(node) != "use" {
                self.findings.note_lost_wave(&properties(), "a group; move it to the paths");
            }
        }
    }

    /// Whether it is a circle, or holds nothing else.
    fn is_one_circle(&self, node: Node<'a, 'input>) -> bool {
        /// More than any editor puts around one shape.
        const MAX_WRAPPERS: usize = 8;
        let only_content = |&node: &Node<'a, 'input>| {
            let mut children = rendered_children(node);
            if tag(node) == "use" {
                self.links.target(node)
            } else {
                children.next().filter(|_| children.next().is_none())
            }
        };
        std::iter::successors(Some(node), only_content).take(MAX_WRAPPERS).any(is_round)
    }

    pub fn add_shape(
        &mut self,
        node: Node<'a, 'input>,
        style: &Style,
        context: &Context,
    ) -> Result<()> {
        let mut attributes = self.attributes(node, style, context);
        let mut outlines = shapes::outlines(&mut attributes);
        let centre = is_round(node).then(|| attributes.point("cx", "cy"));
        let mut label = self.label(node, style, context);
        if let Some(centre) = centre {
            let is_flagged = node.own("data-curveride-point").is_some();
            let is_given = context.copy.is_some() || Names::of(node).if_given().is_some();
            label.properties = context.wrapper.1.overridden_by(&label.properties);
            let wrapper = context.wrapper.0.as_ref().filter(|_| !is_given);
            if let Some(name) = wrapper {
                let made_up = label.name.replace(name.clone());
                label.alias = label.alias.or(made_up);
            }
            let is_small = outlines
                .iter()
                .all(|it| width(it, self.to_pixels * context.transform) <= LARGEST_MARKER);
            let is_point = is_flagged || is_given || wrapper.is_some();
            if is_point || (is_small && is_meant_for_a_path(&label.properties)) {
                // What an editor made up must not become a kind of marker.
                let name = label.name.clone().filter(|_| is_point);
                label.own_point = self
                    .findings
                    .add_point(Label { name, ..label.clone() }, context.transform * centre)?;
                label.on_request = (is_flagged || is_small).then_some("marker");
            }
        }
        if label.doubt.is_some() && !outlines.iter().any(Outline::has_length) {
            // It may have a length after all, so something must carry its error.
            outlines = vec![Outline::polyline([Point::ZERO, Point::new(1.0, 0.0)], false)];
        }
        if !outlines.iter().any(Outline::has_length) {
            self.findings.note_lost_wave(&label.properties, "a shape of no length");
        }
        outlines
            .into_iter()
            .try_for_each(|it| self.findings.add(label.clone(), it.transformed(context.transform)))
    }

    fn label(&mut self, node: Node<'a, 'input>, style: &Style, context: &Context) -> Label {
        let attribute = |key| node.own(key).and_then(name);
        let mut tags =
            context.tags.with(Key::Id, attribute("id")).with(Key::Class, attribute("class"));
        let (mut names, mut group) = (Names::of(node), context.group.clone());
        if let Some(copy) = &context.copy {
            tags = tags.with(Key::Id, copy.alias.clone().or(copy.shown.clone()));
            // An original that is not drawn itself leaves its name to its copies.
            group = std::mem::replace(&mut names, copy.clone()).shown.or(group);
        }
        let element = SvgElement {
            node: node.id().get(),
            transform: context.transform,
            is_used: context.is_used,
            is_styled: context.depends_on_box
                || style.all().any(|it| has_geometry_property(tag(node), it.0)),
        };
        Label {
            name: names.shown,
            alias: names.alias,
            group,
            hidden: context.undisplayed || context.invisible,
            place: self.source.line_of(node.range().start),
            tags,
            properties: data::properties(self.source, node).overridden_by(&context.lent),
            nest: context.nest,
            doubt: context.doubt.clone().or(self.doubt.take()),
            element: Some(Arc::new(element)),
            ..Label::default()
        }
    }
}

/// The longest diameter of an ellipse, once it is transformed.
fn width(ellipse: &Outline, transform: Affine) -> f64 {
    let Some(Edge::Arc(arc, _)) = ellipse.edges.first() else { return 0.0 };
    let axes = transform * Affine::scale_non_uniform(arc.radius.x, arc.tangent.y);
    let [a, b, c, d, ..] = axes.as_coeffs();
    libm::hypot(a + d, b - c) + libm::hypot(a - d, b + c)
}
