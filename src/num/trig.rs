//! Sines, and angles from sines and slopes. An angle is a `u16`, in 65,536ths of a turn.

use core::f64::consts::TAU;

use super::hints::rarely;
use super::int::{interpolate, mul_q16};
use super::{NoOverflow, Q, Q15, Q30, Reciprocal};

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

/// Entry `i` is the sine of `i` 256ths of a turn, in Q15.
static SINES: [u16; 65] = {
    let mut table = [0; 65];
    let mut i = 0;
    while i < table.len() {
        let radians = i as f64 / 256.0 * TAU;
        let (mut sine, mut term, mut odd) = (0.0, radians, 1.0);
        while odd < 19.0 {
            sine += term;
            term *= -radians * radians / ((odd + 1.0) * (odd + 2.0));
            odd += 2.0;
        }
        table[i] = Q15::constant(sine).to_bits() as u16;
        i += 1;
    }
    table
};

/// The cosine and the sine without their signs: within 2^-13, never over 1, and exact on the axes.
///
/// It takes the nearest of [`SINES`], and goes the rest of the way along the circle's tangent.
#[inline(always)]
pub(crate) fn unsigned_direction(angle: u16) -> [Q15; 2] {
    const RADIANS_IN_STEP: Q<21> = Q::constant(TAU / 65_536.0);
    // Doubling drops the half turns, and leaves a signed angle from the x axis.
    let from_axis = ((i32::from(angle) << 17) >> 17).unsigned_abs();
    let index = (from_axis + 128) / 256;
    let rest = RADIANS_IN_STEP.times((from_axis as i8).into());
    let entry = |index: u32| Q15::from_bits(SINES[index.min(64) as usize].into());
    let (cosine, sine) = (entry(64.minus(index)), entry(index));
    [cosine - sine.product(rest).rounded(), sine + cosine.product(rest).rounded()]
}

/// A vector's two sizes, with the signs of the quadrant that `angle` is in.
#[inline(always)]
pub(crate) fn with_signs_of(angle: u16, [x, y]: [i32; 2]) -> [i32; 2] {
    let past_half = |angle: u16, size: i32| if (angle as i16) < 0 { size.negated() } else { size };
    [past_half(angle.wrapping_add(QUARTER_TURN as u16), x), past_half(angle, y)]
}

/// The cosine and the sine, as [`unsigned_direction`] gives them.
#[inline(always)]
pub(crate) fn quick_direction(angle: u16) -> [Q15; 2] {
    with_signs_of(angle, unsigned_direction(angle).map(Q15::to_bits)).map(Q15::from_bits)
}

/// Entry `i` is the angle whose tangent is `i / 64`, in quarters of a step. It is summed by Euler's series.
static ARCTANGENTS: [u16; 66] = {
    let mut table = [0; 66];
    let mut i = 0;
    while i < table.len() {
        let slope = i as f64 / 64.0;
        let square = slope * slope;
        let (mut radians, mut term, mut even) = (0.0, slope / (1.0 + square), 2.0);
        while even < 99.0 {
            radians += term;
            term *= even / (even + 1.0) * square / (1.0 + square);
            even += 2.0;
        }
        table[i] = quarter_steps(radians);
        i += 1;
    }
    table
};

const fn quarter_steps(radians: f64) -> u16 {
    (radians / TAU * 262_144.0 + 0.5) as u16
}

/// The angle of the vector that has these sizes and signs, within 2 steps. It is exact on the axes and diagonals, and the
/// same in every octant. The zero vector gives 0.
#[inline(always)]
pub(crate) fn angle_of([x, y]: [u32; 2], are_negative: (bool, bool)) -> u16 {
    if x < y {
        in_octant(arctangent(x, y), true, are_negative)
    } else {
        in_octant(arctangent(y, x), false, are_negative)
    }
}

