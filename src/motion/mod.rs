//! Small state that moves along routes.

mod follower;
mod mode;
mod progress;
mod step;

pub use follower::Follower;
pub use mode::Mode;
pub use step::Step;
