//! This crate stands in for another release of the library.

extern crate self as curveride;

pub struct Piece;

pub mod __private {
    pub const RELEASE: &str = "99.0.0";

    pub const fn piece(_: [u32; 8]) -> crate::Piece {
        crate::Piece
    }

    pub const fn track(_: [u32; 4], _: &[crate::Piece]) {}
}

static LINE: () = curveride_macros::track!("M 0 0 H 9");

fn main() {}
