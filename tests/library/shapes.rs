//! Splines, arcs, rounded corners and what a path knows of itself.

use std::f64::consts::{PI, TAU};

use crate::common::oracle::{Oracle, kurbo_cubic};
use crate::common::{
    Baked, DELTA, Number, TOLERANCE, assert_close, assert_near, baked, degrees_off, point, vec2,
};
use curveride::{
    Angle, Arc, CatmullRom, Curve, Path, PathError, Route, Segment, Spline, SplineKind, TrackBuf,
    Vec2,
};
use kurbo::{Affine, BezPath, Line, ParamCurve, ParamCurveDeriv, ParamCurveNearest, Point, Shape};
use serde_json::Value;

in_both_scalars!(
    splines_match_three_js,
    a_closed_seam_is_smooth,
    a_repeated_waypoint_adds_no_wiggle,
    every_kind_reaches_both_ends,
    uneven_waypoints_backtrack_only_when_uniform,
    tightness_is_that_of_one_span,
    a_b_spline_follows_its_basis,
    arcs_stay_on_their_ellipse,
    rounded_corners_are_circular,
    a_corner_uses_what_its_neighbour_leaves,
    corners_are_as_large_as_fits_and_never_overlap,
    a_repeated_point_pulls_a_b_spline,
    a_transformed_path_matches_kurbo,
    a_path_knows_its_bounds_reverse_and_outline,
);

const SQUARE: [(i32, i32); 4] = [(0, 0), (100, 0), (100, 100), (0, 100)];
const PATROL: [(i32, i32); 6] = [(20, 80), (70, 20), (170, 30), (220, 90), (160, 140), (60, 130)];

fn kinds<S: Number>() -> [SplineKind<S>; 7] {
    use SplineKind::{BSpline, Centripetal, Chordal, Polyline, Rounded, Tight, Uniform};
    [Polyline, Rounded(S::of(9.0)), Uniform, Tight(S::of(-1.5)), Centripetal, Chordal, BSpline]
}

fn spline<S: Number>(kind: SplineKind<S>, points: &[(i32, i32)]) -> Baked<S> {
    baked(Spline::new(kind, points))
}

fn splines_match_three_js<S: Number>() {
    let reference: Value = serde_json::from_str(include_str!("../reference/three.json")).unwrap();
    let numbers = |list: &Value| {
        list.as_array().unwrap().iter().map(|n| n.as_f64().unwrap()).collect::<Vec<_>>()
    };
    let points = |list: &Value| {
        list.as_array().unwrap().iter().map(numbers).map(|n| (n[0], n[1])).collect::<Vec<_>>()
    };
    let curves = reference["curves"].as_array().unwrap();
    assert_eq!(curves.len(), 4);
    for curve in curves {
        let waypoints: Vec<Vec2<S>> = points(&curve["waypoints"]).into_iter().map(vec2).collect();
        let open = Spline::new(
            if curve["type"] == "chordal" { SplineKind::Chordal } else { SplineKind::Centripetal },
            &waypoints,
        );
        let spans: Vec<Segment<S>> =
            if curve["closed"] == true { open.closed() } else { open }.collect();
        for (t, expected) in numbers(&curve["t"]).into_iter().zip(points(&curve["getPoint"])) {
            let index = ((t * spans.len() as f64) as usize).min(spans.len() - 1);
            assert_near(
                spans[index].to_cubic().position(S::of(t * spans.len() as f64 - index as f64)),
                expected,
                1.0 / 256.0,
            );
        }
        let (track, length) = (baked(spans), curve["length"].as_f64().unwrap());
        assert_close(track.length(), length, 0.01);
        for (u, expected) in numbers(&curve["u"]).into_iter().zip(points(&curve["getPointAt"])) {
            assert_near(track.pose(S::of(u * length)).position, expected, TOLERANCE);
        }
        for (index, expected) in numbers(&curve["segment_lengths"]).into_iter().enumerate() {
            assert_close(
                track.waypoint(index + 1).unwrap().saturating_sub(track.waypoint(index).unwrap()),
                expected,
                0.01,
            );
        }
    }
}

