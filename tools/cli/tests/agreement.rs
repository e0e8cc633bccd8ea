//! The macros and every command give the same reading of each file in `CURVERIDE_LEVELS`, a list
//! of folders that have an `expected.json`. `info` is the reference, and the importer's own tests
//! hold that to the expected reading.
#![cfg(unix)]

mod common;
#[allow(dead_code, reason = "the editor's own tests use the rest")]
#[path = "edit/session.rs"]
mod session;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

use crate::common::Folder;
use crate::session::{Session, assert_near, xy};

/// Each prints the same table as [`table`].
const RUST_SHOW: &str = r#"
macro_rules! show {
    () => {
        for path in level::PATHS {
            println!("path {} {}\t{}", path.name, u8::from(path.hidden), path.track.length());
            path.marker_names.iter().zip(path.markers).for_each(|(name, at)| println!("marker {name}\t{at}"));
        }
        for point in level::POINTS {
            println!("point {}\t{}\t{}", point.name, point.position.x, point.position.y);
        }
        println!("end");
    };
}
"#;
const C_SHOW: &str = r#"
#include "level.c"
#include <stdio.h>
int main(void) {
    for (int i = 0; i < LEVEL_TRACK_COUNT; i++) {
        const cr_path path = level_paths[i];
        printf("path %s %d\t%f\n", path.name, path.is_hidden, cr_length(path.track) / 65536.0);
        for (unsigned j = 0; j < path.marker_count; j++)
            printf("marker %s\t%f\n", path.marker_points[j]->name, path.markers[j] / 65536.0);
    }
    for (int i = 0; i < LEVEL_POINT_COUNT; i++)
        printf("point %s\t%f\t%f\n", level_points[i].name, level_points[i].x / 65536.0, level_points[i].y / 65536.0);
}
"#;

/// What `info` says of a file.
struct Reading {
    file: PathBuf,
    paths: Vec<Value>,
    points: Vec<Value>,
    /// For each path, its constant and the line to paste for it.
    pasted: Vec<(String, String)>,
}

impl Reading {
    /// The cause of the first error on a path.
    fn error(&self) -> Option<&str> {
        Some(self.paths.iter().find_map(|it| it["error"].as_str())?.split_once(": ").unwrap().1)
    }

    fn run(&self, folder: &Folder, arguments: &str) -> Output {
        folder.command(arguments).arg(&self.file).output().unwrap()
    }
}

fn readings() -> Vec<Reading> {
    let folders = std::env::var_os("CURVERIDE_LEVELS").expect("set CURVERIDE_LEVELS");
    let files = std::env::split_paths(&folders).flat_map(|folder| {
        let expected: Value =
            serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
        let names = expected["files"].as_object().unwrap().keys();
        names.map(|name| folder.join(name).canonicalize().unwrap()).collect::<Vec<_>>()
    });
    let folder = Folder::with("");
    let read = |file: PathBuf| {
        let info = |arguments| text(&folder.command(arguments).arg(&file).output().unwrap().stdout);
        let json: Value = serde_json::from_str(&info("info --json")).unwrap();
        let [paths, points] = ["paths", "points"].map(|key| json[key].as_array().unwrap().clone());
        let pasted = info("info")
            .lines()
            .filter_map(|line| {
                Some((line.strip_prefix("static ")?.split_once(':')?.0.to_owned(), line.to_owned()))
            })
            .collect();
        Reading { file, paths, points, pasted }
    };
    let readings: Vec<_> = files.map(read).collect();
    assert!(!readings.is_empty());
    readings
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn name(item: &Value) -> &str {
    item["name"].as_str().unwrap()
}

fn markers(path: &Value) -> &[Value] {
    path["markers"].as_array().unwrap()
}

#[track_caller]
fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", text(&output.stderr));
    text(&output.stdout)
}

#[track_caller]
fn assert_refused(output: Output, cause: &str) {
    assert!(
        !output.status.success() && text(&output.stderr).contains(cause),
        "{}",
        text(&output.stderr)
    );
}

/// A line for each path, marker and point, with a tab before each number.
fn table(reading: &Reading) -> Vec<String> {
    let paths = reading.paths.iter().flat_map(|path| {
        let line =
            format!("path {} {}\t{}", name(path), u8::from(path["hidden"] == true), path["length"]);
        std::iter::once(line).chain(
            markers(path).iter().map(|it| format!("marker {}\t{}", name(it), it["distance"])),
        )
    });
    let points = reading
        .points
        .iter()
        .map(|it| format!("point {}\t{}\t{}", name(it), it["position"][0], it["position"][1]));
    paths.chain(points).collect()
}

