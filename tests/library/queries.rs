//! The nearest point, crossings and curvature, against kurbo.

use crate::common::oracle::Oracle;
use crate::common::{
    Baked, DELTA, Number, TOLERANCE, assert_close, assert_near, baked, point, polyline, vec2,
};
use curveride::{
    Angle, Arc, BakeOptions, CubicBezier, Placed, Route, Segment, Side, Spline, SplineKind,
    TrackBuf,
};
use fastrand::Rng;
use kurbo::{
    Affine, CubicBez, Line, ParamCurve, ParamCurveArclen, ParamCurveCurvature, ParamCurveNearest,
    PathSeg, Point, Vec2,
};

in_both_scalars!(
    nearest_on_a_long_line,
    a_hint_keeps_its_branch,
    nearest_matches_kurbo,
    nearest_holds_a_fine_tolerance,
    a_hint_searches_just_its_window,
    progress_is_smooth_round_a_loop,
    sides_are_right_at_sharp_corners,
    a_point_is_a_route,
    crossings_match_kurbo,
    touching_counts_as_crossing,
    nothing_slips_through_a_loop,
    lanes_are_searched_where_they_are,
    curvature_matches_kurbo,
    curvature_of_circles_and_views,
);

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + rng.f64() * (high - low)
}

fn anywhere(rng: &mut Rng, size: f64) -> Point {
    Point::new(between(rng, -size, size), between(rng, -size, size))
}

/// One cubic with any loops and cusps, or a spline of any kind, within `size` of the origin.
fn any_segments<S: Number>(rng: &mut Rng, size: f64) -> Vec<Segment<S>> {
    let points: Vec<_> = (0..5).map(|_| vec2::<S>(anywhere(rng, size))).collect();
    let kinds =
        [SplineKind::Polyline, SplineKind::Centripetal, SplineKind::Rounded(S::of(size / 8.0))];
    match rng.usize(..6) {
        0 => Spline::new(kinds[rng.usize(..3)], &points).closed().collect(),
        1 | 2 => Spline::new(kinds[rng.usize(..3)], &points).collect(),
        _ => vec![CubicBezier::new(points[0], points[1], points[2], points[3]).into()],
    }
}

/// A view, kurbo's curves for it, and its tolerance.
fn any_view<'a, S: Number>(
    rng: &mut Rng,
    track: &'a Baked<S>,
    segments: &[Segment<S>],
) -> (Placed<'a, S>, Vec<CubicBez>, f64) {
    let (mut view, mut affine, mut scale) = (track.track().placed(), Affine::IDENTITY, 1.0);
    for _ in 0..rng.usize(..4) {
        let (next, change) = match rng.usize(..5) {
            0 => (view.mirror_x(S::ZERO), Affine::FLIP_X),
            1 => (view.reverse(), Affine::IDENTITY),
            2 => (view.offset((70, -30)), Affine::translate((70.0, -30.0))),
            3 => {
                let bits = if rng.bool() { rng.u16(..) } else { rng.u16(..) & 0xc000 };
                let radians = f64::from(bits) / 65_536.0 * std::f64::consts::TAU;
                (view.rotate(Angle::from_bits(bits), (0, 0)), Affine::rotate(radians))
            }
            _ => {
                let factor = [0.25, 0.75, 1.25][rng.usize(..3)];
                scale *= factor;
                (view.scale(S::of(factor), (0, 0)).unwrap(), Affine::scale(factor))
            }
        };
        (view, affine) = (next, change * affine);
    }
    let curves =
        segments.iter().map(|segment| affine * crate::common::oracle::kurbo_cubic(segment));
    (view, curves.collect(), TOLERANCE * scale)
}

/// A line is given to kurbo as one: its search of a cubic can fail where the derivative is 0.
fn path_segment(curve: &CubicBez) -> PathSeg {
    let is_line = curve.p0 == curve.p1 && curve.p2 == curve.p3;
    if is_line { Line::new(curve.p0, curve.p3).into() } else { (*curve).into() }
}

fn true_gap(curves: &[CubicBez], query: Point) -> f64 {
    let gap = |curve| path_segment(curve).nearest(query, 1e-9).distance_sq.sqrt();
    curves.iter().map(gap).fold(f64::INFINITY, f64::min)
}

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
            assert_near(view.pose(found.distance).position, point(found.pose.position), 0.01);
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
            let moved = (found.distance.f64() - onto_route(hint)).abs();
            let moved = if view.is_closed() { moved.min(length - moved) } else { moved };
            assert!(moved <= reach + 0.001, "round {round}: {found:?} is {moved} from {hint}");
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

