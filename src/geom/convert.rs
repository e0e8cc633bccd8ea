//! Between a [`Vec2`] and other ways to write a point.

use super::vec2::Vec2;
use crate::num::Scalar;

macro_rules! vec2_from {
    ($($source:ty: $pattern:pat => $x:expr, $y:expr;)*) => {$(
        impl<S: Scalar> From<$source> for Vec2<S> {
            #[inline]
            fn from($pattern: $source) -> Self {
                Self::new($x, $y)
            }
        }
    )*};
}

vec2_from! {
    (S, S): (x, y) => x, y;
    (S, i32): (x, y) => x, S::from_int(y);
    (i32, S): (x, y) => S::from_int(x), y;
    (i32, i32): (x, y) => S::from_int(x), S::from_int(y);
    [S; 2]: [x, y] => x, y;
    [i32; 2]: [x, y] => S::from_int(x), S::from_int(y);
}

impl<S: Scalar> From<Vec2<S>> for (S, S) {
    fn from(vector: Vec2<S>) -> Self {
        (vector.x, vector.y)
    }
}

impl<S: Scalar> From<Vec2<S>> for [S; 2] {
    fn from(vector: Vec2<S>) -> Self {
        [vector.x, vector.y]
    }
}

#[cfg(feature = "mint")]
mod with_mint {
    use super::{Scalar, Vec2};

    vec2_from! {
        mint::Vector2<S>: mint::Vector2 { x, y } => x, y;
        mint::Point2<S>: mint::Point2 { x, y } => x, y;
    }

    impl<S: Scalar> From<Vec2<S>> for mint::Vector2<S> {
        fn from(Vec2 { x, y }: Vec2<S>) -> Self {
            Self { x, y }
        }
    }

    impl<S: Scalar> From<Vec2<S>> for mint::Point2<S> {
        fn from(Vec2 { x, y }: Vec2<S>) -> Self {
            Self { x, y }
        }
    }

    impl<S: Scalar> mint::IntoMint for Vec2<S> {
        type MintType = mint::Vector2<S>;
    }
}

#[cfg(feature = "embedded-graphics")]
mod with_embedded_graphics {
    use embedded_graphics_core::geometry::Point;

    use super::{Scalar, Vec2};

    vec2_from! {
        Point: Point { x, y } => S::from_int(x), S::from_int(y);
    }

    /// The nearest [pixel](Vec2::pixel).
    impl<S: Scalar> From<Vec2<S>> for Point {
        #[inline]
        fn from(vector: Vec2<S>) -> Self {
            vector.pixel().into()
        }
    }
}

/// Each conversion rounds to nearest and saturates.
#[cfg(feature = "agb")]
mod with_agb {
    use agb_fixnum::{Num, Vector2D};

    use super::{Scalar, Vec2};
    use crate::num::int::{clamp, round_shift, saturate};

    /// A number with `from` fraction bits in one with `to`, each of up to 32.
    #[inline(always)]
    fn rescaled(bits: i64, from: usize, to: usize) -> i64 {
        match from.checked_sub(to) {
            Some(fewer @ 1..) => round_shift(bits, fewer.min(63) as u32),
            _ => bits.saturating_mul(1 << to.abs_diff(from).min(62)),
        }
    }

    /// 2^N, for an `f32`.
    #[inline(always)]
    fn unit<S: Scalar, const N: usize>() -> S {
        (0..N).fold(S::ONE, |unit, _| unit.saturating_add(unit))
    }

    /// The scalar for a number with `N` fraction bits.
    #[inline(always)]
    fn from_bits<S: Scalar, const N: usize>(bits: i64) -> S {
        if S::IS_RAW {
            return S::from_raw(saturate(rescaled(bits, N, 16)));
        }
        // In halves, since a `u32` may be too much for an `i32`.
        let halves = [bits / 2, bits - bits / 2].map(|half| S::from_int(saturate(half)));
        halves[0].saturating_add(halves[1]).saturating_div(unit::<S, N>())
    }

    #[inline(always)]
    fn to_bits<S: Scalar, const N: usize>(value: S) -> i64 {
        if S::IS_RAW {
            return rescaled(value.to_raw().into(), 16, N);
        }
        let scaled = value.saturating_mul(unit::<S, N>());
        match scaled.nearest_int() {
            // Only a `u32` holds more, and an `f32` of that size is even.
            i32::MAX => match scaled.saturating_div(S::from_int(2)).nearest_int() {
                i32::MAX => i64::MAX,
                half => 2 * i64::from(half),
            },
            bits => bits.into(),
        }
    }

    macro_rules! conversions {
        ([$($generics:tt)*] $part:ty, $int:ty, $bits:tt, $to_int:path, $from_int:path) => {
            impl<S: Scalar, $($generics)*> From<Vector2D<$part>> for Vec2<S> {
                #[inline]
                fn from(Vector2D { x, y }: Vector2D<$part>) -> Self {
                    Vec2::new(x, y).map(|part| from_bits::<S, $bits>($to_int(part).into()))
                }
            }

            impl<S: Scalar, $($generics)*> From<Vec2<S>> for Vector2D<$part> {
                #[inline]
                fn from(vector: Vec2<S>) -> Self {
                    let held = |bits| clamp(bits, <$int>::MIN.into(), <$int>::MAX.into()) as $int;
                    let Vec2 { x, y } = vector.map(|part| $from_int(held(to_bits::<S, $bits>(part))));
                    Self { x, y }
                }
            }
        };
    }

    conversions!([] i32, i32, 0, core::convert::identity, core::convert::identity);
    conversions!([const N: usize] Num<i8, N>, i8, N, Num::to_raw, Num::from_raw);
    conversions!([const N: usize] Num<u8, N>, u8, N, Num::to_raw, Num::from_raw);
    conversions!([const N: usize] Num<i16, N>, i16, N, Num::to_raw, Num::from_raw);
    conversions!([const N: usize] Num<u16, N>, u16, N, Num::to_raw, Num::from_raw);
    conversions!([const N: usize] Num<i32, N>, i32, N, Num::to_raw, Num::from_raw);
    conversions!([const N: usize] Num<u32, N>, u32, N, Num::to_raw, Num::from_raw);
}
