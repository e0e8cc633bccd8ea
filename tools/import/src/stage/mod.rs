//! A file's stage: its paths' timing, resolved into whole frames for the library's player.
//!
//! ```
//! use curveride_import::{Drawing, Options};
//!
//! # #[cfg(feature = "files")] {
//! let svg = br#"<svg><path d="M 0 0 H 90" data-speed="2" data-start="0" data-mirror-x="120"/></svg>"#;
//! let drawing = Drawing::from_bytes(svg, &Options::new())?;
//! let stage = drawing.stage(&[drawing.only()?])?;
//! assert_eq!((stage.flights[0].frames, stage.peak), (45, 2));
//! # }
//! # Ok::<(), curveride_import::Diagnostic>(())
//! ```

mod assemble;
mod baked;
mod course;
mod ease;
mod flight;
mod play;
mod reaching;
mod resolve;
mod settings;
mod unused;

pub use assemble::{Mistake, has_start};
pub use course::Leg;
pub use ease::Ease;
pub use flight::{Cue, Flight};
pub use play::{ShipFrame, Stage};
pub use settings::{MODES, check};
