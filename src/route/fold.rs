//! Folding a view into a piece's terms, so that a step along the piece costs the same on any view.
//!
//! A lane, a turn and a scale round as they are folded in, so a view's poses inside a piece are *defined* as the folded
//! piece's. The rest of a transform is exact, and gives the same bits whether it is folded in or applied to the pose.

use super::Cursor;
use super::transform::{Transform, Warp};
use super::window::Window;
use crate::geom::Point;
use crate::num::hints::rarely;
use crate::num::int::{clamp, headroom, mul_halves, to_halves};
use crate::num::no_overflow::{int32, uint64};
use crate::num::{Float, NoOverflow, Q14, RAW_LIMIT, RAW_ONE};
use crate::track::piece::{Axis, COEFFICIENT_BITS, from_halves};
use crate::track::raw::RawTrack;
use crate::track::{Piece, Unpacked};

/// A view that stays this near the origin, raw, cannot saturate, even at the largest tolerance.
const SAFE_REACH: u64 = (RAW_LIMIT - 8 * RAW_ONE) as u64;

/// A wider lane, raw, would overflow the terms that it is added to.
const WIDEST_LANE: u32 = 1_024 * RAW_ONE as u32;

/// More than [`roughly_times`] is off, there and back, in units of the coarser of the two distances.
const ROUGH_ERROR: i32 = 32;

/// How much of a view can be folded into its pieces, which is as much as surely fits 32 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Folding {
    /// All of it, and none of it rounds.
    Exact,
    /// All of it, and only a turn rounds.
    Turned,
    /// All of it.
    Rounded,
    /// The part that rounds. The rest may saturate.
    Partial,
    None,
}

impl Folding {
    pub(super) const fn of(track: &RawTrack<'_>, transform: &Transform, window: &Window) -> Self {
        const fn size(point: Point) -> u64 {
            let (x, y) = (point.x.unsigned_abs(), point.y.unsigned_abs());
            (if x > y { x } else { y }) as u64
        }
        // No point of a track is further from its start than its length. A distance in a window may be a lap more.
        let (lane, laps) = (transform.lane.unsigned_abs(), if window.low < 0 { 2 } else { 1 });
        let extent = track.exact_length() as u64 * laps + 2 * lane as u64;
        // A warp measures points from the track's start.
        let (start, extent) = match &transform.warp {
            Some(warp) => (Point::ZERO, uint64::mul_pow2(extent, growth(warp.scale))),
            None => (track.start(), extent),
        };
        let can_round = lane <= WIDEST_LANE && uint64::plus(size(start), extent) < SAFE_REACH;
        let is_in_range = uint64::plus(size(transform.orient(start)), extent) < SAFE_REACH;
        let is_only_turned =
            lane == 0 && matches!(transform.warp, Some(Warp { is_scaled: false, .. }));
        match (transform.rounds(), can_round, is_in_range) {
            (false, _, true) => Self::Exact,
            (true, true, true) if is_only_turned => Self::Turned,
            (true, true, true) => Self::Rounded,
            (true, true, false) => Self::Partial,
            _ => Self::None,
        }
    }
}

/// The power of two that multiplies a factor's mantissa.
#[inline(always)]
const fn exponent(factor: Float) -> i32 {
    int32::minus(30, factor.to_parts()[1])
}

/// How many bits a length may gain from a factor.
#[inline(always)]
const fn growth(factor: Float) -> u32 {
    if exponent(factor) > 0 { exponent(factor) as u32 } else { 0 }
}

/// `value * 2^exponent`, wrapping or rounded down.
#[inline(always)]
const fn shifted(value: i32, exponent: i32) -> i32 {
    if exponent < 0 {
        value.wrapping_shr(exponent.unsigned_abs())
    } else {
        value.wrapping_shl(exponent as u32)
    }
}

/// [`Float::of`] in a third of the time, wrapping, and less exact.
#[inline(always)]
const fn roughly_times(value: i32, factor: Float) -> i32 {
    shifted(mul_halves(value, to_halves(factor.mantissa().to_bits())), exponent(factor))
}

