//! Placed views, against kurbo's affine maps.

use std::f64::consts::TAU;

use crate::common::{
    Baked, DELTA, Number, assert_close, assert_near, baked, degrees_off, point, polyline, vec2,
};
use curveride::{Angle, Arc, Follower, Mode, PlaceError, Route, Spline, SplineKind};
use fastrand::Rng;
use kurbo::{Affine, Point, Vec2};

in_both_scalars!(
    any_chain_of_changes_is_its_affine_map,
    a_mirror_is_exact,
    reversing_renumbers_waypoints_and_takes_corners_the_other_way,
    a_lane_is_to_the_right,
    a_lane_keeps_its_offset_and_does_not_jump,
    a_stretch_lands_on_both_points,
    scaling_has_limits,
);

fn swoop<S: Number>() -> Baked<S> {
    baked(Spline::new(
        SplineKind::Centripetal,
        &[(20, 80), (70, 20), (170, 30), (220, 90), (160, 140)],
    ))
}

fn any_chain_of_changes_is_its_affine_map<S: Number>() {
    let (track, mut rng) = (swoop::<S>(), Rng::with_seed(1));
    for _ in 0..500 {
        let (mut view, mut map, mut is_reversed) =
            (track.track().placed(), Affine::IDENTITY, false);
        for _ in 0..rng.usize(..6) {
            let at = vec2::<S>((rng.f64() * 400.0 - 200.0, rng.f64() * 400.0 - 200.0));
            let (angle, factor) = (
                [rng.u16(..), rng.u16(..4) << 14][rng.usize(..2)],
                S::from_ratio(rng.i32(512..1_536), 1_024),
            );
            let (changed, change) = match rng.u8(..6) {
                0 => (view.offset(at), Affine::translate(point(at).to_vec2())),
                1 => (view.mirror_x(at.x), Affine::reflect(point(at), (0.0, 1.0))),
                2 => (view.mirror_y(at.y), Affine::reflect(point(at), (1.0, 0.0))),
                3 => (
                    view.rotate(Angle::from_bits(angle), at),
                    Affine::rotate_about(f64::from(angle) * DELTA * TAU, point(at)),
                ),
                4 => {
                    (view.scale(factor, at).unwrap(), Affine::scale_about(factor.f64(), point(at)))
                }
                _ => {
                    is_reversed = !is_reversed;
                    (view.reverse(), Affine::IDENTITY)
                }
            };
            (view, map) = (changed, change * map);
        }
        let (scale, length) = (map.determinant().abs().sqrt(), track.length().f64());
        assert_close(view.length(), length * scale, 0.001);
        let (mut ship, mut passed) = (Follower::new(S::of(3.3), Mode::Once), Vec::new());
        while !ship.is_finished() {
            let step = ship.step(view);
            passed.extend(step.waypoints(view));
            assert_eq!(step.pose, ship.pose(view));
            let along = ship.distance().f64() / scale;
            let inner = track.pose(S::of(if is_reversed { length - along } else { along }));
            assert_near(step.pose.position, map * point(inner.position), 0.005 * scale.max(1.0));
            let ahead = Vec2::from_angle(inner.heading.to_radians::<f32>().into())
                * if is_reversed { -1.0 } else { 1.0 };
            // The two distances may round to either side of a joint, where headings differ a little.
            assert!(
                degrees_off(
                    step.pose.heading,
                    (map * ahead.to_point() - map * Point::ZERO).atan2().to_degrees()
                ) < 0.25
            );
        }
        assert_eq!(passed, [1, 2, 3, 4]);
    }
}

fn a_mirror_is_exact<S: Number>() {
    let track = swoop::<S>();
    let plain = track.track().placed();
    let warped = plain
        .rotate(Angle::from_bits(777), (120, 80))
        .scale(S::of(0.7), (120, 80))
        .unwrap()
        .lane(S::of(3.3));
    for view in [plain, warped] {
        for (pose, image) in view.poses(500).zip(view.mirror_x(S::of(120.0)).poses(500)) {
            assert_eq!(
                point(image.position),
                Point::new(240.0 - pose.position.x.f64(), pose.position.y.f64())
            );
            assert_eq!(image.heading, Angle::HALF_TURN - pose.heading);
        }
        assert_eq!(view.mirror_y(S::of(30_000.0)).mirror_y(S::of(30_000.0)), view);
        assert_eq!((0..4).fold(view, |view, _| view.rotate(Angle::QUARTER_TURN, (9, 4))), view);
    }
    let far = polyline::<S>(&[(29_000, 0), (29_500, 0)]);
    assert_eq!(
        far.track().placed().mirror_x(S::of(30_000.0)).pose(S::ZERO).position,
        (31_000, 0).into()
    );
    assert_near(
        far.track().placed().offset((30_000, 0)).pose(S::ZERO).position,
        (32_768.0, 0.0),
        0.001,
    );
}

