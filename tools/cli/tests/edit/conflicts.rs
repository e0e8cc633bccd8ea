//! The file on disk: who else writes it, and what happens when it cannot be written.

use serde_json::json;
use ureq::http::Request;

use crate::common::{Folder, ROUTES};
use crate::session::{Session, send, shape, svg};

#[test]
fn a_file_that_changed_is_replaced_only_when_asked() {
    let mut session = Session::of(ROUTES);
    assert_eq!(session.call("revision", json!({})), session.disk);
    let theirs = svg(r#"<path d="M 0 0 H 9"/>"#);
    std::fs::write(session.folder.file("in.svg"), &theirs).unwrap();

    session.move_path(0, [1.0, 0.0]);
    let answer = session.try_save().unwrap();
    assert_eq!(answer["isSaved"], false);
    assert_eq!(session.bytes(), theirs.as_bytes());
    assert_eq!(session.call("revision", json!({})), answer["revision"]);

    session.disk = answer["revision"].clone();
    assert!(session.save().contains(r#"id="arch""#));
}

#[test]
fn a_new_file_is_made_at_the_first_save_unless_someone_else_made_it() {
    let mut session = Session::of_new_file();
    let file = session.folder.file("in.svg");
    assert!(session.file["isNew"] == true && !file.exists());
    session.add_path("line", shape("corner", &[[0.0, 0.0], [3.0, 4.0]]));

    std::fs::write(&file, ROUTES).unwrap();
    assert_eq!(session.try_save().unwrap()["isSaved"], false);
    std::fs::remove_file(&file).unwrap();
    session.save();
    assert_eq!(session.info()["paths"][0]["length"], 5.0);
    assert_eq!(file.parent().unwrap().read_dir().unwrap().count(), 1);
}

#[test]
fn a_read_only_file_stays_as_it_is() {
    let mut session = Session::of(ROUTES);
    let file = session.folder.file("in.svg");
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&file, permissions).unwrap();
    session.open();
    assert_eq!(session.file["isReadOnly"], true);
    session.move_path(0, [1.0, 0.0]);
    assert_eq!(session.try_save().unwrap_err(), "in.svg is read-only");
    assert_eq!(session.bytes(), ROUTES.as_bytes());
}

const MAP: &str = r#"<map orientation="orthogonal" tilewidth="8" tileheight="8">
  <objectgroup><object id="1" name="patrol" x="0" y="0" template="patrol.tx"/></objectgroup></map>"#;

#[test]
fn other_formats_are_only_watched_and_their_templates_too() {
    let folder = Folder::with(MAP);
    let template = folder.file("patrol.tx");
    let write_template = |points: &str| {
        let text =
            format!(r#"<template><object><polyline points="{points}"/></object></template>"#);
        std::fs::write(&template, text).unwrap();
    };
    write_template("0,0 30,40");
    let mut session = Session::start(folder, "");
    assert_eq!(session.paths()[0]["name"], "patrol");
    assert!(session.try_save().unwrap_err().contains("Only SVG files"));

    assert_eq!(session.call("revision", json!({})), session.disk);
    write_template("0,0 60,80");
    assert_ne!(session.call("revision", json!({})), session.disk);
}

#[test]
fn a_template_that_was_missing_is_followed_again() {
    let folder =
        Folder::with(MAP.replace("template=", "width=\"9\" height=\"9\" template=").as_str());
    let template = folder.file("patrol.tx");
    let write_template = || std::fs::write(&template, "<template><object/></template>").unwrap();
    write_template();
    let mut session = Session::start(folder, "");
    std::fs::remove_file(&template).unwrap();
    session.open();
    assert_eq!(session.call("revision", json!({})), session.disk);
    write_template();
    assert_ne!(session.call("revision", json!({})), session.disk);
}

#[test]
fn a_map_that_has_gone_is_not_taken_for_a_new_drawing() {
    let folder = Folder::with("");
    std::fs::write(folder.file("in.tmx"), MAP).unwrap();
    let session = Session::start_on("in.tmx", folder, "");
    std::fs::remove_file(session.folder.file("in.tmx")).unwrap();
    let (status, cause) = send(Request::get(format!("{}api/open", session.address)), "");
    assert!(status == 422 && cause.contains("in.tmx"), "{cause}");
}

#[test]
fn a_version_that_the_server_has_dropped_is_taken_back() {
    let mut session = Session::of(ROUTES.replace("corner", "é"));
    let (file, level) = (session.file.clone(), session.level.clone());
    for _ in 0..17 {
        session.move_path(0, [1.0, 0.0]);
        session.save();
        session.open();
    }
    (session.file, session.level) = (file, level);
    assert!(session.try_save().unwrap_err().contains("no longer held"));
    assert!(session.try_call("hold", json!(ROUTES)).is_err());
    session.call("hold", session.file["source"].clone());
    assert_eq!(session.save(), ROUTES.replace("corner", "é"));
}

#[test]
fn options_that_change_the_shapes_allow_only_watching() {
    let session = Session::with_options(ROUTES, "--scale 2");
    assert!(session.file["watchOnly"].as_str().unwrap().contains("--scale"));
    assert!(session.try_save().is_err());
}
