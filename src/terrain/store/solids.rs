//! All the surfaces of a level that heights cannot describe, as the importer prepares them.
//!
//! A body rides *faces*, which are cut where surfaces cross and know their neighbours. A flight is tested against *chords*: the
//! faces as short lines, sunk a little into the solid. So a body that leaves a face is clear of every chord, whatever the
//! rounding, and exact integer tests leave it no gap to slip through.

use super::contour::Contour;
use crate::geom::Point;
use crate::num::{NoOverflow, Q, Q24, RAW_ONE};

/// The raw width of a bin, which lists the chords that reach into it.
pub const BIN_WIDTH: i32 = 16 * RAW_ONE;
/// A chord's ends are at whole steps of its face's `t`, of which there are this many.
pub const CHORD_STEPS: i32 = ChordT::ONE.to_bits();
/// The most that a chord or a tested move may span in x or y, raw, so that no difference overflows.
pub const LONGEST_CHORD: i32 = 8_192 * RAW_ONE;

type ChordT = Q<7>;

/// A line or a cubic that is solid on its right, with y down. What is in it is private, and may change with any release.
#[derive(Clone, Copy)]
pub struct Face {
    pub(crate) points: [Point; 4],
    pub(crate) contour: Contour,
    /// The faces that a body goes on to from its start and from its end. Where it meets nothing, no face has the number.
    pub(crate) neighbours: [u16; 2],
}

crate::num::describe!([] Face[], |it| { neighbours: it.neighbours });

/// The x and y of a chord's start and of its end; then its face in the high half of a word, over the step at each end in a byte.
pub type Chord = [i32; 5];

/// A chord's face, and the `t` at each of its ends.
pub(crate) fn place_of(&[.., place]: &Chord) -> (usize, [Q24; 2]) {
    let t = |step: i32| ChordT::from_bits(step & 0xff).min(ChordT::ONE).to();
    ((place as u32 >> 16) as usize, [t(place >> 8), t(place)])
}

/// A level that has only heights has none of these.
#[derive(Clone, Copy)]
pub(crate) struct Solids<'a> {
    pub faces: &'a [Face],
    /// Bin by bin, from left to right.
    pub chords: &'a [Chord],
    /// Where in `chords` each bin starts, and where the last ends.
    pub bins: &'a [u32],
    /// The raw x at which the first bin starts.
    pub left: i32,
}

impl<'a> Solids<'a> {
    pub(crate) const NONE: Self = Self { faces: &[], chords: &[], bins: &[], left: 0 };

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.faces.is_empty()
    }

    /// Every chord that reaches between two raw x, and a few more. Some come twice.
    #[inline(always)]
    pub(crate) fn chords_between(&self, left: i32, right: i32) -> &'a [Chord] {
        let bin = |x: i32| (x.max(self.left).abs_diff(self.left) / BIN_WIDTH as u32) as usize;
        let start = |bin: usize| self.bins.get(bin).map_or(self.chords.len(), |&at| at as usize);
        self.chords.get(start(bin(left))..start(bin(right).plus(1))).unwrap_or_default()
    }
}
