//! The nearest point.

use super::{
    any_segments, any_view, anywhere, assert_is_on, between, figure_of_eight, true_gap,
    with_any_chain,
};
use crate::common::oracle::Oracle;
use crate::common::{Number, TOLERANCE, assert_close, assert_near, baked, point, polyline, vec2};
use curveride::{Arc, BakeOptions, Chain, CubicBezier, QuadBezier, Route, Side, TrackBuf};
use fastrand::Rng;
use kurbo::{ParamCurve, Point, Vec2};

in_both_scalars!(
    nearest_on_a_long_line,
    a_hint_keeps_its_branch,
    a_car_is_followed_round_the_inside_of_a_corner,
    a_far_car_keeps_its_branch,
    a_tie_keeps_the_hint,
    nearest_matches_kurbo,
    nearest_holds_a_fine_tolerance,
    a_hint_searches_just_its_window,
    a_bare_track_agrees_with_its_view,
    progress_is_smooth_round_a_loop,
    sides_are_right_at_sharp_corners,
    a_point_is_a_route,
    lanes_are_searched_where_they_are,
    slices_and_chains_match_kurbo,
    a_slice_is_searched_only_between_its_ends,
    sides_are_right_at_the_joints_of_a_chain,
    each_side_of_a_jump_has_a_distance_of_its_own
);

fn nearest_on_a_long_line<S: Number>() {
    let level = baked::<S>([CubicBezier::new((0, 0), (0, 0), (10_000, 0), (10_000, 0)).into()]);
    let found = level.nearest((5_000, 0));
    assert_eq!((found.distance.f64(), found.gap.f64(), found.side), (5_000.0, 0.0, Side::Neither));

    // 3, 4, 5: the query is 15,000 along and 20,000 to the left.
    let slope = polyline::<S>(&[(-9_000, -12_000), (9_000, 12_000)]);
    let found = slope.nearest((16_000, -12_000));
    assert_close(found.distance, 15_000.0, 0.001);
    assert_close(found.gap, 20_000.0, 0.02);
    assert_eq!(found.side, Side::Left);

    let edge = polyline::<S>(&[(-32_767, -32_767), (-32_767, -2_767)]);
    let found = edge.nearest((32_767, -20_000));
    assert_near(found.pose.position, (-32_767.0, -20_000.0), 0.001);
    assert_close(found.gap, 32_768.0, 0.001);
}

fn a_hint_keeps_its_branch<S: Number>() {
    let bow = polyline::<S>(&[(0, 0), (100, 100), (100, 0), (0, 100)]);
    let query = vec2::<S>((51.0, 49.5));
    assert_close(bow.nearest_within(query, S::of(70.0), S::of(20.0)).distance, 71.064_232, 1e-4);
    assert_close(bow.nearest(query).distance, 311.071_374, 1e-4);

    // Out and back along one line, where only the hint tells the two ways apart.
    let shuttle = polyline::<S>(&[(0, 0), (100, 0), (10, 0)]);
    for (hint, expected) in [(90.0, 95.0), (110.0, 105.0)] {
        assert_close(
            shuttle.nearest_within((95, 3), S::of(hint), S::of(30.0)).distance,
            expected,
            1e-4,
        );
    }
}

fn nearest_matches_kurbo<S: Number>() {
    let mut rng = Rng::with_seed(31);
    for round in 0..1_500 {
        let size = [10.0, 120.0, 120.0, 700.0][round % 4];
        let segments = any_segments::<S>(&mut rng, size);
        let track = baked(segments.clone());
        let (view, curves, tolerance) = any_view(&mut rng, &track, &segments);
        for reach in [0.5, 5.0, size, size, size, 4.0 * size, 32_767.0].repeat(4) {
            let near = if reach < 6.0 { curves[0].eval(rng.f64()).to_vec2() } else { Vec2::ZERO };
            let query = vec2::<S>(anywhere(&mut rng, reach) + near);
            let found = view.nearest(query);
            let gap = point(found.pose.position).distance(point(query));
            let error = (gap - true_gap(&curves, point(query))).abs();
            assert!(error <= tolerance, "round {round}: {query:?} gives {found:?}, {error} off");
            assert_close(found.gap, gap.min(32_768.0), 0.001 + gap * 1e-6);
            assert_eq!(view.pose(found.distance), found.pose);
        }
    }
}

