//! A line of ships on one route.

use curveride::{Angle, Follower, I16F16, Mode, OnRoute, PixelPose, Pose, Track, Vec2, Wave};

use super::player::Player;
use super::waves::Flight;
use super::{EFFECT_FRAMES, Look, Sprite};
use crate::HEIGHT;

/// The ships in a squadron.
pub const SHIPS: usize = 16;

/// The most pixels, and the most frames, from one ship to the next. On a short route they close up.
const GAP: I16F16 = I16F16::lit("12");
const MAX_SPACING: usize = 16;
const BOMB_SPEED: I16F16 = I16F16::lit("1.25");

type Route = Track<'static, I16F16>;
type Ships = Wave<Route, { SHIPS * MAX_SPACING }>;

/// Finds every ship. This is the fast way: ARM code, in the console's fast RAM.
#[inline(never)]
#[cfg_attr(target_os = "none", instruction_set(arm::a32), unsafe(link_section = ".iwram.locate"))]
fn locate(ships: &Ships, poses: &mut [Option<PixelPose>]) {
    ships.poses(poses);
}

/// What has become of a ship. The numbers count frames.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Waiting,
    Arriving(u8),
    Flying,
    Exploding(u8),
    /// The console has no sprites to spare, so a bomb takes that of a ship that is gone.
    Bomb(Vec2<I16F16>),
    Gone,
}

#[derive(Clone)]
pub struct Squadron {
    flight: &'static Flight,
    ships: Ships,
    poses: [Option<PixelPose>; SHIPS],
    fates: [Fate; SHIPS],
    /// The foremost ship has the gun. A wave gives only poses, so this flies with it to meet the markers.
    gun: OnRoute<Route>,
    gunner: usize,
}

impl Squadron {
    /// One of a flight's squadrons, which are numbered from 0.
    pub fn new(flight: &'static Flight, number: u8, speed: I16F16) -> Self {
        let share = flight.track.length() / i32::from(flight.properties.squadrons);
        let mut leader = Follower::new(speed, Mode::Loop);
        leader.seek(flight.track, share * i32::from(number));
        let leader = leader.on(flight.track);
        let spacing: usize = GAP.min(share / SHIPS as i32).saturating_div(speed).to_num();
        let ships = Wave::new(leader, SHIPS, spacing.clamp(1, MAX_SPACING)).expect("the ring fits");
        Self {
            flight,
            ships,
            poses: [None; SHIPS],
            fates: [Fate::Waiting; SHIPS],
            gun: leader,
            gunner: 0,
        }
    }

    /// Plays a frame, and gives the number of ships that were shot.
    pub fn update(&mut self, player: &mut Player) -> u32 {
        self.ships.step();
        locate(&self.ships, &mut self.poses);
        self.work_the_gun();

        let mut kills = 0;
        for (fate, pose) in self.fates.iter_mut().zip(&self.poses) {
            let Some(pose) = pose else { continue };
            let pixel = (pose.x.into(), pose.y.into());
            match fate {
                Fate::Waiting => *fate = Fate::Arriving(0),
                Fate::Arriving(age) | Fate::Exploding(age) if *age + 1 < EFFECT_FRAMES => *age += 1,
                Fate::Arriving(_) => *fate = Fate::Flying,
                Fate::Flying if player.shoots(pixel) => {
                    *fate = Fate::Exploding(0);
                    kills += 1;
                }
                Fate::Flying => player.collide(pixel),
                Fate::Bomb(bomb) if bomb.y < HEIGHT => {
                    bomb.y += BOMB_SPEED;
                    player.collide(bomb.pixel());
                }
                Fate::Exploding(_) | Fate::Bomb(_) | Fate::Gone => *fate = Fate::Gone,
            }
        }
        kills
    }

    /// Drops a bomb at each of the route's firing points.
    fn work_the_gun(&mut self) {
        let step = self.gun.step();
        if self.fates[self.gunner] != Fate::Flying {
            let Some(next) = self.fates.iter().position(|&fate| fate == Fate::Flying) else {
                return;
            };
            if let Some(follower) = self.ships.follower(next) {
                (self.gunner, self.gun) = (next, follower.on(self.flight.track));
            }
            return;
        }
        for _ in step.markers(self.gun.route(), self.flight.markers_named.fire) {
            if let Some(spare) = self.fates.iter_mut().find(|fate| **fate == Fate::Gone) {
                *spare = Fate::Bomb(step.pose.position);
            }
        }
    }

    pub fn is_gone(&self) -> bool {
        self.fates.iter().all(|&fate| fate == Fate::Gone)
    }

    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        self.fates.iter().zip(&self.poses).filter_map(|(&fate, &pose)| {
            let PixelPose { x, y, heading } = pose?;
            let pose = Pose { position: Vec2::new(x.into(), y.into()), heading };
            match fate {
                Fate::Waiting | Fate::Gone => None,
                Fate::Arriving(age) => Some(Sprite { look: Look::Flash(age), pose }),
                Fate::Flying => {
                    Some(Sprite { look: Look::Ship(self.flight.properties.model), pose })
                }
                Fate::Exploding(age) => Some(Sprite { look: Look::Blast(age), pose }),
                Fate::Bomb(position) => {
                    Some(Sprite { look: Look::Bomb, pose: Pose { position, heading: Angle::ZERO } })
                }
            }
        })
    }
}
