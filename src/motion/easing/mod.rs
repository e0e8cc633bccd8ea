//! How progress follows time.

mod shapes;

use core::hash::{Hash, Hasher};

use crate::num::int::{saturate, toward};
use crate::num::{Q16, Q24, Q30, Q32, RAW_ONE, Scalar, describe};
use shapes::{CssX, Parameters, Shape};

/// How a move speeds up and slows down: a function from time to progress, each 0 at the start and exactly 1 at the end.
///
/// Each is within 1/1,000 of its formula, and is computed in integers. A program links only those that it names.
/// `BACK`, `ELASTIC` and some CSS curves overshoot, and on a [`Timeline`](crate::Timeline) that carries straight on past
/// the route's end.
///
/// ```
/// use curveride::{Easing, I16F16};
///
/// assert_eq!(Easing::QUAD_IN.apply(0.5), 0.25);
/// assert_eq!(Easing::QUAD_OUT.apply(I16F16::ONE / 2), 0.75);
/// assert!(Easing::BACK_OUT.apply(0.5) > 1.0);
/// ```
#[derive(Clone, Copy)]
pub struct Easing {
    /// A pointer, so that the linker drops the formulas that go unnamed. Linear has none.
    shape: Option<Shape>,
    parameters: Parameters,
    family: Family,
    form: Form,
}

describe!([] Easing[], |it| { family: it.family, form: it.form });

/// Names the shape, since pointers to one function need not be equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Family {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Form {
    /// The shape, in a family with no other form.
    Only,
    /// The shape.
    In,
    /// The shape turned half a turn about its middle.
    Out,
    /// Both, at half the size.
    InOut,
}

/// How hard `BACK` pulls back, which overshoots by a tenth.
const BACK_PULL: i32 = Q24::constant(1.70158).to_bits();
/// At half the size, this still overshoots by a tenth.
const BACK_IN_OUT_PULL: i32 = Q24::constant(1.70158 * 1.525).to_bits();
/// How many times `ELASTIC` swings.
const ELASTIC_SWINGS: i32 = Q16::constant(10.0 / 3.0).to_bits();
/// The same in each half.
const ELASTIC_IN_OUT_SWINGS: i32 = Q16::constant(10.0 / 4.5).to_bits();

/// The furthest that a CSS control point's y may be from 0. It keeps the curve's terms within Q24.
const CSS_Y_LIMIT: Q24 = Q24::constant(10.0);

macro_rules! families {
    ($($family:ident: $in:ident $out:ident $in_out:ident = $shape:ident($value:expr, $in_out_value:expr), $formula:literal;)*) => {$(
        #[doc = concat!("Starts gently: ", $formula, ".")]
        pub const $in: Self = Self::named(Family::$family, Form::In, shapes::$shape, $value);
        #[doc = concat!("Ends gently: [`", stringify!($in), "`](Self::", stringify!($in), ") played backward.")]
        pub const $out: Self = Self::named(Family::$family, Form::Out, shapes::$shape, $value);
        #[doc = concat!("Like [`", stringify!($in), "`](Self::", stringify!($in), ") to halfway, and then that played backward.")]
        pub const $in_out: Self = Self::named(Family::$family, Form::InOut, shapes::$shape, $in_out_value);
    )*};
}

impl Easing {
    /// A steady speed.
    pub const LINEAR: Self =
        Self { shape: None, parameters: [0; 4], family: Family::Linear, form: Form::Only };
    /// Gentle at both ends: `3t² - 2t³`.
    pub const SMOOTHSTEP: Self = Self::named(Family::Smoothstep, Form::Only, shapes::smoothstep, 0);

    families! {
        Quad: QUAD_IN QUAD_OUT QUAD_IN_OUT = power(2, 2), "`t²`";
        Cubic: CUBIC_IN CUBIC_OUT CUBIC_IN_OUT = power(3, 3), "`t³`";
        Quart: QUART_IN QUART_OUT QUART_IN_OUT = power(4, 4), "`t⁴`";
        Quint: QUINT_IN QUINT_OUT QUINT_IN_OUT = power(5, 5), "`t⁵`";
        Sine: SINE_IN SINE_OUT SINE_IN_OUT = sine(0, 0), "`1 - cos(πt / 2)`";
        Circ: CIRC_IN CIRC_OUT CIRC_IN_OUT = circ(0, 0), "`1 - √(1 - t²)`";
        Expo: EXPO_IN EXPO_OUT EXPO_IN_OUT = expo(0, 0), "`2^(10t - 10)`";
        Back: BACK_IN BACK_OUT BACK_IN_OUT = back(BACK_PULL, BACK_IN_OUT_PULL), "it first backs up by a tenth";
        Elastic: ELASTIC_IN ELASTIC_OUT ELASTIC_IN_OUT = elastic(ELASTIC_SWINGS, ELASTIC_IN_OUT_SWINGS), "it swings ever wider about the start";
        Bounce: BOUNCE_IN BOUNCE_OUT BOUNCE_IN_OUT = bounce(0, 0), "it bounces ever higher off the start";
    }

