//! How progress follows time.

mod shapes;

use core::hash::{Hash, Hasher};

use crate::num::fraction::{Q32_HALF, mul_q32};
use crate::num::int::Q30_ONE;
use crate::num::{RAW_ONE, Scalar, describe};
use shapes::{CSS_X_BITS, ONE, PROGRESS_BITS, Parameters, Shape};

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

/// How hard `BACK` pulls back, in Q24: 1.70158, which overshoots by a tenth.
const BACK_PULL: i32 = 28_547_775;
/// 1.525 times as much, which at half the size still overshoots by a tenth.
const BACK_IN_OUT_PULL: i32 = 43_535_357;
/// The swings of `ELASTIC`, in Q16: 10/3.
const ELASTIC_SWINGS: i32 = 218_453;
/// 10/4.5, in each half.
const ELASTIC_IN_OUT_SWINGS: i32 = 145_636;

/// The furthest that a CSS control point's y may be from 0. It keeps the curve's terms within Q24.
const CSS_Y_LIMIT: i32 = 10 * ONE;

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
            if value.is_sign_negative() {
                0
            } else {
                fixed_point(value, CSS_X_BITS, 1 << CSS_X_BITS)
            }
        }
        const fn y(value: f32) -> i32 {
            fixed_point(value, PROGRESS_BITS, CSS_Y_LIMIT)
        }
        let parameters = [x(x1), y(y1), x(x2), y(y2)];
        Self { shape: Some(shapes::css), parameters, family: Family::CubicBezier, form: Form::Only }
    }

    /// The progress at the time `t`, which is held to 0..=1. NaN counts as 0.
    pub fn apply<S: Scalar>(&self, t: S) -> S {
        // Scaled first, so that an `f32` keeps the fine bits that matter where the curve is steep.
        S::from_raw(match t.saturating_mul(S::from_int(Q30_ONE / RAW_ONE)).to_raw() {
            ..=0 => 0,
            Q30_ONE.. => RAW_ONE,
            t => self.part_of(RAW_ONE as u32, (t as u32) << 2) as i32,
        })
    }

    pub(super) const fn is_linear(&self) -> bool {
        self.shape.is_none()
    }

    /// How much of `span` is covered at the Q32 time `t`.
    pub(super) fn part_of(&self, span: u32, t: u32) -> i64 {
        let Some(shape) = self.shape.filter(|_| t != 0) else {
            return mul_q32(span, t).into();
        };
        let (t, is_flipped, is_halved) = match self.form {
            Form::Only | Form::In => (t, false, false),
            Form::Out => (t.wrapping_neg(), true, false),
            Form::InOut if t == Q32_HALF => return mul_q32(span, t).into(),
            Form::InOut => (t.min(t.wrapping_neg()) << 1, t > Q32_HALF, true),
        };
        let progress = shape(t, &self.parameters) >> u32::from(is_halved);
        let progress = if is_flipped { ONE.wrapping_sub(progress) } else { progress };
        let part = i64::from(mul_q32(span, (progress as u32) << (32 - PROGRESS_BITS)));
        match progress >> PROGRESS_BITS {
            0 => part,
            whole => part + i64::from(whole) * i64::from(span),
        }
    }

    fn identity(&self) -> (Family, Form, Parameters) {
        (self.family, self.form, self.parameters)
    }
}

/// `value` with this many fraction `bits`, rounded toward zero and held to `±limit`, read from its IEEE 754 fields.
const fn fixed_point(value: f32, bits: u32, limit: i32) -> i32 {
    /// The exponent field at which the significand, moved to the top of a word, is the value itself.
    const WHOLE_WORD_EXPONENT: u32 = 127 + 31;
    let magnitude = value.to_bits() & !(1 << 31);
    let significand = magnitude << 8 | 1 << 31;
    let shift = WHOLE_WORD_EXPONENT.saturating_sub((magnitude >> 23).wrapping_add(bits));
    let size =
        if shift >= 32 || magnitude > f32::INFINITY.to_bits() { 0 } else { significand >> shift };
    let size = if size < limit as u32 { size as i32 } else { limit };
    if value.is_sign_negative() { size.wrapping_neg() } else { size }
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
