//! Follows a track in ROM.

#![no_std]
#![no_main]

board::main!(main);

fn main() {
    sizes::follow(sizes::TRACK);
}
