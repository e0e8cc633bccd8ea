//! The row `bake-random-iwram`. It has a ROM of its own, since `bake-in-iwram.ld` moves the bake for a whole program.

#![no_std]
#![no_main]
#![allow(dead_code, reason = "it uses a part of each module of the main ROM")]

#[path = "../rows/bake.rs"]
mod bake;
#[path = "../report.rs"]
mod report;
#[path = "../route.rs"]
mod route;
#[path = "../stack.rs"]
mod stack;
#[path = "../stopwatch.rs"]
mod stopwatch;

board::main!(main);

fn main() {
    report::Row::at_most("bake-random-iwram", 87_300, bake::mean_random_bake).run();
}
