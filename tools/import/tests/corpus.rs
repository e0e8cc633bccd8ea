//! Files as editors saved them, against readings worked out without this crate.
//!
//! They belong to their authors and are not in this repository. To run this, set `CURVERIDE_LEVELS`
//! to folders that have an `expected.json`, listed as in `PATH`, and pass `--ignored`.
//!
//! Under `files`, that has each file's paths, or an object with `paths` and any of these: `points`;
//! `choose`, a name or a filter; `warns`, a word of a warning; and `or_refused`, if an error is right too.
#![cfg(feature = "files")]

use curveride::{I16F16, Route};
use curveride_import::{Diagnostic, Drawing, Options, Path, Point};
use serde_json::{Value, json};

#[test]
#[ignore = "needs CURVERIDE_LEVELS"]
fn every_file_gives_the_expected_reading() {
    let folders = std::env::var_os("CURVERIDE_LEVELS").expect("set CURVERIDE_LEVELS");
    let mut faults = Vec::new();
    for folder in std::env::split_paths(&folders) {
        let expected = std::fs::read(folder.join("expected.json")).unwrap();
        let expected: Value = serde_json::from_slice(&expected).unwrap();
        let files = expected["files"].as_object().unwrap();
        assert!(!files.is_empty());
        for (file, wanted) in files {
            let wanted = if wanted.is_array() { &json!({ "paths": wanted }) } else { wanted };
            let found = match differences(&folder.join(file), wanted) {
                Ok(found) => found,
                Err(error) if wanted["or_refused"] == true && error.line().is_some() => Vec::new(),
                Err(error) => vec![error.to_string()],
            };
            faults.extend(found.iter().map(|fault| format!("{file}: {fault}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn differences(file: &std::path::Path, wanted: &Value) -> Result<Vec<String>, Diagnostic> {
    let drawing = Drawing::open(file, &Options::new())?;
    let paths = match wanted["choose"].as_str() {
        Some(choice) => drawing.select(choice)?,
        None => drawing.paths().iter().collect(),
    };
    let mut paths = paths.into_iter().map(path_reading).collect::<Result<Vec<_>, _>>()?;
    let mut wanted_paths = wanted["paths"].as_array().unwrap().clone();
    // A list in the order of Godot's tree has the paths of instanced scenes among the file's own.
    if wanted_paths.iter().any(|path| path.get("node_path").is_some()) {
        paths.sort_by_key(|path| path["node_path"].to_string());
        wanted_paths.sort_by_key(|path| path["node_path"].to_string());
    }
    let mut faults = Vec::new();
    for (number, path) in (1..).zip(&mut wanted_paths) {
        // A loop's way back ends in a waypoint too.
        if path["closed"] == true
            && let Some(Value::Array(corners)) = path.get_mut("points")
            && corners.first() != corners.last()
        {
            corners.push(corners[0].clone());
        }
        // Only a filter tells these.
        for key in ["world", "field"] {
            if let Some(Value::String(value)) = path.as_object_mut().unwrap().remove(key)
                && !drawing.all_named(&format!("{key}:{value}")).any(|it| it.number() == number)
            {
                faults.push(format!("path {number} lacks {key}:{value}"));
            }
        }
    }
    compare("paths", &json!(paths), &json!(wanted_paths), &mut faults);
    for (path, wanted) in paths.iter().zip(&wanted_paths) {
        if path["hidden"] == true && wanted.get("hidden").is_none() {
            faults.push(format!("{} is hidden", path["name"]));
        }
        // An SVG path with no other name goes by its id.
        if wanted.get("name").is_none() && wanted["id"].is_string() {
            compare("name", &path["name"], &wanted["id"], &mut faults);
        }
    }
    if let Some(points) = wanted.get("points") {
        compare(
            "points",
            &drawing.points().iter().map(point_reading).collect(),
            points,
            &mut faults,
        );
    }
    if let Some(word) = wanted["warns"].as_str()
        && !drawing.warnings().iter().any(|warning| warning.cause().contains(word))
    {
        faults.push(format!("no warning has {word:?}"));
    }
    Ok(faults)
}

/// Every key that an expected path may have.
fn path_reading(path: &Path) -> Result<Value, Diagnostic> {
    let mut pieces = Vec::new();
    let track = path.bake::<I16F16>(&mut pieces)?;
    let waypoints =
        (0..).map_while(|number| track.waypoint(number)).map(|it| track.pose(it).position);
    let corners: Vec<[f64; 2]> = waypoints.map(|it| [it.x.to_num(), it.y.to_num()]).collect();
    let markers = path.markers()?.into_iter();
    let markers =
        markers.map(|it| json!({ "name": it.name(), "distance": it.distance().to_num::<f64>() }));
    let id = path.id().map(|id| id.parse::<i64>().map_or(json!(id), Value::from));
    Ok(json!({
        "name": path.name().unwrap_or_default(), "id": id, "node_path": path.id(), "iid": path.id(),
        "level": path.level(), "layer": path.layer(), "entity": path.class(),
        "closed": path.is_closed(), "hidden": path.is_hidden(), "start": path.start(), "end": path.end(),
        "bbox": path.bounds(), "length": track.length().to_num::<f64>(), "points": corners,
        "properties": path.properties(), "markers": markers.collect::<Value>(),
    }))
}

fn point_reading(point: &Point) -> Value {
    json!({ "name": point.name(), "position": point.position(), "properties": point.properties() })
}

/// Compares every key that is wanted. Properties are exact, and places are within 0.01 px.
fn compare(at: &str, got: &Value, wanted: &Value, faults: &mut Vec<String>) {
    match (got, wanted) {
        (Value::Object(_), Value::Object(wanted)) if !at.ends_with("properties") => {
            wanted.iter().for_each(|(key, wanted)| {
                compare(&format!("{at}.{key}"), &got[key], wanted, faults)
            });
        }
        (Value::Array(got), Value::Array(wanted)) if got.len() == wanted.len() => {
            for (index, (got, wanted)) in got.iter().zip(wanted).enumerate() {
                compare(&format!("{at}[{index}]"), got, wanted, faults);
            }
        }
        _ => {
            let is_along = at.ends_with("length") || at.ends_with("distance");
            let is_near = got.as_f64().zip(wanted.as_f64()).is_some_and(|(got, wanted)| {
                (got - wanted).abs() <= if is_along { 0.05 + 0.0005 * wanted } else { 0.01 }
            });
            faults.extend(
                (!is_near && got != wanted).then(|| format!("{at} is {got}, not {wanted}")),
            );
        }
    }
}
