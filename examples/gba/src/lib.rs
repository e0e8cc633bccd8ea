//! What the games share: buttons, backgrounds, text and turning sprites.

#![no_std]

extern crate alloc;

pub mod sprites;
pub mod text;

use core::array;

use agb::display::tile_data::TileData;
use agb::display::tiled::{RegularBackground, RegularBackgroundSize, TileFormat};
use agb::display::{HEIGHT, Priority, Rgb, Rgb15};
use agb::input::{Button, ButtonState};
use rules::Buttons;

/// The width and height of a background, in tiles.
const BACKGROUND_TILES: usize = 32;

/// Reads the buttons.
pub fn buttons() -> Buttons {
    let state = ButtonState::current();
    let axis = |less, more| i32::from(state.is_pressed(more)) - i32::from(state.is_pressed(less));
    Buttons {
        x: axis(Button::Left, Button::Right),
        y: axis(Button::Up, Button::Down),
        a: state.is_pressed(Button::A),
        start: state.is_pressed(Button::Start),
    }
}

/// An empty background, 256 pixels each way.
pub fn blank(priority: Priority) -> RegularBackground {
    RegularBackground::new(priority, RegularBackgroundSize::Background32x32, TileFormat::FourBpp)
}

/// A background with a picture at its top left, `copies` times, one below another.
pub fn background(priority: Priority, picture: &TileData, copies: usize) -> RegularBackground {
    let mut background = blank(priority);
    let rows = picture.tile_settings.chunks(picture.width).cycle();
    for (y, row) in rows.take(BACKGROUND_TILES.min(picture.height * copies)).enumerate() {
        for (x, &tile) in row.iter().enumerate() {
            background.set_tile((x as i32, y as i32), &picture.tiles, tile);
        }
    }
    background
}

/// The colour behind each line of the screen: dusk.
pub fn sky() -> [Rgb15; HEIGHT as usize] {
    const HORIZON: usize = 90;
    array::from_fn(|y| {
        let y = y.min(HORIZON);
        let mix = |top: usize, low: usize| ((top * (HORIZON - y) + low * y) / HORIZON) as u8;
        Rgb::new(mix(48, 255), mix(56, 176), mix(128, 152)).to_rgb15()
    })
}
