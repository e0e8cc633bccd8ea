//! Round trips of SVG files from real editors, in the `svg` folder of `CURVERIDE_CORPUS`.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::session::{Session, assert_near, shape};

const MOVE: [f64; 2] = [3.0, -2.5];

#[test]
#[ignore = "needs CURVERIDE_CORPUS"]
fn every_svg_makes_the_round_trip() {
    let corpus = PathBuf::from(std::env::var_os("CURVERIDE_CORPUS").expect("set CURVERIDE_CORPUS"));
    let (mut files, mut moved, mut locked) = (0, 0, 0);
    for entry in corpus.join("svg").read_dir().unwrap().map(Result::unwrap) {
        println!("{}", entry.path().display());
        let original = std::fs::read(entry.path()).unwrap();
        let mut session = Session::of(&original);
        let before = session.info()["paths"].as_array().unwrap().clone();
        for index in 0..session.paths().len() {
            if session.paths()[index]["locked"].is_null() {
                move_one_path(&mut session, index, &original, &before);
                moved += 1;
            } else {
                locked += 1;
            }
        }
        add_a_path(&mut session, &before);
        session.level = session.file["level"].clone();
        session.save();
        assert!(session.bytes() == original, "an unchanged level must give the same bytes");
        files += 1;
    }
    println!("{files} files: {moved} paths moved, {locked} locked");
    assert!(moved > locked);
}

fn move_one_path(session: &mut Session, index: usize, original: &[u8], before: &[Value]) {
    session.move_path(index, MOVE);
    session.save();
    let origin = session.paths()[index]["origin"].as_u64().unwrap() as usize;
    let mut after = session.info()["paths"].as_array().unwrap().clone();
    let (old, new) =
        (&before[origin], std::mem::replace(&mut after[origin], before[origin].clone()));
    let bounds = [0, 1, 2, 3].map(|side| old["bounds"][side].as_f64().unwrap() + MOVE[side % 2]);
    assert_near(&new["bounds"], &bounds, 0.02);
    let length = old["length"].as_f64().unwrap();
    assert_near(&json!([new["length"]]), &[length], 0.05 + length * 0.0005);
    assert_eq!(
        [&new["name"], &new["closed"], &new["hidden"]],
        [&old["name"], &old["closed"], &old["hidden"]]
    );
    assert_eq!(geometry(&after), geometry(before));

    // What differs lies inside one element's own tags.
    let saved = session.bytes();
    let same_start = original.iter().zip(&saved).take_while(|(a, b)| a == b).count();
    let rest = original[same_start..].iter().rev();
    let same_end = rest.zip(saved.iter().rev()).take_while(|(a, b)| a == b).count();
    let changed = String::from_utf8_lossy(&original[same_start..original.len() - same_end]);
    if let Some((start_tag, rest)) = changed.split_once('>') {
        let (children, _) = rest.rsplit_once("</").expect("the change ends in an end tag");
        assert!(!start_tag.contains('<') && String::from_utf8_lossy(&saved).contains(children));
    }
    session.level = session.file["level"].clone();
}

fn add_a_path(session: &mut Session, before: &[Value]) {
    let key = session
        .add_path("added path", shape("spline", &[[10.0, 10.0], [40.0, 50.0], [90.0, 20.0]]));
    session.add_marker("added", [40.0, 50.0], &[key]);
    session.save();
    let after = session.info()["paths"].as_array().unwrap().clone();
    let (added, others): (Vec<_>, Vec<_>) =
        after.into_iter().partition(|it| it["name"] == "added path");
    assert_eq!(geometry(&others), geometry(before));
    assert_near(&added[0]["end"], &[90.0, 20.0], 1e-5);
    assert!(added[0]["markers"].as_array().unwrap().iter().any(|it| it["name"] == "added"));
}

/// Leaves out the markers, which come and go as their neighbours move.
fn geometry(paths: &[Value]) -> Vec<[&Value; 5]> {
    paths
        .iter()
        .map(|path| ["name", "start", "bounds", "waypoints", "pieces"].map(|key| &path[key]))
        .collect()
}
