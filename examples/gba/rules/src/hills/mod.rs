//! A boarder on endless hills.

mod boarder;
mod landscape;

use curveride::terrain::{Body, Ground};
use curveride::{Angle, I16F16, Pose, Vec2};

use crate::Buttons;
pub use boarder::Boarder;
use landscape::Landscape;

/// Where on the screen the boarder is kept, and how near the top it may fly.
const BOARDER_X: i32 = 72;
const BOARDER_Y: I16F16 = I16F16::lit("92");
const HEADROOM: I16F16 = I16F16::lit("28");
/// The camera also watches the ground this far ahead.
const GAZE: I16F16 = I16F16::lit("96");
/// It closes one part in this many of its distance each frame.
const CAMERA_LAG: i32 = 8;
/// `I16F16` ends at 32,767, so the origin moves up to the camera when that has come this far.
const SHIFT_AT: i32 = 2048;
/// How near a coin must come to the boarder's chest, in x and y, and how high that is.
const REACH: i32 = 10;
const CHEST: I16F16 = I16F16::lit("8");
/// From a pine's foot, which is sunk in the snow, to the centre of its picture.
const PINE_CENTRE: I16F16 = I16F16::lit("13");

/// What a sprite shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Riding,
    Flying,
    Coin,
    Pine,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub look: Look,
    /// On the screen.
    pub pose: Pose<I16F16>,
}

pub struct Game {
    pub boarder: Boarder,
    pub coins: u32,
    landscape: Landscape,
    /// The screen's top left corner.
    camera: Vec2<I16F16>,
    /// How far the origin has been shifted in all, in pixels.
    origin: (i32, i32),
    was_a_held: bool,
}

impl Default for Game {
    fn default() -> Self {
        let landscape = Landscape::new();
        let start =
            landscape.ground().at(I16F16::from_num(BOARDER_X)).expect("there is a first hill");
        let boarder = Boarder::new(Body::new(landscape.ground(), start.position));
        let camera = Vec2::new(I16F16::ZERO, boarder.pose().position.y - BOARDER_Y);
        Self { boarder, coins: 0, landscape, camera, origin: (0, 0), was_a_held: false }
    }
}

impl Game {
    /// Plays one frame.
    pub fn update(&mut self, buttons: Buttons) {
        self.boarder.update(self.landscape.ground(), buttons.a && !self.was_a_held);
        self.was_a_held = buttons.a;
        self.collect_coins();
        self.move_camera();
        self.landscape.cover(self.camera.pixel().0);
        if self.camera.x >= SHIFT_AT {
            self.shift_origin();
        }
    }

    /// The ground, whose (0, 0) is at [`origin`](Self::origin).
    pub fn ground(&self) -> Ground<'_, I16F16> {
        self.landscape.ground()
    }

    /// In pixels from the start of the run.
    pub fn origin(&self) -> (i32, i32) {
        self.origin
    }

    /// The screen's top left corner, in pixels from the start of the run.
    pub fn scroll(&self) -> (i32, i32) {
        let (x, y) = self.camera.pixel();
        (self.origin.0 + x, self.origin.1 + y)
    }

    /// From front to back, on the screen or off it.
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        let corner = Vec2::from(self.camera.pixel());
        let sprite = move |look, position, heading| Sprite {
            look,
            pose: Pose { position: position - corner, heading },
        };
        let Pose { position, heading } = self.boarder.pose();
        let stance = if self.boarder.body.is_riding() { Look::Riding } else { Look::Flying };
        let coins = self.landscape.coins.iter().flatten().flatten();
        let pines = self.landscape.pines.iter().flatten().flatten();
        let lift = Vec2::new(I16F16::ZERO, PINE_CENTRE);
        core::iter::once(sprite(stance, position, heading))
            .chain(coins.map(move |&coin| sprite(Look::Coin, coin, Angle::ZERO)))
            .chain(pines.map(move |&foot| sprite(Look::Pine, foot - lift, Angle::ZERO)))
    }

    fn collect_coins(&mut self) {
        let chest = self.boarder.pose().position - Vec2::new(I16F16::ZERO, CHEST);
        let is_near = |gap: Vec2<I16F16>| gap.x.abs() < REACH && gap.y.abs() < REACH;
        for coin in self.landscape.coins.as_flattened_mut() {
            self.coins += u32::from(coin.take_if(|coin| is_near(*coin - chest)).is_some());
        }
    }

    fn move_camera(&mut self) {
        let Vec2 { x, y } = self.boarder.pose().position;
        let ahead = self.ground().height(x + GAZE).unwrap_or(y);
        let eased = self.camera.y + ((y + ahead) / 2 - BOARDER_Y - self.camera.y) / CAMERA_LAG;
        // It never goes back, since the ground behind it is dropped.
        let left = self.camera.x.max(x - I16F16::from_num(BOARDER_X));
        self.camera = Vec2::new(left, eased.min(y - HEADROOM));
    }

    /// It moves by whole pixels, so that nothing on the screen does.
    fn shift_origin(&mut self) {
        self.origin = self.scroll();
        let shift = Vec2::from(self.camera.pixel());
        self.landscape.shift_origin(shift);
        self.boarder.body.shift_origin(shift);
        self.camera -= shift;
    }
}
