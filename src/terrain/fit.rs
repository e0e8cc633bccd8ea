//! The hard work of a push: cutting a curve into spans, measuring them, and fitting cubics in x to each.

use super::ramp::{Ramp, Reciprocal, WHOLE, Warp};
use super::shape::{Shape, T_END, is_compact, size};
use super::slab::{Fit, Knot, MAX_SPAN_BITS, Slab, Span};
use crate::geom::Point;
use crate::geom::polar::Polar;
use crate::num::int::{clamp, mul_q16, mul_wide, saturate};
use crate::num::{RAW_LIMIT, RAW_ONE};

/// Where a fit is checked, in Q16 of its span's `t`. Errors both even and odd are near their greatest there.
const CHECKS: [u32; 2] = [WHOLE * 5 / 16, WHOLE * 11 / 16];
/// How far a fitted height may be off where it is checked, raw. The rest of 1/8 px is for rounding and for between checks.
const HEIGHT_TOLERANCE: u32 = RAW_ONE as u32 / 24;
/// It may not be off by more than 1/2^this of the span's size either, for worlds measured in metres.
const RELATIVE_TOLERANCE_BITS: u32 = 8;
/// What the check itself may be off by, raw.
const CHECK_ROUNDING: u32 = 32;
/// How far a fitted `t` may be off, in Q16 of its span: a tenth of a degree where the span turns by 40.
const T_TOLERANCE: u32 = WHOLE / 400;
/// How uneven (Q16) the pace of x may be with `t` sure to be that close.
const EVEN: u32 = WHOLE / 14;

/// A fit holds x and y to 2^-14 of its span, so no part of it may climb faster than this a span, raw.
const MAX_CLIMB: u32 = 256 * RAW_ONE as u32;
/// Nor may its slope pass 2^this, where one step of x would show.
const MAX_SLOPE_BITS: u32 = 8;

/// Spans start no larger than this, raw, which seldom needs a second try and keeps rounding under 1/100 px.
const USUAL_SPAN: u32 = 40 * RAW_ONE as u32;
/// In a span under this size, raw, a rougher length is still within 1/200 px.
const SHORT_SPAN: u32 = 12 * RAW_ONE as u32;

/// Knots, and the middles of spans, are at whole sixteenths of `t`.
const SIXTEENTH_BITS: u32 = MAX_SPAN_BITS + 1;
const SIXTEENTHS: i32 = 1 << SIXTEENTH_BITS;

/// What the spans on each side of a knot need to know of it.
#[derive(Clone, Copy)]
struct Node {
    sixteenths: i32,
    /// From the start of the piece, raw.
    offset: Point,
    /// The derivative by the fraction of a span, raw.
    stride: Point,
    /// One over the stride's x.
    per_stride: Reciprocal,
    /// Scaled, as [`Shape::speed`].
    speed: u32,
    /// A quarter of its derivative by the fraction of a span.
    gain: i32,
    turning: Turning,
}

/// How much the velocity changes in a span, against itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turning {
    /// By under a quarter, or a half in a [short](SHORT_SPAN) one.
    Gentle,
    Sharp,
    /// By over itself, where a small error in `t` would show in the direction.
    Tight,
    /// By over twice itself.
    Stalling,
}

/// A piece is over 32,767 long.
pub(super) struct TooLong;

/// `constant + linear * t + square * t²` for a `t` in sixteenths, within 32.
#[inline(always)]
fn quadratic(constant: i32, linear: i32, square: i32, sixteenths: i32) -> i32 {
    let times_t = |value: i32| (value >> SIXTEENTH_BITS).wrapping_mul(sixteenths);
    constant.wrapping_add(times_t(linear.wrapping_add(times_t(square))))
}

impl Shape {
    /// [`Shape::velocity`], more quickly.
    #[inline(always)]
    fn velocity_at(&self, sixteenths: i32) -> Point {
        let Self { constant, linear, square, .. } = self;
        Point::new(
            quadratic(constant.x, linear.x << 1, square.x, sixteenths),
            quadratic(constant.y, linear.y << 1, square.y, sixteenths),
        )
    }
}

impl Slab {
    /// Becomes the curve with these control points, which must not double back. The milestone is left as it was.
    pub(super) fn set(&mut self, points: &[Point; 4]) -> Result<(), TooLong> {
        if !is_compact(points) {
            return Err(TooLong);
        }
        (self.points, self.shape) = (*points, Shape::new(points));
        let chord = points[3].zip(points[0], i32::wrapping_sub);
        self.span_bits = fewest_span_bits(&self.shape, chord);
        while !self.fit_spans(chord) {
            self.span_bits += 1;
        }
        let (count, distance) = (self.span_count(), self.length());
        for unused in self.spans.get_mut(count..).unwrap_or_default() {
            *unused = Span { end: Knot { offset: chord, distance }, fit: Fit::NONE };
        }
        if distance > RAW_LIMIT { Err(TooLong) } else { Ok(()) }
    }

