//! The stage of a level's file, and what its tests share.
#![cfg(feature = "files")]

#[path = "../common/mod.rs"]
mod common;
mod mistakes;
mod timing;

use common::*;
use curveride_import::stage::{Ease, Stage, check};
use curveride_import::{Drawing, Options, Reserved};

/// Properties are written without their `data-`, as in `speed=2 start=0`.
fn attributes(properties: &str) -> String {
    let pairs = properties.split_whitespace().map(|it| it.split_once('=').unwrap());
    pairs.map(|(name, value)| format!(" data-{name}='{value}'")).collect()
}

fn path(name: &str, data: &str, properties: &str) -> String {
    format!("\n<path id='{name}' d='{data}'{}/>", attributes(properties))
}

fn marker(name: &str, x: f64, properties: &str) -> String {
    format!("\n<circle data-name='{name}' cx='{x}' r='1'{}/>", attributes(properties))
}

/// From (0, 0) to (100, 0).
fn line(properties: &str) -> String {
    path("line", "M0 0H100", properties)
}

fn svg(parts: &[String]) -> Drawing {
    read(&format!("<svg>{}</svg>", parts.concat()))
}

fn stage(drawing: &Drawing) -> Stage<'_> {
    drawing.stage(&drawing.paths().iter().collect::<Vec<_>>()).unwrap()
}

fn mistake(drawing: &Drawing) -> String {
    drawing.stage(&drawing.paths().iter().collect::<Vec<_>>()).unwrap_err().to_string()
}

/// Each frame's places, to a tenth of a pixel.
fn places(drawing: &Drawing, last: u32) -> Vec<Vec<[f64; 2]>> {
    let mut frames = Vec::new();
    let rounded = |it: f64| (it * 10.0).round() / 10.0;
    let played = stage(drawing).run(0..=last, |_, ships| {
        frames.push(ships.iter().map(|it| floats(it.pose.position).map(rounded)).collect());
        Ok::<_, ()>(())
    });
    played.map(|()| frames).unwrap()
}

/// The x of the first ship on some frames.
fn xs<const N: usize>(drawing: &Drawing, frames: [usize; N]) -> [f64; N] {
    let places = places(drawing, frames[N - 1] as u32);
    frames.map(|frame| places[frame][0][0])
}

/// Markers and `finished`, as in `12:fire 50:finished`.
fn told(drawing: &Drawing, last: u32) -> String {
    let mut told = Vec::new();
    let played = stage(drawing).run(0..=last, |frame, ships| {
        for ship in ships {
            let events = ship.markers.iter().copied().chain(ship.finished.then_some("finished"));
            told.extend(events.map(|it| format!("{frame}:{it}")));
        }
        Ok::<_, ()>(())
    });
    played.map(|()| told.join(" ")).unwrap()
}
