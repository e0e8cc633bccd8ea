//! Profiles, against values worked out by hand.

use curveride::{
    Angle, Arc, Easing, Follower, Key, Mode, MotionError, Placed, Profile, Route, Spline,
    SplineKind, Vec2,
};

use crate::common::oracle::Oracle;
use crate::common::routes::{SQUARE, SWOOP, chains, kept, lines, swoop, views};
use crate::common::{DELTA, Number, assert_close, assert_near, baked, degrees_off, point};

in_both_scalars!(
    keys_are_linear_held_or_eased,
    the_last_key_leads_round_the_seam,
    one_key_holds_and_none_give_zero,
    vectors_and_angles_blend,
    the_widest_values_blend,
    check_names_the_key_at_fault,
    a_wave_keeps_its_spacing_through_speed_zones,
    only_a_stretch_of_zero_stops_a_sprite,
    the_signs_of_a_follower_and_its_profile_multiply,
    a_paced_sprite_has_the_bits_of_a_plain_one,
    a_smooth_profile_matches_its_formula,
    a_smooth_profile_has_no_kink_and_no_overshoot,
    a_car_can_follow_its_speeds_for_corners,
    speeds_for_corners_are_as_high_as_they_may_be,
    a_lane_and_close_corners_take_no_more_than_the_grip,
    a_winding_lane_takes_no_more_than_the_grip,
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

fn only_a_stretch_of_zero_stops_a_sprite<S: Number>() {
    let line = lines::<S>(&[(0, 0), (100, 0)]);
    let ride = |keys: &[Key<S>], mode, frames| {
        let mut ship = Follower::new(S::ONE, mode);
        (0..frames)
            .map(|_| ship.step_at(line, &Profile::new(keys)).pose.position.x.f64())
            .collect::<Vec<_>>()
    };
    let (leave, arrive) = ([key(0, 0), key(50, 2)], [key(50, 2), Key::at_end(S::ZERO)]);
    let (gentle, dip) =
        ([leave[0].eased(Easing::BACK_IN), leave[1]], [key(0, 2), key(50, 0), key(100, 2)]);
    for keys in [&leave[..], &arrive, &gentle, &dip] {
        assert_eq!(ride(keys, Mode::Once, 500)[499], 100.0, "{keys:?}");
    }
    for mode in [Mode::PingPong, Mode::Loop] {
        let xs = ride(&[key(0, 0), key(50, 2), key(100, 0)], mode, 1_000);
        assert!(xs.windows(2).all(|pair| pair[0] != pair[1]), "{mode:?}");
        assert!(
            xs.windows(2).filter(|pair| pair[0] < 50.0 && pair[1] >= 50.0).count() >= 3,
            "{mode:?}"
        );
    }
    let held = ride(&[key(0, 2), key(50, 0).held(), key(60, 2)], Mode::Once, 300);
    assert!((50.0..=50.125).contains(&held[299]) && held[200] == held[299], "{held:?}");
}

fn the_signs_of_a_follower_and_its_profile_multiply<S: Number>() {
    let line = lines::<S>(&[(0, 0), (100, 0)]);
    for (own, given, from, expected) in
        [(-2, 2, 100, [98, 96]), (-5, -2, 50, [52, 54]), (1, -2, 50, [48, 46]), (0, 2, 0, [2, 4])]
    {
        let mut ship = Follower::new(S::from_int(own), Mode::Once);
        ship.set_distance(S::from_int(from));
        // A spell at 0 does not lose the sign.
        ship.step_at(line, &Profile::new(&[key(0, 0)]));
        let xs =
            [(); 2].map(|()| ship.step_at(line, &Profile::new(&[key(0, given)])).pose.position.x);
        assert_eq!(xs, expected.map(S::from_int));
        assert_eq!(ship.speed(), S::from_int(if own < 0 { -2 } else { 2 }));
    }
}

fn a_paced_sprite_has_the_bits_of_a_plain_one<S: Number>() {
    fn check<S: Number>(rng: &mut fastrand::Rng, route: impl Route<Scalar = S> + Copy) {
        let mut shares: Vec<_> =
            (0..rng.usize(..6)).map(|_| (rng.f64() * 1.4 - 0.2).clamp(0.0, 1.0)).collect();
        shares.sort_by(f64::total_cmp);
        let top = route.length().f64() / 30.0 + 1.0;
        let keys: Vec<_> = (shares.iter())
            .map(|share| {
                let speed = [0.0, -rng.f64(), rng.f64(), rng.f64(), rng.f64(), 3.0 * rng.f64()]
                    [rng.usize(..6)];
                let key = Key::at_distance(S::of(share * route.length().f64()), S::of(speed * top));
                [key, key, key.held(), key.eased(Easing::BACK_IN_OUT)][rng.usize(..4)]
            })
            .collect();
        let speeds = [Profile::new(&keys), Profile::new(&keys).smooth()][rng.usize(..2)];
        let mode = crate::common::routes::MODES[rng.usize(..5)];
        let mut plain =
            Follower::new(S::from_int(rng.i32(-1..3)), mode).delayed_int(rng.i32(-9..9));
        let mut quick = plain.on(route).paced(speeds).unwrap();
        for frame in 0..200 {
            if rng.u8(..40) == 0 {
                let (distance, speed) =
                    (S::of(rng.f64() * route.length().f64()), S::from_int(rng.i32(-1..2)));
                plain.set_distance(distance);
                plain.set_speed(speed);
                plain.turn_round();
                quick.set_distance(distance);
                quick.set_speed(speed);
                quick.turn_round();
            }
            assert_eq!(quick.step(), plain.step_at(route, &speeds), "frame {frame} of {speeds:?}");
            assert_eq!(quick.follower(), plain, "frame {frame} of {speeds:?}");
        }
    }
    let mut rng = fastrand::Rng::with_seed(61);
    crate::common::routes::tracks::<S>().repeat(40).into_iter().for_each(|it| check(&mut rng, it));
    views::<S>().repeat(4).into_iter().for_each(|it| check(&mut rng, it));
    chains::<S>().repeat(4).into_iter().for_each(|it| check(&mut rng, it));

    let wrong = [key::<S>(60, 1), key(20, 1)];
    let error = Follower::new(S::ONE, Mode::Once).on(open::<S>()).paced(Profile::new(&wrong)).err();
    assert_eq!(error, Some(MotionError::KeyOutOfOrder { key: 1 }));
}

fn a_smooth_profile_matches_its_formula<S: Number>() {
    // The slopes of the lines are 1/5 and 1/15, whose harmonic mean is 1/10. Halfway, a cubic Hermite span is at the mean of its
    // ends, plus an eighth of its length times the fall in its slope.
    let keys = [key::<S>(0, 0), key(50, 10), key(110, 14), key(130, 2)];
    let smooth = Profile::new(&keys).smooth();
    for (distance, expected) in [(25, 5.625), (50, 10.0), (80, 12.75), (120, 8.0), (140, 2.0)] {
        assert_close(smooth.value(open(), S::from_int(distance)), expected, 0.001);
    }
    let vectors = [(0, (0, 0)), (50, (10, -50)), (110, (14, -110)), (130, (2, -130))];
    let vectors = vectors.map(|(at, it)| Key::at_distance(S::from_int(at), Vec2::<S>::from(it)));
    assert_near(Profile::new(&vectors).smooth().value(open(), S::of(25.0)), (5.625, -25.0), 0.001);
    let angles = [(0, -5), (50, 5), (110, 9), (130, -3)];
    let angles =
        angles.map(|(at, it)| Key::at_distance(S::from_int(at), Angle::from_degrees_int(it)));
    assert!(degrees_off(Profile::new(&angles).smooth().value(open(), S::of(25.0)), 0.625) < 0.02);
}

fn a_smooth_profile_has_no_kink_and_no_overshoot<S: Number>() {
    let fade = [Key::at_distance(S::ZERO, S::of(0.001)), key(140, 0)];
    assert!(
        (0..150).all(|it| Profile::new(&fade).smooth().value(open(), S::from_int(it)) >= S::ZERO)
    );

    let mut rng = fastrand::Rng::with_seed(62);
    for route in [open::<S>(), lines(&SQUARE)].repeat(100) {
        let points: Vec<_> = (0..6)
            .map(|it| (5 + 24 * it + rng.i32(..15).rem_euclid(15), rng.i32(-20..20)))
            .collect();
        let keys: Vec<_> = points.iter().map(|&(at, value)| key::<S>(at, value)).collect();
        let value =
            |distance: f64| Profile::new(&keys).smooth().value(route, S::of(distance)).f64();
        for (&(at, here), &(next_at, next)) in
            points.iter().zip(&points[1..]).chain([(&points[5], &points[5])])
        {
            let (at, step) = (f64::from(at), 1.0 / 64.0);
            assert_eq!(value(at), f64::from(here));
            let kink = (value(at + step) - 2.0 * value(at) + value(at - step)) / step;
            assert!(kink.abs() < 0.05, "{kink} at {at} in {points:?}");
            let mut between =
                (0..=50).map(|it| value(at + (f64::from(next_at) - at) * f64::from(it) / 50.0));
            assert!(
                between.all(|it| (f64::from(here.min(next))..=f64::from(here.max(next))).contains(&it))
            );
        }
    }
}

fn a_car_can_follow_its_speeds_for_corners<S: Number>() {
    let (top, grip, braking) = (6.0, 0.15, 0.08);
    let kinds = [SplineKind::Centripetal, SplineKind::Rounded(S::of(12.0)), SplineKind::Polyline];
    for (kind, count) in kinds.into_iter().flat_map(|kind| [2, 16, 100, 1_000].map(|it| (kind, it)))
    {
        let road = kept(baked(Spline::new(kind, &SWOOP).closed())).placed();
        for road in [road, road.reverse().scale(S::of(2.0), (0, 0)).unwrap()] {
            let mut keys = vec![Key::at_end(S::ZERO); count];
            let speeds =
                Profile::for_corners(&mut keys, road, S::of(top), S::of(grip), S::of(braking))
                    .unwrap();
            let mut car = Follower::new(S::ONE, Mode::Loop).on(road).paced(speeds).unwrap();
            let frames: Vec<_> =
                (0..1_500).map(|_| (point(car.step().pose.position), car.speed().f64())).collect();
            for run in frames.windows(3) {
                assert!(run[1].1 > 0.0 && run[1].1 <= top);
                assert!(
                    (run[2].1 - run[1].1).abs() <= braking + 0.000_2,
                    "{kind:?} {count}: {run:?}"
                );
                let (before, after) = (run[1].0 - run[0].0, run[2].0 - run[1].0);
                let sideways = (before + after).normalize().cross(after - before).abs();
                // A position is rounded by up to 1/64.
                assert!(sideways <= grip * 1.1 + 0.03, "{kind:?} {count}: {sideways} in {run:?}");
            }
        }
    }
}

fn speeds_for_corners_are_as_high_as_they_may_be<S: Number>() {
    let mut keys = [Key::at_end(S::ZERO); 400];
    let mut speed_at = |road: curveride::Track<S>, distances: &[f64]| {
        let speeds =
            Profile::for_corners(&mut keys, road, S::of(8.0), S::of(0.1), S::of(0.05)).unwrap();
        distances.iter().map(|&it| speeds.value(road, S::of(it)).f64()).collect::<Vec<_>>()
    };
    let ring = kept(baked(Arc::circle((0, 0), S::of(90.0))));
    assert!(speed_at(ring, &[0.0, 200.0, 560.0]).iter().all(|it| (it - 3.0).abs() < 0.04));

    // Braking steadily for a corner, the square of the speed falls by twice the braking for each unit.
    let square = kept(crate::common::polyline(&[(0, 0), (1_500, 0), (1_500, 20), (0, 20), (0, 0)]));
    let found = speed_at(square, &[0.0, 750.0, 1_400.0, 2_920.0]);
    let braked = (2.0 * 0.05 * 100.0_f64).sqrt();
    for (found, expected) in found.into_iter().zip([0.1 / 2_f64.sqrt(), 8.0, braked, braked]) {
        assert!((0.88 * expected..=1.001 * expected).contains(&found), "{found} for {expected}");
    }

    let mut fill =
        |count, grip| Profile::for_corners(&mut keys[..count], ring, S::ONE, grip, S::ONE).err();
    assert_eq!(
        [fill(1, S::ONE), fill(2, S::ZERO)],
        [MotionError::TooFewKeys, MotionError::NoLimit].map(Some)
    );
}

fn a_lane_and_close_corners_take_no_more_than_the_grip<S: Number>() {
    let mut keys = [Key::at_end(S::ZERO); 32];
    let mut speed_on = |road: Placed<S>| {
        let speeds = Profile::for_corners(&mut keys, road, S::of(8.0), S::of(0.1), S::ONE).unwrap();
        speeds.value(road, S::of(9.0)).f64()
    };
    // A lane's true speed is the follower's times the ratio of the radii.
    let ring = kept(baked(Arc::circle((0, 0), S::of(50.0)))).placed();
    for radius in [20.0, 42.0, 66.0, 100.0] {
        let speed = speed_on(ring.lane(S::of(50.0 - radius))) * radius / 50.0;
        assert_close(S::of(speed * speed / radius), 0.1, 0.003);
    }
    // With several corners in each frame's move, a polygon is as its circle.
    for count in [80, 125] {
        let turn = std::f64::consts::TAU / f64::from(count);
        let corner = |it| (kurbo::Vec2::from_angle(turn * f64::from(it)) * 10.0).to_point();
        let corners: Vec<_> = (0..count).map(|it| crate::common::vec2::<S>(corner(it))).collect();
        let polygon = kept(baked(Spline::new(SplineKind::Polyline, &corners).closed()));
        let speed = speed_on(polygon.placed());
        assert!((0.08..=0.104).contains(&(speed * speed / 10.0)), "{count}: {speed}");
    }
}

/// The car is put on kurbo's lane, since a pose's error, small as it is, can be more than the grip.
fn a_winding_lane_takes_no_more_than_the_grip<S: Number>() {
    let mut rng = fastrand::Rng::with_seed(63);
    for round in 0..40 {
        let count = rng.i32(4..10);
        let post = |it| {
            let turn = f64::from(it) / f64::from(count) * std::f64::consts::TAU;
            let at = kurbo::Vec2::from_angle(turn) * (60.0 + rng.f64() * 140.0);
            crate::common::vec2::<S>(at.to_point())
        };
        let posts: Vec<_> = (0..count).map(post).collect();
        let segments: Vec<_> = Spline::new(SplineKind::BSpline, &posts).closed().collect();
        let (track, oracle) = (baked(segments.clone()), Oracle::of(segments));
        let (offset, grip) = ([-12.0, -4.0, 4.0, 12.0][round % 4], [0.03, 0.1, 0.4][round % 3]);
        let (road, mut keys) =
            (track.track().placed().lane(S::of(offset)), [Key::at_end(S::ZERO); 64]);
        let speeds =
            Profile::for_corners(&mut keys, road, S::of(4.0), S::of(grip), S::of(0.05)).unwrap();
        let (mut distance, mut way) = (0.0, Vec::new());
        while distance < oracle.length() {
            let (at, direction) = oracle.at(distance);
            way.push((at + direction.normalize().turn_90() * offset, direction.normalize()));
            distance += speeds.value(road, S::of(distance)).f64();
        }
        for run in way.windows(3) {
            let swerve = ((run[2].0 - run[1].0) - (run[1].0 - run[0].0)).cross(run[1].1);
            assert!(swerve.abs() <= 1.05 * grip, "round {round}: {swerve} of {grip}");
        }
    }
}

#[test]
fn markers_that_have_a_property_are_keys() {
    mod road {
        pub struct Properties {
            pub width: Option<f32>,
        }
        pub const MARKERS: &[f32] = &[10.0, 20.0, 50.0];
        pub const MARKER_PROPERTIES: &[Properties] = &[
            Properties { width: Some(40.0) },
            Properties { width: None },
            Properties { width: Some(20.0) },
        ];
    }
    const WIDTH: Profile<f32> = Profile::new(curveride::marker_keys!(road, width));
    assert_eq!([0.0, 20.0, 90.0].map(|it| WIDTH.value(open(), it)), [40.0, 35.0, 20.0]);

    let line = crate::common::polyline::<f32>(&[(0, 0), (100, 0)]);
    let width_at = |x: f32| 40.0 - (x.clamp(10.0, 50.0) - 10.0) / 2.0;
    let view = line.track().placed();
    let doubled = view.scale(2.0, (0, 0)).unwrap();
    for (view, scale) in [
        (view.reverse(), 1.0),
        (view.slice(15.0, 45.0), 1.0),
        (doubled, 2.0),
        (doubled.slice(30.0, 180.0).reverse(), 2.0),
    ] {
        for distance in (0..=10).map(|tenth| view.length() * tenth as f32 / 10.0) {
            let expected = width_at(view.pose(distance).position.x / scale);
            assert!((WIDTH.value(view, distance) - expected).abs() < 0.01, "at {distance}");

            let mut plain = Follower::new(1.0, Mode::Extend);
            plain.set_distance(distance);
            let mut paced = plain.on(view).paced(WIDTH).unwrap();
            assert_eq!(paced.step(), plain.step_at(view, &WIDTH));
            assert!((plain.distance() - distance - expected).abs() < 0.01, "from {distance}");
        }
    }
}
