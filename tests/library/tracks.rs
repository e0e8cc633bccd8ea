//! Baking: shapes that have broken other libraries, each limit, and the ways to bake.

use crate::common::{
    DELTA, Number, TOLERANCE, assert_close, assert_near, baked, degrees_off, polyline, vec2,
};
use curveride::{
    Angle, BakeError, BakeOptions, Baker, CatmullRom, CubicBezier, Hermite, Path, PathError, Piece,
    QuadBezier, Route, Segment, TrackBuf, bake,
};

in_both_scalars!(
    distance_is_not_t,
    corners_are_not_cut,
    cusps_and_backtracks_keep_their_length,
    a_point_has_one_pose,
    a_straight_segment_is_one_piece,
    every_kind_mixes_in_one_path,
    poses_are_evenly_spaced,
    a_failed_push_names_its_limit_and_changes_nothing,
    a_failed_bake_names_its_limit_and_empties_the_buffer,
    every_way_to_bake_gives_the_same_track,
    waypoints_have_a_limit,
);

fn cubic<S: Number>([a, b, c, d]: [(i32, i32); 4]) -> [Segment<S>; 1] {
    [CubicBezier::new(a, b, c, d).into()]
}

const ARCH: [(i32, i32); 4] = [(0, 200), (100, 100), (300, 100), (400, 200)];

fn distance_is_not_t<S: Number>() {
    let track = baked::<S>(cubic(ARCH));
    assert_close(track.length(), 438.086_023, 0.001);
    assert_near(
        track.pose(S::of(438.086_023 / 4.0)).position,
        (92.514_108, 143.070_456),
        TOLERANCE,
    );
    let zero_handle = baked::<S>(cubic([(0, 0), (0, 0), (200, 0), (200, 150)]));
    assert_eq!(zero_handle.pose(S::ZERO).heading, Angle::ZERO);
}

fn corners_are_not_cut<S: Number>() {
    let track = polyline::<S>(&[(0, 0), (30, 0), (30, 40)]);
    let pose = |distance: f64| track.pose(S::of(distance));
    assert_eq!(track.length(), S::of(70.0));
    assert_eq!((pose(30.0).position, pose(30.0).heading), ((30, 0).into(), Angle::QUARTER_TURN));
    assert_eq!(pose(30.0 - DELTA).heading, Angle::ZERO);
    assert_eq!((pose(70.0).position, pose(70.0).heading), ((30, 40).into(), Angle::QUARTER_TURN));
    assert_eq!((pose(-5.0), pose(99.0)), (pose(0.0), pose(70.0)));

    let end = polyline::<S>(&[(0, 0), (100, 0)]).pose(S::of(100.0));
    assert_eq!((end.position, end.heading), ((100, 0).into(), Angle::ZERO));
    assert_close(polyline::<S>(&[(208, 320), (408, 200)]).length(), 233.238_076, DELTA);
}

fn cusps_and_backtracks_keep_their_length<S: Number>() {
    let cusp = baked::<S>(cubic([(0, 0), (100, 100), (0, 100), (100, 0)]));
    assert_close(cusp.length(), 182.842_712, 0.01);
    assert_near(cusp.pose(S::of(182.842_712 / 2.0)).position, (50.0, 75.0), TOLERANCE);
    let backtrack = baked::<S>([QuadBezier::new((0, 0), (100, 0), (20, 0)).into()]);
    assert_close(backtrack.length(), 91.111_111, 0.01);
    assert_near(backtrack.pose(S::of(70.0)).position, (41.111_111, 0.0), TOLERANCE);
    assert_eq!(backtrack.pose(S::of(70.0)).heading, Angle::HALF_TURN);
}

fn a_point_has_one_pose<S: Number>() {
    let empty: TrackBuf<S, 0> = Path::<S, 0>::new((5, 5)).bake().unwrap();
    let constant = baked::<S>(cubic([(5, 5); 4]));
    assert_eq!((empty.waypoint_count(), constant.waypoint_count()), (1, 2));
    for track in [empty.track(), constant.track()] {
        assert_eq!((track.length(), track.piece_count()), (S::ZERO, 0));
        for pose in [-1.0, 0.0, 1.0].map(|distance| track.pose(S::of(distance))) {
            assert_eq!((pose.position, pose.heading), ((5, 5).into(), Angle::ZERO));
        }
    }
}

