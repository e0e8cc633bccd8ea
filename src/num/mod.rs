//! Numbers, and the integer kernels under them.
//!
//! A *raw* value is the bits of an `I16F16`: an `i32` in 1/65,536ths. Paths, tracks and motion are raw in both scalars.
//! Every other fixed-point format is a [`Q`] type. Shifts belong here, and in the code that packs stored pieces.

#[cfg(feature = "serde")]
pub(crate) mod bits;
mod checksum;
mod describe;
mod float;
pub(crate) mod fraction;
pub(crate) mod hints;
pub(crate) mod int;
pub(crate) mod no_overflow;
mod q;
mod reciprocal;
pub(crate) mod root;
pub(crate) mod scalar;
mod scalar_f32;
mod scalar_fixed;
mod scale;
mod spacing;
pub(crate) mod trig;
pub(crate) mod vector;

pub use checksum::Checksum;
pub(crate) use checksum::digest;
pub(crate) use describe::{Decimal, describe};
pub(crate) use float::Float;
pub(crate) use no_overflow::NoOverflow;
pub(crate) use q::{Q, Q14, Q15, Q16, Q24, Q30, Q32};
pub(crate) use reciprocal::Reciprocal;
pub(crate) use root::{Sample, find_root};
pub use scalar::Scalar;
pub(crate) use scalar::{Kernels, Q24_ONE};
pub(crate) use scale::Scale;
pub(crate) use spacing::Spacing;

/// One unit (a pixel, or all of `t`), raw.
pub(crate) const RAW_ONE: i32 = 1 << 16;

/// The largest coordinate and the longest track, raw: 32,767. A saturated conversion lands beyond it.
pub(crate) const RAW_LIMIT: i32 = 32_767 * RAW_ONE;
