//! How `curveride export` treats the files in its folder, and what it tells `make`.
#![cfg(unix)]

mod common;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

use common::Folder;

const LINE: &str = r#"<svg><path id="a" d="M0 0 H10"/></svg>"#;

fn contents(folder: &Folder) -> BTreeMap<String, Option<Vec<u8>>> {
    let entries = fs::read_dir(folder.file("gen")).unwrap().map(Result::unwrap);
    entries.map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).ok())).collect()
}

fn modified(folder: &Folder, file: &str) -> SystemTime {
    folder.file(file).metadata().unwrap().modified().unwrap()
}

fn set_age(folder: &Folder, file: &str, hours: u64) {
    let time = SystemTime::now() - Duration::from_secs(3600 * hours);
    File::open(folder.file(file)).unwrap().set_modified(time).unwrap();
}

#[test]
fn every_run_writes_the_same_four_files() {
    let [one, other] = [(); 2].map(|()| {
        let folder = Folder::with(common::ROUTES);
        assert!(folder.run("export in.svg -o gen").succeeded);
        contents(&folder)
    });
    assert!(one == other);
    assert!(one.keys().eq(["curveride.h", "in.c", "in.export.d", "in.h"]));
}

#[test]
fn a_current_file_is_left_alone_and_a_source_older_than_its_drawing_is_not() {
    let folder = Folder::with(LINE);
    folder.prints("export in.svg -o gen");
    for (drawing_age, is_rewritten) in [(3, false), (1, true)] {
        set_age(&folder, "in.svg", drawing_age);
        set_age(&folder, "gen/in.c", 2);
        let before = modified(&folder, "gen/in.c");
        folder.prints("export in.svg -o gen");
        assert_eq!(modified(&folder, "gen/in.c") > before, is_rewritten);
    }
}

#[test]
fn reshaping_a_path_rebuilds_the_level_and_not_the_game() {
    let folder = Folder::with(LINE);
    let program = env!("CARGO_BIN_EXE_curveride");
    let rules = format!(
        "game.o: gen/in.h\n\ttouch $@\n\
         gen/in.c: in.svg\n\t'{program}' export in.svg -o gen\n\
         gen/in.h: gen/in.c ;\n-include gen/in.export.d\n"
    );
    fs::write(folder.file("Makefile"), rules).unwrap();
    let rebuilds_game = |drawing: &str| {
        fs::write(folder.file("in.svg"), drawing).unwrap();
        let make = Command::new("make").current_dir(folder.file("")).output().unwrap();
        let printed = String::from_utf8(make.stdout).unwrap();
        assert!(make.status.success() && printed.contains("1 track"), "{printed}");
        ["gen/in.c", "gen/in.h"].into_iter().for_each(|file| set_age(&folder, file, 2));
        set_age(&folder, "game.o", 1);
        printed.contains("touch game.o")
    };
    assert!(rebuilds_game(LINE));
    assert!(!rebuilds_game(&LINE.replace("H10", "H20 V5")));
    assert!(rebuilds_game(&LINE.replace("\"a\"", "\"b\"")));
}

#[test]
fn a_failed_run_changes_nothing() {
    let folder = Folder::with(LINE);
    folder.prints("export in.svg -o gen");
    let before = contents(&folder);
    let far_point = r#"<svg><path id="a" d="M0 0 H9"/><circle id="far" cx="4e4" r="1"/></svg>"#;
    let too_long = r#"<svg><path id="a" d="M-30000 0 H30000"/></svg>"#;
    for (drawing, cause) in
        [("<svg><path", "in.svg"), (too_long, "path \"a\""), (far_point, "point \"far\"")]
    {
        fs::write(folder.file("in.svg"), drawing).unwrap();
        folder.refuses("export in.svg -o gen --path a", cause);
        assert!(contents(&folder) == before);
    }

    // The source is the last to be written.
    fs::write(folder.file("in.svg"), LINE.replace("10", "20")).unwrap();
    fs::remove_file(folder.file("gen/in.c")).unwrap();
    fs::create_dir(folder.file("gen/in.c")).unwrap();
    let before = contents(&folder);
    folder.refuses("export in.svg -o gen", "cannot write gen/in.c");
    assert!(contents(&folder) == before);
}

