//! The hard work of a push: cutting a curve into spans, measuring them, and fitting cubics in x to each.

use super::ramp::{Bulge, Reciprocal, WHOLE};
use super::shape::{Shape, T_END, is_compact, size};
use super::slab::{Fit, Knot, MAX_SPAN_BITS, Slab, Span};
use crate::num::int::{clamp, mul_q16, mul_wide, saturate};
use crate::num::polar::Polar;
use crate::num::{Point, RAW_LIMIT, RAW_ONE};

/// How far a fitted height may be off where it is checked, raw. The rest of 1/8 px is for rounding and for between checks.
const HEIGHT_TOLERANCE: u32 = RAW_ONE as u32 / 18;
/// It may not be off by more than 1/2^this of the span's length either, for worlds measured in metres.
const RELATIVE_TOLERANCE_BITS: u32 = 8;
/// A fitted `t` may be off by 1/2^this of its span, which is a tenth of a degree where the span turns by 25.
const T_TOLERANCE_BITS: u32 = 8;

/// A fit knows x to 2^-14 of its span, so no part of it may climb faster than this a span, raw.
const MAX_CLIMB: u32 = 512 * RAW_ONE as u32;
/// Nor may its slope pass 2^this, where one step of x would show.
const MAX_SLOPE_BITS: u32 = 8;
/// Nor may `t` run more than this many times (Q16) as fast as on average.
const MAX_RATE: i32 = 8 * WHOLE as i32;

/// Spans start no larger than this, raw, which seldom needs a second try and keeps rounding under 1/100 px.
const USUAL_SPAN: u32 = 48 * RAW_ONE as u32;

/// What the spans on each side of a knot need to know of it.
#[derive(Clone, Copy)]
struct Node {
    knot: Knot,
    /// The derivative by the fraction of a span, raw.
    stride: Point,
    /// Scaled, as [`Shape::speed`].
    speed: u32,
    /// `dy / dx` in Q16, saturated.
    slope: i32,
    /// One over the stride's x.
    per_stride: Reciprocal,
}

/// A piece is over 32,767 long.
pub(super) struct TooLong;

impl Slab {
    /// Becomes the curve with these control points, which must not double back. The milestone is left as it was.
    pub(super) fn set(&mut self, points: &[Point; 4]) -> Result<(), TooLong> {
        if !is_compact(points) {
            return Err(TooLong);
        }
        (self.points, self.shape) = (*points, Shape::new(points));
        self.span_bits = fewest_span_bits(&self.shape, self.end() - self.start());
        while !self.fit_spans() {
            self.span_bits += 1;
        }
        if self.length() > RAW_LIMIT { Err(TooLong) } else { Ok(()) }
    }

    /// Gives up, with false, if more spans are both needed and to be had.
    fn fit_spans(&mut self) -> bool {
        let chord = self.end() - self.start();
        let mut from = self.node(0, Point::ZERO);
        for index in 0..self.span_count() {
            let (first, last) = self.t_range(index);
            let mut offset = if last < T_END { self.shape.offset(last) } else { chord };
            offset.x = clamp(offset.x, from.knot.offset.x, chord.x);
            let mut to = self.node(last, offset);

            // Simpson's rule, on thirds of the speed.
            let speeds = from.speed + 4 * self.shape.speed(first.midpoint(last)) + to.speed;
            let length = self.shape.unscale(speeds.wrapping_shr(self.span_bits + 1) as i32);
            to.knot.distance = from.knot.distance.saturating_add(length);

            let fit = fit(&from, &to, last - first);
            if self.span_bits < MAX_SPAN_BITS && (fit.height().is_none() || fit.t().is_none()) {
                return false;
            }
            if let Some(span) = self.spans.get_mut(index) {
                *span = Span { end: to.knot, fit };
            }
            from = to;
        }
        true
    }

