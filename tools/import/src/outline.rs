//! Geometry as it was drawn, in `f64`.
//!
//! Only `+ - * /`, `sqrt` and `libm` reach a coordinate, so its bits are the same on every host.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{
    Affine, CubicBez, Line, ParamCurveArclen, ParamCurveExtrema, PathSeg, Point, QuadBez, Rect,
    Vec2,
};

use crate::limits::MAX_MAGNITUDE;

/// One unbroken run of edges.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub start: Point,
    pub edges: Vec<Edge>,
    /// Whether it goes back to its start. The line that does so is not among the edges.
    pub closed: bool,
}

/// What the designer sees as one segment. Its last point is where it ends.
#[derive(Clone, Debug)]
pub(crate) enum Edge {
    Line(Point),
    Quad(Point, Point),
    Cubic(Point, Point, Point),
    Arc(Box<EllipseArc>, Point),
}

/// The points `from + radius * (cos a - 1) + tangent * sin a`, for `a` in `0..=sweep`.
///
/// This form survives any affine map, so an arc becomes cubics only once its final size is known.
/// It has no centre, which would swamp the digits of a nearly straight arc.
#[derive(Clone, Debug)]
pub(crate) struct EllipseArc {
    pub radius: Vec2,
    pub tangent: Vec2,
    /// In radians, `0..=TAU`.
    pub sweep: f64,
}

/// A cubic that spans `a` radians of a unit circle strays from it by `a^6` over this.
const ARC_ERROR_DIVISOR: f64 = 55_296.0;
/// Twice what the largest circle needs at the finest tolerance.
const MAX_CUBICS_PER_TURN: f64 = 64.0;

impl EllipseArc {
    fn cubics(&self, from: Point, to: Point, error: f64) -> impl Iterator<Item = CubicBez> {
        let longest_radius = (self.radius.hypot2() + self.tangent.hypot2()).sqrt();
        let widest = libm::pow(ARC_ERROR_DIVISOR * error / longest_radius, 1.0 / 6.0)
            .clamp(TAU / MAX_CUBICS_PER_TURN, FRAC_PI_2);
        // The slack keeps a quarter turn that was rounded upward in one cubic.
        let count = ((self.sweep / widest - 1e-6).ceil() as usize).max(1);
        let step = self.sweep / count as f64;
        let handle = 4.0 / 3.0 * libm::tan(step / 4.0);
        let knot = move |index: usize| {
            let angle = step * index as f64;
            let (sin, cos) = libm::sincos(angle);
            let half_sin = libm::sin(angle / 2.0);
            let point = from + self.tangent * sin - self.radius * (2.0 * half_sin * half_sin);
            (if index == count { to } else { point }, (self.tangent * cos - self.radius * sin))
        };
        (0..count).map(move |index| {
            let ((start, leaving), (end, arriving)) = (knot(index), knot(index + 1));
            CubicBez::new(start, start + leaving * handle, end - arriving * handle, end)
        })
    }
}

impl Edge {
    pub fn end(&self) -> Point {
        match *self {
            Edge::Line(end) | Edge::Quad(_, end) | Edge::Cubic(_, _, end) | Edge::Arc(_, end) => {
                end
            }
        }
    }

    /// Its control points and its end. An arc gives two points that share its size.
    fn hull(&self) -> [Point; 3] {
        match self {
            Edge::Line(end) => [*end; 3],
            Edge::Quad(control, end) => [*control, *end, *end],
            Edge::Cubic(first, second, end) => [*first, *second, *end],
            Edge::Arc(arc, end) => [*end + arc.radius, *end + arc.tangent, *end],
        }
    }
}

impl Outline {
    pub fn new(start: Point) -> Self {
        Self { start, edges: Vec::new(), closed: false }
    }

    pub fn polyline(points: impl IntoIterator<Item = Point>, closed: bool) -> Self {
        let mut points = points.into_iter();
        let start = points.next().unwrap_or_default();
        Self { start, edges: points.map(Edge::Line).collect(), closed }
    }

