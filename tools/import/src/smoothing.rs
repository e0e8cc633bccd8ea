//! The value of the option `smooth`, as the macros and the program spell it.

use std::fmt::{self, Display};
use std::str::FromStr;

use curveride::{I16F16, SplineKind};

use crate::names::snake_case;

/// A kind of spline that has been read from text such as `centripetal` or `rounded(8)`. It prints
/// as the macros take it.
#[derive(Clone, Debug)]
pub struct Smoothing {
    /// What to give [`Options::smooth`](crate::Options::smooth).
    pub kind: SplineKind<I16F16>,
    spelling: String,
}

impl FromStr for Smoothing {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const KINDS: &str = "expected `uniform`, `centripetal`, `chordal`, `tight(S)`, `b_spline`, \
            `rounded(RADIUS)` or `polyline`";
        let (word, parameter) =
            match text.trim().strip_suffix(')').and_then(|it| it.split_once('(')) {
                Some((word, inside)) => (snake_case(word), Some(parse_number(inside)?)),
                None => (snake_case(text), None),
            };
        let fixed = |it| I16F16::checked_from_num(it).ok_or("the number is beyond 32,767");
        let kind = match (word.as_str(), parameter.map(fixed).transpose()?) {
            ("polyline", None) => SplineKind::Polyline,
            ("uniform", None) => SplineKind::Uniform,
            ("centripetal", None) => SplineKind::Centripetal,
            ("chordal", None) => SplineKind::Chordal,
            ("b_spline" | "bspline", None) => SplineKind::BSpline,
            ("tight", Some(tightness)) => SplineKind::Tight(tightness),
            ("rounded", Some(radius)) => SplineKind::Rounded(radius),
            _ => return Err(KINDS),
        };
        Ok(Self { kind, spelling: word + &parameter.map_or(String::new(), |it| format!("({it})")) })
    }
}

impl Display for Smoothing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

/// Reads an option's number: a decimal, or a ratio such as `1/16`.
///
/// # Errors
/// If it is neither, or is not finite.
pub fn parse_number(text: &str) -> Result<f64, &'static str> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    match (above.trim().parse::<f64>(), below.trim().parse::<f64>()) {
        (Ok(above), Ok(below)) if (above / below).is_finite() => Ok(above / below),
        _ => Err("expected a number such as 1.5 or 3/2"),
    }
}
