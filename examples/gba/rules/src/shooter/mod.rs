//! A wave shooter: 128 ships fly routes that were drawn in an editor.

mod player;
mod squadron;
mod waves;

use curveride::{I16F16, Pose};

use crate::Buttons;
pub use player::{Health, Player};
use squadron::Squadron;
use waves::{SQUADRONS, WAVES};

/// How many frames a flash or a blast lasts.
pub const EFFECT_FRAMES: u8 = 16;

/// What the ships' speeds gain each time that the waves come round, and the most that they gain.
const SPEED_A_ROUND: I16F16 = I16F16::lit("0.375");
const MOST_GAIN: I16F16 = I16F16::ONE;
/// A ship is worth this, times the number of its wave.
const POINTS: u32 = 10;
/// How many frames a wave is announced for.
const BRIEFING_FRAMES: u8 = 75;

/// What a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    /// A ship of this model.
    Ship(u8),
    /// A ship that arrived this many frames ago.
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
    squadrons: [Option<Squadron>; SQUADRONS],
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
        squadrons: [const { None }; SQUADRONS],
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
            }
            Phase::Battle if self.player.health == Health::Absent => self.phase = Phase::GameOver,
            Phase::Battle if self.squadrons.iter().flatten().all(Squadron::is_gone) => {
                self.announce(self.wave.saturating_add(1));
            }
            _ => {}
        }
        self.muster_one();
        if self.phase != Phase::Briefing {
            for squadron in self.squadrons.iter_mut().flatten() {
                let points = squadron.update(&mut self.player) * POINTS * u32::from(self.wave);
                self.score = self.score.saturating_add(points);
            }
        }
    }

    /// The enemies, on the screen or off it: 128 at most.
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        self.squadrons.iter().flatten().flat_map(Squadron::sprites)
    }

    fn announce(&mut self, wave: u16) {
        (self.wave, self.phase, self.briefing_left) = (wave, Phase::Briefing, BRIEFING_FRAMES);
        self.squadrons.fill_with(|| None);
    }

    /// Makes the wave's next squadron, if one is missing. All of them at once would take most of a frame.
    fn muster_one(&mut self) {
        let Some(place) = self.squadrons.iter().position(Option::is_none) else { return };
        let (round, wave_in_file) = ((self.wave - 1) / WAVES, (self.wave - 1) % WAVES + 1);
        let gain = MOST_GAIN.min(SPEED_A_ROUND * i32::from(round));
        let mut roll = waves::flights(wave_in_file).flat_map(|flight| {
            (0..flight.properties.squadrons).map(move |number| (flight, number))
        });
        self.squadrons[place] = roll
            .nth(place)
            .map(|(flight, number)| Squadron::new(flight, number, flight.properties.speed + gain));
    }
}
