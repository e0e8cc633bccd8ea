//! Profiles, against values worked out by hand.

use curveride::{Angle, Easing, Follower, Key, Mode, MotionError, Placed, Profile, Route, Vec2};

use crate::common::routes::{SQUARE, lines, swoop};
use crate::common::{DELTA, Number, assert_close, assert_near, degrees_off};

in_both_scalars!(
    keys_are_linear_held_or_eased,
    the_last_key_leads_round_the_seam,
    one_key_holds_and_none_give_zero,
    vectors_and_angles_blend,
    the_widest_values_blend,
    check_names_the_key_at_fault,
    a_wave_keeps_its_spacing_through_speed_zones,
);

fn key<S: Number>(distance: i32, value: i32) -> Key<S> {
    Key::at_distance(S::from_int(distance), S::from_int(value))
}

fn open<S: Number>() -> Placed<'static, S> {
    lines(&SQUARE[..4])
}

#[track_caller]
fn assert_values<S: Number>(keys: &[Key<S>], route: Placed<S>, expected: &[(i32, f64)]) {
    assert_eq!(Profile::new(keys).check(route), Ok(()));
    for &(distance, value) in expected {
        let found = Profile::new(keys).value(route, S::from_int(distance));
        assert!((found.f64() - value).abs() < 0.002, "{found:?} at {distance} is not {value}");
    }
}

fn keys_are_linear_held_or_eased<S: Number>() {
    let keys = [
        key::<S>(10, 2),
        Key::at_waypoint(1, S::of(10.0)).held(),
        key(70, -4).eased(Easing::QUAD_IN),
        key(90, 4),
        key(90, 30).eased(Easing::BACK_IN),
        key(110, 40),
    ];
    let expected = [
        (-9, 2.0),
        (10, 2.0),
        (20, 4.0),
        (50, 10.0),
        (69, 10.0),
        (70, -4.0),
        (80, -2.0),
        (90, 30.0),
        (100, 30.0 - 0.876_975),
        (110, 40.0),
        (150, 40.0),
        (999, 40.0),
    ];
    assert_values(&keys, open(), &expected);
    assert_values(&[key::<S>(0, 0), Key::at_end(S::of(30.0))], open(), &[(50, 10.0), (999, 30.0)]);
}

fn the_last_key_leads_round_the_seam<S: Number>() {
    let ring = lines::<S>(&SQUARE);
    let expected = [
        (160, 0.0),
        (180, 2.0),
        (200, 4.0),
        (0, 4.0),
        (10, 5.0),
        (20, 6.0),
        (-10, 3.0),
        (490, 3.0),
    ];
    assert_values(&[key(20, 6), key(160, 0)], ring, &expected);
    assert_values(
        &[key(20, 6), key(160, 1).held()],
        ring,
        &[(199, 1.0), (200, 1.0), (19, 1.0), (20, 6.0)],
    );
    assert_values(&[key(0, 6), key(160, 1).held()], ring, &[(199, 1.0), (200, 6.0), (0, 6.0)]);
    let ramp = [key(0, 0), Key::at_end(S::of(20.0))];
    assert_values(&ramp, ring, &[(0, 0.0), (190, 19.0), (200, 20.0), (210, 1.0)]);
    assert_values(&[key(40, 0), Key::at_end(S::of(20.0))], ring, &[(0, 20.0), (10, 15.0)]);
}

fn one_key_holds_and_none_give_zero<S: Number>() {
    for route in [open::<S>(), lines(&SQUARE), lines(&[(5, 5)])] {
        assert_values(&[], route, &[(0, 0.0), (70, 0.0)]);
        let midway = Key::at_distance(S::of(route.length().f64() / 2.0), S::of(7.0));
        for only in [key(0, 7), midway, Key::at_end(S::of(7.0))] {
            assert_values(&[only], route, &[(0, 7.0), (60, 7.0), (99, 7.0), (200, 7.0)]);
        }
        assert_eq!(Profile::<S, Angle>::new(&[]).value(route, S::ONE), Angle::ZERO);
        assert_eq!(Profile::<S, Vec2<S>>::new(&[]).value(route, S::ONE), (0, 0).into());
    }
}

