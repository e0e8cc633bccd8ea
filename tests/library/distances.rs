//! `wrap`, `delta`, `span_at` and laps, against whole-number arithmetic.

use curveride::{Follower, I16F16, Lap, Mode, Route};
use fastrand::Rng;

use crate::common::routes::{SQUARE, TestRoute, lines};
use crate::common::{DELTA, Number, assert_close};

in_both_scalars!(
    a_closed_route_wraps_and_an_open_one_holds,
    a_route_with_no_length_has_one_distance,
    a_span_is_the_last_waypoint_and_a_fraction,
    rocking_over_the_line_gains_no_lap,
    laps_count_and_rank_as_the_total_distance_does,
    a_rider_carries_on_when_its_path_grows,
    a_rider_keeps_its_place_on_an_edited_path,
);
on_every_route!(distance_at_undoes_span_at, a_wrapped_distance_is_on_the_route);

fn a_closed_route_wraps_and_an_open_one_holds<S: Number>() {
    let (ring, open, whole) = (lines::<S>(&SQUARE), lines::<S>(&SQUARE[..4]), S::from_int);
    let distances = [-32_767, -400, -200, -1, 0, 1, 50, 100, 101, 150, 199, 200, 201, 32_767];
    for from in distances {
        assert_eq!(ring.wrap(whole(from)), whole(from.rem_euclid(200)));
        assert_eq!(open.wrap(whole(from)), whole(from.clamp(0, 150)));
        for to in distances {
            let shorter = (to - from + 99).rem_euclid(200) - 99;
            assert_eq!(ring.delta(whole(from), whole(to)), whole(shorter), "{from} to {to}");
            assert_eq!(
                open.delta(whole(from), whole(to)),
                whole(to.clamp(0, 150) - from.clamp(0, 150))
            );
        }
    }
}

fn a_route_with_no_length_has_one_distance<S: Number>() {
    let (dot, mut lap) = (lines::<S>(&[(5, 5)]), Lap::new());
    lap.update(dot, S::of(7.0));
    assert_eq!(
        [dot.wrap(S::of(-7.0)), dot.delta(S::ZERO, S::ONE), dot.span_at(S::ONE).1],
        [S::ZERO; 3]
    );
    assert_eq!(lap, Lap::new());
}

fn a_wrapped_distance_is_on_the_route<S: Number>(route: impl TestRoute<S>) {
    let length = route.length();
    for distance in [-DELTA, -40_000.0, length.f64(), 40_000.0].map(S::of) {
        let wrapped = route.wrap(distance);
        assert!(wrapped >= S::ZERO && wrapped <= length, "{wrapped:?} on {route:?}");
        assert!(wrapped < length || !route.is_closed() || length == S::ZERO, "{route:?}");
    }
}

fn a_span_is_the_last_waypoint_and_a_fraction<S: Number>() {
    let line = lines::<S>(&[0, 8, 8, 24].map(|x| (x, 0)));
    let spans = [-5.0, 0.0, 2.0, 8.0, 20.0, 24.0, 99.0].map(|it| line.span_at(S::of(it)));
    let expected = [(0, 0.0), (0, 0.0), (0, 0.25), (2, 0.0), (2, 0.75), (3, 0.0), (3, 0.0)];
    assert_eq!(spans, expected.map(|(number, fraction)| (number, S::of(fraction))));
    assert!(line.span_at(S::of(8.0 - DELTA)) < (0, S::ONE));
    for (number, fraction, distance) in
        [(2, 0.75, 20), (2, -1.0, 8), (0, 2.0, 8), (1, 0.5, 8), (3, 0.5, 24), (usize::MAX, 0.0, 24)]
    {
        assert_eq!(line.distance_at(number, S::of(fraction)), S::from_int(distance));
    }
}

fn distance_at_undoes_span_at<S: Number>(route: impl TestRoute<S>) {
    let length = route.length().f64();
    for distance in (0..=40).map(|it| S::of(length * f64::from(it) / 40.0)) {
        let (number, fraction) = route.span_at(distance);
        // A fraction has 16 bits.
        assert_close(route.distance_at(number, fraction), distance.f64(), (length + 1.0) * DELTA);
    }
}

fn rocking_over_the_line_gains_no_lap<S: Number>() {
    let (ring, mut lap) = (lines::<S>(&SQUARE), Lap::new());
    let mut count_at = |distance| {
        lap.update(ring, S::from_int(distance));
        lap.count()
    };
    assert_eq!([190, 0, 90, 180].map(&mut count_at), [-1, 0, 0, 0]);
    for _ in 0..5 {
        assert_eq!([199, 200, 1, 0, 199].map(&mut count_at), [0, 1, 1, 1, 0]);
    }
    let mut sprint = Lap::new();
    [140, 5, 999].into_iter().for_each(|it| sprint.update(lines(&SQUARE[..4]), S::from_int(it)));
    assert_eq!((sprint.count(), sprint.distance()), (0, S::of(150.0)));
}

fn laps_count_and_rank_as_the_total_distance_does<S: Number>() {
    let (ring, mut rng) = (lines::<S>(&SQUARE), Rng::with_seed(1));
    let mut cars = [(Lap::new(), 0_i32); 4];
    for _ in 0..3_000 {
        let (lap, total) = &mut cars[rng.usize(..4)];
        *total += rng.i32(-99..=100);
        lap.update(ring, S::from_int(total.rem_euclid(200) + 200 * rng.i32(-1..=1)));
        assert_eq!(
            (lap.count(), lap.distance()),
            (total.div_euclid(200), S::from_int(total.rem_euclid(200)))
        );
        assert!(cars.windows(2).all(|it| it[0].0.cmp(&it[1].0) == it[0].1.cmp(&it[1].1)));
    }
}

#[test]
fn the_last_lap_does_not_overflow() {
    let mut lap = Lap::from_bytes([0xff, 0xff, 0xff, 0x7f, 0, 0, 190, 0]).unwrap();
    lap.update(lines(&SQUARE), I16F16::ONE);
    assert_eq!(lap.count(), i32::MAX);
}

fn a_rider_carries_on_when_its_path_grows<S: Number>() {
    let mut path = curveride::Path::<S, 3>::new((0, 0));
    path.cubic_to((40, 0), (60, 30), (100, 30)).unwrap();
    let short = path.bake::<32>().unwrap();
    path.cubic_to((140, 30), (160, 0), (200, 0)).unwrap();
    let long = path.bake::<32>().unwrap();

    let mut ship = Follower::new(S::of(3.0), Mode::Once);
    let mut twin = ship;
    (0..20).for_each(|_| assert_eq!(ship.step(&short), twin.step(&long)));
    assert_eq!({ ship }.step(&long), twin.step(&long));
    // One that had finished sets off again.
    assert!(ship.skip(&short, 99).finished && !ship.step(&long).finished);
    assert_close(ship.distance(), short.length().f64() + 3.0, 0.0);
}

fn a_rider_keeps_its_place_on_an_edited_path<S: Number>() {
    let old = lines::<S>(&[(0, 0), (30, 0), (30, 40)]);
    let edited = lines::<S>(&[(-70, 0), (30, 0), (30, 40)]);
    let mut ship = Follower::new(S::of(10.0), Mode::PingPong);
    let pose = ship.skip(old, 9).pose;
    let (number, fraction) = old.span_at(ship.distance());
    ship.set_distance(edited.distance_at(number, fraction));
    assert_eq!((ship.pose(edited), ship.step(edited).pose.position), (pose, (30, 10).into()));
}
