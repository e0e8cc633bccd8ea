//! Polylines made into the library's splines.

use std::borrow::Cow;

use curveride::{I16F16, Segment, Spline, SplineKind, Vec2};
use kurbo::Point;

use crate::bake::fixed;
use crate::outline::{Edge, Outline};
use crate::path::Path;

/// The width to which a spline beyond the limits is shrunk, which leaves room for its overshoot.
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
        // Unless the ends meet, a last point beside the first is a sliver, as in `close`.
        let has_sliver = !ends_meet && points.len() > 2 && self.is_by_start(self.outline.end());
        if ends_meet || has_sliver {
            points.pop();
        }
        let mut segments: Vec<_> = Spline::new(kind, &points).closed().collect();
        let seam = segments.last().map(Segment::end).filter(|_| has_sliver);
        segments.extend(seam.map(|seam| Segment::line(seam, seam)));
        segments
    }

    /// The geometry that is baked.
    pub(crate) fn shape(&self) -> Cow<'_, Outline> {
        let Some(kind) = self.smoothing() else { return Cow::Borrowed(&self.outline) };
        // Where points almost coincide, a spline depends on how they round, so use the real one.
        if let Some(segments) = self.segments_if_in_range() {
            return Cow::Owned(self.outline_of(&segments, Point::ZERO, 1.0));
        }
        // One beyond the limits is worked out at a size that the library can hold, and scaled back.
        let bounds = self.outline.bounds();
        let (centre, unit) =
            (bounds.center(), (bounds.size().max_side() / MEASURING_SIZE).max(1.0));
        let kind = match kind {
            SplineKind::Rounded(radius) => {
                SplineKind::Rounded(I16F16::from_num(radius.to_num::<f64>() / unit))
            }
            other => other,
        };
        let segments = self.spline(kind, |point| fixed(((point - centre) / unit).to_point()));
        Cow::Owned(self.outline_of(&segments, centre, unit))
    }

    fn outline_of(&self, segments: &[Segment<I16F16>], origin: Point, unit: f64) -> Outline {
        let point =
            |it: Vec2<I16F16>| origin + kurbo::Vec2::new(it.x.to_num(), it.y.to_num()) * unit;
        let cubics = segments.iter().map(Segment::to_cubic);
        Outline {
            start: segments.first().map_or(origin, |first| point(first.start())),
            edges: cubics
                .map(|it| Edge::Cubic(point(it.control1), point(it.control2), point(it.to)))
                .collect(),
            closed: self.is_closed(),
        }
    }
}
