//! The formulas. Each takes a time that is more than 0, and gives the progress of its *in* form.
//!
//! The named ones are Robert Penner's, with the constants that easings.net gives them.

use crate::geom::Angle;
use crate::num::int::sqrt;
use crate::num::root::invert_rising_cubic;
use crate::num::trig::versine;
use crate::num::{NoOverflow, Q, Q16, Q24, Q32};

/// What tells one use of a formula from another. Each formula says how it reads them.
pub(super) type Parameters = [i32; 4];
pub(super) type Shape = fn(Q32, &Parameters) -> Q24;

/// `t` to the power of the first parameter.
pub(super) fn power(t: Q32, &[exponent, ..]: &Parameters) -> Q24 {
    (2..exponent).fold(t.squared(), |product, _| product * t).to()
}

pub(super) fn sine(t: Q32, _: &Parameters) -> Q24 {
    versine(t)
}

pub(super) fn circ(t: Q32, _: &Parameters) -> Q24 {
    let root = sqrt(u64::from(u32::MAX) + 1 - u64::from((t * t).to_bits()));
    Q24::ONE - Q16::from_bits(root as i32).to()
}

/// `2^(10t - 10)`.
pub(super) fn expo(t: Q32, _: &Parameters) -> Q24 {
    /// The terms in `x`, `-x²` and `x³` of `1 - 2^-x`: a minimax fit, within 10^-4 and exact at 0 and 1.
    const TERMS: [Q24; 3] =
        [Q::from_bits(11_604_421), Q::from_bits(3_880_567), Q::from_bits(664_754)];
    let halvings: Q16 = t.complement().to::<27>().times(10).to();
    let drop = TERMS.iter().rfold(Q24::ZERO, |sum, &term| (term - sum) * halvings.fract());
    Q::from_bits((Q24::ONE - drop).to_bits().div_pow2(halvings.floor() as u32))
}

/// `t³ - c t² (1 - t)`, where `c` is the first parameter, in Q24.
pub(super) fn back(t: Q32, &[pull, ..]: &Parameters) -> Q24 {
    let square = t.squared();
    let cube = square * t;
    cube.to() - Q24::from_bits(pull) * (square - cube)
}

/// [`expo`] times a cosine that peaks at the end. The first parameter is how many turns that makes, in Q16.
pub(super) fn elastic(t: Q32, parameters: &Parameters) -> Q24 {
    let turns = Q16::from_bits(parameters[0]) * t.complement();
    let cosine = Angle::from_bits(turns.fract().to_bits() as u16).quick_cosine();
    Q::from_bits(cosine.of_toward_zero(expo(t, parameters).to_bits()))
}

/// Three parabolas and half of a fourth, each twice as wide as the last.
pub(super) fn bounce(t: Q32, _: &Parameters) -> Q24 {
    let elevenths = t.to::<26>().times(11);
    let (take_off, landing) = match elevenths.floor() {
        0 => (0, 1),
        1..3 => (1, 3),
        3..7 => (3, 7),
        _ => (7, 15),
    };
    let (since, until) = (elevenths - Q::ONE.times(take_off), Q::ONE.times(landing) - elevenths);
    // The height is `since * until / 16`. Read as Q24 and Q32, their bits are 4 times the one and 1/64 of the other.
    Q24::from_bits(since.to_bits()) * Q32::from_bits(until.to_bits() as u32)
}

/// `3t² - 2t³`.
pub(super) fn smoothstep(t: Q32, _: &Parameters) -> Q24 {
    let square = t.squared();
    square.to() + (square - square * t).doubled().to()
}

/// A CSS curve's x is finer than its y, since where it is nearly upright a small error in x is a large one in y.
pub(super) type CssX = Q<27>;

/// The terms in `u`, `u²` and `u³` of a Bézier curve from 0 to 1 with these two controls.
#[inline(always)]
fn terms<const BITS: u32>(first: i32, second: i32) -> [Q<BITS>; 3] {
    let (first, second) = (Q::from_bits(first), Q::from_bits(second));
    let (linear, between) = (first.times(3), (second - first).times(3));
    [linear, between - linear, Q::ONE - between]
}

/// The y of a CSS curve where its x is `t`. The parameters are its control points, with x as [`CssX`] and y in Q24.
pub(super) fn css(t: Q32, &[x1, y1, x2, y2]: &Parameters) -> Q24 {
    let x: CssX = t.to();
    let u = invert_rising_cubic(terms(x1, x2), x);
    terms(y1, y2).iter().rfold(Q24::ZERO, |sum, &term| (term + sum) * u)
}
