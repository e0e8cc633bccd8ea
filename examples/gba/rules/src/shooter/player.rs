//! The player's ship and its shots. They move in whole pixels.

use crate::{Buttons, HEIGHT, WIDTH};

type Pixel = (i32, i32);

const HOME: Pixel = (WIDTH / 2, HEIGHT - 14);
/// How near its centre comes to the screen's edges, and to the top.
const MARGIN: i32 = 8;
const CEILING: i32 = 40;
const SPEED: i32 = 2;
const LIVES: u8 = 3;

const SHOT_SPEED: i32 = 6;
/// From the ship's centre to a new shot's.
const MUZZLE: i32 = 12;
/// With a shot this often, no more than `MAX_SHOTS` are ever on the screen.
const RELOAD_FRAMES: u8 = 7;
const MAX_SHOTS: usize = 4;

/// How near an enemy's centre must come, in x and y. Both favour the player.
const SHOT_REACH: i32 = 6;
const CRASH_REACH: i32 = 5;

const WRECK_FRAMES: u8 = 60;
const SHIELD_FRAMES: u8 = 120;

/// How the player's ship is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Health {
    /// It cannot be hurt for this many frames.
    Shielded(u8),
    Exposed,
    /// It blew up this many frames ago.
    Wrecked(u8),
    /// There is no ship: the game is over, or has not begun.
    Absent,
}

#[derive(Clone)]
pub struct Player {
    pub position: Pixel,
    pub health: Health,
    pub lives: u8,
    shots: [Pixel; MAX_SHOTS],
    shot_count: usize,
    reload: u8,
}

impl Player {
    pub(super) const ABSENT: Self = Self {
        position: HOME,
        health: Health::Absent,
        lives: 0,
        shots: [HOME; MAX_SHOTS],
        shot_count: 0,
        reload: 0,
    };
    pub(super) const NEW: Self =
        Self { health: Health::Shielded(SHIELD_FRAMES), lives: LIVES, ..Self::ABSENT };

    /// The centres of the shots in flight.
    pub fn shots(&self) -> &[Pixel] {
        &self.shots[..self.shot_count]
    }

    pub(super) fn update(&mut self, buttons: Buttons) {
        for shot in (0..self.shot_count).rev() {
            self.shots[shot].1 -= SHOT_SPEED;
            if self.shots[shot].1 < 0 {
                self.remove_shot(shot);
            }
        }
        self.health = match self.health {
            Health::Shielded(0) => Health::Exposed,
            Health::Shielded(left) => Health::Shielded(left - 1),
            Health::Wrecked(WRECK_FRAMES) if self.lives == 0 => Health::Absent,
            Health::Wrecked(WRECK_FRAMES) => {
                self.position = HOME;
                Health::Shielded(SHIELD_FRAMES)
            }
            Health::Wrecked(age) => Health::Wrecked(age + 1),
            unchanged => unchanged,
        };
        if self.is_flying() {
            self.steer(buttons);
        }
    }

    fn steer(&mut self, buttons: Buttons) {
        let x = (self.position.0 + buttons.x * SPEED).clamp(MARGIN, WIDTH - MARGIN);
        let y = (self.position.1 + buttons.y * SPEED).clamp(CEILING, HEIGHT - MARGIN);
        self.position = (x, y);
        self.reload = self.reload.saturating_sub(1);
        if buttons.a && self.reload == 0 && self.shot_count < MAX_SHOTS {
            self.shots[self.shot_count] = (x, y - MUZZLE);
            self.shot_count += 1;
            self.reload = RELOAD_FRAMES;
        }
    }

    /// Whether a shot hits an enemy here. That shot is spent.
    pub(super) fn shoots(&mut self, enemy: Pixel) -> bool {
        let hit = self.shots().iter().position(|&shot| is_near(shot, enemy, SHOT_REACH));
        hit.inspect(|&shot| self.remove_shot(shot)).is_some()
    }

    /// Loses a life if something here touches the ship.
    pub(super) fn collide(&mut self, danger: Pixel) {
        if is_near(self.position, danger, CRASH_REACH) && self.health == Health::Exposed {
            self.health = Health::Wrecked(0);
            self.lives -= 1;
        }
    }

    pub(super) fn raise_shield(&mut self) {
        if self.is_flying() {
            self.health = Health::Shielded(SHIELD_FRAMES);
        }
    }

    fn is_flying(&self) -> bool {
        matches!(self.health, Health::Shielded(_) | Health::Exposed)
    }

    fn remove_shot(&mut self, shot: usize) {
        self.shot_count -= 1;
        self.shots[shot] = self.shots[self.shot_count];
    }
}

fn is_near(a: Pixel, b: Pixel, reach: i32) -> bool {
    (a.0 - b.0).abs() <= reach && (a.1 - b.1).abs() <= reach
}
