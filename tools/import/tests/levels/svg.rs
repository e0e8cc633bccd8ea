use serde_json::json;

use crate::common::*;
use crate::*;

#[test]
fn data_attributes_are_typed_by_their_spelling() {
    let file = r##"<svg><path id="a" d="M0 0H1" data-name="Label" data-curveride-spline="x" data-fire-rate="1.5"
        data-count=" -3 " data-boss="true" data-code="007" data-cry="nan" data-empty="" data-big="99999999999999999999"/>
        <use href="#a" data-count="4"/></svg>"##;
    let drawing = read(file);
    let mut wanted = json!({"fire-rate": 1.5, "count": -3, "boss": true, "code": "007", "cry": "nan", "empty": "", "big": "99999999999999999999"});
    assert_eq!(json(drawing.paths()[0].properties()), wanted);
    wanted["count"] = json!(4);
    assert_eq!(json(drawing.paths()[1].properties()), wanted);
    assert_eq!(drawing.paths()[0].properties().get("boss").unwrap().error("").line(), Some(2));
}

#[test]
fn a_small_named_circle_is_a_marker_and_a_large_one_a_path() {
    let drawing = read(
        r##"<svg><path id="rail" d="M0 0H200"/><circle id="dot" cx="5" r="8"/>
        <g transform="scale(2)"><ellipse id="ring" cx="20" rx="1" ry="4.1"/></g>
        <use id="copy" href="#dot" x="55"/><circle id="circle7" data-curveride-point="" cx="90" r="20"/>
        <g id="fire" data-shots="2" transform="translate(100)"><title/><g><circle id="path3" cx="20" r="2"/></g></g>
        <g id="pair"><circle cx="130" r="2"/><circle cx="140" r="2"/></g></svg>"##,
    );
    let wanted = [("dot", 5.0), ("ring", 40.0), ("copy", 60.0), ("circle7", 90.0), ("fire", 120.0)];
    assert_eq!(points(&drawing), wanted.map(|(name, x)| (name, [x, 0.0])));
    assert_eq!(names(&drawing), ["rail", "ring", "", ""]);
    assert_eq!(markers(&drawing.paths()[0]), [wanted[0], wanted[2], wanted[3], wanted[4]]);
    assert_eq!(json(drawing.points()[4].properties()), json!({"shots": 2}));
    assert_eq!(drawing.named("dot").unwrap().start(), [13.0, 0.0]);
}

#[test]
fn a_circle_is_measured_in_pixels_whatever_the_options() {
    let file = br#"<svg width="100" viewBox="0 0 10 10"><circle id="ring" r="1"/></svg>"#;
    for options in [Options::new().user_units(true), Options::new().scale(0.1)] {
        assert_eq!(names(&Drawing::from_bytes(file, &options).unwrap()), ["ring"]);
    }
}

#[test]
fn a_name_that_an_editor_made_up_makes_no_point() {
    let made_up = [
        "path1234",
        "path1-5",
        "circle88",
        "g12",
        "Ellipse 12",
        "Ellipse_1_2",
        "Oval",
        "Oval-Copy-2",
        "XMLID_12_",
        "_x3C_Ellipse_x3E_",
        "_x3C_Group_x3E__2_",
    ];
    let given = ["fire2", "gate1", "circle", "path_end", "Ellipse 2b"];
    for (name, is_point) in made_up.map(|it| (it, 0)).into_iter().chain(given.map(|it| (it, 1))) {
        for shape in
            [format!("<circle id='{name}' r='2'/>"), format!("<g id='{name}'><circle r='2'/></g>")]
        {
            let drawing = read(&format!("<svg><!-- Generator: Adobe Illustrator -->{shape}</svg>"));
            assert_eq!(
                [drawing.points().len(), drawing.paths().len()],
                [is_point, 1 - is_point],
                "{shape}"
            );
        }
    }
}

