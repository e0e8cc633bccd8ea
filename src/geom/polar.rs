//! Between vectors and angles, with no divide and no root.

use super::{Angle, Point};
use crate::num::int::{Q30_ONE, headroom, mul_q16};

/// One in Q15, the format of quick unit vectors.
pub(crate) const Q15_ONE: i32 = 1 << 15;

/// A vector as a length and a direction.
#[derive(Clone, Copy)]
pub(crate) struct Polar {
    /// In the vector's own format, within 1 + 2^-21 of itself, and with a mean error under 2^-23.
    pub length: u32,
    /// Q15, within 2^-13. The zero vector points along +x.
    pub unit: Point,
}

/// One over a vector's length, within 2^-11 of itself: `digits * 2^(shift - 46)`, with `digits` up to 2^15.
#[derive(Clone, Copy)]
pub(crate) struct InverseLength {
    pub digits: i32,
    pub shift: u32,
}

/// Squares from 2^28 to 2^31 index [`INVERSE_ROOTS`] by their top bits.
const SQUARE_INDEX_SHIFT: u32 = 24;
const FIRST_SQUARE_INDEX: usize = 16;

/// Entry `i` is `2 / sqrt(16 + i)` in Q16, lowered a little so that interpolation errs both ways.
const INVERSE_ROOTS: [u16; 114] = {
    let mut table = [0; 114];
    let mut i = 0;
    while i < table.len() {
        let square = (FIRST_SQUARE_INDEX + i) as u64;
        let root = ((1 << 50) / square).isqrt();
        table[i] = ((root - root / (16 * square * square) + 128) >> 8) as u16;
        i += 1;
    }
    table
};

/// Q15 sines index [`ARCSINES`] by their top bits.
const SINE_INDEX_SHIFT: u32 = 9;

