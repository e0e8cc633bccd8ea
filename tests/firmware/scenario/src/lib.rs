//! The scenario that `cargo test` runs, built for a machine with no standard library.

#![no_std]

#[path = "../../../scenario/mod.rs"]
mod scenario;

pub use scenario::{Area, Number, areas};

/// Runs the areas and prints their lines of `hashes.txt`, with no formatting code: that can panic.
pub fn report<S: Number>(areas: &[Area]) {
    for area in areas {
        let hash = area.hash();
        for word in [area.name, " ", S::NAME, " "] {
            board::print(word);
        }
        for shift in (0..u32::BITS).step_by(4).rev() {
            board::put(b"0123456789abcdef"[(hash >> shift & 0xF) as usize]);
        }
        board::print("\n");
    }
}
