//! The drawing that curveride's examples and command line share.
//!
//! This crate is **internal**. It is published only because the command line needs it, and any
//! release may change it.
//!
//! ```
//! use curveride_draw::{Canvas, Gif, palette};
//!
//! let mut backdrop = Canvas::new(240, 160);
//! backdrop.polyline([(20.0, 80.0), (220.0, 80.0)], 1.0, palette::FAINT);
//! backdrop.text((8.0, 8.0), "a line", palette::INK);
//!
//! let mut gif = Gif::new(Vec::new(), 240, 160, 50)?;
//! for x in 20..=220 {
//!     let mut frame = backdrop.clone();
//!     frame.ship((x as f32, 80.0), 0.0, 8.0, palette::CYAN);
//!     gif.push(&frame)?;
//! }
//! let bytes: Vec<u8> = gif.finish()?;
//! # Ok::<(), std::io::Error>(())
//! ```

#![forbid(unsafe_code)]

mod animation;
mod canvas;
pub mod palette;

pub use animation::Gif;
pub use canvas::{Canvas, Point};
pub use palette::Color;
