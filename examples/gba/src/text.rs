//! Lines of text on a background.

use alloc::string::ToString;
use core::fmt::Display;

use agb::display::tile_data::TileData;
use agb::display::tiled::RegularBackground;
use agb::display::{GraphicsFrame, Priority};

const COLUMNS: usize = 30;
const ROWS: usize = 20;

/// A screen of characters, in front of everything else.
pub struct Text {
    /// A tile for each character from the space to `_`. `*` is a heart and `$` a coin.
    font: &'static TileData,
    background: RegularBackground,
    /// What is there now. Setting a tile is slow, so only those that change are set.
    shown: [[u8; COLUMNS]; ROWS],
}

impl Text {
    pub fn new(font: &'static TileData) -> Self {
        let mut background = crate::blank(Priority::P0);
        // This keeps the top row off the edge of the screen.
        background.set_scroll_pos((0, -2));
        Self { font, background, shown: [[b' '; COLUMNS]; ROWS] }
    }

    /// Writes over what is there, as far as the edge of the screen.
    pub fn write(&mut self, column: usize, row: usize, text: impl Display) {
        for (x, character) in (column..COLUMNS).zip(text.to_string().bytes()) {
            if self.shown[row][x] != character {
                self.shown[row][x] = character;
                let tile = self.font.tile_settings[usize::from(character - b' ')];
                self.background.set_tile((x as i32, row as i32), &self.font.tiles, tile);
            }
        }
    }

    pub fn show(&self, frame: &mut GraphicsFrame) {
        self.background.show(frame);
    }
}
