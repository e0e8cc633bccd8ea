//! A piece taken apart once, so that the steps along it read no ROM and shift out no fields.

use super::piece::{Axis, Spot, Turning, is_well_inside, line_pose, parameter, parameter_square};
use crate::geom::{Angle, Point, RawPose};
use crate::num::NoOverflow;

/// A piece with each term in a word of its own. It gives the piece's poses, bit for bit.
#[derive(Clone, Copy)]
#[repr(C)] // Thumb code reaches small fields in one instruction only if they come first.
pub(crate) struct Unpacked {
    /// Stored times 8, since a byte over 8 is a valid shift that the compiler need not mask.
    eight_scales: u8,
    pub(super) heading: u16,
    /// The first distance that it serves: one past the piece's start.
    pub(super) first: i32,
    /// How far into the piece it serves. The one that does not fit the piece is 0.
    pub(super) curve_reach: u32,
    pub(super) line_reach: u32,
    pub(super) origin: Point,
    /// A line keeps its direction in the linear terms.
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) turns: [i32; 2],
}

impl Unpacked {
    /// It serves no distance.
    pub(crate) const NONE: Self = Self {
        eight_scales: 0,
        heading: 0,
        first: 0,
        curve_reach: 0,
        line_reach: 0,
        origin: Point::ZERO,
        x: Axis { linear: 0, square: 0, cube: 0 },
        y: Axis { linear: 0, square: 0, cube: 0 },
        turns: [0; 2],
    };

    /// Becomes the piece of a spot, with `turn` added to its headings.
    #[inline(always)]
    pub(crate) const fn load(&mut self, spot: Spot<'_>, turn: Angle) {
        spot.piece.unpack(turn, self);
    }

    /// Makes it serve no distance.
    #[inline(always)]
    pub(crate) const fn clear(&mut self) {
        (self.curve_reach, self.line_reach) = (0, 0);
    }

    /// How far into the piece a distance is.
    #[inline(always)]
    pub(crate) const fn local(&self, distance: i32) -> i32 {
        distance.wrapping_sub(self.first).wrapping_add(1)
    }

    #[inline(always)]
    pub(super) const fn set_scale(&mut self, scale: u32) {
        self.eight_scales = (scale * 8) as u8;
    }

    #[inline(always)]
    pub(crate) const fn is_line(&self) -> bool {
        self.eight_scales == 0
    }

    /// Whether it is a curve, on which `local` is over `margin` from both ends.
    #[inline(always)]
    pub(crate) const fn is_on_curve(&self, local: i32, margin: i32) -> bool {
        is_well_inside(local, self.curve_reach, margin)
    }

    #[inline(always)]
    pub(crate) const fn is_on_line(&self, local: i32, margin: i32) -> bool {
        is_well_inside(local, self.line_reach, margin)
    }

    #[inline(always)]
    pub(crate) fn curve_pose(&self, local: i32) -> RawPose {
        let scale = u32::from(self.eight_scales / 8);
        let u = parameter(local, scale);
        let u_square = parameter_square(u);
        let x = self.origin.x.wrapping_add(self.x.displacement(u, u_square).div_pow2(scale));
        let y = self.origin.y.wrapping_add(self.y.displacement(u, u_square).div_pow2(scale));
        let [linear, square] = self.turns;
        let heading = Turning { start: self.heading.into(), linear, square }.heading(u, u_square);
        RawPose { position: Point::new(x, y), heading }
    }

    #[inline(always)]
    pub(crate) fn line_pose(&self, local: i32) -> RawPose {
        let direction = [self.x.linear, self.y.linear];
        line_pose(self.origin, direction, self.heading.into(), local)
    }
}