fn a_straight_segment_is_one_piece<S: Number>() {
    let (from, to) = ((-9_000, 12_000), (9_000, -12_000));
    let straight: [Segment<S>; 4] = [
        Segment::line(from, to),
        QuadBezier::new(from, (3, -4), to).into(),
        Hermite::new(from, (30, -40), to, (0, 0)).into(),
        CatmullRom::new((7, 7), from, to, (8, 9)).with_tightness(S::ONE).into(),
    ];
    for segment in straight {
        let track: TrackBuf<S, 1> = Path::<S, 1>::from_segments([segment]).unwrap().bake().unwrap();
        assert_eq!(track.length(), S::of(30_000.0));
        for distance in [0.25, 777.125, 29_999.5] {
            let pose = track.pose(S::of(distance));
            assert_near(
                pose.position,
                (-9_000.0 + 0.6 * distance, 12_000.0 - 0.8 * distance),
                0.001,
            );
            assert!(degrees_off(pose.heading, -53.130_102) < 0.011);
        }
    }
}

fn mixed_path<S: Number>() -> Path<S, 16> {
    let mut path = Path::new((0, 0));
    path.line_to((40, 0)).unwrap();
    path.quad_to((80, 0), (80, 40)).unwrap();
    path.line_to((80, 40)).unwrap();
    path.cubic_to((80, 90), (20, 60), (10, 100)).unwrap();
    path.hermite_to((0, 90), (-50, 100), (0, -90)).unwrap();
    path.arc_around((-70, 100), S::of(-0.5)).unwrap();
    path.push(CatmullRom::new((0, 0), (-90, 100), (-60, 20), (0, 0))).unwrap();
    path.close().unwrap();
    path
}

fn every_kind_mixes_in_one_path<S: Number>() {
    let mut path = mixed_path::<S>();
    path.close().unwrap();
    let track: TrackBuf<S, 64> = path.bake().unwrap();
    assert!(path.is_closed() && track.is_closed());
    let ends =
        [(0, 0), (40, 0), (80, 40), (80, 40), (10, 100), (-50, 100), (-90, 100), (-60, 20), (0, 0)];
    assert_eq!((track.waypoint_count(), track.waypoint(ends.len())), (ends.len(), None));
    for (number, end) in ends.into_iter().enumerate() {
        assert_eq!(track.pose(track.waypoint(number).unwrap()).position, end.into());
    }
}

fn poses_are_evenly_spaced<S: Number>() {
    let track = polyline::<S>(&[(0, 0), (30, 0), (30, 40)]);
    let pixels = |count| track.poses(count).map(|pose| pose.position.pixel()).collect::<Vec<_>>();
    assert_eq!((pixels(0), pixels(1)), (vec![], vec![(0, 0)]));
    assert_eq!(
        pixels(8),
        [(0, 0), (10, 0), (20, 0), (30, 0), (30, 10), (30, 20), (30, 30), (30, 40)]
    );
    assert_eq!(track.poses(1_000).last(), Some(track.pose(track.length())));
}

