#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod bake;
mod diagnostic;
mod drawing;
#[cfg(feature = "files")]
mod files;
mod findings;
mod limits;
mod options;
mod outline;
mod path;
mod path_data;
mod smooth;
mod source;

pub use diagnostic::Diagnostic;
pub use drawing::Drawing;
pub use options::Options;
pub use path::Path;