fn reversing_renumbers_waypoints_and_takes_corners_the_other_way<S: Number>() {
    let track = polyline::<S>(&[(0, 0), (30, 0), (30, 40)]);
    let view = track.track().placed().reverse();
    assert_eq!([0, 1, 2].map(|number| view.waypoint(number).unwrap().f64()), [0.0, 40.0, 70.0]);
    let mut ship = Follower::new(S::of(10.0), Mode::Once);
    let corner = (0..4).map(|_| ship.step(view)).last().unwrap();
    assert_eq!((corner.pose.position, corner.pose.heading), ((30, 0).into(), Angle::HALF_TURN));
    assert!(corner.waypoints(view).eq([1]));
    assert_eq!(view.pose(S::ZERO).heading, -Angle::QUARTER_TURN);
}

fn a_lane_is_to_the_right<S: Number>() {
    let circle = baked(Arc::circle((0, 0), S::of(50.0)));
    let (view, ten) = (circle.track().placed(), S::of(10.0));
    for (lane, radius) in [
        (view.lane(ten), 40.0),
        (view.lane(ten).lane(S::of(-25.0)), 65.0),
        (view.lane(ten).reverse(), 40.0),
        (view.reverse().lane(ten), 60.0),
        (view.mirror_x(S::ZERO).lane(ten), 60.0),
        (view.scale(S::of(0.5), (0, 0)).unwrap().lane(ten), 15.0),
    ] {
        lane.poses(200).for_each(|pose| assert_close(pose.position.length(), radius, 0.125));
    }
    assert_eq!(view.lane(ten).length(), view.length());
}

fn a_lane_keeps_its_offset_and_does_not_jump<S: Number>() {
    let track = swoop::<S>();
    let centre = track.track().placed().rotate(Angle::from_bits(4_321), (9, 9));
    for offset in [-40.0, 0.5, 12.0] {
        let mut before = point(centre.lane(S::of(offset)).pose(S::ZERO).position);
        for (pose, beside) in centre.poses(4_000).zip(centre.lane(S::of(offset)).poses(4_000)) {
            let (way, heading) = (point(beside.position) - point(pose.position), pose.heading);
            assert!(
                (way.hypot() / offset.abs() - 1.0).abs() < 0.01 + 0.01 / offset.abs(),
                "{way:?}"
            );
            assert!(degrees_off(heading, way.atan2().to_degrees() - 90.0 * offset.signum()) < 2.0);
            assert!(point(beside.position).distance(before) < 0.4, "{beside:?}");
            before = point(beside.position);
        }
    }
}

fn a_stretch_lands_on_both_points<S: Number>() {
    let (track, mut rng) = (swoop::<S>(), Rng::with_seed(2));
    let plain = track.track().placed();
    for view in [plain, plain.mirror_y(S::ONE).reverse()].repeat(200) {
        let [from, to] = [(); 2].map(|()| {
            vec2::<S>((f64::from(rng.i32(..) >> 7) * DELTA, f64::from(rng.i32(..) >> 7) * DELTA))
        });
        let stretched = view.stretch(from, to).unwrap();
        assert_eq!(stretched.poses(2).map(|pose| pose.position).collect::<Vec<_>>(), [from, to]);
        let scale = point(from).distance(point(to)) / 140_f64.hypot(60.0);
        assert_close(stretched.length(), track.length().f64() * scale, 0.001);
    }
}

fn scaling_has_limits<S: Number>() {
    let (track, circle) = (swoop::<S>(), baked(Arc::circle((0, 0), S::ONE)));
    let view = track.track().placed();
    assert_eq!(view.scale(S::of(100.0), (0, 0)), Err(PlaceError::TooLong));
    assert_eq!(view.scale(S::ZERO, (0, 0)), Err(PlaceError::TooSmall));
    assert_eq!(view.scale(S::of(-1.0), (0, 0)), Err(PlaceError::TooSmall));
    assert_eq!(view.scale(S::ONE, (40_000, 0)), Err(PlaceError::OutOfRange));
    assert_eq!(view.stretch((3, 3), (3, 3)), Err(PlaceError::TooSmall));
    assert_eq!(view.stretch((-30_000, 0), (30_000, 0)), Err(PlaceError::TooLong));
    assert_eq!(circle.track().placed().stretch((0, 0), (9, 9)), Err(PlaceError::Closed));
}

#[test]
fn a_scale_must_be_finite() {
    assert_eq!(swoop::<f32>().track().placed().scale(f32::NAN, (0, 0)), Err(PlaceError::NotFinite));
}
