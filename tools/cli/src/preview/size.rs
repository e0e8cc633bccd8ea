//! The size of a preview, in pixels.

pub const WIDTH: u16 = 720;
pub const HEIGHT: u16 = 480;
