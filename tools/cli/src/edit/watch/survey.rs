//! Baking a path, and reporting its figures or its fault.

use anyhow::{Result, ensure};
use curveride::{Follower, I16F16, Mode, Route, Track};
use kurbo::{CubicBez, Point, Size};
use serde::{Deserialize, Serialize};

use super::flight::{Flight, Frame};
use super::{Drawn, Wave, markers};
use crate::edit::shape::{Shape, to_fixed, to_point};
use crate::edit::snapshot::Snapshot;
use crate::motion::frames_to_cover;

const MAX_PATHS: usize = 32;
const MAX_WINDOWS: usize = 2;
/// More dots than this would merge into a line.
const MAX_DOTS: u64 = 8192;

#[derive(Deserialize)]
pub struct SurveyRequest {
    paths: Vec<Drawn>,
    wave: Wave,
    screen: Size,
    /// The first frame of each window of poses that is wanted.
    windows: Vec<u32>,
    /// If there is a list of markers, the details are wanted too.
    markers: Option<Vec<Point>>,
}

#[derive(Serialize)]
pub struct Survey {
    /// With its spline's handles worked out.
    shape: Shape,
    fault: Option<Fault>,
    figures: Option<Figures>,
    details: Option<Details>,
    windows: Vec<Vec<Frame>>,
}

/// Why something cannot be built, and the curve at which it fails.
#[derive(Serialize)]
pub struct Fault {
    pub reason: String,
    pub curve: Option<CubicBez>,
}

#[derive(Serialize)]
struct Figures {
    length: f64,
    /// For one trip of one ship.
    frames: u64,
    /// For the whole wave.
    duration: u32,
    pieces: usize,
    bytes: usize,
}

#[derive(Serialize)]
struct Details {
    waypoints: Vec<Stop>,
    /// For each marker of the request, where it is on this path, if it is.
    markers: Vec<Option<Stop>>,
    /// Where the first ship is on each frame of one trip.
    dots: Vec<Point>,
}

#[derive(Serialize)]
struct Stop {
    at: Point,
    distance: f64,
    /// When the first ship passes it.
    frame: u64,
}

impl SurveyRequest {
    pub fn answer(&self, snapshot: &Snapshot) -> Result<Vec<Survey>> {
        ensure!(self.paths.len() <= MAX_PATHS, "at most {MAX_PATHS} paths are baked at once");
        ensure!(
            self.windows.len() <= MAX_WINDOWS,
            "at most {MAX_WINDOWS} windows are flown at once"
        );
        let flight = Flight::new(&self.wave, self.screen)?;
        Ok(self.paths.iter().map(|drawn| self.survey(snapshot, drawn, &flight)).collect())
    }

    fn survey(&self, snapshot: &Snapshot, drawn: &Drawn, flight: &Flight) -> Survey {
        let shape = drawn.shape.resolved();
        let mut survey =
            Survey { shape, fault: None, figures: None, details: None, windows: Vec::new() };
        // One node is a path that is only being started, which is no fault.
        if drawn.shape.curves().is_empty() {
            return survey;
        }
        let mut pieces = Vec::new();
        let baked = snapshot.path(drawn.origin, &drawn.shape).and_then(|path| {
            path.bake::<I16F16>(&mut pieces).map_err(|it| anyhow::anyhow!("{}", it.cause()))
        });
        match baked {
            Ok(track) => {
                survey.figures = Some(figures(track, flight));
                survey.details = self.markers.as_ref().map(|points| {
                    details(track, flight.speed, &markers::distances(snapshot, drawn, points))
                });
                survey.windows =
                    self.windows.iter().map(|&first| flight.window(track, first)).collect();
            }
            Err(error) => {
                let curve = first_failing_curve(snapshot, &drawn.shape);
                survey.fault = Some(Fault { reason: error.to_string(), curve });
            }
        }
        survey
    }
}

fn figures(track: Track<'_, I16F16>, flight: &Flight) -> Figures {
    Figures {
        length: track.length().to_num(),
        frames: frames_to_cover(track.length(), flight.speed, 1),
        duration: flight.duration(track),
        pieces: track.piece_count(),
        bytes: track.bytes(),
    }
}

fn details(track: Track<'_, I16F16>, speed: I16F16, markers: &[Option<I16F16>]) -> Details {
    let stop = |distance: I16F16| Stop {
        at: to_point(track.pose(distance).position),
        distance: distance.to_num(),
        frame: frames_to_cover(distance, speed, 1),
    };
    let mut ship = Follower::new(speed, Mode::Once);
    let frames = frames_to_cover(track.length(), speed, 1);
    let dotted = if frames <= MAX_DOTS { frames } else { 0 };
    Details {
        waypoints: (0..track.waypoint_count())
            .filter_map(|it| track.waypoint(it))
            .map(stop)
            .collect(),
        markers: markers.iter().map(|distance| distance.map(stop)).collect(),
        dots: (0..dotted).map(|_| to_point(ship.step(track).pose.position)).collect(),
    }
}

/// The last curve of the shortest start of the shape that does not bake.
fn first_failing_curve(snapshot: &Snapshot, shape: &Shape) -> Option<CubicBez> {
    let curves = shape.curves();
    let bakes = |&last: &usize| match snapshot.path_through(&curves[..=last], false) {
        Ok(path) => path.bake::<I16F16>(&mut Vec::new()).is_ok(),
        Err(_) => curves[..=last].iter().all(|curve| to_fixed(curve.p3).is_some()),
    };
    let failing = (0..curves.len()).collect::<Vec<_>>().partition_point(bakes);
    curves.get(failing).or(curves.last()).copied()
}