#[test]
fn a_name_is_what_its_designer_typed() {
    const ILLUSTRATOR: &str = "<!-- Generator: Adobe Illustrator 24.1.0 -->";
    for (comment, id, name) in [
        ("", "d&#195;&#169;part &#230;&#179;&#162;", "départ 波"),
        ("", "d&#233;part", "départ"),
        ("", "Ã©", "Ã©"),
        ("", "_x31_st_x5F_wave", "1st_wave"),
        ("", "zoom_x25_in_2_", "zoom_x25_in_2_"),
        (ILLUSTRATOR, "in_x26_out_x2014__x", "in&out—_x"),
        (ILLUSTRATOR, "fire_12_", "fire"),
        (ILLUSTRATOR, "wave_x5F_2_x5F_", "wave_2_"),
    ] {
        assert_eq!(
            names(&read(&format!("{comment}<svg><path id='{id}' d='M0 0H1'/></svg>"))),
            [name]
        );
    }
    assert!(read("<svg><path id='a_x5F_b' d='M0 0H1'/></svg>").named("a_x5F_b").is_ok());
}

#[test]
fn a_copy_goes_by_its_own_name() {
    let drawing = read(
        r##"<svg><path id="a b" d="M0 0H1"/><use id="twin" href="#a%20b"/><use id="use7" href="#twin"/>
        <defs><symbol id="s"><path id="é" d="M0 0H1"/></symbol></defs><use id="only" href="#s"/>
        <defs><path id="ü" d="M0 0H1"/></defs><use id="use8" href="#%C3%BC"/></svg>"##,
    );
    assert_eq!(names(&drawing), ["a b", "twin", "twin", "only", "ü"]);
    assert_eq!([numbers(&drawing, "a b"), numbers(&drawing, "é")], [[1], [4]]);
}

#[test]
fn paths_are_chosen_by_class_and_by_any_group_above() {
    let drawing = read(
        r#"<svg><g id="a"><g id="b"><path class="x y" d="M0 0H1"/></g><path d="M0 0H1"/></g><path class="y" d="M0 0H1"/></svg>"#,
    );
    assert_eq!(numbers(&drawing, "layer:a"), [1, 2]);
    assert_eq!(numbers(&drawing, "class:y"), [1, 3]);
    assert_eq!(numbers(&drawing, "class:y,layer:b"), [1]);
}

#[test]
fn a_motion_path_is_a_hidden_path() {
    let file = r##"<svg><defs><path id="flight" d="M0 0H10"/><path id="unused" d="M0 0H1"/></defs><path id="drawn" d="M0 0V5"/>
        <g transform="translate(7 0)"><text><animateMotion><mpath href="#flight"/></animateMotion>
        <animateMotion><mpath href="#drawn"/></animateMotion><animateMotion><mpath href="#flight"/></animateMotion></text></g></svg>"##;
    let whole = read(file);
    assert_eq!((names(&whole), hidden(&whole)), (vec!["drawn", "flight"], vec![false, true]));
    assert_path(&whole.paths()[1], [7.0, 0.0], [17.0, 0.0], 10.0);
    assert_eq!(whole.warnings(), []);
}

#[test]
fn a_switch_shows_its_first_child_that_applies() {
    for (children, shown) in [
        ("<path id='a' systemLanguage='fr, de' d='M0 0H1'/>", vec!["last"]),
        ("<path id='a' systemLanguage='fr, en-GB' d='M0 0H1'/>", vec!["a"]),
        ("<title/><foreignObject/>", vec!["last"]),
        ("<text/>", vec![]),
    ] {
        assert_eq!(
            names(&read(&format!(
                "<svg><switch>{children}<path id='last' d='M0 0H1'/></switch></svg>"
            ))),
            shown
        );
    }
    assert_eq!(hidden(&read("<svg><path systemLanguage='fr' d='M0 0H1'/></svg>")), [true]);
}

#[test]
fn an_embedded_image_does_not_count_for_each_use() {
    let (image, uses) = ("A".repeat(3 << 20), "<use href='#i'/>".repeat(100));
    let file = format!(
        "<svg><defs><image id='i' href='data:image/png;base64,{image}'/></defs>{uses}<path d='M0 0H1'/></svg>"
    );
    assert_eq!(read(&file).paths().len(), 1);
}
