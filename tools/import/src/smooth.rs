//! Polylines made into the library's splines.

use std::borrow::Cow;

use curveride::{I16F16, Segment, Spline, SplineKind, Vec2};
use kurbo::Point;

use crate::bake::fixed;
use crate::outline::{Edge, Outline};
use crate::path::Path;

/// The width at which a spline is measured: wide for precision, with room for its overshoot.
const MEASURING_SIZE: f64 = 4096.0;

impl Path {
    pub(crate) fn smoothing(&self) -> Option<SplineKind<I16F16>> {
        self.options.smooth.filter(|_| self.is_polyline())
    }

    pub(crate) fn spline(
        &self,
        kind: SplineKind<I16F16>,
        convert: impl Fn(Point) -> Vec2<I16F16>,
    ) -> Vec<Segment<I16F16>> {
        let ends = self.outline.edges.iter().map(Edge::end);
        let mut points: Vec<_> =
            std::iter::once(self.outline.start).chain(ends).map(convert).collect();
        let ends_meet = self.ends_meet();
        if !(self.is_closed() || (self.label.loops_if_ends_meet && ends_meet)) {
            return Spline::new(kind, &points).collect();
        }
        if ends_meet {
            points.pop();
        }
        Spline::new(kind, &points).closed().collect()
    }

    /// The geometry that is baked. A spline is worked out at a size that the library can hold and
    /// scaled back, so that a path beyond the limits can still be measured and fitted.
    pub(crate) fn shape(&self) -> Cow<'_, Outline> {
        let Some(kind) = self.smoothing() else { return Cow::Borrowed(&self.outline) };
        let bounds = self.outline.bounds();
        let (centre, unit) = (bounds.center(), bounds.size().max_side() / MEASURING_SIZE);
        if !unit.is_normal() {
            return Cow::Borrowed(&self.outline);
        }
        let kind = match kind {
            SplineKind::Rounded(radius) => {
                let radius =
                    (radius.to_num::<f64>() / unit).clamp(-MEASURING_SIZE, 4.0 * MEASURING_SIZE);
                SplineKind::Rounded(I16F16::from_num(radius))
            }
            other => other,
        };
        let segments = self.spline(kind, |point| fixed(((point - centre) / unit).to_point()));
        let back =
            |it: Vec2<I16F16>| centre + kurbo::Vec2::new(it.x.to_num(), it.y.to_num()) * unit;
        let cubics = segments.iter().map(Segment::to_cubic);
        Cow::Owned(Outline {
            start: segments.first().map_or(centre, |first| back(first.start())),
            edges: cubics
                .map(|it| Edge::Cubic(back(it.control1), back(it.control2), back(it.to)))
                .collect(),
            closed: self.is_closed(),
        })
    }
}
