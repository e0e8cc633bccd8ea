//! A bot for the hills. It coasts for a while, and then jumps whenever a coin is ahead.

use anyhow::{Context, Result, ensure};
use curveride::I16F16;
use rules::hills::{Game, Look};
use rules::{Buttons, HEIGHT, WIDTH};

use crate::console::Frame;
use crate::screen::WHITE;
use crate::session::Play;
use crate::sprites::Expected;

/// It presses nothing for this many pixels.
const COASTING: i32 = 8000;
/// Beyond the range of `I16F16`, which only shifts of the origin can reach.
const GOAL: i32 = 33_000;
/// Text may cover what is above this line.
const HUD_HEIGHT: i32 = 10;

#[derive(Default)]
pub struct Bot {
    game: Game,
    has_doubled_its_speed: bool,
    has_left_a_crest: bool,
    has_jumped: bool,
}

impl Bot {
    /// The surface's y on the screen, by a single query where the game draws columns.
    fn surface(&self, screen_x: i32) -> Option<i32> {
        let ((origin_x, origin_y), (left, top)) = (self.game.origin(), self.game.scroll());
        let height = self.game.ground().height(I16F16::from_num(left + screen_x - origin_x))?;
        Some(height.to_num::<f64>().round() as i32 + origin_y - top)
    }

    /// How many pixels the boarder is above the snow.
    fn clearance(&self) -> i32 {
        let mut in_the_air = self.places(Look::Flying);
        in_the_air.find_map(|(x, y)| Some(self.surface(x)? - y)).unwrap_or(0)
    }

    /// The places of some sprites on the screen.
    fn places(&self, look: Look) -> impl Iterator<Item = (i32, i32)> {
        let sprites = self.game.sprites().filter(move |sprite| sprite.look == look);
        sprites.map(|sprite| sprite.pose.position.pixel()).filter(|(x, _)| (0..WIDTH).contains(x))
    }
}

impl Play for Bot {
    fn buttons(&self) -> Buttons {
        let sees_a_coin = self.places(Look::Riding).any(|(own_x, _)| {
            self.places(Look::Coin).any(|(x, _)| (30..50).contains(&(x - own_x)))
        });
        Buttons { a: sees_a_coin && self.game.scroll().0 > COASTING, ..Buttons::default() }
    }

    fn update(&mut self, buttons: Buttons) {
        let before = self.game.boarder.body;
        self.game.update(buttons);
        self.has_jumped |= buttons.a && before.is_riding() && !self.game.boarder.body.is_riding();
        self.has_left_a_crest |= !self.has_jumped && self.clearance() > 12;
        self.has_doubled_its_speed |= before.is_riding() && before.speed() > 3;
    }

    fn check(&self, frame: &Frame) -> Result<()> {
        frame.oam.check(self.game.sprites().map(|sprite| Expected {
            pose: sprite.pose,
            size: if sprite.look == Look::Coin { 8 } else { 32 },
            headings: 1 << 16,
        }))?;

        // Only the top of the snow is pure white.
        for x in 0..WIDTH {
            let y = self.surface(x).with_context(|| format!("column {x} has no ground"))?;
            let is_hidden = |y| !(HUD_HEIGHT..HEIGHT).contains(&y) || frame.oam.covers(x, y);
            let is_white = |y| frame.screen.colour(x, y) == Some(WHITE);
            let is_drawn = (y - 1..=y + 1).any(|top| is_white(top) && !is_white(top - 1));
            ensure!(
                is_drawn || (y - 2..=y + 1).any(is_hidden),
                "the snow's surface is not drawn within a pixel of ({x}, {y})"
            );
        }
        Ok(())
    }

    fn is_photogenic(&self, _: &Frame) -> bool {
        self.game.coins > 0
            && self.clearance() > 24
            && self.places(Look::Pine).count() >= 2
            && self.places(Look::Coin).count() >= 3
    }

    fn untried(&self) -> Option<&'static str> {
        let goals = [
            (self.has_doubled_its_speed, "the boarder double its speed"),
            (self.has_left_a_crest, "the boarder fly from a crest"),
            (self.has_jumped, "a jump"),
            (self.game.coins > 0, "a coin taken"),
            (self.game.scroll().0 > GOAL, "the far side of I16F16's range"),
        ];
        goals.into_iter().find(|(is_met, _)| !is_met).map(|(_, goal)| goal)
    }
}
