//! The player's ship and shots, drawn with no sprite, which leaves all 128 to the enemy.
//!
//! One background holds a column of pictures, and is scrolled anew for every line of the screen to
//! bring the right row of the right picture there. So a line can show only one picture, which is
//! enough: the shots outrun the ship, and all fly at one speed.

use core::ops::Range;

use agb::display::tiled::RegularBackground;
use agb::display::{GraphicsFrame, HEIGHT, Priority};
use agb::dma::HBlankDma;
use agb::fixnum::{Vector2D, vec2};
use curveride_gba::background;
use rules::shooter::{EFFECT_FRAMES, Health, Player};

use crate::{FRAMES_A_PICTURE, backgrounds};

/// The width of `player.png`, and the height of each picture in it but the shot.
const SIZE: i32 = 16;
/// The places of the pictures: two of the ship, then four of its wreck, then the shot's rows.
const SHIP: i32 = 0;
const WRECK: i32 = 2;
const SHOT: Range<i32> = 96..104;
/// This scroll puts the column just off the left of the screen.
const NOTHING: Vector2D<u16> = vec2(SIZE as u16, 0);

pub struct Layer(RegularBackground);

impl Layer {
    pub fn new() -> Self {
        Self(background(Priority::P0, &backgrounds::PLAYER, 1))
    }

    pub fn show(&self, player: &Player, clock: i32, frame: &mut GraphicsFrame) {
        let mut scrolls = [NOTHING; HEIGHT as usize];
        let mut place = |rows: Range<i32>, (x, y): (i32, i32)| {
            let height = rows.end - rows.start;
            let top = y - height / 2;
            let scroll = vec2((SIZE / 2 - x) as u16, (rows.start - top) as u16);
            scrolls[top.max(0) as usize..HEIGHT.min(top + height) as usize].fill(scroll);
        };
        for &shot in player.shots() {
            place(SHOT, shot);
        }
        if let Some(picture) = picture(player.health, clock) {
            place(picture * SIZE..(picture + 1) * SIZE, player.position);
        }
        HBlankDma::new(self.0.show(frame).scroll_dma(), &scrolls).show(frame);
    }
}

fn picture(health: Health, clock: i32) -> Option<i32> {
    match health {
        // A shielded ship blinks, and a flying one's flame flickers.
        Health::Shielded(left) if left & 4 != 0 => None,
        Health::Shielded(_) | Health::Exposed => Some(SHIP + ((clock >> 2) & 1)),
        Health::Wrecked(age) if age < EFFECT_FRAMES => {
            Some(WRECK + i32::from(age / FRAMES_A_PICTURE))
        }
        Health::Wrecked(_) | Health::Absent => None,
    }
}
