//! From paths to flights: following `then`, and holding each flight to the limits.

use std::collections::HashMap;
use std::rc::Rc;

use curveride::{I16F16, Mode};
use kurbo::{Affine, Point, Rect};

use super::course::Course;
use super::ease::Ease;
use super::flight::{Cue, Flight};
use super::reaching::Reaching;
use super::settings::{Holder, MAX_FRAMES};
use crate::diagnostic::Result;
use crate::drawing::Drawing;
use crate::options::MAX_EXTENT;
use crate::path::Path;
use crate::properties::Value;
use crate::reserved::Reserved;

/// The most paths that one ship flies in turn.
const MAX_CHAIN: usize = 256;
/// The library's limit.
const MAX_FLIGHTS: usize = 65_000;
/// Legs, markers, and frames that are worked out one by one, of all flights together.
const MAX_ITEMS: u64 = 10_000_000;

impl Drawing {
    /// The path that a path's `then` names.
    ///
    /// # Errors
    /// If it names no path, or several.
    pub fn then_of<'a>(&'a self, path: &'a Path) -> Result<Option<&'a Path>> {
        let holder = Holder::path(path);
        let Some(value) = holder.value(Reserved::Then)? else { return Ok(None) };
        let indices = match value {
            Value::Reference(it) => it.paths().iter().map(|number| number - 1).collect(),
            Value::Text(name) => {
                let spellings = [name, name.trim().trim_start_matches('#')];
                let found = spellings.map(|it| self.index.get(it));
                found.into_iter().find(|it| !it.is_empty()).unwrap_or_default().to_vec()
            }
            other => self.index.get(&other.to_string()).to_vec(),
        };
        let found = indices.into_iter().map(|index| &self.shapes[index]);
        // Each LDtk level has entities of the same names.
        let is_reference = matches!(value, Value::Reference(_));
        let found: Vec<_> =
            found.filter(|it| is_reference || it.label.space == path.label.space).collect();
        let count = match found[..] {
            [next] => return Ok(Some(next)),
            [] => "no path".to_owned(),
            _ => format!("{} paths", found.len()),
        };
        Err(holder.mistake(Reserved::Then, format!("is {value}, which names {count}")))
    }
}

/// A flight, and what a flight that leads to it must know.
pub(super) struct Resolved<'a> {
    pub flight: Flight<'a>,
    /// The box that it and all after it fly in, measured from its start.
    extent: Rect,
    /// How many paths that is.
    chain: usize,
}

pub(super) struct Resolver<'a> {
    drawing: &'a Drawing,
    /// Each comes after the one that it goes on with.
    pub flights: Vec<Resolved<'a>>,
    /// By a path's number.
    courses: HashMap<usize, Result<Rc<Course<'a>>>>,
    /// By a path's number and the bits of its first speed.
    indices: HashMap<(usize, Option<u64>), usize>,
    items: u64,
}

impl<'a> Resolver<'a> {
    pub fn new(drawing: &'a Drawing) -> Self {
        let (courses, indices) = Default::default();
        Self { drawing, flights: Vec::new(), courses, indices, items: 0 }
    }

