//! SVG files.
#![cfg(feature = "files")]

mod common;

use std::f64::consts::{PI, TAU};

use common::*;
use curveride::I16F16;
use curveride_import::{Drawing, Options};

fn svg(body: &str) -> Drawing {
    read(&format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 100">{body}</svg>"#))
}

#[test]
fn a_drawing_gives_its_shapes_in_order() {
    let drawing = open("waves.svg");
    assert_eq!(names(&drawing), ["swoop", "zigzag-é", "orbit", "border"]);
    assert_eq!(hidden(&drawing), [false, false, false, true]);
    assert_eq!(warnings(&drawing), [""; 0]);
    assert_path(&drawing.paths()[1], [20.0, 10.0], [50.0, 50.0], 70.0);
    assert_path(&drawing.paths()[2], [140.0, 80.0], [140.0, 80.0], TAU * 20.0);
    assert_path(&drawing.paths()[3], [30.0, 10.0], [30.0, 10.0], 560.0 + TAU * 20.0);
}

#[test]
fn a_path_answers_to_its_label_its_id_and_its_use() {
    let drawing = open("waves.svg");
    for (name, number) in [("swoop", 1), ("path1", 1), ("zigzag-é", 2), ("orbit", 3)] {
        assert_eq!(drawing.named(name).unwrap().number(), number);
    }
    let choices = [r#"1  "swoop" or "path1" in "Routes""#, r#"4  "border", hidden"#];
    assert_says(drawing.named("Swoop").unwrap_err(), &["waves.svg", r#"named "Swoop""#]);
    assert_says(drawing.named("Swoop").unwrap_err(), &choices);
    assert_says(drawing.numbered(0).unwrap_err(), &choices);
    assert_says(drawing.numbered(5).unwrap_err(), &choices);
    assert_says(drawing.only().unwrap_err(), &choices);
}

#[test]
fn a_repeated_name_lists_those_that_have_it() {
    let drawing = svg(r#"<path id="b" d="M0 0H1"/><path id="a" d="M0 0H1 M5 5H9"/>"#);
    let error = drawing.named("a").unwrap_err().to_string();
    assert_eq!(error, "2 paths are named \"a\"; choose by number:\n  2  \"a\"\n  3  \"a\"");
}

#[test]
fn millimetres_become_pixels_unless_user_units_are_asked_for() {
    let page =
        r#"<svg width="100mm" height="100mm" viewBox="0 0 100 100"><path d="M0 0 H50"/></svg>"#;
    assert_path(read(page).only().unwrap(), [0.0, 0.0], [188.976378, 0.0], 188.976378);
    let drawing = Drawing::from_bytes(page.as_bytes(), &Options::new().user_units(true)).unwrap();
    assert_path(drawing.only().unwrap(), [0.0, 0.0], [50.0, 0.0], 50.0);
}

#[test]
fn the_view_box_is_placed_on_the_page() {
    for (page, start) in [
        (r#"width="100%" height="100%""#, [10.0, 10.0]),
        (r#"width="200""#, [20.0, 20.0]),
        (r#"width="400" height="100""#, [120.0, 20.0]),
        (r#"width="400" height="100" preserveAspectRatio="xMaxYMin""#, [220.0, 20.0]),
        (r#"width="400" height="100" preserveAspectRatio="xMidYMax slice""#, [40.0, -60.0]),
        (r#"width="400" height="100" preserveAspectRatio="none""#, [40.0, 20.0]),
        (r#"width="1in" height="36pt""#, [9.6, 9.6]),
    ] {
        let drawing =
            read(&format!(r#"<svg {page} viewBox="-10 -10 100 50"><path d="M0 0H1"/></svg>"#));
        assert_near(drawing.only().unwrap().start(), start, 1e-9);
    }
}

#[test]
fn transforms_nest_and_apply_from_the_right() {
    for (attributes, start) in [
        (r#"transform="translate(5) scale(2 3)""#, [125.0, 60.0]),
        (r#"transform="rotate(90 10 0)""#, [90.0, 0.0]),
        (r#"transform="rotate(90)" transform-origin="10 0""#, [90.0, 0.0]),
        (r#"transform="skewX(45)""#, [130.0, 20.0]),
        (r#"transform="skewY(45)""#, [110.0, 30.0]),
        (r#"transform="matrix(-1,0,0,1,3,4)""#, [93.0, 24.0]),
    ] {
        let drawing =
            svg(&format!(r#"<g transform="translate(100)"><path {attributes} d="M10 20h1"/></g>"#));
        assert_near(drawing.only().unwrap().start(), start, 1e-9);
    }
}

#[test]
fn basic_shapes_start_and_turn_as_the_standard_says() {
    let drawing = svg(r#"<line x1="10%" x2="50%" y2="60%"/> <polygon points="0,0 30,0 30,40 "/>
        <rect x="1" y="2" width="30" height="40"/> <rect width="20" height="20" ry="99"/>
        <ellipse cx="5" rx="20" ry="10"/> <circle r="0"/> <rect width="5"/> <path d="M5 5z"/>"#);
    let [line, polygon, rect, pill, ellipse] = drawing.paths() else { panic!("{drawing:?}") };
    assert_path(line, [20.0, 0.0], [100.0, 60.0], 100.0);
    assert_path(polygon, [0.0, 0.0], [0.0, 0.0], 120.0);
    assert_path(rect, [1.0, 2.0], [1.0, 2.0], 140.0);
    assert_path(pill, [10.0, 0.0], [10.0, 0.0], 20.0 * PI);
    assert_path(ellipse, [25.0, 0.0], [25.0, 0.0], 96.884482);
    let mut pieces = Vec::new();
    let track = ellipse.bake::<I16F16>(&mut pieces).unwrap();
    assert_near(floats(track.pose(track.length() / 4).position), [5.0, 10.0], 0.125);
    assert_eq!(warnings(&drawing), [""; 0]);
}

#[test]
fn only_what_the_page_draws_is_a_path() {
    let drawing = svg(
        r##"<defs><path id="def" d="M0 0H1"/></defs> <clipPath><path d="M0 0H1"/></clipPath>
        <symbol><path d="M0 0H1"/></symbol> <x:path xmlns:x="other" d="M0 0H1"/>
        <switch><foreignObject/><a><path id="first" d="M0 0H1"/></a><path d="M0 0H1"/></switch>
        <use href="#def" x="7" transform="scale(2)"/>
        <svg x="10" width="20" height="20" viewBox="0 0 2 2"><path id="inner" d="M1 1H2"/></svg>"##,
    );
    assert_eq!(names(&drawing), ["first", "def", "inner"]);
    assert_eq!(drawing.paths()[1].start(), [14.0, 0.0]);
    assert_eq!(drawing.paths()[2].start(), [20.0, 10.0]);
}

#[test]
fn every_way_to_hide_is_marked() {
    let css = "<style>@import 'a'; /* } */ .a, #b { display: none } .c { display: inline }
        @media print { .d { display: none } } line { visibility: hidden }</style>";
    for (shape, is_hidden) in [
        (r#"<g display="none"><path display="inline" d="M0 0H1"/></g>"#, true),
        (r#"<g style="fill:red; display : none"><path d="M0 0H1"/></g>"#, true),
        (r#"<g visibility="hidden"><path d="M0 0H1"/></g>"#, true),
        (r#"<g visibility="hidden"><path visibility="visible" d="M0 0H1"/></g>"#, false),
        (r#"<path class="x a" d="M0 0H1"/>"#, true),
        (r#"<path class="c a" d="M0 0H1"/>"#, false),
        (r#"<path class="a" style="display:inline" d="M0 0H1"/>"#, false),
        (r#"<path id="b" class="c" d="M0 0H1"/>"#, true),
        (r#"<path class="d" d="M0 0H1"/>"#, false),
        (r#"<line x2="1"/>"#, true),
    ] {
        assert_eq!(hidden(&svg(&format!("{css}{shape}"))), [is_hidden], "{shape}");
    }
}

#[test]
fn what_is_skipped_or_cut_short_gets_a_warning_at_its_place() {
    let file = "<svg>\n<path id='a' d='M0 0\n  H10 L 5#'/>\n<use href='other.svg#b'/>\n\
        <polyline points='0 0 3 4 5'/>\n<path transform='spin(3)' d='M0 0H1'/>\n\
        <path style='transform:twirl(2)' d='M0 0H1'/>\n<path d='M0 0H1e300'/>\n<circle r='-1'/></svg>";
    for file in [file.to_owned(), file.replace('\n', "\r\n")] {
        let drawing = read(&file);
        let places: Vec<_> =
            drawing.warnings().iter().map(|it| (it.line().unwrap(), it.column())).collect();
        let wanted = [
            (3, Some(10)),
            (4, Some(12)),
            (5, Some(19)),
            (6, Some(18)),
            (7, Some(14)),
            (8, None),
            (9, Some(12)),
        ];
        assert_eq!(places, wanted);
        assert_says(&drawing.warnings()[0], &[r#"in "a""#, "cut short", r##"found "#""##]);
        assert_eq!(drawing.paths().iter().map(length).collect::<Vec<_>>(), [10.0, 5.0, 1.0, 1.0]);
    }
}

#[test]
fn malformed_xml_is_refused_at_its_place() {
    assert_says(refusal("<svg>\n<g></svg>"), &["line 2, column 4", "bad XML", "'g'"]);
    assert_says(refusal("<svg>\n<path d='M0 0H1'/>"), &["line 2", "ends too soon"]);
    assert_says(refusal("<html/>"), &["root element", "html"]);
    assert_says(refusal("<svg xmlns='other'/>"), &["namespace"]);
}
