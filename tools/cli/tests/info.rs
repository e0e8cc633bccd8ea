//! `curveride info`, and the options that all commands share.

mod common;

use common::{Folder, ROUTES};
use serde_json::{Value, json};

fn paths(json: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(json).unwrap()["paths"].as_array().unwrap().clone()
}

#[test]
fn json_describes_each_path_that_has_a_length() {
    let paths = paths(&Folder::with(ROUTES).prints("info in.svg --json"));
    let [corner, arch, rect] = &paths[..] else { panic!("{paths:?}") };
    let wanted = json!({
        "name": "corner", "closed": false, "hidden": false, "start": [0.0, 0.0], "end": [30.0, 40.0],
        "length": 70.0, "bounds": [0.0, 0.0, 30.0, 40.0], "pieces": 2, "bytes": 88,
        "waypoints": [0.0, 30.0, 70.0], "markers": [], "properties": {},
    });
    assert_eq!(corner, &wanted);
    assert!((arch["length"].as_f64().unwrap() - 438.086023).abs() < 0.06);
    assert_eq!(arch["bounds"], json!([0.0, 125.0, 400.0, 200.0]));
    assert_eq!([&rect["closed"], &rect["hidden"]], [true, true]);
}

#[test]
fn a_file_with_no_paths_is_no_error() {
    let folder = Folder::with("<svg/>");
    assert_eq!(folder.prints("info in.svg --json"), "{\"paths\":[],\"points\":[]}\n");
    assert_eq!(folder.prints("info in.svg"), "No paths.\n");
}

#[test]
fn the_table_comes_with_lines_to_paste() {
    let folder = Folder::with(
        r#"<svg><path id='a "b"' d="M0 0H5"/><path id="x" d="M0 0H10 M0 0V100"/></svg>"#,
    );
    let wanted = r#"#  name   length  pieces  ROM bytes
1  a "b"   10.00       1         56
2  x       20.00       1         56
3  x      200.00       1         56

path 1 a "b"  id:a "b"
  waypoints at 0.00, 10.00

path 2 x  id:x
  waypoints at 0.00, 20.00

path 3 x  id:x
  waypoints at 0.00, 200.00

static A_B: Track<'static, I16F16> = curveride_macros::include_track!("in.svg", "a \"b\"", scale = 2);
static X_1: Track<'static, I16F16> = curveride_macros::include_track!("in.svg", 2, scale = 2);
static X_2: Track<'static, I16F16> = curveride_macros::include_track!("in.svg", 3, scale = 2);
curveride_macros::include_level!(pub mod level, "in.svg", scale = 2);
"#;
    assert_eq!(folder.prints("info in.svg --scale 2"), wanted);
    let options = "--smooth chordal --fit 240x160 --tolerance 1/4 --fewest-pieces";
    let line = r#"track!("M0,0H5V5", smooth = chordal, fit = (240, 160), tolerance = 0.25, fewest_pieces);"#;
    assert!(folder.prints(&format!("info --data M0,0H5V5 {options}")).contains(line));
}

#[test]
fn a_curved_paths_line_keeps_smooth_only_where_it_moves_the_fit() {
    let table = |options| {
        Folder::with(ROUTES).run(&format!("info in.svg --smooth uniform {options}")).stdout
    };
    assert!(table("").contains(r#""arch");"#));
    assert!(table("--fit 9x9").contains(r#""arch", smooth = uniform, fit = (9, 9));"#));
}

#[test]
fn a_path_is_chosen_by_name_before_number() {
    let folder = Folder::with(ROUTES);
    for (choice, name) in [("arch", "arch"), ("2", "arch"), ("1", "1"), ("#1", "corner")] {
        let paths = paths(&folder.prints(&format!("info in.svg --json --path {choice}")));
        assert_eq!(paths.iter().map(|path| &path["name"]).collect::<Vec<_>>(), [name]);
    }
    folder.refuses("info in.svg --path ark", "2  \"arch\"");
    folder.refuses("info in.svg --path 9", "2  \"arch\"");
}

#[test]
fn the_options_reach_the_path() {
    let folder = Folder::with(
        r#"<svg width="200" viewBox="0 0 100 100"><rect width="100" height="100"/></svg>"#,
    );
    for (options, wanted) in [
        ("", 800.0),
        ("--user-units", 400.0),
        ("--fit 30x10", 40.0),
        ("--user-units --smooth uniform", 420.379686),
    ] {
        let paths = paths(&folder.prints(&format!("info in.svg --json {options}")));
        assert!((paths[0]["length"].as_f64().unwrap() - wanted).abs() < 0.1, "{options}");
    }
}

#[test]
fn a_path_that_cannot_be_baked_does_not_lose_the_others() {
    let folder =
        Folder::with(r#"<svg><path id="far" d="M0 0H100000"/><path id="near" d="M0 0H5"/></svg>"#);
    let run = folder.run("info in.svg --json");
    assert!(!run.succeeded && run.stderr.contains("a scale of 0.32 would fit"), "{}", run.stderr);
    let paths = paths(&run.stdout);
    assert_eq!([&paths[0]["length"], &paths[0]["pieces"]], [&json!(1e5), &Value::Null]);
    assert_eq!(paths[1]["pieces"], 1);
    let table = folder.run("info in.svg").stdout;
    assert!(table.contains("cannot be baked") && table.contains("NEAR") && !table.contains("FAR"));
}

#[test]
fn warnings_go_to_stderr_and_are_no_failure() {
    let run = Folder::with("<svg>\n<path d='M0 0H5 L'/></svg>").run("info in.svg --json");
    assert!(run.succeeded && run.stderr.starts_with("warning: in.svg:2:18: "), "{}", run.stderr);
    assert_eq!(paths(&run.stdout).len(), 1);
}

#[test]
fn mistakes_are_errors() {
    let folder = Folder::with("<svg>\n<g></svg>");
    folder.refuses("info in.svg", "in.svg:2:4: bad XML");
    folder.refuses("info gone.svg", "gone.svg: cannot read");
    folder.refuses("info", "--data");
    folder.refuses("info in.svg --data M0,0H5", "cannot be used with");
    folder.refuses("info --data nonsense", "bad path data");
    folder.refuses("info --data M0,0H5 --scale -1", "above 0");
    folder.refuses("info --data M0,0H5 --fit 240", "240x160");
    for command in ["info", "trace", "preview"] {
        assert!(folder.prints(&format!("{command} --help")).contains("--smooth"));
    }
}
