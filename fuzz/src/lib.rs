//! What the targets share.

pub mod import;
