//! Ground for a side-scroller: Bézier hills, the bridges between them, and the ways to draw and ride them.
//!
//! Ground runs toward +x, and is solid on the +y side of its surface: below it, with y down.
//!
//! - [`GroundBuf`] takes pieces and drops old ones, and lends a [`Ground`], which answers every question.
//! - [`Bridge`] joins two pieces smoothly, and [`through`] makes pieces from a list of heights.
//! - A [`Body`] rides, flies and lands under gravity. For other rules, [`GroundRider`] moves along the surface, and
//!   [`Ground::land`] finds where a move meets it.
//! - [`Ground::columns`] and [`Mesh`] draw it.
//!
//! ```
//! use curveride::terrain::{BridgeKind, GroundBuf, GroundRider};
//! use curveride::CubicBezier;
//!
//! let mut hills = GroundBuf::<f32, 8>::new();
//! hills.push(CubicBezier::new((0, 80), (40, 60), (80, 60), (120, 100)))?;
//! hills.push_bridged(BridgeKind::Curvature, CubicBezier::new((180, 120), (220, 90), (260, 90), (300, 130)))?;
//!
//! let ground = hills.ground();
//! let mut boarder = GroundRider::new(ground, 0.0).unwrap();
//! let ride = boarder.advance(ground, 150.0).unwrap();
//! assert_eq!(ground.height(ride.surface.position.x), Some(ride.surface.position.y));
//! # Ok::<(), curveride::terrain::GroundError>(())
//! ```

mod body;
mod bridge;
mod buffer;
mod coordinates;
mod error;
mod fit;
mod mesh;
mod query;
mod store;
pub(crate) mod words;

pub use crate::mesh::{Mesh, MeshError, Vertex};
pub use body::{Body, BodyEvents};
pub(crate) use body::{MAX_SPEED, RawBody};
pub use bridge::{Bridge, BridgeKind};
pub use buffer::GroundBuf;
pub use error::{BridgeError, GroundError};
pub use fit::heights::through;
pub use query::columns::Columns;
pub(crate) use query::faces::Footing;
pub use query::ground::{Ground, Surface};
pub use query::landing::Landing;
pub use query::rider::{GroundRider, Ride};
pub(crate) use store::list::RawGround;
