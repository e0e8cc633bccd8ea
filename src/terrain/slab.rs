//! One piece of ground as it is stored: its curve, cut into a few spans of equal `t`, each with cubics in x.
//!
//! Every piece takes the same room, so a capacity counts pieces. A span that no cubic fits is searched instead.

use super::ramp::{Ramp, Reciprocal, Warp, mul_q24, solve};
use super::shape::{Shape, T_END};
use crate::geom::Point;
use crate::num::describe;
use crate::num::int::{clamp, count_while};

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

/// A span's height and `t`, as cubics in how far across it x is. Its words are, from the highest bit:
///
/// 0. the height's first two terms, 16 bits each;
/// 1. its third term, and the width's mantissa less 1;
/// 2. the two terms of `t`, 11 bits each, then the shifts of the height and of the width, 5 bits each.
#[derive(Clone, Copy)]
pub(super) struct Fit(pub [i32; 3]);

impl Fit {
    /// The shift that marks a height as not fitted.
    const NO_RAMP: u32 = 31;
    /// The lead that marks a `t` as not fitted.
    const NO_WARP: i32 = -1 << Warp::BITS;

    pub(super) const NONE: Self = Self([0, 0, Self::NO_WARP << 21 | (Self::NO_RAMP << 5) as i32]);

    #[inline(always)]
    pub(super) fn new(per_width: Reciprocal, height: Ramp, t: Option<Warp>) -> Self {
        let Ramp { terms: [linear, square, cube], shift } = height;
        let Warp { lead, change } = t.unwrap_or(Warp { lead: Self::NO_WARP, change: 0 });
        Self([
            linear << 16 | square & 0xffff,
            cube << 16 | per_width.mantissa.wrapping_sub(1) as i32,
            lead << 21 | (change & 0x7ff) << 10 | (shift << 5 | per_width.shift) as i32,
        ])
    }

    #[inline(always)]
    pub(super) fn per_width(self) -> Reciprocal {
        Reciprocal { mantissa: (self.0[1] as u32 & 0xffff) + 1, shift: self.0[2] as u32 & 0x1f }
    }

    #[inline(always)]
    pub(super) fn height(self) -> Option<Ramp> {
        let Self([first, second, third]) = self;
        let (terms, shift) =
            ([first >> 16, first << 16 >> 16, second >> 16], third as u32 >> 5 & 0x1f);
        (shift != Self::NO_RAMP).then_some(Ramp { terms, shift })
    }

    /// Where this is fitted, so is the height.
    #[inline(always)]
    pub(super) fn t(self) -> Option<Warp> {
        let (lead, change) = (self.0[2] >> 21, self.0[2] << 11 >> 21);
        (lead != Self::NO_WARP).then_some(Warp { lead, change })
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
    pub(crate) points: [Point; 4],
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
    /// Q15.
    pub tangent: Point,
    pub curvature: i32,
}

impl Slab {
    pub(super) const EMPTY: Self = Self {
        points: [Point::ZERO; 4],
        milestone: 0,
        shape: Shape::EMPTY,
        span_bits: 0,
        spans: [Span { end: Knot::START, fit: Fit([0; 3]) }; MAX_SPANS],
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

    /// The span at a raw `x` of the piece. At its very end, that is the last in store, which may not be in use.
    #[inline(always)]
    pub(super) fn span_at(&self, x: i32) -> usize {
        let (local, mut index) = (x.wrapping_sub(self.start().x), 0);
        // Spans that are not in use end where the piece does.
        for stride in [4, 2, 1] {
            if self.span(index + stride - 1).end.offset.x <= local {
                index += stride;
            }
        }
        index
    }

    /// Whether a raw `x` is in the span after this one.
    #[inline(always)]
    pub(super) fn is_in_span_after(&self, index: usize, x: i32) -> bool {
        let edge = |index: usize| self.start().x.wrapping_add(self.span(index).end.offset.x);
        index < MAX_SPANS - 1 && edge(index) <= x && x < edge(index + 1)
    }

    /// How far across a span (Q16) a raw `x` in it is, and the height there, if that is fitted.
    #[inline(always)]
    fn fitted(&self, index: usize, x: i32) -> Option<(u32, i32)> {
        let (fit, from) =
            (self.span(index).fit, self.start().zip(self.knot(index).offset, i32::wrapping_add));
        let across = fit.per_width().fraction(x.wrapping_sub(from.x) as u32);
        Some((across, from.y.wrapping_add(fit.height()?.at(across))))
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
        match self.fitted(self.span_at(x), x) {
            Some((_, height)) if x < self.end().x => height,
            _ => self.exact_height(self.t_at(x)),
        }
    }

    /// At a raw `x` of the piece.
    #[inline(always)]
    pub(super) fn surface_at(&self, x: i32) -> RawSurface {
        let index = self.span_at(x);
        let (height, t) = match (self.fitted(index, x), self.span(index).fit.t()) {
            (Some((across, height)), Some(warp)) if x < self.end().x => {
                let spans = ((index as u32) << 16).wrapping_add(warp.at(across));
                (height, (spans << 8).wrapping_shr(self.span_bits))
            }
            _ => (self.height(x), self.t_at(x)),
        };
        self.surface(Point::new(x, height), t)
    }

    /// The surface at `t`, which is at `position`.
    #[inline(always)]
    pub(super) fn surface(&self, position: Point, t: u32) -> RawSurface {
        let (tangent, curvature) = self.shape.bearing(t);
        RawSurface { position, tangent, curvature }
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
        Point::new(
            x,
            self.fitted(index, x).map_or(self.start().y.saturating_add(exact.y), |(_, y)| y),
        )
    }

    /// The raw distance into a span by the Q24 fraction of its `t`: the cubic with its length and its speed at each end.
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
