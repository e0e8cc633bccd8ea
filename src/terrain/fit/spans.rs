//! Fitting a piece: cutting its curve into spans, measuring them, and finding cubics in x for each.

use crate::geom::{Cubic, Point, Polar};
use crate::num::int::clamp;
use crate::num::{NoOverflow, Q, Q16, RAW_LIMIT, RAW_ONE, Reciprocal};
use crate::terrain::store::contour::{Contour, is_compact};
use crate::terrain::store::piece::{GroundPiece, MAX_SPAN_BITS};
use crate::terrain::store::span::{Fit, HeightCubic, Knot, ParameterCubic, Span};

/// Where in its span's `t` a fit is checked. Errors both even and odd are near their greatest there.
const CHECKS: [Q16; 2] = [Q16::constant(5.0 / 16.0), Q16::constant(11.0 / 16.0)];
/// How far a fitted height may be off where it is checked, raw. The rest of 1/8 px is for rounding and for between checks.
const HEIGHT_TOLERANCE: u32 = RAW_ONE as u32 / 24;
/// Nor may it be off by more than one of this many parts of the span's size, for worlds measured in metres.
const PARTS_OF_SPAN: u32 = 256;
/// What the check itself may be off by, raw.
const CHECK_ROUNDING: u32 = 32;
/// How far a fitted `t` may be off, as a share of its span: a tenth of a degree where the span turns by 40.
const T_TOLERANCE: Q16 = Q16::constant(1.0 / 400.0);
/// If x's speed at both ends is within this share of its mean, `t` is sure to be that close.
const EVEN: Q16 = Q16::constant(1.0 / 14.0);

/// A fit holds x and y to 2^-14 of its span, so no part of it may climb faster than this a span, raw.
const MAX_CLIMB: u32 = 256 * RAW_ONE as u32;
/// On a steeper slope than this, one step of x would show.
const MAX_SLOPE: u32 = 256;

/// Spans start no larger than this, raw, which seldom needs a second try and keeps rounding under 1/100 px.
const USUAL_SPAN: u32 = 40 * RAW_ONE as u32;
/// In a span under this size, raw, a rougher length is still within 1/200 px.
const SHORT_SPAN: u32 = 12 * RAW_ONE as u32;

/// Knots, and the middles of spans, are at whole sixteenths of `t`.
const SIXTEENTHS: i32 = 16;

/// The curve at a knot: what the spans on each side need to know of it.
#[derive(Clone, Copy)]
struct Node {
    sixteenths: i32,
    /// From the start of the piece, raw.
    offset: Point,
    /// The derivative by the fraction of a span, raw.
    tangent: Point,
    /// One over the tangent's x.
    per_tangent: Reciprocal,
    /// Scaled, as [`Contour::speed`].
    speed: u32,
    /// A quarter of the speed's derivative by the fraction of a span.
    gain: i32,
    turning: Turning,
}

/// How much the velocity changes in a span, as a share of itself.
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
pub(crate) struct TooLong;

impl GroundPiece {
    /// Fits the curve with these control points, which must not double back. Its start distance is left as it was.
    pub(crate) fn set(&mut self, points: &[Point; 4]) -> Result<(), TooLong> {
        if !is_compact(points) {
            return Err(TooLong);
        }
        (self.points, self.contour) = (*points, Contour::new(points));
        let chord = points[3].minus(points[0]);
        self.span_bits = fewest_span_bits(&self.contour.0, chord);
        while !self.fit_spans(chord) {
            self.span_bits += 1;
        }
        let (count, distance) = (self.span_count(), self.knot(self.span_count()).distance);
        for unused in self.spans.get_mut(count..).unwrap_or_default() {
            *unused = Span { end: Knot { offset: chord, distance }, fit: Fit::NONE };
        }
        if distance > RAW_LIMIT { Err(TooLong) } else { Ok(()) }
    }