#[track_caller]
fn assert_same_table(printed: &str, reading: &Reading) {
    let is_same = |(one, other): (&str, &str)| match (one.parse::<f64>(), other.parse::<f64>()) {
        (Ok(one), Ok(other)) => (one - other).abs() <= 2e-5,
        _ => one == other,
    };
    let wanted = table(reading);
    assert_eq!(printed.lines().count(), wanted.len(), "{}", reading.file.display());
    for (line, wanted) in printed.lines().zip(&wanted) {
        assert!(
            line.split('\t').zip(wanted.split('\t')).all(is_same),
            "{}: {line} is not {wanted}",
            reading.file.display()
        );
    }
}

/// Builds and runs a game, in the workspace's own target folder and profile.
fn run_game(source: &str) -> Output {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (macros, game) =
        (library.join("tools/macros"), Path::new(env!("CARGO_TARGET_TMPDIR")).join("agreement"));
    fs::create_dir_all(game.join("src")).unwrap();
    let manifest = format!(
        "[package]\nname = 'agreeing-game'\nedition = '2024'\n[workspace]\n\
         [profile.dev]\nopt-level = 1\ndebug = 'line-tables-only'\n\
         [profile.dev.package.agreeing-game]\nopt-level = 0\n[dependencies]\n\
         curveride = {{ path = {library:?}, default-features = false }}\n\
         curveride-macros = {{ path = {macros:?} }}\n"
    );
    fs::write(game.join("Cargo.toml"), manifest).unwrap();
    fs::write(
        game.join("src/main.rs"),
        format!("#![allow(warnings)]\nuse curveride::{{I16F16, Route, Track}};\n{source}"),
    )
    .unwrap();
    fs::copy(library.join("Cargo.lock"), game.join("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["run", "--quiet", "--offline", "--target-dir", "../.."])
        .current_dir(&game)
        .output()
        .unwrap()
}

#[test]
#[ignore = "needs CURVERIDE_LEVELS"]
fn the_macros_agree_with_info() {
    let (refused, read): (Vec<_>, Vec<_>) =
        readings().into_iter().partition(|it| it.error().is_some());
    let include =
        |it: &Reading| format!("curveride_macros::include_level!(mod level, {:?});", it.file);
    let blocks = read.iter().map(|reading| {
        let checks = reading.pasted.iter().enumerate().map(|(index, (constant, line))| {
            format!("{line} assert_eq!([level::{constant}, level::TRACKS[{index}]].map(|it| it.fingerprint()), [{constant}.fingerprint(); 2]);\n")
        });
        format!("{{ {} show!(); {} }}\n", include(reading), checks.collect::<String>())
    });
    let tables =
        printed(run_game(&format!("{RUST_SHOW}fn main() {{ {} }}", blocks.collect::<String>())));
    let tables: Vec<_> = tables.split_inclusive('\n').collect();
    let tables: Vec<_> = tables.split(|line| *line == "end\n").collect();
    assert_eq!(tables.len(), read.len() + 1);
    tables
        .iter()
        .zip(&read)
        .for_each(|(lines, reading)| assert_same_table(&lines.concat(), reading));

    let blocks: String = refused.iter().map(|it| format!("{{ {} }}\n", include(it))).collect();
    let output = run_game(&format!("fn main() {{ {blocks} }}"));
    refused.iter().for_each(|it| assert_refused(output.clone(), it.error().unwrap()));
}

#[test]
#[ignore = "needs CURVERIDE_LEVELS"]
fn export_agrees_with_info() {
    for reading in readings() {
        let folder = Folder::with("");
        let exported = reading.run(&folder, "export --name level -o .");
        if let Some(cause) = reading.error() {
            assert_refused(exported, cause);
            continue;
        }
        printed(exported);
        // C has only ASCII names.
        let constants =
            reading.pasted.iter().enumerate().filter(|(_, (constant, _))| constant.is_ascii());
        let checks = constants.map(|(index, (constant, _))| {
            format!("_Static_assert(LEVEL_{constant}_INDEX == {index}, \"\");\n")
        });
        fs::write(folder.file("main.c"), C_SHOW.to_owned() + &checks.collect::<String>()).unwrap();
        println!("{}", reading.file.display());
        printed(Command::new("cc").arg("main.c").current_dir(folder.file("")).output().unwrap());
        assert_same_table(&printed(Command::new(folder.file("a.out")).output().unwrap()), &reading);
    }
}

#[test]
#[ignore = "needs CURVERIDE_LEVELS"]
fn trace_agrees_with_info() {
    let folder = Folder::with("");
    for reading in readings() {
        for (number, path) in (1..).zip(&reading.paths) {
            let is_unique = reading.paths.iter().filter(|it| name(it) == name(path)).count() == 1;
            let choice = if is_unique && !name(path).is_empty() {
                name(path).to_owned()
            } else {
                format!("#{number}")
            };
            let mut command = folder.command("trace --speed 32767 --frames 1 --path");
            let traced = command.arg(choice).arg(&reading.file).output().unwrap();
            if let Some(error) = path["error"].as_str() {
                assert_refused(traced, error);
                continue;
            }
            let row =
                |line: &str| line.split(',').map(|it| it.parse().unwrap()).collect::<Vec<f64>>();
            let rows: Vec<_> = printed(traced).lines().skip(1).map(row).collect();
            assert_near(&path["start"], &rows[0][1..3], 1e-4);
            assert_near(&path["end"], &rows[1][1..3], 1e-4);
            assert!((path["length"].as_f64().unwrap() - rows[1][4]).abs() < 1e-4);
        }
    }
}

#[test]
#[ignore = "needs CURVERIDE_LEVELS"]
fn preview_agrees_with_info() {
    let folder = Folder::with("");
    for reading in readings().into_iter().filter(|it| !it.paths.is_empty()) {
        let previewed = reading.run(&folder, "preview --speed 99 -o out.svg");
        if let Some(cause) = reading.error() {
            assert_refused(previewed, cause);
            continue;
        }
        printed(previewed);
        let picture = fs::read_to_string(folder.file("out.svg")).unwrap();
        let picture = roxmltree::Document::parse(&picture).unwrap();
        let drawn = |tag| picture.root_element().children().filter(move |it| it.has_tag_name(tag));
        let markers: Vec<_> = reading.paths.iter().flat_map(markers).collect();
        let waypoints = reading.paths.iter().map(|it| it["waypoints"].as_array().unwrap().len());
        assert_eq!(
            ["polyline", "circle", "polygon"].map(|tag| drawn(tag).count()),
            [reading.paths.len(), waypoints.sum(), markers.len()],
            "{}",
            reading.file.display()
        );
        // The first is a caption. A label that has no room is left out.
        for label in drawn("text").skip(1).map(|it| it.text().unwrap_or_default()) {
            let label = label
                .trim_end_matches(" (hidden)")
                .trim_start_matches(|it: char| it.is_ascii_digit() || "# ".contains(it));
            let mut names = reading.paths.iter().chain(markers.iter().copied()).map(name);
            assert!(
                label.is_empty() || names.any(|it| it.contains(label)),
                "{}: {label}",
                reading.file.display()
            );
        }
    }
}

#[test]
#[ignore = "needs CURVERIDE_LEVELS"]
fn the_editor_agrees_with_info() {
    for reading in readings() {
        println!("{}", reading.file.display());
        let mut session = Session::start_on(reading.file.to_str().unwrap(), Folder::with(""), "");
        let paths = session.paths().clone();
        assert_eq!(
            paths.iter().map(name).collect::<Vec<_>>(),
            reading.paths.iter().map(name).collect::<Vec<_>>()
        );
        for (shown, path) in
            paths.iter().zip(&reading.paths).filter(|(_, it)| it["error"].is_null())
        {
            assert_near(&path["start"], &xy(&shown["shape"]["nodes"][0]["at"]), 1e-4);
            assert_eq!(shown["hidden"], path["hidden"]);
        }
        let shown = session.level["markers"].as_array().unwrap();
        assert_eq!(
            shown.iter().map(name).collect::<Vec<_>>(),
            reading.points.iter().map(name).collect::<Vec<_>>()
        );
        for (marker, point) in shown.iter().zip(&reading.points) {
            assert_near(&point["position"], &xy(&marker["at"]), 1e-4);
        }
        for (path, wanted) in paths.iter().zip(&reading.paths) {
            let own =
                shown.iter().filter(|it| it["paths"].as_array().unwrap().contains(&path["key"]));
            assert_eq!(
                own.map(name).collect::<BTreeSet<_>>(),
                markers(wanted).iter().map(name).collect()
            );
        }
    }
}
