//! Making a piece of a stretch, and judging it.

use super::cubic::{Stretch, difference};
use crate::geom::Point;
use crate::num::int::{clamp, div_rem_narrow};
use crate::track::Piece;
use crate::track::piece::{
    COEFFICIENT_BITS, MAX_TURN, TURN_STEP_BITS, displacement, fraction_product, pair, parameter,
    parameter_square, scale_for,
};

/// A *strain* is an error as a share of what is allowed, in Q8. A piece is accepted up to this.
pub(super) const FULL_STRAIN: u32 = 256;

// What is allowed at the samples. Each is short of the public bound, since the error may peak between them, and errors
// in length add to that in position.

/// In eighths of the tolerance.
const POSITION_LIMIT: u32 = 5;
/// 0.7%, which is twice that in the speed's square, in Q14.
const SPEED_SQUARE_LIMIT: u32 = 229;
/// 1 degree, in steps of an angle.
const HEADING_LIMIT: u32 = 182;

/// *Coverage* is how near the middle of a piece its best placed node is: `share * (1 - share)` in Q12.
const FULL_COVERAGE: i32 = 1 << 10;
/// How much is added to the heading's strain for the coverage that is missing, in quarters.
const UNSEEN_WEIGHT: u32 = 9;

/// Under this raw length, 1/32 px, rounding swamps a piece's speed, and splitting it would only make that worse.
const MIN_LENGTH_WITH_SPEED: i32 = 1 << 11;

/// For each inner node: a weight for its error in position, in halves, since an S-shaped error peaks between the outer
/// nodes and the middle; and a place to check the speed, in Q16 of the length, near where a cubic's error in it peaks.
const CHECKS: [(u32, i32); 3] = [(3, 13_107), (2, 32_768), (3, 52_429)];

/// The errors that a bake allows.
#[derive(Clone)]
pub(super) struct Limits {
    /// Raw.
    pub tolerance: i32,
    /// A raw error in position times this is its strain, in Q12.
    position_strain: u32,
}

impl Limits {
    pub(super) fn new(tolerance: i32) -> Self {
        let allowed = (tolerance as u32).wrapping_mul(POSITION_LIMIT) / 8;
        Self { tolerance, position_strain: div_rem_narrow(FULL_STRAIN << 12, allowed).0 }
    }
}

/// Divides by a Q16 fraction, within 2^-13 for one from a half to 1.
#[derive(Clone, Copy)]
struct Divisor {
    /// Q13.
    inverse: i32,
}

impl Divisor {
    /// Two rounds of Newton's method from the line `2.9142 - 2x`.
    #[inline(never)]
    fn new(fraction: i32) -> Self {
        let improve =
            |guess: i32| guess.wrapping_mul((2 << 14) - fraction_product(guess, fraction)) >> 14;
        Self { inverse: improve(improve(47_746 - (fraction >> 1))) >> 1 }
    }

    /// For a `value` of up to 17 bits.
    #[inline(always)]
    fn divide(self, value: i32) -> i32 {
        value.wrapping_mul(self.inverse).wrapping_add(1 << 12) >> 13
    }
}

/// The parameter at a piece's end, in Q16: from a half to 1, except on the very shortest.
#[derive(Clone, Copy)]
struct End {
    u: i32,
    divisor: Divisor,
}

/// The cubic Hermite curve through the stretch's ends with unit tangents, and a parabola for the heading. `samples` are
/// the lengths and displacements up to the inner nodes. Gives it with its strain, unless a term is too large to store.
pub(super) fn fit(
    stretch: &Stretch,
    samples: &[(i32, Point); 3],
    [from, to]: [Point; 2],
    limits: &Limits,
) -> Option<(Piece, u32)> {
    let scale = scale_for(stretch.length);
    let u = parameter(stretch.length, scale);
    let end = End { u, divisor: Divisor::new(u) };
    let chord = difference(to, from).map(|part| part.wrapping_shl(scale));
    let [(first, heading), .., (last, _)] = &stretch.nodes;
    let x = position_terms(first.unit.x, last.unit.x, chord.x, end);
    let y = position_terms(first.unit.y, last.unit.y, chord.y, end);
    let is_corner = is_corner(stretch, limits);
    let (turns, coverage) = heading_terms(stretch, samples, scale, end, is_corner);
    let piece = Piece::curve(from, scale, [x, y], *heading, turns)?;

    let (mut position_error, mut heading_error, mut speed_error) = (0, 0, 0);
    for (((length, moved), (_, heading)), (weight, check)) in
        samples.iter().zip(&stretch.nodes[1..]).zip(&CHECKS)
    {
        let pose = piece.pose(*length);
        let miss = rough_length(difference(difference(pose.position, from), *moved));
        position_error = (miss.wrapping_mul(*weight) / 2).max(position_error);
        heading_error = pose.heading.steps_from(*heading).unsigned_abs().max(heading_error);
        // Halved, so that the wildest piece's square fits.
        let Point { x, y } =
            piece.curve_velocity(fraction_product(end.u, *check)).map(|part| part >> 1);
        let square = (x.wrapping_mul(x) as u32).saturating_add(y.wrapping_mul(y) as u32)
            >> (COEFFICIENT_BITS - 2);
        speed_error = square.abs_diff(1 << COEFFICIENT_BITS).max(speed_error);
    }
    let position =
        (position_error.min(16 * limits.tolerance as u32) * limits.position_strain) >> 12;
    let heading = (heading_error * ((FULL_STRAIN << 8) / HEADING_LIMIT)) >> 8;
    let speed = (speed_error * ((FULL_STRAIN << 8) / SPEED_SQUARE_LIMIT)) >> 8;
    let speed = if stretch.length < MIN_LENGTH_WITH_SPEED { 0 } else { speed };
    // Where the speed by `t` changes much, the nodes bunch toward one end and see less of the error.
    let heading = heading + ((heading * (FULL_COVERAGE - coverage) as u32 * UNSEEN_WEIGHT) >> 12);
    Some((piece, if is_corner { position } else { position.max(heading).max(speed) }))
}

