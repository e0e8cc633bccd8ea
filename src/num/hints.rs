//! Work-arounds for the compiler. None changes a result. On a new compiler, time each with `cargo xtask cycles`.

/// Keeps later loads from moving above this point.
///
/// LLVM gathers ARM loads in the hope of merging them, and then runs out of registers. This saves the spills of a step.
#[inline(always)]
pub(crate) const fn finish_loads() {
    if cfg!(target_arch = "arm") {
        core::hint::black_box(());
    }
}

/// Marks a branch as seldom taken, so that the usual one runs straight through. That saves it a taken branch, which
/// refills the pipeline from ROM.
#[cold]
#[inline(always)]
pub(crate) const fn rarely() {}
