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
//!
//! # How it works
//!
//! A push cuts the piece into at most eight spans, and fits each with a cubic in x for the height and another for the
//! curve's `t`. A height then takes four multiplies and no divide. Where no cubic fits, the exact curve is searched
//! instead, which is as accurate and several times slower. That happens beside an upright tangent, in a very tight turn,
//! and on pieces that climb more than about 2,000 px.
//!
//! Each span's arc length comes from Simpson's rule or the trapezoid rule, corrected by the speed's slope at its ends.
//! Within a span, arc length is taken to be a Hermite cubic in `t`, which a rider inverts by the secant method. [`through`]
//! uses Steffen's monotone slopes.
//!
//! A body steps by `t`, in strides over which the curve changes little, and takes its speed from its energy. Where heights
//! are not enough, the importer cuts every surface at its junctions and links the parts, so riding tests for no collision.
//! A flight is tested against short chords, sunk 1/12 px into the solid and listed by x.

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
