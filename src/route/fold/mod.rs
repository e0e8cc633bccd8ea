//! Folding a view into a piece's terms, so that a step along the piece costs the same on any view.
//!
//! A lane, a turn and a scale round as they are folded in, so a view's poses inside a piece are *defined* as the folded
//! piece's. The rest of a transform is exact, and gives the same bits whether it is folded in or applied to the pose.

mod folding;
mod rough;
mod stretch;

pub(super) use folding::Folding;
use rough::{exponent, positive_part, shifted};
pub(super) use stretch::Stretch;

use super::Cursor;
use super::multiplier::{Multiplier, product};
use super::transform::{Transform, Warp};
use super::window::Window;
use crate::geom::Point;
use crate::num::int::{headroom, mul_halves, to_halves};
use crate::num::{NoOverflow, Q14};
use crate::track::piece::{Axis, COEFFICIENT_BITS, from_halves};
use crate::track::raw::RawTrack;
use crate::track::{Piece, Unpacked};

/// Unpacks the piece at one of a view's distances, with the view's lane and warp folded in.
#[inline(always)]
pub(super) fn unpack(
    into: &mut Unpacked,
    distance: i32,
    cursor: &mut Cursor,
    (track, window, transform, length): (&RawTrack<'_>, &Window, &Transform, i32),
) -> Option<()> {
    let (way, warp) = (transform.way(), transform.warp.as_ref());
    let scaling = warp.filter(|warp| warp.is_scaled);
    let stretch = match scaling {
        Some(warp) => Stretch::at_scaled(distance, track, (window, way, length), warp, cursor)?,
        None => Stretch::at(distance, track, window, way, cursor)?,
    };
    let piece = stretch.piece;
    if transform.lane != 0 && !piece.has_quick_lane(transform.lane) {
        return None;
    }
    stretch.load(into);
    if piece.is_line() {
        fold_line(into, transform, track.start());
        return Some(());
    }
    if transform.lane != 0 {
        step_into_lane(into, piece, transform.lane);
    }
    if let Some(warp) = warp {
        turn_curve(into, warp, track);
    }
    scaling.map_or(Some(()), |warp| scale_curve(into, warp, piece.scale()))
}

/// Folds in a warp's turn, and its scale's mantissa.
#[inline(always)]
pub(super) fn turn_curve(curve: &mut Unpacked, warp: &Warp, track: &RawTrack<'_>) {
    let multiplier = warp.multiplier;
    curve.origin = multiplier.times(curve.origin.wrapping_sub(track.start()));
    curve.turn_headings(warp.angle);

    let [x, y] = &mut curve.axes;
    let sum = Point::new(x.at_one(), y.at_one());
    let linear = product(Point::new(x.linear, y.linear), multiplier.coarse());
    (x.linear, y.linear) = (linear.x >> 15, linear.y >> 15);
    let cube = product(Point::new(x.cube, y.cube), multiplier.coarse());
    (x.cube, y.cube) = (cube.x >> 15, cube.y >> 15);
    // The square term has more bits, and takes up the rounding of the others, so that the errors nearly cancel.
    let sum = product(sum, multiplier.coarse());
    x.square = (sum.x << 1).wrapping_sub(x.linear.plus(x.cube) << 16);
    y.square = (sum.y << 1).wrapping_sub(y.linear.plus(y.cube) << 16);
}

/// Folds in the rest of a warp's scale, given the `scale` that the curve is stored with. It fails if the curve becomes too
/// large or too small for its shift.
#[inline(always)]
pub(super) fn scale_curve(curve: &mut Unpacked, warp: &Warp, scale: u32) -> Option<()> {
    /// Leaves 16 bits of a mantissa, so that a distance can keep 16 too.
    const SPARE_BITS: i32 = 14;
    let growth = exponent(warp.scale);
    curve.origin = Point::new(shifted(curve.origin.x, growth), shifted(curve.origin.y, growth));
    let shift = (curve.shift() as i32).minus(growth);
    let excess = SPARE_BITS.minus(scale as i32).minus(exponent(warp.inverse_scale));
    if !(0..32).contains(&shift) || excess < -SPARE_BITS {
        return None;
    }
    let coarsening = positive_part(excess);
    curve.set_shift(shift as u32);
    // The rate and the distance are both rounded toward 0, which keeps the parameter under 1.
    let rate = warp
        .inverse_scale
        .mantissa()
        .to_bits()
        .div_pow2(SPARE_BITS.plus(excess).minus(coarsening as i32) as u32);
    curve.rate = rate.times(curve.rate >> 31 | 1);
    curve.coarsen(coarsening);
    Some(())
}

/// Folds in a lane and a warp. A line's direction is by the view's own distance, so a scale leaves that alone.
#[inline(never)]
fn fold_line(line: &mut Unpacked, transform: &Transform, pivot: Point) {
    let ([x, y], lane) = (&mut line.axes, transform.lane);
    let beside = Point::new(mul_halves(lane, y.linear).negated(), mul_halves(lane, x.linear));
    // This may wrap only under a warp, where taking the pivot away brings it back.
    line.origin = line.origin.wrapping_add(beside);
    if let Some(warp) = &transform.warp {
        let direction = Point::new(x.linear, y.linear).map(from_halves);
        let direction = Multiplier::new(warp.direction).times(direction).map(to_halves);
        (x.linear, y.linear) = (direction.x, direction.y);
        let origin = warp.multiplier.times(line.origin.wrapping_sub(pivot));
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
    curve.origin = curve.origin.wrapping_add(beside(linear));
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
        piece.axes.swap(0, 1);
        piece.origin = Point::new(piece.origin.y, piece.origin.x);
    }
    flip(transform, piece);
}

/// The same, if it does not swap the axes.
#[inline(always)]
pub(super) fn flip(transform: &Transform, piece: &mut Unpacked) {
    piece.signs = transform.signs();
    let (origin, offset) = (&mut piece.origin, transform.wrapped_offset());
    origin.x = origin.x.wrapping_mul(piece.signs.x).wrapping_add(offset.x);
    origin.y = origin.y.wrapping_mul(piece.signs.y).wrapping_add(offset.y);
    piece.turning = piece.turning.times(transform.handedness.into()).turned(transform.turn);
}