fn nearest_holds_a_fine_tolerance<S: Number>() {
    let (mut rng, tolerance) = (Rng::with_seed(32), 1.0 / 1024.0);
    for round in 0..300 {
        let segments = any_segments::<S>(&mut rng, 1.0);
        let track = crate::common::baked_with(
            segments.clone(),
            BakeOptions::new().tolerance(S::of(tolerance)),
        );
        let curves = Oracle::of(segments).curves;
        for reach in [1.0, 2.0, 1_000.0].repeat(8) {
            let query = point(vec2::<S>(anywhere(&mut rng, reach)));
            let gap = point(track.nearest(vec2::<S>(query)).pose.position).distance(query);
            assert!(
                (gap - true_gap(&curves, query)).abs() <= tolerance,
                "round {round}: {query:?}"
            );
        }
    }
}

/// An answer may be beyond reach only if it is nearer than a dip within reach, and less than half a turn from it.
#[track_caller]
fn assert_is_within_reach<S: Number>(
    route: impl Route<Scalar = S>,
    found: curveride::RoutePoint<S>,
    query: Point,
    hint: f64,
    reach: f64,
) {
    let moved = route.delta(S::of(hint), found.distance).f64();
    if moved.abs() <= reach + 0.001 {
        return;
    }
    let gap = |by: f64| point(route.pose(S::of(hint + by)).position).distance(query);
    let within = (-200..=200).map(|step| reach * f64::from(step) / 200.0);
    let dip = within.min_by(|a, b| gap(*a).total_cmp(&gap(*b))).unwrap();
    assert!(found.gap.f64() <= gap(dip) + 0.001, "{found:?} is {moved} from {hint}");
    assert!(moved.abs() <= reach + 8.1 * gap(dip), "{found:?} is {moved} from {hint}");
}

fn a_car_is_followed_round_the_inside_of_a_corner<S: Number>() {
    let follow = |road: curveride::Placed<S>, drive: &[(f64, f64)]| {
        let mut hint = road.nearest(vec2::<S>(drive[0])).distance;
        for leg in drive.windows(2).map(|ends| kurbo::Line::new(ends[0], ends[1])) {
            let frames = (leg.length() / 3.0).ceil();
            for frame in 1..=frames as i32 {
                let car = vec2::<S>(leg.eval(f64::from(frame) / frames));
                hint = road.nearest_within(car, hint, S::of(8.0)).distance;
            }
        }
        hint
    };
    let square = polyline::<S>(&[(0, 0), (300, 0), (300, 300), (0, 300), (0, 0)]);
    let (square, drive) = (square.track().placed(), [(40.0, 10.0), (290.0, 10.0), (290.0, 220.0)]);
    assert_close(follow(square, &drive), 520.0, 0.001);
    assert_close(follow(square.reverse(), &drive), 680.0, 0.001);
    assert_close(follow(square, &[(10.0, 200.0), (10.0, 10.0), (100.0, 10.0)]), 100.0, 0.001);

    for degrees in [20.0_f64, 45.0, 90.0, 130.0] {
        let (out, half) = (Vec2::from_angle(degrees.to_radians()), degrees.to_radians() / 2.0);
        let apex = Vec2::from_angle(half) * 10.0 / half.sin();
        let goal = (out * 250.0 - out.turn_90() * 10.0).to_point();
        let end = vec2::<S>((out * 300.0).to_point());
        for bulge in [0, 3] {
            let sides = [
                QuadBezier::new((300, 0), (150, -bulge), (0, 0)).into(),
                curveride::Segment::line((0, 0), end),
            ];
            let road = baked::<S>(sides);
            let reached =
                follow(road.track().placed(), &[(280.0, 10.0), (apex.x, apex.y), goal.into()]);
            assert_close(reached, 550.0, 0.1);
        }
    }
}

