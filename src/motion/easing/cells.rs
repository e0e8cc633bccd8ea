//! An easing as a table of cubics, each for an equal share of the time, so that every named one costs a frame the same.

use super::formulas::{Family, Form, progress};
use crate::num::{NoOverflow, Q, Q14, Q16, Q24, Q30, Q32};

/// The progress over one share of the time: its terms in `u`, lowest power first, where `u` goes from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Cell([Q16; 4]);

impl Cell {
    pub(crate) const ZERO: Self = Self([Q16::ZERO; 4]);

    /// Within 4 steps, in three short multiplies.
    #[inline(always)]
    pub(crate) fn quick_progress(&self, u: Q14) -> Q16 {
        let [start, linear, square, cube] = self.0;
        ((cube.mul_small(u) + square).mul_small(u) + linear).mul_small(u) + start
    }
}

/// The progress at a time, finely enough for the longest route.
pub(super) fn fine_progress(cells: &[Cell], t: Q32) -> Q24 {
    let place = u64::from(t.to_bits()).times(cells.len() as u64);
    let u: Q30 = Q32::from_bits(place as u32).to();
    cells.get((place >> 32) as usize).map_or(Q24::ONE, |Cell(terms)| {
        terms.iter().rfold(Q::<28>::ZERO, |sum, term| sum * u + term.to()).to()
    })
}

/// A formula's value. One that does not overshoot keeps a little inside 0..1 between its ends, since a quick progress that
/// rounded its way out would take a sprite round a corner.
const fn sample(family: Family, form: Form, t: f64) -> f64 {
    const MARGIN: f64 = 4.0 / 65_536.0;
    let value = progress(family, form, t);
    if family.overshoots() || t == 0.0 || t == 1.0 {
        value
    } else {
        value.clamp(MARGIN, 1.0 - MARGIN)
    }
}

/// Each cell is the cubic through four even samples of the formula.
pub(super) const fn cells<const N: usize>(family: Family, form: Form) -> [Cell; N] {
    let (mut cells, mut index) = ([Cell::ZERO; N], 0);
    while index < N {
        let (first, thirds) = (3.0 * index as f64, 3.0 * N as f64);
        let a = sample(family, form, first / thirds);
        let b = sample(family, form, (first + 1.0) / thirds);
        let c = sample(family, form, (first + 2.0) / thirds);
        let d = sample(family, form, (first + 3.0) / thirds);
        let start = Q16::constant(a);
        let slope = -5.5 * a + 9.0 * b - 4.5 * c + d;
        let linear =
            Q16::constant(if a == 0.0 && !family.overshoots() { slope.max(0.0) } else { slope });
        let square = Q16::constant(9.0 * a - 22.5 * b + 18.0 * c - 4.5 * d);
        // The last term takes up the others' rounding, so that each cell ends where the next starts.
        let so_far = start.to_bits() + linear.to_bits() + square.to_bits();
        let cube = Q16::from_bits(Q16::constant(d).to_bits() - so_far);
        cells[index] = Cell([start, linear, square, cube]);
        index += 1;
    }
    cells
}
