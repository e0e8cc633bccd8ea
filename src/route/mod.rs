//! What sprites ride: tracks, views of them and chains of views, behind one interface.
//!
//! A new kind of route implements [`RawRoute`], and gets every query and every way to move from it.

mod chain;
mod cursor;
mod error;
mod fingerprint;
mod interface;
mod network;
mod placed;
pub(crate) mod placement;
mod query;
mod raw;
mod shortcut;
mod track;
pub(crate) mod transform;
mod view;
mod window;

pub use chain::Chain;
pub(crate) use cursor::Cursor;
pub use error::{PlaceError, RouteError};
pub use interface::Route;
pub use network::{Branch, Network};
pub use placed::Placed;
pub use placement::Placement;
pub use query::{RoutePoint, Side};
pub(crate) use raw::{Facing, RawRoute};
pub(crate) use shortcut::Shortcut;
