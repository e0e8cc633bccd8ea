//! Every saved format. Each release must load what the ones before it saved.

mod dive;
mod error;
mod follower;
mod ground;
#[cfg(feature = "serde")]
mod path;
#[cfg(feature = "serde")]
pub(crate) mod vector;

pub use error::LoadError;
