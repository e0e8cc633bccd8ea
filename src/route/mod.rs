//! What sprites ride: tracks, views of them and chains of views, behind one interface.
//!
//! A new kind of route implements [`RawRoute`], and gets every query and every way to move from it.

mod any;
mod chain;
mod cursor;
mod distance;
mod error;
mod facing;
mod fingerprint;
mod fold;
mod inherent;
mod interface;
mod marker_map;
mod multiplier;
mod network;
mod part;
mod placed;
pub(crate) mod placement;
mod query;
mod raw;
mod track;
pub(crate) mod transform;
mod view;
mod window;

pub use any::AnyRoute;
pub use chain::Chain;
pub(crate) use cursor::Cursor;
pub use error::{PlaceError, RouteError};
pub(crate) use facing::Facing;
pub use interface::Route;
pub(crate) use marker_map::MarkerMap;
pub use network::{Branch, Network};
pub(crate) use part::Part;
pub use placed::Placed;
pub use placement::Placement;
pub(crate) use query::{Bend, SMOOTH_TURN, for_each_bend};
pub use query::{RoutePoint, Side};
pub(crate) use raw::RawRoute;
