//! Small state that moves along routes.
//!
//! A new way to move is a new user of `RawRoute`. A new end mode goes in [`ends`].

pub(crate) mod dive;
mod easing;
mod ends;
mod error;
mod events;
pub(crate) mod follower;
pub(crate) mod lap;
mod mode;
mod on_route;
mod profile;
pub(crate) mod progress;
mod quick;
mod rider;
mod station;
mod step;
pub(crate) mod timeline;
pub(crate) mod trail;
mod traveller;
pub(crate) mod wave;

pub use dive::Dive;
pub use easing::Easing;
pub use error::MotionError;
pub use follower::Follower;
pub use lap::Lap;
pub use mode::Mode;
pub use on_route::OnRoute;
pub use profile::{Key, Paced, Profile, ProfileValue};
pub use rider::Rider;
pub use step::Step;
pub use timeline::{Leg, Playback, Timeline};
pub use trail::Trail;
pub use traveller::{Fork, Traveller};
pub use wave::{PixelPose, Wave, WaveState};
