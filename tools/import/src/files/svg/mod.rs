//! SVG files: every shape that the page draws or hides, in the order of the document.

mod attributes;
mod bounds;
mod context;
mod css;
mod data;
mod links;
mod motion_paths;
mod names;
mod objects;
mod selector;
mod shapes;
mod sheets;
mod style;
mod transform;
mod units;

use std::collections::HashMap;
use std::sync::Arc;

use kurbo::{Affine, Rect, Size, Vec2};
use roxmltree::{Node, NodeId};

use self::attributes::Attributes;
use self::context::{Context, passes_conditions};
use self::links::Links;
use self::motion_paths::MotionPaths;
pub use self::objects::LARGEST_MARKER;
use self::style::{Style, StyleSheet, TOO_MUCH};
use self::units::Axis;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::files::loader::Loader;
use crate::findings::{Findings, SvgPage};
use crate::options::Options;
use crate::source::Source;

const SVG: &str = "http://www.w3.org/2000/svg";
/// What a browser gives a drawing that states no size.
const DEFAULT_PAGE: Size = Size::new(300.0, 150.0);

pub(super) fn read(
    source: &Source,
    root: Node<'_, '_>,
    options: &Options,
    loader: &mut Loader,
    findings: &mut Findings,
) -> Result<()> {
    if tag(root) != "svg" {
        let cause = format!("the root element is not in SVG's namespace, {SVG}");
        return Err(source.says_at(root.range().start, cause));
    }
    let links = Links::new(root);
    links.check_expansion(source, root)?;
    let rules = sheets::rules(source, root.document(), loader, findings)?;
    let mut walk = Walk {
        source,
        styles: StyleSheet::new(&rules)?,
        motion_paths: MotionPaths::new(root, &links),
        links,
        boxes: HashMap::new(),
        doubt: None,
        to_pixels: Affine::IDENTITY,
        findings,
    };
    let page = walk.page(root, options.user_units)?;
    drawn_children(root).try_for_each(|child| walk.visit(child, &page, None))?;
    walk.add_motion_paths(&page)
}

/// An element's name, or nothing if it is an editor's own. Files written by hand omit `xmlns`.
fn tag<'a>(node: Node<'a, '_>) -> &'a str {
    let name = node.tag_name();
    if matches!(name.namespace(), None | Some(SVG)) { name.name() } else { "" }
}

fn is_container(tag: &str) -> bool {
    matches!(tag, "g" | "a" | "switch" | "svg" | "symbol")
}

/// Whether it may hold a path. That leaves out `defs`, `clipPath`, `symbol` and the like, whose
/// shapes only `use` can show.
fn is_drawn(tag: &str) -> bool {
    shapes::is_shape(tag) || tag == "use" || (is_container(tag) && tag != "symbol")
}

/// The children that a browser shows, text and images among them.
fn rendered_children<'a, 'input>(
    parent: Node<'a, 'input>,
) -> impl Iterator<Item = Node<'a, 'input>> {
    let is_switch = tag(parent) == "switch";
    let rendered = parent.children().filter(move |&child| match tag(child) {
        // Illustrator and draw.io put their own data in one, and the drawing after it.
        "foreignObject" => !is_switch,
        tag => {
            (is_drawn(tag) || matches!(tag, "text" | "image"))
                && (!is_switch || passes_conditions(child))
        }
    });
    rendered.take(if is_switch { 1 } else { usize::MAX })
}

fn drawn_children<'a, 'input>(parent: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    rendered_children(parent).filter(|&child| is_drawn(tag(child)))
}

/// An element, the `use` that points at it, and the bits of what its relative lengths are measured against.
type BoxKey = (NodeId, Option<NodeId>, [u64; 3]);

/// In its methods, `user` is the `use` that points at `node`.
struct Walk<'a, 'input> {
    source: &'a Source,
    links: Links<'a, 'input>,
    styles: StyleSheet<'a>,
    motion_paths: MotionPaths<'a, 'input>,
    boxes: HashMap<BoxKey, (Option<Rect>, Option<Arc<Diagnostic>>)>,
    /// The first doubt about the element that is being read, until its context takes it.
    doubt: Option<Arc<Diagnostic>>,
    /// What the option `user_units` leaves out of every transform.
    to_pixels: Affine,
    findings: &'a mut Findings,
}

impl<'a, 'input> Walk<'a, 'input> {
    fn attributes<'s>(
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

    fn style(&self, node: Node<'a, 'input>) -> Result<Style> {
        self.styles.of(node).ok_or_else(|| self.source.says_at(node.range().start, TOO_MUCH))
    }

    /// The context of the root's children.
    fn page(&mut self, root: Node<'a, 'input>, user_units: bool) -> Result<Context> {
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

    /// `check_expansion` has bounded this recursion.
    fn visit(
        &mut self,
        node: Node<'a, 'input>,
        outer: &Context,
        user: Option<Node<'a, 'input>>,
    ) -> Result<()> {
        let (style, mut context) = self.enter(node, outer, user)?;
        if let Some(doubt) = style.doubt(|name| matches!(name, "display" | "visibility")) {
            self.findings.warn(|| doubt);
        }
        if shapes::is_shape(tag(node)) {
            self.motion_paths.note(node, &context);
            return self.add_shape(node, &style, &context);
        }
        self.enter_group(node, user, &mut context);
        let target = self.open(node, &style, user, &mut context);
        context.doubt = context.doubt.take().or(self.doubt.take());
        if let Some(target) = target {
            return self.visit(target, &context, Some(node));
        }
        if is_container(tag(node)) {
            self.motion_paths.note(node, &context);
            for child in drawn_children(node) {
                self.visit(child, &context, None)?;
            }
        }
        Ok(())
    }

    /// Applies an element's style and transform.
    fn enter(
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
    fn open(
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
