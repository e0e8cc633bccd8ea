//! A stage in `trace`, `info` and `preview`.

mod common;

use std::fs;

use common::Folder;
use serde_json::{Value, json};

const STAGE: &str = r#"<svg>
  <path id='a "b"' data-start="2" data-ships="2" data-spacing="3" data-speed="10" data-mirror-x="50" d="M0 0H40"/>
  <circle id="fire" cx="20" r="1"/>
  <path id="enter" data-start="0" data-frames="5" data-then="ring" d="M0 50H10"/>
  <path id="ring" data-speed="4" data-mode="loop" d="M0 90h10v10h-10z"/>
</svg>"#;

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_trace_has_a_line_for_each_ship_on_each_frame() {
    let folder = Folder::with(STAGE);
    let trace = folder.prints("trace in.svg --stage --frames 4");
    let twin = r#"{"frame":4,"path":"a \"b\"","twin":true,"ship":0,"x":80,"y":0,"heading":180,"markers":["fire"],"finished":false}"#;
    assert_eq!(trace.lines().nth_back(1), Some(twin));
    assert_eq!(lines(&trace).len(), 5 + 2 * 3);
    assert_eq!(lines(&folder.prints("trace in.svg --stage")).last().unwrap()["frame"], 15);
    let chosen = lines(&folder.prints("trace in.svg --stage --path enter"));
    assert!(chosen.len() == 16 && chosen.iter().all(|it| it["path"] == "enter"));
    folder.refuses("trace in.svg --stage --speed 2", "cannot be used with");
    folder.refuses("trace in.svg", "--speed");
}

#[test]
fn info_has_each_flights_frames_and_each_waves_times() {
    let folder = Folder::with(STAGE);
    let table = r#"
#  flight  frames  ships  appear on  finished on
1  a "b"        4  2 x 2     2 to 5       6 to 9
2  enter       15      1          0        never  then ring, loop
3  ring        10      -          -            -  loop
Ships alive at the peak: 5
"#;
    let text = folder.prints("info in.svg");
    assert!(text.contains(table) && text.contains(r#""in.svg", stage);"#), "{text}");
    let stage = &lines(&folder.prints("info in.svg --json"))[0]["stage"];
    let wave = json!({"ships": 2, "twins": true, "start": 2, "last_start": 5, "end": 9});
    assert_eq!((&stage["peak"], &stage["flights"][0]["wave"]), (&json!(5), &wave));
}

#[test]
fn a_layer_is_chosen_by_its_name_as_in_the_macro() {
    let folder = Folder::with(
        &STAGE
            .replace("<path id=\"enter", "<g id='boss'><path id=\"enter")
            .replace("</svg>", "</g></svg>"),
    );
    let text = folder.prints("info in.svg --path boss");
    assert!(
        text.contains("peak: 1") && text.ends_with("\"in.svg\", \"boss\", stage);\n"),
        "{text}"
    );
}

#[test]
fn a_mistake_is_an_error_only_where_a_stage_is_asked_for() {
    let own = Folder::with("<svg>\n<path id='a' data-speed='fast' d='M0 0H9'/></svg>");
    assert!(!own.prints("info in.svg").contains("mistake"));
    own.prints("preview in.svg -o out.svg");
    let mistake = r#"in.svg:2: path "a" has a mistake: property "speed" is "fast""#;
    own.refuses("trace in.svg --stage", mistake);
    let run = own.run("info in.svg --stage");
    assert!(!run.succeeded && run.stderr.contains(mistake), "{}", run.stderr);

    let meant =
        Folder::with("<svg>\n<path id='a' data-speed='fast' data-start='0' d='M0 0H9'/></svg>");
    assert!(meant.prints("info in.svg").contains(mistake));
    assert!(meant.run("preview in.svg -o out.svg").stderr.contains(mistake));
}

#[test]
fn a_preview_plays_the_stage_unless_it_is_given_a_speed() {
    let folder = Folder::with(STAGE);
    let ships = |options: &str| {
        folder.prints(&format!("preview in.svg -o out.svg {options}"));
        fs::read_to_string(folder.file("out.svg")).unwrap().matches(r#"type="rotate""#).count()
    };
    assert_eq!([ships(""), ships("--speed 2")], [5, 3]);
}

#[test]
fn the_manual_shows_what_its_stage_prints() {
    let page = fs::read_to_string("../../docs/stage.md").unwrap();
    let block = |kind: &str| {
        page.split(&format!("```{kind}\n")).nth(1).unwrap().split("```").next().unwrap()
    };
    let folder = Folder::with(block("xml"));
    assert!(folder.prints("info in.svg").contains(block("text")));
    assert!(folder.prints("trace in.svg --stage --frames 0").contains(block("json")));
}

/// Each `.svg` of the folder has a `.jsonl` beside it, from a model in `f64`.
#[test]
#[ignore = "needs CURVERIDE_STAGES"]
fn every_stage_gives_the_models_trace() {
    let folder = std::env::var_os("CURVERIDE_STAGES").expect("set CURVERIDE_STAGES to a folder");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|it| it.extension().is_some_and(|it| it == "svg")).collect();
    assert!(!files.is_empty());
    for file in files {
        let wanted = lines(&fs::read_to_string(file.with_extension("jsonl")).unwrap());
        let command = format!("trace in.svg --stage --frames {}", wanted.last().unwrap()["frame"]);
        let got = lines(&Folder::with(&fs::read_to_string(&file).unwrap()).prints(&command));
        assert_eq!(got.len(), wanted.len(), "{file:?}");
        for (got, wanted) in got.iter().zip(&wanted) {
            let exact = ["frame", "path", "twin", "ship", "markers", "finished"];
            let off = |key: &str| Some((got[key].as_f64()? - wanted[key].as_f64()?).abs());
            let is_right = exact.iter().all(|key| got[key] == wanted[key])
                && off("x").unwrap().hypot(off("y").unwrap()) <= 0.5
                && off("heading").is_none_or(|off| off.min(360.0 - off) <= 4.0);
            assert!(is_right, "{file:?} gives {got}, not {wanted}");
        }
    }
}
