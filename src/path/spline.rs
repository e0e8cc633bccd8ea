//! Shapes through a list of waypoints.

use super::radius::{Corners, Vertex};
use super::segment::Fault;
use super::span::{Span, Window, one};
use super::{RawSegment, Segment};
use crate::geom::{IntoVec2, Point, Vec2};
use crate::num::{Scalar, describe};

/// How a [`Spline`] gets from one waypoint to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SplineKind<S> {
    /// Straight lines.
    Polyline,
    /// Straight lines, with each corner cut by an arc of this radius, or of the largest that fits: a corner may use half
    /// of each line, and more where the next corner needs less. A corner's waypoint is the middle of its arc.
    ///
    /// It takes up to five segments a waypoint, and three if no corner is sharper than a square's.
    Rounded(S),
    /// The classic Catmull-Rom spline. It overshoots where waypoints are unevenly spaced.
    Uniform,
    /// The uniform spline with a [tightness](crate::CatmullRom::tightness).
    Tight(S),
    /// The Catmull-Rom spline that never loops or doubles back between two waypoints: the one to start with.
    Centripetal,
    /// The Catmull-Rom spline with the widest turns.
    Chordal,
    /// The uniform cubic B-spline. Its curvature never jumps, but it only passes near the points between its ends.
    BSpline,
}

#[cfg(feature = "defmt")]
impl<S: Scalar> defmt::Format for SplineKind<S> {
    fn format(&self, f: defmt::Formatter<'_>) {
        use crate::num::Decimal;
        match *self {
            Self::Polyline => defmt::write!(f, "Polyline"),
            Self::Rounded(radius) => defmt::write!(f, "Rounded({})", Decimal(radius)),
            Self::Uniform => defmt::write!(f, "Uniform"),
            Self::Tight(tightness) => defmt::write!(f, "Tight({})", Decimal(tightness)),
            Self::Centripetal => defmt::write!(f, "Centripetal"),
            Self::Chordal => defmt::write!(f, "Chordal"),
            Self::BSpline => defmt::write!(f, "BSpline"),
        }
    }
}

/// A shape through all of a list of points: an iterator of its segments, one for each span unless it is rounded.
///
/// Point `i` is waypoint `i`. An open spline's ends carry on as if the list were reflected there, so two points give a
/// line and one gives a point. A repeated point keeps its number. It pulls a [B-spline](SplineKind::BSpline) toward it, and
/// changes no other kind.
///
/// ```
/// use curveride::{I16F16, Path, Spline, SplineKind};
///
/// let posts = [(20, 80), (70, 20), (170, 30), (220, 90)];
/// let patrol = Path::<I16F16, 4>::from_segments(Spline::new(SplineKind::Centripetal, &posts).closed())?;
/// assert_eq!(patrol.segments()[2].start().pixel(), posts[2]);
/// assert!(patrol.is_closed());
/// # Ok::<(), curveride::PathError>(())
/// ```
#[derive(Clone)]
pub struct Spline<'a, S, P> {
    kind: SplineKind<S>,
    points: &'a [P],
    is_closed: bool,
    next_span: usize,
    pending: Span,
    /// Where the last span ended, which a repeated point shares.
    joint: Option<Point>,
}

describe!([S: Scalar, P] Spline['_, S, P], |it| { kind: it.kind, points: it.points.len(), closed: it.is_closed });

impl<'a, S: Scalar, P: Copy + IntoVec2<S>> Spline<'a, S, P> {
    /// An open spline.
    pub fn new(kind: SplineKind<S>, points: &'a [P]) -> Self {
        Self { kind, points, is_closed: false, next_span: 0, pending: [None; 5], joint: None }
    }

    /// Adds a span back to the first point, and makes that seam as smooth as the others.
    #[must_use]
    pub fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    /// The points after `index`, or before it, with their indices: nearest first, and round the seam if there is one.
    fn beyond(&self, index: usize, is_forward: bool) -> impl Iterator<Item = (usize, Vec2<S>)> {
        let count = self.points.len();
        let reach = match (self.is_closed, is_forward) {
            (true, _) => count,
            (false, true) => count.saturating_sub(index),
            (false, false) => index.saturating_add(1),
        };
        (1..reach).filter_map(move |step| {
            let ahead = if is_forward { step } else { count - step };
            let wrapped =
                ahead.checked_sub(count.wrapping_sub(index)).unwrap_or(index.wrapping_add(ahead));
            self.points.get(wrapped).map(|&point| (wrapped, point.into()))
        })
    }

    /// The next point that shapes the spline on one side of a vertex, and its index.
    fn neighbour(&self, (index, point): Vertex, is_forward: bool) -> Option<(usize, Vec2<S>)> {
        // Repeating a point is how a B-spline is pulled toward it.
        let keeps_repeats = matches!(self.kind, SplineKind::BSpline);
        self.beyond(index, is_forward).find(|(_, other)| keeps_repeats || other.to_raw() != point)
    }

    fn span(&self, index: usize) -> Option<Span> {
        let from: Vec2<S> = (*self.points.get(index)?).into();
        let Some((next, to)) = self.beyond(index, true).next() else {
            return (index == 0).then(|| one(Segment::line(from, from).without_waypoint().raw));
        };
        let mut fault = Fault::of(&[from, to]).max(match self.kind {
            SplineKind::Rounded(value) | SplineKind::Tight(value) => Fault::of_scalar(value),
            _ => None,
        });
        let (from, to) = (from.to_raw(), to.to_raw());
        let is_repeat = from == to && !matches!(self.kind, SplineKind::BSpline);
        if let (true, Some(joint)) = (is_repeat, self.joint) {
            return Some(one(RawSegment::line(joint, joint).with_fault(fault)));
        }
        let mut neighbour = |vertex: Vertex, is_forward: bool| {
            let is_shaped = !matches!(self.kind, SplineKind::Polyline);
            let (_, found) = is_shaped.then(|| self.neighbour(vertex, is_forward))??;
            fault = fault.max(Fault::of(&[found]));
            Some(found.to_raw())
        };
        let ends = [(index, from), (next, to)];
        let (before, after) = (neighbour(ends[0], false), neighbour(ends[1], true));
        let window = Window { before, from, to, after };
        let mut span = match self.kind {
            SplineKind::Rounded(radius) => {
                let next = |vertex, is_forward| {
                    self.neighbour(vertex, is_forward).map(|(index, point)| (index, point.to_raw()))
                };
                let corners = Corners { next, radius: radius.to_raw() };
                window.rounded(ends.map(|vertex| corners.tangent_length(vertex)))
            }
            _ if is_repeat || (before.is_none() && after.is_none()) => {
                one(RawSegment::line(from, to))
            }
            SplineKind::BSpline => one(window.b_spline()),
            SplineKind::Tight(tightness) => one(window.uniform(tightness.to_raw())),
            SplineKind::Centripetal => one(window.centripetal()),
            SplineKind::Chordal => one(window.chordal()),
            SplineKind::Uniform | SplineKind::Polyline => one(window.uniform(0)),
        };
        for segment in span.iter_mut().flatten() {
            *segment = segment.with_fault(fault);
        }
        Some(span)
    }
}

impl<S: Scalar, P: Copy + IntoVec2<S>> Iterator for Spline<'_, S, P> {
    type Item = Segment<S>;

    fn next(&mut self) -> Option<Segment<S>> {
        if self.pending.iter().all(Option::is_none) {
            self.pending = self.span(self.next_span)?;
            self.next_span += 1;
        }
        let segment = self.pending.iter_mut().find_map(Option::take)?;
        self.joint = Some(segment.end());
        Some(segment.typed())
    }
}
