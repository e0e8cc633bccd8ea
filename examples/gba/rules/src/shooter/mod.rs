//! A wave shooter, whose stage was drawn and timed in an editor.

mod enemy;
mod player;

use curveride::{I16F16, Pose};

use crate::Buttons;
use enemy::Enemy;
pub use enemy::SHIPS;
pub use player::{Health, Player};

/// How many frames a flash or a blast lasts.
pub const EFFECT_FRAMES: u8 = 16;

/// The most flashes and blasts that show at once.
const EFFECTS: usize = 8;

/// The frames between two attacks in the first wave, how many fewer each later wave has, and the fewest.
const FIRST_REST: u32 = 40;
const HASTE: u32 = 8;
const LEAST_REST: u32 = 16;
/// A ship is worth this, times the number of its wave.
const POINTS: u32 = 10;
/// How many frames a wave is announced for.
const BRIEFING_FRAMES: u8 = 75;

/// What a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    /// A ship of this model.
    Ship(u8),
    /// A ship that appeared this many frames ago.
    Flash(u8),
    /// A ship that was shot this many frames ago.
    Blast(u8),
    Bomb,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub look: Look,
    pub pose: Pose<I16F16>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Title,
    /// The next wave is being announced.
    Briefing,
    Battle,
    GameOver,
}

#[derive(Clone)]
pub struct Game {
    pub phase: Phase,
    pub player: Player,
    pub score: u32,
    /// The number of the wave, from 1.
    pub wave: u16,
    /// A game lives on the stack, which is in fast RAM.
    enemy: Enemy,
    effects: [Option<Sprite>; EFFECTS],
    briefing_left: u8,
}

impl Game {
    /// The title screen. As a constant it goes straight to its place: a function's result may be
    /// on the stack twice, and the console has no room for that.
    pub const NEW: Self = Self {
        phase: Phase::Title,
        player: Player::ABSENT,
        score: 0,
        wave: 0,
        enemy: enemy::NEW,
        effects: [None; EFFECTS],
        briefing_left: 0,
    };

    /// Plays one frame.
    pub fn update(&mut self, buttons: Buttons) {
        self.player.update(buttons);
        match self.phase {
            // The first wave flies behind the title.
            Phase::Title if self.wave == 0 => self.wave = 1,
            Phase::Title | Phase::GameOver if buttons.start => {
                (self.player, self.score) = (Player::NEW, 0);
                self.announce(1);
            }
            Phase::Briefing if self.briefing_left > 0 => self.briefing_left -= 1,
            Phase::Briefing => {
                self.phase = Phase::Battle;
                self.player.raise_shield();
                self.enemy.start(self.enemy.stage());
            }
            Phase::Battle if self.player.health == Health::Absent => self.phase = Phase::GameOver,
            Phase::Battle if self.enemy.is_over() => {
                self.announce(self.wave.saturating_add(1));
            }
            _ => {}
        }
        self.age_effects();
        if self.phase != Phase::Briefing {
            let rest = FIRST_REST.saturating_sub(HASTE * u32::from(self.wave - 1)).max(LEAST_REST);
            enemy::update(&mut self.enemy, self.player.position.into(), rest)
                .expect("the pool has room");
            self.fight();
        }
    }

    /// The enemy's ships and bombs, on the screen or off it, with flashes and blasts in front.
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        let ships =
            (self.phase != Phase::Briefing).then(|| self.enemy.ships()).into_iter().flatten();
        self.effects.iter().flatten().copied().chain(ships.map(|ship| enemy::sprite(&ship)))
    }

    fn announce(&mut self, wave: u16) {
        (self.wave, self.phase, self.briefing_left) = (wave, Phase::Briefing, BRIEFING_FRAMES);
    }

    /// Lets shots hit ships, and ships and bombs hit the player.
    fn fight(&mut self) {
        for number in self.enemy.numbers() {
            let Some(ship) = self.enemy.ship(number) else { continue };
            let (pixel, is_ship) = (ship.pose.position.pixel(), !enemy::is_bomb(&ship));
            if is_ship && self.player.shoots(pixel) {
                self.enemy.remove(number);
                self.score = self.score.saturating_add(POINTS * u32::from(self.wave));
                self.show(Look::Blast(0), ship.pose);
                continue;
            }
            if is_ship && ship.appeared {
                self.show(Look::Flash(0), ship.pose);
            }
            self.player.collide(pixel);
        }
    }

    fn show(&mut self, look: Look, pose: Pose<I16F16>) {
        if let Some(free) = self.effects.iter_mut().find(|effect| effect.is_none()) {
            *free = Some(Sprite { look, pose });
        }
    }

    fn age_effects(&mut self) {
        for effect in &mut self.effects {
            match effect.as_mut().map(|sprite| &mut sprite.look) {
                Some(Look::Flash(age) | Look::Blast(age)) if *age + 1 < EFFECT_FRAMES => *age += 1,
                _ => *effect = None,
            }
        }
    }
}
