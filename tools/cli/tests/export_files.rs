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
fn a_current_file_is_left_alone_and_one_older_than_its_drawing_is_not() {
    let folder = Folder::with(LINE);
    folder.prints("export in.svg -o gen");
    for (drawing_age, is_rewritten) in [(3, false), (1, true)] {
        set_age(&folder, "in.svg", drawing_age);
        set_age(&folder, "gen/in.h", 2);
        let before = modified(&folder, "gen/in.h");
        folder.prints("export in.svg -o gen");
        assert_eq!(modified(&folder, "gen/in.h") > before, is_rewritten);
    }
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
fn it_replaces_neither_a_users_source_nor_the_player() {
    let folder = Folder::with(LINE);
    fs::write(folder.file("in.c"), "int main;").unwrap();
    folder.refuses("export in.svg -o .", "in.c was not written by `curveride export`");
    assert_eq!(fs::read_to_string(folder.file("in.c")).unwrap(), "int main;");
    folder.refuses("export in.svg -o gen --name Curveride", "would replace curveride.h");
    folder.refuses("export in.svg -o in.c", "cannot create the folder in.c");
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
