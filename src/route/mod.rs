//! What sprites ride: tracks and views of them, behind one interface.

mod fingerprint;
mod interface;
mod placed;
mod placement;
mod query;
mod track;

pub use interface::Route;
pub(crate) use interface::{NO_HINT, RawRoute};
pub use placed::{PlaceError, Placed};
pub use query::{RoutePoint, Side};
