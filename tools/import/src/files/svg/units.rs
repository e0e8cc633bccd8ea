//! Lengths, angles and font sizes.

use kurbo::Size;
use svgtypes::{Angle, AngleUnit, Length, LengthUnit};

use crate::files::text::finite_number;

const PIXELS_PER_INCH: f64 = 96.0;
/// A browser's default.
pub(super) const MEDIUM_FONT: f64 = 16.0;

/// What a percentage is of.
#[derive(Clone, Copy)]
pub(super) enum Axis {
    X,
    Y,
    Diagonal,
}

/// What relative lengths are measured against.
#[derive(Clone, Copy)]
pub(super) struct Units {
    pub viewport: Size,
    /// `None` if it is written in a way that is not understood, so that `em` is not either.
    pub font_size: Option<f64>,
    pub root_font_size: Option<f64>,
}

impl Units {
    pub fn new(viewport: Size) -> Self {
        Self { viewport, font_size: Some(MEDIUM_FONT), root_font_size: Some(MEDIUM_FONT) }
    }

    pub fn pixels(&self, text: &str, axis: Axis) -> Option<f64> {
        let text = text.trim().to_ascii_lowercase();
        if let Some(number) = text.strip_suffix("rem") {
            return Some(finite_number(number)? * self.root_font_size?);
        }
        let Size { width, height } = self.viewport;
        let Length { number, unit } = text.parse().ok()?;
        Some(match unit {
            LengthUnit::None | LengthUnit::Px => number,
            LengthUnit::Em => number * self.font_size?,
            LengthUnit::Ex => number * self.font_size? / 2.0,
            LengthUnit::In => number * PIXELS_PER_INCH,
            LengthUnit::Cm => number * PIXELS_PER_INCH / 2.54,
            LengthUnit::Mm => number * PIXELS_PER_INCH / 25.4,
            LengthUnit::Pt => number * PIXELS_PER_INCH / 72.0,
            LengthUnit::Pc => number * PIXELS_PER_INCH / 6.0,
            LengthUnit::Percent => {
                let whole = match axis {
                    Axis::X => width,
                    Axis::Y => height,
                    Axis::Diagonal => ((width * width + height * height) / 2.0).sqrt(),
                };
                number * whole / 100.0
            }
        })
    }

    /// The size that a `font-size` gives to a child of the element that has these units.
    pub fn child_font_size(&self, text: &str) -> Option<f64> {
        const STEP: f64 = 1.2;
        Some(match text.trim().to_ascii_lowercase().as_str() {
            "inherit" | "unset" => self.font_size?,
            "larger" => self.font_size? * STEP,
            "smaller" => self.font_size? / STEP,
            "xx-small" => 9.0,
            "x-small" => 10.0,
            "small" => 13.0,
            "medium" | "initial" => MEDIUM_FONT,
            "large" => 18.0,
            "x-large" => 24.0,
            "xx-large" => 32.0,
            "xxx-large" => 48.0,
            length => match length.strip_suffix('%') {
                Some(percent) => finite_number(percent)? * self.font_size? / 100.0,
                None => self.pixels(length, Axis::X)?,
            },
        })
    }

    /// The same for the `font` shorthand, as in `bold 12px/1.5 serif`. A bare number there is a weight.
    pub fn child_font(&self, text: &str) -> Option<f64> {
        let words = text.split([' ', '/']).filter(|word| word.parse::<f64>().is_err());
        words.filter_map(|word| self.child_font_size(word)).next()
    }
}

/// In CSS, only zero may go without a unit.
pub(super) fn has_css_unit(text: &str) -> bool {
    !text.trim().parse::<f64>().is_ok_and(|number| number != 0.0)
}

/// A CSS angle.
pub(super) fn radians(text: &str) -> Option<f64> {
    let angle: Angle = text.trim().parse().ok().filter(|_| has_css_unit(text))?;
    Some(if angle.unit == AngleUnit::Radians {
        angle.number
    } else {
        angle.to_degrees().to_radians()
    })
}
