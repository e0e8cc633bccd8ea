//! Small state that moves along routes.

pub(crate) mod dive;
mod easing;
pub(crate) mod follower;
mod leg;
mod mode;
pub(crate) mod progress;
mod rider;
mod step;
mod timeline;

pub use dive::Dive;
pub use easing::Easing;
pub use follower::Follower;
pub use leg::Leg;
pub use mode::Mode;
pub use rider::Rider;
pub use step::Step;
pub use timeline::Timeline;