fn a_failed_push_names_its_limit_and_changes_nothing<S: Number>() {
    let mut path = Path::<S, 3>::new((0, 0));
    path.line_to((32_767, -32_767)).unwrap();
    let before = path.clone();
    let out_of_range = Err(PathError::OutOfRange { segment: 1 });
    assert_eq!(path.line_to((32_768, 0)), out_of_range);
    assert_eq!(path.line_to((0, -1_000_000)), out_of_range);
    assert_eq!(path.quad_to((40_000, 0), (0, 0)), out_of_range);
    assert_eq!(path.hermite_to((30, 0), (0, 0), (0, 0)), out_of_range, "a derived control");
    assert_eq!(
        path.hermite_to((0, 0), (0, 0), (90_000, 0)),
        out_of_range,
        "a tangent that saturated"
    );
    assert_eq!(path.push(CatmullRom::new((-90_000, 0), path.end(), (0, 0), (0, 0))), out_of_range);
    assert_eq!(path.push(Segment::line((1, 1), (2, 2))), Err(PathError::Gap { segment: 1 }));
    let end = path.end();
    assert_eq!(
        path.append([Segment::line(end, end), Segment::line((0, 0), end)]),
        Err(PathError::Gap { segment: 2 })
    );
    assert_eq!(path.append([Segment::line(end, end); 5]), Err(PathError::Full { needed: 6 }));
    assert_eq!(path, before);

    let mut bad_start = Path::<S, 1>::new((0, 50_000));
    assert_eq!(bad_start.line_to((0, 0)), Err(PathError::OutOfRange { segment: 0 }));
    assert_eq!(bad_start.bake::<1>(), Err(BakeError::Path(PathError::OutOfRange { segment: 0 })));
}

#[test]
fn floats_must_be_finite() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let (mut path, not_finite) =
            (Path::<f32, 9>::new((0, 0)), PathError::NotFinite { segment: 0 });
        assert_eq!(path.line_to((bad, 0.0)), Err(not_finite));
        assert_eq!(path.hermite_to((0.0, bad), (1, 1), (0, 0)), Err(not_finite));
        assert_eq!(path.arc_around((1, 1), bad), Err(not_finite));
        assert_eq!(
            path.push(CatmullRom::new((0, 0), (0, 0), (1, 1), (2, 2)).with_tightness(bad)),
            Err(not_finite)
        );
        assert_eq!(Path::<f32, 1>::new((bad, 0.0)).close(), Err(not_finite));
        let options = BakeOptions::new().tolerance(bad);
        assert_eq!(
            path.bake_with(options, &mut TrackBuf::<f32, 1>::new()),
            Err(BakeError::ToleranceNotFinite)
        );
    }
}

#[test]
fn a_float_path_goes_on_from_an_end_that_no_float_holds() {
    let mut path = Path::<f32, 4>::new((9_000, 9_000));
    path.arc_around((9_100, 9_000), 0.1).unwrap();
    path.line_to((9_000, 8_000)).unwrap();
    path.push(QuadBezier::new(path.end(), (9_100, 8_000), (9_000, 9_000))).unwrap();
    path.arc_around((9_100, 9_000), 0.07).unwrap();
    let mut longer = Path::<f32, 5>::from_segments(path.segments().iter().copied()).unwrap();
    longer.push(Segment::line(path.end(), (0, 0))).unwrap();
    assert_eq!(longer.bake::<32>().unwrap().waypoint_count(), 6);
}

fn a_failed_bake_names_its_limit_and_empties_the_buffer<S: Number>() {
    let fail = |segments: &[Segment<S>], tolerance: f64| {
        let mut buffer = TrackBuf::<S, 2>::new();
        Path::<S, 1>::from_segments([Segment::line((1, 1), (2, 2))])
            .unwrap()
            .bake_into(&mut buffer)
            .unwrap();
        let path = Path::<S, 2>::from_segments(segments.iter().copied()).unwrap();
        let error = path
            .bake_with(BakeOptions::new().tolerance(S::of(tolerance)), &mut buffer)
            .unwrap_err();
        assert_eq!(buffer, TrackBuf::new());
        error
    };
    let longest = Segment::line((0, 0), (32_767, 0));
    assert_eq!(baked([longest]).length(), S::of(32_767.0));
    assert_eq!(
        fail(&[longest, Segment::line((32_767, 0), (32_767, 1))], TOLERANCE),
        BakeError::TooLong { segment: 1 }
    );
    assert_eq!(
        fail(&[Segment::line((-32_767, 0), (32_767, 0))], TOLERANCE),
        BakeError::TooLong { segment: 0 }
    );
    let huge = cubic([(-32_767, 0), (32_767, 32_767), (-32_767, -32_767), (32_767, 0)]);
    assert_eq!(fail(&huge, TOLERANCE), BakeError::TooLong { segment: 0 });
    for tolerance in [1.0 / 1025.0 - DELTA, 0.0, -1.0] {
        assert_eq!(fail(&cubic(ARCH), tolerance), BakeError::ToleranceTooSmall);
    }
    let wide = cubic([(0, 0), (0, 3_000), (3_000, 3_000), (3_000, 0)]);
    assert_eq!(fail(&wide, 1.0 / 1024.0), BakeError::ToleranceUnreachable { segment: 0 });
    assert_eq!(
        fail(&wide, TOLERANCE),
        BakeError::Full { needed: baked(wide).track().piece_count() }
    );
}

