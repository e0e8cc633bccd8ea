//! `f32` as a scalar. It keeps to `+ - * /` and the square root, which IEEE 754 fixes to the bit.

use super::scalar::{AngleUnit, Kernels, Q24_ONE};
use super::{Q30, RAW_ONE, Scalar};

const Q30_ONE: f32 = Q30::ONE.to_bits() as f32;

/// The largest `f32` under a half. Adding it and truncating rounds to nearest; adding 0.5 would round twice.
const ALMOST_HALF: f32 = 0.499_999_97;

/// The bits of the one NaN that is saved.
const QUIET_NAN: i32 = 0x7fc0_0000;

/// Powers of two that bring any vector to a size whose squares neither overflow nor vanish.
const HUGE: f32 = (1_u128 << 60) as f32;
const RESCALE: f32 = (1_u128 << 100) as f32;

#[inline(always)]
fn ready_to_truncate(value: f32) -> f32 {
    value + ALMOST_HALF.copysign(value)
}

#[inline(always)]
fn finite(value: f32) -> f32 {
    value.clamp(f32::MIN, f32::MAX)
}

/// The vector at a safe size, its length at that size, and the factor that restores it.
fn rescaled([x, y]: [f32; 2]) -> ([f32; 2], f32, f32) {
    let (x, y) = (finite(x), finite(y));
    let size = x.abs() + y.abs();
    let factor = if size > HUGE {
        RESCALE
    } else if size < 1.0 / HUGE {
        1.0 / RESCALE
    } else {
        1.0
    };
    let (x, y) = (x / factor, y / factor);
    ([x, y], libm::sqrtf(x * x + y * y), factor)
}

impl Scalar for f32 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    #[inline]
    fn from_int(whole: i32) -> Self {
        whole as f32
    }

    #[inline]
    fn from_ratio(numerator: i32, denominator: i32) -> Self {
        (numerator as f32).saturating_div(denominator as f32)
    }

    #[inline]
    fn saturating_add(self, other: Self) -> Self {
        finite(self + other)
    }

    #[inline]
    fn saturating_sub(self, other: Self) -> Self {
        finite(self - other)
    }

    #[inline]
    fn saturating_mul(self, other: Self) -> Self {
        finite(self * other)
    }

    #[inline]
    fn saturating_div(self, other: Self) -> Self {
        // Adding 0 turns -0 into +0.
        if self == 0.0 { 0.0 } else { finite(self / (other + 0.0)) }
    }
}

impl Kernels for f32 {
    type Wide = f32;

    const IS_RAW: bool = false;

    #[cfg_attr(not(compact), inline(always))]
    fn to_raw(self) -> i32 {
        ready_to_truncate(self * RAW_ONE as f32) as i32
    }

    #[cfg_attr(not(compact), inline(always))]
    fn from_raw(raw: i32) -> Self {
        raw as f32 / RAW_ONE as f32
    }

    fn to_word(self) -> i32 {
        if self.is_nan() { QUIET_NAN } else { self.to_bits() as i32 }
    }

    #[cfg(feature = "serde")]
    fn from_word(word: i32) -> Self {
        Self::from_bits(word as u32)
    }

    #[inline]
    fn from_q24(fraction: u32) -> Self {
        fraction as f32 / Q24_ONE as f32
    }

    #[inline]
    fn is_finite(self) -> bool {
        f32::is_finite(self)
    }

    #[inline(always)]
    fn is_fraction(self) -> bool {
        0.0 < self && self < 1.0
    }

    #[inline]
    fn nearest_int(self) -> i32 {
        let whole = self as i32;
        let rest = self - whole as f32;
        whole.saturating_add(i32::from(rest >= 0.5) - i32::from(rest < -0.5))
    }

    #[inline]
    fn third(self) -> Self {
        self / 3.0
    }

    #[inline(always)]
    fn widen(self) -> f32 {
        self
    }

    #[inline(always)]
    fn narrow(wide: f32) -> Self {
        wide
    }

    #[inline]
    fn halve(wide: f32) -> f32 {
        wide / 2.0
    }

    #[inline]
    fn scale(wide: f32, factor: Self) -> f32 {
        wide * factor
    }

    fn interpolate(from: Self, to: Self, t: Self) -> Self {
        let plain = from + (to - from) * t;
        if t == 1.0 {
            to
        } else if plain.is_finite() {
            plain
        } else {
            finite((from / 2.0 + (to / 2.0 - from / 2.0) * t) * 2.0)
        }
    }

    #[inline]
    fn quadratic([from, control, to]: [Self; 3], t: Self) -> Self {
        let (first, second) = (control - from, to - control);
        from + ((second - first) * t + 2.0 * first) * t
    }

    #[inline]
    fn cubic([from, control1, control2, to]: [Self; 4], t: Self) -> Self {
        let (first, second) = (3.0 * (control1 - from), 3.0 * (control2 - control1));
        from + (((to - from - second) * t + (second - first)) * t + first) * t
    }

    fn length(vector: [Self; 2]) -> Self {
        let (_, length, factor) = rescaled(vector);
        finite(length * factor)
    }

    fn dot(a: [Self; 2], b: [Self; 2]) -> Self {
        let plain = a[0] * b[0] + a[1] * b[1];
        if plain.is_finite() {
            return plain;
        }
        let ((a, _, a_factor), (b, _, b_factor)) = (rescaled(a), rescaled(b));
        finite((a[0] * b[0] + a[1] * b[1]) * a_factor * b_factor)
    }

    fn cross(a: [Self; 2], [x, y]: [Self; 2]) -> Self {
        Self::dot(a, [y, -x])
    }

    fn normalized(vector: [Self; 2]) -> [Self; 2] {
        let ([x, y], length, _) = rescaled(vector);
        if length > 0.0 { [x / length, y / length] } else { [0.0; 2] }
    }

    fn rotated(vector: [Self; 2], cosine: Q30, sine: Q30) -> [Self; 2] {
        let [cosine, sine] = [cosine, sine].map(|part| part.to_bits() as f32 / Q30_ONE);
        [Self::dot(vector, [cosine, -sine]), Self::dot(vector, [sine, cosine])]
    }

    fn direction([x, y]: [f32; 2]) -> [i32; 2] {
        let (x, y) = (finite(x), finite(y));
        let size = if x.abs() > y.abs() { x.abs() } else { y.abs() };
        [x, y].map(|part| (part / size * Q30_ONE) as i32)
    }

    #[inline]
    fn to_angle(self, unit: AngleUnit) -> u16 {
        let turns = self / unit.per_turn;
        let fraction = turns - (turns as i32) as f32;
        // Beyond an `i32` every `f32` is a whole number of turns.
        if fraction.abs() < 1.0 { fraction.to_raw() as u16 } else { 0 }
    }

    #[cfg(feature = "defmt")]
    fn log(self, formatter: defmt::Formatter<'_>) {
        defmt::write!(formatter, "{=f32}", self);
    }
}
