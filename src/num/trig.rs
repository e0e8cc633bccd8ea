//! Sines and their inverse. An angle is a `u16`, in 65,536ths of a turn.

use super::int::{interpolate, mul_q16};
use super::{NoOverflow, Q15, Q16, Q24, Q30, Q32};

const QUARTER_TURN: u32 = 0x4000;
const HALF_TURN: u32 = 0x8000;

/// The odd terms of `sin(x * pi / 2)`, highest first, in Q30: a Taylor series, good to 2^-30 for `x` in 0..=1.
const SINE_SERIES: [i32; 7] =
    [61, 3_864, 172_272, 5_026_995, 85_569_306, 693_598_668, 1_686_629_713];

/// Within 2^-27, and exact on the axes.
#[inline(always)]
pub(crate) fn sine(angle: u16) -> Q30 {
    let in_half = u32::from(angle) % HALF_TURN;
    let x = in_half.min(HALF_TURN - in_half) * 4;
    let series = SINE_SERIES.iter().fold(0, |sum, term| term - mul_q16(mul_q16(sum, x), x));
    let size = Q30::from_bits(mul_q16(series, x)).min(Q30::ONE);
    if u32::from(angle) < HALF_TURN { size } else { -size }
}

/// The terms in `x²`, `-x⁴` and `x⁶` of `1 - cos(x * pi / 2)`: a minimax fit, within 10^-5 and exact at 0 and 1.
const VERSINE_TERMS: [Q24; 3] =
    [Q24::from_bits(20_695_058), Q24::from_bits(4_238_224), Q24::from_bits(320_382)];

/// One minus the cosine of a fraction of a quarter turn, within 2^-16.
#[inline(always)]
pub(crate) fn versine(fraction: Q32) -> Q24 {
    let [second, fourth, sixth] = VERSINE_TERMS;
    let square = fraction.squared();
    // The smaller the term, the fewer bits of the square it needs.
    let short: Q16 = square.to();
    let inner = fourth - sixth.to::<21>().mul_unsigned(short);
    (second - inner * short) * square.to::<24>()
}

/// Within 2^-13 and exact on the axes, from four short multiplies.
#[inline]
pub(crate) fn quick_cosine(angle: u16) -> Q15 {
    let [second, fourth, sixth] = VERSINE_TERMS.map(Q24::rounded::<15>);
    let from_zero = i32::from(angle as i16).unsigned_abs();
    let from_axis = from_zero.min(HALF_TURN.minus(from_zero));
    let x = Q15::from_bits((from_axis * 2) as i32);
    let times = |a: Q15, b: Q15| a.product(b).rounded::<15>();
    let square = times(x, x);
    let size = Q15::ONE - times(second - times(fourth - times(sixth, square), square), square);
    if from_zero <= QUARTER_TURN { size } else { -size }
}

/// Q15 sines index [`ARCSINES`] by their top bits.
const SINE_INDEX_SHIFT: u32 = 9;

/// Entry `i` is the angle whose sine is `i / 64`, in quarters of a step, to just past 45 degrees.
static ARCSINES: [u16; 47] = {
    let mut table = [0; 47];
    let mut i = 0;
    while i < table.len() {
        let sine = i as f64 / 64.0;
        let (mut radians, mut term, mut odd) = (0.0, sine, 1.0);
        while odd < 99.0 {
            radians += term / odd;
            term *= sine * sine * odd / (odd + 1.0);
            odd += 2.0;
        }
        table[i] = (radians / core::f64::consts::TAU * 262_144.0 + 0.5) as u16;
        i += 1;
    }
    table
};

/// The angle, up to 45 degrees, that has this sine.
#[inline(always)]
pub(crate) fn arcsine(sine: Q15) -> u16 {
    let sine = sine.to_bits() as u32;
    let index = (sine >> SINE_INDEX_SHIFT) as usize;
    let quarters = interpolate(&ARCSINES, index, sine % (1 << SINE_INDEX_SHIFT), SINE_INDEX_SHIFT);
    ((quarters + 2) >> 2) as u16
}

#[cfg(test)]
mod tests {
    use super::*;
    use core::f64::consts::{FRAC_PI_2, TAU};

    #[test]
    fn cosines_are_accurate() {
        let mut total = 0.0;
        for bits in 0..=u16::MAX {
            let fraction = f64::from(bits) / 65_536.0;
            let cosine = f64::from(quick_cosine(bits).to_bits()) / 32_768.0;
            let error = (cosine - (fraction * TAU).cos()).abs();
            assert!(error <= if bits % 0x4000 == 0 { 1e-12 } else { 1.0 / 8192.0 }, "{bits}");
            total += error;
            let versine = versine(Q32::from_bits(u32::from(bits) << 16));
            let versine = f64::from(versine.to_bits()) / f64::from(1 << 24);
            assert!(
                (versine - 1.0 + (fraction * FRAC_PI_2).cos()).abs() <= 1.0 / 65_536.0,
                "{bits}"
            );
        }
        assert!(total / 65_536.0 < 1.0 / 32_768.0, "{total}");
    }
}
