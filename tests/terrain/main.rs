//! Terrain, against kurbo.

mod any_input;
mod body;
mod bridges;
#[path = "../common/mod.rs"]
mod common;
mod endless;
mod heights;
mod landing;
mod meshes;
mod riding;
mod roads;
mod shapes;
