//! Parallel paths, against kurbo's distances and its own offset curves.

use curveride::{Arc, Follower, Mode, Path, PathError, Route, Spline, SplineKind};
use fastrand::Rng;
use kurbo::{
    BezPath, CubicBez, Line, ParamCurve, ParamCurveArclen, ParamCurveDeriv, ParamCurveNearest,
};

use super::{any_change, between, figure_of_eight, true_gap};
use crate::common::oracle::Oracle;
use crate::common::routes::{SQUARE, SWOOP, lines, posts};
use crate::common::{Baked, Number, TOLERANCE, assert_close, assert_near, baked, point, vec2};

in_both_scalars!(
    a_square_has_arcs_outside_and_corners_inside,
    a_gentle_route_has_kurbos_offset,
    overlaps_are_cut_away,
    a_cut_may_be_most_of_a_lap,
    cusps_and_small_rooms_have_a_path,
    a_tangle_has_a_true_path_or_none,
    only_a_gap_in_the_route_is_crossed_straight,
    a_lane_goes_through_a_crossing_at_a_steady_speed,
    what_cannot_be_made_is_an_error,
);

fn lane<S: Number>(route: impl Route<Scalar = S>, offset: f64) -> (Baked<S>, Vec<CubicBez>) {
    let path = route.parallel::<400>(S::of(offset)).unwrap();
    let mut lane = Baked::default();
    path.bake_into(&mut lane).unwrap();
    assert_eq!(
        (lane.waypoint_count(), lane.is_closed()),
        (route.waypoint_count(), route.is_closed())
    );
    (lane, path.segments().iter().map(crate::common::oracle::kurbo_cubic).collect())
}

fn points(curves: &[CubicBez]) -> impl Iterator<Item = kurbo::Point> {
    curves.iter().flat_map(|curve| (0..=8).map(|step| curve.eval(f64::from(step) / 8.0)))
}

fn a_square_has_arcs_outside_and_corners_inside<S: Number>() {
    let square = lines::<S>(&SQUARE);
    let (inside, segments) = lane(square, 20.0);
    assert_eq!(segments.len(), 4);
    for (post, corner) in
        posts(&*inside).into_iter().zip([(20.0, 20.0), (30.0, 20.0), (30.0, 30.0), (20.0, 30.0)])
    {
        assert_near(inside.pose(post).position, corner, 0.001);
    }
    assert_close(lane(square, -20.0).0.length(), 200.0 + 40.0 * std::f64::consts::PI, 0.01);
    assert_close(lane(square, 0.0).0.length(), 200.0, 0.001);
    // Out and back, it goes round the tip on either side. A first edge that is too short is cut away.
    for offset in [10.0, -10.0] {
        let shuttle = lines::<S>(&[(0, 0), (50, 0), (20, 0)]);
        assert_close(lane(shuttle, offset).0.length(), 80.0 + 10.0 * std::f64::consts::PI, 0.01);
    }
    assert_close(lane(lines::<S>(&[(0, 0), (4, 0), (4, 50)]), 10.0).0.length(), 42.0, 0.01);
}

fn a_gentle_route_has_kurbos_offset<S: Number>() {
    let segments: Vec<_> = Spline::new(SplineKind::Centripetal, &SWOOP).collect();
    let (track, curves) = (baked::<S>(segments.clone()), Oracle::of(segments).curves);
    for offset in [-300.0, -40.0, -12.0, -0.5, 3.0, 12.0] {
        let offset_of = |curve: &CubicBez| {
            let mut path = BezPath::new();
            kurbo::offset::offset_cubic(*curve, offset, 1e-4, &mut path);
            path.segments().map(|it| it.to_cubic()).collect::<Vec<_>>()
        };
        let (theirs, (lane, ours)) =
            (curves.iter().flat_map(offset_of).collect::<Vec<_>>(), lane(&*track, offset));
        for at in points(&ours) {
            assert!(true_gap(&theirs, at) <= TOLERANCE, "{offset}: {at:?}");
        }
        for at in points(&theirs).filter(|it| true_gap(&curves, *it) > offset.abs() - 0.001) {
            // An end is as far along the path as the route's direction there is off.
            assert!(true_gap(&ours, at) <= TOLERANCE + offset.abs() / 1_024.0, "{offset}: {at:?}");
        }
        // The widest is too wide for one bend, whose overlap kurbo keeps.
        let uncut: f64 = theirs.iter().map(|it| it.arclen(1e-6)).sum();
        let is_whole = (lane.length().f64() - uncut).abs() <= 0.1 + offset.abs() / 500.0;
        assert_eq!(
            is_whole,
            points(&theirs).all(|it| true_gap(&curves, it) > offset.abs() - 0.01),
            "{offset}"
        );
        assert!(ours.len() <= 4 * track.track().piece_count(), "{offset}: {}", ours.len());
    }
}

