//! What `info` shows of a stage: each flight's frames and each wave's times.

use std::io::{self, Write};

use curveride::Mode;
use curveride_import::stage::{Flight, MODES, Stage};
use serde::Serialize;

use crate::table;
use crate::terminal::printable;

#[derive(Serialize)]
pub struct StageReport<'a> {
    flights: Vec<FlightRow<'a>>,
    peak: usize,
    mistakes: Vec<String>,
}

#[derive(Serialize)]
struct FlightRow<'a> {
    /// Its path's.
    name: &'a str,
    number: usize,
    /// With its laps and all that follows by `then`, to the end of the first trip.
    frames: u32,
    /// That of the last path that it flies.
    mode: &'static str,
    /// The paths that follow, by name or number.
    #[serde(skip)]
    then: Vec<String>,
    wave: Option<Wave>,
}

#[derive(Serialize)]
struct Wave {
    ships: u16,
    twins: bool,
    start: u32,
    /// The frame on which the last ship appears.
    last_start: u32,
    /// The frame on which the last ship is finished, unless it never is.
    end: Option<u32>,
}

impl<'a> StageReport<'a> {
    pub fn new(stage: &Stage<'a>, mistakes: Vec<String>) -> Self {
        let flights = stage.flights.iter().filter(|flight| flight.is_launchable);
        let flights = flights.map(|flight| FlightRow::new(stage, flight)).collect();
        Self { flights, peak: stage.peak, mistakes }
    }

    pub fn is_empty(&self) -> bool {
        self.flights.is_empty() && self.mistakes.is_empty()
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        if !self.flights.is_empty() {
            writeln!(out)?;
            let heading = ["#", "flight", "frames", "ships", "appear on", "finished on", ""];
            table::write(out, heading, self.flights.iter().map(FlightRow::cells))?;
        }
        if self.peak > 0 {
            writeln!(out, "Ships alive at the peak: {}", self.peak)?;
        }
        if !self.mistakes.is_empty() {
            writeln!(out, "\nAs a stage, it has mistakes:")?;
        }
        self.mistakes.iter().try_for_each(|it| writeln!(out, "  {}", printable(it)))
    }
}

/// A flight, and those that follow it by `then`.
pub fn chain<'s, 'a>(
    stage: &'s Stage<'a>,
    first: &'s Flight<'a>,
) -> impl Iterator<Item = &'s Flight<'a>> {
    std::iter::successors(Some(first), |flight| stage.flights.get(flight.then?))
}

/// The frame by which every wave has finished, or has been once round an endless mode.
pub fn last_frame(stage: &Stage<'_>) -> u32 {
    let ends = stage.flights.iter().filter_map(|flight| {
        let last = chain(stage, flight).last()?;
        let way_back = if last.mode == Mode::PingPong { last.trip_frames() } else { 0 };
        Some(flight.launches().next_back()? + flight.frames + way_back)
    });
    ends.max().unwrap_or(0)
}

impl<'a> FlightRow<'a> {
    fn new(stage: &Stage<'a>, flight: &Flight<'a>) -> Self {
        let mode = chain(stage, flight).last().map_or(flight.mode, |last| last.mode);
        let then = chain(stage, flight).skip(1).map(|it| it.path);
        let wave =
            flight.start.zip(flight.launches().next_back()).map(|(start, last_start)| Wave {
                ships: flight.ships,
                twins: flight.has_twins(),
                start,
                last_start,
                end: matches!(mode, Mode::Once | Mode::Extend)
                    .then_some(last_start + flight.frames),
            });
        Self {
            name: flight.path.name().unwrap_or_default(),
            number: flight.path.number(),
            frames: flight.frames,
            mode: MODES.into_iter().find(|it| it.0 == mode).map_or("", |it| it.1),
            then: then.map(|it| it.name().map_or(it.number().to_string(), printable)).collect(),
            wave,
        }
    }

    fn cells(&self) -> [String; 7] {
        let span = |from: u32, to: u32| {
            if from == to { from.to_string() } else { format!("{from} to {to}") }
        };
        let [ships, appear, finish] =
            self.wave.as_ref().map_or(["-"; 3].map(str::to_owned), |wave| {
                [
                    format!("{}{}", wave.ships, if wave.twins { " x 2" } else { "" }),
                    span(wave.start, wave.last_start),
                    wave.end.map_or("never".to_owned(), |end| span(wave.start + self.frames, end)),
                ]
            });
        let then = self.then.iter().map(|name| format!("then {name}"));
        let notes: Vec<_> =
            then.chain((self.mode != "once").then(|| self.mode.to_owned())).collect();
        let name = if self.name.is_empty() { "-".to_owned() } else { printable(self.name) };
        [
            self.number.to_string(),
            name,
            self.frames.to_string(),
            ships,
            appear,
            finish,
            notes.join(", "),
        ]
    }
}
