//! Start-up and exit alone.

#![no_std]
#![no_main]

board::main!(main);

fn main() {}
