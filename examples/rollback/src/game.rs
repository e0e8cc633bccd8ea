//! The game: two players lap one course, and send a missile after each other.

use curveride::{Checksum, Dive, Follower, I16F16, Mode, Track, Vec2};

pub type Course<'a> = Track<'a, I16F16>;

/// The buttons, as bits of a player's input.
pub const FASTER: u8 = 1;
pub const FIRE: u8 = 2;

const CRUISE: I16F16 = I16F16::lit("1.25");
const SPRINT: I16F16 = I16F16::lit("2.1");
const MISSILE_SPEED: I16F16 = I16F16::lit("3.5");
const MISSILE_TURN_RADIUS: I16F16 = I16F16::lit("20");
const KNOCK_BACK: I16F16 = I16F16::lit("-30");

#[derive(Clone, Copy)]
struct Player {
    ship: Follower<I16F16>,
    missile: Option<Dive<I16F16>>,
    hits: u32,
}

/// All that changes. The course is not in it, so a snapshot is a copy of about a hundred bytes.
#[derive(Clone, Copy)]
pub struct Game {
    pub frame: usize,
    players: [Player; 2],
}

impl Game {
    pub fn new() -> Self {
        let player = |delay| {
            let ship = Follower::new(CRUISE, Mode::Loop).delayed(I16F16::from_num(delay));
            Player { ship, missile: None, hits: 0 }
        };
        Self { frame: 0, players: [player(0), player(100)] }
    }

    pub fn hits(&self) -> [u32; 2] {
        self.players.map(|player| player.hits)
    }

    pub fn advance(&mut self, course: Course, inputs: [u8; 2]) {
        self.frame += 1;
        let mut positions = [Vec2::ZERO; 2];
        for ((player, buttons), position) in self.players.iter_mut().zip(inputs).zip(&mut positions)
        {
            player.ship.set_speed(if buttons & FASTER != 0 { SPRINT } else { CRUISE });
            let pose = player.ship.step(course).pose;
            if buttons & FIRE != 0 {
                player.missile.get_or_insert(Dive::new(pose, MISSILE_SPEED, MISSILE_TURN_RADIUS));
            }
            *position = pose.position;
        }
        for (shooter, target) in [(0, 1), (1, 0)] {
            let player = &mut self.players[shooter];
            if player.missile.take_if(|missile| missile.step(positions[target]).finished).is_some()
            {
                player.hits += 1;
                self.players[target].ship.advance(course, KNOCK_BACK);
            }
        }
    }
}

impl Checksum for Player {
    fn checksum(&self) -> u32 {
        (self.ship, self.missile, self.hits).checksum()
    }
}

impl Checksum for Game {
    fn checksum(&self) -> u32 {
        (self.frame, self.players).checksum()
    }
}
