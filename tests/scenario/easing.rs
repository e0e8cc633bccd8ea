//! `Easing`.

use super::probe::{Number, Probe};
use core::hint::black_box;
use curveride::Easing;

#[rustfmt::skip]
static NAMED: [Easing; 32] = [
    Easing::LINEAR, Easing::SMOOTHSTEP,
    Easing::QUAD_IN, Easing::QUAD_OUT, Easing::QUAD_IN_OUT,
    Easing::CUBIC_IN, Easing::CUBIC_OUT, Easing::CUBIC_IN_OUT,
    Easing::QUART_IN, Easing::QUART_OUT, Easing::QUART_IN_OUT,
    Easing::QUINT_IN, Easing::QUINT_OUT, Easing::QUINT_IN_OUT,
    Easing::SINE_IN, Easing::SINE_OUT, Easing::SINE_IN_OUT,
    Easing::CIRC_IN, Easing::CIRC_OUT, Easing::CIRC_IN_OUT,
    Easing::EXPO_IN, Easing::EXPO_OUT, Easing::EXPO_IN_OUT,
    Easing::BACK_IN, Easing::BACK_OUT, Easing::BACK_IN_OUT,
    Easing::ELASTIC_IN, Easing::ELASTIC_OUT, Easing::ELASTIC_IN_OUT,
    Easing::BOUNCE_IN, Easing::BOUNCE_OUT, Easing::BOUNCE_IN_OUT,
];

pub fn round<S: Number>(p: &mut Probe) {
    let other = easing(p);
    for easing in NAMED.iter().chain(&[css(p), Easing::default()]) {
        let t: S = p.scalar(0, 1);
        p.keep((black_box(easing).apply(t), *easing == other));
    }
}

/// An easing for another area to use.
pub fn easing(p: &mut Probe) -> Easing {
    black_box(NAMED.get(p.count(36)).copied().unwrap_or_else(|| css(p)))
}

fn css(p: &mut Probe) -> Easing {
    /// With any 26 bits below it, this is an `f32` from 1/128 up to 2. No float routine makes it.
    const EXPONENT: u32 = 120 << 23;
    let mut number = || {
        let (low, flip) = (p.bits() >> 6, if p.whole(8) > 6 { p.bits() } else { 0 });
        black_box(f32::from_bits((EXPONENT | low) ^ flip))
    };
    Easing::cubic_bezier(number(), number(), number(), number())
}
