//! Work-arounds for the compiler. None changes a result. On a new compiler, time each with `cargo xtask cycles`.

/// Marks a branch as seldom taken, so that the usual one runs straight through. That saves it a taken branch, which
/// refills the pipeline from ROM.
#[cold]
#[inline(always)]
pub(crate) const fn rarely() {}
