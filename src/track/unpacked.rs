//! A piece taken apart once, so that the steps along it read no ROM and shift out no fields.

use super::Piece;
use super::piece::{Axis, heading, is_well_inside, line_pose, parameter, parameter_square};
use crate::geom::{Angle, Point, RawPose};
use crate::num::NoOverflow;

/// A piece with each term in a word of its own. It gives the piece's poses, bit for bit.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Unpacked {
    /// The scale in the top five bits, where the compiler can see that it is a valid shift, and the heading in the low half.
    scale_and_heading: u32,
    pub(super) start: i32,
    /// How far into the piece it serves.
    pub(super) reach: u32,
    /// The same for [`is_on_curve`](Self::is_on_curve), or 0.
    pub(super) curve_reach: u32,
    pub(super) origin: Point,
    /// A line keeps its direction in the linear terms.
    pub(super) x: Axis,
    pub(super) y: Axis,
    /// The heading's terms in `u` and `u²`.
    pub(super) turns: [i32; 2],
}

impl Unpacked {
    /// It serves no distance.
    pub(crate) const NONE: Self = Self {
        scale_and_heading: 0,
        start: 0,
        reach: 0,
        curve_reach: 0,
        origin: Point::ZERO,
        x: Axis { linear: 0, square: 0, cube: 0 },
        y: Axis { linear: 0, square: 0, cube: 0 },
        turns: [0; 2],
    };

    /// Becomes a piece, with `turn` added to its headings.
    #[inline(always)]
    pub(crate) const fn load(&mut self, piece: &Piece, turn: Angle) {
        piece.unpack(turn, self);
    }

    /// Makes it serve no distance.
    #[inline(always)]
    pub(crate) const fn clear(&mut self) {
        (self.reach, self.curve_reach) = (0, 0);
    }

    /// Makes [`is_on_curve`](Self::is_on_curve) say no, for a sprite that must notice a landing on the piece's start.
    #[inline(always)]
    pub(crate) const fn be_wary(&mut self) {
        self.curve_reach = 0;
    }

    /// How far into the piece a distance is.
    #[inline(always)]
    pub(crate) const fn local(&self, distance: i32) -> i32 {
        distance.wrapping_sub(self.start)
    }

    /// Whether it is a curve that serves `local`. With no `margin`, its very start will do.
    #[inline(always)]
    pub(crate) const fn is_on_curve(&self, local: i32, margin: Option<i32>) -> bool {
        match margin {
            Some(margin) => is_well_inside(local, self.curve_reach, margin),
            None => (local as u32) < self.curve_reach,
        }
    }

    /// Whether `local` is over `margin` from both its ends.
    #[inline(always)]
    pub(crate) const fn serves(&self, local: i32, margin: i32) -> bool {
        is_well_inside(local, self.reach, margin)
    }

    #[inline(always)]
    pub(crate) const fn is_line(&self) -> bool {
        self.scale() == 0
    }

    #[inline(always)]
    pub(crate) fn curve_pose(&self, local: i32) -> RawPose {
        let scale = self.scale();
        let u = parameter(local, scale);
        let u_square = parameter_square(u);
        let x = self.origin.x.wrapping_add(self.x.displacement(u, u_square).div_pow2(scale));
        let y = self.origin.y.wrapping_add(self.y.displacement(u, u_square).div_pow2(scale));
        let turned =
            self.turns[0].wrapping_mul(u).wrapping_add(self.turns[1].wrapping_mul(u_square));
        RawPose {
            position: Point::new(x, y),
            heading: heading(self.scale_and_heading as i32, turned),
        }
    }

    #[inline(always)]
    pub(crate) fn line_pose(&self, local: i32) -> RawPose {
        line_pose(self.origin, [self.x.linear, self.y.linear], self.scale_and_heading as i32, local)
    }

    #[inline(always)]
    pub(super) const fn set_scale_and_heading(&mut self, scale: u32, heading: u16) {
        self.scale_and_heading = scale << 27 | heading as u32;
    }

    #[inline(always)]
    const fn scale(&self) -> u32 {
        self.scale_and_heading >> 27
    }
}
