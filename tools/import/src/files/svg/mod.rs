//! SVG files: every shape that the page draws or hides, in the order of the document.

mod attributes;
mod data;
mod links;
mod shapes;
mod style;

use kurbo::{Affine, Size};
use roxmltree::Node;

use self::attributes::{Attributes, Axis};
use self::links::Links;
use self::style::StyleSheet;
use crate::diagnostic::{Result, quoted};
use crate::findings::{Findings, Label, Name, SvgElement, SvgPage};
use crate::options::Options;
use crate::properties::Properties;
use crate::source::Source;
use crate::tags::{Key, Tags};

const SVG: &str = "http://www.w3.org/2000/svg";
const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
/// What a browser gives a drawing that states no size.
const DEFAULT_PAGE: Size = Size::new(300.0, 150.0);

pub(super) fn read(
    source: &Source,
    root: Node<'_, '_>,
    options: &Options,
    findings: &mut Findings,
) -> Result<()> {
    if tag(root) != "svg" {
        let cause = format!("the root element is not in SVG's namespace, {SVG}");
        return Err(source.says_at(root.range().start, cause));
    }
    let links = Links::new(root);
    links.check_expansion(source, root)?;
    let mut walk =
        Walk { source, links, styles: StyleSheet::new(root), level: options.level, findings };
    let mut context = Context {
        transform: Affine::IDENTITY,
        viewport: DEFAULT_PAGE,
        undisplayed: false,
        invisible: false,
        group: None,
        tags: Tags::default(),
        is_used: false,
        lent: Properties::default(),
    };
    walk.inherit(root, &mut context);
    let (to_pixels, viewport, size) = walk.attributes(root, &context).page();
    context.transform =
        if options.user_units { Affine::IDENTITY } else { context.transform * to_pixels };
    context.viewport = viewport;
    walk.findings.page =
        Some(SvgPage { transform: context.transform, size: [size.width, size.height] });
    drawn_children(root).try_for_each(|child| walk.visit(child, &context, None))
}

/// An element's name, or nothing if it is an editor's own. Files written by hand omit `xmlns`.
fn tag<'a>(node: Node<'a, '_>) -> &'a str {
    let name = node.tag_name();
    if matches!(name.namespace(), None | Some(SVG)) { name.name() } else { "" }
}

fn is_container(tag: &str) -> bool {
    matches!(tag, "g" | "a" | "switch" | "svg" | "symbol")
}

/// Leaves out `defs`, `clipPath`, `symbol` and the like, whose shapes only `use` can show.
fn drawn_children<'a, 'input>(parent: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    let is_switch = tag(parent) == "switch";
    let drawn = parent.children().filter(move |child| {
        let tag = tag(*child);
        (shapes::is_shape(tag) || tag == "use" || (is_container(tag) && tag != "symbol"))
            && !(is_switch && child.has_attribute("requiredExtensions"))
    });
    drawn.take(if is_switch { 1 } else { usize::MAX })
}

/// The name that an editor shows, and the id if that is something else.
fn names(node: Node<'_, '_>) -> (Option<Name>, Option<Name>) {
    let id = node.attribute("id").and_then(super::name);
    // Illustrator and Affinity keep the designer's name beside an id that they made of it.
    let label = node
        .attribute((INKSCAPE, "label"))
        .or_else(|| node.attribute("data-name"))
        .or_else(|| node.attribute(("http://www.serif.com/", "id")));
    match label.and_then(super::name) {
        Some(label) => (Some(label), id),
        None => (id, None),
    }
}

/// What an element takes from those around it.
#[derive(Clone)]
struct Context {
    transform: Affine,
    /// What percentages are of.
    viewport: Size,
    /// `display: none`, which nothing inside can undo.
    undisplayed: bool,
    /// `visibility: hidden`, which something inside can.
    invisible: bool,
    group: Option<Name>,
    tags: Tags,
    is_used: bool,
    /// The properties of the `use` elements that show it.
    lent: Properties,
}

struct Walk<'a, 'input> {
    source: &'a Source,
    links: Links<'a, 'input>,
    styles: StyleSheet,
    level: bool,
    findings: &'a mut Findings,
}

impl<'a, 'input> Walk<'a, 'input> {
    fn attributes(&mut self, node: Node<'a, 'input>, context: &Context) -> Attributes<'_, 'input> {
        Attributes {
            node,
            viewport: context.viewport,
            source: self.source,
            findings: self.findings,
        }
    }