    const fn named(family: Family, form: Form, shape: Shape, parameter: i32) -> Self {
        Self { shape: Some(shape), parameters: [parameter, 0, 0, 0], family, form }
    }

    /// CSS's `cubic-bezier(x1, y1, x2, y2)`. Each x is held to 0..=1 and each y to ±10, and NaN counts as 0.
    ///
    /// It only reads the bits of its arguments, so it links no float code.
    ///
    /// ```
    /// use curveride::{Easing, I16F16};
    ///
    /// const EASE: Easing = Easing::cubic_bezier(0.25, 0.1, 0.25, 1.0);
    /// assert!(EASE.apply(I16F16::ONE / 2).dist(I16F16::lit("0.8024")) < 0.001);
    /// ```
    pub const fn cubic_bezier(x1: f32, y1: f32, x2: f32, y2: f32) -> Self {
        const fn x(value: f32) -> i32 {
            if value.is_sign_negative() { 0 } else { CssX::from_f32(value, CssX::ONE).to_bits() }
        }
        const fn y(value: f32) -> i32 {
            Q24::from_f32(value, CSS_Y_LIMIT).to_bits()
        }
        let parameters = [x(x1), y(y1), x(x2), y(y2)];
        Self { shape: Some(shapes::css), parameters, family: Family::CubicBezier, form: Form::Only }
    }

    /// The progress at the time `t`, which is held to 0..=1. NaN counts as 0.
    pub fn apply<S: Scalar>(&self, t: S) -> S {
        // Scaled first, so that an `f32` keeps the fine bits that matter where the curve is steep.
        let fine = t.saturating_mul(S::from_int(Q30::ONE.to_bits() / RAW_ONE));
        S::from_raw(match Q30::from_bits(fine.to_raw()) {
            t if t <= Q30::ZERO => 0,
            t if t >= Q30::ONE => RAW_ONE,
            t => self.between(0, RAW_ONE, Q32::fract_of(t).to_bits()),
        })
    }

    pub(super) const fn is_linear(&self) -> bool {
        self.shape.is_none()
    }

    /// The raw number reached on the way from `from` to `to` at the Q32 time `t`. An overshoot saturates.
    #[inline(never)]
    pub(super) fn between(&self, from: i32, to: i32, t: u32) -> i32 {
        let t = Q32::from_bits(t);
        let share = match self.shape {
            Some(shape) if t != Q32::ZERO => match self.progress(shape, t) {
                progress if progress.floor() == 0 => Q32::fract_of(progress),
                progress => return overshot(from, to, progress),
            },
            _ => t,
        };
        toward(from, to, from.abs_diff(to) * share)
    }

    /// The share of the way that is covered at a time over 0.
    #[inline(always)]
    fn progress(&self, shape: Shape, t: Q32) -> Q24 {
        let eased = |t| shape(t, &self.parameters);
        match self.form {
            Form::InOut if t < Q32::HALF => eased(t.doubled()).div_floor_by::<2>(),
            Form::InOut if t == Q32::HALF => Q24::HALF,
            Form::InOut => Q24::ONE - eased(t.complement().doubled()).div_floor_by::<2>(),
            Form::Out => Q24::ONE - eased(t.complement()),
            Form::Only | Form::In => eased(t),
        }
    }

    fn identity(&self) -> (Family, Form, Parameters) {
        (self.family, self.form, self.parameters)
    }
}

/// As [`Easing::between`], where `progress` is under 0 or at least 1.
#[cold]
fn overshot(from: i32, to: i32, progress: Q24) -> i32 {
    let span = from.abs_diff(to);
    let whole = i64::from(progress.floor()) * i64::from(span);
    let covered = whole + i64::from(span * Q32::fract_of(progress));
    saturate(i64::from(from) + if to < from { -covered } else { covered })
}

impl Default for Easing {
    fn default() -> Self {
        Self::LINEAR
    }
}

impl PartialEq for Easing {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Easing {}

impl Hash for Easing {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}
