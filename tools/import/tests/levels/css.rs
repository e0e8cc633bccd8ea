//! The right answers are where Chromium puts each start.

use crate::common::*;
use crate::{doubt, project};

/// The root's attributes, its content, and the start of the last path. `P` stands for a line from (10, 20) to (50, 40).
#[rustfmt::skip]
const CASES: &[(&str, &str, [f64; 2])] = &[
    ("", "<path P style='transform: translate(5px, 10%) scale(2)'/>", [25.0, 50.0]),
    ("", "<path P style='TRANSFORM: Rotate(0.25turn)' transform='scale(9)'/>", [-20.0, 10.0]),
    ("", "<path P style='transform: none' transform='scale(9)'/>", [10.0, 20.0]),
    ("", "<path P style='font: 12px/1.5 serif; --x: a; transform: translateX(1em) skewY(45deg)'/>", [22.0, 30.0]),
    ("", "<path P style='scale: 2 3; rotate: 90deg; translate: 1px 2px' transform='translate(1)'/>", [-59.0, 24.0]),
    ("", "<path P style='transform-origin: top right' transform='scale(2)'/>", [-180.0, 40.0]),
    ("", "<path P style='transform-box: fill-box' transform='scale(2)'/>", [10.0, 20.0]),
    ("", "<path P style='transform-box: fill-box; transform-origin: 50% 50%' transform='rotate(90)'/>", [40.0, 10.0]),
    ("", "<path P style='transform-box: fill-box; transform: translate(50%, -100%)'/>", [30.0, 0.0]),
    ("", "<g style='transform-box: fill-box; transform-origin: center; rotate: 180deg'><rect width='5' height='5' x='90' transform='translate(5)'/><rect width='900' height='1' display='none'/><path P/></g>", [100.0, 20.0]),
    ("", "<style>g > .a { transform: scale(2) } .a { transform: scale(3) }</style><g><path class='a' P/></g>", [20.0, 40.0]),
    ("", "<style>path { transform: scale(3) !important } #b { transform: scale(4) }</style><path id='b' style='transform: scale(2)' P/>", [30.0, 60.0]),
    ("", "<style>g path[d] { translate: 1px } @media screen { g + g * { scale: 2 } }</style><g/><g><a><path P/></a></g>", [42.0, 80.0]),
    ("", "<style>a { content: '}/*' } path { d: path('M1 2 H9') }</style><path P/>", [1.0, 2.0]),
    ("", "<style>rect { x: 3px; y: 10%; width: 5px; height: 5px }</style><rect x='9'/>", [3.0, 10.0]),
    ("", "<style>g { fill: url(data:image/*;base64,AA==) } path { scale: 2 }</style><path P/>", [20.0, 40.0]),
    ("", "<style>@charset 'x'; path/* } */ { color: red; -webkit-transform: scale(/**/2) ! important }</style><path P/>", [20.0, 40.0]),
    ("", "<style>path:hover, path::after, rect:not(.a) { scale: 2 } @media print { path { scale: 3 } } @keyframes path { path { scale: 4 } }</style><path P/>", [10.0, 20.0]),
    ("", "<style>path:nth-child(2) { fill: red; font-size: 3px }</style><path P/>", [10.0, 20.0]),
    ("", "<defs><path id='a' P/></defs><use href='#a' x='9' style='x: 30px'/>", [40.0, 20.0]),
    ("xmlns:t='urn:t'", "<path t:d='M0 0H1' t:transform='scale(2)' t:style='scale: 3' P/>", [10.0, 20.0]),
    ("", "<circle r='1' style='cx: 20px; r: 5px'/>", [25.0, 0.0]),
    ("font-size='10'", "<g style='font-size: 150%'><line x1='2em' y1='3rem' x2='1'/></g>", [30.0, 30.0]),
    ("", "<style>:root { font-size: 20px }</style><line font-size='0.5em' x1='1em' y2='1'/>", [10.0, 0.0]),
    ("style='width: 400px; height: 200px'", "<path P/>", [20.0, 40.0]),
    ("transform='rotate(180)'", "<path P/>", [190.0, 80.0]),
    ("style='width: 400px; height: 200px; transform: translate(10px) scale(0.5); transform-origin: 0 0'", "<path P/>", [20.0, 20.0]),
];

fn page(root: &str, content: &str) -> String {
    let content = content.replace(" P", " d='M10 20 L50 40'");
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='200' height='100' viewBox='0 0 200 100' {root}>{content}</svg>"
    )
}

