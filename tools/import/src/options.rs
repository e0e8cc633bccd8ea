//! How a drawing becomes tracks.

use curveride::{I16F16, SplineKind};

use crate::diagnostic::{Place, Result};
use crate::limits::MAX_MAGNITUDE;

/// How to size, smooth and bake the paths of a [`Drawing`](crate::Drawing).
///
/// ```
/// use curveride_import::{Drawing, Options};
///
/// let drawing = Drawing::from_path_data("M 0 0 L 30 10", &Options::new().fit(240.0, 160.0))?;
/// assert_eq!(drawing.only()?.end(), [240.0, 120.0]);
/// # Ok::<(), curveride_import::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Options {
    pub(crate) reach: f64,
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) user_units: bool,
    pub(crate) origin: [f64; 2],
    pub(crate) scale: f64,
    pub(crate) fit: Option<[f64; 2]>,
    pub(crate) smooth: Option<SplineKind<I16F16>>,
    pub(crate) heights: bool,
    pub(crate) tolerance: f64,
    pub(crate) fewest_pieces: bool,
}

const MIN_TOLERANCE: f64 = 1.0 / 1024.0;
/// The library's limit on a coordinate and on a length.
pub(crate) const MAX_EXTENT: f64 = 32_767.0;

impl Options {
    /// The paths in pixels, as they were drawn, to be baked to within 1/8 px.
    pub const fn new() -> Self {
        Self {
            reach: 4.0,
            user_units: false,
            origin: [0.0; 2],
            scale: 1.0,
            fit: None,
            smooth: None,
            heights: false,
            tolerance: 0.125,
            fewest_pieces: false,
        }
    }

    /// How near to a path a named point must be to become a [`Marker`](crate::Marker) on it. The
    /// default is 4. It is measured as drawn, so scaling a drawing keeps its markers.
    pub const fn reach(self, reach: f64) -> Self {
        Self { reach, ..self }
    }

    /// Gives an SVG file's own coordinates, ignoring the size and the `viewBox` of its page.
    pub const fn user_units(self, user_units: bool) -> Self {
        Self { user_units, ..self }
    }

    /// Subtracts a point from every coordinate, before any scale. It brings a far part of a large
    /// map within a track's range.
    pub const fn origin(self, x: f64, y: f64) -> Self {
        Self { origin: [x, y], ..self }
    }

    /// Multiplies every coordinate by a positive number. With [`fit`](Self::fit), this comes last.
    pub const fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Scales the drawing evenly to fill a box whose corner is at the origin, and centres it there.
    ///
    /// All paths are fitted together, hidden ones too, so that they keep their relative places.
    pub const fn fit(self, width: f64, height: f64) -> Self {
        Self { fit: Some([width, height]), ..self }
    }

    /// Makes a spline of each path that is all straight lines. Paths with curves stay as they are.
    pub const fn smooth(self, kind: SplineKind<I16F16>) -> Self {
        Self { smooth: Some(kind), ..self }
    }

    /// Makes [ground](crate::ground) go smoothly through the corners of each path that is all
    /// straight lines, with no overshoot. Tracks stay as they are.
    pub const fn heights(self, heights: bool) -> Self {
        Self { heights, ..self }
    }

    /// How far a track may stray from its path, after any scaling. It is at least 1/1024.
    pub const fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Spends longer on the bake to make a smaller track.
    pub const fn fewest_pieces(self, fewest_pieces: bool) -> Self {
        Self { fewest_pieces, ..self }
    }

    /// The value of [`reach`](Self::reach).
    pub const fn marker_reach(&self) -> f64 {
        self.reach
    }

    /// Checks the values. Reading a drawing does this too.
    ///
    /// # Errors
    /// If the origin, the scale, the box, the reach or the tolerance is out of its range.
    pub fn check(&self) -> Result<()> {
        let refuse = |cause: String| Err(Place::default().says(cause));
        let Self { scale, tolerance, reach, .. } = *self;
        if !(reach >= 0.0 && reach.is_finite()) {
            return refuse(format!("the reach must be a number from 0 up, not {reach}"));
        }
        if !self.origin.iter().all(|it| it.abs() <= MAX_MAGNITUDE) {
            return refuse("the origin is not a number, or is far too large".to_owned());
        }
        if !(scale > 0.0 && scale.is_finite()) {
            return refuse(format!("the scale must be a number above 0, not {scale}"));
        }
        if !(MIN_TOLERANCE..=MAX_EXTENT).contains(&tolerance) {
            return refuse(format!("the tolerance must be from 1/1024 to 32,767, not {tolerance}"));
        }
        match self.fit {
            Some([width, height])
                if ![width, height].iter().all(|&it| it > 0.0 && it <= MAX_EXTENT) =>
            {
                refuse(format!(
                    "the sides of the box must be above 0 and at most 32,767, not {width}x{height}"
                ))
            }
            _ => Ok(()),
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
