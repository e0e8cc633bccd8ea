#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

#[cfg(feature = "files")]
#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
mod bake;
mod choice;
mod diagnostic;
mod drawing;
#[cfg(feature = "files")]
mod files;
mod findings;
pub mod ground;
mod index;
mod label;
mod limits;
mod markers;
pub mod names;
mod options;
mod outline;
mod path;
mod path_data;
mod point;
mod properties;
mod reserved;
mod smooth;
mod smoothing;
mod source;
pub mod stage;
mod tags;

pub use diagnostic::Diagnostic;
pub use drawing::Drawing;
pub use markers::Marker;
pub use options::Options;
pub use path::Path;
pub use point::Point;
pub use properties::{Properties, Property, Reference, Value};
pub use reserved::Reserved;
pub use smoothing::{Smoothing, parse_number};