    /// Gives false if a span does not fit and the piece could have more of them.
    fn fit_spans(&mut self, chord: Point) -> bool {
        let (contour, bits) = (&self.contour, self.span_bits.min(MAX_SPAN_BITS));
        let stride = SIXTEENTHS.div_pow2(bits);
        // Two nodes take turns, since copying one is slow.
        let (mut from, mut to) =
            (&mut Node::new(contour, bits, 0), &mut Node::new(contour, bits, stride));
        let mut distance = 0_i32;
        for span in self.spans.iter_mut().take(1.mul_pow2(bits)) {
            if from.sixteenths > 0 {
                *to = Node::new(contour, bits, from.sixteenths + stride);
            }
            to.offset.x = clamp(to.offset.x, from.offset.x, chord.x);
            if to.sixteenths == SIXTEENTHS {
                to.offset = chord;
            }
            let fit = fit(contour, from, to).unwrap_or(Fit::NONE);
            if bits < MAX_SPAN_BITS && fit.t().is_none() {
                return false;
            }

            distance = distance.saturating_add(arc_length(contour, from, to, bits));
            *span = Span { end: Knot { offset: to.offset, distance }, fit };
            (from, to) = (to, from);
        }
        true
    }
}

impl Node {
    #[inline(never)]
    fn new(contour: &Contour, span_bits: u32, sixteenths: i32) -> Self {
        let to_raw = contour.0.scale.inverse();
        let times_t =
            |vector: Point| vector.map(|part| part.div_round_by::<16>().times(sixteenths));
        let offset = contour.0.displacement(times_t).map(|part| to_raw.apply(part));
        let (velocity, turn) = contour.at_sixteenths(sixteenths);
        let tangent = velocity.map(|part| to_raw.apply(part.times(3).div_pow2(span_bits)));
        let turn = turn.map(|part| part.div_pow2(span_bits));
        let Polar { length: speed, unit } = Polar::inline_of(velocity);
        // Half of the turn's part along the curve. Its top 16 bits are enough.
        let half_along =
            |turn: i32, unit: Q<15>| unit.times(turn.div_floor_by::<0x1_0000>()).to_bits();
        Self {
            sixteenths,
            offset,
            tangent,
            per_tangent: Reciprocal::of(tangent.x as u32),
            speed,
            gain: half_along(turn.x, unit.x) + half_along(turn.y, unit.y),
            turning: match turn.max_norm() {
                turn if turn < speed / 8 => Turning::Gentle,
                turn if turn < speed / 4 && tangent.max_norm() < SHORT_SPAN => Turning::Gentle,
                turn if turn <= speed / 2 => Turning::Sharp,
                turn if turn < speed => Turning::Tight,
                _ => Turning::Stalling,
            },
        }
    }

    /// The derivatives of y (raw) and of the span's `t` (less 1), by the fraction of a span that is `width` wide.
    #[inline(always)]
    fn rates(&self, contour: &Contour, width: i32) -> (i32, Q16) {
        let Point { x, y } = self.tangent;
        if x <= width.div_floor_by::<2>() {
            return (self.steep_climb(contour, width), Q16::ONE);
        }
        let excess = self.per_tangent.fraction(width.abs_diff(x));
        let extra = y * excess;
        if width < x { (y.minus(extra), -excess) } else { (y.wrapping_add(extra), excess) }
    }

    /// Where x all but stops, there may still be a slope: at a handle of no length, say.
    #[cold]
    fn steep_climb(&self, contour: &Contour, width: i32) -> i32 {
        let onward = contour.onward(Q::<4>::from_bits(self.sixteenths).to());
        Reciprocal::of(onward.x.max(0) as u32).ratio(onward.y).of_wide(width)
    }
}

/// A span's raw arc length, from its speeds and how they change at its ends, by the cheapest rule that is good enough.
#[inline(always)]
fn arc_length(contour: &Contour, from: &Node, to: &Node, span_bits: u32) -> i32 {
    const TWO_FIFTHS: Q16 = Q16::constant(0.4);
    let (ends, gained) = (from.speed + to.speed, from.gain - to.gain);
    let middle = || contour.speed((from.sixteenths + to.sixteenths).div_floor_by::<2>());
    let sum = match from.turning.max(to.turning) {
        // The trapezoid rule, with the Euler-Maclaurin correction for the slopes at the ends.
        Turning::Gentle if span_bits >= 2 => (3 * ends).wrapping_add_signed(2 * gained),
        // Simpson's rule, with the same kind of correction.
        Turning::Gentle | Turning::Sharp | Turning::Tight => {
            let middle = middle();
            let sag = ends as i32 - 2 * middle as i32;
            (ends + 4 * middle).wrapping_add_signed((sag + gained) * TWO_FIFTHS)
        }
        // Simpson's alone, since the speed has no useful slope at a stall.
        Turning::Stalling => ends + 4 * middle(),
    };
    // The weights add up to 6, and the speeds are thirds.
    contour.0.scale.undo_saturating(sum.div_pow2(span_bits + 1) as i32)
}

