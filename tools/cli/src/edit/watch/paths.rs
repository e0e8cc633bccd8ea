//! One path's figures and timing, or what is wrong with it.

use curveride::I16F16;
use curveride_import::{Drawing, Options, Path};
use kurbo::{Affine, CubicBez};
use serde::Serialize;

use super::flight::FlightView;
use super::ships::{PREVIEW_SPEED, Show};
use crate::edit::level::{Key, LevelPath};
use crate::edit::shape::Shape;
use crate::edit::snapshot::Snapshot;
use crate::edit::svg::path_data;
use crate::motion::frames_to_cover;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PathSurvey {
    key: Key,
    number: Option<usize>,
    name: String,
    shape: Option<Shape>,
    is_ground: bool,
    fault: Option<Fault>,
    figures: Option<Figures>,
    mistake: Option<String>,
    flight: Option<FlightView>,
    last_frame: u64,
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
    pieces: usize,
    bytes: usize,
}

impl PathSurvey {
    /// A path that is only being started has not been `read`, which is no fault.
    pub fn new(
        base: &Snapshot,
        show: &Show<'_>,
        path: &LevelPath,
        read: Option<&Path>,
        is_ground: bool,
    ) -> Self {
        let is_as_opened =
            base.level.original_path(path).is_some_and(|old| old.shape == path.shape);
        let number = read.map(Path::number);
        let mistake = show.mistakes.iter().find(|it| number.is_some() && it.path == number);
        let mut survey = Self {
            key: path.key,
            number,
            name: path.name.clone(),
            shape: (!is_as_opened).then(|| path.shape.resolved()),
            is_ground,
            fault: None,
            figures: None,
            mistake: mistake.map(|it| it.diagnostic.cause().to_owned()),
            flight: None,
            last_frame: 0,
        };
        let Some(read) = read else { return survey };

        let (index, mut pieces) = (show.flight_of(read), Vec::new());
        let track = match index {
            Some(index) => Ok(show.stage.flights[index].track()),
            None => read.bake::<I16F16>(&mut pieces),
        };
        let track = match track {
            Ok(track) => track,
            Err(error) => {
                let curve = first_failing_curve(&path.shape);
                return Self {
                    fault: Some(Fault { reason: error.cause().to_owned(), curve }),
                    ..survey
                };
            }
        };
        let (length, pieces, bytes) = (track.length(), track.piece_count(), track.bytes());
        survey.figures = Some(Figures { length: length.to_num(), pieces, bytes });
        survey.flight = index.map(|index| FlightView::new(show, index));
        survey.last_frame = match &survey.flight {
            Some(flight) if flight.is_wave() || show.previews(read) => flight.last_frame(),
            None if show.previews(read) => frames_to_cover(length, PREVIEW_SPEED, 1),
            _ => 0,
        };
        survey
    }
}

/// The last curve of the shortest start of the shape that does not bake.
fn first_failing_curve(shape: &Shape) -> Option<CubicBez> {
    let curves = shape.curves();
    let bakes = |&last: &usize| {
        let data = path_data(&curves[..=last], false, Affine::IDENTITY);
        Drawing::from_path_data(&data, &Options::new()).is_ok_and(|drawing| {
            drawing.paths().iter().all(|path| path.bake::<I16F16>(&mut Vec::new()).is_ok())
        })
    };
    let failing = (0..curves.len()).collect::<Vec<_>>().partition_point(bakes);
    curves.get(failing).or(curves.last()).copied()
}
