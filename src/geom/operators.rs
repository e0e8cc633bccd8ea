//! The arithmetic of a [`Vec2`].

use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use fixed::types::I16F16;

use super::vec2::Vec2;
use crate::num::Scalar;
use crate::num::int::{div_round, mul_wide, saturate};

/// What scales a vector of `S`.
#[diagnostic::on_unimplemented(
    message = "a `Vec2` is scaled by a number of its own scalar, or by an `i32`",
    label = "this is another kind of number",
    note = "for fixed point, write `I16F16::lit(\"1.5\")` or `I16F16::from_num(x)`"
)]
pub trait Factor<S>: Copy {
    fn multiply(self, part: S) -> S;
    fn divide(self, part: S) -> S;
}

#[diagnostic::do_not_recommend]
impl<S: Scalar> Factor<S> for S {
    #[inline]
    fn multiply(self, part: S) -> S {
        part.saturating_mul(self)
    }

    #[inline]
    fn divide(self, part: S) -> S {
        part.saturating_div(self)
    }
}

/// An `I16F16` cannot hold every `i32`, so its bits are scaled instead.
#[diagnostic::do_not_recommend]
impl<S: Scalar> Factor<S> for i32 {
    #[inline]
    fn multiply(self, part: S) -> S {
        match S::IS_RAW {
            true => S::from_raw(saturate(mul_wide(part.to_raw(), self))),
            false => part.saturating_mul(S::from_int(self)),
        }
    }

    #[inline]
    fn divide(self, part: S) -> S {
        if !S::IS_RAW || self == 0 {
            return part.saturating_div(S::from_int(self));
        }
        let quotient = div_round(part.to_raw().into(), self.unsigned_abs());
        S::from_raw(saturate(if self < 0 { -quotient } else { quotient }))
    }
}

impl<S: Scalar> Add for Vec2<S> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.zip(other, S::saturating_add)
    }
}

impl<S: Scalar> Sub for Vec2<S> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, S::saturating_sub)
    }
}

impl<S: Scalar> Neg for Vec2<S> {
    type Output = Self;
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl<S: Scalar, F: Factor<S>> Mul<F> for Vec2<S> {
    type Output = Self;
    fn mul(self, factor: F) -> Self {
        self.map(|part| factor.multiply(part))
    }
}

/// As [`Scalar::saturating_div`], so dividing by 0 does not panic.
impl<S: Scalar, F: Factor<S>> Div<F> for Vec2<S> {
    type Output = Self;
    fn div(self, divisor: F) -> Self {
        self.map(|part| divisor.divide(part))
    }
}

macro_rules! factor_first {
    ($([$($generics:tt)*] $factor:ty, $scalar:ty;)*) => {$(
        impl<$($generics)*> Mul<Vec2<$scalar>> for $factor {
            type Output = Vec2<$scalar>;
            fn mul(self, vector: Vec2<$scalar>) -> Vec2<$scalar> {
                vector * self
            }
        }
    )*};
}

factor_first! {
    [] f32, f32;
    [] I16F16, I16F16;
    [S: Scalar] i32, S;
}

impl<S: Scalar> AddAssign for Vec2<S> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: Scalar> SubAssign for Vec2<S> {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl<S: Scalar, F: Factor<S>> MulAssign<F> for Vec2<S> {
    fn mul_assign(&mut self, factor: F) {
        *self = *self * factor;
    }
}

impl<S: Scalar, F: Factor<S>> DivAssign<F> for Vec2<S> {
    fn div_assign(&mut self, divisor: F) {
        *self = *self / divisor;
    }
}

impl<S: Scalar> Sum for Vec2<S> {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Add::add)
    }
}
