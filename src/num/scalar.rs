//! The two number types, behind one trait.

use core::fmt::Debug;
use core::ops::{Add, Neg, Sub};

use super::Q30;

/// A number that curves are made of: `f32` or [`I16F16`](crate::I16F16). It is sealed.
///
/// Its few methods let one piece of game code serve both. With a concrete type, use that type's own operators.
///
/// ```
/// use curveride::{I16F16, Scalar};
///
/// fn progress<S: Scalar>(frame: i32) -> S {
///     S::from_ratio(frame, 100)
/// }
/// assert_eq!(progress::<f32>(25), 0.25);
/// assert_eq!(progress::<I16F16>(25), 0.25);
/// ```
#[expect(private_bounds, reason = "the kernels seal the trait and stay free to change")]
#[diagnostic::on_unimplemented(
    message = "curveride's numbers are `f32` or `I16F16`, and this is neither",
    label = "expected `f32` or `I16F16`",
    note = "write `2.0` for an `f32`, or `I16F16::from_num(2)` for fixed point"
)]
pub trait Scalar: Kernels + Copy + Debug + Default + PartialOrd + Send + Sync + 'static {
    /// 0.
    const ZERO: Self;
    /// 1.
    const ONE: Self;

    /// The value nearest to `whole`.
    fn from_int(whole: i32) -> Self;
    /// The value nearest to `numerator / denominator`. Dividing by 0 works as in [`saturating_div`](Self::saturating_div).
    fn from_ratio(numerator: i32, denominator: i32) -> Self;
    /// The sum, held to the type's finite range.
    #[must_use]
    fn saturating_add(self, other: Self) -> Self;
    /// The difference, held to the type's finite range.
    #[must_use]
    fn saturating_sub(self, other: Self) -> Self;
    /// The product, rounded to nearest and held to the type's finite range.
    #[must_use]
    fn saturating_mul(self, other: Self) -> Self;
    /// The quotient, rounded to nearest and held to the type's finite range. Dividing by 0 gives the largest value of
    /// `self`'s sign, and `0 / 0` is 0.
    #[must_use]
    fn saturating_div(self, other: Self) -> Self;
}

/// Fractions of `t` are passed in Q24, which is all that an `f32` holds.
pub(crate) const Q24_ONE: u32 = 1 << 24;

/// How many of a unit of angle make a turn, for each scalar's arithmetic.
#[derive(Clone, Copy)]
pub(crate) struct AngleUnit {
    pub per_turn: f32,
    /// The reciprocal, in Q32.
    pub turns_q32: i64,
}

/// What each scalar does in its own way. No kernel panics or wraps, whatever the input.
pub(crate) trait Kernels: Copy {
    /// The same number with room for sums of a few hundred of them.
    type Wide: Copy
        + Default
        + PartialOrd
        + Add<Output = Self::Wide>
        + Sub<Output = Self::Wide>
        + Neg<Output = Self::Wide>;

    /// Whether its own bits are the raw number.
    const IS_RAW: bool;

    /// Rounds to nearest and saturates. NaN gives 0.
    fn to_raw(self) -> i32;
    fn from_raw(raw: i32) -> Self;
    /// Its own bits, as saved and checksummed. Every NaN gives the same ones, since machines differ in theirs.
    fn to_word(self) -> i32;
    #[cfg(feature = "serde")]
    fn from_word(word: i32) -> Self;
    fn from_q24(fraction: u32) -> Self;
    fn is_finite(self) -> bool;
    /// Whether it is between 0 and 1. It may count 0 in, if a product with that is always 0.
    fn is_fraction(self) -> bool;
    /// The nearest whole number, ties up.
    fn nearest_int(self) -> i32;
    fn third(self) -> Self;

    fn widen(self) -> Self::Wide;
    fn narrow(wide: Self::Wide) -> Self;
    fn halve(wide: Self::Wide) -> Self::Wide;
    /// For a `factor` of 0 to 1, or else a `wide` that is the difference of two scalars.
    fn scale(wide: Self::Wide, factor: Self) -> Self::Wide;

    /// `from + (to - from) * t` for any `t`, exact at 0 and 1. Only the result saturates.
    fn interpolate(from: Self, to: Self, t: Self) -> Self;

    /// One axis of a quadratic Bézier curve, for a `t` that [is a fraction](Self::is_fraction).
    fn quadratic(points: [Self; 3], t: Self) -> Self;
    /// One axis of a cubic Bézier curve, for a `t` that [is a fraction](Self::is_fraction).
    fn cubic(points: [Self; 4], t: Self) -> Self;

    // Vectors are `[x, y]`.
    fn length(vector: [Self; 2]) -> Self;
    fn dot(a: [Self; 2], b: [Self; 2]) -> Self;
    fn cross(a: [Self; 2], b: [Self; 2]) -> Self;
    fn normalized(vector: [Self; 2]) -> [Self; 2];
    fn rotated(vector: [Self; 2], cosine: Q30, sine: Q30) -> [Self; 2];
    /// An integer vector that points the same way.
    fn direction(vector: [Self::Wide; 2]) -> [i32; 2];
    /// In 65,536ths of a turn.
    fn to_angle(self, unit: AngleUnit) -> u16;

    #[cfg(feature = "defmt")]
    fn log(self, formatter: defmt::Formatter<'_>);
}