/// A piece, as a view's window shows it. Its distances count from the view's start, the way that the view goes.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'a> {
    pub piece: &'a Piece,
    /// The distance of the piece's own start, which may be outside the window.
    start: i32,
    /// It lies strictly between these.
    range: [i32; 2],
}

impl<'a> Stretch<'a> {
    /// The one at an unscaled `distance`, which is in the window.
    #[inline(always)]
    pub(super) fn at(
        distance: i32,
        track: &RawTrack<'a>,
        window: &Window,
        is_reversed: bool,
        cursor: &mut Cursor,
    ) -> Option<Self> {
        let (mut low, mut high) = (window.low, window.high);
        let mut along = if is_reversed { high.minus(distance) } else { low.plus(distance) };
        if along < 0 {
            // It is in the lap before. The window's end may then wrap, which changes no difference from it.
            rarely();
            let lap = track.exact_length();
            (along, low, high) = (along.plus(lap), low.plus(lap), high.wrapping_add(lap));
        }
        let (piece, end) = cursor.find(track, along)?;
        let (start, span) = (piece.start, window.span());
        let (start, mut near, mut far) = match is_reversed {
            true => (high.wrapping_sub(start), high.wrapping_sub(end), high.wrapping_sub(start)),
            false => (start.minus(low), start.minus(low), end.wrapping_sub(low)),
        };
        if near < 0 || far as u32 > span as u32 {
            rarely();
            (near, far) = (near.max(0), (far as u32).min(span as u32) as i32);
        }
        (near < far).then_some(Self { piece, start, range: [near, far] })
    }

    /// Unpacks it, if it is a curve.
    #[inline(always)]
    pub(super) fn load_curve(&self, is_reversed: bool, into: &mut Unpacked) {
        into.load_curve(self.piece, self.range);
        self.set_distances(is_reversed, into);
    }

    /// Unpacks it, if it is a line.
    #[inline(always)]
    pub(super) fn load_line(&self, is_reversed: bool, into: &mut Unpacked) {
        into.load_line(self.piece, self.range);
        self.set_distances(is_reversed, into);
    }

    #[inline(always)]
    fn set_distances(&self, is_reversed: bool, into: &mut Unpacked) {
        into.start = self.start;
        into.rate = into.rate.times(1.minus(2.times(is_reversed.into())));
    }

    /// The one at a scaled `distance`, in scaled distances. It keeps clear of its joints, which it finds only roughly.
    #[inline(never)]
    fn at_scaled(
        distance: i32,
        track: &RawTrack<'a>,
        (window, is_reversed): (&Window, bool),
        warp: &Warp,
        cursor: &mut Cursor,
    ) -> Option<Self> {
        let unscaled = clamp(roughly_times(distance, warp.inverse_scale), 0, window.span());
        let Self { piece, start, range } = Self::at(unscaled, track, window, is_reversed, cursor)?;
        let margin = ROUGH_ERROR.mul_pow2(growth(warp.scale));
        let near = roughly_times(range[0], warp.scale).saturating_add(margin);
        let far = roughly_times(range[1], warp.scale).minus(margin);
        (near < far).then_some(Self {
            piece,
            start: roughly_times(start, warp.scale),
            range: [near, far],
        })
    }
}

