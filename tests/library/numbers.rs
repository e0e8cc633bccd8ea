//! Scalars, vectors and angles, against `f64`.

use std::f64::consts::TAU;

use crate::common::{DELTA, Number, assert_close, assert_near, degrees_off, point, vec2};
use curveride::{Angle, I16F16, Scalar, Vec2};

in_both_scalars!(
    arithmetic_rounds_and_never_fails,
    lengths_and_normals_do_not_overflow,
    vector_operations_match_kurbo,
    vector_operations_overflow_only_in_their_results,
    angles_differ_by_the_shorter_turn,
    pixel_ties_go_up,
    angles_convert_both_ways,
    points_convert_from_arrays_and_tuples,
);

fn arithmetic_rounds_and_never_fails<S: Number>() {
    assert_close(S::from_ratio(2, 3), 2.0 / 3.0, DELTA / 2.0);
    assert_close(S::from_ratio(100_000, -400_000), -0.25, 0.0);
    assert_close(S::of(-1.5).saturating_mul(S::of(2.25)), -3.375, 0.0);
    assert_close(S::of(1.0).saturating_div(S::of(-3.0)), -1.0 / 3.0, DELTA / 2.0);
    assert_eq!(S::from_ratio(0, 0), S::ZERO);
    let (largest, least) = (S::ONE.saturating_div(S::ZERO), S::from_ratio(-1, 0));
    assert!(largest.f64() > 32_767.0 && largest.f64().is_finite() && least.f64() < -32_767.0);
    assert_eq!(largest.saturating_add(largest), largest);
    assert_eq!(least.saturating_sub(largest), least);
    assert_eq!(least.saturating_mul(least), largest);
}

fn lengths_and_normals_do_not_overflow<S: Number>() {
    let gap = Vec2::<S>::from((408, 200)) - Vec2::from((208, 320));
    assert_close(gap.length(), 233.238_076, DELTA);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let size = 40_000.0 * 0.5_f64.powi(rng.i32(0..30));
        let vector = vec2::<S>(((rng.f64() - 0.5) * size, (rng.f64() - 0.5) * size));
        let truth = point(vector).to_vec2();
        assert_close(vector.length(), truth.length(), (DELTA / 2.0).max(truth.length() * 2e-7));
        if vector != Vec2::ZERO {
            assert_near(vector.normalized(), truth.normalize().to_point(), DELTA);
            assert_near(vector.normal(), truth.normalize().turn_90().to_point(), DELTA);
            assert!(
                degrees_off(Angle::from_vector(vector), truth.atan2().to_degrees()) <= 0.011,
                "{vector:?}"
            );
        }
    }
    let largest = S::ONE.saturating_div(S::ZERO);
    assert_eq!(Vec2::new(largest, largest).length(), largest);
    assert_near(Vec2::new(largest, largest).normalized(), (0.5_f64.sqrt(), 0.5_f64.sqrt()), DELTA);
    assert_eq!(Vec2::<S>::ZERO.normal(), Vec2::ZERO);
}

#[test]
fn the_smallest_floats_keep_their_length() {
    let unit = f32::MIN_POSITIVE / 1024.0;
    assert_eq!(Vec2::new(3.0 * unit, 4.0 * unit).length(), 5.0 * unit);
}

fn pixel_ties_go_up<S: Number>() {
    assert_eq!(vec2::<S>((0.5, -0.5)).pixel(), (1, 0));
    assert_eq!(vec2::<S>((0.5 - DELTA, -0.5 - DELTA)).pixel(), (0, -1));
    assert_eq!(vec2::<S>((32_767.75, -2.5)).pixel(), (32_768, -2));
}

fn angles_convert_both_ways<S: Number>() {
    for angle in (0..=u16::MAX).step_by(7).map(Angle::from_bits) {
        let turns = f64::from(angle.to_bits()) * DELTA;
        assert_close(angle.to_turns::<S>(), turns, 0.0);
        assert_close(angle.to_degrees::<S>(), turns * 360.0, DELTA);
        assert_close(angle.to_radians::<S>(), turns * TAU, DELTA);
        assert_near(angle.to_vector::<S>(), ((turns * TAU).cos(), (turns * TAU).sin()), DELTA);
        assert_eq!(Angle::from_turns(S::of(turns - 3.0)), angle);
        assert_eq!(Angle::from_degrees(S::of(turns * 360.0 + 720.0)), angle);
        assert_eq!(Angle::from_radians(S::of(turns * TAU - TAU)), angle);
    }
    assert_eq!(Angle::from_vector(Vec2::<S>::from((-7, 7))), Angle::from_degrees(S::of(135.0)));
    assert_eq!(Angle::from_vector(Vec2::<S>::ZERO), Angle::ZERO);
}

