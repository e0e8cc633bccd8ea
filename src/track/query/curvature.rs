//! How sharply a route turns.
//!
//! A piece's own curvature errs most at its ends and its middle, and hardly at all at the two nodes of Gauss's rule. So
//! the answer is a cubic through those nodes and the nearest two of its neighbours'.

use super::Shape;
use super::section::Section;
use crate::num::int::{clamp, div_round, mul_q16, saturate};
use crate::num::{Point, RAW_ONE};
use crate::track::NO_HINT;

/// The nodes, as Q16 fractions of a piece: `(1 ± 1/√3) / 2`.
const NODES: [u32; 2] = [13_849, 51_687];

/// A neighbour is used if it is at most 2 to this power times as long or as short.
const SPAN_RATIO_BITS: u32 = 3;

/// A piece turns by less than this at any node, in Q16 radians for its whole span.
const MAX_TURN: i64 = 8 << 16;

/// Beside a tight turn a neighbour says little, so the bow is held to this many times the piece's own curvature.
const MAX_BOW: i64 = 3;

/// Curvatures have this many more fraction bits than a raw number, until a view has been applied.
const EXTRA_BITS: u32 = 8;

/// A curvature and where it holds, both Q16 and in units of the span of the piece in question.
#[derive(Clone, Copy)]
struct Node {
    at: i64,
    turn: i64,
}

/// `numerator / denominator` in Q16, for a `denominator` of either sign.
fn quotient(numerator: i64, denominator: i64) -> i64 {
    let size = div_round(numerator << 16, denominator.unsigned_abs() as u32);
    saturate(if denominator < 0 { -size } else { size }).into()
}

impl Section<'_> {
    /// The curvature at a Q16 fraction of it, times its span, in Q16.
    fn turn_at(&self, fraction: u32) -> i64 {
        let velocity = |fraction| {
            self.piece.velocity(self.piece.start.wrapping_add(mul_q16(self.span(), fraction)))
        };
        // The velocity is a parabola, so the difference across any even spread is exact.
        const SPREAD: u32 = NODES[0];
        let (here, change): (Point, Point) =
            (velocity(fraction), velocity(fraction + SPREAD) - velocity(fraction - SPREAD));
        let square = clamp(here.dot(here) >> 12, 1 << 15, 1 << 17);
        // Near 1, the speed cubed is its square times the mean of that and 1.
        let cube = (square * (square + (1 << 16))) >> 17;
        let turn = quotient(here.cross(change) >> 12, (cube * i64::from(SPREAD)) >> 15);
        clamp(turn, -MAX_TURN, MAX_TURN)
    }

    /// One of its nodes, in the units of `unit`, which is it or a neighbour.
    fn node(&self, number: usize, unit: &Self) -> Node {
        let fraction = NODES[number & 1];
        let distance = self.piece.start.wrapping_add(mul_q16(self.span(), fraction));
        Node {
            at: unit.fraction_at(distance),
            turn: div_round(self.turn_at(fraction) * i64::from(unit.span()), self.span() as u32),
        }
    }

    fn fraction_at(&self, distance: i32) -> i64 {
        quotient(distance.wrapping_sub(self.piece.start).into(), self.span().into())
    }

    /// The piece at `index`, if the same curve goes on into it. Curvature may jump at a waypoint or at a line.
    fn neighbour(&self, index: usize) -> Option<Self> {
        self.shape.section(index).filter(|other| {
            !other.piece.is_line()
                && other.piece.waypoint() == self.piece.waypoint()
                && other.span() >> SPAN_RATIO_BITS <= self.span()
                && self.span() >> SPAN_RATIO_BITS <= other.span()
        })
    }

    /// The track's curvature, raw with [`EXTRA_BITS`].
    fn curvature(&self, distance: i32) -> i64 {
        if self.piece.is_line() {
            return 0;
        }
        let (first, second) = (self.node(0, self), self.node(1, self));
        let slope = quotient(second.turn - first.turn, second.at - first.at);
        let straight = |at: i64| first.turn + ((slope * (at - first.at)) >> 16);
        let arch = |at: i64| ((at - first.at) * (at - second.at)) >> 16;
        // How far the curvature bows away from the line through the nodes, as a neighbour's nearer node shows it.
        let bow = |index: usize, number: usize| {
            let node = self.neighbour(index)?.node(number, self);
            let bow = quotient(node.turn - straight(node.at), arch(node.at));
            let most = MAX_BOW * first.turn.abs().max(second.turn.abs());
            Some(Node { turn: clamp(bow, -most, most), ..node })
        };
        let at = clamp(self.fraction_at(distance), 0, RAW_ONE.into());
        let bow = match (bow(self.index.wrapping_sub(1), 1), bow(self.index + 1, 0)) {
            (Some(before), Some(after)) => {
                let share = quotient(at - before.at, after.at - before.at);
                before.turn + (((after.turn - before.turn) * share) >> 16)
            }
            (before, after) => before.or(after).map_or(0, |only| only.turn),
        };
        let turn = straight(at) + ((bow * arch(at)) >> 16);
        div_round(turn << (16 + EXTRA_BITS), self.span() as u32)
    }
}

impl Shape<'_> {
    pub(crate) fn curvature(&self, distance: i32) -> i32 {
        let distance = self.track_distance(distance);
        let is_reversed = self.placement.is_some_and(|placement| placement.is_reversed());
        // At a joint it is the outgoing piece's, as the heading is.
        let index = self.track.index_at(distance - i32::from(is_reversed), NO_HINT);
        let mut curvature = self.section(index).map_or(0, |section| section.curvature(distance));
        if let Some(placement) = self.placement {
            // A lane's radius is the track's less the lane.
            let bend = i64::from(saturate(curvature)) * i64::from(self.lane());
            let shrink = (i64::from(RAW_ONE) - (bend >> (16 + EXTRA_BITS))).unsigned_abs();
            curvature = div_round(curvature << 16, clamp(shrink, 1, u32::MAX.into()) as u32);
            curvature = placement.unscaled(curvature);
            if placement.is_mirrored() != is_reversed {
                curvature = -curvature;
            }
        }
        saturate(div_round(curvature, 1 << EXTRA_BITS))
    }
}
