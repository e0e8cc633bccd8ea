//! Ground from a drawing, and a body on it.
#![cfg(feature = "files")]
#![allow(clippy::disallowed_methods, reason = "a bound does not depend on a last bit")]

mod closed_forms;
mod drawn;
mod pictures;
mod random;
mod riding;

use curveride::terrain::{Body, BodyEvents, Ground};
use curveride_import::ground::Terrain;
use curveride_import::{Diagnostic, Drawing, Options};

const GRAVITY: f32 = 0.2;
/// Out of every test's way. With it, a level is more than heights.
const FAR_ISLAND: &str = "M -900 -9000 h 10 v 10 z";

/// Each path is its data, and then perhaps `|` and attributes.
fn try_level(paths: &[&str]) -> Result<Terrain, Diagnostic> {
    let element = |(index, path): (usize, &&str)| {
        let (data, attributes) = path.split_once('|').unwrap_or((path, ""));
        format!("<path id='p{index}' d='{data}' {attributes}/>\n")
    };
    let elements: String = paths.iter().enumerate().map(element).collect();
    let svg = format!("<svg xmlns='http://www.w3.org/2000/svg'>\n{elements}</svg>");
    let drawing = Drawing::from_bytes(svg.as_bytes(), &Options::new()).unwrap();
    Terrain::new(&drawing.paths().iter().collect::<Vec<_>>())
}

fn level(paths: &[&str]) -> Terrain {
    try_level(paths).unwrap()
}

/// The level as it is, and stored as solids, which a body meets by other code.
fn both_ways(paths: &[&str]) -> [Terrain; 2] {
    [level(paths), level(&[paths, &[FAR_ISLAND]].concat())]
}

fn moving(ground: Ground<'_, f32>, at: (f32, f32), speed: f32) -> Body<f32> {
    let mut body = Body::new(ground, at);
    assert!(body.is_riding(), "{at:?}");
    body.set_speed(speed);
    body
}

/// Each frame, with no push.
fn frames(
    ground: Ground<'_, f32>,
    mut body: Body<f32>,
) -> impl Iterator<Item = (Body<f32>, BodyEvents<f32>)> {
    (0..3_000).map(move |_| {
        let events = body.step(ground, GRAVITY, 0.0);
        (body, events)
    })
}

fn place(body: &Body<f32>) -> (f32, f32) {
    (body.pose().position.x, body.pose().position.y)
}

#[track_caller]
fn assert_close(found: f32, wanted: f32, within: f32) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}
