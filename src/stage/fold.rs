//! A course that is at most mirrored and moved, applied to each piece once and not to each pose.

use super::course::{Course, moved};
use crate::geom::{Angle, Point};
use crate::num::NoOverflow;
use crate::track::Unpacked;

/// It changes no bit of any pose.
#[derive(Clone, Copy)]
pub(super) struct Fold {
    /// Whether the course has one: it is not turned, nor too far out.
    pub is_possible: bool,
    is_as_drawn: bool,
    /// Each is 1 or -1.
    signs: [i8; 2],
    /// Where it puts the route's origin.
    origin: Point,
}

impl Fold {
    pub(super) const NONE: Self =
        Self { is_possible: false, is_as_drawn: false, signs: [0; 2], origin: Point::ZERO };

    /// That of a course along a flight that starts at `start`.
    #[inline(always)]
    pub(super) fn of(course: &Course, start: Point) -> Self {
        let (orientation, [flips_x, flips_y]) = (course.orientation, course.orientation.flips);
        match moved(course.anchor, -orientation.mirrored(start)) {
            Some(origin) if orientation.turn == Angle::ZERO => Self {
                is_possible: true,
                is_as_drawn: !flips_x && !flips_y && origin == Point::ZERO,
                signs: [if flips_x { -1 } else { 1 }, if flips_y { -1 } else { 1 }],
                origin,
            },
            _ => Self::NONE,
        }
    }

    #[inline(always)]
    pub(super) const fn flips(&self) -> bool {
        self.signs[0] | self.signs[1] < 0
    }

    #[inline(always)]
    pub(super) fn apply(&self, piece: &mut Unpacked) {
        if self.is_as_drawn || !self.is_possible {
            return;
        }
        let signs = Point::new(self.signs[0].into(), self.signs[1].into());
        piece.move_origin(|point| point.zip(signs, i32::wrapping_mul) + self.origin);
        if self.flips() {
            piece.signs = piece.signs.zip(signs, i32::times);
            piece.turning = piece.turning.times(signs.x.times(signs.y));
            if signs.x < 0 {
                piece.turn_headings(Angle::HALF_TURN);
            }
        }
    }
}
