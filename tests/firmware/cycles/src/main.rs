//! Counts the Game Boy Advance's cycles for each row of `cargo xtask cycles`.
//!
//! To add a row, write a function in one of the files of `rows/` and list it in that file's `ROWS`.

#![no_std]
#![no_main]

mod fleet;
mod report;
mod route;
mod rows;
mod stack;
mod stopwatch;
mod tracks;

board::main!(main);

fn main() {
    report::route();
    // The peers come last. Their heap leaves the other rows too little stack, so a ROM that has them runs only them.
    let first = if cfg!(feature = "peers") { rows::AREAS.len() - 1 } else { 0 };
    rows::AREAS[first..].iter().copied().flatten().for_each(report::Row::run);
}
