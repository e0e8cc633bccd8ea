//! The colours. A GIF shows these and their fades exactly, and any other approximately.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

/// An opaque colour: `Color::new(red, green, blue)`.
pub type Color = Rgb888;

/// What a new canvas is filled with.
pub const BACKGROUND: Color = Color::new(0x16, 0x1a, 0x2b);
/// Just off the background, for panels and grids.
pub const PANEL: Color = Color::new(0x23, 0x29, 0x42);
/// Guides and handles.
pub const FAINT: Color = Color::new(0x56, 0x60, 0x8a);
/// Text.
pub const INK: Color = Color::new(0xe4, 0xe8, 0xf7);
/// An accent.
pub const CYAN: Color = Color::new(0x4f, 0xd6, 0xe8);
/// An accent.
pub const ORANGE: Color = Color::new(0xff, 0x9e, 0x5e);
/// An accent.
pub const GREEN: Color = Color::new(0x8f, 0xdc, 0x7a);
/// An accent.
pub const PINK: Color = Color::new(0xff, 0x7a, 0xb6);
/// An accent.
pub const YELLOW: Color = Color::new(0xff, 0xdc, 0x6b);
/// An accent.
pub const VIOLET: Color = Color::new(0xb4, 0x96, 0xff);
/// An accent.
pub const BLUE: Color = Color::new(0x66, 0x9c, 0xff);
/// An accent.
pub const RED: Color = Color::new(0xf5, 0x5d, 0x68);

const ACCENTS: [Color; 8] = [CYAN, ORANGE, GREEN, PINK, YELLOW, VIOLET, BLUE, RED];

/// A different accent for each of eight things in a row, and then round again.
pub fn accent(index: usize) -> Color {
    ACCENTS[index % ACCENTS.len()]
}

/// Red, green and blue.
pub fn channels(color: Color) -> [u8; 3] {
    [color.r(), color.g(), color.b()]
}

/// `color` faded into the background: all of it at a `strength` of 1, and none at 0.
pub fn fade(color: Color, strength: f32) -> Color {
    let mix = |channel: fn(&Color) -> u8| {
        let (from, to) = (f32::from(channel(&BACKGROUND)), f32::from(channel(&color)));
        (from + (to - from) * strength.clamp(0.0, 1.0)).round() as u8
    };
    Color::new(mix(Color::r), mix(Color::g), mix(Color::b))
}

/// The colours of a GIF, fewer than 256: fades for anti-aliased edges, and a coarse cube for the rest.
pub(crate) fn gif_colors() -> Vec<Color> {
    const FADE_STEPS: u8 = 12;
    const CUBE_LEVELS: [u8; 5] = [0, 64, 128, 192, 255];

    let mut colors = vec![BACKGROUND, PANEL];
    for color in [FAINT, INK].into_iter().chain(ACCENTS) {
        let strengths = (1..=FADE_STEPS).map(|step| f32::from(step) / f32::from(FADE_STEPS));
        colors.extend(strengths.map(|strength| fade(color, strength)));
    }
    for red in CUBE_LEVELS {
        for green in CUBE_LEVELS {
            colors.extend(CUBE_LEVELS.map(|blue| Color::new(red, green, blue)));
        }
    }
    colors
}
