//! Where a straight move first passes through a level's chords.

use super::sweep::Sweep;
use crate::geom::Point;
use crate::num::int::exact_share;
use crate::num::{NoOverflow, Q16, Q24, RAW_ONE};
use crate::terrain::store::solids::{Chord, LONGEST_CHORD, Solids, place_of};

/// Where a move passes through a chord.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// How much of the move comes before it.
    pub fraction: Q16,
    pub face: usize,
    pub t: Q24,
}

impl Sweep {
    /// Only a move into a solid counts.
    #[inline(always)]
    pub(super) fn first_crossing(self, solids: &Solids<'_>) -> Option<Crossing> {
        if (self.to - self.from).max_norm() <= LONGEST_CHORD as u32 {
            self.first_short_crossing(solids)
        } else {
            self.first_long_crossing(solids)
        }
    }

    #[cold]
    fn first_long_crossing(self, solids: &Solids<'_>) -> Option<Crossing> {
        /// An eighth of any move is short enough.
        const PART: Q16 = Q16::constant(1.0 / 8.0);
        (0..8_i32).find_map(|part| {
            let [from, to] = [part, part.plus(1)].map(|at| self.from.lerp(self.to, PART.times(at)));
            let crossing = Self { from, to }.first_short_crossing(solids)?;
            Some(Crossing { fraction: PART.times(part) + crossing.fraction * PART, ..crossing })
        })
    }

    #[inline(never)]
    fn first_short_crossing(&self, solids: &Solids<'_>) -> Option<Crossing> {
        let (low, high) = (self.from.zip(self.to, i32::min), self.from.zip(self.to, i32::max));
        let misses = |a: i32, b: i32, low: i32, high: i32| {
            if a < low { b < low } else { a > high && b > high }
        };
        let mut first: Option<Crossing> = None;
        for chord in solids.chords_between(low.x, high.x) {
            if !misses(chord[1], chord[3], low.y, high.y)
                && !misses(chord[0], chord[2], low.x, high.x)
                && let Some(crossing) = self.crossing(chord)
                && first.is_none_or(|first| crossing.fraction < first.fraction)
            {
                first = Some(crossing);
            }
        }
        first
    }

    /// A move that ends on the chord has not yet passed through it, and one that touches its end has.
    #[inline(never)]
    fn crossing(&self, chord: &Chord) -> Option<Crossing> {
        let (start, end) = (Point::new(chord[0], chord[1]), Point::new(chord[2], chord[3]));
        let (along, moved, offset) = (end - start, self.to - self.from, self.from - start);
        let (height, descent) = (offset.cross(along), along.cross(moved));
        if height < 0 || descent <= height {
            return None;
        }
        let reached = offset.cross(moved);
        if !(0..=descent).contains(&reached) {
            return None;
        }
        let (face, [first, last]) = place_of(chord);
        let into = exact_share(last.to_bits().minus(first.to_bits()), reached, descent);
        let fraction = Q16::from_bits(exact_share(RAW_ONE, height, descent));
        Some(Crossing { fraction, face, t: first + Q24::from_bits(into) })
    }
}
