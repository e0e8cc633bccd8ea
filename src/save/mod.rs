//! Every saved format. Each release must load what the ones before it saved.

mod body;
mod bytes;
mod dive;
mod error;
mod follower;
mod ground;
mod lap;
#[cfg(feature = "serde")]
mod path;
mod placement;
mod stage;
mod trail;
#[cfg(feature = "serde")]
pub(crate) mod vector;

pub use error::LoadError;
