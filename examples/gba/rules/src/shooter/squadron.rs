//! A line of ships on one route.

use core::array;

use curveride::{Angle, Follower, I16F16, Mode, Pose, Track, Vec2};

use super::player::Player;
use super::waves::Flight;
use super::{EFFECT_FRAMES, Look, Sprite};
use crate::HEIGHT;

/// The ships in a squadron.
pub const SHIPS: usize = 16;

/// The most pixels from one ship to the next. On a short route they close up.
const GAP: I16F16 = I16F16::lit("12");
/// One wreck in this many drops a bomb.
const BOMBER_EVERY: usize = 4;
const BOMB_SPEED: I16F16 = I16F16::lit("1.25");

/// Moves every ship on by a frame. This is the fast way: ARM code, in the console's fast RAM.
#[inline(never)]
#[cfg_attr(target_os = "none", instruction_set(arm::a32), unsafe(link_section = ".iwram.fly"))]
fn fly(ships: &mut [Follower<I16F16>], route: Track<I16F16>, poses: &mut [Pose<I16F16>]) {
    Follower::step_all(ships, route, poses);
}

/// What has become of a ship. The numbers count frames.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Waiting,
    Arriving(u8),
    Flying,
    Exploding(u8),
    Bomb(Vec2<I16F16>),
    Gone,
}

#[derive(Clone)]
pub struct Squadron {
    /// Which of the wave's routes it flies.
    pub route_number: usize,
    model: u8,
    /// The distance along the route at which its ships wait.
    start: I16F16,
    followers: [Follower<I16F16>; SHIPS],
    poses: [Pose<I16F16>; SHIPS],
    fates: [Fate; SHIPS],
}

impl Squadron {
    /// One with no ships left.
    pub const GONE: Self = Self {
        route_number: 0,
        model: 0,
        start: I16F16::ZERO,
        followers: [Follower::new(I16F16::ZERO, Mode::Loop); SHIPS],
        poses: [Pose { position: Vec2::ZERO, heading: Angle::ZERO }; SHIPS],
        fates: [Fate::Gone; SHIPS],
    };

    /// One of a flight's squadrons, which are numbered from 0.
    pub fn new(flight: &Flight, route_number: usize, number: u8, speed: I16F16) -> Self {
        let Flight { route, squadrons, model } = *flight;
        let share = route.length() / i32::from(squadrons);
        let mut leader = Follower::new(speed, Mode::Loop);
        let pose = leader.seek(route, share * i32::from(number));
        let gap = GAP.min(share / SHIPS as i32);
        Self {
            route_number,
            model,
            start: leader.distance(),
            followers: array::from_fn(|ship| leader.delayed(gap * ship as i32)),
            poses: [pose; SHIPS],
            fates: [Fate::Waiting; SHIPS],
        }
    }

    /// Plays a frame, and gives the number of ships that were shot.
    pub fn update(&mut self, route: Track<I16F16>, player: &mut Player) -> u32 {
        fly(&mut self.followers, route, &mut self.poses);

        let mut kills = 0;
        for (ship, fate) in self.fates.iter_mut().enumerate() {
            let position = self.poses[ship].position;
            match fate {
                Fate::Waiting if self.followers[ship].distance() == self.start => {}
                Fate::Waiting => *fate = Fate::Arriving(0),
                Fate::Arriving(age) | Fate::Exploding(age) if *age + 1 < EFFECT_FRAMES => *age += 1,
                Fate::Arriving(_) => *fate = Fate::Flying,
                Fate::Flying if player.shoots(position.pixel()) => {
                    *fate = Fate::Exploding(0);
                    kills += 1;
                }
                Fate::Flying => player.collide(position.pixel()),
                Fate::Exploding(_) if ship % BOMBER_EVERY == 0 => *fate = Fate::Bomb(position),
                Fate::Bomb(bomb) if bomb.y < HEIGHT => {
                    bomb.y += BOMB_SPEED;
                    player.collide(bomb.pixel());
                }
                Fate::Exploding(_) | Fate::Bomb(_) | Fate::Gone => *fate = Fate::Gone,
            }
        }
        kills
    }

    pub fn is_gone(&self) -> bool {
        self.fates.iter().all(|&fate| fate == Fate::Gone)
    }

    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        self.fates.iter().zip(&self.poses).filter_map(|(&fate, &pose)| match fate {
            Fate::Waiting | Fate::Gone => None,
            Fate::Arriving(age) => Some(Sprite { look: Look::Flash(age), pose }),
            Fate::Flying => Some(Sprite { look: Look::Ship(self.model), pose }),
            Fate::Exploding(age) => Some(Sprite { look: Look::Blast(age), pose }),
            Fate::Bomb(position) => {
                Some(Sprite { look: Look::Bomb, pose: Pose { position, heading: Angle::ZERO } })
            }
        })
    }
}