fn a_far_car_keeps_its_branch<S: Number>() {
    let curl = [(0, 0), (100, 0), (100, 40), (70, 40), (70, -90)];
    let hairpin = [(0, 0), (100, 0), (100, 30), (0, 30)];
    for (corners, car) in [(&curl[..], (69, -20)), (&hairpin, (69, 22))] {
        let found = polyline::<S>(corners).nearest_within(car, S::of(67.0), S::of(8.0));
        assert_close(found.distance, 69.0, 0.001);
    }
}

fn a_tie_keeps_the_hint<S: Number>() {
    let mut rng = Rng::with_seed(50);
    for radius in [5.0, 20.0, 60.0, 100.0, 700.0] {
        let ring = baked(Arc::<S>::circle((120, 80), S::of(radius)));
        let turned = ring.track().placed().rotate(curveride::Angle::from_bits(999), (120, 80));
        for reach in [1.0, 8.0, 64.0, 5_000.0].repeat(50).into_iter().map(S::of) {
            let hint = S::of((rng.f64() * ring.length().f64() * 16.0).floor() / 16.0);
            assert_eq!(ring.nearest_within((120, 80), hint, reach).distance, hint);
            assert_eq!(turned.nearest_within((120, 80), hint, reach).distance, hint);
        }
    }
    // A query that creeps along a line is no tie.
    let found = polyline::<S>(&[(0, 0), (900, 0)]).nearest_within(
        vec2::<S>((400.25, 300.0)),
        S::of(400.0),
        S::ONE,
    );
    assert_close(found.distance, 400.25, 0.001);
}

fn a_hint_searches_just_its_window<S: Number>() {
    let mut rng = Rng::with_seed(33);
    for round in 0..600 {
        let segments = any_segments::<S>(&mut rng, 120.0);
        let track = baked(segments.clone());
        let (view, ..) = any_view(&mut rng, &track, &segments);
        let length = view.length().f64();
        let onto_route = |distance: f64| {
            if view.is_closed() { distance.rem_euclid(length) } else { distance.clamp(0.0, length) }
        };
        for reach in [0.0, 4.0, 30.0, 0.4 * length, 0.7 * length] {
            let hint = between(&mut rng, -0.2, 1.2) * length;
            let query = anywhere(&mut rng, 150.0);
            let found = view.nearest_within(vec2::<S>(query), S::of(hint), S::of(reach));
            assert_is_within_reach(view, found, query, onto_route(hint), reach);
            for step in -200..=200 {
                let distance = onto_route(onto_route(hint) + reach * f64::from(step) / 200.0);
                let gap = point(view.pose(S::of(distance)).position).distance(query);
                assert!(
                    found.gap.f64() <= gap + TOLERANCE / 4.0,
                    "round {round}: {distance} beats {found:?}"
                );
            }
        }
    }
}

fn progress_is_smooth_round_a_loop<S: Number>() {
    let (track, oracle) = (baked(figure_of_eight::<S>()), Oracle::of(figure_of_eight::<S>()));
    for (offset, side) in [(6.0, Side::Right), (-6.0, Side::Left)] {
        let mut hint = S::ZERO;
        for frame in 0..10_000 {
            let distance = (f64::from(frame) * 0.13) % oracle.length();
            let (centre, velocity) = oracle.at(distance);
            let query = vec2::<S>(centre + velocity.normalize().turn_90() * offset);
            let found = track.nearest_within(query, hint, S::of(8.0));
            let error = (found.distance.f64() - distance).abs();
            assert!(error.min(oracle.length() - error) < 0.25, "{found:?} at {distance}");
            assert_eq!(found.side, side);
            assert_close(found.offset(), offset, TOLERANCE);
            hint = found.distance;
        }
    }
}

