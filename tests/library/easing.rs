//! Easings against their `f64` formulas.

use std::f64::consts::{PI, TAU};

use crate::common::{DELTA, Number};
use curveride::Easing;
use kurbo::{CubicBez, ParamCurve};

in_both_scalars!(
    named_easings_follow_their_formulas,
    css_curves_follow_kurbo,
    time_is_held_to_the_ends
);

const BOUND: f64 = 1.0 / 1000.0;

type Formula = fn(f64) -> f64;

fn back(t: f64, pull: f64) -> f64 {
    t * t * ((pull + 1.0) * t - pull)
}

fn elastic(t: f64, offset: f64, period: f64) -> f64 {
    -(10.0 * t - 10.0).exp2() * ((10.0 * t - offset) * TAU / period).sin()
}

fn bounce_out(t: f64) -> f64 {
    let (peak, height) = match t * 2.75 {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984_375),
    };
    7.5625 * (t - peak / 2.75).powi(2) + height
}

/// The three forms, the formula of the first, and that of the third's first half if it differs.
#[rustfmt::skip]
const FAMILIES: [([Easing; 3], Formula, Option<Formula>); 10] = [
    ([Easing::QUAD_IN, Easing::QUAD_OUT, Easing::QUAD_IN_OUT], |t| t.powi(2), None),
    ([Easing::CUBIC_IN, Easing::CUBIC_OUT, Easing::CUBIC_IN_OUT], |t| t.powi(3), None),
    ([Easing::QUART_IN, Easing::QUART_OUT, Easing::QUART_IN_OUT], |t| t.powi(4), None),
    ([Easing::QUINT_IN, Easing::QUINT_OUT, Easing::QUINT_IN_OUT], |t| t.powi(5), None),
    ([Easing::SINE_IN, Easing::SINE_OUT, Easing::SINE_IN_OUT], |t| 1.0 - (t * PI / 2.0).cos(), None),
    ([Easing::CIRC_IN, Easing::CIRC_OUT, Easing::CIRC_IN_OUT], |t| 1.0 - (1.0 - t * t).sqrt(), None),
    ([Easing::EXPO_IN, Easing::EXPO_OUT, Easing::EXPO_IN_OUT], |t| (10.0 * t - 10.0).exp2(), None),
    ([Easing::BACK_IN, Easing::BACK_OUT, Easing::BACK_IN_OUT], |t| back(t, 1.70158), Some(|t| back(t, 1.70158 * 1.525))),
    ([Easing::ELASTIC_IN, Easing::ELASTIC_OUT, Easing::ELASTIC_IN_OUT], |t| elastic(t, 10.75, 3.0), Some(|t| elastic(t, 11.125, 4.5))),
    ([Easing::BOUNCE_IN, Easing::BOUNCE_OUT, Easing::BOUNCE_IN_OUT], |t| 1.0 - bounce_out(1.0 - t), None),
];

/// Checks `count` even steps of time, and ever finer ones toward the ends and the middle, where curves are steepest.
#[track_caller]
fn assert_follows<S: Number>(easing: Easing, count: u32, formula: impl Fn(f64) -> f64) {
    assert_eq!((easing.apply(S::ZERO), easing.apply(S::ONE)), (S::ZERO, S::ONE), "{easing:?}");
    let even = (1..count).map(|i| f64::from(i) / f64::from(count));
    let fine = (4..40).map(|i| 1.5_f64.powi(-i)).flat_map(|t| [t, 0.5 - t, 0.5 + t, 1.0 - t]);
    let mut total = 0.0;
    for t in even.chain(fine).map(S::of).filter(|&t| S::ZERO < t && t < S::ONE) {
        let error = (easing.apply(t).f64() - formula(t.f64())).abs();
        assert!(error <= BOUND, "{easing:?} at {t:?} is off by {error}");
        total += error;
    }
    assert!(total / f64::from(count) <= BOUND / 4.0, "{easing:?} is off by {total} in all");
}

fn named_easings_follow_their_formulas<S: Number>() {
    let every_step = (1.0 / DELTA) as u32;
    assert_follows::<S>(Easing::LINEAR, every_step, |t| t);
    assert_follows::<S>(Easing::SMOOTHSTEP, every_step, |t| t * t * (3.0 - 2.0 * t));
    for ([ease_in, out, in_out], formula, half) in FAMILIES {
        let half = half.unwrap_or(formula);
        assert_follows::<S>(ease_in, every_step, formula);
        assert_follows::<S>(out, every_step, |t| 1.0 - formula(1.0 - t));
        assert_follows::<S>(in_out, every_step, |t| {
            if t < 0.5 { half(2.0 * t) / 2.0 } else { 1.0 - half(2.0 - 2.0 * t) / 2.0 }
        });
    }
}

fn css_curves_follow_kurbo<S: Number>() {
    let keywords = [
        [0.25, 0.1, 0.25, 1.0],
        [0.42, 0.0, 1.0, 1.0],
        [0.0, 0.0, 0.58, 1.0],
        [0.42, 0.0, 0.58, 1.0],
    ];
    let upright = [
        [1.0, 0.0, 0.0, 1.0],
        [0.999, 0.0, 0.001, 1.0],
        [0.0, 1.0, 0.0, 1.0],
        [1.0, 0.0, 1.0, 0.0],
    ];
    let wild = [[0.68, -0.55, 0.265, 1.55], [0.5, 10.0, 0.5, -10.0], [0.1, -10.0, 0.9, 10.0]];
    let mut rng = fastrand::Rng::with_seed(1);
    let random =
        (0..100).map(|_| [rng.f32(), rng.f32() * 5.0 - 2.0, rng.f32(), rng.f32() * 5.0 - 2.0]);
    for [x1, y1, x2, y2] in keywords.into_iter().chain(upright).chain(wild).chain(random) {
        let control = |x: f32, y: f32| (f64::from(x), f64::from(y));
        let curve = CubicBez::new((0.0, 0.0), control(x1, y1), control(x2, y2), (1.0, 1.0));
        assert_follows::<S>(Easing::cubic_bezier(x1, y1, x2, y2), 1000, |t| {
            let bits = (1..40).map(|bit| 0.5_f64.powi(bit));
            curve
                .eval(bits.fold(0.0, |u, bit| if curve.eval(u + bit).x <= t { u + bit } else { u }))
                .y
        });
    }
}

fn time_is_held_to_the_ends<S: Number>() {
    for easing in FAMILIES.into_iter().flat_map(|(forms, ..)| forms) {
        for beyond in [DELTA, 1.0, 3.0, 1e30] {
            assert_eq!(easing.apply(S::of(-beyond)), S::ZERO);
            assert_eq!(easing.apply(S::of(1.0 + beyond)), S::ONE);
        }
        assert_eq!(easing.apply(f32::NAN), 0.0);
    }
}

#[test]
fn css_control_points_are_held_to_their_range() {
    let css = Easing::cubic_bezier;
    assert_eq!(css(-0.5, 11.0, 1.5, -1e30), css(0.0, 10.0, 1.0, -10.0));
    assert_eq!(css(f32::NAN, f32::NAN, f32::INFINITY, f32::INFINITY), css(0.0, 0.0, 1.0, 10.0));
    assert_eq!(css(1e-40, -0.0, -0.0, 1e-20), css(0.0, 0.0, 0.0, 0.0));
    assert_ne!(css(0.25, 0.1, 0.25, 1.0), css(0.25, -0.1, 0.25, 1.0));
}
