//! What only the chosen path's panel shows.

use curveride::{I16F16, Route};
use curveride_import::Path;
use kurbo::Point;
use serde::Serialize;

use super::ships::Show;
use crate::edit::level::Key;
use crate::edit::paste::Lines;
use crate::edit::shape::to_point;
use crate::input::Input;

/// More dots than this would merge into a line.
const MAX_DOTS: u32 = 8192;

#[derive(Serialize)]
pub struct Details {
    key: Key,
    stops: Vec<Stop>,
    dots: Vec<Point>,
    lines: Lines,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Stop {
    name: String,
    is_marker: bool,
    at: Point,
    distance: f64,
    /// When a ship reaches it, counted from when the ship appears.
    frame: Option<u32>,
}

impl Details {
    /// `ground` is what chooses the ground, if the path is part of that.
    pub fn new(
        input: &Input,
        show: &Show<'_>,
        key: Key,
        path: &Path,
        ground: Option<&str>,
    ) -> Self {
        let (drawing, flight) = (&*show.reading.drawing, show.flight_of(path));
        let trip = flight.map(|it| (it, show.stage.flights[it].trip_frames()));
        let dots = trip.filter(|&(_, frames)| frames <= MAX_DOTS);
        Self {
            key,
            stops: stops(show, path),
            dots: dots
                .and_then(|(flight, frames)| show.trail(flight, frames).ok())
                .unwrap_or_default(),
            lines: match ground {
                Some(choice) => Lines::of_ground(input, path, choice),
                None if flight.is_some() => Lines::of_stage(input),
                None => Lines::of_track(input, drawing, path),
            },
        }
    }
}

/// Waypoints and markers, in the order in which a ship passes them.
fn stops(show: &Show<'_>, path: &Path) -> Vec<Stop> {
    let mut pieces = Vec::new();
    let Ok(track) = path.bake::<I16F16>(&mut pieces) else { return Vec::new() };
    let flight = show.flight_of(path);
    let farthest = flight.map(|flight| farthest_by_frame(show, flight)).unwrap_or_default();
    let stop = |name: String, distance: I16F16| Stop {
        name,
        is_marker: false,
        at: to_point(track.pose(distance).position),
        distance: distance.to_num(),
        frame: Some(farthest.partition_point(|it| *it < distance))
            .filter(|&it| it < farthest.len())
            .map(|it| it as u32),
    };
    let waypoints =
        (0..).map_while(|number| Some(stop(number.to_string(), track.waypoint(number)?)));
    let cues = flight.map_or(&[][..], |it| &show.stage.flights[it].markers);
    let markers = path.markers().unwrap_or_default().into_iter().map(|marker| Stop {
        is_marker: true,
        frame: cues.iter().find(|it| it.marker.distance() == marker.distance()).map(|it| it.frame),
        ..stop(marker.name().to_owned(), marker.distance())
    });
    let mut stops: Vec<_> = waypoints.chain(markers).collect();
    stops.sort_by(|one, other| one.distance.total_cmp(&other.distance));
    stops
}

/// How far along its path a flight has been by each frame of a trip. An easing may swing back.
fn farthest_by_frame(show: &Show<'_>, index: usize) -> Vec<I16F16> {
    let flight = &show.stage.flights[index];
    let distances: Vec<_> = show.stage.play(|stage| {
        let timeline = stage.flights()[index].timeline();
        let frames = 0..flight.trip_frames().min(MAX_DOTS);
        frames.map(|frame| timeline.distance(flight.track(), frame)).collect()
    });
    // On its last frame, a trip that goes on is already back at its start.
    let end = (flight.trip_frames() <= MAX_DOTS).then(|| flight.track().length());
    let farthest = distances.into_iter().chain(end).scan(I16F16::ZERO, |farthest, distance| {
        *farthest = distance.max(*farthest);
        Some(*farthest)
    });
    farthest.collect()
}