/// Shapes that wind once round the origin, with corners or bends that are tighter than the offset.
fn overlaps_are_cut_away<S: Number>() {
    let mut rng = Rng::with_seed(54);
    for round in 0..150 {
        let count = rng.i32(6..10);
        let corner =
            |it| kurbo::Vec2::from_angle(f64::from(it) / f64::from(count) * std::f64::consts::TAU);
        let corners: Vec<_> = (0..count)
            .map(|it| vec2::<S>((corner(it) * between(&mut rng, 60.0, 130.0)).to_point()))
            .collect();
        let kind = [SplineKind::Polyline, SplineKind::Centripetal, SplineKind::Rounded(S::of(9.0))]
            [round % 3];
        let segments: Vec<_> = Spline::new(kind, &corners).closed().collect();
        let (track, offset) = (baked(segments.clone()), between(&mut rng, -25.0, 25.0));
        let (view, affine, scale) = any_change(&mut rng, track.track().placed());
        let curves: Vec<_> = Oracle::of(segments).curves.iter().map(|it| affine * *it).collect();
        let (offset, bound) = (offset * scale, TOLERANCE * scale.max(1.0));
        let (lane, ours) = lane(view, offset);

        for at in points(&ours) {
            let miss = true_gap(&curves, at) - offset.abs();
            assert!(miss.abs() <= bound, "round {round}: {offset} is {miss} off at {at:?}");
        }
        // All of the plain offset that is clear of the route is there.
        for (curve, t) in
            curves.iter().flat_map(|it| (1..8).map(move |step| (it, f64::from(step) / 8.0)))
        {
            let side = curve.deriv().eval(t).to_vec2().normalize().turn_90() * offset;
            let is_clear = |at: &kurbo::Point| true_gap(&curves, *at) >= offset.abs() - 1e-6;
            let is_on_side =
                |at: &kurbo::Point| view.nearest(vec2::<S>(*at)).offset().f64() * offset > 0.0;
            let mut kept = [side, -side]
                .into_iter()
                .map(|it| curve.eval(t) + it)
                .filter(is_clear)
                .filter(is_on_side);
            assert!(kept.all(|at| true_gap(&ours, at) <= 4.0 * bound), "round {round}");
        }
        // It never doubles back, as it would over what was left of an overlap.
        let way: Vec<_> = lane.poses(2_000).map(|pose| point(pose.position)).collect();
        let turns_back = |run: &[kurbo::Point]| {
            (run[1] - run[0]).normalize().dot((run[2] - run[1]).normalize()) < -0.98
        };
        assert!(!way.windows(3).any(turns_back), "round {round}");
    }
}

/// Each shape has spikes that are too narrow for the path, which keeps to a small room.
fn a_cut_may_be_most_of_a_lap<S: Number>() {
    let shapes: [(&[(i32, i32)], f64); 3] = [
        (&[(220, 100), (20, 20), (120, 40), (200, 20)], 20.0),
        (&[(200, 100), (40, 60), (160, 80), (200, 0), (180, 60)], 8.0),
        (&[(81, 75), (11, 144), (14, 52), (231, 16), (53, 54)], 20.0),
    ];
    for (corners, offset) in shapes {
        let segments: Vec<_> = Spline::new(SplineKind::Polyline, corners).closed().collect();
        let (track, curves) = (baked::<S>(segments.clone()), Oracle::of(segments).curves);
        let view = track.track().placed();
        for (_, ours) in [lane(view, offset), lane(view.reverse(), -offset)] {
            for at in points(&ours) {
                assert_close(S::of(true_gap(&curves, at)), offset, TOLERANCE);
            }
        }
    }
}

fn drawn<S: Number>(shape: &BezPath) -> (Baked<S>, Vec<CubicBez>) {
    let curves: Vec<_> = shape.segments().map(|it| it.to_cubic()).collect();
    let mut path = Path::<S, 8>::new(vec2::<S>(curves[0].p0));
    for curve in &curves {
        path.cubic_to(vec2::<S>(curve.p1), vec2::<S>(curve.p2), vec2::<S>(curve.p3)).unwrap();
    }
    (baked(path.segments().iter().copied()), curves)
}

/// Every point is the offset along a normal of the route, or from a corner or a cusp.
fn assert_beside(curves: &[CubicBez], ours: &[CubicBez], offset: f64) {
    let mut spokes = Vec::new();
    for (curve, step) in curves.iter().flat_map(|it| (0..=400).map(move |step| (it, step))) {
        let t = (f64::from(step) / 400.0).clamp(1e-6, 1.0 - 1e-6) + 1e-9;
        let normal = curve.deriv().eval(t).to_vec2().normalize().turn_90();
        spokes.push((curve.eval(t), normal * offset));
    }
    spokes.push(spokes[0]);
    for at in points(ours) {
        let is_on = |run: &[(kurbo::Point, kurbo::Vec2)]| {
            let chord = Line::new(run[0].0 + run[0].1, run[1].0 + run[1].1);
            if run[0].1.dot(run[1].1) < 0.998 * offset * offset {
                (at.distance(run[0].0) - offset.abs()).abs() <= TOLERANCE
            } else {
                chord.nearest(at, 1e-6).distance_sq <= TOLERANCE * TOLERANCE
            }
        };
        assert!(spokes.windows(2).any(is_on), "{offset} from {curves:?}: {at:?}");
    }
}