/// Unpacks the piece at one of a view's distances, with the view's lane and warp folded in.
#[inline(always)]
pub(super) fn unpack_rounded(
    into: &mut Unpacked,
    distance: i32,
    cursor: &mut Cursor,
    (track, window, transform): (&RawTrack<'_>, &Window, &Transform),
) -> Option<()> {
    let (is_reversed, warp) = (transform.is_reversed, transform.warp.as_ref());
    let scaling = warp.filter(|warp| warp.is_scaled);
    let stretch = match scaling {
        Some(warp) => Stretch::at_scaled(distance, track, (window, is_reversed), warp, cursor)?,
        None => Stretch::at(distance, track, window, is_reversed, cursor)?,
    };
    let piece = stretch.piece;
    if piece.is_line() {
        stretch.load_line(is_reversed, into);
        fold_line(into, transform, track.start());
        return Some(());
    }
    stretch.load_curve(is_reversed, into);
    if transform.lane != 0 {
        step_into_lane(into, piece, transform.lane);
    }
    if let Some(warp) = warp {
        turn_curve(into, warp, track);
    }
    scaling.map_or(Some(()), |warp| scale_curve(into, warp, piece.scale()))
}

/// A Q30 complex number of length 1 or less, split so that its products fit 32 bits.
#[derive(Clone, Copy)]
struct Multiplier {
    /// The nearest Q15 number.
    coarse: Point,
    /// What that leaves, in Q30.
    fine: Point,
}

impl Multiplier {
    #[inline(always)]
    const fn new(Point { x, y }: Point) -> Self {
        let coarse = Point::new(int32::plus(x >> 14, 1) >> 1, int32::plus(y >> 14, 1) >> 1);
        Self { coarse, fine: Point::new(x << 17 >> 17, y << 17 >> 17) }
    }

    /// Its product with any vector, within 3.
    #[inline(always)]
    fn times(self, Point { x, y }: Point) -> Point {
        let (high, low) = (Point::new(x >> 15, y >> 15), Point::new(x & 0x7fff, y & 0x7fff));
        let (first, second) = (product(low, self.coarse), product(high, self.fine));
        let rest =
            Point::new((first.x >> 15).plus(second.x >> 15), (first.y >> 15).plus(second.y >> 15));
        product(high, self.coarse).wrapping_add(rest)
    }
}

/// Of two complex numbers, wrapping.
#[inline(always)]
const fn product(a: Point, b: Point) -> Point {
    let x = a.x.wrapping_mul(b.x).wrapping_sub(a.y.wrapping_mul(b.y));
    Point::new(x, a.x.wrapping_mul(b.y).wrapping_add(a.y.wrapping_mul(b.x)))
}

/// Folds in a warp's turn, and its scale's mantissa.
#[inline(always)]
pub(super) fn turn_curve(curve: &mut Unpacked, warp: &Warp, track: &RawTrack<'_>) {
    let multiplier = Multiplier::new(warp.multiplier);
    curve.origin = multiplier.times(curve.origin.minus(track.start()));
    curve.turn_headings(warp.angle);

    let [x, y] = &mut curve.axes;
    let sum = Point::new(x.at_one(), y.at_one());
    let linear = product(Point::new(x.linear, y.linear), multiplier.coarse);
    (x.linear, y.linear) = (linear.x >> 15, linear.y >> 15);
    let cube = product(Point::new(x.cube, y.cube), multiplier.coarse);
    (x.cube, y.cube) = (cube.x >> 15, cube.y >> 15);
    // The square term has more bits, and takes up the rounding of the others, so that the errors nearly cancel.
    let sum = product(sum, multiplier.coarse);
    x.square = (sum.x << 1).wrapping_sub(x.linear.plus(x.cube) << 16);
    y.square = (sum.y << 1).wrapping_sub(y.linear.plus(y.cube) << 16);
}

/// Folds in the rest of a warp's scale, given the `scale` that the curve is stored with. It fails if the curve becomes too
/// large or too small for its shift.
#[inline(always)]
fn scale_curve(curve: &mut Unpacked, warp: &Warp, scale: u32) -> Option<()> {
    /// Leaves 16 bits of a mantissa, so that a distance can keep 16 too.
    const SPARE_BITS: i32 = 14;
    let growth = exponent(warp.scale);
    curve.origin = Point::new(shifted(curve.origin.x, growth), shifted(curve.origin.y, growth));
    let shift = (curve.shift() as i32).minus(growth);
    let excess = SPARE_BITS.minus(scale as i32).minus(exponent(warp.inverse_scale));
    if !(0..32).contains(&shift) || excess < -SPARE_BITS {
        return None;
    }
    let coarsening = excess.max(0) as u32;
    curve.set_shift(shift as u32);
    curve.coarsen(coarsening);
    // The rate and the distance are both rounded toward 0, which keeps the parameter under 1.
    let rate =
        warp.inverse_scale.mantissa().to_bits().div_pow2(SPARE_BITS.plus(excess.min(0)) as u32);
    if curve.rate < 0 {
        curve.rate = rate.negated();
        curve.start = curve.start.wrapping_sub(1.mul_pow2(coarsening).minus(1));
    } else {
        curve.rate = rate;
    }
    Some(())
}

/// Folds in a lane and a warp. A line's direction is by the view's own distance, so a scale leaves that alone.
#[inline(never)]
fn fold_line(line: &mut Unpacked, transform: &Transform, pivot: Point) {
    let ([x, y], lane) = (&mut line.axes, transform.lane);
    let beside = Point::new(mul_halves(lane, y.linear).negated(), mul_halves(lane, x.linear));
    line.origin = line.origin.plus(beside);
    if let Some(warp) = &transform.warp {
        let direction = Point::new(x.linear, y.linear).map(from_halves);
        let direction = Multiplier::new(warp.direction).times(direction).map(to_halves);
        (x.linear, y.linear) = (direction.x, direction.y);
        let origin = Multiplier::new(warp.multiplier).times(line.origin.minus(pivot));
        line.origin = origin.map(|part| shifted(part, exponent(warp.scale)));
        line.turn_headings(warp.angle);
    }
}

/// Moves a curve to its right by `lane` times its derivative, which is about 1 long. That is a cubic too, so a lane needs no sine.
#[inline(never)]
fn step_into_lane(curve: &mut Unpacked, piece: &Piece, lane: i32) {
    let [linear, square, cube] = piece.terms();
    let beside = |term: Point| {
        Point::new((lane * Q14::from_bits(term.y)).negated(), lane * Q14::from_bits(term.x))
    };
    curve.origin = curve.origin.plus(beside(linear));
    let to_raw = 16.minus(piece.scale() as i32);
    let raw = |term: Point| term.map(|part| shifted(part, to_raw));
    let linear = raw(linear).plus(beside(square).map(|part| part.times(2)));
    let square = raw(square).plus(beside(cube).map(|part| part.times(3)));
    let cube = raw(cube);

    // The new unit is the least that keeps any sum of the terms under 2, with a little to spare for rounding.
    let norm = |term: Point| term.x.unsigned_abs().plus(term.y.unsigned_abs());
    let size = norm(linear).plus(norm(square)).plus(norm(cube));
    let unit_bits = 31.minus(headroom(size.plus(size / 64))).max(COEFFICIENT_BITS + 1);
    let extra_bits = unit_bits.minus(COEFFICIENT_BITS + 1);
    let rounded =
        |term: Point| term.map(|part| part.div_pow2(extra_bits).plus(1).div_floor_by::<2>());
    // The square term takes up the rounding of the others, so that the errors nearly cancel.
    let sum = rounded(linear.plus(square).plus(cube));
    let (linear, cube) = (rounded(linear), rounded(cube));
    curve.axes = Axis::from_terms([linear, sum.minus(linear).minus(cube), cube]);
    curve.set_shift(30.minus(unit_bits));
}

/// Folds in the exact part of a transform, whose result must be in range.
#[inline(always)]
pub(super) fn orient(transform: &Transform, piece: &mut Unpacked) {
    if transform.swaps_axes {
        rarely();
        swap_axes(piece);
    }
    piece.signs = transform.signs();
    let (origin, offset) = (&mut piece.origin, transform.wrapped_offset());
    origin.x = origin.x.wrapping_mul(piece.signs.x).wrapping_add(offset.x);
    origin.y = origin.y.wrapping_mul(piece.signs.y).wrapping_add(offset.y);
    if transform.is_mirrored() {
        piece.turning = piece.turning.negated();
    }
    piece.turn_headings(transform.turn);
}

#[inline(never)]
const fn swap_axes(piece: &mut Unpacked) {
    piece.axes.swap(0, 1);
    piece.origin = Point::new(piece.origin.y, piece.origin.x);
}
