//! The macros and every command read each file of a corpus as `info` does.
//!
//! `CURVERIDE_LEVELS` lists the folders, as it does for the importer's corpus test.

mod common;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::Folder;
use serde_json::Value;

/// What `info` says of a file.
struct Reading {
    file: PathBuf,
    paths: Vec<Value>,
    /// Each path's constant, from the lines to paste.
    constants: Vec<String>,
}

#[test]
#[ignore = "needs CURVERIDE_LEVELS"]
fn every_tool_reads_each_file_alike() {
    let folders = std::env::var_os("CURVERIDE_LEVELS").expect("set CURVERIDE_LEVELS");
    let mut readings = Vec::new();
    for folder in std::env::split_paths(&folders) {
        let expected = fs::read(folder.join("expected.json")).unwrap();
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        for file in expected["files"].as_object().unwrap().keys() {
            readings.extend(compare_commands(folder.join(file).canonicalize().unwrap()));
        }
    }
    assert!(!readings.is_empty());
    compare_macros(&readings);
}

/// Gives nothing for a file that `info` refuses, as the others must then.
fn compare_commands(file: PathBuf) -> Option<Reading> {
    println!("{}", file.display());
    let folder = Folder::with("");
    let run = |arguments: &str| {
        let output = folder.command(arguments).arg(&file).output().unwrap();
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    };
    let (info, exported) = (run("info --json"), run("export -o . --name level"));
    assert_eq!(info.is_some(), exported.is_some());
    let info: Value = serde_json::from_str(&info?).unwrap();
    let paths = info["paths"].as_array().unwrap().clone();
    let table = run("info").unwrap();
    let constants = table.lines().filter_map(|it| it.strip_prefix("static ")?.split(':').next());
    let constants: Vec<_> = constants.map(str::to_owned).collect();
    assert_eq!(constants.len(), paths.len());

    let header = fs::read_to_string(folder.file("level.h")).unwrap();
    for (index, (path, constant)) in paths.iter().zip(&constants).enumerate() {
        let markers = path["markers"].as_array().unwrap().len();
        // C spells other letters by their numbers.
        for line in [format!("INDEX {index}"), format!("MARKER_COUNT {markers}")] {
            let line = format!("#define LEVEL_{constant}_{line}\n");
            assert!(!constant.is_ascii() || header.contains(&line), "{line} is not in {header}");
        }
    }
    let names: Vec<_> = paths.iter().map(|path| path["name"].clone()).collect();
    assert_eq!(names_in_editor(&folder, &file), names);
    if let Some(last) = paths.last() {
        let trace = run(&format!("trace --speed 32767 --path #{}", paths.len())).unwrap();
        let length: f64 = trace.trim_end().rsplit(',').next().unwrap().parse().unwrap();
        assert!((length - last["length"].as_f64().unwrap()).abs() < 1e-4);
        run("preview --speed 99 -o out.svg").unwrap();
        let preview = fs::read_to_string(folder.file("out.svg")).unwrap();
        assert_eq!(preview.matches("<polyline").count(), paths.len());
    }
    Some(Reading { file, paths, constants })
}

fn names_in_editor(folder: &Folder, file: &Path) -> Vec<Value> {
    let mut command = folder.command("edit --no-open");
    let mut server =
        command.arg(file).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let address = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let answer = agent
        .get(format!("{address}api/open"))
        .call()
        .and_then(|mut it| it.body_mut().read_to_string());
    server.kill().unwrap();
    server.wait().unwrap();
    let opened: Value = serde_json::from_str(&answer.unwrap()).unwrap();
    opened["level"]["paths"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect()
}

/// Builds and runs a game that includes every file, and asserts what `info` said of each path.
fn compare_macros(readings: &[Reading]) {
    let (mut levels, mut checks) = (String::new(), String::new());
    for (number, Reading { file, paths, constants }) in readings.iter().enumerate() {
        levels += &format!("curveride_macros::include_level!(mod m{number}, {file:?});\n");
        checks += &format!("assert_eq!(m{number}::PATHS.len(), {});\n", paths.len());
        for (index, (path, constant)) in paths.iter().zip(constants).enumerate() {
            let markers = path["markers"].as_array().unwrap().iter();
            let markers =
                markers.map(|it| (it["name"].as_str().unwrap(), it["distance"].as_f64().unwrap()));
            checks += &format!(
                "check!(m{number}::PATHS[{index}], m{number}::{constant}, {:?}, {:?}, &{:?});\n",
                path["name"].as_str().unwrap(),
                path["length"].as_f64().unwrap(),
                markers.collect::<Vec<_>>(),
            );
        }
    }
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let game = Path::new(env!("CARGO_TARGET_TMPDIR")).join("agreement");
    fs::create_dir_all(game.join("src")).unwrap();
    let manifest = format!(
        "[package]\nname = 'agreement'\nedition = '2024'\n[workspace]\n\
         [profile.dev]\nopt-level = 1\ndebug = 'line-tables-only'\n[dependencies]\n\
         curveride = {{ path = {library:?}, default-features = false }}\n\
         curveride-macros = {{ path = {:?} }}\n",
        library.join("tools/macros")
    );
    fs::write(game.join("Cargo.toml"), manifest).unwrap();
    fs::write(game.join("src/main.rs"), format!("{GAME}{levels}fn main() {{\n{checks}}}")).unwrap();
    fs::copy(library.join("Cargo.lock"), game.join("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    // In the workspace's own target folder and profile, the dependencies are already built.
    cargo.args(["run", "--quiet", "--offline", "--target-dir", "../.."]).current_dir(&game);
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

const GAME: &str = r#"#![allow(deprecated)]
use curveride::{I16F16, Track};

macro_rules! check {
    ($path:expr, $($wanted:expr),*) => {
        check(($path.name, $path.marker_names, $path.markers), &$($wanted),*)
    };
}

#[track_caller]
#[inline(never)]
fn check(got: (&str, &[&str], &[I16F16]), track: &Track<I16F16>, name: &str, length: f64, markers: &[(&str, f64)]) {
    let (names, distances): (Vec<_>, Vec<_>) = markers.iter().map(|it| (it.0, I16F16::from_num(it.1))).unzip();
    assert_eq!((got, track.length()), ((name, &names[..], &distances[..]), I16F16::from_num(length)));
}
"#;
