//! Corners, ends and seams, where a view's arithmetic must agree with the rules of motion.

use curveride::{
    Angle, Follower, Leg, Mode, PlaceError, Placed, Route, Spline, SplineKind, Timeline,
};
use fastrand::Rng;
use kurbo::{Affine, Point};

use crate::common::outline::{assert_outline, assert_pose, points};
use crate::common::routes::{SQUARE, SWOOP, TestRoute, ZIGZAG, chain, lines, posts, swoop};
use crate::common::{DELTA, Number, assert_close, assert_near, baked, degrees_off, point, vec2};

in_both_scalars!(
    a_scaled_or_reversed_corner_heads_the_outgoing_way,
    a_corner_on_the_way_back_heads_the_outgoing_way,
    a_seam_on_the_way_back_heads_the_outgoing_way,
    a_repeated_point_has_the_headings_of_its_neighbours,
    every_corner_of_a_long_view_or_chain_can_be_named,
    a_scaled_line_finishes_at_its_length,
    a_lane_of_a_closed_route_is_closed,
    a_view_is_a_bake_of_the_transformed_path,
);
on_every_route!(every_waypoint_and_the_length_can_be_named);

fn a_scaled_or_reversed_corner_heads_the_outgoing_way<S: Number>() {
    let view = lines::<S>(&[(0, 0), (30, 10), (30, 100)]);
    let small = view.scale(S::of(0.4), (0, 0)).unwrap();
    assert_pose(small.pose(small.waypoint(1).unwrap()), (12.0, 4.0), 90.0, 0.001);
    let back = view.reverse();
    assert_pose(back.pose(back.waypoint(1).unwrap()), (30.0, 10.0), 198.435, 0.001);
}

fn a_corner_on_the_way_back_heads_the_outgoing_way<S: Number>() {
    let corner = lines::<S>(&[(0, 0), (10, 0), (10, 10)]);
    let joined = chain(&[lines::<S>(&[(0, 0), (10, 0)]), lines(&[(10, 0), (10, 10)])]);
    let (ship, legs) = (Follower::new(S::of(5.0), Mode::PingPong), [Leg::to_end().in_frames(4)]);
    for pose in [
        { ship }.skip(corner, 6).pose,
        { ship }.skip(joined, 6).pose,
        Timeline::new(&legs, Mode::PingPong).pose(corner, 6),
    ] {
        assert_pose(pose, (10.0, 0.0), 180.0, 0.0);
    }
}

fn a_seam_on_the_way_back_heads_the_outgoing_way<S: Number>() {
    let (square, corner) = (lines::<S>(&SQUARE), lines::<S>(&SQUARE[..3]));
    for (route, mode) in [(square, Mode::Loop), (square, Mode::Repeat), (corner, Mode::Repeat)] {
        let mut ship = Follower::new(S::of(50.0), mode);
        let mut twin = ship;
        ship.set_distance(route.length());
        ship.turn_round();
        for _ in 0..9 {
            assert_eq!(ship.step(route).pose, twin.step(route.reverse()).pose, "{ship:?}");
        }
    }
    let legs = [Leg::to_waypoint(3), Leg::to_waypoint(1).in_frames(2)];
    let patrol = Timeline::new(&legs, Mode::PingPong);
    assert_pose(patrol.pose(square, 3), (0.0, 0.0), 90.0, 0.0);
}

fn a_repeated_point_has_the_headings_of_its_neighbours<S: Number>() {
    let view = lines::<S>(&[(0, 0), (0, 0), (0, 10), (0, 10), (0, 10), (10, 10), (10, 10)]);
    let headings = |view: Placed<S>| {
        let mut ship = Follower::new(S::of(10.0), Mode::PingPong);
        [(); 4].map(|()| ship.step(view).pose.heading.sector(4))
    };
    assert_eq!(headings(view), [0, 0, 3, 3]);
    assert_eq!(headings(view.reverse()), [3, 3, 0, 0]);
}

fn every_corner_of_a_long_view_or_chain_can_be_named<S: Number>() {
    let (zigzag, mut rng) = (lines::<S>(&ZIGZAG[..6]), Rng::with_seed(1));
    for _ in 0..200 {
        let (factor, turn) = (S::from_ratio(rng.i32(2_000..150_000), 65_536), rng.u16(..));
        let view = zigzag.scale(factor, (0, 0)).unwrap().rotate(Angle::from_bits(turn), (0, 0));
        let map = Affine::rotate(f64::from(turn) * DELTA * std::f64::consts::TAU)
            * Affine::scale(factor.f64());
        let out: Vec<Point> = points(&ZIGZAG[..6]).into_iter().map(|it| map * it).collect();
        let back: Vec<Point> = out.iter().copied().rev().collect();
        assert_outline(view, &out, 0.02);
        assert_outline(view.reverse(), &back, 0.02);
        assert_outline(chain(&[view, view.reverse()]), &[&out[..], &back[1..]].concat(), 0.02);
        for (view, points) in [(view, &out), (view.reverse(), &back)] {
            let slice = view.slice(view.waypoint(1).unwrap(), view.waypoint(4).unwrap());
            assert_outline(slice, &points[1..=4], 0.02);
        }
    }
}