    #[inline(never)]
    fn node(&self, t: u32, offset: Point) -> Node {
        let velocity = self.shape.velocity(t);
        let stride =
            velocity.map(|part| self.shape.unscale((3 * part).wrapping_shr(self.span_bits)));
        let per_stride = Reciprocal::of(stride.x.max(0) as u32);
        let slope = if stride.x > WHOLE as i32 {
            per_stride.ratio(stride.y)
        } else {
            let direction = self.shape.direction(t, velocity);
            Reciprocal::of(direction.x.max(0) as u32).ratio(direction.y)
        };
        let speed = Polar::of(velocity).length;
        Node { knot: Knot { offset, distance: 0 }, stride, speed, slope, per_stride }
    }
}

/// Enough spans that the velocity changes by under half in each, which keeps lengths true, and that none is large.
fn fewest_span_bits(shape: &Shape, chord: Point) -> u32 {
    let last_turn = shape.linear.zip(shape.square, i32::wrapping_add);
    let turn = size(shape.linear).max(size(last_turn));
    let middle = shape.constant.zip(shape.linear, i32::wrapping_add);
    let last = middle.zip(last_turn, i32::wrapping_add);
    let slowest = |a: i32, b: i32, c: i32| a.min(b).min(c).max(-a.max(b).max(c)).max(0) as u32;
    let slowest = slowest(shape.constant.x, middle.x, last.x).max(slowest(
        shape.constant.y,
        middle.y,
        last.y,
    ));
    let extent = if turn == 0 { chord.y.unsigned_abs() } else { size(chord) };
    let is_enough = |bits: &u32| turn >> bits <= slowest / 4 && extent >> bits <= USUAL_SPAN;
    (0..MAX_SPAN_BITS).find(is_enough).unwrap_or(MAX_SPAN_BITS)
}

/// Hermite cubics in x between two nodes that are `t_width` apart, each kept only if it passes three checks.
#[inline(never)]
fn fit(from: &Node, to: &Node, t_width: u32) -> Fit {
    let chord = to.knot.offset - from.knot.offset;
    let per_width = Reciprocal::of(chord.x as u32);
    let climbs = [from.slope, to.slope].map(|slope| saturate(mul_wide(slope, chord.x) >> 16));
    let steepest = size(Point::new(climbs[0], climbs[1])).max(chord.y.unsigned_abs());
    if chord.x == 0 || steepest > MAX_CLIMB || steepest >> MAX_SLOPE_BITS >= chord.x as u32 {
        return Fit::new(per_width, None, None);
    }
    let height = Bulge::new(climbs[0] - chord.y, climbs[1] - chord.y);
    let rates = [from.per_stride.ratio(chord.x), to.per_stride.ratio(chord.x)];
    let t_excess = |rate: i32| (rate.min(MAX_RATE) - WHOLE as i32) * (t_width / WHOLE) as i32;
    let t = Bulge::new(t_excess(rates[0]), t_excess(rates[1]));

    let lead = from.stride.zip(chord, i32::wrapping_sub);
    let tail = to.stride.zip(chord, i32::wrapping_sub);
    let (mut height_error, mut t_error) = (0, 0);
    for quarters in 1..4 {
        // The curve is itself a Hermite cubic in `t`, whose weights here are in 64ths.
        let rest = 4 - quarters;
        let on_curve = |chord: i32, lead: i32, tail: i32| {
            let bulge = ((lead >> 6) * rest - (tail >> 6) * quarters) * rest * quarters;
            ((chord >> 2) * quarters).wrapping_add(bulge)
        };
        let x = clamp(on_curve(chord.x, lead.x, tail.x), 0, chord.x);
        let across = per_width.fraction(x as u32);
        let true_t = mul_q16(t_width as i32, quarters as u32 * (WHOLE / 4));
        height_error = height
            .ramp(chord.y, across)
            .abs_diff(on_curve(chord.y, lead.y, tail.y))
            .max(height_error);
        t_error = t.ramp(t_width as i32, across).abs_diff(true_t).max(t_error);
    }
    let length = to.knot.distance.abs_diff(from.knot.distance);
    let height_fits = height_error <= HEIGHT_TOLERANCE.min(length >> RELATIVE_TOLERANCE_BITS);
    let t_fits = t_error <= t_width >> T_TOLERANCE_BITS && rates[0].max(rates[1]) < MAX_RATE;
    Fit::new(per_width, height_fits.then_some(height), t_fits.then_some(t))
}
