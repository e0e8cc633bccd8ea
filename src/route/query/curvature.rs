//! How sharply a route turns.
//!
//! A piece's own curvature errs most at its ends and its middle, and hardly at all at the two nodes of Gauss's rule. So
//! the answer is a cubic through those nodes and the nearest two of its neighbours'.

use super::Shape;
use super::section::Section;
use crate::num::int::{clamp, div_round, mul_q16, round_shift, saturate};
use crate::route::Cursor;

/// How far each node is from its end of the piece, as a Q16 fraction: `(1 - 1/√3) / 2`.
const NODE: i64 = 13_849;

/// A neighbour is used if it is at most this many times as long or as short.
const MAX_SPAN_RATIO: i64 = 8;

/// A piece turns by less than this at any node, in Q16 radians for its whole span.
const MAX_TURN: i64 = 8 << 16;

/// Beside a tight turn a neighbour says little, so the bow is held to this many times the piece's own curvature.
const MAX_BOW: i64 = 3;

/// Curvatures have this many more fraction bits than a raw number, until a view has been applied.
const EXTRA_BITS: u32 = 8;

/// One, in the Q16 numbers that a piece's own span is the unit of.
const ONE: i64 = 1 << 16;

/// `numerator / denominator` in Q16, for a positive `denominator`.
#[inline(never)]
fn quotient(numerator: i64, denominator: i64) -> i64 {
    div_round(numerator << 16, denominator as u32)
}

/// What a neighbour's nearer node says, in units of the span of the piece in question.
#[derive(Clone, Copy)]
struct Bow {
    /// How far beyond the piece's end the node is.
    beyond: i64,
    /// The square term of the parabola through it and the piece's own nodes.
    term: i64,
}

/// The line through a piece's own nodes, at a Q16 fraction of it.
fn straight([first, second]: [i64; 2], at: i64) -> i64 {
    const PER_GAP: i64 = (ONE << 16) / (ONE - 2 * NODE);
    first + (((((second - first) * PER_GAP) >> 16) * (at - NODE)) >> 16)
}

/// The parabola that is 0 at both nodes.
fn arch(at: i64) -> i64 {
    ((at - NODE) * (at - (ONE - NODE))) >> 16
}

impl Section<'_> {
    /// The curvature at a node, times the span, in Q16.
    #[inline(never)]
    fn turn_at(&self, node: i64) -> i64 {
        const PER_SPREAD: i64 = (ONE << 16) / (2 * NODE);
        let velocity = |at: i64| {
            self.piece.velocity(self.piece.start.wrapping_add(mul_q16(self.span(), at as u32)))
        };
        // The velocity is a parabola, so the difference across any even spread is exact.
        let (here, change) = (velocity(node), velocity(node + NODE) - velocity(node - NODE));
        let turn = ((here.cross(change) >> 12) * PER_SPREAD) >> 16;
        // This is one over the speed cubed, since the speed is near 1.
        let excess = clamp((here.dot(here) >> 12) - ONE, -ONE / 2, ONE / 2);
        clamp((turn * (ONE - 3 * excess / 2)) >> 16, -MAX_TURN, MAX_TURN)
    }

    /// What the piece at `index` says, if the same curve goes on into it: curvature may jump at a waypoint or at a line.
    /// `turns` are this piece's, the nearer to that one last.
    fn bow(&self, index: usize, its_node: i64, turns: [i64; 2]) -> Option<Bow> {
        let other = self.shape.section(index).filter(|other| {
            !other.piece.is_line() && other.piece.waypoint() == self.piece.waypoint()
        })?;
        let ratio = quotient(other.span().into(), self.span().into());
        if !(ONE / MAX_SPAN_RATIO..=ONE * MAX_SPAN_RATIO).contains(&ratio) {
            return None;
        }
        let (beyond, turn) = ((ratio * NODE) >> 16, quotient(other.turn_at(its_node), ratio));
        let term = quotient(turn - straight(turns, ONE + beyond), arch(ONE + beyond));
        let most = MAX_BOW * turns[0].abs().max(turns[1].abs());
        Some(Bow { beyond, term: clamp(term, -most, most) })
    }

    /// The track's curvature, raw with [`EXTRA_BITS`].
    fn curvature(&self, distance: i32) -> i64 {
        if self.piece.is_line() {
            return 0;
        }
        let (first, second) = (self.turn_at(NODE), self.turn_at(ONE - NODE));
        let local = distance.wrapping_sub(self.piece.start);
        let at = clamp(quotient(local.into(), self.span().into()), 0, ONE);
        let before = self.bow(self.index.wrapping_sub(1), ONE - NODE, [second, first]);
        let term = match (before, self.bow(self.index + 1, NODE, [first, second])) {
            (Some(before), Some(after)) => {
                let share = quotient(before.beyond + at, before.beyond + ONE + after.beyond);
                before.term + (((after.term - before.term) * share) >> 16)
            }
            (before, after) => before.or(after).map_or(0, |only| only.term),
        };
        let turn = straight([first, second], at) + ((term * arch(at)) >> 16);
        quotient(turn << EXTRA_BITS, self.span().into())
    }
}

impl Shape<'_> {
    pub(crate) fn curvature(&self, distance: i32) -> i32 {
        let distance = self.track_distance(distance);
        let is_reversed = self.placement.is_some_and(|placement| placement.transform.is_reversed);
        // At a joint it is the outgoing piece's, as the heading is.
        let index = { Cursor::UNKNOWN }.seek(self.track.pieces, distance - i32::from(is_reversed));
        let mut curvature = self.section(index).map_or(0, |section| section.curvature(distance));
        if self.lane() != 0 {
            // A lane's radius is the track's less the lane.
            let bend = i64::from(saturate(curvature)) * i64::from(self.lane());
            let shrink = (ONE - (bend >> (16 + EXTRA_BITS))).unsigned_abs();
            curvature =
                quotient(saturate(curvature).into(), clamp(shrink, 1, u32::MAX.into()) as i64);
        }
        if let Some(placement) = self.placement {
            if let Some(warp) = placement.transform.warp {
                curvature = warp.inverse_scale.of_long(curvature, 1 << 40);
            }
            if placement.transform.is_mirrored() != is_reversed {
                curvature = -curvature;
            }
        }
        // Rounded alike for both signs, so that a mirror image has just the opposite curvature.
        saturate(round_shift(curvature.abs(), EXTRA_BITS) * curvature.signum())
    }
}
