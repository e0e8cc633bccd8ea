//! The stage's player: against values worked out by hand, against timelines, and against itself rolled back.

mod commands;
mod flights;
mod rollback;

use curveride::stage::{Flight, Marker, Player, Ship, Stage};
use curveride::{AnyRoute, Leg, Mode, Timeline};

use crate::common::routes::kept;
use crate::common::{Number, polyline};

type Plain<S> = Flight<'static, S>;
type Pool<S, const N: usize = 16> = Player<'static, S, (), (), N>;

fn line<S: Number>(points: &[(i32, i32)]) -> AnyRoute<'static, S> {
    kept(polyline(points)).into()
}

fn timeline<S: Number>(legs: &[Leg<S>], mode: Mode) -> Timeline<'static, S> {
    Timeline::new(legs.to_vec().leak(), mode)
}

/// One even leg along straight lines.
fn flight<S: Number>(points: &[(i32, i32)], frames: u32, mode: Mode) -> Plain<S> {
    Flight::new(line(points), timeline(&[Leg::to_end().in_frames(frames)], mode), ())
}

/// Markers on these frames, each of the kind that is its index.
fn markers(frames: &[u32]) -> &'static [Marker] {
    frames
        .iter()
        .zip(0..)
        .map(|(&frame, kind)| Marker::new(frame, kind, ()))
        .collect::<Vec<_>>()
        .leak()
}

fn player<S: Number, const N: usize>(flights: &[Plain<S>]) -> Pool<S, N> {
    Player::new(Stage::new(flights.to_vec().leak()))
}

fn kinds<S>(ship: &Ship<S>) -> Vec<u16> {
    ship.markers().map(|marker| marker.kind).collect()
}

/// Steps, and gives each frame of ship 0 as its pixel, then `+` if it appeared, its markers, and `!` if it finished.
fn story<S: Number, const N: usize>(player: &mut Pool<S, N>, frames: usize) -> String {
    let frame = |_| {
        player.step().unwrap();
        let Some(ship) = player.ship(0) else { return "-".to_owned() };
        let (x, y) = ship.pose.position.pixel();
        let told: String = kinds(&ship).iter().map(|&kind| char::from(b'a' + kind as u8)).collect();
        format!(
            "{x},{y}{}{told}{}",
            "+".repeat(ship.appeared.into()),
            "!".repeat(ship.finished.into())
        )
    };
    (0..frames).map(frame).collect::<Vec<_>>().join(" ")
}