    /// Makes a path's own flight, if it is one, and gives its index.
    pub fn launchable(&mut self, path: &'a Path) -> Result<Option<usize>> {
        let (course, holder) = (self.course(path)?, Holder::path(path));
        let settings = &course.settings;
        if !course.is_flight() {
            self.drawing.then_of(path)?;
            let predicate = "is for a flight, so the path needs a `speed` or `frames`";
            return settings
                .start
                .map_or(Ok(None), |_| Err(holder.mistake(Reserved::Start, predicate)));
        }
        let index = self.flight(path, None, &mut Vec::new())?;
        let Resolved { flight, extent, .. } = &mut self.flights[index];
        let extent = *extent + Point::from(<(f64, f64)>::from(path.start())).to_vec2();
        if !is_in_range(extent) {
            let causes =
                [(flight.laps > 1, Reserved::Laps), (flight.then.is_some(), Reserved::Then)];
            let cause = causes.into_iter().find(|it| it.0).map_or(Reserved::Ease, |it| it.1);
            return Err(holder.mistake(cause, "takes the flight beyond ±32,767"));
        }
        let lines = self.drawing.drawn_to_final(settings.mirrors.map(|it| it.unwrap_or(0.0)));
        let mut mirrors = [None; 2];
        for (axis, property) in [Reserved::MirrorX, Reserved::MirrorY].into_iter().enumerate() {
            if settings.mirrors[axis].is_some() {
                let mut flip = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];
                (flip[3 * axis], flip[4 + axis]) = (-1.0, 2.0 * lines[axis]);
                if !is_in_range(Affine::new(flip).transform_rect_bbox(extent)) {
                    return Err(holder.mistake(property, "takes the twin beyond ±32,767"));
                }
                mirrors[axis] = Some(I16F16::saturating_from_num(lines[axis]));
            }
        }
        [flight.mirror_x, flight.mirror_y] = mirrors;
        (flight.start, flight.ships) = (settings.start, settings.ships);
        (flight.spacing, flight.is_launchable) = (settings.spacing, true);
        Ok(Some(index))
    }

    /// Whether a path has no `start` and no speed of its own, so that it may be meant only to follow another.
    pub fn may_need_a_leader(&self, path: &Path) -> bool {
        let course = self.courses.get(&path.number()).and_then(|it| it.as_ref().ok());
        course.is_some_and(|it| it.settings.start.is_none() && it.own_speed().is_none())
    }

    fn course(&mut self, path: &'a Path) -> Result<Rc<Course<'a>>> {
        self.courses.entry(path.number()).or_insert_with(|| Course::new(path).map(Rc::new)).clone()
    }

    /// `before` has the numbers of the paths that lead here.
    fn flight(
        &mut self,
        path: &'a Path,
        inherited: Option<f64>,
        before: &mut Vec<usize>,
    ) -> Result<usize> {
        let (course, holder) = (self.course(path)?, Holder::path(path));
        let speed = course.own_speed().or(inherited);
        let key = (path.number(), speed.map(f64::to_bits));
        if let Some(&index) = self.indices.get(&key) {
            return Ok(index);
        }
        self.check_room(path)?;
        let baked = course.baked()?;
        let (legs, last_speed) = course.legs(baked.track().length(), speed)?;
        let (mode, laps) = (course.settings.mode, u32::from(course.settings.laps));
        // Where trips move on, each of their frames is tried against the edge of the range.
        let moves_on = mode == Mode::Repeat || laps > 1;
        let visited = legs.iter().filter(|it| moves_on || it.ease != Ease::LINEAR);
        self.items += visited.map(|it| u64::from(it.frames)).sum::<u64>();
        self.items += (legs.len() + course.markers.len()) as u64;

        before.push(path.number());
        let too_many = || holder.mistake(Reserved::Then, "joins more paths than the limit of 256");
        let then = match self.drawing.then_of(path)? {
            Some(next) if before.contains(&next.number()) => {
                let predicate = "leads back to this path; to go on for ever, use `mode`";
                return Err(holder.mistake(Reserved::Then, predicate));
            }
            Some(_) if before.len() == MAX_CHAIN => return Err(too_many()),
            Some(next) => Some(self.flight(next, last_speed, before)?),
            None => None,
        };
        self.check_room(path)?;
        let next = then.map(|index| &self.flights[index]);
        let chain = next.map_or(1, |it| it.chain + 1);
        if chain > MAX_CHAIN {
            return Err(too_many());
        }
        let trip: u64 = legs.iter().map(|leg| u64::from(leg.frames)).sum();
        let frames = trip
            .saturating_mul(laps.into())
            .saturating_add(next.map_or(0, |it| it.flight.frames.into()));
        let Some(frames) = u32::try_from(frames).ok().filter(|&it| it <= MAX_FRAMES) else {
            return Err(path.error("takes over 1,000,000,000 frames, with its `laps` and `then`"));
        };

        let distances: Vec<_> = course.markers.iter().map(|it| it.0).collect();
        let reaching = Reaching::new(&legs, &distances, mode == Mode::PingPong);
        let cue = |&(frame, index): &(u32, usize)| Cue {
            frame,
            kind: 0,
            marker: course.markers[index].1,
        };
        let extent = extent(path, laps, reaching.overshoot, next.map(|it| it.extent));
        let flight = Flight {
            path,
            is_launchable: false,
            legs,
            mode,
            laps,
            then,
            markers: reaching.markers.iter().map(cue).collect(),
            start: None,
            ships: 1,
            spacing: 0,
            mirror_x: None,
            mirror_y: None,
            frames,
            lifetime: None,
            baked,
        };
        self.indices.insert(key, self.flights.len());
        self.flights.push(Resolved { flight, extent, chain });
        Ok(self.flights.len() - 1)
    }

    fn check_room(&self, path: &Path) -> Result<()> {
        let limit = if self.flights.len() >= MAX_FLIGHTS {
            "65,000 flights"
        } else if self.items > MAX_ITEMS {
            "10,000,000 legs, markers, and eased or repeated frames"
        } else {
            return Ok(());
        };
        Err(path.error(format!("takes the stage past its limit of {limit}")))
    }
}

/// The box that a path's laps and the `next` flight fly in, measured from the path's start.
fn extent(path: &Path, laps: u32, overshoot: f64, next: Option<Rect>) -> Rect {
    let [start, end] = [path.start(), path.end()].map(|[x, y]| Point::new(x, y));
    let [left, top, right, bottom] = path.bounds();
    let swung = Rect::from_points(start, end).inflate(overshoot, overshoot);
    let first = Rect::new(left, top, right, bottom).union(swung) - start.to_vec2();
    let all = first.union(first + (end - start) * f64::from(laps - 1));
    next.map_or(all, |next| all.union(next + (end - start) * f64::from(laps)))
}

fn is_in_range(Rect { x0, y0, x1, y1 }: Rect) -> bool {
    [x0, y0, x1, y1].iter().all(|it| it.abs() <= MAX_EXTENT)
}