    /// Gives up, with false, if more spans are both needed and to be had.
    fn fit_spans(&mut self, chord: Point) -> bool {
        let (shape, bits) = (&self.shape, self.span_bits.min(MAX_SPAN_BITS));
        let stride = SIXTEENTHS >> bits;
        // Two nodes take turns, since copying one is slow.
        let (mut from, mut to) =
            (&mut Node::new(shape, bits, 0), &mut Node::new(shape, bits, stride));
        let mut distance = 0_i32;
        for span in self.spans.iter_mut().take(1 << bits) {
            if from.sixteenths > 0 {
                *to = Node::new(shape, bits, from.sixteenths + stride);
            }
            to.offset.x = clamp(to.offset.x, from.offset.x, chord.x);
            if to.sixteenths == SIXTEENTHS {
                to.offset = chord;
            }
            let fit = fit(shape, from, to).unwrap_or(Fit::NONE);
            if bits < MAX_SPAN_BITS && fit.t().is_none() {
                return false;
            }

            distance = distance.saturating_add(length(shape, from, to, bits));
            *span = Span { end: Knot { offset: to.offset, distance }, fit };
            (from, to) = (to, from);
        }
        true
    }
}

impl Node {
    #[inline(never)]
    fn new(shape: &Shape, span_bits: u32, sixteenths: i32) -> Self {
        let Shape { constant, linear, square, shift } = *shape;
        let (down, up) = (shift.max(0) as u32, (-shift).max(0) as u32);
        let raw = |scaled: i32| scaled.wrapping_shr(down).wrapping_shl(up);
        let offset = |constant: i32, linear: i32, square: i32| {
            let mean =
                quadratic(constant.wrapping_mul(3), linear.wrapping_mul(3), square, sixteenths);
            raw(((mean + SIXTEENTHS / 2) >> SIXTEENTH_BITS).wrapping_mul(sixteenths))
        };
        let velocity = shape.velocity_at(sixteenths);
        let stride = velocity.map(|part| raw(part.wrapping_mul(3).wrapping_shr(span_bits)));
        let turn = linear.zip(square, |linear, square| {
            quadratic(linear, square, 0, sixteenths).wrapping_shr(span_bits)
        });
        let Polar { length: speed, unit } = Polar::of(velocity);
        let gain = (turn.x >> 16) * unit.x + (turn.y >> 16) * unit.y;
        Self {
            sixteenths,
            offset: Point::new(
                offset(constant.x, linear.x, square.x),
                offset(constant.y, linear.y, square.y),
            ),
            stride,
            per_stride: Reciprocal::of(stride.x as u32),
            speed,
            gain,
            turning: match size(turn) {
                turn if turn < speed / 8 => Turning::Gentle,
                turn if turn < speed / 4 && size(stride) < SHORT_SPAN => Turning::Gentle,
                turn if turn <= speed / 2 => Turning::Sharp,
                turn if turn < speed => Turning::Tight,
                _ => Turning::Stalling,
            },
        }
    }

    /// The derivatives of y (raw) and of the span's `t` (Q16, less 1), by the fraction of a span that is `width` wide.
    #[inline(always)]
    fn rates(&self, shape: &Shape, width: i32) -> (i32, i32) {
        let Point { x, y } = self.stride;
        if x <= width >> 1 {
            return (self.steep_climb(shape, width), WHOLE as i32);
        }
        let excess = self.per_stride.fraction(width.abs_diff(x));
        let extra = mul_q16(y, excess);
        if width < x {
            (y.wrapping_sub(extra), -(excess as i32))
        } else {
            (y.wrapping_add(extra), excess as i32)
        }
    }

    /// Where x all but stops, there may still be a slope: at a handle of no length, say.
    #[cold]
    fn steep_climb(&self, shape: &Shape, width: i32) -> i32 {
        let t = (T_END >> SIXTEENTH_BITS).wrapping_mul(self.sixteenths as u32);
        let direction = shape.direction(t, shape.velocity(t));
        saturate(
            mul_wide(Reciprocal::of(direction.x.max(0) as u32).ratio(direction.y), width) >> 16,
        )
    }
}

