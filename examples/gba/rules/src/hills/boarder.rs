//! The boarder: curveride knows the ground, and speed and gravity are the game's.

use curveride::terrain::{Ground, GroundRider, Landing, Surface};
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
/// In the air, the board turns by up to this much a frame toward the way it flies.
const TURN_RATE: Angle = Angle::from_bits(200);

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
        let rider = GroundRider::new(ground, x).expect("there is ground at the start");
        Self::ridden(ground, rider, LEAST_SPEED, I16F16::ZERO)
    }

    /// A boarder who has just ridden on by `distance`.
    fn ridden(
        ground: Ground<I16F16>,
        mut rider: GroundRider,
        speed: I16F16,
        distance: I16F16,
    ) -> Self {
        let surface = rider.advance(ground, distance).expect("the hills never end").surface;
        Self { pose: surface.pose(), motion: Motion::Riding { rider, speed, surface } }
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
        match self.motion {
            Motion::Riding { rider, speed, surface } => {
                let speed = speed + GRAVITY * surface.tangent.y - speed / DRAG;
                let speed = speed.clamp(LEAST_SPEED, TOP_SPEED);
                *self = Self::ridden(ground, rider, speed, speed);
            }
            Motion::Flying { velocity } => {
                self.fly(ground, velocity + Vec2::new(I16F16::ZERO, GRAVITY))
            }
        }
    }

    fn fly(&mut self, ground: Ground<I16F16>, velocity: Vec2<I16F16>) {
        let to = self.pose.position + velocity;
        // These hills have no chasm or cliff, so there is no wall to hit.
        if let Some(Landing { surface: Some(surface), rider: Some(rider), fraction, .. }) =
            ground.land(self.pose.position, to)
        {
            let speed = velocity.dot(surface.tangent).clamp(LEAST_SPEED, TOP_SPEED);
            *self = Self::ridden(ground, rider, speed, speed * (I16F16::ONE - fraction));
        } else {
            let heading = self.pose.heading.toward(Angle::from_vector(velocity), TURN_RATE);
            *self =
                Self { pose: Pose { position: to, heading }, motion: Motion::Flying { velocity } };
        }
    }
}
