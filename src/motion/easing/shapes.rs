//! The formulas. Each takes a Q32 time that is more than 0, and gives the Q24 progress of its *in* form.
//!
//! The named ones are Robert Penner's, with the constants that easings.net gives them.

use crate::geom::Angle;
use crate::num::Q24_ONE;
use crate::num::fraction::{mul_q32, quick_cosine, versine};
use crate::num::int::{mul_q16, sqrt};

/// Progress is in Q24, from -128 to 128.
pub(super) const PROGRESS_BITS: u32 = 24;
pub(super) const ONE: i32 = Q24_ONE as i32;

/// What tells one use of a formula from another.
pub(super) type Parameters = [i32; 4];
pub(super) type Shape = fn(u32, &Parameters) -> i32;

const fn progress(fraction: u32) -> i32 {
    (fraction >> (32 - PROGRESS_BITS)) as i32
}

/// `t` to the power of the first parameter.
pub(super) fn power(t: u32, &[exponent, ..]: &Parameters) -> i32 {
    progress((1..exponent).fold(t, |product, _| mul_q32(product, t)))
}

pub(super) fn sine(t: u32, _: &Parameters) -> i32 {
    versine(t) as i32
}

pub(super) fn circ(t: u32, _: &Parameters) -> i32 {
    let root_q16 = sqrt((1 << 32) - u64::from(mul_q32(t, t)));
    ONE.wrapping_sub((root_q16 << 8) as i32)
}

/// `2^(10t - 10)`.
pub(super) fn expo(t: u32, _: &Parameters) -> i32 {
    /// The terms in `x`, `-x²` and `x³` of `1 - 2^-x`, in Q24: a minimax fit, within 10^-4 and exact at 0 and 1.
    const TERMS: [u32; 3] = [11_604_421, 3_880_567, 664_754];
    let halvings_q16 = (t.wrapping_neg() >> 4).wrapping_mul(10) >> 12;
    let x = halvings_q16 & 0xffff;
    let drop = TERMS.iter().rfold(0, |sum, &term| mul_q16((term as i32).wrapping_sub(sum), x));
    ONE.wrapping_sub(drop) >> (halvings_q16 >> 16)
}

/// `t³ - c t² (1 - t)`, where `c` is the first parameter, in Q24.
pub(super) fn back(t: u32, &[pull, ..]: &Parameters) -> i32 {
    let square = mul_q32(t, t);
    let cube = mul_q32(square, t);
    progress(cube).wrapping_sub(mul_q32(pull as u32, square.wrapping_sub(cube)) as i32)
}

/// [`expo`] times a cosine that peaks at the end. The first parameter is how many turns that makes, in Q16.
pub(super) fn elastic(t: u32, parameters: &Parameters) -> i32 {
    let phase = Angle::from_bits(mul_q32(parameters[0] as u32, t.wrapping_neg()) as u16);
    let cosine = quick_cosine(phase);
    let size = mul_q16(expo(t, parameters), cosine.unsigned_abs() << 1);
    if cosine < 0 { size.wrapping_neg() } else { size }
}

/// Three parabolas and half of a fourth, each twice as wide as the last.
pub(super) fn bounce(t: u32, _: &Parameters) -> i32 {
    /// The time is counted in elevenths, in Q26. Squaring that gives Q20 of 1/16ths, which is Q24.
    const ELEVENTH: u32 = 1 << 26;
    let time = (t >> 6) * 11;
    let (take_off, landing) = match time / ELEVENTH {
        0 => (0, ELEVENTH),
        1..3 => (ELEVENTH, 3 * ELEVENTH),
        3..7 => (3 * ELEVENTH, 7 * ELEVENTH),
        _ => (7 * ELEVENTH, 15 * ELEVENTH),
    };
    mul_q32(time.wrapping_sub(take_off), landing.wrapping_sub(time)) as i32
}

/// `3t² - 2t³`.
pub(super) fn smoothstep(t: u32, _: &Parameters) -> i32 {
    let square = mul_q32(t, t);
    progress(square) + progress(square.wrapping_sub(mul_q32(square, t)) << 1)
}

/// A CSS curve's x is in Q27, since where it is nearly upright a small error in x is a large one in y.
pub(super) const CSS_X_BITS: u32 = 27;

/// The terms in `u`, `u²` and `u³` of a Bézier curve from 0 to `one`.
#[inline(always)]
fn terms(first: i32, second: i32, one: i32) -> [i32; 3] {
    let (first, between) = (first.wrapping_mul(3), second.wrapping_sub(first).wrapping_mul(3));
    [first, between.wrapping_sub(first), one.wrapping_sub(between)]
}

/// The y of a CSS curve where its x is `t`. The parameters are its control points.
///
/// It finds the curve's own parameter `u` a bit at a time, with no multiply: the cubic is rewritten for the half that holds
/// the answer, and doubled so that it keeps its precision.
pub(super) fn css(t: u32, &[x1, y1, x2, y2]: &Parameters) -> i32 {
    let [mut linear, mut square, mut cube] = terms(x1, x2, 1 << CSS_X_BITS);
    let mut rest = (t >> (32 - CSS_X_BITS)) as i32;
    // The 1 counts the bits: it leaves the low 16 when they are all found.
    let mut u: u32 = 1;
    while u >> 16 == 0 {
        (u, rest, square, cube) = (u << 1, rest << 1, square >> 1, cube >> 2);
        let beyond_half = rest.wrapping_sub(linear).wrapping_sub(square).wrapping_sub(cube);
        if beyond_half >= 0 {
            let moved_square = square.wrapping_add(cube.wrapping_mul(3));
            (u, rest, linear) =
                (u | 1, beyond_half, linear.wrapping_add(square).wrapping_add(moved_square));
            square = moved_square;
        }
    }
    terms(y1, y2, ONE).iter().rfold(0, |sum, term| mul_q16(term.wrapping_add(sum), u & 0xffff))
}