fn a_closed_seam_is_smooth<S: Number>() {
    let spans: Vec<Segment<S>> = Spline::new(SplineKind::Uniform, &SQUARE).closed().collect();
    assert_near(spans[0].to_cubic().velocity(S::ZERO), (50.0, -50.0), 0.001);
    assert_near(spans[3].to_cubic().velocity(S::ONE), (50.0, -50.0), 0.001);
    assert_close(baked(spans).length(), 420.379_686, 0.01);
    for kind in &kinds::<S>()[1..] {
        let track = baked(Spline::new(*kind, &PATROL).closed());
        let turn = track.pose(track.length()).heading - track.pose(S::ZERO).heading;
        assert!(
            track.is_closed() && track.waypoint_count() == 7 && degrees_off(turn, 0.0) < 0.1,
            "{kind:?}"
        );
    }
}

fn a_repeated_waypoint_adds_no_wiggle<S: Number>() {
    let track = spline::<S>(SplineKind::Centripetal, &[(0, 0), (100, 0), (100, 0), (200, 0)]);
    assert_eq!(track.pose(S::of(150.0)).position, (150, 0).into());
    assert_eq!(
        [0, 1, 2, 3].map(|number| track.waypoint(number).unwrap().f64()),
        [0.0, 100.0, 100.0, 200.0]
    );

    let stuttering = [0, 0, 1, 2, 2, 2, 3, 4, 5, 5].map(|index| PATROL[index]);
    for kind in &kinds::<S>()[..6] {
        let (plain, repeated) = (Spline::new(*kind, &PATROL), Spline::new(*kind, &stuttering));
        for (plain, repeated) in
            [(plain.clone(), repeated.clone()), (plain.closed(), repeated.closed())]
        {
            let (plain, repeated) = (baked(plain), baked(repeated));
            assert!(plain.poses(100).eq(repeated.poses(100)), "{kind:?}");
            assert_eq!(
                (repeated.waypoint_count(), repeated.waypoint(6)),
                (plain.waypoint_count() + 4, plain.waypoint(3))
            );
        }
    }
}

fn every_kind_reaches_both_ends<S: Number>() {
    for kind in kinds::<S>() {
        let track = spline(kind, &SQUARE);
        assert_eq!(track.waypoint_count(), 4);
        assert_eq!(
            track.poses(2).map(|pose| pose.position).collect::<Vec<_>>(),
            [(0, 0).into(), (0, 100).into()]
        );
        let line = spline(kind, &[(1, 2), (31, 42)]);
        assert_eq!((line.length(), line.track().piece_count()), (S::of(50.0), 1));
        for lone in [spline(kind, &[(7, 8)]), baked(Spline::new(kind, &[(7, 8)]).closed())] {
            assert_eq!(
                (lone.pose(S::ONE).position, lone.length(), lone.waypoint_count()),
                ((7, 8).into(), S::ZERO, 1)
            );
        }
        assert_eq!(Spline::<S, (i32, i32)>::new(kind, &[]).count(), 0);
        let far = Path::<S, 16>::from_segments(Spline::new(kind, &[(0, 0), (9, 9), (40_000, 0)]));
        assert!(matches!(far, Err(PathError::OutOfRange { .. })), "{kind:?}");
    }
}

fn uneven_waypoints_backtrack_only_when_uniform<S: Number>() {
    for (kind, expected) in [(SplineKind::Centripetal, 10.0), (SplineKind::Uniform, 17.172_191)] {
        let track = spline::<S>(kind, &[(0, 0), (100, 0), (110, 0), (210, 0)]);
        assert_close(
            track.waypoint(2).unwrap().saturating_sub(track.waypoint(1).unwrap()),
            expected,
            0.01,
        );
    }
}

