//! From curves to stored pieces.

pub(super) mod heights;
pub(super) mod lay;
mod spans;
