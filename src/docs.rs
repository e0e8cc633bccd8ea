//! Runs the Rust blocks of the README and of the pages under `docs/` as doctests.

#[doc = include_str!("../docs/motion.md")]
mod motion {}

#[doc = include_str!("../docs/queries.md")]
mod queries {}

#[doc = include_str!("../docs/determinism.md")]
mod determinism {}

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("../docs/paths.md")]
mod paths {}

#[doc = include_str!("../docs/cortex-m.md")]
mod cortex_m {}

#[doc = include_str!("../docs/coming-from.md")]
mod coming_from {}

#[doc = include_str!("../docs/terrain.md")]
mod terrain {}

#[doc = include_str!("../docs/routes.md")]
mod routes {}

#[doc = include_str!("../docs/recipes.md")]
mod recipes {}
