//! The rows, one file an area.
//!
//! A row uses the public API, takes inputs that the optimiser cannot see, stores its results and
//! counts its own loop. Its work sits in an `#[inline(never)]` function, to be found in a disassembly.

mod bake;
mod body;
mod carried;
mod dive;
mod follow;
mod motion;
#[cfg(feature = "peers")]
mod peers;
mod queries;
mod stage;
mod terrain;
mod values;
mod wave;

use crate::report::Row;

pub const AREAS: &[&[Row]] = &[
    follow::ROWS,
    carried::ROWS,
    wave::ROWS,
    bake::ROWS,
    queries::ROWS,
    motion::ROWS,
    stage::ROWS,
    dive::ROWS,
    values::ROWS,
    terrain::ROWS,
    body::ROWS,
    #[cfg(feature = "peers")]
    peers::ROWS,
];
