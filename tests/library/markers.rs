//! Which markers a follower tells, and when.

use curveride::{Angle, Follower, Mode, Placed, Route};
use fastrand::Rng;

use crate::common::Number;
use crate::common::routes::{MODES, SQUARE, lines, swoop};

in_both_scalars!(
    markers_inside_are_passed_as_waypoints_there_would_be,
    a_marker_on_an_end_is_told_once_a_visit,
    a_lift_tells_a_floor_on_arriving_and_not_again_on_leaving,
    markers_follow_a_view,
    markers_follow_a_slice_round_the_seam,
    markers_off_the_route_are_met_only_by_carrying_on,
);

fn line<S: Number>() -> Placed<'static, S> {
    lines(&[(0, 0), (10, 0)])
}

/// The frame and the index of each marker told in so many steps.
fn told<S: Number>(
    ship: Follower<S>,
    route: Placed<S>,
    markers: &[f64],
    frames: u32,
) -> Vec<(u32, usize)> {
    let (mut ship, mut told) = (ship.on(route), Vec::new());
    let markers: Vec<S> = markers.iter().copied().map(S::of).collect();
    for frame in 1..=frames {
        let step = ship.step();
        told.extend(ship.markers(step, &markers).map(|marker| (frame, marker)));
    }
    told
}

fn markers_inside_are_passed_as_waypoints_there_would_be<S: Number>() {
    let (posted, mut rng) = (lines(&[0, 3, 3, 4, 9, 10].map(|x| (x, 0))), Rng::with_seed(2));
    // Out of order, with each waypoint's index in that list.
    let (markers, index_of) =
        ([9, 3, 4, 3].map(S::from_int), [None, Some(1), Some(3), Some(2), Some(0), None]);
    for mode in MODES {
        let mut ship = Follower::new(S::ZERO, mode);
        for _ in 0..500 {
            let most = rng.choice([2, 40]).unwrap();
            ship.set_speed(S::from_int(rng.i32(-most..=most)));
            let expected = { ship }.step(posted).waypoints(posted).filter_map(|it| index_of[it]);
            assert!(ship.step(line()).markers(line(), &markers).eq(expected), "{ship:?}");
        }
    }
}

fn a_marker_on_an_end_is_told_once_a_visit<S: Number>() {
    let ride = |mode, speed: f64, frames| {
        told(Follower::new(S::of(speed), mode), line(), &[0.0, 10.0], frames)
    };
    assert_eq!(ride(Mode::Once, 4.0, 9), [(1, 0), (3, 1)]);
    assert_eq!(ride(Mode::Extend, 5.0, 9), [(1, 0), (2, 1)]);
    assert_eq!(ride(Mode::Loop, 4.0, 6), [(1, 0), (3, 1), (3, 0), (5, 1), (6, 0)]);
    assert_eq!(ride(Mode::Repeat, 5.0, 4), [(1, 0), (2, 1), (3, 0), (4, 1)]);
    assert_eq!(ride(Mode::PingPong, 5.0, 7), [(1, 0), (2, 1), (5, 0), (6, 1)]);
    assert_eq!(ride(Mode::PingPong, 6.0, 5), [(1, 0), (2, 1), (4, 0), (5, 1)]);

    let delayed = Follower::new(S::of(4.0), Mode::Once).delayed_int(8);
    assert_eq!(told(delayed, line(), &[0.0], 9), [(3, 0)]);
    let mut backward = Follower::new(S::of(-4.0), Mode::Once);
    backward.set_distance(S::of(10.0));
    assert_eq!(told(backward, line(), &[0.0, 10.0], 9), [(1, 1), (3, 0)]);
    let step = Follower::new(S::ONE, Mode::Once).step(line());
    assert_eq!(step.waypoints(line()).count(), 0, "waypoint 0 stays untold");
}

fn a_lift_tells_a_floor_on_arriving_and_not_again_on_leaving<S: Number>() {
    let (mut lift, floors) =
        (Follower::new(S::of(5.0), Mode::Once).on(line()), [S::ZERO, S::of(10.0)]);
    let mut told = Vec::new();
    for floor in [1, 1, 1, 0, 0, 0, 1, 1] {
        let step = lift.step_to(floors[floor]);
        told.extend(lift.markers(step, &floors));
    }
    assert_eq!(told, [0, 1, 0, 1]);
}

fn markers_follow_a_view<S: Number>() {
    let long = lines::<S>(&[(0, 0), (100, 0)]);
    let (ship, of) = (Follower::new(S::ONE, Mode::Once), S::of);
    assert_eq!(told(ship, long.reverse(), &[10.0, 30.0], 100), [(70, 1), (90, 0)]);
    assert_eq!(told(ship, long.slice(of(20.0), of(60.0)), &[10.0, 30.0, 70.0], 100), [(10, 1)]);
    assert_eq!(told(ship, long.scale(of(0.5), (0, 0)).unwrap(), &[30.0], 100), [(15, 0)]);

    // A marker on one of the track's waypoints is told on the same step as that.
    let track = swoop::<S>();
    let view = track
        .placed()
        .scale(of(2.7), (0, 0))
        .unwrap()
        .rotate(Angle::from_bits(9), (0, 0))
        .reverse();
    let markers = [1, 2, 3].map(|number| track.waypoint(number).unwrap());
    for (marker, waypoint) in [(2, 1), (1, 2), (0, 3)] {
        let step = ship.on(view).advance(view.waypoint(waypoint).unwrap());
        assert_eq!(step.markers(view, &markers).last(), Some(marker));
    }
}

fn markers_follow_a_slice_round_the_seam<S: Number>() {
    let (square, ship) = (lines::<S>(&SQUARE), Follower::new(S::of(5.0), Mode::Once));
    let slice = |from, to| square.slice(S::of(from), S::of(to));
    let markers = [0.0, 10.0, 100.0, 190.0];
    assert_eq!(told(ship, slice(180.0, 30.0), &markers, 20), [(2, 3), (4, 0), (6, 1)]);
    assert_eq!(told(ship, slice(180.0, 30.0).reverse(), &markers, 20), [(4, 1), (6, 0), (8, 3)]);
    assert_eq!(told(ship, slice(180.0, 200.0), &markers, 20), [(2, 3), (4, 0)]);
}

fn markers_off_the_route_are_met_only_by_carrying_on<S: Number>() {
    let ride =
        |mode, markers: &[f64]| told(Follower::new(S::of(30_000.0), mode), line(), markers, 1);
    assert_eq!(ride(Mode::Extend, &[-5.0, 15.0]), [(1, 1)]);
    assert!(ride(Mode::Loop, &[-5.0, 15.0]).is_empty() && ride(Mode::PingPong, &[]).is_empty());
    assert_eq!(ride(Mode::PingPong, &[5.0]).len(), 3_000);
}