    /// `check_expansion` has bounded this recursion. `user` is the `use` that points at `node`.
    fn visit(
        &mut self,
        node: Node<'a, 'input>,
        outer: &Context,
        user: Option<Node<'a, 'input>>,
    ) -> Result<()> {
        let mut context = outer.clone();
        self.inherit(node, &mut context);
        let tag = tag(node);
        if shapes::is_shape(tag) {
            return self.add_shape(node, &context, user);
        }
        // Every copy has the same inner names, so only the name of its `use` tells it apart.
        if user.is_none() {
            context.group = names(node).0.or(context.group);
        }
        let (name, id) = names(node);
        context.tags = context.tags.with(Key::Layer, id).with(Key::Layer, name);
        if tag == "use" {
            context.is_used = true;
            context.lent = self.properties(node, &context);
            return match self.follow(node, &mut context) {
                Some(target) => self.visit(target, &context, Some(node)),
                None => Ok(()),
            };
        }
        if matches!(tag, "svg" | "symbol") {
            self.enter_viewport(node, user, &mut context);
        }
        if is_container(tag) {
            for child in drawn_children(node) {
                self.visit(child, &context, None)?;
            }
        }
        Ok(())
    }

    fn inherit(&mut self, node: Node<'a, 'input>, context: &mut Context) {
        let style = self.styles.of(node);
        context.undisplayed |= style.undisplayed.unwrap_or(false);
        context.invisible = style.invisible.unwrap_or(context.invisible);
        let mut attributes = self.attributes(node, context);
        if style.has_transform {
            attributes
                .warn("style", "a transform in CSS is ignored; use the `transform` attribute");
        }
        context.transform *= attributes.transform();
    }

    fn follow(
        &mut self,
        node: Node<'a, 'input>,
        context: &mut Context,
    ) -> Option<Node<'a, 'input>> {
        let target = self.links.target(node);
        let mut attributes = self.attributes(node, context);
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
        let mut extent = |name, axis| {
            let mut stated = user.into_iter().chain([node]);
            stated.find_map(|node| self.attributes(node, context).length(name, axis))
        };
        let size = Size::new(
            extent("width", Axis::X).unwrap_or(context.viewport.width),
            extent("height", Axis::Y).unwrap_or(context.viewport.height),
        );
        let mut attributes = self.attributes(node, context);
        let corner = Affine::translate(attributes.point("x", "y").to_vec2());
        let view_box = attributes.view_box();
        let (inner, viewport) = attributes.viewport(view_box, size);
        context.transform *= corner * inner;
        context.viewport = viewport;
    }

    fn properties(&self, node: Node<'a, 'input>, context: &Context) -> Properties {
        if !self.level {
            return Properties::default();
        }
        data::properties(self.source, node).overridden_by(&context.lent)
    }

    fn add_shape(
        &mut self,
        node: Node<'a, 'input>,
        context: &Context,
        user: Option<Node<'a, 'input>>,
    ) -> Result<()> {
        let (name, alias) = names(node);
        let attribute = |name| node.attribute(name).and_then(super::name);
        let mut label = Label {
            name,
            alias,
            group: context.group.clone(),
            hidden: context.undisplayed || context.invisible,
            place: self.source.line_of(node.range().start),
            tags: context.tags.with(Key::Id, attribute("id")).with(Key::Class, attribute("class")),
            properties: self.properties(node, context),
            element: Some(std::sync::Arc::new(SvgElement {
                node: node.id().get(),
                transform: context.transform,
                is_used: context.is_used,
                is_styled: false,
            })),
            ..Label::default()
        };
        let point_name = user.and_then(|user| names(user).0).or(label.name.clone());
        if matches!(tag(node), "circle" | "ellipse") && point_name.is_some() {
            let centre = context.transform * self.attributes(node, context).point("cx", "cy");
            label.own_point =
                self.findings.add_point(Label { name: point_name, ..label.clone() }, centre)?;
            if node.has_attribute("data-curveride-point") {
                return Ok(());
            }
        }
        for outline in shapes::outlines(&mut self.attributes(node, context)) {
            self.findings.add(label.clone(), outline.transformed(context.transform))?;
        }
        Ok(())
    }
}