    pub fn end(&self) -> Point {
        self.edges.last().map_or(self.start, Edge::end)
    }

    pub fn is_polyline(&self) -> bool {
        self.edges.iter().all(|edge| matches!(edge, Edge::Line(_)))
    }

    pub fn has_length(&self) -> bool {
        self.edges.iter().flat_map(Edge::hull).any(|point| point != self.start)
    }

    /// Whether every number is small enough to compute with. NaN is not.
    pub fn is_computable(&self) -> bool {
        let mut points = self.edges.iter().flat_map(Edge::hull).chain([self.start]);
        points.all(|point| point.x.abs() <= MAX_MAGNITUDE && point.y.abs() <= MAX_MAGNITUDE)
    }

    #[cfg(feature = "files")]
    pub fn transformed(mut self, map: Affine) -> Self {
        self.transform(map);
        self
    }

    pub fn transform(&mut self, map: Affine) {
        let linear =
            |vector: Vec2| (map.with_translation(Vec2::ZERO) * vector.to_point()).to_vec2();
        self.start = map * self.start;
        for edge in &mut self.edges {
            match edge {
                Edge::Line(end) => *end = map * *end,
                Edge::Quad(control, end) => (*control, *end) = (map * *control, map * *end),
                Edge::Cubic(first, second, end) => {
                    (*first, *second, *end) = (map * *first, map * *second, map * *end);
                }
                Edge::Arc(arc, end) => {
                    (arc.radius, arc.tangent) = (linear(arc.radius), linear(arc.tangent));
                    *end = map * *end;
                }
            }
        }
    }

    /// Visits the edges as Béziers, each with whether its end is a waypoint.
    pub fn for_each_curve(&self, arc_error: f64, mut visit: impl FnMut(PathSeg, bool)) {
        let mut from = self.start;
        for edge in &self.edges {
            match *edge {
                Edge::Line(to) => visit(Line::new(from, to).into(), true),
                Edge::Quad(control, to) => visit(QuadBez::new(from, control, to).into(), true),
                Edge::Cubic(first, second, to) => {
                    visit(CubicBez::new(from, first, second, to).into(), true);
                }
                Edge::Arc(ref arc, to) => {
                    let mut cubics = arc.cubics(from, to, arc_error).peekable();
                    while let Some(cubic) = cubics.next() {
                        visit(cubic.into(), cubics.peek().is_none());
                    }
                }
            }
            from = edge.end();
        }
    }

    /// The box around the curve itself, not its control points.
    pub fn bounds(&self) -> Rect {
        let mut bounds = Rect::from_points(self.start, self.start);
        self.for_each_curve(0.0, |curve, _| bounds = bounds.union(curve.bounding_box()));
        bounds
    }

    /// The largest coordinate of any point or control, whatever its sign.
    pub fn reach(&self, arc_error: f64) -> f64 {
        let mut reach = 0.0_f64;
        self.for_each_curve(arc_error, |curve, _| {
            let points = match curve {
                PathSeg::Line(it) => [it.p0, it.p0, it.p1, it.p1],
                PathSeg::Quad(it) => [it.p0, it.p1, it.p1, it.p2],
                PathSeg::Cubic(it) => [it.p0, it.p1, it.p2, it.p3],
            };
            reach = points.iter().fold(reach, |far, it| far.max(it.x.abs()).max(it.y.abs()));
        });
        reach
    }

    /// For reports only: kurbo does not promise the same bits everywhere.
    pub fn length(&self) -> f64 {
        const RELATIVE_ERROR: f64 = 1e-9;
        let accuracy = (RELATIVE_ERROR * self.reach(0.0)).max(RELATIVE_ERROR);
        let mut length =
            if self.closed { self.end().distance_squared(self.start).sqrt() } else { 0.0 };
        self.for_each_curve(0.0, |curve, _| length += curve.to_cubic().arclen(accuracy));
        length
    }
}

/// A turn from +x toward +y.
pub(crate) fn rotation(radians: f64) -> Affine {
    let (sin, cos) = libm::sincos(radians);
    Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
}