fn sides_are_right_at_sharp_corners<S: Number>() {
    // A thin triangle, clockwise with y down, whose seam is its sharpest corner.
    let corners = [(0, 0), (100, -10), (100, 10), (0, 0)];
    let track = polyline::<S>(&corners);
    let view = track.track().placed();
    for degrees in 0..360 {
        for corner in &corners[..3] {
            let centre = Point::new(corner.0.into(), corner.1.into());
            let query = centre + Vec2::from_angle((f64::from(degrees) + 0.5).to_radians()) * 3.0;
            let is_inside = query.x < 100.0 && query.y.abs() < query.x / 10.0;
            let [side, other] =
                if is_inside { [Side::Right, Side::Left] } else { [Side::Left, Side::Right] };
            assert_eq!(track.nearest(vec2::<S>(query)).side, side, "{query:?}");
            assert_eq!(view.reverse().nearest(vec2::<S>(query)).side, other, "{query:?}");
            assert_eq!(view.mirror_y(S::ZERO).nearest(vec2::<S>(query)).side, other, "{query:?}");
        }
    }
    assert_eq!(view.reverse().nearest((-5, 0)).distance.f64(), 0.0);
    assert_eq!(polyline::<S>(&[(0, 0), (10, 0)]).nearest((15, 0)).side, Side::Neither);
}

fn a_point_is_a_route<S: Number>() {
    let dot = polyline::<S>(&[(5, 5)]);
    for found in [dot.nearest((8, 9)), dot.nearest_within((8, 9), S::ONE, S::ONE)] {
        assert_eq!(
            (found.distance.f64(), found.pose.position.pixel(), found.gap.f64()),
            (0.0, (5, 5), 5.0)
        );
    }
    assert_eq!(dot.first_crossing((0, 5), (9, 5)).unwrap().gap.f64(), 5.0);
    assert_eq!(dot.first_crossing((0, 6), (9, 6)), None);
    assert_eq!(TrackBuf::<S, 0>::new().curvature(S::ONE), S::ZERO);
}

/// A lane is as far from the true one as the heading is off, so its own poses are the measure.
fn lanes_are_searched_where_they_are<S: Number>() {
    let mut rng = Rng::with_seed(36);
    for round in 0..400 {
        let segments = any_segments::<S>(&mut rng, 120.0);
        let track = baked(segments.clone());
        let offset = between(&mut rng, -1.0, 1.0) * [12.0, 100.0, 1_000.0, 2_000.0][round % 4];
        let view = any_view(&mut rng, &track, &segments).0;
        let lane = view.lane(S::of(offset));
        let points: Vec<Point> = lane.poses(4_000).map(|pose| point(pose.position)).collect();
        for reach in [0.0, 2.0, 200.0, 2.0 * offset].repeat(10) {
            let query = points[rng.usize(..points.len())] + anywhere(&mut rng, reach).to_vec2();
            let found = lane.nearest(vec2::<S>(query));
            let least = points.iter().map(|it| it.distance(query)).fold(f64::INFINITY, f64::min);
            assert!(
                found.gap.f64() <= least + TOLERANCE + offset.abs() / 2_048.0,
                "round {round}: {offset} {found:?}, not {least}"
            );
            let centre = view.pose(found.distance).position;
            let width = point(centre).distance(point(found.pose.position));
            // A narrow lane takes the piece's derivative for its normal.
            let share = if offset.abs() <= 16.0 * view.length().f64() / track.length().f64() {
                0.01
            } else {
                1e-5
            };
            assert!(
                (width - offset.abs()).abs() < 0.02 + offset.abs() * share,
                "round {round}: {offset} {found:?}"
            );
        }
    }
}

/// A bare track has a shortcut for queries close to a short window, and a view has none.
fn a_bare_track_agrees_with_its_view<S: Number>() {
    let mut rng = Rng::with_seed(47);
    for round in 0..600 {
        let track = baked(any_segments::<S>(&mut rng, [10.0, 120.0, 700.0][round % 3]));
        for reach in [0.1, 1.0, 8.0, 40.0].repeat(30) {
            let hint = S::of(rng.f64() * track.length().f64());
            let query =
                vec2::<S>(point(track.pose(hint).position) + anywhere(&mut rng, reach).to_vec2());
            let found = track.nearest_within(query, hint, S::of(reach));
            let plain = track.track().placed().nearest_within(query, hint, S::of(reach));
            assert_close(found.gap, plain.gap.f64(), TOLERANCE / 4.0);
            assert_eq!(track.pose(found.distance), found.pose);
        }
    }
}