/// Enough spans that the velocity changes by less than itself in each, which keeps lengths true, and that none is large.
fn fewest_span_bits(cubic: &Cubic, chord: Point) -> u32 {
    let last_turn = cubic.linear.plus(cubic.square);
    let turn = cubic.linear.max_norm().max(last_turn.max_norm());
    // The velocity's three Bézier controls bound it from below.
    let (first, middle) = (cubic.constant, cubic.constant.plus(cubic.linear));
    let last = middle.plus(last_turn);
    let slowest = |a: i32, b: i32, c: i32| a.min(b).min(c).max(-a.max(b).max(c)).max(0) as u32;
    let slowest = slowest(first.x, middle.x, last.x).max(slowest(first.y, middle.y, last.y));
    let extent = if turn == 0 { chord.y.unsigned_abs() } else { chord.max_norm() };
    let is_enough =
        |&bits: &u32| turn.div_pow2(bits) <= slowest / 2 && extent.div_pow2(bits) <= USUAL_SPAN;
    (0..MAX_SPAN_BITS).find(is_enough).unwrap_or(MAX_SPAN_BITS)
}

/// Hermite cubics in x between two nodes, each kept only if it is sure to be close or passes the checks.
#[inline(never)]
fn fit(contour: &Contour, from: &Node, to: &Node) -> Option<Fit> {
    let chord = to.offset.wrapping_sub(from.offset);
    let ((first_climb, lead), (last_climb, tail)) =
        (from.rates(contour, chord.x), to.rates(contour, chord.x));
    let steepest = Point::new(first_climb, last_climb).max_norm().max(chord.y.unsigned_abs());
    if steepest > MAX_CLIMB || steepest / MAX_SLOPE >= chord.x as u32 {
        return None;
    }
    let (per_width, height) =
        (Reciprocal::of(chord.x as u32), HeightCubic::new(chord.y, first_climb, last_climb));
    let parameter = ParameterCubic { lead: lead.rounded(), change: (-lead - tail).rounded() };

    // Where x runs evenly to within `unevenness`, no error in `t` passes half its square, nor in height half of `stray`.
    let unevenness = lead.abs().max(tail.abs());
    let tolerance =
        HEIGHT_TOLERANCE.min((chord.x as u32 | steepest) / PARTS_OF_SPAN + CHECK_ROUNDING);
    let may_fit_t = from.turning.max(to.turning) < Turning::Tight;
    if unevenness <= EVEN {
        let bulge = from.tangent.y.abs_diff(chord.y).max(to.tangent.y.abs_diff(chord.y));
        let stray = (bulge + steepest / 8) as i32 * unevenness;
        if stray as u32 <= 2 * tolerance {
            return Some(Fit::new(per_width, height, may_fit_t.then_some(parameter)));
        }
    }

    let along =
        |axis: fn(Point) -> i32| at_checks(axis(chord), axis(from.tangent), axis(to.tangent));
    let (xs, ys) = (along(|point| point.x), along(|point| point.y));
    let mut is_t_close = may_fit_t && parameter.can_be_stored();
    for ((x, y), t) in xs.into_iter().zip(ys).zip(CHECKS) {
        let across = per_width.fraction(x as u32);
        if x as u32 > chord.x as u32 || height.at(across).abs_diff(y) > tolerance {
            return None;
        }
        is_t_close = is_t_close && (parameter.at(across) - t).abs() <= T_TOLERANCE;
    }
    Some(Fit::new(per_width, height, is_t_close.then_some(parameter)))
}

/// One axis of a span at both [`CHECKS`], from its chord and its tangents: it is itself a Hermite cubic in `t`.
///
/// At the checks, `t (1 - t)` is 55/256, and `t` is 3/16 from a half. Dividing first keeps the products within 32 bits.
#[inline(always)]
fn at_checks(chord: i32, first: i32, last: i32) -> [i32; 2] {
    let lean = (first.div_floor_by::<64>() - last.div_floor_by::<64>()).wrapping_mul(55);
    let middle = chord.div_floor_by::<2>().plus(lean.div_floor_by::<8>());
    let excess =
        first.div_floor_by::<256>() + last.div_floor_by::<256>() - chord.div_floor_by::<128>();
    let spread =
        (chord.div_floor_by::<16>() * 3).minus(excess.wrapping_mul(3 * 55).div_floor_by::<16>());
    [middle.minus(spread), middle.plus(spread)]
}
