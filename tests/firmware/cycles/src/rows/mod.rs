//! The rows, one file an area.
//!
//! A row uses the public API, takes inputs that the optimiser cannot see, stores its results and
//! counts its own loop. Its work sits in an `#[inline(never)]` function, to be found in a disassembly.

#[cfg(feature = "peers")]
mod peers;

use crate::report::Row;

pub const AREAS: &[&[Row]] = &[
    #[cfg(feature = "peers")]
    peers::ROWS,
];
