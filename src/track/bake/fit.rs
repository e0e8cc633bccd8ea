//! Fitting a piece to an interval, and finding its error.

use super::measure::{Interval, Progress};
use crate::geom::{Point, RawPose};
use crate::num::int::{clamp, div_rem_narrow};
use crate::num::{NoOverflow, Q, Q14, Q15, Q16, Q24, Q30, Reciprocal};
use crate::track::Piece;
use crate::track::piece::{
    MAX_TURN, TURN_STEP_BITS, displacement, pair, parameter, parameter_square, scale_for,
};

/// A piece's *error* is counted in 256ths of what is allowed, so it is accepted up to this.
pub(super) const ALLOWED_ERROR: u32 = 256;

/// The least error that fails. A good piece gets it too if it bends too much for a view to turn it.
pub(super) const NEAR_MISS: u32 = ALLOWED_ERROR + 1;

// What is allowed at the nodes. Each is short of the public bound, since the error may peak between them, and errors in
// length add to that in position.

/// In eighths of the tolerance.
const POSITION_LIMIT: u32 = 5;
/// For the square of the speed, which errs twice as much as the speed's 0.7%.
const SPEED_SQUARE_LIMIT: Q14 = Q14::constant(0.014);
/// 1 degree, in steps of an angle.
const HEADING_LIMIT: i32 = 182;

/// Under this raw length, 1/32 px, rounding swamps a piece's speed, and splitting it would only make that worse.
const MIN_LENGTH_WITH_SPEED: i32 = 2_048;

/// For each inner node, two things. A weight for its error in position, in halves, since an S-shaped error peaks between
/// the nodes. And a share of the length at which to check the speed, near where a cubic's error in that peaks.
const CHECKS: [(u32, Q16); 3] = [(3, Q16::constant(0.2)), (2, Q16::HALF), (3, Q16::constant(0.8))];

/// `share * (1 - share)`, for a share of a piece's length: 0 at its ends and 1/4 in its middle.
type Bow = Q<12>;

/// A term of a piece's heading, in turns.
type Turn = Q<{ 16 - TURN_STEP_BITS }>;

/// A piece before it has its place in a track.
#[derive(Clone, Copy)]
pub(super) struct Fitted {
    pub piece: Piece,
    /// Raw.
    pub length: i32,
    pub end: RawPose,
}

/// The tolerance of a bake.
#[derive(Clone)]
pub(super) struct Limits {
    /// Raw.
    pub tolerance: i32,
    /// The error for each raw unit by which a position is off.
    error_per_miss: Q<12>,
}

impl Limits {
    pub(super) fn new(tolerance: i32) -> Self {
        let allowed_miss = (tolerance as u32).times(POSITION_LIMIT) / 8;
        let allowed_error = Q::<12>::ONE.times(ALLOWED_ERROR as i32).to_bits() as u32;
        let error_per_miss = Q::from_bits(div_rem_narrow(allowed_error, allowed_miss).0 as i32);
        Self { tolerance, error_per_miss }
    }
}

/// The [`Reciprocal`] of a fraction from about a half to 1, cut short so that dividing by it is one multiply.
#[derive(Clone, Copy)]
struct Inverse(Q<13>);

impl Inverse {
    #[inline(never)]
    fn of(fraction: Q16) -> Self {
        let Reciprocal { mantissa, shift } = Reciprocal::of(fraction.to_bits() as u32);
        Self(Q::from_bits(
            (mantissa.div_round_by::<4>() as i32).wrapping_shl(shift.wrapping_sub(16)),
        ))
    }

    /// For a `value` of up to 17 bits. A larger one wraps, and the piece that comes of it is judged as any other is.
    #[inline(always)]
    fn times<const BITS: u32>(self, value: Q<BITS>) -> Q<BITS> {
        Q::from_bits(value.to_bits().wrapping_mul(self.0.to_bits()).wrapping_add(1 << 12) >> 13)
    }
}

/// The parameter `u` at a piece's end: from a half to 1, except on the very shortest.
#[derive(Clone, Copy)]
struct End {
    u: Q16,
    per_u: Inverse,
}

