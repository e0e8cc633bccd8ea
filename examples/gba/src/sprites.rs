//! From curveride's poses to agb's sprites.

use alloc::vec::Vec;
use core::array;

use agb::display::object::{AffineMatrixObject, AffineMode, ObjectAffine, Sprite};
use agb::display::{AffineMatrix, GraphicsFrame, HEIGHT, Priority, WIDTH};
use agb::fixnum::{Num, Vector2D, vec2};
use curveride::{Angle, I16F16, Pose, Vec2};

/// The console has 32 matrices for all its sprites.
const HEADINGS: usize = 32;

/// The matrix that turns a picture drawn facing right to face along `heading`.
pub fn facing(heading: Angle) -> AffineMatrixObject {
    let turns = Num::<i32, 16>::from_raw(heading.to_bits().into());
    // The hardware maps the screen to the picture, so it takes the opposite turn.
    AffineMatrixObject::new(AffineMatrix::<Num<i32, 8>>::from_rotation(-turns.change_base()))
}

/// The top left corner of a square sprite with this centre, unless it is wholly off the screen,
/// where the hardware would wrap it round.
pub fn corner(centre: Vec2<I16F16>, size: i32) -> Option<Vector2D<i32>> {
    let corner = Vector2D::from(centre) - vec2(size / 2, size / 2);
    (corner.x > -size && corner.x < WIDTH && corner.y > -size && corner.y < HEIGHT)
        .then_some(corner)
}

/// Square pictures, each ready to show at any heading.
pub struct Turntable {
    objects: Vec<[ObjectAffine; HEADINGS]>,
    size: i32,
}

impl Turntable {
    pub fn new(pictures: &'static [Sprite], priority: Priority) -> Self {
        let step = (0x1_0000 / HEADINGS) as u16;
        let matrices: [_; HEADINGS] = array::from_fn(|i| facing(Angle::from_bits(i as u16 * step)));
        let at_every_heading = |picture| {
            matrices.clone().map(|matrix| {
                let mut object = ObjectAffine::new(picture, matrix, AffineMode::Affine);
                object.set_priority(priority);
                object
            })
        };
        let size = pictures[0].size().to_width_height().0 as i32;
        Self { objects: pictures.iter().map(at_every_heading).collect(), size }
    }

    pub fn show(&mut self, picture: usize, pose: Pose<I16F16>, frame: &mut GraphicsFrame) {
        if let Some(corner) = corner(pose.position, self.size) {
            let sector = pose.heading.sector(HEADINGS as u16);
            self.objects[picture][sector].set_pos(corner).show(frame);
        }
    }
}
