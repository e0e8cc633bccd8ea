//! One span of a piece: two cubics in x, which give the height and the curve's `t` with no search, and how they are packed.

use crate::geom::Point;
use crate::num::int::headroom;
use crate::num::{NoOverflow, Q, Q14, Q16, Reciprocal};

/// Where a span starts or ends, from the start of its piece, raw.
#[derive(Clone, Copy)]
pub(crate) struct Knot {
    pub offset: Point,
    /// The arc length.
    pub distance: i32,
}

impl Knot {
    pub(crate) const START: Self = Self { offset: Point::ZERO, distance: 0 };
}

/// One span, which starts where the one before ends.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub end: Knot,
    pub fit: Fit,
}

/// The change in height a fraction `u` across a span, in three short multiplies.
#[derive(Clone, Copy)]
pub(crate) struct HeightCubic {
    /// Of `u`, `u²` and `u³`. Their sizes add up to under 2^15.
    pub terms: [i32; 3],
    /// How far right a term times the bits of `u` shifts to be raw: 0 to 16.
    pub shift: u32,
}

impl HeightCubic {
    /// The Hermite cubic with this raw `rise` and these derivatives at its ends, all under 2^26.
    #[inline(always)]
    pub(crate) fn new(rise: i32, at_start: i32, at_end: i32) -> Self {
        let cube = at_start + at_end - 2 * rise;
        let size =
            at_start.unsigned_abs() + (rise - at_start - cube).unsigned_abs() + cube.unsigned_abs();
        // The margin is for rounding.
        let dropped = 17_u32.saturating_sub(headroom(size + size / 256)).min(16);
        let short = |term: i32| term.times(2).div_pow2(dropped).div_round_by::<2>();
        let (linear, cube) = (short(at_start), short(cube));
        Self { terms: [linear, short(rise) - linear - cube, cube], shift: 16 - dropped }
    }

    /// Raw.
    #[inline(always)]
    pub(crate) fn at(&self, u: Q16) -> i32 {
        let [linear, square, cube] = self.terms;
        let mean_slope = linear.plus(u.of_small(square.plus(u.of_small(cube))));
        u.times(mean_slope).to_bits().div_pow2(self.shift)
    }
}

/// How far through a span's `t` a fraction `u` across its width is: `u + u * (1 - u) * (lead + change * u)`.
#[derive(Clone, Copy)]
pub(crate) struct ParameterCubic {
    pub lead: Q<10>,
    pub change: Q<10>,
}

impl ParameterCubic {
    /// Whether both terms are between -1 and 1, as they must be.
    pub(crate) fn can_be_stored(self) -> bool {
        self.lead.abs().max(self.change.abs()) < Q::ONE
    }

    #[inline(always)]
    pub(crate) fn at(self, u: Q16) -> Q16 {
        let factor: Q14 = self.lead.to() + self.change.product(u).to();
        let arch: Q16 = u.mul_unsigned(Q16::ONE - u);
        u + factor.product(arch).to()
    }
}

/// A span's two cubics, and one over its width. Its words are, from the highest bit:
///
/// 0. the height's first two terms, 16 bits each;
/// 1. its third term, and the width's mantissa less 1;
/// 2. the two terms of `t`, 11 bits each, then the shifts of the height and of the width, 5 bits each.
#[derive(Clone, Copy)]
pub(crate) struct Fit(pub [i32; 3]);

impl Fit {
    /// The shift that marks a height as not fitted.
    const NO_HEIGHT: u32 = 31;
    /// The lead that marks a `t` as not fitted.
    const NO_PARAMETER: i32 = -Q::<10>::ONE.to_bits();

    pub(crate) const NONE: Self =
        Self([0, 0, Self::NO_PARAMETER << 21 | (Self::NO_HEIGHT << 5) as i32]);

    #[inline(always)]
    pub(crate) fn new(
        per_width: Reciprocal,
        height: HeightCubic,
        t: Option<ParameterCubic>,
    ) -> Self {
        let HeightCubic { terms: [linear, square, cube], shift } = height;
        let (lead, change) =
            t.map_or((Self::NO_PARAMETER, 0), |t| (t.lead.to_bits(), t.change.to_bits()));
        Self([
            linear << 16 | square & 0xffff,
            cube << 16 | per_width.mantissa.minus(1) as i32,
            lead << 21 | (change & 0x7ff) << 10 | (shift << 5 | per_width.shift) as i32,
        ])
    }

    #[inline(always)]
    pub(crate) fn per_width(self) -> Reciprocal {
        Reciprocal { mantissa: (self.0[1] as u32 & 0xffff) + 1, shift: self.0[2] as u32 & 0x1f }
    }

    #[inline(always)]
    pub(crate) fn height(self) -> Option<HeightCubic> {
        let Self([first, second, third]) = self;
        let (terms, shift) =
            ([first >> 16, first << 16 >> 16, second >> 16], third as u32 >> 5 & 0x1f);
        (shift != Self::NO_HEIGHT).then_some(HeightCubic { terms, shift })
    }

    /// Where this is fitted, so is the height.
    #[inline(always)]
    pub(crate) fn t(self) -> Option<ParameterCubic> {
        let (lead, change) = (self.0[2] >> 21, self.0[2] << 11 >> 21);
        (lead != Self::NO_PARAMETER)
            .then_some(ParameterCubic { lead: Q::from_bits(lead), change: Q::from_bits(change) })
    }
}
