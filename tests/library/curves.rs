//! The four curves by `t`, against Processing and kurbo.

use crate::common::{DELTA, Number, assert_near, degrees_off, point, vec2};
use curveride::{Angle, CatmullRom, CubicBezier, Curve, Hermite, QuadBezier, Vec2};
use fastrand::Rng;
use kurbo::{CubicBez, ParamCurve, ParamCurveDeriv, ParamCurveExtrema, Point, QuadBez};
use serde_json::Value;

in_both_scalars!(
    every_value_matches_processing,
    three_kinds_draw_the_same_arch,
    every_kind_matches_kurbo,
    ends_are_exact_and_t_is_clamped,
    a_zero_velocity_heads_the_way_the_curve_goes_on,
    a_constant_curve_does_not_flicker,
    the_largest_curves_do_not_overflow,
);

const BOUND: f64 = 1.0 / 256.0;

fn points(list: &Value) -> Vec<Point> {
    let pair = |pair: &Value| Point::new(pair[0].as_f64().unwrap(), pair[1].as_f64().unwrap());
    list.as_array().unwrap().iter().map(pair).collect()
}

fn catmull_rom_in_f64(points: [Point; 4], tightness: f64) -> CubicBez {
    let [a, b, c, d] = points;
    CubicBez::new(
        b,
        b + (c - a) * (1.0 - tightness) / 6.0,
        c - (d - b) * (1.0 - tightness) / 6.0,
        c,
    )
}

fn every_value_matches_processing<S: Number>() {
    let reference: Value =
        serde_json::from_str(include_str!("../reference/processing.json")).unwrap();
    let mut checked = 0;
    for block in reference["blocks"].as_array().unwrap() {
        let controls: [Point; 4] = points(&block["control_points"]).try_into().unwrap();
        let [a, b, c, d] = controls.map(vec2::<S>);
        let (curve, exact): (Box<dyn Curve<Scalar = S>>, _) = match block["tightness"].as_f64() {
            Some(s) => (
                Box::new(CatmullRom::new(a, b, c, d).with_tightness(S::of(s))),
                catmull_rom_in_f64(controls, s),
            ),
            None => (
                Box::new(CubicBezier::new(a, b, c, d)),
                CubicBez::new(controls[0], controls[1], controls[2], controls[3]),
            ),
        };
        for (t, expected) in reference["t"].as_array().unwrap().iter().zip(points(&block["values"]))
        {
            // No scalar holds a t such as 0.05. The reference moves by what rounding t does to the exact curve.
            let (t, held) = (t.as_f64().unwrap(), S::of(t.as_f64().unwrap()));
            if block["function"].as_str().unwrap().ends_with("Point") {
                assert_near(
                    curve.position(held),
                    expected + (exact.eval(held.f64()) - exact.eval(t)),
                    BOUND,
                );
            } else {
                assert_near(
                    curve.velocity(held),
                    expected + (exact.deriv().eval(held.f64()) - exact.deriv().eval(t)),
                    BOUND,
                );
            }
            checked += 1;
        }
    }
    assert_eq!(checked, 210);
}

fn three_kinds_draw_the_same_arch<S: Number>() {
    let cubic = CubicBezier::<S>::new((0, 200), (100, 100), (300, 100), (400, 200));
    let hermite = Hermite::<S>::new((0, 200), (300, -300), (400, 200), (300, 300));
    let catmull_rom = CatmullRom::<S>::new((-200, 800), (0, 200), (400, 200), (600, 800));
    assert_eq!((hermite.to_cubic(), catmull_rom.to_cubic()), (cubic, cubic));
    assert!(
        hermite.points(101).eq(cubic.points(101)) && catmull_rom.points(101).eq(cubic.points(101))
    );

    let quadratic = QuadBezier::<S>::new((0, 200), (200, 0), (400, 200));
    assert_eq!(quadratic.position(S::of(0.5)), (200, 100).into());
    assert_eq!(quadratic.heading(S::of(0.5)), Angle::ZERO);
    assert_near(quadratic.bounds().min, (0.0, 100.0), BOUND);
}

fn assert_matches<S: Number>(curve: &impl Curve<Scalar = S>, truth: CubicBez, t: S) {
    let velocity = truth.deriv().eval(t.f64());
    assert_near(curve.position(t), truth.eval(t.f64()), BOUND);
    assert_near(curve.velocity(t), velocity, BOUND);
    assert_near(curve.acceleration(t), truth.deriv().deriv().eval(t.f64()), BOUND);
    if velocity.to_vec2().length() > 10.0 {
        assert!(degrees_off(curve.heading(t), velocity.to_vec2().atan2().to_degrees()) < 0.03);
    }
}