fn vectors_and_angles_blend<S: Number>() {
    let offsets =
        [(0, (0, 8)), (2, (40, -8))].map(|(at, it)| Key::at_waypoint(at, Vec2::<S>::from(it)));
    assert_near(Profile::new(&offsets).value(open(), S::of(25.0)), (10.0, 4.0), 0.001);
    let angle = |degrees: f64| Angle::from_bits((degrees / 360.0 / DELTA).round() as u16);
    for (from, to, expected) in
        [(350.0, 30.0, 0.0), (30.0, 350.0, 20.0), (10.0, 170.0, 50.0), (10.0, 210.0, 330.0)]
    {
        let keys = [Key::<S, _>::at_waypoint(0, angle(from)), Key::at_waypoint(2, angle(to))];
        assert!(degrees_off(Profile::new(&keys).value(open(), S::of(25.0)), expected) < 0.02);
    }
}

fn the_widest_values_blend<S: Number>() {
    let (road, keys) = (lines::<S>(&[(0, 0), (32_000, 0)]), [key(0, -32_000), key(32_000, 32_000)]);
    for distance in [0, 1, 8_000, 12_345, 31_999, 32_000] {
        // An `I16F16` fraction has 16 bits.
        let value = Profile::new(&keys).value(road, S::from_int(distance));
        assert_close(value, f64::from(2 * distance - 32_000), 64_000.0 * DELTA);
    }
}

fn check_names_the_key_at_fault<S: Number>() {
    let check = |keys: &[Key<S>]| Profile::new(keys).check(open());
    let late = check(&[key(0, 0), key(60, 0), Key::at_waypoint(1, S::ONE), key(0, 0)]);
    assert_eq!(late, Err(MotionError::KeyOutOfOrder { key: 2 }));
    assert!(late.unwrap_err().to_string().starts_with("key 2 "));
    for beyond in [-1, 151] {
        assert_eq!(check(&[key(beyond, 0)]), Err(MotionError::KeyOffRoute { key: 0 }));
    }
    assert_eq!(check(&[key(0, 0), key(150, 0)]), Ok(()));
    for missing in [4, 65_536, usize::MAX] {
        let keys = [key(0, 0), Key::at_waypoint(missing, S::of(30.0))];
        assert_eq!(check(&keys), Err(MotionError::KeyOffRoute { key: 1 }));
        assert_close(Profile::new(&keys).value(open(), S::of(75.0)), 15.0, 0.001);
    }
}

#[test]
fn a_key_must_be_at_a_number() {
    const LOST: Profile<f32> = Profile::new(&[Key::at_distance(f32::NAN, 1.0)]);
    assert_eq!(LOST.check(open()), Err(MotionError::KeyOffRoute { key: 0 }));
}

fn a_wave_keeps_its_spacing_through_speed_zones<S: Number>() {
    let (road, zones) =
        (swoop::<S>(), [key(0, 3).held(), key(60, 1), key(120, 6).held(), key(200, 2)]);
    let ride = |mode, delay| {
        let mut ship = Follower::new(S::ONE, mode).delayed_int(delay);
        let frames =
            (0..300).map(|_| (ship.step_at(road, &Profile::new(&zones)).pose, ship.distance()));
        frames.collect::<Vec<_>>()
    };
    for mode in [Mode::Once, Mode::Loop, Mode::PingPong] {
        let leader = ride(mode, 0);
        assert_eq!([19, 20].map(|frame| leader[frame].1), [60, 61].map(S::from_int));
        assert_eq!(ride(mode, 10)[10..], leader[..290]);
        assert_eq!(ride(mode, 20)[20..], leader[..280]);
    }
    assert_eq!(ride(Mode::Once, 0)[299].1, Route::length(&road));
}