fn cusps_and_small_rooms_have_a_path<S: Number>() {
    for (shape, offset) in [
        // Cusps, and nearly so.
        ("M220,120 C20,40 40,100 180,60", 20.0),
        ("M54,93 L135,56 L60,90 L181,67", -20.0),
        ("M220,140 L200,60 L80,80 C200,60 40,20 120,40", 8.0),
        ("M40,100 C40,120 120,20 140,60 C120,60 140,100 40,120 Z", 4.0),
        // The largest circle in this triangle has a radius of 20.67.
        ("M137,10 L6,88 L121,72 Z", -20.0),
        ("M220,60 C40,60 220,140 200,80 Z", -20.0),
        // The route runs through the room in its own loop.
        (
            "M80,140 C100,140 160,0 100,100 C80,140 220,40 40,100 C20,140 80,40 0,100 C220,80 200,0 20,120 L80,140",
            10.0,
        ),
    ] {
        let (track, curves) = drawn::<S>(&BezPath::from_svg(shape).unwrap());
        assert_beside(&curves, &lane(&*track, offset).1, offset);
    }
}

fn a_tangle_has_a_true_path_or_none<S: Number>() {
    // The loop is a square, with room for half of its side.
    let knot = lines::<S>(&[(0, 0), (120, 0), (120, 20), (100, 20), (100, -100)]);
    assert_close(lane(knot, 9.0).0.length(), 280.0 - 6.0 * 9.0, 0.01);
    assert_eq!(knot.parallel::<32>(S::of(30.0)).err(), Some(PathError::NoRoom));

    let (mut rng, mut made) = (Rng::with_seed(55), 0);
    for _ in 0..60 {
        let (count, offset) = (rng.usize(1..4), between(&mut rng, -20.0, 20.0));
        let mut any = || (f64::from(rng.i32(0..240)), f64::from(rng.i32(0..160)));
        let mut shape = BezPath::new();
        shape.move_to(any());
        (0..count).for_each(|_| shape.curve_to(any(), any(), any()));
        if rng.bool() {
            shape.close_path();
        }
        let (track, curves) = drawn::<S>(&shape);
        if track.parallel::<400>(S::of(offset)).err() != Some(PathError::NoRoom) {
            assert_beside(&curves, &lane(&*track, offset).1, offset);
            made += 1;
        }
    }
    assert!(made >= 35, "{made}");
}

fn only_a_gap_in_the_route_is_crossed_straight<S: Number>() {
    // A lane jumps at each corner, the seam too.
    let jumps = 4.0 * 10.0_f64.hypot(10.0);
    let outside = lines::<S>(&SQUARE).lane(S::of(-10.0));
    assert_close(lane(outside, -5.0).0.length(), 200.0 + jumps + 10.0 * std::f64::consts::PI, 0.01);
}

fn a_lane_goes_through_a_crossing_at_a_steady_speed<S: Number>() {
    let eight = baked(figure_of_eight::<S>());
    let bow = baked(
        Spline::new(SplineKind::Polyline, &[(0, 0), (200, 200), (200, 0), (0, 200)]).closed(),
    );
    // A figure of eight turns as far left as right, so its lanes are as long as it is. A corner that turns by `a` adds an arc of
    // `a` outside, and takes twice `tan(a / 2)` inside.
    let turn = 135_f64.to_radians();
    for (road, gain) in [(eight, 0.0), (bow, 2.0 * turn - 4.0 * (turn / 2.0).tan())] {
        for offset in [-6.0_f64, 6.0] {
            let (lane, _) = lane(&*road, offset);
            assert_close(lane.length(), road.length().f64() + gain * offset.abs(), 0.3);
            let mut car = Follower::new(S::of(2.0), Mode::Loop).on(&*lane);
            let way: Vec<_> = (0..1_000).map(|_| point(car.step().pose.position)).collect();
            let least = if gain == 0.0 { 1.98 } else { 0.7 };
            for run in way.windows(2) {
                assert!((least..=2.02).contains(&run[0].distance(run[1])), "{offset}: {run:?}");
            }
        }
    }
}

fn what_cannot_be_made_is_an_error<S: Number>() {
    let (ring, square) = (baked(Arc::<S>::circle((0, 0), S::of(20.0))), lines::<S>(&SQUARE));
    assert_eq!(ring.parallel::<32>(S::of(21.0)).err(), Some(PathError::NoRoom));
    assert_eq!(ring.parallel::<32>(S::of(90.0)).err(), Some(PathError::NoRoom));
    assert_eq!(square.parallel::<32>(S::of(26.0)).err(), Some(PathError::NoRoom));
    let sliver = lines::<S>(&[(20, 0), (220, 40), (120, 40), (20, 0)]);
    assert_eq!(sliver.parallel::<32>(S::of(20.0)).err(), Some(PathError::NoRoom));
    assert_eq!(square.parallel::<3>(S::of(-5.0)).err(), Some(PathError::Full { needed: 12 }));
    let far = square.offset((32_700, 0)).parallel::<32>(S::of(-30.0));
    assert!(matches!(far, Err(PathError::OutOfRange { .. })), "{far:?}");
}