fn tightness_is_that_of_one_span<S: Number>() {
    let [a, b, c, d, ..] = PATROL;
    let span = Spline::new(SplineKind::Tight(S::of(-1.0)), &PATROL).nth(1).unwrap().to_cubic();
    let alone = CatmullRom::new(a, b, c, d).with_tightness(S::of(-1.0));
    span.points(9)
        .zip(alone.points(9))
        .for_each(|(ours, expected)| assert_near(ours, point(expected), 0.002));
}

fn a_b_spline_follows_its_basis<S: Number>() {
    for (index, span) in Spline::<S, _>::new(SplineKind::BSpline, &PATROL).closed().enumerate() {
        for t in [0.0, 0.25, 0.75, 1.0_f64] {
            let edge = |t: f64| t.powi(3) / 6.0;
            let middle = |t: f64| (3.0 * t.powi(3) - 6.0 * t * t + 4.0) / 6.0;
            let mut expected = Point::ZERO;
            for (offset, weight) in
                [edge(1.0 - t), middle(t), middle(1.0 - t), edge(t)].into_iter().enumerate()
            {
                expected += point::<S>(PATROL[(index + offset + 5) % 6].into()).to_vec2() * weight;
            }
            assert_near(span.to_cubic().position(S::of(t)), expected, 0.002);
        }
    }
}

fn arcs_stay_on_their_ellipse<S: Number>() {
    for radius in [0.5, 50.0, 1_024.0, 5_000.0] {
        let circle = baked(Arc::circle((10, 20), S::of(radius)));
        assert!(circle.is_closed() && circle.waypoint_count() == 2);
        assert_close(circle.length(), TAU * radius, TAU / 200.0);
        for (index, pose) in circle.poses(101).enumerate() {
            let (sin, cos) = (TAU * index as f64 / 100.0).sin_cos();
            assert_near(pose.position, (10.0 + radius * cos, 20.0 + radius * sin), TOLERANCE);
        }
    }
    assert_eq!(baked(Arc::circle((0, 0), S::of(50.0))).track().piece_count(), 8);
    let back = baked(Arc::circular((10, 0), (0, 0), S::of(-1.25)));
    assert_close(back.length(), 25.0 * PI, 0.001);
    assert_eq!(back.pose(back.length()).position, (0, -10).into());

    let [tilt, start] = [0x1800, 0x3000].map(Angle::from_bits);
    let arc = Arc::<S>::elliptical((5, 6), (900, 40), tilt, start, S::of(0.625));
    let frame = Affine::translate((5.0, 6.0))
        * Affine::rotate(TAU * 3.0 / 32.0)
        * Affine::scale_non_uniform(900.0, 40.0);
    let truth = |turns: f64| frame * kurbo::Vec2::from_angle(TAU * (3.0 / 16.0 + turns)).to_point();
    assert_near(arc.start(), truth(0.0), 0.001);
    for (index, segment) in arc.clone().enumerate() {
        assert_near(
            segment.to_cubic().position(S::of(0.5)),
            truth((index as f64 + 0.5) / 8.0),
            0.002,
        );
        let off_circle =
            (frame.inverse() * kurbo_cubic(&segment).eval(0.21)).to_vec2().length() - 1.0;
        assert!(off_circle.abs() * 900.0 < 0.005);
    }
    assert_near(arc.last().unwrap().end(), truth(0.625), 0.001);
}

fn rounded_corners_are_circular<S: Number>() {
    let rounded = |radius: f64, points: &[(i32, i32)]| {
        Spline::new(SplineKind::Rounded(S::of(radius)), points).closed().collect::<Vec<_>>()
    };
    assert_close(baked(rounded(10.0, &SQUARE)).length(), 320.0 + 20.0 * PI, 0.002);
    assert_close(baked(rounded(0.0, &SQUARE)).length(), 400.0, 0.0);
    let circle = baked(rounded(999.0, &SQUARE));
    assert_close(circle.length(), 100.0 * PI, 0.002);
    assert_near(circle.pose(circle.waypoint(2).unwrap()).position, (85.355_339, 85.355_339), 0.001);

    // Rounding a triangle leaves a smaller one, whose corners add up to a circle. This one's inner radius is 20.
    let triangle = rounded(5.0, &[(0, 0), (120, 0), (0, 50)]);
    assert_close(baked(triangle.clone()).length(), 300.0 * 0.75 + 10.0 * PI, 0.002);
    for pair in triangle.windows(2) {
        let direction = |segment: &Segment<S>, t: f64| {
            kurbo_cubic(segment).deriv().eval(t).to_vec2().normalize()
        };
        assert!((direction(&pair[0], 1.0 - 1e-7) - direction(&pair[1], 1e-7)).length() < 1e-4);
    }
    assert_close(baked(rounded(5.0, &[(0, 0), (50, 0), (100, 0)])).length(), 200.0, 0.001);
    let open = spline::<S>(SplineKind::Rounded(S::of(999.0)), &SQUARE[..3]);
    assert_close(open.length(), 50.0 * PI, 0.002);
}

