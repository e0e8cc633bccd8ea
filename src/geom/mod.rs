//! Points, directions and poses.

mod angle;
mod point;
pub(crate) mod polar;
mod pose;
mod vec2;

pub use angle::Angle;
pub(crate) use point::Point;
pub use pose::Pose;
pub(crate) use pose::RawPose;
pub use vec2::{Bounds, Vec2};
