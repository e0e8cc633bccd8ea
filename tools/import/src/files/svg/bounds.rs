//! An element's bounding box, which `transform-box: fill-box` measures from.

use kurbo::{Affine, Rect};
use roxmltree::Node;

use super::context::Context;
use super::elements::{is_container, rendered_children, tag};
use super::shapes;
use super::style::Style;
use super::units::Axis;
use super::walk::Walk;
use crate::diagnostic::Result;
use crate::outline::Outline;

impl<'a, 'input> Walk<'a, 'input> {
    /// The box in the element's own coordinates. As in a browser, a group's is that of its children's boxes.
    pub fn own_box(
        &mut self,
        node: Node<'a, 'input>,
        style: &Style,
        context: &Context,
        user: Option<Node<'a, 'input>>,
    ) -> Result<Option<Rect>> {
        if !(is_container(tag(node)) || tag(node) == "use") {
            return Ok(self.leaf_box(node, style, context));
        }
        // Nested groups would be measured once for each level above them. A copy's lengths may differ.
        let units = context.units;
        let measures =
            [units.viewport.width, units.viewport.height, units.font_size.unwrap_or(-1.0)];
        let key = (node.id(), user.map(|user| user.id()), measures.map(f64::to_bits));
        if let Some((known, doubt)) = self.boxes.get(&key) {
            self.doubt = self.doubt.take().or(doubt.clone());
            return Ok(*known);
        }
        let outer_doubt = self.doubt.take();
        let mut inside =
            Context { transform: Affine::IDENTITY, undisplayed: false, ..context.clone() };
        let target = self.open(node, style, user, &mut inside);
        let children =
            rendered_children(node).filter(|_| tag(node) != "use").map(|child| (child, None));
        let mut all: Option<Rect> = None;
        for (child, user) in children.chain(target.map(|target| (target, Some(node)))) {
            let one = self.placed_box(child, &inside, user)?;
            all = all.into_iter().chain(one).reduce(|all, one| all.union(one));
        }
        self.boxes.insert(key, (all, self.doubt.clone()));
        self.doubt = outer_doubt.or(self.doubt.take());
        Ok(all)
    }

    fn placed_box(
        &mut self,
        node: Node<'a, 'input>,
        outer: &Context,
        user: Option<Node<'a, 'input>>,
    ) -> Result<Option<Rect>> {
        let (style, context) = self.enter(node, outer, user)?;
        if context.undisplayed {
            return Ok(None);
        }
        Ok(self
            .own_box(node, &style, &context, user)?
            .map(|it| context.transform.transform_rect_bbox(it)))
    }

    fn leaf_box(
        &mut self,
        node: Node<'a, 'input>,
        style: &Style,
        context: &Context,
    ) -> Option<Rect> {
        let mut attributes = self.attributes(node, style, context);
        match tag(node) {
            "text" => {
                attributes.doubt("a `transform-box` holds this text, which cannot be measured");
                None
            }
            "image" | "foreignObject" => {
                let size =
                    (attributes.length("width", Axis::X)?, attributes.length("height", Axis::Y)?);
                Some(Rect::from_origin_size(attributes.point("x", "y"), size))
            }
            _ => {
                let outlines = shapes::outlines(&mut attributes);
                outlines.iter().map(Outline::bounds).reduce(|all, one| all.union(one))
            }
        }
    }
}
