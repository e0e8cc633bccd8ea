//! Arithmetic that is known not to overflow.
//!
//! A plain `+` links a panic and costs a branch wherever overflow checks are on, as they are in most GBA games. These
//! compile to the bare instruction, and assert under `cfg(curveride_checked)`, which the project's tests and fuzzers set.
//! So a `wrapping_*` call elsewhere in the crate is meant to wrap.

/// Operations whose result always fits the type.
pub(crate) trait NoOverflow: Copy {
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// For signed types.
    fn negated(self) -> Self;
    /// `self * 2^exponent`, for an exponent that is known only at run time.
    fn mul_pow2(self, exponent: u32) -> Self;
    /// `self / 2^exponent`, rounded down, for an exponent under the type's width.
    fn div_pow2(self, exponent: u32) -> Self;
    /// `self / N` rounded down, for a power of two. On signed numbers `/` rounds toward zero, in three more instructions.
    fn div_floor_by<const N: u32>(self) -> Self;
    /// `self / N` rounded to nearest, ties up, for a power of two from 2.
    fn div_round_by<const N: u32>(self) -> Self;
}

/// The wrapped `result` of an operation that should not have overflowed.
#[inline(always)]
#[cfg_attr(curveride_checked, track_caller)]
const fn checked<T: Copy>(result: T, fits: bool) -> T {
    assert!(fits, "arithmetic that cannot overflow did");
    result
}

/// Evaluates `$fits` only in a checked build, so that other builds call nothing from `core` but the wrapping intrinsics.
macro_rules! expecting {
    ($fits:expr, $result:expr) => {
        if cfg!(curveride_checked) { checked($result, $fits) } else { $result }
    };
}

/// Writes each operation as a `const fn` in a module named after the type, and as a method.
macro_rules! operations {
    ($module:ident, $type:ty: $($name:ident($a:ident $(, $b:ident: $other:ty)?) $body:block)*) => {
        #[doc = concat!("The `const` forms for `", stringify!($type), "`.")]
        pub(crate) mod $module {
            use super::checked;
            $(
                #[inline(always)]
                #[cfg_attr(curveride_checked, track_caller)]
                pub(crate) const fn $name($a: $type $(, $b: $other)?) -> $type $body
            )*
        }

        impl NoOverflow for $type {
            $(
                #[inline(always)]
                #[cfg_attr(curveride_checked, track_caller)]
                fn $name(self $(, $b: $other)?) -> Self {
                    $module::$name(self $(, $b)?)
                }
            )*

            #[inline(always)]
            fn div_floor_by<const N: u32>(self) -> Self {
                self >> const { exponent_of(N) }
            }

            #[inline(always)]
            #[cfg_attr(curveride_checked, track_caller)]
            fn div_round_by<const N: u32>(self) -> Self {
                (self >> const { exponent_of(N) - 1 }).plus(1) >> 1
            }
        }
    };
}

macro_rules! no_overflow {
    ($($module:ident: $type:ty),*) => {$(
        operations! { $module, $type:
            plus(a, b: $type) { expecting!(!a.overflowing_add(b).1, a.wrapping_add(b)) }
            minus(a, b: $type) { expecting!(!a.overflowing_sub(b).1, a.wrapping_sub(b)) }
            times(a, b: $type) { expecting!(!a.overflowing_mul(b).1, a.wrapping_mul(b)) }
            negated(a) { minus(0, a) }
            mul_pow2(a, exponent: u32) {
                expecting!(div_pow2(a.wrapping_shl(exponent), exponent) == a, a.wrapping_shl(exponent))
            }
            div_pow2(a, exponent: u32) { expecting!(exponent < <$type>::BITS, a.wrapping_shr(exponent)) }
        }
    )*};
}

no_overflow!(int32: i32, uint32: u32, int64: i64, uint64: u64, index: usize);

const fn exponent_of(power_of_two: u32) -> u32 {
    assert!(power_of_two.is_power_of_two());
    power_of_two.ilog2()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn divisions_round_as_named() {
        assert_eq!([-7, -6, 6, 7].map(i32::div_floor_by::<4>), [-2, -2, 1, 1]);
        assert_eq!([-7, -6, 5, 6].map(i32::div_round_by::<4>), [-2, -1, 1, 2]);
    }

    #[test]
    fn an_overflow_panics_only_in_a_checked_build() {
        let overflows: [fn() -> i32; 5] = [
            || i32::MAX.plus(1),
            || 0.minus(i32::MIN),
            || 0x4000_0000.times(2),
            || i32::MIN.negated(),
            || 1.mul_pow2(31),
        ];
        for overflow in overflows {
            let wrapped = std::panic::catch_unwind(overflow).ok();
            assert_eq!(wrapped, (!cfg!(curveride_checked)).then_some(i32::MIN));
        }
    }
}