fn a_path_knows_its_bounds_reverse_and_outline<S: Number>() {
    let mut path =
        Path::<S, 16>::from_segments(Spline::new(SplineKind::Tight(S::of(-2.0)), &PATROL)).unwrap();
    path.arc_around((60, 150), S::of(0.75)).unwrap();
    path.line_to((0, 0)).unwrap();
    let oracle = Oracle::of(path.segments().iter().copied());
    let rect =
        BezPath::from_path_segments(oracle.curves.iter().map(|&curve| curve.into())).bounding_box();
    assert_near(path.bounds().min, (rect.x0, rect.y0), 0.001);
    assert_near(path.bounds().max, (rect.x1, rect.y1), 0.001);

    assert_eq!(path.reversed().reversed(), path);
    let [forward, backward]: [TrackBuf<S, 128>; 2] =
        [path.bake().unwrap(), path.reversed().bake().unwrap()];
    for number in 0..8 {
        let at =
            |track: &TrackBuf<S, 128>, number| track.pose(track.waypoint(number).unwrap()).position;
        assert_eq!(at(&forward, number), at(&backward, 7 - number));
    }

    for tolerance in [2.0, 0.25, 128.0 * DELTA] {
        let outline: Vec<Point> = path.flatten(S::of(tolerance)).map(point).collect();
        assert_eq!(
            (outline[0], outline[outline.len() - 1]),
            (point(path.start()), point(path.end()))
        );
        assert!(
            (outline.len() as f64) < 20.0 + 70.0 / tolerance.sqrt(),
            "{} points",
            outline.len()
        );
        for truth in (0..500).map(|index| oracle.at(oracle.length() * f64::from(index) / 500.0).0) {
            let is_near = |pair: &[Point]| {
                Line::new(pair[0], pair[1]).nearest(truth, 0.0).distance_sq <= tolerance * tolerance
            };
            assert!(outline.windows(2).any(is_near));
        }
    }
}

/// How far along its edges the arc at each point reaches, found from how far the arc's middle is from that point.
fn tangent_lengths<S: Number>(points: &[Point], radius: f64, is_closed: bool) -> Vec<f64> {
    let typed: Vec<Vec2<S>> = points.iter().map(|&at| vec2(at)).collect();
    let spline = Spline::new(SplineKind::Rounded(S::of(radius)), &typed);
    let path =
        Path::<S, 40>::from_segments(if is_closed { spline.closed() } else { spline }).unwrap();
    assert!(path.segments().len() <= 5 * points.len());
    let ends = path.segments().iter().filter(|segment| segment.ends_in_waypoint());
    let middles = std::iter::once(path.start()).chain(ends.map(Segment::end));
    let lengths = middles.zip(0..points.len()).map(|(middle, index)| {
        point(middle).distance(points[index]) / (turn_at(points, index) / 4.0).tan()
    });
    lengths.collect()
}

fn turn_at(points: &[Point], index: usize) -> f64 {
    let at = |offset: usize| points[(index + offset) % points.len()];
    let (before, after) = (at(0) - at(points.len() - 1), at(1) - at(0));
    before.cross(after).atan2(before.dot(after)).abs()
}

