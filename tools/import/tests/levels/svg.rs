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
fn a_named_circle_is_a_point_and_still_a_path() {
    let drawing = read(
        r##"<svg><g transform="scale(2)"><circle id="dot" cx="5" cy="1" r="1"/></g><circle r="9"/>
        <use id="copy" href="#dot" x="50"/><ellipse id="only" data-curveride-point="" cx="90" rx="2"/></svg>"##,
    );
    assert_eq!(
        points(&drawing),
        [("dot", [10.0, 2.0]), ("copy", [55.0, 1.0]), ("only", [90.0, 0.0])]
    );
    assert_eq!(names(&drawing), ["dot", "", "dot"]);
    assert_eq!(markers(&drawing.paths()[0]), []);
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
