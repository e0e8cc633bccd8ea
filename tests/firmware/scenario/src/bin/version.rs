//! Prints the first line of `hashes.txt`.

#![no_std]
#![no_main]

board::main!(main);

fn main() {
    board::println!("MOTION_VERSION {}", curveride::MOTION_VERSION);
}
