//! Where and which way the game launches a flight.

use core::marker::PhantomData;

use super::course::{Course, Orientation};
use super::{Flight, StageError};
use crate::geom::{Angle, IntoVec2, Point};
use crate::num::{Scalar, describe};

/// A flight as the game launches it. In whatever order these are given, it is mirrored, then moved, and then turned about
/// its start.
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub struct Launch<S> {
    pub(super) flight: usize,
    /// Raw: the x and the y that it is mirrored about.
    mirror: [Option<i32>; 2],
    at: Option<Point>,
    offset: Point,
    aim: Option<Angle>,
    turn: Angle,
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Launch[S], |it| {
    flight: it.flight, mirrored: it.mirror.map(|line| line.is_some()), at: it.at.map(Point::to_vec2::<S>),
    offset: it.offset.to_vec2::<S>(), aimed: it.aim, turned: it.turn,
});

impl<S: Scalar> Launch<S> {
    /// The stage's flight with this index, as it was drawn.
    pub const fn new(flight: usize) -> Self {
        let (offset, turn) = (Point::ZERO, Angle::ZERO);
        Self { flight, mirror: [None; 2], at: None, offset, aim: None, turn, scalar: PhantomData }
    }

    /// With left and right swapped about the upright line at `x`.
    pub fn mirror_x(self, x: S) -> Self {
        Self { mirror: [Some(x.to_raw()), self.mirror[1]], ..self }
    }

    /// With up and down swapped about the level line at `y`.
    pub fn mirror_y(self, y: S) -> Self {
        Self { mirror: [self.mirror[0], Some(y.to_raw())], ..self }
    }

    /// Moved to start at a point.
    pub fn at(self, start: impl IntoVec2<S>) -> Self {
        Self { at: Some(start.into().to_raw()), ..self }
    }

    /// Moved by a vector, such as the camera's place.
    pub fn offset(self, by: impl IntoVec2<S>) -> Self {
        Self { offset: self.offset + by.into().to_raw(), ..self }
    }

    /// Turned so that it sets off with this heading.
    pub fn aimed(self, heading: Angle) -> Self {
        Self { aim: Some(heading), ..self }
    }

    /// Turned by an angle, clockwise with y down. With [`aimed`](Self::aimed), that is a spread from the aim.
    pub fn turned(self, angle: Angle) -> Self {
        Self { turn: self.turn + angle, ..self }
    }

    pub(super) fn orientation<P, M>(&self, flight: &Flight<'_, S, P, M>) -> Orientation {
        let mirrored =
            Orientation { flips: self.mirror.map(|line| line.is_some()), turn: Angle::ZERO };
        let drawn = || mirrored.heading(flight.pose(0).heading);
        Orientation {
            turn: self.aim.map_or(Angle::ZERO, |aim| aim - drawn()) + self.turn,
            ..mirrored
        }
    }

    /// The course along the `flight` with this `index`, for a ship that appears on the frame `began`.
    pub(super) fn course<P, M>(
        &self,
        (index, flight): (u16, &Flight<'_, S, P, M>),
        began: u32,
    ) -> Result<Course, StageError> {
        let (start, [x, y]) = match self.at {
            Some(start) => (start, [None; 2]),
            None => (flight.start_point(), self.mirror),
        };
        let part = |start: i32, line: Option<i32>, offset: i32| {
            let start = line.map_or(start.into(), |line| 2 * i64::from(line) - i64::from(start));
            i32::try_from(start + i64::from(offset)).map_err(|_| StageError::OutOfRange)
        };
        let anchor = Point::new(part(start.x, x, self.offset.x)?, part(start.y, y, self.offset.y)?);
        Ok(Course::new(index, began, anchor, self.orientation(flight)))
    }
}
