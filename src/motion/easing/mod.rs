//! How progress follows time.

mod cells;
mod formulas;
mod steep;

use core::hash::{Hash, Hasher};

use crate::num::int::{saturate, toward};
use crate::num::{Q24, Q30, Q32, RAW_ONE, Scalar, describe};
pub(crate) use cells::Cell;
use formulas::{Family, Form};
use steep::{Controls, CssX, Solver};

/// How a move speeds up and slows down: a function from time to progress, each 0 at the start and exactly 1 at the end.
///
/// Each is within 1/1,000 of its formula, and is computed in integers. A program links only those that it names.
/// `BACK`, `ELASTIC` and some CSS curves overshoot, and on a [`Timeline`](crate::Timeline) that carries straight on past
/// an open route's end.
///
/// ```
/// use curveride::{Easing, I16F16};
///
/// assert_eq!(Easing::QUAD_IN.apply(0.5), 0.25);
/// assert_eq!(Easing::QUAD_OUT.apply(I16F16::ONE / 2), 0.75);
/// assert!(Easing::BACK_OUT.apply(0.5) > 1.0);
/// ```
#[derive(Clone, Copy)]
pub struct Easing {
    shape: Shape,
    /// With the form, this names the shape, since pointers to one table or function need not be equal.
    family: Family,
    form: Form,
}

describe!([] Easing[], |it| { family: it.family, form: it.form });

/// Pointers, so that the linker drops what goes unnamed.
#[derive(Clone, Copy)]
enum Shape {
    Linear,
    Cells(&'static [Cell]),
    Steep(Solver, Controls),
}

/// The furthest that a CSS control point's y may be from 0. It keeps the curve's terms within Q24.
const CSS_Y_LIMIT: Q24 = Q24::constant(10.0);

/// An easing whose formula becomes this many cells.
macro_rules! tabled {
    ($family:ident, $form:ident, $count:literal) => {{
        static CELLS: [Cell; $count] = cells::cells(Family::$family, Form::$form);
        Self { shape: Shape::Cells(&CELLS), family: Family::$family, form: Form::$form }
    }};
}

macro_rules! families {
    ($($family:ident: $in:ident $out:ident $in_out:ident, $count:literal or $in_out_count:literal cells, $formula:literal;)*) => {$(
        #[doc = concat!("Starts gently: ", $formula, ".")]
        pub const $in: Self = tabled!($family, In, $count);
        #[doc = concat!("Ends gently: [`", stringify!($in), "`](Self::", stringify!($in), ") played backward.")]
        pub const $out: Self = tabled!($family, Out, $count);
        #[doc = concat!("Like [`", stringify!($in), "`](Self::", stringify!($in), ") to halfway, and then that played backward.")]
        pub const $in_out: Self = tabled!($family, InOut, $in_out_count);
    )*};
}

impl Easing {
    /// A steady speed.
    pub const LINEAR: Self =
        Self { shape: Shape::Linear, family: Family::Linear, form: Form::Only };
    /// Gentle at both ends: `3t² - 2t³`.
    pub const SMOOTHSTEP: Self = tabled!(Smoothstep, Only, 4);

    families! {
        Quad: QUAD_IN QUAD_OUT QUAD_IN_OUT, 4 or 4 cells, "`t²`";
        Cubic: CUBIC_IN CUBIC_OUT CUBIC_IN_OUT, 4 or 4 cells, "`t³`";
        Quart: QUART_IN QUART_OUT QUART_IN_OUT, 8 or 8 cells, "`t⁴`";
        Quint: QUINT_IN QUINT_OUT QUINT_IN_OUT, 8 or 16 cells, "`t⁵`";
        Sine: SINE_IN SINE_OUT SINE_IN_OUT, 4 or 8 cells, "`1 - cos(πt / 2)`";
        Expo: EXPO_IN EXPO_OUT EXPO_IN_OUT, 8 or 16 cells, "`2^(10t - 10)`";
        Back: BACK_IN BACK_OUT BACK_IN_OUT, 4 or 4 cells, "it first backs up by a tenth";
        Elastic: ELASTIC_IN ELASTIC_OUT ELASTIC_IN_OUT, 32 or 32 cells, "it swings ever wider about the start";
        Bounce: BOUNCE_IN BOUNCE_OUT BOUNCE_IN_OUT, 11 or 22 cells, "it bounces ever higher off the start";
    }

    /// Starts gently: `1 - √(1 - t²)`.
    pub const CIRC_IN: Self = Self::circ(Form::In, steep::circ_in);
    /// Ends gently: [`CIRC_IN`](Self::CIRC_IN) played backward.
    pub const CIRC_OUT: Self = Self::circ(Form::Out, steep::circ_out);
    /// Like [`CIRC_IN`](Self::CIRC_IN) to halfway, and then that played backward.
    pub const CIRC_IN_OUT: Self = Self::circ(Form::InOut, steep::circ_in_out);

    const fn circ(form: Form, solver: Solver) -> Self {
        Self { shape: Shape::Steep(solver, [0; 4]), family: Family::Circ, form }
    }

