use curveride::{I16F16, Route, SplineKind};

use crate::common::*;
use crate::*;

fn drawing(data: &str, points: &[(&str, f64, f64)], options: Options) -> Drawing {
    let circles: String =
        points.iter().map(|(id, x, y)| format!("<circle id='{id}' cx='{x}' cy='{y}'/>")).collect();
    Drawing::from_bytes(format!("<svg><path d='{data}'/>{circles}</svg>").as_bytes(), &options)
        .unwrap()
}

#[test]
fn a_named_point_within_reach_is_a_marker() {
    let points = [
        ("late", 104.0, 30.0),
        ("far", 50.0, 4.1),
        ("early", 20.0, -3.9),
        ("", 30.0, 0.0),
        ("before", -3.0, 0.0),
    ];
    let read = |options| drawing("M0 0 H100 V50", &points, options);
    assert_eq!(
        markers(&read(Options::new()).paths()[0]),
        [("before", 0.0), ("early", 20.0), ("late", 130.0)]
    );
    assert_eq!(markers(&read(Options::new().reach(3.5)).paths()[0]), [("before", 0.0)]);
    assert_eq!(markers(&read(Options::new().reach(5.0)).paths()[0])[2], ("far", 50.0));
    assert_says(Options::new().reach(-1.0).check().unwrap_err(), &["reach"]);
}

#[test]
fn scaling_moves_the_points_and_keeps_the_markers() {
    let read =
        |options| drawing("M10 0 H110 V50", &[("near", 30.0, 3.0), ("far", 60.0, 9.0)], options);
    assert_eq!(markers(&read(Options::new().scale(10.0)).paths()[0]), [("near", 200.0)]);
    let fitted = read(Options::new().fit(25.0, 12.5));
    assert_eq!(points(&fitted), [("near", [5.0, 0.75]), ("far", [12.5, 2.25])]);
    assert_eq!(markers(&fitted.paths()[0]), [("near", 5.0)]);
}

#[test]
fn a_marker_on_an_arc_is_at_its_arc_length() {
    let circle = drawing(
        "M100 0 A100 100 0 1 1 0 -100 Z",
        &[("seam", 101.0, 0.0), ("half", -102.0, 0.0)],
        Options::new(),
    );
    let [("seam", 0.0), ("half", half)] = markers(&circle.paths()[0])[..] else { panic!() };
    assert_near([half], [100.0 * std::f64::consts::PI], 0.125);
}

#[test]
fn smoothing_keeps_a_point_that_was_put_on_the_lines() {
    // The arc cuts 16 px inside the corner, and its middle is half way.
    let rounded = drawing(
        "M0 0 H100 V100",
        &[("corner", 100.0, 0.0)],
        Options::new().smooth(SplineKind::Rounded(I16F16::from_num(40))),
    );
    let path = &rounded.paths()[0];
    assert_near([markers(path)[0].1], [length(path) / 2.0], 0.25);
}

#[test]
fn a_closing_sliver_keeps_its_waypoint_and_does_not_turn_the_sprite() {
    let arrival = |text: &str, options: Options| {
        let (drawing, mut pieces) = (Drawing::from_path_data(text, &options).unwrap(), Vec::new());
        let track = drawing.only().unwrap().bake::<I16F16>(&mut pieces).unwrap();
        assert!(track.is_closed());
        let degrees = |back: f64| {
            f64::from(track.pose(track.length() - I16F16::from_num(back)).heading.to_bits()) * 360.0
                / 65_536.0
        };
        (track.waypoint_count(), [degrees(0.0), degrees(0.005)])
    };
    for text in [
        "M0 0 C80 -60 80 60 -0.01 0 z",
        "M0 0 C80 -60 80 60 -0.01 0 L0 0 z",
        "M0 0 C80 -60 80 60 0 0.1 z",
    ] {
        let (waypoints, headings) = arrival(text, Options::new());
        assert_eq!(waypoints, 3);
        assert_near(headings, [216.87; 2], 1.0);
    }
    let (waypoints, headings) =
        arrival("M0 0 H50 V50 H0 L-0.05 0 z", Options::new().smooth(SplineKind::Uniform));
    assert_eq!(waypoints, 6);
    assert_near(headings, [315.0; 2], 1.0);
}

#[test]
fn the_scale_that_an_error_suggests_fits_any_spline() {
    let parameter = I16F16::from_num::<i32>;
    let kinds = [
        SplineKind::Uniform,
        SplineKind::Chordal,
        SplineKind::BSpline,
        SplineKind::Tight(parameter(-200)),
        SplineKind::Rounded(parameter(20_000)),
    ];
    for kind in kinds {
        for text in [
            "M0 0 H90000 V90000 H0",
            "M0 0 H30000 L0 10 H30000 Z",
            "M1e6 0 h100 v100",
            "M32000 0 H32760 V9000",
        ] {
            let bake = |scale| {
                let drawing =
                    Drawing::from_path_data(text, &Options::new().smooth(kind).scale(scale))
                        .unwrap();
                drawing.only().unwrap().bake::<I16F16>(&mut Vec::new()).map(drop)
            };
            let Err(error) = bake(1.0) else { continue };
            let scale =
                error.cause().split("a scale of ").nth(1).unwrap().split(' ').next().unwrap();
            assert_eq!(bake(scale.parse().unwrap()), Ok(()), "{kind:?} of {text}");
        }
    }
}