fn a_scaled_line_finishes_at_its_length<S: Number>() {
    let view = lines::<S>(&[(0, 0), (200, 100)]).scale(S::of(3.0), (0, 0)).unwrap();
    let step = Follower::new(S::ONE, Mode::Once).advance(view, view.length());
    assert_eq!((step.finished, step.leftover), (true, S::ZERO));
    assert_eq!(step.pose.position, (600, 300).into());
}

fn every_waypoint_and_the_length_can_be_named<S: Number>(route: impl TestRoute<S>) {
    let (posts, length) = (posts(route), route.length());
    assert!(posts.is_sorted() && posts[0] == S::ZERO && posts.last() == Some(&length), "{route:?}");
    assert_eq!(route.waypoint(posts.len()), None);
    let step = Follower::new(S::ONE, Mode::Once).advance(route, length);
    assert_eq!((step.finished, step.leftover), (true, S::ZERO), "{route:?}");
    assert_eq!(step.pose, route.pose(length), "{route:?}");

    for &post in posts.iter().filter(|&&post| post > S::ZERO) {
        let passed: Vec<usize> =
            (0..posts.len()).filter(|&it| posts[it] > S::ZERO && posts[it] <= post).collect();
        let step = Follower::new(post, Mode::Once).step(route);
        assert_eq!(step.waypoints(route).collect::<Vec<_>>(), passed, "{route:?}");
        assert_eq!(route.span_at(post), (passed[passed.len() - 1], S::ZERO), "{route:?}");
        // A closed route's length wraps to its start.
        if post < length || !route.is_closed() {
            let mut lift = Follower::new(S::of(length.f64() / 7.3), Mode::Once);
            let steps = [(); 8].map(|()| lift.step_to(route, post));
            let reported: Vec<_> = steps.iter().flat_map(|step| step.waypoints(route)).collect();
            assert_eq!((lift.distance(), &reported), (post, &passed), "{route:?}");
            assert_eq!((steps[7].pose, steps[7].finished), (route.pose(post), true));
        }
    }
}

fn a_lane_of_a_closed_route_is_closed<S: Number>() {
    let lane = lines::<S>(&SQUARE).lane(S::of(5.0));
    assert_eq!(lane.stretch((0, 0), (90, 0)), Err(PlaceError::Closed));
    let legs = [Leg::to_end().in_frames(20)];
    let ship = Follower::new(S::of(10.0), Mode::Repeat);
    let halves = [lane.slice(S::ZERO, S::of(70.0)), lane.slice(S::of(70.0), S::of(200.0))];
    for pose in [
        { ship }.skip(lane, 202).pose,
        { ship }.skip(chain(&halves), 202).pose,
        { ship }.skip(lane.slice(S::ZERO, S::of(200.0)), 202).pose,
        Timeline::new(&legs, Mode::Repeat).pose(lane, 202),
    ] {
        assert_pose(pose, (20.0, 5.0), 0.0, 0.001);
    }
}

fn a_view_is_a_bake_of_the_transformed_path<S: Number>() {
    let (swoop, mut rng) = (swoop::<S>().placed(), Rng::with_seed(2));
    for _ in 0..40 {
        let (factor, turn) = (S::from_ratio(rng.i32(300..2_000), 1_024), rng.u16(..));
        let view = swoop.scale(factor, (0, 0)).unwrap().rotate(Angle::from_bits(turn), (0, 0));
        let view = view.mirror_x(S::ZERO).reverse();
        let map = Affine::FLIP_X
            * Affine::rotate(f64::from(turn) * DELTA * std::f64::consts::TAU)
            * Affine::scale(factor.f64());
        let moved: Vec<_> =
            points(&SWOOP).into_iter().rev().map(|it| vec2::<S>(map * it)).collect();
        let track = baked::<S>(Spline::new(SplineKind::Centripetal, &moved));
        for (post, expected) in posts(view).into_iter().zip(posts(&*track)) {
            assert_close(post, expected.f64(), 0.05);
        }
        // Each is within its own tolerance of the true curve.
        for (pose, expected) in view.poses(100).zip(track.poses(100)) {
            assert_near(pose.position, point(expected.position), 0.125 * (1.0 + factor.f64()));
            assert!(degrees_off(pose.heading - expected.heading, 0.0) < 3.0);
        }
    }
}

/// In `I16F16` alone, since an `f32` route rounds its length and waypoints, and not alike from both ends.
#[test]
fn forward_on_a_reversed_view_is_backward_on_the_track() {
    use curveride::I16F16;
    for view in crate::common::routes::views::<I16F16>() {
        let (back, last) = (view.reverse(), view.waypoint_count() - 1);
        for (mode, speed) in [(Mode::Once, 2.5), (Mode::PingPong, 12.5), (Mode::Extend, 37.3)] {
            let mut forward = Follower::new(I16F16::of(speed), mode);
            let mut turned = forward;
            turned.set_distance(view.length());
            turned.turn_round();
            for _ in 0..100 {
                let (step, expected) = (turned.step(view), forward.step(back));
                let context = format!("{turned:?} on {view:?}");
                assert_near(step.pose.position, point(expected.pose.position), 0.001);
                assert!(
                    degrees_off(step.pose.heading - expected.pose.heading, 0.0) < 0.02,
                    "{context}"
                );
                assert_eq!((step.finished, step.leftover), (expected.finished, expected.leftover));
                assert!(
                    step.waypoints(view).map(|it| last - it).eq(expected.waypoints(back)),
                    "{context}"
                );
            }
        }
    }
}