fn figure_of_eight<S: Number>() -> Vec<Segment<S>> {
    let posts = [(20, 80), (60, 20), (180, 140), (220, 80), (180, 20), (60, 140)];
    Spline::new(SplineKind::Centripetal, &posts).closed().collect()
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

fn crossings_match_kurbo<S: Number>() {
    let (mut rng, mut crossed) = (Rng::with_seed(34), 0);
    for round in 0..1_500 {
        let size = [10.0, 120.0, 700.0][round % 3];
        let segments = any_segments::<S>(&mut rng, size);
        let track = baked(segments.clone());
        let (view, curves, tolerance) = any_view(&mut rng, &track, &segments);
        for reach in [size / 4.0, size, 2.0 * size, 32_000.0].repeat(4) {
            let (middle, half) = (anywhere(&mut rng, size), anywhere(&mut rng, reach).to_vec2());
            let [from, to] = [middle - half, middle + half].map(vec2::<S>);
            let line = Line::new(point(from), point(to));
            let found = view.first_crossing(from, to);
            if let Some(found) = found {
                let position = point(found.pose.position);
                assert!(
                    line.nearest(position, 1e-9).distance_sq.sqrt() <= tolerance / 4.0,
                    "round {round}: {found:?}"
                );
                assert!(true_gap(&curves, position) <= tolerance, "round {round}: {found:?}");
                crossed += 1;
            }
            // The route surely crosses where the true shape crosses the lines a tolerance to each side.
            let (length, onward) = (2.0 * half.length(), half.normalize());
            let reached =
                found.map_or(length, |found| point(found.pose.position).distance(line.p0));
            for curve in &curves {
                for hit in path_segment(curve).intersect_line(line) {
                    let local = |t: f64| {
                        let offset = path_segment(curve).eval(t.clamp(0.0, 1.0)) - line.p0;
                        (onward.dot(offset), onward.cross(offset))
                    };
                    let near: Vec<_> = (-8..=8)
                        .map(|step| local(hit.segment_t + f64::from(step) / 400.0))
                        .collect();
                    let is_missed = near
                        .iter()
                        .all(|(along, _)| (tolerance..reached - tolerance).contains(along))
                        && near.iter().any(|(_, across)| *across > tolerance)
                        && near.iter().any(|(_, across)| *across < -tolerance);
                    assert!(!is_missed, "round {round}: {line:?} gives {found:?}, not {hit:?}");
                }
            }
        }
    }
    assert!(crossed > 5_000, "{crossed}");
}

fn touching_counts_as_crossing<S: Number>() {
    let step = polyline::<S>(&[(0, 0), (30, 0), (30, 40)]);
    let meets = |from: (i32, i32), to: (i32, i32)| {
        step.first_crossing(from, to)
            .map(|found| (found.distance.f64(), found.gap.f64(), found.side))
    };
    assert_eq!(meets((10, -5), (10, 0)), Some((10.0, 5.0, Side::Left)));
    assert_eq!(meets((10, 0), (10, -5)), Some((10.0, 0.0, Side::Right)));
    assert_eq!(meets((27, -4), (33, 4)), Some((30.0, 5.0, Side::Left)));
    assert_eq!(meets((0, 40), (50, 40)), Some((70.0, 30.0, Side::Right)));
    assert_eq!(meets((-10, 0), (50, 0)), Some((0.0, 10.0, Side::Neither)));
    assert_eq!(meets((20, 0), (-50, 0)), Some((20.0, 0.0, Side::Neither)));
    assert_eq!(meets((-10, 0), (-1, 0)), None);
    assert_eq!(meets((10, -5), (10, -1)), None);
    assert_eq!(meets((10, 0), (10, 0)), None);
}

fn nothing_slips_through_a_loop<S: Number>() {
    let mut rng = Rng::with_seed(35);
    let (circle, square) = (
        baked(Arc::<S>::circle((0, 0), S::of(50.0))),
        polyline::<S>(&[(-40, -40), (40, -40), (40, 40), (-40, 40), (-40, -40)]),
    );
    for track in [circle, square] {
        for wall in [0.0, -20.0].map(|lane| track.track().placed().lane(S::of(lane))) {
            for degrees in 0..1_440 {
                let onward = Vec2::from_angle(f64::from(degrees).to_radians() / 4.0);
                let speed = between(&mut rng, 0.5, 3.0);
                let at = |frame: i32| vec2::<S>((onward * speed * f64::from(frame)).to_point());
                let found =
                    (0..200).find_map(|frame| wall.first_crossing(at(frame), at(frame + 1)));
                assert_eq!(found.map(|found| found.side), Some(Side::Right), "{onward:?} {speed}");
            }
        }
    }
}

/// A lane is as far from the true one as the heading is off, so its own poses are the measure.
fn lanes_are_searched_where_they_are<S: Number>() {
    let mut rng = Rng::with_seed(36);
    for round in 0..150 {
        let segments = any_segments::<S>(&mut rng, 120.0);
        let track = baked(segments.clone());
        let offset = between(&mut rng, -12.0, 12.0);
        let lane = any_view(&mut rng, &track, &segments).0.lane(S::of(offset));
        let points: Vec<Point> = lane.poses(2_000).map(|pose| point(pose.position)).collect();
        for _ in 0..20 {
            let query = anywhere(&mut rng, 200.0);
            let found = lane.nearest(vec2::<S>(query));
            let least = points.iter().map(|it| it.distance(query)).fold(f64::INFINITY, f64::min);
            assert!(found.gap.f64() <= least + TOLERANCE, "round {round}: {found:?}, not {least}");
            let centre = lane.lane(S::of(-offset)).pose(found.distance).position;
            let width = point(centre).distance(point(found.pose.position));
            assert!((width - offset.abs()).abs() < 0.02, "round {round}: {found:?}");
        }
    }
}

/// For points of each curved segment, away from turns that a track need not show: the error in curvature as a share of the
/// true value, and as a share of the segment's greatest.
fn curvature_errors<S: Number>(segments: Vec<Segment<S>>) -> Vec<(f64, f64)> {
    let (track, oracle) = (baked(segments.clone()), Oracle::of(segments));
    let tight_turns = oracle.tight_turns(8.0 * TOLERANCE);
    let (mut errors, mut start) = (Vec::new(), 0.0);
    for curve in &oracle.curves {
        let times = (0..=400).map(|step| f64::from(step) / 400.0);
        let greatest = times.clone().map(|t| curve.curvature(t).abs()).fold(0.0, f64::max);
        for t in
            times.skip(5).step_by(10).filter(|_| matches!(path_segment(curve), PathSeg::Cubic(_)))
        {
            let distance = start + curve.subsegment(0.0..t).arclen(1e-6);
            if tight_turns.iter().all(|turn| (turn - distance).abs() > 8.0 * TOLERANCE) {
                // kurbo's sign is for y up.
                let expected = -curve.curvature(t);
                let error = (track.curvature(S::of(distance)).f64() - expected).abs() - DELTA;
                errors.push((error / expected.abs(), error / greatest));
            }
        }
        start += curve.arclen(1e-6);
    }
    errors
}

fn curvature_matches_kurbo<S: Number>() {
    let arch = CubicBezier::new((0, 200), (100, 100), (300, 100), (400, 200));
    for (segments, bound) in [(vec![arch.into()], 0.02), (figure_of_eight::<S>(), 0.05)] {
        let worst = curvature_errors(segments).iter().map(|error| error.1).fold(0.0, f64::max);
        assert!(worst <= bound, "{worst}");
    }

    let mut rng = Rng::with_seed(37);
    let mut errors: Vec<_> = (0..1_000)
        .flat_map(|round| {
            curvature_errors(any_segments::<S>(&mut rng, [30.0, 120.0, 700.0][round % 3]))
        })
        .collect();
    errors.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [median, ninth_tenth] = [5, 9].map(|tenths| errors[errors.len() * tenths / 10].0);
    let worst = errors.iter().map(|error| error.1).fold(0.0, f64::max);
    assert!(
        median <= 0.002 && ninth_tenth <= 0.05 && worst <= 0.6,
        "{median} {ninth_tenth} {worst}"
    );
}

fn curvature_of_circles_and_views<S: Number>() {
    for radius in [2.0, 50.0, 1_000.0] {
        let circle = baked(Arc::<S>::circle((0, 0), S::of(radius)));
        let view = circle.track().placed();
        let doubled = view.scale(S::of(2.0), (9, 9)).unwrap();
        for (view, expected) in [
            (view, radius),
            (view.reverse(), -radius),
            (view.mirror_x(S::ZERO), -radius),
            (view.mirror_y(S::ZERO).reverse().rotate(Angle::from_bits(999), (5, 5)), radius),
            (doubled, 2.0 * radius),
            (doubled.lane(S::of(radius / 2.0)), 1.5 * radius),
            (view.reverse().lane(S::of(radius)), -2.0 * radius),
        ] {
            for step in -1..=101 {
                let distance = S::of(view.length().f64() * f64::from(step) / 100.0);
                assert_close(
                    view.curvature(distance),
                    1.0 / expected,
                    0.015 / expected.abs() + DELTA,
                );
            }
        }
    }
    assert_eq!(polyline::<S>(&[(0, 0), (30, 0), (30, 40)]).curvature(S::of(30.0)), S::ZERO);
}

#[test]
fn a_ray_far_beyond_the_limits_keeps_its_direction() {
    let floor = crate::common::baked([curveride::Segment::<f32>::line((0, 100), (200, 100))]);
    let hit = floor.first_crossing((0.0, 0.0), (50_000.0, 100_000.0)).unwrap();
    assert_eq!(hit.pose.position.pixel(), (50, 100));
    assert_eq!(floor.first_crossing((50.0, f32::NAN), (50.0, 200.0)), None);
}
