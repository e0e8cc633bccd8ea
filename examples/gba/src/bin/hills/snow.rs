//! The ground as a background, which gains a column of tiles at the right as the screen moves on.

use core::{array, mem};

use agb::display::tiled::{
    DynamicTile16, RegularBackground, RegularBackgroundSize, TileEffect, TileFormat, TileSetting,
};
use agb::display::{GraphicsFrame, Palette16, Priority, Rgb, Rgb15, WIDTH};
use curveride::I16F16;
use rules::hills::Game;

use crate::backgrounds;

/// A tile's side, in pixels.
const TILE: i32 = 8;
/// The background's size, in tiles. It wraps round both ways.
const COLUMNS: usize = 32;
const ROWS: i32 = 64;
/// The tiles in a column that are painted by the pixel. Above them is sky and below them deep snow.
const CRUST_TILES: usize = 5;

/// The colour at each depth below the surface. The last goes on for ever.
const LAYERS: [u8; 20] = [1, 1, 2, 2, 2, 2, 2, 2, 2, 3, 2, 3, 3, 3, 3, 3, 3, 4, 3, 4];
const DEEP: u8 = LAYERS[LAYERS.len() - 1];

/// The last palette, which the pictures leave free.
pub const PALETTE_NUMBER: u8 = 15;
pub static PALETTE: Palette16 = {
    let mut colours = [Rgb15::BLACK; 16];
    colours[1] = Rgb15::WHITE;
    colours[2] = Rgb::new(232, 236, 252).to_rgb15();
    colours[3] = Rgb::new(212, 218, 246).to_rgb15();
    colours[4] = Rgb::new(192, 200, 238).to_rgb15();
    Palette16::new(colours)
};

pub struct Snow {
    background: RegularBackground,
    crusts: [[DynamicTile16; CRUST_TILES]; COLUMNS],
    deep: DynamicTile16,
    /// For each column of the background, a bit for each row that is deep snow.
    deep_rows: [u64; COLUMNS],
    /// The first column that has not been drawn, counted from the start of the run.
    next_column: i32,
}

impl Snow {
    pub fn new(game: &Game) -> Self {
        let size = RegularBackgroundSize::Background32x64;
        let mut snow = Self {
            background: RegularBackground::new(Priority::P1, size, TileFormat::FourBpp),
            crusts: array::from_fn(|_| array::from_fn(|_| DynamicTile16::new())),
            deep: DynamicTile16::new().fill_with(DEEP),
            deep_rows: [0; COLUMNS],
            next_column: 0,
        };
        snow.catch_up(game);
        snow
    }

    pub fn show(&mut self, game: &Game, frame: &mut GraphicsFrame) {
        self.catch_up(game);
        self.background.set_scroll_pos(game.scroll()).show(frame);
    }

    fn catch_up(&mut self, game: &Game) {
        while self.next_column * TILE < game.scroll().0 + WIDTH {
            self.draw(self.next_column, surface(game, self.next_column));
            self.next_column += 1;
        }
    }

    fn draw(&mut self, column: i32, surface: [i32; TILE as usize]) {
        let first_row = surface.into_iter().fold(i32::MAX, i32::min).div_euclid(TILE);
        let slot = column as usize % COLUMNS;
        let (crust, was_deep) = (&mut self.crusts[slot], mem::take(&mut self.deep_rows[slot]));
        let effect = TileEffect::new(false, false, PALETTE_NUMBER);
        for depth in -ROWS / 2..ROWS / 2 {
            let place = (column, first_row + depth);
            if depth < 0 {
                self.background.set_tile(place, &backgrounds::FONT.tiles, TileSetting::BLANK);
            } else if let Some(tile) = crust.get_mut(depth as usize) {
                paint(tile, place.1 * TILE, surface);
                self.background.set_tile_dynamic16(place, tile, effect);
            } else {
                // Setting a tile is slow, and most of these are there from the last time round.
                let row = 1 << place.1.rem_euclid(ROWS);
                if was_deep & row == 0 {
                    self.background.set_tile_dynamic16(place, &self.deep, effect);
                }
                self.deep_rows[slot] |= row;
            }
        }
    }
}

/// The y of the surface at each pixel across a column.
fn surface(game: &Game, column: i32) -> [i32; TILE as usize] {
    let (origin_x, origin_y) = game.origin();
    let left = I16F16::from_num(column * TILE - origin_x);
    let mut heights = game.ground().columns(left, I16F16::ONE);
    array::from_fn(|_| {
        let height = heights.next().flatten().expect("the hills have no chasms");
        origin_y + height.round().to_num::<i32>()
    })
}

/// A row of a tile is one word, with four bits a pixel and the leftmost lowest.
fn paint(tile: &mut DynamicTile16, top: i32, surface: [i32; TILE as usize]) {
    for (y, row) in (top..).zip(tile.data_mut()) {
        *row = surface.iter().rev().fold(0, |row, &height| {
            let layer = usize::try_from(y - height).map(|depth| LAYERS.get(depth).unwrap_or(&DEEP));
            row << 4 | layer.map_or(0, |&colour| u32::from(colour))
        });
    }
}
