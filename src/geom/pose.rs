//! Where a sprite is and which way it faces.

use crate::geom::polar::sine;
use crate::geom::{Angle, Point, Vec2};
use crate::num::int::{mul_halves, to_halves};
use crate::num::{Checksum, Scalar, describe};

/// Where a sprite is and which way it faces.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "S: Scalar")
)]
pub struct Pose<S> {
    /// The point.
    pub position: Vec2<S>,
    /// The direction of travel.
    pub heading: Angle,
}

describe!([S: Scalar] Pose[S], |it| { position: it.position, heading: it.heading });

impl<S: Scalar> Checksum for Pose<S> {
    fn checksum(&self) -> u32 {
        (self.position, self.heading).checksum()
    }
}

/// A pose in raw numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RawPose {
    pub position: Point,
    pub heading: Angle,
}

impl RawPose {
    #[inline(always)]
    pub(crate) fn typed<S: Scalar>(self) -> Pose<S> {
        Pose { position: self.position.to_vec2(), heading: self.heading }
    }

    #[inline(always)]
    pub(crate) fn turned(self, angle: Angle) -> Self {
        Self { position: self.position, heading: self.heading + angle }
    }

    /// Moved straight along its heading by a raw distance.
    pub(crate) fn carried_on(self, distance: i32) -> Self {
        /// Moves one coordinate by `distance * sin(angle)`.
        #[inline(never)]
        fn moved(part: i32, distance: i32, angle: Angle) -> i32 {
            part.saturating_add(mul_halves(distance.max(-i32::MAX), to_halves(sine(angle))))
        }
        let Point { x, y } = self.position;
        let position = Point::new(
            moved(x, distance, self.heading + Angle::QUARTER_TURN),
            moved(y, distance, self.heading),
        );
        Self { position, ..self }
    }
}