    /// CSS's `cubic-bezier(x1, y1, x2, y2)`. Each x is held to 0..=1 and each y to ±10, and NaN counts as 0.
    ///
    /// It only reads the bits of its arguments, so it links no float code.
    ///
    /// ```
    /// use curveride::{Easing, I16F16};
    ///
    /// const EASE: Easing = Easing::cubic_bezier(0.25, 0.1, 0.25, 1.0);
    /// assert!(EASE.apply(I16F16::ONE / 2).dist(I16F16::lit("0.8024")) < 0.001);
    /// ```
    pub const fn cubic_bezier(x1: f32, y1: f32, x2: f32, y2: f32) -> Self {
        const fn x(value: f32) -> i32 {
            if value.is_sign_negative() { 0 } else { CssX::from_f32(value, CssX::ONE).to_bits() }
        }
        const fn y(value: f32) -> i32 {
            Q24::from_f32(value, CSS_Y_LIMIT).to_bits()
        }
        let shape = Shape::Steep(steep::css, [x(x1), y(y1), x(x2), y(y2)]);
        Self { shape, family: Family::CubicBezier, form: Form::Only }
    }

    /// The progress at the time `t`, which is held to 0..=1. NaN counts as 0.
    pub fn apply<S: Scalar>(&self, t: S) -> S {
        // Scaled first, so that an `f32` keeps the fine bits that matter where the curve is steep.
        let fine = t.saturating_mul(S::from_int(Q30::ONE.to_bits() / RAW_ONE));
        S::from_raw(match Q30::from_bits(fine.to_raw()) {
            t if t <= Q30::ZERO => 0,
            t if t >= Q30::ONE => RAW_ONE,
            t => self.between(0, RAW_ONE, Q32::fract_of(t).to_bits()),
        })
    }

    pub(super) const fn is_linear(&self) -> bool {
        matches!(self.shape, Shape::Linear)
    }

    /// Its table, which is empty if it has none.
    pub(super) const fn cells(&self) -> &'static [Cell] {
        if let Shape::Cells(cells) = self.shape { cells } else { &[] }
    }

    /// The raw number reached on the way from `from` to `to` at the Q32 time `t`. An overshoot saturates.
    #[inline(never)]
    pub(super) fn between(&self, from: i32, to: i32, t: u32) -> i32 {
        let t = Q32::from_bits(t);
        let progress = match &self.shape {
            _ if t == Q32::ZERO => return from,
            Shape::Linear => return toward(from, to, from.abs_diff(to) * t),
            Shape::Cells(cells) => cells::fine_progress(cells, t),
            Shape::Steep(solver, controls) => solver(t, controls),
        };
        match progress.floor() {
            0 => toward(from, to, from.abs_diff(to) * Q32::fract_of(progress)),
            _ if self.family.overshoots() => overshot(from, to, progress),
            ..0 => from,
            _ => to,
        }
    }

    pub(super) const fn identity(&self) -> (u8, u8, Controls) {
        let controls = if let Shape::Steep(_, controls) = self.shape { controls } else { [0; 4] };
        (self.family as u8, self.form as u8, controls)
    }
}

/// As [`Easing::between`], where `progress` is under 0 or at least 1.
#[cold]
fn overshot(from: i32, to: i32, progress: Q24) -> i32 {
    let span = from.abs_diff(to);
    let whole = i64::from(progress.floor()) * i64::from(span);
    let covered = whole + i64::from(span * Q32::fract_of(progress));
    saturate(i64::from(from) + if to < from { -covered } else { covered })
}

impl Default for Easing {
    fn default() -> Self {
        Self::LINEAR
    }
}

impl PartialEq for Easing {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Easing {}

impl Hash for Easing {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::num::{Q14, Q16};

    #[test]
    fn quick_progress_leaves_its_range_only_in_an_overshoot() {
        #[rustfmt::skip]
        let gentle = [
            Easing::SMOOTHSTEP,
            Easing::QUAD_IN, Easing::QUAD_OUT, Easing::QUAD_IN_OUT,
            Easing::CUBIC_IN, Easing::CUBIC_OUT, Easing::CUBIC_IN_OUT,
            Easing::QUART_IN, Easing::QUART_OUT, Easing::QUART_IN_OUT,
            Easing::QUINT_IN, Easing::QUINT_OUT, Easing::QUINT_IN_OUT,
            Easing::SINE_IN, Easing::SINE_OUT, Easing::SINE_IN_OUT,
            Easing::EXPO_IN, Easing::EXPO_OUT, Easing::EXPO_IN_OUT,
            Easing::BOUNCE_IN, Easing::BOUNCE_OUT, Easing::BOUNCE_IN_OUT,
        ];
        for easing in gentle {
            for (index, cell) in easing.cells().iter().enumerate() {
                for u in (0..Q14::ONE.to_bits()).map(Q14::from_bits) {
                    let progress = cell.quick_progress(u);
                    assert!(
                        (Q16::ZERO..=Q16::ONE).contains(&progress),
                        "{easing:?}, cell {index}, {u:?}"
                    );
                }
            }
        }
    }
}
