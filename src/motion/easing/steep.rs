//! The easings that can be upright, which no small table follows. Each takes a time that is more than 0.

use crate::num::int::sqrt;
use crate::num::root::invert_rising_cubic;
use crate::num::{Q, Q16, Q24, Q32};

/// A CSS curve's control points, with x as [`CssX`] and y in Q24.
pub(super) type Controls = [i32; 4];
pub(super) type Solver = fn(Q32, &Controls) -> Q24;

pub(super) fn circ_in(t: Q32, _: &Controls) -> Q24 {
    let root = sqrt(u64::from(u32::MAX) + 1 - u64::from((t * t).to_bits()));
    Q24::ONE - Q16::from_bits(root as i32).to()
}

pub(super) fn circ_out(t: Q32, controls: &Controls) -> Q24 {
    Q24::ONE - circ_in(t.complement(), controls)
}

pub(super) fn circ_in_out(t: Q32, controls: &Controls) -> Q24 {
    let half = |t: Q32| circ_in(t.doubled(), controls).div_floor_by::<2>();
    match t {
        Q32::HALF => Q24::HALF,
        _ if t < Q32::HALF => half(t),
        _ => Q24::ONE - half(t.complement()),
    }
}

/// A CSS curve's x is finer than its y, since where it is nearly upright a small error in x is a large one in y.
pub(super) type CssX = Q<27>;

/// The terms in `u`, `u²` and `u³` of a Bézier curve from 0 to 1 with these two controls.
#[inline(always)]
fn terms<const BITS: u32>(first: i32, second: i32) -> [Q<BITS>; 3] {
    let (first, second) = (Q::from_bits(first), Q::from_bits(second));
    let (linear, between) = (first.times(3), (second - first).times(3));
    [linear, between - linear, Q::ONE - between]
}

/// The y of a CSS curve where its x is `t`.
pub(super) fn css(t: Q32, &[x1, y1, x2, y2]: &Controls) -> Q24 {
    let x: CssX = t.to();
    let u = invert_rising_cubic(terms(x1, x2), x);
    terms(y1, y2).iter().rfold(Q24::ZERO, |sum, &term| (term + sum) * u)
}
