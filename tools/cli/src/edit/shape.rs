//! A path's geometry as a designer handles it: nodes, each with two handles.

use curveride::{I16F16, Segment, Spline, SplineKind};
use kurbo::{Affine, CubicBez, Point, Vec2};
use serde::{Deserialize, Serialize};

/// A handle this near to the spline's is the spline's. Other editors round their numbers.
const SPLINE_SLACK: f64 = 1.0 / 128.0;
/// The library's range.
const SPLINE_REACH: f64 = 32_767.0;
/// The sine of the sharpest turn that still counts as smooth, which is about half a degree.
const SMOOTH_SLACK: f64 = 0.01;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Shape {
    pub nodes: Vec<Node>,
    pub closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Node {
    pub at: Point,
    /// The handle toward the previous node, relative to `at`. Zero is no handle.
    pub before: Vec2,
    /// The handle toward the next node.
    pub after: Vec2,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    /// Its handles are those of the library's centripetal spline through all the nodes.
    Spline,
    /// Its handles are its own, and in line.
    Smooth,
    Corner,
}

impl Node {
    fn corner(at: Point) -> Self {
        Self { at, before: Vec2::ZERO, after: Vec2::ZERO, kind: Kind::Corner }
    }

    /// The kind that describes its handles, if they are to stay as they are.
    pub fn kind_of_handles(&self) -> Kind {
        let (before, after) = (self.before.normalize(), self.after.normalize());
        let is_in_line = before.dot(after) < 0.0 && before.cross(after).abs() < SMOOTH_SLACK;
        if is_in_line { Kind::Smooth } else { Kind::Corner }
    }

    fn has_handles_of(&self, other: &Node) -> bool {
        (self.before, self.after) != (Vec2::ZERO, Vec2::ZERO)
            && (self.before - other.before).hypot() <= SPLINE_SLACK
            && (self.after - other.after).hypot() <= SPLINE_SLACK
    }
}

impl Shape {
    /// Each node's kind is told from its handles, so a file needs no record of it.
    pub fn from_curves(curves: &[CubicBez], closed: bool) -> Self {
        let mut shape = Self { nodes: nodes_of(curves, closed), closed };
        let spline = shape.spline();
        for (node, of_spline) in shape.nodes.iter_mut().zip(&spline) {
            node.kind =
                if node.has_handles_of(of_spline) { Kind::Spline } else { node.kind_of_handles() };
        }
        shape
    }

    /// The same shape, with the handles of its spline nodes worked out.
    pub fn resolved(&self) -> Self {
        if self.nodes.iter().all(|node| node.kind != Kind::Spline) {
            return self.clone();
        }
        let nodes =
            self.nodes.iter().zip(self.spline()).map(|(node, Node { before, after, .. })| {
                if node.kind == Kind::Spline { Node { before, after, ..*node } } else { *node }
            });
        Self { nodes: nodes.collect(), closed: self.closed }
    }

    /// One cubic from each node to the next, in steps of 1/65,536. A line has its controls on its ends.
    pub fn curves(&self) -> Vec<CubicBez> {
        self.resolved().curves_as_stored()
    }

    /// Like [`curves`](Self::curves), with each node's handles taken as they stand.
    pub fn curves_as_stored(&self) -> Vec<CubicBez> {
        let nodes = &self.nodes;
        let ends = nodes.iter().skip(1).chain(nodes.first().filter(|_| self.closed));
        let curves = nodes.iter().zip(ends).map(|(from, to)| {
            let [p0, p1, p2, p3] =
                [from.at, from.at + from.after, to.at + to.before, to.at].map(quantized);
            CubicBez { p0, p1, p2, p3 }
        });
        curves.collect()
    }

    pub fn is_same_curve(&self, other: &Self) -> bool {
        self == other || (self.closed == other.closed && self.curves() == other.curves())
    }

    /// The importer leaves out a path that has none.
    pub fn has_length(&self) -> bool {
        self.curves().iter().any(|it| [it.p1, it.p2, it.p3] != [it.p0; 3])
    }

    /// Its nodes as they would be if all were spline nodes.
    pub fn spline(&self) -> Vec<Node> {
        // A spline keeps its form at any size, so one beyond the library's range is worked out smaller.
        let reach =
            self.nodes.iter().map(|it| it.at.x.abs().max(it.at.y.abs())).fold(0.0, f64::max);
        let scale =
            if reach > SPLINE_REACH { (reach / SPLINE_REACH).log2().ceil().exp2() } else { 1.0 };
        let points = self.nodes.iter().map(|node| to_fixed(Affine::scale(scale.recip()) * node.at));
        let Some(points) = points.collect::<Option<Vec<_>>>().filter(|it| it.len() >= 2) else {
            return self.nodes.iter().map(|node| Node::corner(node.at)).collect();
        };
        let open = Spline::new(SplineKind::Centripetal, &points);
        let spline = if self.closed { open.closed() } else { open };
        // A straight span gets handles too, or it would be read back as two corners.
        let with_handles = |curve: CubicBez| {
            let third = (curve.p3 - curve.p0) / 3.0;
            let spread = CubicBez { p1: curve.p0 + third, p2: curve.p3 - third, ..curve };
            if is_line(&curve) { spread } else { curve }
        };
        let curves: Vec<_> =
            spline.map(|segment| Affine::scale(scale) * with_handles(to_curve(&segment))).collect();
        nodes_of(&curves, self.closed)
    }
}

fn nodes_of(curves: &[CubicBez], closed: bool) -> Vec<Node> {
    let mut nodes: Vec<_> =
        curves.iter().map(|it| Node { after: it.p1 - it.p0, ..Node::corner(it.p0) }).collect();
    nodes.extend(curves.last().filter(|_| !closed).map(|last| Node::corner(last.p3)));
    let count = nodes.len();
    for (index, curve) in curves.iter().enumerate() {
        nodes[(index + 1) % count].before = curve.p2 - curve.p3;
    }
    nodes
}

pub fn is_line(curve: &CubicBez) -> bool {
    curve.p1 == curve.p0 && curve.p2 == curve.p3
}

/// Rounded as the importer rounds.
pub fn quantized(point: Point) -> Point {
    let round = |value: f64| (value * 65_536.0).round_ties_even() / 65_536.0;
    Point::new(round(point.x), round(point.y))
}

pub fn to_fixed(point: Point) -> Option<curveride::Vec2<I16F16>> {
    Some(curveride::Vec2::new(
        I16F16::checked_from_num(point.x)?,
        I16F16::checked_from_num(point.y)?,
    ))
}

pub fn to_point(point: curveride::Vec2<I16F16>) -> Point {
    Point::new(point.x.to_num(), point.y.to_num())
}

pub fn to_curve(segment: &Segment<I16F16>) -> CubicBez {
    let cubic = segment.to_cubic();
    let [p0, p1, p2, p3] = [cubic.from, cubic.control1, cubic.control2, cubic.to].map(to_point);
    CubicBez { p0, p1, p2, p3 }
}
