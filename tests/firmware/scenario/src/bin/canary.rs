//! Can panic and uses a float, so `cargo xtask no-panic` must find both, or it is blind.

#![no_std]
#![no_main]

use core::hint::black_box;

board::main!(main);

fn main() {
    black_box([1.0_f32, 2.0][black_box(0)] * black_box(3.0));
}
