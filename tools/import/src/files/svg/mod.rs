//! SVG files: every shape that the page draws or hides, in the order of the document.

mod attributes;
mod bounds;
mod context;
mod css;
mod data;
mod elements;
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
mod walk;

use std::collections::HashMap;

use kurbo::Affine;
use roxmltree::Node;

use self::context::Context;
use self::elements::{SVG, drawn_children, is_container, is_shape, tag};
use self::links::Links;
use self::motion_paths::MotionPaths;
pub use self::objects::LARGEST_MARKER;
use self::style::StyleSheet;
use self::walk::Walk;
use crate::diagnostic::Result;
use crate::files::loader::Loader;
use crate::findings::Findings;
use crate::options::Options;
use crate::source::Source;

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

impl<'a, 'input> Walk<'a, 'input> {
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
        if is_shape(tag(node)) {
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

    /// They come last, so that the other paths keep their numbers. One that the page draws is there already.
    fn add_motion_paths(&mut self, page: &Context) -> Result<()> {
        let MotionPaths { named, visits } = std::mem::take(&mut self.motion_paths);
        for (shape, container) in named {
            let around = container.and_then(|id| visits[&id].first()).unwrap_or(page);
            if visits[&shape.id()].iter().any(|it| !it.is_used || it.transform == around.transform)
            {
                continue;
            }
            // As in a browser, the shape's own transform does not apply.
            let context = Context {
                undisplayed: true,
                is_used: true,
                group: None,
                copy: None,
                wrapper: Default::default(),
                ..around.clone()
            };
            self.add_shape(shape, &self.style(shape)?, &context)?;
        }
        Ok(())
    }
}