/// The same for a unit vector, which needs no quotient.
#[inline(always)]
pub(crate) fn angle_of_unit([x, y]: [Q15; 2], are_negative: (bool, bool)) -> u16 {
    let mut from_axis = arcsine(x.min(y));
    if x == y {
        rarely();
        from_axis = QUARTER_TURN / 2;
    }
    in_octant(from_axis, x < y, are_negative)
}

/// The angle that is this far from the nearest axis, which is y if it `is_steep`.
#[inline(always)]
fn in_octant(from_axis: u32, is_steep: bool, (is_x_negative, is_y_negative): (bool, bool)) -> u16 {
    let in_quadrant = if is_steep { QUARTER_TURN.minus(from_axis) } else { from_axis };
    let in_half = if is_x_negative { HALF_TURN.minus(in_quadrant) } else { in_quadrant };
    (if is_y_negative { in_half.wrapping_neg() } else { in_half }) as u16
}

/// The angle whose tangent is `rise / run`, up to 45 degrees.
///
/// A rough quotient picks an entry of [`ARCTANGENTS`]. The remainder is exact, and is small enough to divide roughly too.
#[inline(always)]
fn arctangent(rise: u32, run: u32) -> u32 {
    let Reciprocal { mantissa, shift } = Reciprocal::rough(run);
    let (rise, run) = (rise.mul_pow2(shift), run.mul_pow2(shift));
    // Raised by a quarter of an entry, so that the diagonal always finds its own.
    let index = (((rise >> 16) * mantissa) >> 23).plus(1) >> 2;
    let rest = rise.wrapping_sub(index.wrapping_mul(run / 64)) as i32;
    let beyond = (rest >> 12).times(mantissa as i32) >> 15;
    interpolate(&ARCTANGENTS, index as usize, beyond, 14).plus(2) as u32 / 4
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
        table[i] = quarter_steps(radians);
        i += 1;
    }
    table
};

/// The angle, up to 45 degrees, that has this sine.
#[inline(always)]
fn arcsine(sine: Q15) -> u32 {
    let sine = sine.to_bits() as u32;
    let (index, beyond) = (sine >> SINE_INDEX_SHIFT, sine % (1 << SINE_INDEX_SHIFT));
    let quarters = interpolate(&ARCSINES, index as usize, beyond as i32, SINE_INDEX_SHIFT);
    quarters.plus(2) as u32 / 4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cosines_are_accurate() {
        let mut total = 0.0;
        for bits in 0..=u16::MAX {
            let fraction = f64::from(bits) / 65_536.0;
            let (sine, cosine) = (fraction * TAU).sin_cos();
            for (found, exact) in quick_direction(bits).into_iter().zip([cosine, sine]) {
                let error = (f64::from(found.to_bits()) / 32_768.0 - exact).abs();
                assert!(error <= if bits % 0x4000 == 0 { 1e-12 } else { 1.0 / 8192.0 }, "{bits}");
                assert!(found.abs() <= Q15::ONE, "{bits}");
                total += error / 2.0;
            }
        }
        assert!(total / 65_536.0 < 1.0 / 32_768.0, "{total}");
    }

    #[test]
    fn angles_are_within_two_steps_and_exact_on_axes_and_diagonals() {
        let mut rng = fastrand::Rng::with_seed(8);
        for _ in 0..400_000 {
            let shift = rng.u32(..32);
            let [x, y] = [(); 2].map(|()| rng.u32(..) >> shift);
            let exact = f64::from(y).atan2(f64::from(x)) / TAU * 65_536.0;
            assert!((f64::from(angle_of([x, y], (false, false))) - exact).abs() <= 2.0, "{x} {y}");
            let size = x.max(1);
            assert_eq!(angle_of([size, 0], (true, false)), 0x8000);
            assert_eq!(angle_of([0, size], (false, true)), 0xc000);
            assert_eq!(angle_of([size, size], (true, true)), 0xa000);
        }
    }
}
