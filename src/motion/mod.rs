//! Small state that moves along routes.

mod dive;
mod easing;
mod error;
mod follower;
mod leg;
mod mode;
mod progress;
mod rider;
mod step;
mod timeline;

pub use dive::Dive;
pub use easing::Easing;
pub use error::LoadError;
pub use follower::Follower;
pub use leg::Leg;
pub use mode::Mode;
pub use rider::Rider;
pub use step::Step;
pub use timeline::Timeline;
