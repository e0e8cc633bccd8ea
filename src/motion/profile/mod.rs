//! Values that change along a route.

mod corners;
mod key;
mod keyed;
mod pace;
mod paced;
mod smooth;
mod span;
mod value;

pub use key::Key;
pub use keyed::Profile;
pub use paced::Paced;
pub use value::ProfileValue;
