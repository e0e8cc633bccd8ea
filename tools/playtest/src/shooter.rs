//! A bot for the shooter. It clears two waves, flies into the enemy until the game is over,
//! and starts again.

use anyhow::{Result, ensure};
use rules::shooter::{Game, Health, Look, Phase, SHIPS};
use rules::{Buttons, HEIGHT, WIDTH};

use crate::console::Frame;
use crate::screen::WHITE;
use crate::session::Play;
use crate::sprites::Expected;

/// It gives up in this wave.
const LAST_WAVE: u16 = 3;
/// It holds its fire for this long in each wave, so that all the ships are out at once.
const TRUCE_FRAMES: u32 = 720;
/// It watches the title, and the end of a game, for this long.
const TITLE_FRAMES: u32 = 120;
/// How many frames it looks ahead to dodge.
const FORESIGHT: u32 = 14;
/// Text may cover what is above this line.
const HUD_HEIGHT: i32 = 10;

pub struct Bot {
    game: Game,
    /// Frames since the phase changed.
    age: u32,
    has_seen_a_full_screen: bool,
    has_seen_a_bomb: bool,
    best_wave: u16,
    has_lost: bool,
}

impl Bot {
    pub fn new() -> Self {
        Self {
            game: Game::NEW,
            age: 0,
            has_seen_a_full_screen: false,
            has_seen_a_bomb: false,
            best_wave: 0,
            has_lost: false,
        }
    }

    fn enemies(&self) -> impl Iterator<Item = (i32, i32)> {
        let ships = self.game.sprites().filter(|sprite| matches!(sprite.look, Look::Ship(_)));
        ships.map(|sprite| sprite.pose.position.pixel())
    }

    fn toward(&self, (x, y): (i32, i32)) -> Buttons {
        let sign = |gap: i32| (gap / 2).signum();
        let (own_x, own_y) = self.game.player.position;
        Buttons { x: sign(x - own_x), y: sign(y - own_y), ..Buttons::default() }
    }

    fn nearest_enemy(&self) -> (i32, i32) {
        let (own_x, own_y) = self.game.player.position;
        let nearest = self.enemies().min_by_key(|(x, y)| (x - own_x).abs() + (y - own_y).abs());
        nearest.unwrap_or((WIDTH / 2, HEIGHT))
    }

    /// Gets under the nearest enemy, unless a trial of that on a copy of the game ends badly.
    fn fight(&self) -> Buttons {
        let a = self.age > TRUCE_FRAMES;
        let post = if a { self.nearest_enemy().0 } else { WIDTH / 2 };
        let attack = Buttons { a, ..self.toward((post, HEIGHT - 14)) };
        let dodges = (0..9).map(|way| Buttons { x: way % 3 - 1, y: 1 - way / 3, ..attack });
        let is_safe = |&buttons: &Buttons| {
            let mut trial = self.game.clone();
            (0..FORESIGHT).for_each(|_| trial.update(buttons));
            trial.player.lives == self.game.player.lives
        };
        [attack].into_iter().chain(dodges).find(is_safe).unwrap_or(attack)
    }
}

impl Play for Bot {
    fn buttons(&self) -> Buttons {
        match self.game.phase {
            Phase::Title | Phase::GameOver => {
                Buttons { start: self.age > TITLE_FRAMES, ..Buttons::default() }
            }
            _ if self.game.wave >= LAST_WAVE => self.toward(self.nearest_enemy()),
            _ => self.fight(),
        }
    }

    fn update(&mut self, buttons: Buttons) {
        let before = self.game.phase;
        self.game.update(buttons);
        self.age = if self.game.phase == before { self.age + 1 } else { 0 };
        self.best_wave = self.best_wave.max(self.game.wave);
        self.has_lost |= self.game.phase == Phase::GameOver;
        self.has_seen_a_bomb |= self.game.sprites().any(|sprite| sprite.look == Look::Bomb);
        let on_screen = |(x, y): &_| (0..WIDTH).contains(x) && (0..HEIGHT).contains(y);
        self.has_seen_a_full_screen |= self.enemies().filter(on_screen).count() == SHIPS;
    }

    fn check(&self, frame: &Frame) -> Result<()> {
        let sprites = self.game.sprites();
        frame.oam.check(sprites.map(|it| Expected { pose: it.pose, size: 16, headings: 32 }))?;

        // The player and the shots are no sprites, but each is white down the middle.
        let player = &self.game.player;
        if self.game.phase == Phase::Battle {
            let ship = (player.health == Health::Exposed).then_some(&player.position);
            for &(x, y) in player.shots().iter().chain(ship).filter(|(_, y)| *y >= HUD_HEIGHT) {
                let is_drawn = [x - 1, x].iter().all(|&x| frame.screen.colour(x, y) == Some(WHITE));
                ensure!(is_drawn, "the player or a shot is not drawn at ({x}, {y})");
            }
        }
        Ok(())
    }

    fn is_photogenic(&self, frame: &Frame) -> bool {
        let player = &self.game.player;
        let is_blast = |look| matches!(look, Look::Blast(4..8));
        frame.oam.0.len() > SHIPS
            && player.health == Health::Exposed
            && !player.shots().is_empty()
            && self.game.sprites().any(|sprite| is_blast(sprite.look))
    }

    fn untried(&self) -> Option<&'static str> {
        let has_restarted = self.has_lost && self.game.phase == Phase::Battle;
        let goals = [
            (self.has_seen_a_full_screen, "every ship on the screen"),
            (self.has_seen_a_bomb, "a bomb dropped at a firing point"),
            (self.best_wave >= LAST_WAVE, "two waves cleared"),
            (self.has_lost, "the game lost"),
            (has_restarted && self.game.score > 0, "a hit in a second game"),
        ];
        goals.into_iter().find(|(is_met, _)| !is_met).map(|(_, goal)| goal)
    }
}
