//! The named easings' formulas, in `f64`. They run only in the compiler, which turns them into [cells](super::cells).
//!
//! They are Robert Penner's, with the constants that easings.net gives them.

use core::f64::consts::{LN_2, TAU};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Family {
    Linear,
    Quad,
    Cubic,
    Quart,
    Quint,
    Sine,
    Circ,
    Expo,
    Back,
    Elastic,
    Bounce,
    Smoothstep,
    CubicBezier,
}

impl Family {
    /// Whether it is meant to leave 0..=1.
    pub(super) const fn overshoots(self) -> bool {
        matches!(self, Self::Back | Self::Elastic | Self::CubicBezier)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Form {
    /// The shape, in a family with no other form.
    Only,
    /// The shape.
    In,
    /// The shape turned half a turn about its middle.
    Out,
    /// Both, at half the size.
    InOut,
}

pub(super) const fn progress(family: Family, form: Form, t: f64) -> f64 {
    match form {
        Form::Only | Form::In => shape(family, form, t),
        Form::Out => 1.0 - shape(family, form, 1.0 - t),
        Form::InOut if t < 0.5 => shape(family, form, 2.0 * t) / 2.0,
        Form::InOut => 1.0 - shape(family, form, 2.0 - 2.0 * t) / 2.0,
    }
}

const fn shape(family: Family, form: Form, t: f64) -> f64 {
    let is_half_size = matches!(form, Form::InOut);
    match family {
        // `EXPO` and `ELASTIC` would start with a jump.
        _ if t == 0.0 => 0.0,
        Family::Quad => t * t,
        Family::Cubic => t * t * t,
        Family::Quart => t * t * t * t,
        Family::Quint => t * t * t * t * t,
        Family::Sine => 1.0 - cosine(t / 4.0),
        Family::Expo => expo(t),
        Family::Back => {
            // Either pull overshoots by a tenth of the whole way.
            let pull = if is_half_size { 1.70158 * 1.525 } else { 1.70158 };
            t * t * (t - pull * (1.0 - t))
        }
        Family::Elastic => {
            let swings = if is_half_size { 10.0 / 4.5 } else { 10.0 / 3.0 };
            expo(t) * cosine(swings * (1.0 - t))
        }
        Family::Bounce => bounce(11.0 * t),
        Family::Smoothstep => t * t * (3.0 - 2.0 * t),
        // These have no cells.
        Family::Linear | Family::Circ | Family::CubicBezier => t,
    }
}

/// Three parabolas and half of a fourth, each twice as wide as the last.
const fn bounce(elevenths: f64) -> f64 {
    let (take_off, landing) = match elevenths {
        ..1.0 => (0.0, 1.0),
        ..3.0 => (1.0, 3.0),
        ..7.0 => (3.0, 7.0),
        _ => (7.0, 15.0),
    };
    (elevenths - take_off) * (landing - elevenths) / 16.0
}

/// `2^(10t - 10)`, as one over a Taylor series.
const fn expo(t: f64) -> f64 {
    let (exponent, mut sum, mut order) = (10.0 * (1.0 - t) * LN_2, 1.0, 24.0);
    while order > 0.0 {
        (sum, order) = (1.0 + sum * exponent / order, order - 1.0);
    }
    1.0 / sum
}

/// Of a number of turns that is not negative, by a Taylor series.
const fn cosine(turns: f64) -> f64 {
    let (radians, mut sum, mut order) = (((turns + 0.5) % 1.0 - 0.5) * TAU, 1.0, 18.0);
    while order > 0.0 {
        (sum, order) = (1.0 - sum * radians * radians / (order * (order - 1.0)), order - 2.0);
    }
    sum
}
