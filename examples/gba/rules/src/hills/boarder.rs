//! The boarder: curveride knows the ground, and speed and gravity are the game's.

use curveride::terrain::{Ground, GroundRider, Surface};
use curveride::{Angle, I16F16, Pose, Vec2};

// In pixels and frames.
const GRAVITY: I16F16 = I16F16::lit("0.09");
const JUMP_SPEED: I16F16 = I16F16::lit("1.9");
/// A boarder never stalls on a climb.
const LEAST_SPEED: I16F16 = I16F16::lit("1.5");
/// The picture of the ground gains at most one column of tiles in a frame, so this stays under 8.
const TOP_SPEED: I16F16 = I16F16::lit("6");
/// The snow takes one part in this many of the speed each frame.
const DRAG: i32 = 512;
/// In the air, the board turns by one part in this many toward the way it flies.
const TURN_LAG: i16 = 16;

enum Motion {
    Riding { rider: GroundRider, speed: I16F16, surface: Surface<I16F16> },
    Flying { velocity: Vec2<I16F16> },
}

pub struct Boarder {
    /// The middle of the board's underside, and the way it points.
    pub pose: Pose<I16F16>,
    motion: Motion,
}

impl Boarder {
    pub(super) fn new(ground: Ground<I16F16>, x: I16F16) -> Self {
        Self::riding(ground, ground.at(x).expect("there is ground at the start"), LEAST_SPEED)
    }

    fn riding(ground: Ground<I16F16>, surface: Surface<I16F16>, speed: I16F16) -> Self {
        let rider = GroundRider::new(ground, surface.position.x).expect("a surface is ground");
        Self { pose: standing_on(surface), motion: Motion::Riding { rider, speed, surface } }
    }

    /// The speed along the snow, or `None` in the air.
    pub fn speed(&self) -> Option<I16F16> {
        match self.motion {
            Motion::Riding { speed, .. } => Some(speed),
            Motion::Flying { .. } => None,
        }
    }

    pub(super) fn update(&mut self, ground: Ground<I16F16>, jumps: bool) {
        if let Motion::Riding { speed, surface, .. } = self.motion {
            // On a crest, the ground may curve away faster than gravity can pull the board round.
            if jumps || speed * speed * surface.curvature > GRAVITY * surface.tangent.x {
                let mut velocity = surface.tangent * speed;
                velocity.y -= if jumps { JUMP_SPEED } else { I16F16::ZERO };
                self.motion = Motion::Flying { velocity };
            }
        }
        match &mut self.motion {
            Motion::Riding { rider, speed, surface } => {
                *speed += GRAVITY * surface.tangent.y - *speed / DRAG;
                *speed = (*speed).clamp(LEAST_SPEED, TOP_SPEED);
                *surface = rider.advance(ground, *speed).expect("the hills never end").surface;
                self.pose = standing_on(*surface);
            }
            Motion::Flying { velocity } => {
                velocity.y += GRAVITY;
                let (from, velocity) = (self.pose.position, *velocity);
                if let Some(surface) = ground.land(from, from + velocity).and_then(|it| it.surface)
                {
                    let along = velocity.x * surface.tangent.x + velocity.y * surface.tangent.y;
                    *self = Self::riding(ground, surface, along.clamp(LEAST_SPEED, TOP_SPEED));
                } else {
                    let turn = (Angle::from_vector(velocity) - self.pose.heading).to_bits() as i16;
                    self.pose.heading += Angle::from_bits((turn / TURN_LAG) as u16);
                    self.pose.position += velocity;
                }
            }
        }
    }
}

fn standing_on(surface: Surface<I16F16>) -> Pose<I16F16> {
    Pose { position: surface.position, heading: surface.angle }
}