/// A span's raw length, from its speeds and how they change at its ends: the best of three rules that its shape needs and allows.
#[inline(always)]
fn length(shape: &Shape, from: &Node, to: &Node, span_bits: u32) -> i32 {
    /// In Q16.
    const FIFTH: u32 = WHOLE / 5;
    let (ends, gained) = (from.speed + to.speed, from.gain - to.gain);
    let middle = || Polar::of(shape.velocity_at((from.sixteenths + to.sixteenths) >> 1)).length;
    let sum = match from.turning.max(to.turning) {
        // The trapezoid rule, corrected; Simpson's, corrected; and Simpson's alone.
        Turning::Gentle if span_bits >= 2 => (3 * ends).wrapping_add_signed(2 * gained),
        Turning::Gentle | Turning::Sharp | Turning::Tight => {
            let middle = middle();
            let sag = ends.wrapping_sub(2 * middle) as i32;
            (ends + 4 * middle).wrapping_add_signed(mul_q16(sag + gained, 2 * FIFTH))
        }
        Turning::Stalling => ends + 4 * middle(),
    };
    // The weights add up to 6, and the speeds are thirds.
    shape.unscale((sum >> (span_bits + 1)) as i32)
}

/// Enough spans that the velocity changes by less than itself in each, which keeps lengths true, and that none is large.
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
    let is_enough = |bits: &u32| turn >> bits <= slowest / 2 && extent >> bits <= USUAL_SPAN;
    (0..MAX_SPAN_BITS).find(is_enough).unwrap_or(MAX_SPAN_BITS)
}

/// Hermite cubics in x between two nodes, each kept only if it is sure to be close or passes the checks.
#[inline(never)]
fn fit(shape: &Shape, from: &Node, to: &Node) -> Option<Fit> {
    let chord = to.offset.zip(from.offset, i32::wrapping_sub);
    let ((first_climb, lead), (last_climb, tail)) =
        (from.rates(shape, chord.x), to.rates(shape, chord.x));
    let steepest = size(Point::new(first_climb, last_climb)).max(chord.y.unsigned_abs());
    if steepest > MAX_CLIMB || steepest >> MAX_SLOPE_BITS >= chord.x as u32 {
        return None;
    }
    let (per_width, ramp) =
        (Reciprocal::of(chord.x as u32), Ramp::new(chord.y, first_climb, last_climb));
    let short = |term: i32| ((term >> (15 - Warp::BITS)) + 1) >> 1;
    let warp = Warp { lead: short(lead), change: short(-lead - tail) };

    // Where x runs evenly to within `unevenness`, no error in `t` passes half its square, nor in height half of `stray`.
    let unevenness = lead.unsigned_abs().max(tail.unsigned_abs());
    let tolerance = HEIGHT_TOLERANCE
        .min(((chord.x as u32 | steepest) >> RELATIVE_TOLERANCE_BITS) + CHECK_ROUNDING);
    let may_warp = from.turning.max(to.turning) < Turning::Tight;
    if unevenness <= EVEN {
        let bulge = from.stride.y.abs_diff(chord.y).max(to.stride.y.abs_diff(chord.y));
        let stray = mul_q16((bulge + (steepest >> 3)) as i32, unevenness);
        if stray as u32 <= 2 * tolerance {
            return Some(Fit::new(per_width, ramp, may_warp.then_some(warp)));
        }
    }

    let along = |axis: fn(Point) -> i32| at_checks(axis(chord), axis(from.stride), axis(to.stride));
    let (xs, ys) = (along(|point| point.x), along(|point| point.y));
    let mut is_warp_close = may_warp && size(Point::new(warp.lead, warp.change)) >> Warp::BITS == 0;
    for ((x, y), t) in xs.into_iter().zip(ys).zip(CHECKS) {
        let across = per_width.fraction(x as u32);
        if x as u32 > chord.x as u32 || ramp.at(across).abs_diff(y) > tolerance {
            return None;
        }
        is_warp_close &= warp.at(across).abs_diff(t) <= T_TOLERANCE;
    }
    Some(Fit::new(per_width, ramp, is_warp_close.then_some(warp)))
}

/// One axis of a span at both [`CHECKS`], from its chord and its strides: it is itself a Hermite cubic in `t`.
#[inline(always)]
fn at_checks(chord: i32, first: i32, last: i32) -> [i32; 2] {
    // There, t (1 - t) is 55/256, and t is 3/16 from a half.
    let middle = (chord >> 1).wrapping_add(((first >> 6) - (last >> 6)).wrapping_mul(55) >> 3);
    let bulge = ((first >> 8) + (last >> 8) - (chord >> 7)).wrapping_mul(3 * 55) >> 4;
    let spread = ((chord >> 4) * 3).wrapping_sub(bulge);
    [middle.wrapping_sub(spread), middle.wrapping_add(spread)]
}