/// Whether all of it is within 8 tolerances of a turn tighter than 8 tolerances, where only position is promised.
fn is_corner(stretch: &Stretch, limits: &Limits) -> bool {
    /// A radian is 163 of these, so a turn of one along a length `l` has a radius of `163 * l`.
    const TURN_UNIT_BITS: u32 = 6;
    /// 163 / 8, with a margin.
    const TIGHTNESS: i32 = 23;
    let turn = || {
        stretch
            .nodes
            .iter()
            .zip(&stretch.nodes[1..])
            .map(|(a, b)| b.1.steps_from(a.1).abs())
            .sum::<i32>()
    };
    stretch.length < 7 * limits.tolerance
        && (turn() >> TURN_UNIT_BITS) * limits.tolerance > TIGHTNESS * stretch.length
}

/// One axis's Q14 terms, from its Q15 tangents and its Q30 chord.
#[inline(never)]
fn position_terms(first: i32, last: i32, chord: i32, End { u, divisor }: End) -> [i32; 3] {
    let halve = |q15: i32| (q15 + 1) >> 1;
    // How far the chord is from what the mean of the tangents would give, in Q15.
    let shortfall = divisor.divide(chord.wrapping_sub(((first + last) >> 2).wrapping_mul(u)) >> 15);
    let square = halve(divisor.divide(((last - first) >> 1) + 3 * shortfall));
    let cube = -divisor.divide(divisor.divide(shortfall));
    // The linear term takes up the others' rounding, so that the piece ends where it should.
    let linear = halve(first);
    let reached = displacement(linear, pair(cube, square), u, parameter_square(u));
    [linear + ((divisor.divide(chord.wrapping_sub(reached) >> 12) + 8) >> 4), square, cube]
}

/// The terms of a parabola that meets the heading at both ends, and bows as the inner nodes do, by least squares.
/// Gives the nodes' coverage too.
fn heading_terms(
    stretch: &Stretch,
    samples: &[(i32, Point); 3],
    scale: u32,
    end: End,
    is_corner: bool,
) -> ([i32; 2], i32) {
    let [(_, first), inner @ .., (_, last)] = &stretch.nodes;
    let turn = last.steps_from(*first);
    let (mut moment, mut weight, mut coverage) = (0, 0, 0);
    for ((length, _), (_, heading)) in samples.iter().zip(inner) {
        // How far along it is, in Q14, and the parabola `share * (1 - share)` there, in Q12.
        let share = clamp(end.divisor.divide(parameter(*length, scale) >> 2), 0, 1 << 14);
        let bow = (share * ((1 << 14) - share)) >> 16;
        moment += bow * (heading.steps_from(*first) - ((turn * share) >> 14));
        weight += bow * bow;
        coverage = bow.max(coverage);
    }
    // Wherever the nodes fall, the weight is from about 2^20 to 2^21.
    let quarter_bowing = Divisor::new((weight >> 5).min(0xffff)).divide(moment >> 11);
    let to_stored = |steps: i32| ((steps >> (TURN_STEP_BITS - 1)) + 1) >> 1;
    let square = if is_corner {
        0
    } else {
        to_stored(-end.divisor.divide(end.divisor.divide(quarter_bowing)) << 2)
    };
    let rest = turn.wrapping_sub(
        square.wrapping_mul(parameter_square(end.u)) >> (COEFFICIENT_BITS - TURN_STEP_BITS),
    );
    let linear = to_stored(end.divisor.divide(rest));
    ([if is_corner { clamp(linear, -MAX_TURN, MAX_TURN) } else { linear }, square], coverage)
}

/// A piece that goes straight from end to end, for a stretch too short for its shape to matter.
pub(super) fn shortcut(stretch: &Stretch, [from, to]: [Point; 2]) -> Piece {
    let chord = difference(to, from);
    Piece::line(from, chord, stretch.length.max(rough_length(chord) as i32), stretch.nodes[0].1)
}

/// From 3% under the length to 7% over it.
fn rough_length(vector: Point) -> u32 {
    let (x, y) = (vector.x.unsigned_abs(), vector.y.unsigned_abs());
    x.max(y) + 3 * (x.min(y) >> 3)
}
