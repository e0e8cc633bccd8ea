//! Whatever the format: encodings, broken files and the limits.
#![cfg(feature = "files")]

mod common;

use common::*;
use curveride::I16F16;
use curveride_import::{Drawing, Options};

const SAMPLES: [&str; 5] = ["waves.svg", "level.tmx", "level.tmj", "godot3.tscn", "godot4.tscn"];

#[test]
fn other_spellings_read_as_the_clean_file_does() {
    let folder = tempfile::tempdir().unwrap();
    for named in ["box.tx", "box.tj", "bend.tres"] {
        std::fs::copy(fixture(named), folder.path().join(named)).unwrap();
    }
    let summary = |drawing: Drawing| -> Vec<_> {
        let paths = drawing.paths().iter();
        paths
            .map(|it| {
                (it.name().map(str::to_owned), it.is_hidden(), it.segments::<I16F16>().unwrap())
            })
            .collect()
    };
    for sample in SAMPLES {
        let text = std::fs::read_to_string(fixture(sample)).unwrap();
        let wide = text.replace("UTF-8", "UTF-16");
        let marked = format!("\u{feff}{wide}");
        let mut spellings = vec![
            format!("\u{feff}{text}").into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            wide.into_bytes(),
        ];
        if text.starts_with("<?xml") {
            spellings
                .push(text.replace("UTF-8", "iso-8859-1").chars().map(|it| it as u8).collect());
        }
        let file = folder.path().join(format!("道 {}", sample.to_uppercase()));
        for bytes in spellings {
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(
                summary(Drawing::open(&file, &Options::new()).unwrap()),
                summary(open(sample))
            );
        }
    }
}

#[test]
fn a_file_cut_anywhere_gives_an_error_or_fewer_paths() {
    for sample in SAMPLES {
        let (bytes, whole) = (std::fs::read(fixture(sample)).unwrap(), open(sample).paths().len());
        for end in 0..bytes.len() {
            match Drawing::from_bytes(&bytes[..end], &Options::new()) {
                Ok(drawing) => assert!(drawing.paths().len() <= whole),
                Err(error) => assert!(!error.cause().is_empty()),
            }
        }
    }
}

#[test]
fn what_is_no_drawing_is_named_for_what_it_is() {
    assert_says(refusal(" \n"), &["empty"]);
    assert_says(refusal("x,y\n1,2"), &["not an SVG drawing, a Tiled map"]);
    assert_says(refusal(b"\x1f\x8b\x08"), &["svgz"]);
    assert_says(refusal(b"RSRC\0"), &["binary Godot"]);
    assert_says(refusal(b"\x89PNG"), &["bitmap"]);
    assert_says(refusal(b"<svg>\n<g id='\xe9'/></svg>"), &["line 2, column 8", "UTF-8"]);
    assert_says(
        Drawing::open("gone.svg", &Options::new()).unwrap_err(),
        &["gone.svg: cannot read"],
    );
}

#[test]
fn a_file_over_64_mb_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    assert_says(Drawing::open(file.path(), &Options::new()).unwrap_err(), &["64 MB"]);
}

