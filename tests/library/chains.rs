//! Chains of views.

use curveride::{Chain, Follower, I16F16, Leg, Mode, Placed, Route, RouteError, Timeline};

use crate::common::outline::{assert_outline, assert_pose, points};
use crate::common::routes::{MODES, SQUARE, chain, lines, posts, swoop};
use crate::common::{DELTA, Number};

in_both_scalars!(
    waypoints_are_numbered_through,
    a_chain_is_ridden_as_one_track_is,
    a_chain_of_slices_is_the_track,
    empty_parts_give_no_heading,
    a_gap_is_limited_and_jumped,
);

const TOUR: [(i32, i32); 8] =
    [(0, -20), (0, 0), (50, 0), (50, 50), (0, 50), (0, 0), (-30, 0), (-30, 10)];

/// An entry, a loop and an exit, through the points of `TOUR`.
fn tour<S: Number>() -> Chain<'static, S> {
    chain(&[
        lines(&TOUR[..2]),
        lines(&SQUARE),
        lines(&[(30, 10), (30, 0), (0, 0)]).mirror_x_int(0).reverse(),
    ])
}

fn waypoints_are_numbered_through<S: Number>() {
    assert_outline(tour::<S>(), &points(&TOUR), 0.001);
    assert!(!tour::<S>().is_closed());
    assert!(chain(&[lines::<S>(&SQUARE[..3]), lines(&SQUARE[2..])]).is_closed());
}

fn a_chain_is_ridden_as_one_track_is<S: Number>() {
    let (tour, whole) = (tour::<S>(), lines::<S>(&TOUR));
    for (mode, speed) in MODES.into_iter().flat_map(|mode| [10, -10, 7, 333].map(|it| (mode, it))) {
        let mut ship = Follower::new(S::from_int(speed), mode);
        let mut twin = ship;
        let legs = [Leg::to_waypoint(5).at_speed(ship.speed()), Leg::to_waypoint(1).in_frames(4)];
        let timeline = Timeline::new(&legs, mode);
        for frame in 0..80 {
            let (step, expected) = (ship.step(tour), twin.step(whole));
            assert_eq!(step, expected);
            assert!(step.waypoints(tour).eq(expected.waypoints(whole)));
            assert_eq!(timeline.pose(tour, frame), timeline.pose(whole, frame));
        }
    }
}

fn a_chain_of_slices_is_the_track<S: Number>() {
    let view = swoop::<S>().placed();
    let cuts = [S::ZERO, S::of(33.25), view.waypoint(2).unwrap(), view.length()];
    let parts: Vec<_> = cuts.windows(2).map(|it| view.slice(it[0], it[1])).collect();
    let (joined, mut expected) = (chain(&parts), posts(view));
    expected.insert(1, cuts[1]);
    assert_eq!(posts(joined), expected);
    assert!(joined.poses(500).eq(view.poses(500)));
    assert_eq!(chain(&[view]).fingerprint(), view.fingerprint());
    assert_ne!(joined.fingerprint(), view.fingerprint(), "it has one more waypoint");
}

fn empty_parts_give_no_heading<S: Number>() {
    let dot = |x, y| lines::<S>(&[(x, y)]);
    let (down, left) = (lines(&[(0, 0), (0, 10)]), lines(&[(0, 10), (-10, 10)]));
    let route = chain(&[dot(0, 0), down, dot(0, 10), left, dot(-10, 10)]);
    assert_pose(route.pose(S::ZERO), (0.0, 0.0), 90.0, 0.0);
    let mut ship = Follower::new(S::of(10.0), Mode::PingPong);
    assert_eq!([(); 4].map(|()| ship.step(route).pose.heading.sector(4)), [2, 2, 3, 3]);
}

fn a_gap_is_limited_and_jumped<S: Number>() {
    let line = lines::<S>(&[(0, 0), (10, 0)]);
    let parts = |gap: f64| [line, line.offset((10, 0)), line.offset((S::of(20.0), S::of(gap)))];
    assert!(Chain::new(&parts(0.25)).is_ok());
    assert_eq!(Chain::new(&parts(0.25 + DELTA)), Err(RouteError::Gap { part: 2 }));
    assert!(Chain::with_max_gap(&parts(0.0), S::ZERO).is_ok());
    let apart = parts(30.0);
    assert_eq!(Chain::with_max_gap(&apart, S::of(29.9)), Err(RouteError::Gap { part: 2 }));
    let jump = Chain::with_max_gap(&apart, S::of(30.0)).unwrap();
    assert_eq!((jump.length(), jump.pose(S::of(21.0)).position), (S::of(30.0), (21, 30).into()));
}

#[test]
fn ends_that_are_as_near_as_a_joint_may_be_close_a_chain() {
    let out = lines::<f32>(&[(0, 0), (10, 0)]);
    let parts = [out, out.reverse().offset((0.0, 0.125))];
    let circuit = Chain::new(&parts).unwrap();
    assert_eq!((circuit.is_closed(), circuit.delta(19.0, 1.0)), (true, 2.0));
    let wider = [out, out.reverse().offset((0.0, 3.0))];
    assert!(Chain::with_max_gap(&wider, 3.0).unwrap().is_closed());
    assert!(!Chain::with_max_gap(&wider[..1], 30.0).unwrap().is_closed(), "it is only short");
}

#[test]
fn a_circuit_with_a_wider_gap_can_be_closed() {
    let parts = [lines::<f32>(&[(0, 0), (10, 0), (10, 2), (0, 2)])];
    let open = Chain::new(&parts).unwrap();
    assert_eq!(open.closed(1.9), Err(RouteError::Gap { part: 0 }));
    assert_eq!((open.delta(21.0, 1.0), open.closed(2.0).unwrap().delta(21.0, 1.0)), (-20.0, 2.0));
}

#[test]
fn a_chain_that_cannot_be_names_the_part_at_fault() {
    let refusal = |parts: &[Placed<I16F16>]| Chain::new(parts).err();
    assert_eq!(refusal(&[]), Some(RouteError::Empty));
    let (out, rest) = (lines(&[(0, 0), (16_000, 0)]), lines(&[(0, 0), (767, 0)]));
    assert_eq!(refusal(&[out, out.reverse(), rest]), None);
    assert_eq!(
        refusal(&[out, out.reverse(), rest, rest.reverse()]),
        Some(RouteError::TooLong { part: 3 })
    );

    // 65,534 is 1,057 times 62.
    let dots = vec![lines(&[(0, 0); 63]); 1_057];
    assert_eq!(Chain::new(&dots).unwrap().waypoint_count(), 65_535);
    let error = refusal(&[&dots[..], &[rest]].concat()).unwrap();
    assert_eq!(error, RouteError::TooManyWaypoints { part: 1_057 });
    for error in [error, RouteError::Gap { part: 1_057 }, RouteError::TooLong { part: 1_057 }] {
        assert!(error.to_string().starts_with("part 1057 "));
    }
}
