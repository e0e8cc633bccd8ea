//! The box that holds a route.

use super::{any_change, any_segments, between, with_any_chain};
use crate::common::{Number, TOLERANCE, baked, point, polyline};
use curveride::{Angle, Route};
use fastrand::Rng;
use kurbo::{ParamCurveExtrema, Rect};

in_both_scalars!(
    bounds_match_kurbo_and_hold_every_pose,
    lanes_are_held_however_wide,
    level_and_upright_lines_have_exact_bounds
);

fn rect<S: Number>(route: impl Route<Scalar = S>) -> Rect {
    let bounds = route.bounds();
    Rect::from_points(point(bounds.min), point(bounds.max))
}

/// The box of many poses, among them those at each waypoint and just before it.
fn sampled<S: Number>(route: impl Route<Scalar = S>, count: usize) -> Rect {
    let waypoints = (0..route.waypoint_count()).map(|it| route.waypoint(it).unwrap().f64());
    let near = waypoints.flat_map(|it| [it, it - 2e-5, it - 3e-4]).map(|it| route.pose(S::of(it)));
    let points = route.poses(count).chain(near).map(|pose| point(pose.position));
    points.map(|it| Rect::from_points(it, it)).reduce(|a, b| a.union(b)).unwrap()
}

#[track_caller]
fn assert_holds(outer: Rect, inner: Rect, margin: f64) {
    assert!(
        outer.inflate(margin, margin).contains_rect(inner),
        "{outer:?} does not hold {inner:?}"
    );
}

fn bounds_match_kurbo_and_hold_every_pose<S: Number>() {
    let mut rng = Rng::with_seed(45);
    for _ in 0..400 {
        with_any_chain::<S>(&mut rng, |_, chain, curves, tolerance| {
            let truth =
                curves.iter().map(|it| it.bounding_box()).reduce(|a, b| a.union(b)).unwrap();
            let (found, poses) = (rect(chain), sampled(chain, 20_000));
            assert_holds(found, poses, 0.0);
            assert_holds(poses, found, tolerance / 2.0);
            assert_holds(truth, found, tolerance);
        });
    }
}

fn lanes_are_held_however_wide<S: Number>() {
    let mut rng = Rng::with_seed(46);
    for round in 0..300 {
        let track = baked(any_segments::<S>(&mut rng, 120.0));
        let offset = between(&mut rng, -1.0, 1.0) * [12.0, 100.0, 3_000.0][round % 3];
        let lane = any_change(&mut rng, track.track().placed()).0.lane(S::of(offset));
        assert_holds(rect(lane), sampled(lane, 10_000), 0.0);
    }
    let circle = baked(curveride::Arc::<S>::circle((0, 0), S::of(50.0)));
    for offset in [-3_000.0, -20.0, 20.0, 50.0, 900.0] {
        let lane =
            circle.track().placed().lane(S::of(offset)).rotate(Angle::from_bits(777), (0, 0));
        assert_holds(
            sampled(lane, 50_000),
            rect(lane),
            TOLERANCE / 2.0 + f64::abs(offset) / 1_024.0,
        );
    }
}

fn level_and_upright_lines_have_exact_bounds<S: Number>() {
    let square = polyline::<S>(&[(0, 0), (50, 0), (50, 50), (0, 50), (0, 0)]);
    let view = square.track().placed();
    assert_eq!(rect(view.lane(S::of(-5.0))), Rect::new(-5.0, -5.0, 55.0, 55.0));
    assert_eq!(rect(view.slice(S::of(180.0), S::of(30.0))), Rect::new(0.0, 0.0, 30.0, 20.0));
    assert_eq!(rect(view.slice(S::of(60.0), S::of(60.0))), Rect::new(50.0, 10.0, 50.0, 10.0));
    assert_eq!(rect(polyline::<S>(&[(5, 7)]).track()), Rect::new(5.0, 7.0, 5.0, 7.0));
}
