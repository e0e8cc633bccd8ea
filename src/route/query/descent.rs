//! A shortcut for a hinted search in its usual case: a short, smooth range of a bare track, and a query close to it.
//!
//! The Gauss-Newton method finds a dip in the gap. If the range's tightest bend has a radius of well over that gap and over
//! the range's length, there is no other dip, so no walk is needed. On the GBA that saves about 2,500 cycles.

use super::found::Found;
use super::offset::{OFFSET_UNIT, dot_q14, length_or_more, offset_over};
use crate::geom::Point;
use crate::num::{NoOverflow, Q14, Q16};
use crate::route::Cursor;
use crate::route::distance::Exact;
use crate::track::Piece;
use crate::track::raw::RawTrack;

/// The descent stops at a step shorter than the range over this.
const RESOLUTION_STEPS: u32 = 256;

/// A query that cuts a corner of 15 degrees or wider has its nearest point within this many gaps of the one that it left.
pub(super) const CORNER_GAPS: i32 = 8;

const MAX_STEPS: u32 = 6;

/// The gap and the range may be this many times a piece's span. Beyond that, rounding could hide a second dip.
const MAX_SPANS: u32 = 4;

/// A velocity that changes by more than this at a joint turns a corner.
const MAX_KINK: Q14 = Q14::constant(1.0 / 256.0);

/// The nearest point within `reach` of `hint`, if the shortcut can be sure of it, and that no corner hides a nearer one. That
/// range must be on the track.
#[inline(never)]
pub(super) fn descend(
    track: &RawTrack<'_>,
    query: Point,
    hint: Exact,
    reach: i32,
) -> Option<Found> {
    // A bare track's own distances are its route's.
    let hint = hint.into_route();
    let (low, high, length) = (hint.minus(reach), hint.plus(reach), reach.times(2) as u32);
    let pieces = track.pieces.get({ Cursor::UNKNOWN }.seek(track.pieces, low)..)?;
    let mut distance = hint;
    for _ in 0..MAX_STEPS {
        let offset_and_step = step_toward(piece_at(pieces, distance)?, distance, query);
        let (offset, step) =
            offset_and_step.filter(|it| it.1.unsigned_abs() <= length / OFFSET_UNIT)?;
        let step = step.times(OFFSET_UNIT as i32);
        distance = distance.checked_add(step).filter(|&it| low < it && it < high)?;
        if step.unsigned_abs() <= length / RESOLUTION_STEPS {
            let gap = length_or_more(offset).saturating_mul(OFFSET_UNIT);
            let pose = piece_at(pieces, distance)?.pose(distance);
            let found =
                Found { distance: Exact::at(distance), pose, is_joint: false, is_exact: true };
            let is_sure = match gap <= length {
                true => is_gentle(pieces, track.exact_length(), high, length),
                false => is_gentle_further(track, hint, gap),
            };
            return is_sure.then_some(found);
        }
    }
    None
}

/// [`is_gentle`] for a query that is far from the track, as far as the corners that it may have cut.
#[inline(never)]
fn is_gentle_further(track: &RawTrack<'_>, hint: i32, gap: u32) -> bool {
    let reach = (gap.min(i32::MAX as u32) as i32).saturating_mul(CORNER_GAPS / 2);
    let (low, high, length) = (hint.minus(reach), hint.saturating_add(reach), track.exact_length());
    let pieces = track.pieces.get({ Cursor::UNKNOWN }.seek(track.pieces, low)..);
    let meets_seam = (low <= 0 || high >= length) && track.ends_meet();
    !meets_seam && pieces.is_some_and(|pieces| is_gentle(pieces, length, high, gap))
}

#[inline(always)]
fn piece_at(mut pieces: &[Piece], distance: i32) -> Option<&Piece> {
    while pieces.get(1).is_some_and(|next| next.start <= distance) {
        pieces.split_off_first();
    }
    pieces.first()
}

/// The offset from a curve's point to the query, and the part of it that lies along the curve, both over [`OFFSET_UNIT`].
#[inline(always)]
fn step_toward(piece: &Piece, distance: i32, query: Point) -> Option<(Point, i32)> {
    if piece.is_line() {
        return None;
    }
    let offset = offset_over::<OFFSET_UNIT>(piece.curve_position(distance), query);
    Some((offset, dot_q14(offset, piece.velocity(distance))))
}

/// Whether the pieces up to the distance `high` are all curves, with no corner, and no radius under 4/3 of a raw `size`.
#[inline(never)]
fn is_gentle(mut pieces: &[Piece], track_length: i32, high: i32, size: u32) -> bool {
    let mut arriving = None;
    while let Some(piece) = pieces.split_off_first().filter(|piece| piece.start < high) {
        let span = pieces.first().map_or(track_length, |next| next.start).minus(piece.start);
        if piece.is_line() || size / MAX_SPANS > span as u32 {
            return false;
        }
        let end = Q16::from_bits(piece.parameter_for(span));
        let (first, last) = (piece.curve_velocity(0), piece.curve_velocity(end.to_bits()));
        let kink = arriving.replace(last).map_or(0, |before| first.minus(before).max_norm());
        // The acceleration is linear, so it is greatest at an end. Times the span, it is there the change in velocity, plus
        // or minus three times the cube term.
        let square: Q14 = end.mul_unsigned(end);
        let greatest = last.minus(first).zip(piece.cube_term(), |change, cube| {
            change.abs().plus(square.of_small(cube.abs()).times(3))
        });
        let turn = Q14::from_bits(length_or_more(greatest) as i32);
        let is_tight =
            turn >= Q14::ONE.times(2) || size as i32 * turn > span.minus(span.div_floor_by::<4>());
        if is_tight || kink > MAX_KINK.to_bits() as u32 {
            return false;
        }
    }
    true
}