/// The cubic Hermite curve through the interval's ends with unit tangents, and a parabola for the heading. Gives it with
/// its error, unless a term is too large to store.
pub(super) fn fit(
    interval: &Interval,
    progress: &[Progress; 3],
    [from, to]: [Point; 2],
    limits: &Limits,
) -> Option<(Piece, u32)> {
    let scale = scale_for(interval.length);
    let u = Q16::from_bits(parameter(interval.length, scale));
    let end = End { u, per_u: Inverse::of(u) };
    let chord = to.minus(from);
    let in_parameter = |raw: i32| Q30::from_bits(raw.mul_pow2(scale));
    let ((first, heading), (last, _)) = (&interval.first, &interval.last);
    let x = position_terms(first.unit.x, last.unit.x, in_parameter(chord.x), end);
    let y = position_terms(first.unit.y, last.unit.y, in_parameter(chord.y), end);
    let is_corner = is_corner(interval, limits);
    let (turns, best_bow) = heading_terms(interval, progress, scale, end, is_corner);
    let piece = Piece::curve(from, scale, [x, y], *heading, turns)?;

    // The piece is run as a step would run it.
    let (mut position_miss, mut heading_miss, mut speed_miss) = (0, 0, 0);
    for (((length, moved), heading), (weight, check)) in
        progress.iter().zip(&interval.headings[1..]).zip(&CHECKS)
    {
        let pose = if cfg!(compact) { piece.pose(*length) } else { piece.inline_pose(*length) };
        let miss = rough_length(pose.position.wrapping_sub(from).minus(*moved));
        position_miss = (miss.times(*weight) / 2).max(position_miss);
        heading_miss = pose.heading.steps_from(*heading).unsigned_abs().max(heading_miss);
        let at: Q16 = u.mul_unsigned(*check);
        speed_miss = speed_square_miss(piece.curve_velocity(at.to_bits())).max(speed_miss);
    }
    let position_miss = position_miss.min(16 * limits.tolerance as u32);
    let position = limits.error_per_miss.of_small(position_miss as i32) as u32;
    let heading = const { error_per_unit(HEADING_LIMIT) }.of_small(heading_miss as i32);
    let speed = const { error_per_unit(SPEED_SQUARE_LIMIT.to_bits()) }.of_small(speed_miss as i32);
    let speed = if interval.length < MIN_LENGTH_WITH_SPEED { 0 } else { speed as u32 };
    // Where the speed by `t` changes much, the nodes bunch toward one end and miss the worst of the heading's error. So it
    // is raised by up to 9/4 of itself, the further that the best node is from the middle.
    let unseen = (const { Bow::constant(0.25) } - best_bow).times(9);
    let heading = (heading + unseen.of_small(heading)) as u32;
    let error = if is_corner { position } else { position.max(heading).max(speed) };
    Some((piece, if error <= ALLOWED_ERROR && !piece.can_be_turned() { NEAR_MISS } else { error }))
}

/// The error for each unit of a miss that is allowed up to `limit`.
const fn error_per_unit(limit: i32) -> Q<8> {
    Q::from_bits(Q::<8>::ONE.times(ALLOWED_ERROR as i32).to_bits() / limit)
}

/// How far the square of a Q14 velocity is from 1, in Q14.
#[inline(always)]
fn speed_square_miss(velocity: Point) -> u32 {
    // Squared in Q13, so that even the wildest piece's fits 32 bits.
    let square = |part: i32| {
        let part = Q14::from_bits(part).to::<13>().to_bits();
        part.wrapping_mul(part) as u32
    };
    let sum = square(velocity.x).saturating_add(square(velocity.y));
    (sum / 0x1000).abs_diff(Q14::ONE.to_bits() as u32)
}

