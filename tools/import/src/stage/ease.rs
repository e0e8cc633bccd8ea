//! An easing as a file spells it.

use std::fmt::{self, Display};
use std::str::FromStr;

use curveride::Easing;

use crate::smoothing::parse_number;

/// An [`Easing`] with its spelling: `sine-in-out`, or CSS's `cubic-bezier(0.4, 0, 0.2, 1)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ease {
    /// One of `Easing`'s constants, with that constant's name.
    Named(&'static str, Easing),
    /// The arguments of [`Easing::cubic_bezier`].
    CubicBezier([f32; 4]),
}

macro_rules! named {
    ($($name:ident)*) => { [$(Ease::Named(stringify!($name), Easing::$name)),*] };
}

const NAMED: [Ease; 32] = named! {
    LINEAR SMOOTHSTEP
    SINE_IN SINE_OUT SINE_IN_OUT QUAD_IN QUAD_OUT QUAD_IN_OUT
    CUBIC_IN CUBIC_OUT CUBIC_IN_OUT QUART_IN QUART_OUT QUART_IN_OUT
    QUINT_IN QUINT_OUT QUINT_IN_OUT CIRC_IN CIRC_OUT CIRC_IN_OUT
    EXPO_IN EXPO_OUT EXPO_IN_OUT BACK_IN BACK_OUT BACK_IN_OUT
    ELASTIC_IN ELASTIC_OUT ELASTIC_IN_OUT BOUNCE_IN BOUNCE_OUT BOUNCE_IN_OUT
};

impl Ease {
    /// A steady speed.
    pub const LINEAR: Self = NAMED[0];

    /// Every one that has a name.
    pub fn named() -> impl Iterator<Item = Self> {
        NAMED.into_iter()
    }

    /// The library's easing.
    pub fn easing(self) -> Easing {
        match self {
            Self::Named(_, easing) => easing,
            Self::CubicBezier([x1, y1, x2, y2]) => Easing::cubic_bezier(x1, y1, x2, y2),
        }
    }
}

/// Whether two words differ only in case, and in how their parts are joined.
pub(super) fn is_same_word(one: &str, other: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = char> {
        word.chars().filter(|it| !matches!(it, '-' | '_' | ' ')).map(|it| it.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// The error says what it must be.
impl FromStr for Ease {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const NAMES: &str = "an easing: linear, smoothstep, cubic-bezier(…), or one such as \
            sine-in, quad-out or back-in-out, of sine, quad, cubic, quart, quint, circ, expo, back, \
            elastic or bounce";
        const NUMBERS: &str =
            "cubic-bezier(x1, y1, x2, y2), with each x from 0 to 1 and each y from -10 to 10";
        let call = text.trim().strip_suffix(')').and_then(|it| it.split_once('('));
        let Some((_, inside)) = call.filter(|(word, _)| is_same_word(word, "cubic-bezier")) else {
            let is_it = |it: &Self| matches!(it, Self::Named(name, _) if is_same_word(name, text));
            return Self::named().find(is_it).ok_or(NAMES);
        };
        let numbers = inside.split(',').map(|it| parse_number(it).ok().map(|it| it as f32));
        let numbers = numbers.collect::<Option<Vec<_>>>().and_then(|it| it.try_into().ok());
        let is_in_range = |&[x1, y1, x2, y2]: &[f32; 4]| {
            [x1, x2].iter().all(|x| (0.0..=1.0).contains(x)) && y1.abs().max(y2.abs()) <= 10.0
        };
        numbers.filter(is_in_range).map(Self::CubicBezier).ok_or(NUMBERS)
    }
}

impl Display for Ease {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name, _) => f.write_str(&name.to_lowercase().replace('_', "-")),
            Self::CubicBezier([x1, y1, x2, y2]) => {
                write!(f, "cubic-bezier({x1}, {y1}, {x2}, {y2})")
            }
        }
    }
}
