//! Triangles along ground or a route.
//!
//! A mesh is a row of *ribs*, each a pair of vertices. A rib depends only on where it stands, never on the chunk that asks for
//! it, which is why there are no cracks.

mod error;
mod recipe;
mod rib;

pub use error::MeshError;
pub use recipe::Mesh;
pub use rib::Vertex;
pub(crate) use rib::{Band, Division, Layout, RawVertex, Rib, Ribbed, mitre};
