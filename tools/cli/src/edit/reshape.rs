//! The edits that need the true curve, which the page does not compute.

use kurbo::{CubicBez, Line, ParamCurve, ParamCurveNearest, Point, Vec2};

use super::level::Marker;
use super::shape::{Kind, Node, Shape, is_line, quantized};

/// A place on a shape.
#[derive(Clone, Copy)]
struct Spot {
    curve: usize,
    t: f64,
    gap: f64,
}

fn nearest(curves: &[CubicBez], point: Point) -> Option<Spot> {
    let spots = curves.iter().enumerate().map(|(curve, cubic)| {
        let found = evenly(cubic).nearest(point, 1e-6);
        Spot { curve, t: found.t, gap: found.distance_sq.sqrt() }
    });
    spots.min_by(|one, other| one.gap.total_cmp(&other.gap))
}

/// A line as a line, so that its `t` is a share of its length.
fn evenly(curve: &CubicBez) -> kurbo::PathSeg {
    if is_line(curve) { Line::new(curve.p0, curve.p3).into() } else { (*curve).into() }
}

/// Adds a node where the shape is nearest to a point, and gives its index. The curve stays as it was.
pub fn insert_node(shape: &Shape, near: Point) -> Option<(Shape, usize)> {
    let curves = shape.curves();
    let Spot { curve: from, t, .. } = nearest(&curves, near)?;
    let curve = curves[from];
    let mut shape = shape.resolved();
    let to = (from + 1) % shape.nodes.len();

    let at = evenly(&curve).eval(t);
    let mut node = Node { at, before: Vec2::ZERO, after: Vec2::ZERO, kind: Kind::Corner };
    if !is_line(&curve) {
        // De Casteljau's subdivision.
        let (first, second) = (curve.subsegment(0.0..t), curve.subsegment(t..1.0));
        node = Node { at, before: first.p2 - at, after: second.p1 - at, kind: Kind::Smooth };
        shape.nodes[from].after = first.p1 - first.p0;
        shape.nodes[to].before = second.p2 - second.p3;
    }
    shape.nodes.insert(from + 1, node);

    // A spline's handles follow its neighbours, so those that the new node would move are let go.
    let spline = shape.spline();
    for (node, of_spline) in shape.nodes.iter_mut().zip(spline) {
        let would_move = (node.before, node.after) != (of_spline.before, of_spline.after);
        if node.kind == Kind::Spline && would_move {
            node.kind = Kind::Smooth;
        }
    }
    Some((shape, from + 1))
}

/// Gives nodes handles of their own, in line. A node that has such handles keeps them.
pub fn smooth_nodes(shape: &Shape, indices: &[usize]) -> Shape {
    let mut shape = shape.resolved();
    let spline = shape.spline();
    for (index, (node, of_spline)) in shape.nodes.iter_mut().zip(spline).enumerate() {
        if indices.contains(&index) {
            let source = if node.kind_of_handles() == Kind::Smooth { *node } else { of_spline };
            *node = Node { at: node.at, kind: Kind::Smooth, ..source };
        }
    }
    shape
}

/// Where a marker goes to stay on its path, now that this has a new shape.
pub fn carry_marker(marker: &Marker, shape: &Shape) -> Point {
    let Some(was) = &marker.was else { return marker.at };
    let (old, new) = (was.curves(), shape.curves());
    let carried = nearest(&old, marker.at).and_then(|from| {
        let curve = old[from.curve];
        let was_at = evenly(&curve).eval(from.t);
        // Where nodes have come or gone, its curve is known by its ends, if it is still there.
        let same_curve = match old.len() == new.len() {
            true => Some(from.curve),
            false => new.iter().position(|it| (it.p0, it.p3) == (curve.p0, curve.p3)),
        };
        let to =
            same_curve.map(|curve| Spot { curve, ..from }).or_else(|| nearest(&new, was_at))?;
        let moved = evenly(&new[to.curve]).eval(to.t) - was_at;
        (moved.hypot() > 1e-3).then(|| quantized(marker.at + moved))
    });
    carried.unwrap_or(marker.at)
}
