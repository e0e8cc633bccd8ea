//! What the library makes of the shapes on the page. Every pose and figure there comes from here.

mod flight;
mod ground;
mod markers;
mod survey;

use anyhow::{Context, Result};
use curveride::I16F16;
use serde::Deserialize;

use self::flight::Wave;
pub use self::ground::GroundRequest;
pub use self::survey::SurveyRequest;
use super::shape::Shape;

/// A path as it now is on the page.
#[derive(Deserialize)]
struct Drawn {
    origin: Option<usize>,
    shape: Shape,
}

fn fixed(value: f64, what: &str) -> Result<I16F16> {
    I16F16::checked_from_num(value).with_context(|| format!("{what} is beyond ±32,767"))
}