#[test]
fn css_places_shapes_as_in_a_browser() {
    for (root, content, start) in CASES {
        let drawing = read(&page(root, content));
        println!("{root} {content}");
        assert_near(drawing.paths().last().unwrap().start(), *start, 1e-6);
        assert_eq!(warnings(&drawing), [""; 0]);
    }
}

#[test]
fn what_a_browser_ignores_gets_a_warning() {
    let drawing = read(&page("", "<path P style='transform: rotate(90)' transform='scale(2)'/>"));
    assert_says(&drawing.warnings()[0], &["rotate(90)"]);
    assert_path(drawing.only().unwrap(), [20.0, 40.0], [100.0, 80.0], 8000_f64.sqrt());
}

#[test]
fn what_may_move_a_path_and_is_not_understood_is_an_error_on_that_path() {
    for (content, cause) in [
        ("<path P style='transform: translate(calc(1px + 2px))'/>", "calc"),
        ("<g style='transform: rotateY(180deg)'><path P/></g>", "rotateY"),
        ("<g style='offset-path: path(\"M0 0H9\")'><path P/></g>", "offset-path"),
        ("<path style='d: var(--d)'/>", "var(--d)"),
        ("<rect width='5vw' height='5'/>", "5vw"),
        ("<use href='#far' x='calc(1px + 1px)'/><defs><path id='far' P/></defs>", "calc"),
        ("<line style='font-size: var(--x)' x1='1em' y2='1'/>", "1em"),
        ("<path P style='transform-box: stroke-box; scale: 2'/>", "stroke-box"),
        ("<g style='transform-box: fill-box; scale: 2'><g><text>a</text></g><path P/></g>", "text"),
        ("<style>path:not(.a) { scale: 2 }</style><path P/>", ":not"),
        ("<style>g ~ .a\\:b { scale: 2 }</style><g/><path class='a:b' P/>", "selector"),
        ("<style>g { fill: red; path:first-child { scale: 2 } }</style><g><path P/></g>", "nested"),
        ("<style>path { @media (min-width: 9px) { scale: 2 } }</style><path P/>", "min-width"),
        ("<style>@layer a { path { scale: 2 } }</style><path P/>", "@layer"),
        ("<style media='(min-width: 9px)'>path { scale: 2 }</style><path P/>", "min-width"),
    ] {
        let drawing = read(&page("", &format!("\n{content}<polyline points='0,0 3,4'/>")));
        let [moved, other] = drawing.paths() else { panic!("{content}") };
        assert_says(doubt(moved), &["line 2", "cannot place", cause]);
        assert_eq!((length(other), warnings(&drawing)), (5.0, vec![]));
    }
}

#[test]
fn style_sheets_beside_the_drawing_are_read() {
    let links = "<?xml-stylesheet href='css/a%20b.css?v=2'?><?xml-stylesheet href='gone.css'?>";
    let file = links.to_owned()
        + &page(
            "",
            "<style>@import 'https://example.com/font.css';</style><path P/><circle r='1'/>",
        );
    let drawing = project(&[
        ("in.svg", &file),
        ("css/a b.css", "@import url(c.css); path { scale: 2 }"),
        (
            "css/c.css",
            "@import 'a b.css'; path { scale: 9; translate: 1px }\ncircle:last-child { r: 2px }",
        ),
    ])
    .unwrap();
    assert_path(&drawing.paths()[0], [21.0, 40.0], [101.0, 80.0], 8000_f64.sqrt());
    assert_says(doubt(&drawing.paths()[1]), &["c.css:2", ":last-child"]);
    let [missing, remote] = drawing.warnings() else { panic!("{drawing:?}") };
    assert_says(missing, &["gone.css", "cannot read"]);
    assert_says(remote, &["example.com"]);
    assert_eq!(drawing.files().len(), 3);
}

#[test]
fn css_that_would_take_for_ever_is_refused() {
    let nested = format!("{}<path P/>{}", "<g>".repeat(200), "</g>".repeat(200));
    let file =
        page("", &format!("<style>a {} path {{ scale: 2 }}</style>{nested}", "g ".repeat(20)));
    assert_says(refusal(file), &["too many CSS rules"]);
}

#[test]
fn boxes_nest_to_the_limit() {
    let group = "<g style='transform-box: fill-box; translate: 100%'>";
    let file = page("", &format!("{}<path P/>{}", group.repeat(255), "</g>".repeat(255)));
    assert_eq!(read(&file).only().unwrap().start(), [10.0 + 255.0 * 40.0, 20.0]);
}