fn every_kind_matches_kurbo<S: Number>() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2_000 {
        let [a, b, c, d] = [(); 4].map(|()| vec2::<S>((rng.f64() * 240.0, rng.f64() * 160.0)));
        let [t, cut, tightness] = [rng.f64(), rng.f64(), rng.f64() * 2.0 - 1.0].map(S::of);
        let [pa, pb, pc, pd] = [a, b, c, d].map(point);
        macro_rules! check {
            ($curve:expr, $truth:expr) => {
                let (curve, truth): (_, CubicBez) = ($curve, $truth);
                assert_matches(&curve, truth, t);
                let (before, after) = curve.split(cut);
                assert_near(
                    before.position(t),
                    truth.subsegment(0.0..cut.f64()).eval(t.f64()),
                    BOUND,
                );
                assert_near(
                    after.position(t),
                    truth.subsegment(cut.f64()..1.0).eval(t.f64()),
                    BOUND,
                );
                let (bounds, rect) = (curve.bounds(), truth.bounding_box());
                assert_near(bounds.min, (rect.x0, rect.y0), BOUND);
                assert_near(bounds.max, (rect.x1, rect.y1), BOUND);
            };
        }
        check!(CubicBezier::new(a, b, c, d), CubicBez::new(pa, pb, pc, pd));
        check!(QuadBezier::new(a, b, c), QuadBez::new(pa, pb, pc).raise());
        check!(
            Hermite::new(a, b, c, d),
            CubicBez::new(pa, pa + pb.to_vec2() / 3.0, pc - pd.to_vec2() / 3.0, pc)
        );
        check!(
            CatmullRom::new(a, b, c, d).with_tightness(tightness),
            catmull_rom_in_f64([pa, pb, pc, pd], tightness.f64())
        );
        assert_matches(&QuadBezier::new(a, b, c).to_cubic(), QuadBez::new(pa, pb, pc).raise(), t);
    }
}

fn ends_are_exact_and_t_is_clamped<S: Number>() {
    let [a, b, c, d] = [(0.1, 7.7), (91.3, -4.9), (33.3, 66.7), (-12.9, 0.3)].map(vec2::<S>);
    let hermite = Hermite::new(a, b, c, d);
    assert_eq!([-3.0, 0.0, 1.0, 9.0].map(|t| hermite.position(S::of(t))), [a, a, c, c]);
    assert_eq!([-3.0, 0.0, 1.0, 9.0].map(|t| hermite.velocity(S::of(t))), [b, b, d, d]);
    let cubic = CubicBezier::new(a, b, c, d);
    assert_eq!(
        [0, 1, 2].map(|count| cubic.points(count).collect::<Vec<_>>()),
        [vec![], vec![a], vec![a, d]]
    );
    for count in [3, 7, 100, 70_001] {
        assert_eq!((cubic.points(count).len(), cubic.points(count).last()), (count, Some(d)));
    }
    assert_eq!(cubic.points(5).nth(1), Some(cubic.position(S::of(0.25))));
}

/// A curve from outside the crate, which gets `heading` for free.
struct Wrapped<S>(CubicBezier<S>);

impl<S: Number> Curve for Wrapped<S> {
    type Scalar = S;

    fn position(&self, t: S) -> Vec2<S> {
        self.0.position(t)
    }

    fn velocity(&self, t: S) -> Vec2<S> {
        self.0.velocity(t)
    }

    fn acceleration(&self, t: S) -> Vec2<S> {
        self.0.acceleration(t)
    }
}

fn a_zero_velocity_heads_the_way_the_curve_goes_on<S: Number>() {
    for ([a, b, c, d], t, degrees) in [
        ([(0, 0), (0, 0), (200, 0), (200, 150)], 0.0, 0.0),
        ([(0, 0), (200, 0), (200, 150), (200, 150)], 1.0, 90.0),
        ([(0, 0), (100, 100), (0, 100), (100, 0)], 0.5, 270.0),
        ([(0, 0), (0, 0), (0, 0), (-9, 9)], 0.0, 135.0),
        ([(0, 0), (-9, 9), (-9, 9), (-9, 9)], 1.0, 135.0),
        ([(5, 5); 4], 0.5, 0.0),
    ] {
        let curve = CubicBezier::<S>::new(a, b, c, d);
        assert_eq!(
            [curve.heading(S::of(t)), Wrapped(curve).heading(S::of(t))],
            [Angle::from_degrees(S::of(degrees)); 2]
        );
    }
}

fn a_constant_curve_does_not_flicker<S: Number>() {
    for at in [(100.0, 100.0), (0.1, -77.7)].map(vec2::<S>) {
        for t in (0..=60).map(|frame| S::from_ratio(frame, 60)) {
            assert_eq!(CubicBezier::new(at, at, at, at).position(t), at);
            assert_eq!(QuadBezier::new(at, at, at).position(t), at);
            assert_eq!(CatmullRom::new(at, at, at, at).position(t), at);
            assert_eq!(Hermite::new(at, (0, 0), at, (0, 0)).position(t), at);
        }
    }
}

fn the_largest_curves_do_not_overflow<S: Number>() {
    let corners = [(-32_768.0, 32_768.0 - DELTA), (32_767.0, -32_767.0)].map(vec2::<S>);
    for pattern in 0..16 {
        let [a, b, c, d] = [0, 1, 2, 3].map(|bit| corners[pattern >> bit & 1]);
        let (curve, truth) =
            (CubicBezier::new(a, b, c, d), CubicBez::new(point(a), point(b), point(c), point(d)));
        for t in [DELTA, 0.1, 0.3, 0.77, 1.0 - DELTA].map(S::of) {
            assert_near(curve.position(t), truth.eval(t.f64()), 0.1);
        }
        let velocity = truth.deriv().eval(0.125).to_vec2();
        assert!(
            a == b && b == c && c == d
                || degrees_off(curve.heading(S::of(0.125)), velocity.atan2().to_degrees()) < 0.02
        );
    }
}

#[test]
fn floats_are_never_fused() {
    // 0.1 * 100 rounds to exactly 10; a fused multiply-add would leave 1.49e-7.
    let line = QuadBezier::<f32>::new((-10, 0), (40, 0), (90, 0));
    assert_eq!(line.position(std::hint::black_box(0.1)).x.to_bits(), 0);
}