fn every_way_to_bake_gives_the_same_track<S: Number>() {
    let path = mixed_path::<S>();
    let whole: TrackBuf<S, 64> = path.bake().unwrap();
    let mut pieces = [Piece::EMPTY; 64];
    assert_eq!(bake(path.segments(), BakeOptions::new(), &mut pieces), Ok(whole.track()));

    let (mut baker, mut buffer) = (Baker::new(BakeOptions::new()), whole.clone());
    let mut count = 0;
    while baker.resume(&path, &mut buffer).unwrap().is_none() {
        assert!(buffer.track().piece_count() <= count + 1, "one piece a call");
        count = buffer.track().piece_count();
        assert_eq!(buffer.pose(buffer.length()).position, whole.pose(buffer.length()).position);
    }
    assert_eq!(baker.resume(&path, &mut buffer), Ok(Some(whole.track())));

    let mut small = TrackBuf::<S, 1>::new();
    assert_eq!(
        small.copy_from(whole.track()),
        Err(BakeError::Full { needed: whole.track().piece_count() })
    );
    assert_eq!(TrackBuf::<S, 64>::new().copy_from(whole.track()), Ok(whole.track()));

    let gap = [Segment::<S>::line((0, 0), (1, 0)), Segment::line(vec2::<S>((1.0, 0.001)), (2, 0))];
    assert_eq!(
        bake(&gap, BakeOptions::new(), &mut pieces),
        Err(PathError::Gap { segment: 1 }.into())
    );
    assert_eq!(bake::<S>(&[], BakeOptions::new(), &mut []), Ok(TrackBuf::<S, 0>::new().track()));
}

fn waypoints_have_a_limit<S: Number>() {
    let mut segments = vec![Segment::<S>::line((1, 1), (1, 1)); 65_534];
    assert_eq!(bake(&segments, BakeOptions::new(), &mut []).unwrap().waypoint_count(), 65_535);
    segments.push(segments[0]);
    assert_eq!(
        bake(&segments, BakeOptions::new(), &mut []),
        Err(BakeError::TooManyWaypoints { segment: 65_534 })
    );
}

#[test]
fn a_baker_that_is_given_other_storage_starts_again() {
    let mut path = Path::<f32, 1>::new((0, 200));
    path.cubic_to((100, 100), (300, 100), (400, 200)).unwrap();
    let whole: TrackBuf<f32, 8> = path.bake().unwrap();
    let (mut baker, mut buffer) = (Baker::new(BakeOptions::new()), TrackBuf::<f32, 8>::new());
    assert_eq!(baker.resume(&path, &mut TrackBuf::<f32, 8>::new()), Ok(None));
    while baker.resume(&path, &mut buffer).unwrap().is_none() {}
    assert_eq!(buffer, whole);

    let mut first = [Piece::EMPTY; 8];
    let (mut baker, mut second) = (Baker::new(BakeOptions::new()), first);
    for _ in 0..2 {
        assert_eq!(baker.resume_slices(path.segments(), &mut first), Ok(None));
    }
    while baker.resume_slices(path.segments(), &mut second).unwrap().is_none() {}
    assert_eq!(baker.resume_slices(path.segments(), &mut second), Ok(Some(whole.track())));
}