/// Files in which a path is `depth` levels below the root.
fn nested(depth: usize) -> [String; 5] {
    let wrap = |open: &str, inner: &str, close: &str, levels: usize| {
        format!("{}{inner}{}", open.repeat(levels), close.repeat(levels))
    };
    let uses: String =
        (2..depth).map(|it| format!("<use id='u{it}' href='#u{}'/>", it - 1)).collect();
    let tmx = "<objectgroup><object><polyline points='0,0 1,0'/></object></objectgroup>";
    let json = r#"{"objects": [{"polyline": [{"x": 0, "y": 0}, {"x": 1, "y": 0}]}]}"#;
    let tres = std::fs::read_to_string(fixture("bend.tres")).unwrap();
    [
        format!("<svg>{}</svg>", wrap("<g>", "<path d='M0 0H1'/>", "</g>", depth - 1)),
        format!(
            "<svg><defs><path id='u1' d='M0 0H1'/>{uses}</defs><use href='#u{}'/></svg>",
            depth - 1
        ),
        format!("<map>{}</map>", wrap("<group>", tmx, "</group>", depth - 3)),
        wrap(r#"{"layers": ["#, json, "]}", depth - 2),
        format!("{tres}list = {}", wrap("[", "", "]", depth)),
    ]
}

#[test]
fn nesting_is_read_to_256_levels_on_a_small_stack() {
    let check = || {
        for file in nested(256) {
            assert_eq!(read(&file).paths().len(), 1);
        }
        for file in nested(257).into_iter().chain(nested(50_000)) {
            assert_says(refusal(file), &["line ", "limit of 256"]);
        }
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(check).unwrap().join().unwrap();
}

/// Each level shows the one below ten times.
fn multiplied(leaf: &str, levels: usize) -> String {
    let level =
        |it| format!("<g id='g{it}'>{}</g>", format!("<use href='#g{}'/>", it - 1).repeat(10));
    let defs: String = (1..=levels).map(level).collect();
    format!("<svg><defs><g id='g0'>{leaf}</g>{defs}</defs><use href='#g{levels}'/></svg>")
}

#[test]
fn too_many_paths_or_points_are_refused() {
    let lines = |line: &str| line.repeat(100_001);
    for file in [
        lines("M0 0H1"),
        format!("<svg>{}</svg>", lines("<path d='M0 0H1'/>")),
        format!(r#"{{"layers": [{{"objects": [{}{{}}]}}]}}"#, lines(r#"{"polygon": []},"#)),
        multiplied("<path d='M0 0H1 M0 0H1'/>", 5),
    ] {
        assert_says(refusal(file), &["paths", "100,000"]);
    }
    let points = format!(
        "<map><objectgroup>{}</objectgroup></map>",
        lines("<object><point/></object>").repeat(2)
    );
    assert_says(refusal(points), &["line 1", "points", "200,000"]);
}

#[test]
fn what_multiplies_without_end_is_refused() {
    assert_eq!(read(&multiplied("<path d='M0 0H1'/>", 3)).paths().len(), 1000);
    assert_says(refusal(multiplied("<path d='M0 0H1'/>", 30)), &["`use`", "1,000,000"]);
    assert_says(refusal(multiplied("", 30)), &["`use`", "256 MB"]);
    assert_says(refusal("<svg><g id='a'><use href='#a'/></g></svg>"), &["column 6", "itself"]);

    let entity = |it| format!("<!ENTITY e{it} '{}'>", format!("&e{};", it - 1).repeat(10));
    let laughs: String = (1..=30).map(entity).collect();
    assert_says(
        refusal(format!("<!DOCTYPE svg [<!ENTITY e0 'ha'>{laughs}]><svg>&e30;</svg>")),
        &["64 MB"],
    );
    let (wide, often) = ("a".repeat(100_000), "&e;".repeat(1000));
    assert_says(
        refusal(format!("<!DOCTYPE svg [<!ENTITY e '{wide}'>]><svg id='{often}'/>")),
        &["64 MB"],
    );
    let attributes: String = (0..300).map(|it| format!(" a{it}=''")).collect();
    assert_says(refusal(format!("<svg{attributes}/>")), &["256 attributes"]);
}

#[test]
fn a_million_segments_are_read_and_one_more_is_not() {
    let file = |segments| format!("<svg><path d='M0 0h{}'/></svg>", " 1".repeat(segments));
    assert_eq!(read(&file(1_000_000)).only().unwrap().end(), [1e6, 0.0]);
    assert_says(refusal(file(1_000_001)), &["1,000,000"]);
}

#[test]
fn warnings_stop_at_a_hundred() {
    let drawing = read(&format!("<svg>{}</svg>", "<path d='x'/>".repeat(130)));
    assert_eq!(drawing.warnings().len(), 101);
    assert_eq!(drawing.warnings()[100].cause(), "and 30 more warnings");
}
