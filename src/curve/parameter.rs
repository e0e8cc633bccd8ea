//! Holding `t` to a curve's ends.

use crate::num::Scalar;

/// `t` held to 0..=1. NaN gives 0.
#[inline(always)]
pub(super) fn clamped<S: Scalar>(t: S) -> S {
    between_ends(t, S::ZERO, S::ONE, || t)
}

/// Picks an end for a `t` that is not between them.
#[inline(always)]
pub(super) fn between_ends<S: Scalar, T>(t: S, start: T, end: T, between: impl FnOnce() -> T) -> T {
    if t.is_fraction() {
        between()
    } else if t >= S::ONE {
        end
    } else {
        start
    }
}
