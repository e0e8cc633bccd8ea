//! Path data, waypoints and options, none of which needs the file readers.

mod common;

use std::f64::consts::{PI, TAU};

use common::*;
use curveride::{CubicBezier, I16F16, QuadBezier, Route, Segment, Spline, SplineKind};
use curveride_import::{Drawing, Options, Path};

fn only(text: &str, options: Options) -> Path {
    Drawing::from_path_data(text, &options).unwrap().only().unwrap().clone()
}

fn segments(text: &str) -> Vec<Segment<I16F16>> {
    only(text, Options::new()).segments().unwrap()
}

#[test]
fn each_command_gives_the_librarys_own_segment() {
    let wanted = [
        Segment::line((10, 10), (20, 10)),
        Segment::line((20, 10), (20, 30)),
        CubicBezier::new((20, 30), (20, 40), (30, 50), (40, 50)).into(),
        CubicBezier::new((40, 50), (50, 50), (60, 60), (60, 70)).into(),
        // After a cubic, `T` has nothing to mirror.
        QuadBezier::new((60, 70), (60, 70), (70, 70)).into(),
        QuadBezier::new((70, 70), (80, 70), (80, 80)).into(),
        QuadBezier::new((80, 80), (80, 90), (70, 90)).into(),
        Segment::line((70, 90), (10, 10)),
    ];
    assert_eq!(
        segments("M10 10H20V30C20 40 30 50 40 50S60 60 60 70T70 70Q80 70 80 80T70 90Z"),
        wanted
    );
    assert_eq!(
        segments("m10 10 10 0v20c0 10 10 20 20 20s20 10 20 20t10 0q10 0 10 10t-10 10z"),
        wanted
    );
}

#[test]
fn drawing_after_z_starts_a_new_path_from_the_old_start() {
    let drawing = data("M10 10 h30 v40 z l0 -5 m1 1 h2");
    let [triangle, stem, dash] = drawing.paths() else { panic!("{drawing:?}") };
    assert!(triangle.is_closed() && !stem.is_closed());
    assert_path(triangle, [10.0, 10.0], [10.0, 10.0], 120.0);
    assert_path(stem, [10.0, 10.0], [10.0, 5.0], 5.0);
    assert_path(dash, [11.0, 6.0], [13.0, 6.0], 2.0);
}

#[test]
fn an_editors_rounding_adds_no_closing_line() {
    assert_eq!(segments("M0 0 h30 v40 l-29.9999 -40 z"), segments("M0 0 h30 v40 z"));
    assert_eq!(segments("M0 0 h30 v40 l-29.9 -40 z").len(), 4);
}

#[test]
fn arc_flags_may_be_packed() {
    let path = only("M0 0 A10 10 0 0110 10", Options::new());
    assert_path(&path, [0.0, 0.0], [10.0, 10.0], 15.707963);
    assert_near([path.length()], [15.707963], 1e-5);
}

#[test]
fn arcs_take_the_side_and_size_that_their_flags_say() {
    for (arc, bounds, length) in [
        ("10 10 0 0 0 10 10", [0.0, 0.0, 10.0, 10.0], 5.0 * PI),
        ("10 10 0 1 0 10 10", [-10.0, 0.0, 10.0, 20.0], 15.0 * PI),
        ("10 -10 0 1 1 10 10", [0.0, -10.0, 20.0, 10.0], 15.0 * PI),
        ("1 1 0 0 1 20 0", [0.0, -10.0, 20.0, 0.0], 10.0 * PI),
        ("20 10 90 0 0 20 0", [0.0, 0.0, 20.0, 20.0], 48.442241),
        ("0 5 0 0 1 30 40", [0.0, 0.0, 30.0, 40.0], 50.0),
        ("1e18 1e18 0 0 1 30 40", [0.0, 0.0, 30.0, 40.0], 50.0),
    ] {
        let path = only(&format!("M0 0 A{arc}"), Options::new());
        assert_near(path.bounds(), bounds, 1e-5);
        assert_path(&path, [0.0, 0.0], path.end(), length);
    }
}

#[test]
fn a_scaled_arc_stays_round_and_is_one_waypoint() {
    let path = only("M1 0 A1 1 0 1 1 0 -1", Options::new().scale(5000.0));
    let mut pieces = Vec::new();
    let track = path.bake::<I16F16>(&mut pieces).unwrap();
    assert_eq!(track.waypoint_count(), 2);
    assert_near([track.length().to_num()], [0.75 * TAU * 5000.0], 0.125);
    for pose in track.poses(999) {
        let [x, y] = floats(pose.position);
        assert_near([(x * x + y * y).sqrt()], [5000.0], 0.125);
    }
}

#[test]
fn bad_data_is_kept_up_to_its_fault() {
    let drawing = data("M0 0 H5\nL 1");
    assert_eq!(drawing.only().unwrap().end(), [5.0, 0.0]);
    assert_says(&drawing.warnings()[0], &["line 2, column 4", "lacks a number"]);
    let refusal = |text| Drawing::from_path_data(text, &Options::new()).unwrap_err();
    assert_says(refusal("L 1 1"), &["column 1", "`M`"]);
    assert_says(refusal("M 0 0 L é"), &["column 9", "expected a number", "é"]);
    assert!(data("M 5 5 L 5 5").paths().is_empty());
}

