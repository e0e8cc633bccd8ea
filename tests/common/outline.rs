//! What a route of straight lines should be, worked out in `f64` from its waypoints.

use curveride::{Follower, Mode, Pose};
use kurbo::Point;

use super::routes::{TestRoute, posts};
use super::{Number, assert_close, assert_near, degrees_off};

#[track_caller]
pub fn assert_pose<S: Number>(pose: Pose<S>, position: impl Into<Point>, degrees: f64, bound: f64) {
    assert_near(pose.position, position, bound);
    assert!(degrees_off(pose.heading, degrees) < 0.05, "{pose:?} does not head at {degrees}");
}

/// Holds a route to the lines through `points`, of which no two in a row are the same: its waypoints, and the pose on and
/// between them, facing either way.
#[track_caller]
pub fn assert_outline<S: Number>(route: impl TestRoute<S>, points: &[Point], bound: f64) {
    let (posts, mut reached) = (posts(route), 0.0);
    assert_eq!(posts.len(), points.len(), "{route:?} has {posts:?} for {points:?}");
    assert_eq!((posts[0], posts[posts.len() - 1]), (S::ZERO, route.length()));
    let facing_back = |distance| {
        let mut ship = Follower::new(S::ZERO, Mode::Once);
        ship.set_distance(distance);
        ship.turn_round();
        ship.pose(route)
    };
    for (number, (ends, post)) in points.windows(2).zip(posts.windows(2)).enumerate() {
        let degrees = (ends[1] - ends[0]).atan2().to_degrees();
        let middle = S::of(post[0].f64().midpoint(post[1].f64()));
        reached += ends[0].distance(ends[1]);
        assert_close(post[1], reached, bound);
        assert_pose(route.pose(post[0]), ends[0], degrees, bound);
        assert_pose(route.pose(middle), ends[0].midpoint(ends[1]), degrees, bound);
        assert_pose(facing_back(post[1]), ends[1], degrees + 180.0, bound);
        if number + 2 == points.len() {
            assert_pose(route.pose(post[1]), ends[1], degrees, bound);
        }
    }
}

pub fn points(whole: &[(i32, i32)]) -> Vec<Point> {
    whole.iter().map(|&(x, y)| Point::new(x.into(), y.into())).collect()
}

/// The points of the lines through `points` from one distance to a greater: both ends, and those strictly between.
pub fn cut(points: &[Point], from: f64, to: f64) -> Vec<Point> {
    let (mut kept, mut start) = (Vec::new(), 0.0);
    for ends in points.windows(2) {
        let length = ends[0].distance(ends[1]);
        let at = |distance: f64| ends[0].lerp(ends[1], (distance - start) / length);
        if (start..start + length).contains(&from) {
            kept.push(at(from));
        }
        if from < start + length && to > start {
            kept.push(at(to.min(start + length)));
        }
        start += length;
    }
    kept
}