#[test]
fn a_sector_is_the_nearest_direction() {
    let sector = |degrees: f32, count| Angle::from_degrees(degrees).sector(count);
    assert_eq!([44.9, 45.0, 314.9, 315.0].map(|degrees| sector(degrees, 4)), [0, 1, 3, 0]);
    assert_eq!((sector(200.0, 0), sector(200.0, 1), sector(200.0, 3)), (0, 0, 2));
    assert_eq!(Angle::from_bits(u16::MAX).sector(u16::MAX), 65_534);
}

fn points_convert_from_arrays_and_tuples<S: Number>() {
    let (one, two) = (S::ONE, S::of(2.0));
    let all: [Vec2<S>; 6] = [
        (1, 2).into(),
        (one, 2).into(),
        (1, two).into(),
        (one, two).into(),
        [1, 2].into(),
        [one, two].into(),
    ];
    assert_eq!(all, [Vec2::new(one, two); 6]);
    assert_eq!((<(S, S)>::from(all[0]), <[S; 2]>::from(all[0])), ((one, two), [one, two]));
    assert_eq!(<I16F16 as Scalar>::from_int(-40_000), I16F16::MIN);
}

#[test]
fn a_dot_product_saturates_only_at_the_end() {
    assert_eq!(Vec2::<I16F16>::from((200, 190)).dot((200, -190).into()), 3_900);
    assert_eq!(Vec2::<I16F16>::from((200, 190)).dot((-200, -190).into()), I16F16::MIN);
    assert_eq!(Vec2::new(1.5, 2.0).dot(Vec2::new(4.0, -0.5)), 5.0);
    assert_eq!(Vec2::new(1e30, 1e30).dot(Vec2::new(1e30, -1e30)), 0.0);
    assert_eq!(Vec2::new(1e30, 1e30).dot(Vec2::new(1e30, 1e30)), f32::MAX);
}

#[test]
fn an_angle_turns_toward_another_the_shorter_way() {
    let angle = Angle::from_bits;
    assert_eq!(angle(100).toward(angle(65_000), angle(300)), angle(65_336));
    assert_eq!(angle(65_000).toward(angle(100), angle(300)), angle(65_300));
    assert_eq!(angle(65_000).toward(angle(100), angle(636)), angle(100));
}

fn vector_operations_match_kurbo<S: Number>() {
    let mut rng = fastrand::Rng::with_seed(8);
    for _ in 0..5_000 {
        let [a, b] =
            [(); 2].map(|()| vec2::<S>((rng.f64() * 200.0 - 100.0, rng.f64() * 200.0 - 100.0)));
        let (t, angle) = (S::of(rng.f64() * 3.0 - 1.0), Angle::from_bits(rng.u16(..)));
        let (exact_a, exact_b) = (point(a), point(b));
        assert_close(a.distance(b), exact_a.distance(exact_b), 4.0 * DELTA);
        assert_close(a.cross(b), exact_a.to_vec2().cross(exact_b.to_vec2()), 0.002);
        assert_near(a.lerp(b, t), exact_a.lerp(exact_b, t.f64()), 4.0 * DELTA);
        assert_eq!([a.lerp(b, S::ZERO), a.lerp(b, S::ONE)], [a, b]);
        let turn = kurbo::Affine::rotate(f64::from(angle.to_bits()) * DELTA * TAU);
        assert_near(a.rotate(angle), turn * exact_a, 2.0 * DELTA);
        assert_eq!(a.rotate(Angle::HALF_TURN), -a);
    }
}

fn vector_operations_overflow_only_in_their_results<S: Number>() {
    let largest = S::ONE.saturating_div(S::ZERO);
    let (far, opposite) = (Vec2::new(largest, largest), -Vec2::new(largest, largest));
    assert_eq!(far.distance(opposite), largest);
    assert_eq!(far.cross(opposite), S::ZERO);
    assert_eq!(far.lerp(opposite, S::of(0.5)), Vec2::ZERO);
    assert_eq!(opposite.lerp(far, S::of(3.0)), far);
    let turned = far.rotate(Angle::from_degrees_int(45));
    assert!(turned.x.f64().abs() <= largest.f64() * 1e-6 && turned.y == largest, "{turned:?}");
    assert_close(Vec2::<S>::from((30_000, 2)).cross((15_001, 1).into()), -2.0, 0.0);
}

fn angles_differ_by_the_shorter_turn<S: Number>() {
    for degrees in (-1_000..1_000).chain([i32::MIN, i32::MAX]) {
        let angle = Angle::from_degrees_int(degrees);
        assert!(degrees_off(angle, degrees.into()) <= 180.0 * DELTA, "{degrees}");
    }
    for (from, to, degrees) in [(315, 45, 90.0), (45, 315, -90.0), (90, 90, 0.0), (0, 180, -180.0)]
    {
        let (from, to) = (Angle::from_degrees_int(from), Angle::from_degrees_int(to));
        assert_eq!(f64::from(from.delta(to)) * 360.0 * DELTA, degrees);
        assert_close((to - from).to_signed_degrees::<S>(), degrees, 0.0);
    }
}
