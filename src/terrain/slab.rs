//! One piece of ground as it is stored: its curve, cut into a few spans of equal `t`, each with cubics in x.
//!
//! Every piece takes the same room, so a capacity counts pieces. A span that no cubic fits is searched instead.

use super::ramp::{Bulge, Reciprocal, mul_q24, solve};
use super::shape::{Shape, T_END};
use crate::num::int::{clamp, count_while};
use crate::num::polar::Polar;
use crate::num::{Point, describe};

/// A piece has 1, 2, 4 or 8 spans.
pub(super) const MAX_SPAN_BITS: u32 = 3;
pub(super) const MAX_SPANS: usize = 1 << MAX_SPAN_BITS;

/// Where a span starts or ends, from the start of its piece, raw.
#[derive(Clone, Copy)]
pub(super) struct Knot {
    pub offset: Point,
    pub distance: i32,
}

impl Knot {
    pub(super) const START: Self = Self { offset: Point::ZERO, distance: 0 };
}

/// A span's height and `t`, as cubics in how far across it x is.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    /// From the lowest bit: three shifts of 5 bits, for the width, the height and `t`; then the width's mantissa.
    pub scales: u32,
    pub height_terms: i32,
    pub t_terms: i32,
}

impl Fit {
    const SHIFT_BITS: u32 = 5;
    const SHIFT_MASK: u32 = (1 << Self::SHIFT_BITS) - 1;
    /// A shift that no bulge has.
    const UNFITTED: Bulge = Bulge { terms: 0, shift: Self::SHIFT_MASK };

    pub(super) fn new(per_width: Reciprocal, height: Option<Bulge>, t: Option<Bulge>) -> Self {
        let (height, t) = (height.unwrap_or(Self::UNFITTED), t.unwrap_or(Self::UNFITTED));
        let fields = [t.shift, height.shift, per_width.shift];
        let scales =
            fields.iter().fold(per_width.mantissa, |word, field| word << Self::SHIFT_BITS | field);
        Self { scales, height_terms: height.terms, t_terms: t.terms }
    }

    #[inline(always)]
    pub(super) fn per_width(&self) -> Reciprocal {
        let mantissa = self.scales >> (3 * Self::SHIFT_BITS);
        Reciprocal { mantissa, shift: self.scales & Self::SHIFT_MASK }
    }

    #[inline(always)]
    fn bulge(&self, field: u32, terms: i32) -> Option<Bulge> {
        let shift = self.scales >> (field * Self::SHIFT_BITS) & Self::SHIFT_MASK;
        (shift != Self::UNFITTED.shift).then_some(Bulge { terms, shift })
    }

    #[inline(always)]
    pub(super) fn height(&self) -> Option<Bulge> {
        self.bulge(1, self.height_terms)
    }

    #[inline(always)]
    pub(super) fn t(&self) -> Option<Bulge> {
        self.bulge(2, self.t_terms)
    }
}

/// One span, which starts where the one before ends.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub end: Knot,
    pub fit: Fit,
}

/// Storage for one piece of ground. What is in it is private, and may change with any release.
#[derive(Clone, Copy)]
pub struct Slab {
    /// The curve as it was given. Nothing else here depends on where the origin is.
    pub(super) points: [Point; 4],
    /// The raw distance along the ground at which it starts, from the first piece ever pushed.
    pub(super) milestone: i64,
    pub(super) shape: Shape,
    /// It has 2^`span_bits` spans.
    pub(super) span_bits: u32,
    pub(super) spans: [Span; MAX_SPANS],
}

describe!([] Slab[], |it| { spans: it.span_count() });

/// A point of the surface, raw.
#[derive(Clone, Copy)]
pub(super) struct RawSurface {
    pub position: Point,
    pub direction: Polar,
    pub curvature: i32,
}

impl Slab {
    pub(super) const EMPTY: Self = Self {
        points: [Point::ZERO; 4],
        milestone: 0,
        shape: Shape::EMPTY,
        span_bits: 0,
        spans: [Span { end: Knot::START, fit: Fit { scales: 0, height_terms: 0, t_terms: 0 } };
            MAX_SPANS],
    };

    #[inline(always)]
    pub(super) fn start(&self) -> Point {
        self.points[0]
    }

    #[inline(always)]
    pub(super) fn end(&self) -> Point {
        self.points[3]
    }

    #[inline(always)]
    pub(super) fn span_count(&self) -> usize {
        1_usize.wrapping_shl(self.span_bits)
    }

    #[inline(always)]
    pub(super) fn span(&self, index: usize) -> &Span {
        &self.spans[index % MAX_SPANS]
    }

    /// Where a span starts. One past the last gives the end.
    #[inline(always)]
    pub(super) fn knot(&self, index: usize) -> &Knot {
        if index == 0 { &Knot::START } else { &self.span(index - 1).end }
    }

    pub(super) fn length(&self) -> i32 {
        self.knot(self.span_count()).distance
    }

    /// The `t` at each end of a span.
    #[inline(always)]
    pub(super) fn t_range(&self, index: usize) -> (u32, u32) {
        let width = T_END.wrapping_shr(self.span_bits);
        let start = width.wrapping_mul(index as u32);
        (start, start.wrapping_add(width))
    }

    fn span_at_t(&self, t: u32) -> usize {
        (t.min(T_END - 1).wrapping_shl(self.span_bits) / T_END) as usize
    }

