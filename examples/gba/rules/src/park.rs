//! A boarder in a drawn park, with bridges, a loop, a chasm and an island.

use curveride::terrain::{Body, Ground};
use curveride::{Angle, I16F16, Pose, Vec2};

use crate::{Buttons, HEIGHT, WIDTH};

pub static GROUND: Ground<'static, I16F16> =
    curveride_macros::include_ground!("../routes/park.svg");
/// The size of its picture.
pub const SIZE: (i32, i32) = (1280, 240);
const START: (i32, i32) = (48, 150);
/// Where a boarder who falls into the chasm comes back.
const CHECKPOINT: (i32, i32) = (780, 150);

// In pixels and frames.
const GRAVITY: I16F16 = I16F16::lit("0.125");
const PUSH: I16F16 = I16F16::lit("0.08");
const JUMP_SPEED: I16F16 = I16F16::lit("3");
/// The snow and the air take one part in this many of the speed each frame.
const DRAG: i32 = 100;
/// In the air, the board levels out by up to this much a frame.
const TURN_RATE: Angle = Angle::from_bits(400);
/// The camera moves by no more than a tile, which is what the background can load in a frame.
const CAMERA_SPEED: i32 = 8;

pub struct Game {
    pub body: Body<I16F16>,
    /// The screen's top left corner.
    pub scroll: (i32, i32),
    tilt: Angle,
    was_a_held: bool,
}

impl Default for Game {
    fn default() -> Self {
        Self {
            body: Body::new(GROUND, START),
            scroll: view_of(START),
            tilt: Angle::ZERO,
            was_a_held: false,
        }
    }
}

impl Game {
    /// Plays one frame.
    pub fn update(&mut self, buttons: Buttons) {
        let body = &mut self.body;
        body.set_speed(body.speed() - body.speed() / DRAG);
        if buttons.a && !self.was_a_held {
            body.jump(JUMP_SPEED);
        }
        self.was_a_held = buttons.a;
        body.step(GROUND, GRAVITY, PUSH * buttons.x);

        let Pose { position, heading } = body.pose();
        self.tilt =
            if body.is_riding() { heading } else { self.tilt.toward(Angle::ZERO, TURN_RATE) };
        if position.y > SIZE.1 + 32 {
            *body = Body::new(GROUND, CHECKPOINT);
        }
        let ((x, y), (left, top)) = (view_of(body.pose().position.pixel()), self.scroll);
        let follow = |from: i32, to: i32| to.clamp(from - CAMERA_SPEED, from + CAMERA_SPEED);
        self.scroll = (follow(left, x), follow(top, y));
    }

    /// The middle of the board's underside on the screen, and the way it points.
    pub fn boarder(&self) -> Pose<I16F16> {
        Pose { position: self.body.pose().position - Vec2::from(self.scroll), heading: self.tilt }
    }
}

/// The top left corner of the screen that has a point high in its middle, as far as the park goes.
fn view_of((x, y): (i32, i32)) -> (i32, i32) {
    ((x - WIDTH / 2).clamp(0, SIZE.0 - WIDTH), (y - HEIGHT / 4).clamp(0, SIZE.1 - HEIGHT))
}