#[test]
fn smoothing_is_the_librarys_spline() {
    let square = [(0, 0), (100, 0), (100, 100), (0, 100)];
    let options = Options::new().smooth(SplineKind::Uniform);
    let closed: Vec<_> = Spline::new(SplineKind::Uniform, &square).closed().collect();
    for text in ["M0 0 H100 V100 H0 Z", "M0 0 H100 V100 H0 V0 Z"] {
        let path = only(text, options);
        assert_eq!(path.segments::<I16F16>().unwrap(), closed);
        assert_near([path.length()], [420.379686], 1e-3);
        assert_near(path.bounds(), [-12.5, -12.5, 112.5, 112.5], 1e-3);
    }
    let curved = "M0 0 H100 Q200 0 200 100";
    assert_eq!(only(curved, options).segments().unwrap(), segments(curved));
}

#[test]
fn waypoints_keep_their_numbers() {
    let options = Options::new().smooth(SplineKind::Centripetal);
    let points = [[0.0, 0.0], [100.0, 0.0], [100.0, 0.0], [50.0, 50.0], [0.0, 0.0]];
    let fixed = points.map(|point| point.map(I16F16::from_num));
    let spline = Spline::new(SplineKind::Centripetal, &fixed);
    for (closed, wanted) in
        [(false, spline.clone().collect::<Vec<_>>()), (true, spline.closed().collect())]
    {
        let drawing = Drawing::from_waypoints(&points, closed, &options).unwrap();
        assert_eq!(drawing.only().unwrap().segments().unwrap(), wanted);
    }
    assert_says(
        Drawing::from_waypoints(&[[f64::NAN, 0.0]], false, &options).unwrap_err(),
        &["not a number"],
    );
}

#[test]
fn fitting_keeps_the_paths_together() {
    let options = Options::new().fit(240.0, 160.0);
    let drawing = Drawing::from_path_data("M1e6 0 h100 M1e6 400 h200", &options).unwrap();
    assert_near(drawing.paths()[0].bounds(), [80.0, 0.0, 120.0, 0.0], 1e-6);
    assert_near(drawing.paths()[1].bounds(), [80.0, 160.0, 160.0, 160.0], 1e-6);
    assert_near(only("M0 5 H1", options).bounds(), [0.0, 80.0, 240.0, 80.0], 1e-6);
    assert_near(only("M0 0 Q5 40 10 0", options).bounds(), [80.0, 0.0, 160.0, 160.0], 1e-6);
}

#[test]
fn fitting_allows_for_the_bulge_of_a_spline() {
    let options = Options::new().fit(240.0, 160.0).smooth(SplineKind::Uniform);
    assert_near(only("M0 0 H9e6 V9e6 H0 Z", options).bounds(), [40.0, 0.0, 200.0, 160.0], 1e-3);
}

#[test]
fn points_that_round_to_one_are_measured_as_they_are_baked() {
    let options = Options::new().smooth(SplineKind::Centripetal);
    let path = only("M0 160 L0 0.000004 L0.000004 0 L160 0", options);
    let merged = only("M0 160 V0 H160", options);
    assert_near(path.bounds(), merged.bounds(), 1e-9);
    assert_near([path.length()], [length(&path)], 0.05);
}

#[test]
fn a_path_beyond_the_limits_names_a_scale_that_fits() {
    let smooth = Options::new().smooth(SplineKind::Uniform);
    for (text, options, cause, scale) in [
        ("M0 0 M100000 0 h1", Options::new(), "coordinate", 0.32),
        ("M0 0 H20000 H0", Options::new(), "long", 0.81),
        ("M0 0 H2000 H0", Options::new().scale(10.0), "long", 8.1),
        ("M0 0 C-50000 0 50000 0 0 10", Options::new(), "coordinate", 0.56),
        ("M0 0 H8000 V8000 H0 Z", smooth, "long", 0.97),
    ] {
        let error = only(text, options).bake::<I16F16>(&mut Vec::new()).unwrap_err();
        assert_says(error, &[cause, "32,767", &format!("a scale of {scale} would fit")]);
        assert!(only(text, options.scale(scale)).bake::<I16F16>(&mut Vec::new()).is_ok());
    }
}

#[test]
fn too_many_waypoints_is_said_plainly() {
    let path = only(&format!("M0 0 h{}", " .25".repeat(65_536)), Options::new());
    assert_says(path.bake::<I16F16>(&mut Vec::new()).unwrap_err(), &["65536 segments", "65,535"]);
}

#[test]
fn options_out_of_range_are_refused() {
    let plain = Options::new();
    for (options, word) in [
        (plain.scale(0.0), "scale"),
        (plain.scale(f64::NAN), "scale"),
        (plain.scale(1e300), "scaled"),
        (plain.fit(240.0, -1.0), "box"),
        (plain.tolerance(1e-4), "1/1024"),
    ] {
        assert_says(Drawing::from_path_data("M0 0 H1", &options).unwrap_err(), &[word]);
    }
}
