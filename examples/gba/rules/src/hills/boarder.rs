//! The boarder: a `Body` rides and flies, and the drag, the limits and the jump are the game's.

use curveride::terrain::{Body, Ground};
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

pub struct Boarder {
    pub body: Body<I16F16>,
    /// The way that the board points.
    tilt: Angle,
}

impl Boarder {
    pub(super) fn new(body: Body<I16F16>) -> Self {
        Self { body, tilt: body.pose().heading }
    }

    /// The middle of the board's underside, and the way it points.
    pub fn pose(&self) -> Pose<I16F16> {
        Pose { heading: self.tilt, ..self.body.pose() }
    }

    pub(super) fn update(&mut self, ground: Ground<I16F16>, jumps: bool) {
        let body = &mut self.body;
        if body.is_riding() {
            body.set_speed((body.speed() - body.speed() / DRAG).clamp(LEAST_SPEED, TOP_SPEED));
            if jumps {
                // Straight up, where `jump` would throw it backward off a steep climb.
                body.set_velocity(body.velocity() - Vec2::new(I16F16::ZERO, JUMP_SPEED));
            }
        }
        body.step(ground, GRAVITY, I16F16::ZERO);
        self.tilt = if body.is_riding() {
            body.pose().heading
        } else {
            self.tilt.toward(Angle::from_vector(body.velocity()), TURN_RATE)
        };
    }
}
