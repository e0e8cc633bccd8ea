//! Points, directions, poses, and a cubic in integers.

mod angle;
mod convert;
pub(crate) mod cubic;
mod operators;
mod point;
pub(crate) mod polar;
mod pose;
mod vec2;

pub use angle::Angle;
pub(crate) use cubic::Cubic;
pub(crate) use point::Point;
pub(crate) use polar::{Direction, Polar};
pub use pose::Pose;
pub(crate) use pose::RawPose;
pub use vec2::{Bounds, IntoVec2, Vec2};
