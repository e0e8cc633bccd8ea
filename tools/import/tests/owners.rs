//! Which path a point is a marker on, and how often.
#![cfg(feature = "files")]

mod common;

use common::*;
use curveride_import::{Drawing, Options, Path};
use kurbo::{CubicBez, ParamCurve, ParamCurveArclen, ParamCurveNearest, Point};

const CROSS: &str = "<path id='across' d='M0 50H100'/><path id='down' d='M50 0V100'/>";

fn svg(body: &str) -> Drawing {
    read(&format!("<svg>{body}</svg>"))
}

fn fire(x: f64, y: f64, more: &str) -> String {
    format!("<circle data-name='fire' data-curveride-point='' cx='{x}' cy='{y}' r='1' {more}/>")
}

/// To two decimals.
fn distances(path: &Path) -> Vec<f64> {
    let markers = path.markers().unwrap();
    markers.iter().map(|it| (it.distance().to_num::<f64>() * 100.0).round() / 100.0).collect()
}

fn all_distances(drawing: &Drawing) -> Vec<Vec<f64>> {
    drawing.paths().iter().map(distances).collect()
}

#[test]
fn a_point_belongs_to_the_nearest_path() {
    for y in [51.0, 53.0] {
        let drawing = svg(&(CROSS.to_owned() + &fire(50.0, y, "")));
        assert_eq!(all_distances(&drawing), [vec![], vec![y]]);
        assert!(drawing.warnings().is_empty());
    }
}

#[test]
fn a_link_to_a_name_that_looks_like_a_number_keeps_its_spelling() {
    let cross = "<path id='1.1' d='M0 50H100' data-then='1.10'/><path id='1.10' d='M50 0V100'/>";
    let drawing = svg(&(cross.to_owned() + &fire(50.0, 50.0, "data-path='1.10'")));
    assert_eq!(all_distances(&drawing), [vec![], vec![50.0]]);
    assert_eq!(drawing.then_of(&drawing.paths()[0]).unwrap().map(Path::number), Some(2));
}

#[test]
fn paths_that_are_about_as_near_share_it_with_a_warning_at_any_scale() {
    let text = format!("<svg>{CROSS}\n{}</svg>", fire(50.0, 50.9, ""));
    for scale in [1.0, 10.0] {
        let drawing = Drawing::from_bytes(text.as_bytes(), &Options::new().scale(scale)).unwrap();
        assert_eq!(all_distances(&drawing), [[50.0 * scale], [50.9 * scale]]);
        assert_says(&drawing.warnings()[0], &["\"fire\"", "\"across\"", "\"down\"", "`path`"]);
        assert_eq!(drawing.warnings()[0].line(), Some(2));
    }
}

#[test]
fn the_property_path_chooses_one_or_several_or_none() {
    let owned = |value: &str| {
        let drawing = svg(&(CROSS.to_owned() + &fire(50.0, 52.0, &format!("data-path='{value}'"))));
        assert!(drawing.warnings().is_empty());
        all_distances(&drawing)
    };
    assert_eq!(owned("across"), [vec![50.0], vec![]]);
    for list in ["across, down", "down across", r#"["across","down","down"]"#] {
        assert_eq!(owned(list), [[50.0], [52.0]], "{list}");
    }
    assert_eq!(owned("sprites/bat.png"), [[0.0; 0]; 2]);
    assert_eq!(owned(""), [vec![], vec![52.0]]);
}

#[test]
fn the_innermost_group_that_has_a_path_within_reach_comes_first() {
    let [across, down] = ["<path d='M0 50H100'/>", "<path d='M50 0V100'/>"];
    let (near, far) = (fire(52.0, 50.0, ""), fire(80.0, 50.0, ""));
    for layout in [
        format!("{across}<g>{down}{near}{far}</g>"),
        format!("<g>{across}</g><g><g>{down}</g><g>{near}{far}</g></g>"),
    ] {
        assert_eq!(all_distances(&svg(&layout)), [[80.0], [50.0]], "{layout}");
    }
}

#[test]
fn a_line2d_has_markers_when_it_is_chosen_but_takes_none_from_a_path() {
    let scene = |path: &str| {
        read(&format!(
            r#"[gd_scene format=3]
[sub_resource type="Curve2D" id="1"]
_data = {{"points": PackedVector2Array(0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 90, 3)}}
[node name="Root" type="Node2D"]
[node name="Trail" type="Line2D" parent="."]
points = PackedVector2Array(0, 0, 90, 0)
[node name="fire" type="Marker2D" parent="."]
position = Vector2(30, 0)
{path}"#
        ))
    };
    let both =
        scene("[node name=\"Road\" type=\"Path2D\" parent=\".\"]\ncurve = SubResource(\"1\")");
    assert_eq!(
        (all_distances(&both), distances(both.named("Trail").unwrap())),
        (vec![vec![30.0]], vec![30.0])
    );
    assert_eq!(both.select("layer:Root").unwrap().len(), 1);
    assert_says(scene("").only().unwrap_err(), &["class:Line2D"]);
}

#[test]
fn a_stray_says_why() {
    let drawing = svg(&[CROSS, &fire(9.0, 9.0, ""), &fire(9.0, 50.0, "data-path='down'")].concat());
    let strays = drawing.strays(&[&drawing.paths()[0]]);
    assert_says(strays[0].1, &["within reach of no path"]);
    assert_says(strays[1].1, &["`path`"]);
}

