//! A flight's first trip laid out in time and space, through its laps and each `then`.

use curveride::{I16F16, Mode};
use kurbo::{Point, Vec2};
use serde::Serialize;

use super::ships::Show;
use crate::edit::level::Key;
use crate::edit::shape::to_point;

/// More laps than this are flown, but not drawn.
const MAX_SECTIONS: usize = 64;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FlightView {
    frames: u64,
    is_endless: bool,
    legs: Vec<Leg>,
    markers: Vec<Cue>,
    sections: Vec<Section>,
    wave: Option<Wave>,
    /// The frames after the first trip that it takes to see what its mode does.
    #[serde(skip)]
    coda: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Leg {
    from: u64,
    to: u64,
    is_wait: bool,
}

#[derive(Serialize)]
struct Cue {
    name: String,
    frame: u64,
}

#[derive(Serialize)]
struct Section {
    key: Option<Key>,
    offset: Vec2,
}

#[derive(Serialize)]
struct Wave {
    start: u32,
    ships: u16,
    spacing: u32,
}

impl FlightView {
    pub fn new(show: &Show<'_>, index: usize) -> Self {
        let flights = &show.stage.flights;
        let first = &flights[index];
        let wave =
            first.start.map(|start| Wave { start, ships: first.ships, spacing: first.spacing });
        let mut view = Self { wave, frames: first.frames.into(), ..Self::default() };
        let mut elapsed = 0;
        let mut anchor: Option<Point> = None;
        for flight in std::iter::successors(Some(first), |it| flights.get(it.then?)) {
            let start = to_point(flight.track().pose(I16F16::ZERO).position);
            let anchor = anchor.get_or_insert(start);
            let (trip, key) = (flight.trip_frames(), show.reading.key_of(flight.path.number()));
            let drawn = (flight.laps as usize).min(MAX_SECTIONS - view.sections.len());
            for lap in 0..drawn as u64 {
                let mut from = elapsed + lap * u64::from(trip);
                // A ping-pong also lists its markers on the way back.
                view.markers.extend(flight.markers.iter().filter(|it| it.frame <= trip).map(
                    |it| Cue {
                        name: it.marker.name().to_owned(),
                        frame: from + u64::from(it.frame),
                    },
                ));
                for leg in &flight.legs {
                    let to = from + u64::from(leg.frames);
                    view.legs.push(Leg { from, to, is_wait: leg.to.is_none() });
                    from = to;
                }
                view.sections.push(Section { key, offset: *anchor - start });
                *anchor += to_point(flight.shift()).to_vec2();
            }
            elapsed += u64::from(flight.laps) * u64::from(trip);
            view.is_endless = flight.mode != Mode::Once;
            view.coda = match flight.mode {
                Mode::Once => 30,
                Mode::Extend => 90,
                _ => 3 * u64::from(trip),
            };
        }
        view
    }

    pub fn is_wave(&self) -> bool {
        self.wave.is_some()
    }

    /// The frame by which its last ship has been seen.
    pub fn last_frame(&self) -> u64 {
        let last_launch = self.wave.as_ref().map_or(0, |wave| {
            u64::from(wave.start)
                + u64::from(wave.ships.saturating_sub(1)) * u64::from(wave.spacing)
        });
        last_launch + self.frames + self.coda
    }
}
