//! One piece of ground as it is stored: its curve, cut into a few spans of equal `t`, each with cubics in x.
//!
//! Every piece takes the same room, so a capacity counts pieces. A span that no cubic fits is searched instead.

use super::contour::Contour;
use super::span::{Fit, Knot, Span};
use crate::geom::{Direction, Point};
use crate::num::int::clamp;
use crate::num::{NoOverflow, Q, Q16, Q24, describe};

/// A piece has 1, 2, 4 or 8 spans.
pub(crate) const MAX_SPAN_BITS: u32 = 3;
pub(crate) const MAX_SPANS: usize = 2_usize.pow(MAX_SPAN_BITS);

/// Storage for one piece of ground. What is in it is private, and may change with any release.
#[derive(Clone, Copy)]
pub struct GroundPiece {
    /// The curve as it was given. Nothing else here depends on where the origin is.
    pub(crate) points: [Point; 4],
    /// The raw distance along the ground at which it starts, from the first piece ever pushed.
    pub(crate) start_distance: i64,
    pub(crate) contour: Contour,
    /// It has 2^`span_bits` spans.
    pub(crate) span_bits: u32,
    pub(crate) spans: [Span; MAX_SPANS],
}

describe!([] GroundPiece[], |it| { spans: it.span_count() });

/// A point of the surface, raw.
#[derive(Clone, Copy)]
pub(crate) struct RawSurface {
    pub position: Point,
    pub tangent: Direction,
    pub curvature: i32,
}

impl GroundPiece {
    pub(crate) const EMPTY: Self = Self {
        points: [Point::ZERO; 4],
        start_distance: 0,
        contour: Contour::EMPTY,
        span_bits: 0,
        spans: [Span { end: Knot::START, fit: Fit([0; 3]) }; MAX_SPANS],
    };

    #[inline(always)]
    pub(crate) fn start(&self) -> Point {
        self.points[0]
    }

    #[inline(always)]
    pub(crate) fn end(&self) -> Point {
        self.points[3]
    }

    #[inline(always)]
    pub(crate) fn span_count(&self) -> usize {
        1.mul_pow2(self.span_bits)
    }

    #[inline(always)]
    pub(crate) fn span(&self, index: usize) -> &Span {
        &self.spans[index % MAX_SPANS]
    }

    /// Where a span starts. One past the last gives the end.
    #[inline(always)]
    pub(crate) fn knot(&self, index: usize) -> &Knot {
        if index == 0 { &Knot::START } else { &self.span(index - 1).end }
    }

    #[inline(always)]
    pub(crate) fn length(&self) -> i32 {
        self.span(MAX_SPANS - 1).end.distance
    }

    /// The `t` at which a span starts, in sixteenths.
    #[inline(always)]
    pub(crate) fn sixteenths(&self, index: usize) -> i32 {
        (index as i32).times(16).div_pow2(self.span_bits)
    }

    /// The `t` at each end of a span.
    #[inline(always)]
    pub(crate) fn t_range(&self, index: usize) -> (Q24, Q24) {
        let width = Q24::from_bits(Q24::ONE.to_bits().div_pow2(self.span_bits));
        let start = width.times(index as i32);
        (start, start + width)
    }

    /// The `t` at a share of a span's own.
    #[inline(always)]
    pub(crate) fn t_of<const BITS: u32>(&self, index: usize, share: Q<BITS>) -> Q24 {
        let spans: Q24 = (Q::ONE.times(index as i32) + share).to();
        Q24::from_bits(spans.to_bits().div_pow2(self.span_bits))
    }

    #[inline(always)]
    pub(crate) fn span_at_t(&self, t: Q24) -> usize {
        t.min(Q24::ONE - Q24::DELTA).times(self.span_count() as i32).floor() as usize
    }

    /// The first span whose end does not pass `is_before`, or else the last in store, which may not be in use.
    #[inline(always)]
    pub(crate) fn span_where(&self, is_before: impl Fn(&Knot) -> bool) -> usize {
        let mut index = 0;
        // Spans that are not in use end where the piece does, so the binary search can be over all eight.
        for stride in [4, 2, 1] {
            if is_before(&self.span(index + stride - 1).end) {
                index += stride;
            }
        }
        index
    }

    /// The span at a raw `x` of the piece. At its very end, that is the last in store.
    #[inline(always)]
    pub(crate) fn span_at(&self, x: i32) -> usize {
        let local = x.minus(self.start().x);
        self.span_where(|end| end.offset.x <= local)
    }

    /// Whether a raw `x` is in the span after this one.
    #[inline(always)]
    pub(crate) fn is_in_span_after(&self, index: usize, x: i32) -> bool {
        let edge = |index: usize| self.start().x.plus(self.span(index).end.offset.x);
        index < MAX_SPANS - 1 && edge(index) <= x && x < edge(index + 1)
    }

    /// How far across a span a raw `x` in it is, and the height there, if that is fitted.
    #[inline(always)]
    fn fitted(&self, index: usize, x: i32) -> Option<(Q16, i32)> {
        let (fit, from) =
            (self.span(index).fit, self.start().wrapping_add(self.knot(index).offset));
        let across = fit.per_width().fraction(x.minus(from.x) as u32);
        Some((across, from.y.wrapping_add(fit.height()?.at(across))))
    }

    /// The exact `t` at a raw `x` of the piece.
    #[inline(never)]
    pub(crate) fn t_at(&self, x: i32) -> Q24 {
        if x >= self.end().x {
            return Q24::ONE;
        }
        self.contour.solve_x(self.t_range(self.span_at(x)), x.minus(self.start().x))
    }

    #[inline(never)]
    fn exact_height(&self, t: Q24) -> i32 {
        if t >= Q24::ONE { self.end().y } else { self.start().y.saturating_add(self.contour.y(t)) }
    }

    /// At a raw `x` of the piece.
    #[inline(never)]
    pub(crate) fn height(&self, x: i32) -> i32 {
        match self.fitted(self.span_at(x), x) {
            Some((_, height)) if x < self.end().x => height,
            _ => self.exact_height(self.t_at(x)),
        }
    }

    /// At a raw `x` of the piece.
    #[inline(always)]
    pub(crate) fn surface_at(&self, x: i32) -> RawSurface {
        let index = self.span_at(x);
        let (height, t) = match (self.fitted(index, x), self.span(index).fit.t()) {
            (Some((across, height)), Some(parameter)) if x < self.end().x => {
                (height, self.t_of(index, parameter.at(across)))
            }
            _ => (self.height(x), self.t_at(x)),
        };
        self.surface(Point::new(x, height), t)
    }

    /// The surface at `t`, which is at `position`.
    #[inline(always)]
    pub(crate) fn surface(&self, position: Point, t: Q24) -> RawSurface {
        let (tangent, curvature) = self.contour.tangent_and_curvature(t);
        RawSurface { position, tangent, curvature }
    }

    /// The point at `t`. Wherever the height is fitted, its y is exactly the [height](Self::height) at its x.
    #[inline(never)]
    pub(crate) fn point(&self, t: Q24) -> Point {
        let (index, exact_x) = (self.span_at_t(t), self.contour.x(t));
        let (left, right) = (self.knot(index).offset.x, self.span(index).end.offset.x);
        if t >= Q24::ONE || exact_x >= right && right > left {
            return self.start() + self.span(index).end.offset;
        }
        let x = self.start().x.plus(clamp(exact_x, left, right));
        Point::new(x, self.fitted(index, x).map_or_else(|| self.exact_height(t), |(_, y)| y))
    }
}