#[test]
fn it_replaces_no_file_of_the_users() {
    for file in ["in.c", "in.h", "curveride.h", "in.export.d"] {
        for text in ["/* Mine. */\n", "in.c in.h: in.svg\n\tmy-export\n"] {
            let folder = Folder::with(LINE);
            fs::write(folder.file(file), text).unwrap();
            folder.refuses("export in.svg -o .", &format!("{file} was not written by"));
            assert_eq!(fs::read_to_string(folder.file(file)).unwrap(), text);
            assert_eq!(fs::read_dir(folder.file("")).unwrap().count(), 2);
        }
    }
    let folder = Folder::with(LINE);
    folder.refuses("export in.svg -o gen --name Curveride", "would replace curveride.h");
    folder.refuses("export in.svg -o in.svg", "cannot create the folder in.svg");
}

/// The folder has a second drawing, `other/in.svg`.
fn with_two_drawings() -> Folder {
    let folder = Folder::with(LINE);
    fs::create_dir(folder.file("other")).unwrap();
    fs::write(folder.file("other/in.svg"), LINE.replace("10", "20")).unwrap();
    folder
}

#[test]
fn another_drawings_export_stays_while_that_drawing_exists() {
    let folder = with_two_drawings();
    folder.prints("export in.svg -o gen");
    let before = contents(&folder);
    folder.refuses("export other/in.svg -o gen", "gen/in.c is the export of another drawing");
    folder.refuses("export --data M0,0H3 --name in -o gen", "another drawing");
    assert!(contents(&folder) == before);

    let mut from_elsewhere = folder.command("export ../in.svg -o ../gen");
    assert!(from_elsewhere.current_dir(folder.file("other")).output().unwrap().status.success());
    fs::remove_file(folder.file("in.svg")).unwrap();
    folder.prints("export other/in.svg -o gen");
}

#[test]
fn a_copy_of_a_project_exports_its_own_drawing() {
    let (original, copy) = (Folder::with(LINE), Folder::with(LINE));
    let mut export = original.command("export -o gen");
    assert!(export.arg(original.file("in.svg")).output().unwrap().status.success());
    fs::rename(original.file("gen"), copy.file("gen")).unwrap();
    copy.prints("export in.svg -o gen");
}

#[test]
fn what_the_first_release_wrote_is_an_export_too() {
    let folder = with_two_drawings();
    let banner = "/* Written by `curveride export`. Edit the drawing, not this file. */\n";
    let opening =
        "/* curveride.h: moves sprites along the tracks that `curveride export` writes.\n *\n";
    let rule = "gen/in.c gen/in.h: in.svg a\\ b.css\nin.svg:\na\\ b.css:\n";
    fs::create_dir(folder.file("gen")).unwrap();
    for (file, text) in
        [("in.c", banner), ("in.h", banner), ("curveride.h", opening), ("in.export.d", rule)]
    {
        fs::write(folder.file("gen").join(file), text).unwrap();
    }
    folder.refuses("export other/in.svg -o gen", "another drawing");
    folder.prints("export in.svg -o gen");
}

#[test]
fn make_exports_again_when_a_template_changes() {
    for template in ["plain.tx", "a b#$.tx", "é;=%:(1)[x].tx"] {
        let folder = Folder::with("");
        let object = r#"<template><object><polyline points="0,0 9,0"/></object></template>"#;
        let map = format!(
            r#"<map orientation="orthogonal"><objectgroup><object id="1" x="0" y="0" template="./{template}"/></objectgroup></map>"#
        );
        fs::write(folder.file(template), object).unwrap();
        fs::write(folder.file("map.tmx"), map).unwrap();
        fs::write(folder.file("Makefile"), "gen/map.c:\n\tfalse\ninclude gen/map.export.d\n")
            .unwrap();
        folder.prints("export map.tmx -o gen");
        let make_question = || {
            let mut make = Command::new("make");
            make.arg("--question").current_dir(folder.file(""));
            make.status().expect("make is installed").code()
        };
        let (up_to_date, stale) = (Some(0), Some(1));
        set_age(&folder, "map.tmx", 3);
        set_age(&folder, template, 3);
        set_age(&folder, "gen/map.c", 2);
        assert_eq!(make_question(), up_to_date, "{template}");
        set_age(&folder, template, 1);
        assert_eq!(make_question(), stale, "{template}");
        fs::remove_file(folder.file(template)).unwrap();
        assert_eq!(make_question(), stale, "{template}");
    }
}
