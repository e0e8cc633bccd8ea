//! The games without their graphics: buttons go in, and the places of things come out.
//!
//! Nothing here touches the hardware, and curveride gives the same bits everywhere, so a desktop
//! plays exactly the game that the console does.

#![no_std]

pub mod hills;
pub mod park;
pub mod shooter;

/// The screen's width, in pixels.
pub const WIDTH: i32 = 240;
/// The screen's height, in pixels.
pub const HEIGHT: i32 = 160;

/// The buttons that are held down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Buttons {
    /// -1 for left, 1 for right.
    pub x: i32,
    /// -1 for up, 1 for down.
    pub y: i32,
    pub a: bool,
    pub start: bool,
}