#[test]
fn a_point_with_no_name_is_a_marker_if_it_is_meant_for_a_path() {
    let drawing = read(
        r#"<map><objectgroup><object id="1"><polyline points="0,0 100,0"/></object>
        <object id="2" x="10"><point/></object>
        <object id="3" x="20"><properties><property name="wait" type="int" value="5"/></properties><point/></object>
        </objectgroup></map>"#,
    );
    assert_eq!(all_distances(&drawing), [[20.0]]);
}

#[test]
fn a_path_has_a_marker_once_for_each_stretch_and_once_at_its_seam() {
    let on = |data: &str, x, y| {
        distances(&svg(&format!("<path d='{data}'/>{}", fire(x, y, ""))).paths()[0])
    };
    assert_eq!(on("M0 0L80 60V0L0 60", 40.0, 30.0), [50.0, 210.0]);
    assert_eq!(on("M0 0H50V50", 49.0, 2.0), [52.0]);
    assert_eq!(on("M0 0H50V6H0", 10.0, 3.0), [10.0, 96.0]);
    assert_eq!(on("M0 0H50V50H0Z", -1.0, -1.0), [0.0]);
    assert_eq!(on("M0 0H50V50H0V0", 2.0, 1.0), [2.0]);
    assert_eq!(on("M0 0H50V50H0Z", 1.0, 2.0), [198.0]);
    // One cubic that crosses itself, at equal distances from its ends.
    let bow = CubicBez::new((0.0, 0.0), (200.0, 100.0), (-100.0, 100.0), (100.0, 0.0));
    let t = 0.5 - 0.15_f64.sqrt();
    let (crossing, first) = (bow.eval(t), bow.subsegment(0.0..t).arclen(1e-9));
    let found = on("M0 0C200 100 -100 100 100 0", crossing.x, crossing.y);
    assert_near(found.try_into().unwrap(), [first, bow.arclen(1e-9) - first], 0.2);
}

#[test]
fn random_waves_get_the_points_that_kurbo_finds_nearest() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut place = || Point::new(random.f64() * 240.0, random.f64() * 160.0);
    let waves: Vec<_> =
        (0..40).map(|_| CubicBez::new(place(), place(), place(), place())).collect();
    let points: Vec<_> = (0..300).map(|_| place()).collect();
    let paths = waves.iter().map(|it| {
        let data = kurbo::BezPath::from_path_segments([(*it).into()].into_iter()).to_svg();
        format!("<path d='{data}'/>")
    });
    let drawing =
        svg(&paths.chain(points.iter().map(|it| fire(it.x, it.y, ""))).collect::<String>());
    let mut compared = 0;
    for (index, wave) in waves.iter().enumerate() {
        let markers = drawing.paths()[index].markers().unwrap();
        for (number, &point) in (1..).zip(&points) {
            let gap_to = |wave: &CubicBez| wave.nearest(point, 1e-6).distance_sq.sqrt();
            let gap = gap_to(wave);
            let least = if gap < 5.0 { waves.iter().map(gap_to).fold(gap, f64::min) } else { gap };
            let margin = (4.0 - gap).min(least + 1.0 - gap);
            let own: Vec<_> = markers.iter().filter(|it| it.point().number() == number).collect();
            assert!(margin.abs() < 0.03 || own.is_empty() == (margin < 0.0), "{index}, {number}");
            if let [only] = own[..] {
                let wanted = wave.subsegment(0.0..wave.nearest(point, 1e-9).t).arclen(1e-6);
                assert_near([only.distance().to_num()], [wanted], 0.5);
                compared += 1;
            }
        }
    }
    assert!(compared > 200);
}

#[test]
fn a_crowd_past_the_limit_is_refused_and_one_with_owners_is_not() {
    let crowd = |has_owner: bool| {
        let waves = (0..1100).map(|index| {
            let owner = if has_owner { format!("data-path='w{index}'") } else { String::new() };
            format!("<path id='w{index}' d='M0 0H99'/>{}", fire(9.0, 0.0, &owner))
        });
        format!("<svg>{}</svg>", waves.collect::<String>())
    };
    assert_says(refusal(crowd(false)), &["1,000,000 markers", "`path`"]);
    assert_eq!(all_distances(&read(&crowd(true))), [[9.0]; 1100]);
}

#[test]
fn an_origin_brings_a_far_path_and_its_markers_near() {
    let text = format!("<svg><path d='M40000 20h50'/>{}</svg>", fire(40_010.0, 20.0, ""));
    let error = read(&text).paths()[0].segments::<f32>().unwrap_err();
    assert_says(error, &["an `origin` of (40000, 0) or a scale of 0.81 would fit"]);
    let options = Options::new().origin(40_000.0, 0.0).scale(2.0);
    let drawing = Drawing::from_bytes(text.as_bytes(), &options).unwrap();
    assert_path(&drawing.paths()[0], [0.0, 40.0], [100.0, 40.0], 100.0);
    assert_eq!(
        (all_distances(&drawing), drawing.points()[0].position()),
        (vec![vec![20.0]], [20.0, 40.0])
    );
}
