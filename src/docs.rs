//! Runs the Rust blocks of the pages under `docs/` as doctests.

#[doc = include_str!("../docs/motion.md")]
mod motion {}

#[doc = include_str!("../docs/queries.md")]
mod queries {}

#[doc = include_str!("../docs/determinism.md")]
mod determinism {}
