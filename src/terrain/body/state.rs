//! What a body remembers from frame to frame, and what acts on it in one.

use crate::geom::{Direction, Point};
use crate::num::int::clamp;
use crate::num::{NoOverflow, Q15, Q16, Q24, RAW_ONE};
use crate::terrain::query::faces::{Faces, Footing};

/// The most that a speed, gravity or a push may be, raw, so that no sum of a few overflows.
pub(crate) const MAX_SPEED: i32 = 2_048 * RAW_ONE;

#[inline(always)]
pub(super) fn limited(speed: i32) -> i32 {
    clamp(speed, -MAX_SPEED, MAX_SPEED)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RawBody {
    pub position: Point,
    /// While it rides, x is its speed along the face and y is 0.
    pub velocity: Point,
    /// The x and y of the tangent where it last rode. Keeping it spares a frame its dearest step.
    pub tangent: [Q15; 2],
    /// `None` in the air.
    pub footing: Option<Footing>,
}

impl RawBody {
    #[inline(always)]
    pub(super) fn tangent(&self) -> Direction {
        Direction { x: self.tangent[0], y: self.tangent[1] }
    }

    #[inline(always)]
    pub(super) fn stand(&mut self, footing: Footing, tangent: Direction) {
        (self.footing, self.tangent) = (Some(footing), [tangent.x, tangent.y]);
    }

    pub(super) fn world_velocity(&self) -> Point {
        if self.footing.is_some() { self.tangent() * self.velocity.x } else { self.velocity }
    }

    /// Launches it from wherever it was left. On the very line of a wall it could not tell which side it is on, so it first
    /// steps a hair out from its face, and in from that face's ends.
    pub(super) fn throw(&mut self, velocity: Point) {
        const HAIR: i32 = 2;
        const END: Q24 = Q24::constant(1.0 / 1_024.0);
        if let Some(Footing { t, .. }) = self.footing {
            let tangent = self.tangent();
            let inward = i32::from(t < END) - i32::from(t > Q24::ONE - END);
            let aside = if tangent.x == Q15::ZERO {
                HAIR * tangent.y
            } else {
                HAIR.times(inward).times(tangent.x.to_bits().signum())
            };
            self.position.x = self.position.x.saturating_add(aside);
        }
        self.launch(velocity);
    }

    pub(super) fn launch(&mut self, velocity: Point) {
        (self.velocity, self.footing) = (velocity.map(limited), None);
    }
}

/// One frame in progress. Its numbers are raw.
pub(super) struct Frame<'a> {
    pub faces: Faces<'a>,
    pub gravity: i32,
    pub push: i32,
    /// How much of the frame is left.
    pub time: Q16,
    /// The speed at which the surface has fallen away from the body in this frame, less what gravity has made up.
    pub lift: i32,
    /// Whether it has just landed on a floor, and must ride a little before it may leave. Otherwise a body that only just takes
    /// off could land where it started, for ever.
    pub must_ride: bool,
    /// The greatest speeds at which it has met a floor, and a wall or a ceiling.
    pub landing_impact: i32,
    pub wall_impact: i32,
}

impl Frame<'_> {
    /// How well a face with this tangent holds a body up: 1 for a flat floor, 0 for a wall, and -1 for a ceiling.
    #[inline(always)]
    pub(super) fn support(&self, tangent: Direction) -> Q15 {
        if self.gravity < 0 { -tangent.x } else { tangent.x }
    }

    /// The acceleration along a face.
    #[inline(always)]
    pub(super) fn pull_along(&self, tangent: Direction) -> i32 {
        (self.gravity * tangent.y).plus(self.push)
    }
}
