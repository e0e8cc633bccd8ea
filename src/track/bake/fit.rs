//! Making a piece of a stretch, and judging it.

use super::cubic::{Cubic, Stretch, difference};
use crate::num::Point;
use crate::num::int::clamp;
use crate::track::Piece;
use crate::track::piece::{
    COEFFICIENT_BITS, TURN_STEP_BITS, displacement, fraction_product, pair, parameter,
    parameter_square, scale_for,
};

/// A *strain* is an error as a share of what is allowed, in Q8. A piece is accepted up to this.
pub(super) const FULL_STRAIN: u32 = 256;

/// What is allowed at the samples. Each is short of the public bound, since the error may peak between them, and
/// errors in length add to that in position.
///
/// Position: 5/8 of the tolerance, in eighths. Speed: 0.7%, as twice that in the square, Q14. Heading: in steps of an angle.
const POSITION_EIGHTHS: u32 = 5;
const SPEED_SQUARE_LIMIT: u32 = 229;
const HEADING_LIMIT: u32 = 180;

/// Where in a piece its speed is checked, in Q16 of its length: near where a cubic's error in it peaks.
const SPEED_CHECKS: [i32; 3] = [13_107, 32_768, 52_429];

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
        Self {
            tolerance,
            position_strain: (FULL_STRAIN << 15)
                / (tolerance as u32).wrapping_mul(POSITION_EIGHTHS).max(1),
        }
    }
}

/// The cubic Hermite curve through the stretch's ends with unit tangents, and a parabola for the heading.
/// Gives it with its strain, unless its terms are too large to store.
pub(super) fn fit(
    cubic: &Cubic,
    stretch: &Stretch,
    from: Point,
    to: Point,
    limits: &Limits,
) -> Option<(Piece, u32)> {
    let scale = scale_for(stretch.length);
    // The parameter at the piece's end is from a half to 1, except on the very shortest.
    let end = parameter(stretch.length, scale).max(1 << 13);
    let inverse = ((1 << 29) / end as u32) as i32;
    let per_end = |value: i32| value.wrapping_mul(inverse).wrapping_add(1 << 12) >> 13;

    let chord = difference(to, from).map(|part| part.wrapping_shl(scale));
    let [first, .., last] = &stretch.nodes;
    let x = position_terms(first.tangent.x, last.tangent.x, chord.x, end, per_end);
    let y = position_terms(first.tangent.y, last.tangent.y, chord.y, end, per_end);

    let samples = cubic.inner_samples(stretch, scale);
    let inner_nodes = &stretch.nodes[1..4];
    let turn = last.heading.steps_from(first.heading);
    // A length this short is all corner: only its position has to be right.
    let is_corner = stretch.length < 4 * limits.tolerance;

    // Least squares for how far the heading bows away from a steady turn.
    let (mut moment, mut weight) = (0, 0);
    for ((length, _), node) in samples.iter().zip(inner_nodes) {
        let share = clamp(per_end(parameter(*length, scale) >> 2), 0, 1 << 14);
        let bow = (share * ((1 << 14) - share)) >> 16;
        moment += bow * (node.heading.steps_from(first.heading) - ((turn * share) >> 14));
        weight += bow * bow;
    }
    let bowing = (moment.unsigned_abs() / (weight as u32 >> 12).max(1)).min(1 << 16) as i32
        * moment.signum();
    let to_turn_steps = |steps: i32| ((steps >> (TURN_STEP_BITS - 1)) + 1) >> 1;
    let square_turn =
        if is_corner { 0 } else { to_turn_steps(-per_end(per_end(bowing >> 2)) << 2) };
    let rest = turn.wrapping_sub(
        square_turn.wrapping_mul(fraction_product(end, end)) >> (16 - TURN_STEP_BITS),
    );
    let linear_turn = to_turn_steps(per_end(rest));
    let linear_turn = if is_corner { clamp(linear_turn, -511, 511) } else { linear_turn };

    let piece = Piece::curve(from, scale, [x, y], first.heading, [linear_turn, square_turn])?;
    let (mut position_error, mut heading_error, mut speed_error) = (0, 0, 0);
    for (((length, displacement), node), check) in samples.iter().zip(inner_nodes).zip(SPEED_CHECKS)
    {
        let pose = piece.pose(*length);
        position_error = rough_length(difference(difference(pose.position, from), *displacement))
            .max(position_error);
        heading_error = pose.heading.steps_from(node.heading).unsigned_abs().max(heading_error);
        let velocity = piece
            .curve_velocity(fraction_product(end, check))
            .map(|part| clamp(part, -32_767, 32_767));
        let square = (velocity.x * velocity.x + velocity.y * velocity.y) >> COEFFICIENT_BITS;
        speed_error = square.abs_diff(1 << COEFFICIENT_BITS).max(speed_error);
    }
    let position =
        (position_error.min(16 * limits.tolerance as u32) * limits.position_strain) >> 12;
    let heading = (heading_error * ((FULL_STRAIN << 8) / HEADING_LIMIT)) >> 8;
    let speed = (speed_error * ((FULL_STRAIN << 8) / SPEED_SQUARE_LIMIT)) >> 8;
    Some((piece, if is_corner { position } else { position.max(heading).max(speed) }))
}

/// One axis's Q14 terms, from its Q15 tangents and its Q30 chord. `per_end` divides by `end`.
#[inline(never)]
fn position_terms(
    first: i32,
    last: i32,
    chord: i32,
    end: i32,
    per_end: impl Fn(i32) -> i32,
) -> [i32; 3] {
    let halve = |q15: i32| (q15 + 1) >> 1;
    // How far the chord is from what the mean of the tangents would give, in Q15.
    let shortfall = per_end(chord.wrapping_sub(((first + last) >> 2).wrapping_mul(end)) >> 15);
    let square = halve(per_end(((last - first) >> 1) + 3 * shortfall));
    let cube = -per_end(per_end(shortfall));
    // The linear term takes up the others' rounding, so that the piece ends where it should.
    let linear = halve(first);
    let reached = displacement(linear, pair(cube, square), end, parameter_square(end));
    [linear + ((per_end(chord.wrapping_sub(reached) >> 12) + 8) >> 4), square, cube]
}

/// A piece that goes straight from end to end, for a stretch too short for its shape to matter.
pub(super) fn shortcut(stretch: &Stretch, from: Point, to: Point) -> Piece {
    let chord = difference(to, from);
    Piece::line(
        from,
        chord,
        stretch.length.max(rough_length(chord) as i32),
        stretch.nodes[0].heading,
    )
}

/// From 3% under the length to 7% over it.
fn rough_length(vector: Point) -> u32 {
    let (x, y) = (vector.x.unsigned_abs(), vector.y.unsigned_abs());
    x.max(y).saturating_add(3 * (x.min(y) >> 3))
}
