//! A bot for the park. It holds right until the far wall stops it, and then jumps.

use anyhow::{Result, ensure};
use curveride::I16F16;
use rules::park::{GROUND, Game, SIZE};
use rules::{Buttons, HEIGHT, WIDTH};

use crate::console::Frame;
use crate::screen::Colour;
use crate::session::Play;
use crate::sprites::Expected;

#[derive(Default)]
pub struct Bot {
    game: Game,
    has_looped: bool,
    has_flown_the_chasm: bool,
    has_reached_the_wall: bool,
    has_jumped: bool,
}

impl Bot {
    fn is_upside_down(&self) -> bool {
        self.game.body.is_riding() && self.game.body.pose().heading.sector(8) == 4
    }
}

impl Play for Bot {
    fn buttons(&self) -> Buttons {
        Buttons { x: 1, a: self.has_reached_the_wall, ..Buttons::default() }
    }

    fn update(&mut self, buttons: Buttons) {
        self.game.update(buttons);
        let body = self.game.body;
        self.has_looped |= self.is_upside_down();
        self.has_flown_the_chasm |= GROUND.height(body.pose().position.x).is_none();
        self.has_jumped |= buttons.a && !body.is_riding();
        self.has_reached_the_wall |=
            body.is_riding() && body.speed() == 0 && body.pose().position.x > SIZE.0 - 32;
    }

    /// The tiles must be those of the ground in ROM, which they are not if the drawing has changed since they were made.
    fn check(&self, frame: &Frame) -> Result<()> {
        let boarder = Expected { pose: self.game.boarder(), size: 32, headings: 1 << 16 };
        frame.oam.check([boarder].into_iter())?;

        let (left, top) = self.game.scroll;
        for x in 0..WIDTH {
            let centre = I16F16::from_num(left + x) + I16F16::ONE / 2;
            let ends = [top, top + HEIGHT].map(|y| (centre, I16F16::from_num(y)));
            for (from, to) in [(ends[0], ends[1]), (ends[1], ends[0])] {
                let Some(surface) = GROUND.land(from, to).and_then(|it| it.surface) else {
                    continue;
                };
                let y = surface.position.pixel().1 - top;
                // Where the loop crosses itself, its surfaces are inside the snow, which is not white.
                let is_snow = |[red, _, blue]: Colour| red >= 22 && blue >= 28;
                let may_be_snow = |(x, y)| {
                    frame.oam.covers(x, y) || frame.screen.colour(x, y).is_none_or(is_snow)
                };
                let mut around = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
                ensure!(
                    around.any(may_be_snow),
                    "the ground is not drawn within a pixel of ({x}, {y}): run `curveride ground` again"
                );
            }
        }
        Ok(())
    }

    fn is_photogenic(&self, _: &Frame) -> bool {
        self.is_upside_down()
    }

    fn untried(&self) -> Option<&'static str> {
        let goals = [
            (self.has_looped, "the top of the loop"),
            (self.has_flown_the_chasm, "the chasm from above"),
            (self.has_reached_the_wall, "the far wall"),
            (self.has_jumped, "a jump"),
        ];
        goals.into_iter().find(|(is_met, _)| !is_met).map(|(_, goal)| goal)
    }
}