/// Entry `i` is the angle whose sine is `i / 64`, in quarters of an [`Angle`]'s step, to just past 45 degrees.
const ARCSINES: [u16; 47] = {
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

/// Reads between entries `index` and `index + 1`, by a `fraction` of `bits` bits.
#[inline(always)]
fn interpolate<const N: usize>(table: &[u16; N], index: usize, fraction: u32, bits: u32) -> i32 {
    let index = index.min(N - 2);
    let (low, high) = (i32::from(table[index]), i32::from(table[index + 1]));
    low + (((high - low) * fraction as i32) >> bits)
}

impl Polar {
    /// Projects the vector on a rough direction, whose error then counts only when squared.
    pub(crate) fn of(vector: Point) -> Self {
        Self::inline_of(vector).0
    }

    /// The length, the unit vector and the [`angle`](Self::angle), for less than the two calls cost.
    #[inline(never)]
    pub(crate) fn with_angle(vector: Point) -> (Self, Angle) {
        let polar = Self::inline_of(vector).0;
        (polar, polar.angle())
    }

    /// The unit vector and one over the length, which costs less than the length.
    #[inline(always)]
    pub(crate) fn unit_and_inverse(vector: Point) -> (Point, InverseLength) {
        let (polar, inverse) = Self::inline_of(vector);
        (polar.unit, inverse)
    }

    #[inline(always)]
    fn inline_of(vector: Point) -> (Self, InverseLength) {
        let (x, y) = (vector.x.unsigned_abs(), vector.y.unsigned_abs());
        if x | y == 0 {
            let none = InverseLength { digits: 0, shift: 0 };
            return (Self { length: 0, unit: Point::new(Q15_ONE, 0) }, none);
        }
        let shift = headroom(x | y);
        let (x, y) = (((x << shift) >> 2) as i32, ((y << shift) >> 2) as i32);
        let (short_x, short_y) = (x >> 15, y >> 15);
        let square = (short_x * short_x + short_y * short_y) as u32;
        let index = ((square >> SQUARE_INDEX_SHIFT) as usize).wrapping_sub(FIRST_SQUARE_INDEX);
        let inverse = interpolate(&INVERSE_ROOTS, index, (square >> 10) & 0x3fff, 14);
        let (rough_x, rough_y) = ((short_x * inverse) >> 14, (short_y * inverse) >> 14);

        // Half the excess of the rough direction's square, in Q24, is the excess of its length.
        let excess = (rough_x * rough_x + rough_y * rough_y - Q30_ONE) >> 7;
        let half = mul_q16(x, rough_x as u32) + mul_q16(y, rough_y as u32) + 1;
        let half = (half - (((half >> 14) * excess) >> 10)) as u32;
        let length = if shift < 4 { half << (3 - shift) } else { ((half >> (shift - 4)) + 1) >> 1 };
        let unit = |rough: i32, sign: i32| {
            let size = rough - ((rough * excess + (1 << 23)) >> 24);
            if sign < 0 { -size } else { size }
        };
        let unit = Point::new(unit(rough_x, vector.x), unit(rough_y, vector.y));
        (Self { length, unit }, InverseLength { digits: inverse, shift })
    }

    /// The direction, within 2 steps of an [`Angle`]. Exact on the axes and diagonals, and the same in every octant.
    #[inline(always)]
    pub(crate) fn angle(&self) -> Angle {
        let (x, y) = (self.unit.x.unsigned_abs(), self.unit.y.unsigned_abs());
        let sine = x.min(y);
        let quarters = interpolate(
            &ARCSINES,
            (sine >> SINE_INDEX_SHIFT) as usize,
            sine & 0x1ff,
            SINE_INDEX_SHIFT,
        );
        let from_axis = Angle::from_bits(((quarters + 2) >> 2) as u16);
        let from_axis = if x == y { Angle::EIGHTH_TURN } else { from_axis };
        let in_quadrant = if x < y { Angle::QUARTER_TURN - from_axis } else { from_axis };
        let in_half = if self.unit.x < 0 { Angle::HALF_TURN - in_quadrant } else { in_quadrant };
        if self.unit.y < 0 { -in_half } else { in_half }
    }
}

/// The odd terms of `sin(x * pi / 2)`, highest first, in Q30: a Taylor series, good to 2^-30 for `x` in 0..=1.
const SINE_SERIES: [i32; 7] =
    [61, 3_864, 172_272, 5_026_995, 85_569_306, 693_598_668, 1_686_629_713];

/// The sine, in Q30, within 2^-27. Exact on the axes.
pub(crate) fn sine(angle: Angle) -> i32 {
    let in_half = u32::from(angle.to_bits() & 0x7fff);
    let x = in_half.min(0x8000 - in_half) << 2;
    let series = SINE_SERIES.iter().fold(0, |sum, term| term - mul_q16(mul_q16(sum, x), x));
    let size = mul_q16(series, x).min(Q30_ONE);
    if angle.to_bits() < 0x8000 { size } else { -size }
}

/// The unit vector `(cos, sin)`, in Q30.
pub(crate) fn unit_vector(angle: Angle) -> Point {
    Point::new(sine(angle + Angle::QUARTER_TURN), sine(angle))
}

#[cfg(test)]
mod tests {
    use super::*;
    use core::f64::consts::TAU;

    #[test]
    fn polar_form_is_accurate_and_unbiased() {
        let mut rng = fastrand::Rng::with_seed(2);
        let (mut bias, mut angle_error, count) = (0.0, 0.0, 200_000);
        for _ in 0..count {
            let shift = rng.u32(..31);
            let (x, y) = (rng.i32(..) >> shift, rng.i32(..) >> shift);
            let polar = Polar::of(Point::new(x, y));
            let length = f64::from(x).hypot(f64::from(y));
            assert!(
                (f64::from(polar.length) - length).abs() <= 1.0 + length / f64::from(1 << 21),
                "{x} {y}"
            );
            if shift < 4 {
                bias += (f64::from(polar.length) / length - 1.0) * 31.0 / 4.0;
            }
            let steps = f64::from(y).atan2(f64::from(x)) / TAU * 65_536.0;
            let error = ((f64::from(polar.angle().to_bits()) - steps + 32_768.0)
                .rem_euclid(65_536.0)
                - 32_768.0)
                .abs();
            assert!(error <= 2.0, "{x} {y}: {error}");
            angle_error += error;
        }
        assert!((bias / f64::from(count)).abs() < 1.0 / f64::from(1 << 23), "{bias}");
        assert!(angle_error / f64::from(count) < 0.5, "{angle_error}");
    }

    #[test]
    fn every_unit_vector_is_accurate() {
        for bits in 0..=u16::MAX {
            let unit = unit_vector(Angle::from_bits(bits));
            let (sin, cos) = (f64::from(bits) / 65_536.0 * TAU).sin_cos();
            let bound = if bits % 0x4000 == 0 { 0.01 } else { 8.0 };
            assert!((f64::from(unit.x) - cos * f64::from(Q30_ONE)).abs() <= bound, "{bits}");
            assert!((f64::from(unit.y) - sin * f64::from(Q30_ONE)).abs() <= bound, "{bits}");
        }
    }
}
