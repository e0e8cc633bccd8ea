//! A wave shooter: 128 ships fly routes that were drawn in an editor.

mod player;
mod squadron;
mod waves;

use curveride::{I16F16, Pose, TrackBuf};

use crate::Buttons;
pub use player::{Health, Player};
use squadron::Squadron;
use waves::{MAX_FLIGHTS, MAX_PIECES, SQUADRONS, WAVES};

/// How many frames a flash or a blast lasts.
pub const EFFECT_FRAMES: u8 = 16;

/// The ships' speed in the first wave, what each wave adds, and the most that it comes to.
const FIRST_SPEED: I16F16 = I16F16::lit("0.75");
const SPEED_A_WAVE: I16F16 = I16F16::lit("0.125");
const TOP_SPEED: I16F16 = I16F16::lit("2");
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
    squadrons: [Squadron; SQUADRONS],
    /// The wave's routes, copied from ROM. A game lives on the stack, which is in fast RAM.
    routes: [TrackBuf<I16F16, MAX_PIECES>; MAX_FLIGHTS],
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
        squadrons: [Squadron::GONE; SQUADRONS],
        routes: [const { TrackBuf::new() }; MAX_FLIGHTS],
        briefing_left: 0,
    };

    /// Plays one frame.
    pub fn update(&mut self, buttons: Buttons) {
        self.player.update(buttons);
        match self.phase {
            // The first wave flies behind the title.
            Phase::Title if self.wave == 0 => self.muster(1),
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
            Phase::Battle if self.squadrons.iter().all(Squadron::is_gone) => {
                self.announce(self.wave.saturating_add(1));
            }
            _ => {}
        }
        if self.phase != Phase::Briefing {
            for squadron in &mut self.squadrons {
                let route = self.routes[squadron.route_number].track();
                let points =
                    squadron.update(route, &mut self.player) * POINTS * u32::from(self.wave);
                self.score = self.score.saturating_add(points);
            }
        }
    }

    /// The enemies, on the screen or off it: 128 at most.
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        self.squadrons.iter().flat_map(Squadron::sprites)
    }

    fn announce(&mut self, wave: u16) {
        (self.phase, self.briefing_left) = (Phase::Briefing, BRIEFING_FRAMES);
        self.muster(wave);
    }

    fn muster(&mut self, wave: u16) {
        self.wave = wave;
        let speed = TOP_SPEED.min(FIRST_SPEED + SPEED_A_WAVE * i32::from(wave - 1));
        let flights = WAVES[usize::from(wave - 1) % WAVES.len()];
        let mut places = self.squadrons.iter_mut();
        for (route_number, (flight, buffer)) in flights.iter().zip(&mut self.routes).enumerate() {
            buffer.copy_from(*flight.route).expect("every route fits");
            for (number, place) in (0..flight.squadrons).zip(&mut places) {
                *place = Squadron::new(flight, route_number, number, speed);
            }
        }
    }
}