fn slices_and_chains_match_kurbo<S: Number>() {
    let mut rng = Rng::with_seed(38);
    for round in 0..500 {
        with_any_chain::<S>(&mut rng, |rng, chain, curves, tolerance| {
            for reach in [0.3, 5.0, 60.0, 400.0].repeat(4) {
                let waypoint = chain.waypoint(rng.usize(..chain.waypoint_count())).unwrap();
                let near = point(chain.pose(waypoint).position).to_vec2();
                let query = vec2::<S>(anywhere(rng, reach) + near);
                let found = chain.nearest(query);
                assert_close(found.gap, true_gap(curves, point(query)), tolerance);
                assert_close(found.gap, point(found.pose.position).distance(point(query)), 0.01);
                assert_is_on(chain, found);

                let (hint, window) =
                    (waypoint.f64() + between(rng, -9.0, 9.0), between(rng, 0.0, 40.0));
                let hint = chain.wrap(S::of(hint));
                let found = chain.nearest_within(query, hint, S::of(window));
                assert_is_within_reach(chain, found, point(query), hint.f64(), window);
                assert_is_on(chain, found);
                for step in -50..=50 {
                    let distance = chain.wrap(S::of(hint.f64() + window * f64::from(step) / 50.0));
                    let gap = point(chain.pose(distance).position).distance(point(query));
                    assert!(found.gap.f64() <= gap + TOLERANCE / 4.0, "round {round}: {found:?}");
                }
            }
        });
    }
}

fn a_slice_is_searched_only_between_its_ends<S: Number>() {
    let square = polyline::<S>(&[(0, 0), (50, 0), (50, 50), (0, 50), (0, 0)]);
    let corner = square.track().placed().slice(S::of(180.0), S::of(30.0));
    for (query, distance, side) in [
        ((2, 45), 0.0, Side::Right),
        ((3, 10), 10.0, Side::Right),
        ((-5, 0), 20.0, Side::Left),
        ((10, -3), 30.0, Side::Left),
        ((50, 0), 50.0, Side::Neither),
    ] {
        let (forward, backward) = (corner.nearest(query), corner.reverse().nearest(query));
        assert_eq!((forward.distance.f64(), forward.side), (distance, side));
        assert_eq!(
            (backward.distance.f64(), backward.side as i8),
            (50.0 - distance, -(side as i8))
        );
    }
    let nothing = corner.slice(S::of(25.0), S::of(25.0));
    assert_eq!(nothing.nearest((40, 40)).pose.position.pixel(), (5, 0));
}

fn sides_are_right_at_the_joints_of_a_chain<S: Number>() {
    let corners = [(0, 0), (100, -10), (100, 10), (0, 0)];
    let whole = polyline::<S>(&corners);
    let lines: Vec<_> = corners.windows(2).map(polyline::<S>).collect();
    let parts: Vec<_> = lines.iter().map(|line| line.track().placed()).collect();
    let (chain, mut rng) = (Chain::new(&parts).unwrap(), Rng::with_seed(39));
    for _ in 0..2_000 {
        let query = anywhere(&mut rng, 20.0) + Vec2::new(f64::from(rng.u8(..2)) * 100.0, 0.0);
        let is_inside = query.x < 100.0 && query.y.abs() < query.x / 10.0;
        let found = chain.nearest(vec2::<S>(query));
        assert_eq!(found.side, if is_inside { Side::Right } else { Side::Left }, "{query:?}");
        assert_close(found.distance, whole.nearest(vec2::<S>(query)).distance.f64(), 0.001);
    }
}

fn each_side_of_a_jump_has_a_distance_of_its_own<S: Number>() {
    let square = polyline::<S>(&[(0, 0), (500, 0), (500, 500), (0, 500), (0, 0)]);
    let outside = square.track().placed().lane(S::of(-10.0));
    for lane in [outside, outside.reverse()] {
        for (query, end) in [
            ((501, -12), (500, -10)),
            ((512, -1), (510, 0)),
            ((-12, -1), (-10, 0)),
            ((-1, -12), (0, -10)),
        ] {
            let found = lane.nearest(query);
            assert_eq!(found.pose.position.pixel(), end);
            assert_eq!(lane.pose(found.distance), found.pose);
        }
    }
}