fn a_corner_uses_what_its_neighbour_leaves<S: Number>() {
    let mut points = [(0.0, 0.0), (100.0, 0.0), (100.0, 30.0), (110.0, 130.0)].map(Point::from);
    for square_corner in [1, 2] {
        let lengths = tangent_lengths::<S>(&points, 20.0, false);
        assert!((lengths[square_corner] - 20.0).abs() < 0.01, "{lengths:?}");
        points.reverse();
    }
}

fn corners_are_as_large_as_fits_and_never_overlap<S: Number>() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..1_000 {
        let (count, is_closed, radius) = (rng.usize(3..=8), rng.bool(), rng.f64() * 60.0);
        let points: Vec<Point> =
            (0..count).map(|_| point(vec2::<S>((rng.f64() * 240.0, rng.f64() * 160.0)))).collect();
        if (0..count).any(|index| !(0.1..3.0).contains(&turn_at(&points, index))) {
            continue;
        }
        let lengths = tangent_lengths::<S>(&points, radius, is_closed);
        for index in if is_closed { 0..count } else { 1..count - 1 } {
            let wanted = radius * (turn_at(&points, index) / 2.0).tan();
            // It has its whole radius, or it fills an edge of which it has at least half.
            let mut is_largest = (lengths[index] - wanted).abs() < 0.02;
            for other in [(index + 1) % count, (index + count - 1) % count] {
                let edge = points[index].distance(points[other]);
                let spare = edge - lengths[index] - lengths[other];
                assert!(spare > -0.02, "{points:?} {radius}: {lengths:?}");
                is_largest |= spare < 0.02 && lengths[index] > edge / 2.0 - 0.02;
            }
            assert!(
                is_largest && lengths[index] < wanted + 0.02,
                "{points:?} {radius}: {lengths:?}"
            );
        }
    }
}

fn a_repeated_point_pulls_a_b_spline<S: Number>() {
    // A joint is 1/6, 4/6 and 1/6 of three points in a row.
    for (repeats, joint) in [(1, (50.0, 10.0)), (2, (60.0, 10.0)), (3, (60.0, 0.0))] {
        let points = [vec![(0, 0)], vec![(60, 0); repeats], vec![(60, 60)]].concat();
        let mut spline = Spline::<S, _>::new(SplineKind::BSpline, &points);
        assert_near(spline.nth(repeats / 2).unwrap().end(), joint, DELTA);
    }
}

fn a_transformed_path_matches_kurbo<S: Number>() {
    let spline = Spline::new(SplineKind::Rounded(S::of(9.0)), &PATROL).closed();
    let path = Path::<S, 30>::from_segments(spline).unwrap();
    let moved = path.transformed(vec2((1.5, 0.25)), vec2((-0.75, -3.0)), (7, -9)).unwrap();
    let affine = Affine::new([1.5, 0.25, -0.75, -3.0, 7.0, -9.0]);
    assert!(moved.is_closed() && moved.segments().len() == path.segments().len());
    for (before, after) in path.segments().iter().zip(moved.segments()) {
        assert_eq!(before.ends_in_waypoint(), after.ends_in_waypoint());
        let expected = affine * kurbo_cubic(before);
        assert!(kurbo_cubic(after).eval(0.3).distance(expected.eval(0.3)) < 0.001);
    }
    assert_eq!(path.transformed((1, 0), (0, 1), (0, 0)), Ok(path));

    let square = Path::<S, 3>::from_segments(Spline::new(SplineKind::Polyline, &SQUARE)).unwrap();
    let too_tall = square.transformed((1, 0), (0, 400), (0, 0));
    assert_eq!(too_tall, Err(PathError::OutOfRange { segment: 1 }));
    let too_far = square.transformed((1, 0), (0, 1), (40_000, 0));
    assert_eq!(too_far, Err(PathError::OutOfRange { segment: 0 }));
    let lone = Path::<S, 0>::new((3, 4)).transformed((0, 2), (2, 0), (1, 1)).unwrap();
    assert_eq!(lone.start(), (9, 7).into());
}