    /// The span at a raw `x` of the piece.
    #[inline(always)]
    pub(super) fn span_at(&self, x: i32) -> usize {
        let local = x.wrapping_sub(self.start().x);
        count_while(self.span_count().wrapping_sub(1), |index| {
            self.span(index).end.offset.x <= local
        })
    }

    /// How far across its span `x` is, in Q16.
    #[inline(always)]
    fn across(&self, index: usize, x: i32) -> u32 {
        let left = self.start().x.wrapping_add(self.knot(index).offset.x);
        self.span(index).fit.per_width().fraction(x.wrapping_sub(left) as u32)
    }

    #[inline(always)]
    fn fitted_height(&self, index: usize, across: u32) -> Option<i32> {
        let (span, from) = (self.span(index), self.knot(index).offset.y);
        let climbed = span.fit.height()?.ramp(span.end.offset.y.wrapping_sub(from), across);
        Some(self.start().y.wrapping_add(from).wrapping_add(climbed))
    }

    /// The exact `t` at a raw `x` of the piece.
    #[inline(never)]
    pub(super) fn t_at(&self, x: i32) -> u32 {
        if x >= self.end().x {
            return T_END;
        }
        self.shape.solve_x(self.t_range(self.span_at(x)), x.wrapping_sub(self.start().x))
    }

    #[inline(never)]
    fn exact_height(&self, t: u32) -> i32 {
        if t >= T_END {
            self.end().y
        } else {
            self.start().y.saturating_add(self.shape.offset(t).y)
        }
    }

    /// At a raw `x` of the piece.
    #[inline(never)]
    pub(super) fn height(&self, x: i32) -> i32 {
        let index = self.span_at(x);
        match self.fitted_height(index, self.across(index, x)) {
            Some(height) if x < self.end().x => height,
            _ => self.exact_height(self.t_at(x)),
        }
    }

    /// At a raw `x` of the piece.
    #[inline(never)]
    pub(super) fn surface_at(&self, x: i32) -> RawSurface {
        let index = self.span_at(x);
        let (across, (first, last)) = (self.across(index, x), self.t_range(index));
        let is_inside = x < self.end().x;
        let height = self.fitted_height(index, across).filter(|_| is_inside);
        let t = match self.span(index).fit.t() {
            Some(bulge) if height.is_some() => {
                first.wrapping_add(bulge.ramp(last.wrapping_sub(first) as i32, across) as u32)
            }
            _ => self.t_at(x),
        };
        self.surface(Point::new(x, height.unwrap_or_else(|| self.exact_height(t))), t)
    }

    /// The surface at `t`, which is at `position`.
    #[inline(never)]
    pub(super) fn surface(&self, position: Point, t: u32) -> RawSurface {
        let (direction, curvature) = self.shape.bearing(t.min(T_END));
        RawSurface { position, direction, curvature }
    }

    /// The point at `t`, at the very [height](Self::height) of its x wherever that is fitted.
    #[inline(never)]
    pub(super) fn point(&self, t: u32) -> Point {
        let (index, exact) = (self.span_at_t(t), self.shape.offset(t));
        let (left, right) = (self.knot(index).offset.x, self.span(index).end.offset.x);
        if t >= T_END || exact.x >= right && right > left {
            return self.start() + self.span(index).end.offset;
        }
        let x = self.start().x.wrapping_add(clamp(exact.x, left, right));
        let height = self.fitted_height(index, self.across(index, x));
        Point::new(x, height.unwrap_or(self.start().y.saturating_add(exact.y)))
    }

    /// The raw distance into a span by the Q24 fraction of its `t`: the cubic that Simpson's rule implies.
    fn pacing(&self, index: usize) -> impl Fn(u32) -> i32 + use<> {
        let length = self.span(index).end.distance.wrapping_sub(self.knot(index).distance);
        let excess = |t: u32| {
            let pace = self.shape.speed(t).wrapping_mul(3).wrapping_shr(self.span_bits);
            self.shape.unscale(pace as i32).wrapping_sub(length)
        };
        let (first, last) = self.t_range(index);
        let lead = excess(first);
        let change = lead.wrapping_add(excess(last));
        move |part| {
            let bulge = mul_q24(lead.wrapping_sub(mul_q24(change, part)), T_END.wrapping_sub(part));
            if part < T_END { mul_q24(length.wrapping_add(bulge), part) } else { length }
        }
    }

    /// The raw distance from its start to `t`.
    pub(super) fn distance_at(&self, t: u32) -> i32 {
        let index = self.span_at_t(t);
        let part = t.wrapping_sub(self.t_range(index).0).wrapping_shl(self.span_bits);
        let distance = self.knot(index).distance.saturating_add(self.pacing(index)(part));
        clamp(distance, self.knot(index).distance, self.span(index).end.distance)
    }

    /// The `t` at a raw distance from its start.
    pub(super) fn t_at_distance(&self, distance: i32) -> u32 {
        /// These leave the speed even to 1/1,000, away from a stall.
        const HALVINGS: u32 = 8;
        let before_last = self.span_count().wrapping_sub(1);
        let index = count_while(before_last, |index| self.span(index).end.distance <= distance);
        let local = distance.saturating_sub(self.knot(index).distance);
        let part = solve((0, T_END), HALVINGS, local, &self.pacing(index));
        self.t_range(index).0.wrapping_add(part.wrapping_shr(self.span_bits))
    }
}