/// Whether all of it is within 8 tolerances of a turn tighter than 8 tolerances, where only position is promised.
fn is_corner(interval: &Interval, limits: &Limits) -> bool {
    /// A radian is 163 steps of a [`Turn`]. This is an eighth of that, with a margin.
    const TIGHTNESS: i32 = 23;
    let turn = || {
        let pairs = interval.headings.iter().zip(&interval.headings[1..]);
        let turn: Turn = Q16::from_bits(pairs.map(|(a, b)| b.steps_from(*a).abs()).sum()).to();
        turn.to_bits()
    };
    interval.length < 7 * limits.tolerance
        && turn() * limits.tolerance > TIGHTNESS * interval.length
}

/// One axis's Q14 terms in `u`, `u²` and `u³`, from the tangents at its ends and its chord.
#[inline(never)]
fn position_terms(first: Q15, last: Q15, chord: Q30, End { u, per_u }: End) -> [i32; 3] {
    // How far the chord's slope is from the mean of the tangents.
    let mean: Q14 = (first + last).div_floor_by::<2>().to();
    let shortfall: Q15 = per_u.times((chord - mean.product(u).to()).to());
    let square: Q14 =
        per_u.times((last - first).div_floor_by::<2>() + shortfall.times(3)).rounded();
    let cube: Q14 = -per_u.times(per_u.times(shortfall)).times(2).to();
    let [linear, square, cube] = [first.rounded(), square, cube].map(Q14::to_bits);
    // The linear term takes up the others' rounding, so that the piece ends where it should.
    let reached =
        displacement(linear, pair(cube, square), u.to_bits(), parameter_square(u.to_bits()));
    let miss = Q30::from_bits(chord.to_bits().wrapping_sub(reached));
    [linear + per_u.times(miss.to::<18>()).rounded::<14>().to_bits(), square, cube]
}

/// The terms of a parabola that meets the heading at both ends, and fits the inner nodes by least squares. Gives the
/// [`Bow`] of the node nearest to the middle too.
fn heading_terms(
    interval: &Interval,
    progress: &[Progress; 3],
    scale: u32,
    End { u, per_u }: End,
    is_corner: bool,
) -> ([i32; 2], Bow) {
    let [first, inner @ .., last] = &interval.headings;
    let turn = last.steps_from(*first);
    let (mut moment, mut weight, mut best_bow) = (Bow::ZERO, Q24::ZERO, Bow::ZERO);
    for ((length, _), heading) in progress.iter().zip(inner) {
        let share: Q14 = per_u.times(Q16::from_bits(parameter(*length, scale)).to());
        let share = clamp(share, Q14::ZERO, Q14::ONE);
        let bow: Bow = share.product(Q14::ONE - share).to();
        moment += bow.times(heading.steps_from(*first) - share.of_small(turn));
        weight += bow.product(bow).to();
        best_bow = bow.max(best_bow);
    }
    // The parabola bows by `moment / weight`. The weight is from about 1/16 to 1/8, so 8 times it suits an `Inverse`.
    let per_weight = Inverse::of(weight.times(8).to().min(Q16::ONE - Q16::DELTA));
    let eighth_of_bowing = per_weight.times(moment.to::<1>());
    let square: Turn = if is_corner {
        Turn::ZERO
    } else {
        Q16::from_bits(-per_u.times(per_u.times(eighth_of_bowing)).times(8).floor()).rounded()
    };
    let u_square = Q14::from_bits(parameter_square(u.to_bits()));
    let linear: Turn = per_u.times(Q16::from_bits(turn) - square.product(u_square).to()).rounded();
    let linear =
        if is_corner { clamp(linear.to_bits(), -MAX_TURN, MAX_TURN) } else { linear.to_bits() };
    ([linear, square.to_bits()], best_bow)
}

/// A piece that goes straight from end to end, for an interval too short for its shape to matter.
pub(super) fn chord_piece(interval: &Interval, [from, to]: [Point; 2]) -> Piece {
    let chord = to.minus(from);
    Piece::line(from, chord, interval.length.max(rough_length(chord) as i32), interval.first.1)
}

/// By the alpha max plus beta min rule: from 3% under the length to 7% over it.
fn rough_length(vector: Point) -> u32 {
    let (x, y) = (vector.x.unsigned_abs(), vector.y.unsigned_abs());
    x.max(y) + 3 * (x.min(y) / 8)
}
