//! The score, the lives and the messages.

use agb::display::GraphicsFrame;
use curveride_gba::text::Text;
use rules::shooter::{Game, Phase};

use crate::backgrounds;

pub struct Hud {
    text: Text,
    // What the text says now. Formatting is too slow to do every frame.
    score: Option<u32>,
    status: Option<(Phase, u8)>,
}

impl Hud {
    pub fn new() -> Self {
        Self { text: Text::new(&backgrounds::FONT), score: None, status: None }
    }

    pub fn show(&mut self, game: &Game, frame: &mut GraphicsFrame) {
        if self.score.replace(game.score) != Some(game.score) {
            self.text.write(1, 0, format_args!("{:06}", game.score));
        }
        let status = (game.phase, game.player.lives);
        let before = self.status.replace(status);
        if before != Some(status) {
            let lives = usize::from(game.player.lives);
            self.text.write(26, 0, &"   ***"[lives..lives + 3]);
        }
        if before.map(|(phase, _)| phase) != Some(game.phase) {
            self.announce(game);
        }
        self.text.show(frame);
    }

    fn announce(&mut self, game: &Game) {
        // The middle of the screen is free between waves, and the bottom when there is no player.
        let lines = match game.phase {
            Phase::Title => ["", "", "CURVERIDE", "PRESS START"],
            Phase::Briefing => ["GET READY", "A TO FIRE", "", ""],
            Phase::Battle => [""; 4],
            Phase::GameOver => ["", "", "GAME OVER", "PRESS START"],
        };
        for (row, line) in [8, 10, 16, 18].into_iter().zip(lines) {
            self.text.write(10, row, format_args!("{line:^11}"));
        }
        if game.phase == Phase::Briefing {
            self.text.write(12, 0, format_args!("WAVE {:<5}", game.wave));
        }
    }
}
