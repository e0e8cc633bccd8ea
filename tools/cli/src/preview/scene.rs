//! What a preview shows, in the picture's pixels. Every position comes from the library.

use std::f32::consts::TAU;

use anyhow::Result;
use curveride::{Follower, I16F16, Mode, Route, Track, Vec2};
use curveride_draw::{Canvas, Color, Point, palette};
use curveride_import::Path;
use kurbo::ParamCurveNearest;

use super::labels::Labels;
use super::size::{HEIGHT, WIDTH};
use crate::motion::frames_to_cover;
use crate::tell;

pub const LINE_WIDTH: f32 = 1.5;
pub const WAYPOINT_RADIUS: f32 = 3.0;
const MARKER_RADIUS: f32 = 6.0;
pub const SHIP_RADIUS: f32 = 10.0;
/// Pictures a second. Each is two of the game's frames on.
pub const RATE: u16 = 30;
const FRAMES_A_PICTURE: usize = 2;

const MARGIN: f32 = 40.0;
const DEFAULT_FRAMES: i32 = 240;
const MAX_FRAMES: u64 = 3600;
/// More ships and names than this would hide the paths.
const MAX_RIDES: usize = 24;
const MAX_NAME_CHARS: usize = 48;
/// Caps the points of a path that winds for a long way inside a small box.
const MAX_SAMPLES: f32 = 20_000.0;

pub struct Scene {
    /// The screen's frame, if there is one, and then the paths.
    pub lines: Vec<Line>,
    pub rides: Vec<Ride>,
    /// A diamond for each marker.
    pub markers: Vec<[Point; 4]>,
    pub labels: Labels,
    pub pictures: usize,
}

pub struct Line {
    pub points: Vec<Point>,
    pub waypoints: Vec<Point>,
    pub color: Color,
}

pub struct Ride {
    /// A position and a heading in radians for each picture.
    pub poses: Vec<(Point, f32)>,
    /// The picture in which the ship is at its path's end.
    pub arrival: usize,
    pub color: Color,
}

impl Scene {
    pub fn new(paths: &[&Path], speed: Option<I16F16>, screen: Option<[f64; 2]>) -> Result<Self> {
        let mut storage = vec![Vec::new(); paths.len()];
        let baked = paths.iter().zip(&mut storage).map(|(path, pieces)| path.bake(pieces));
        let tracks = baked.collect::<Result<Vec<_>, _>>()?;

        let [left, top, right, bottom] =
            paths.iter().map(|path| path.bounds()).reduce(union).unwrap_or_default();
        let mut view = Canvas::new(WIDTH, HEIGHT);
        let frame = screen.map(|[width, height]| [0.0, 0.0, width, height]);
        let shown = frame.into_iter().fold([left, top, right, bottom], union).map(|it| it as f32);
        view.fit((shown[0], shown[1]), (shown[2], shown[3]), MARGIN);
        let caption = format!("x {left:.1} to {right:.1}, y {top:.1} to {bottom:.1}");

        let longest = tracks.iter().take(MAX_RIDES).map(Route::length).max().unwrap_or_default();
        let speed = speed.unwrap_or(longest / DEFAULT_FRAMES + I16F16::DELTA);
        let frames = frames_to_cover(longest, speed, 1);
        if frames > MAX_FRAMES {
            tell("warning", "at this speed the ride is longer than the minute that is shown");
        }
        if paths.len() > MAX_RIDES {
            tell(
                "warning",
                format!("only the first {MAX_RIDES} paths get a ship; choose one with --path"),
            );
        }
        let mut scene = Self {
            lines: screen.iter().map(|&size| Line::frame(size, &view)).collect(),
            rides: Vec::new(),
            markers: Vec::new(),
            labels: Labels::default(),
            pictures: (frames.min(MAX_FRAMES) as usize).div_ceil(FRAMES_A_PICTURE) + 1,
        };
        scene.labels.add(&caption, (0.0, f32::from(HEIGHT)), 8.0, 1, palette::FAINT);
        for (index, (path, &track)) in paths.iter().zip(&tracks).enumerate() {
            let color = palette::accent(index);
            let strength = if path.is_hidden() { 0.3 } else { 0.7 };
            let line = Line::new(track, &view, palette::fade(color, strength));
            if index < MAX_RIDES {
                scene.add_name(path, line.points[0], color);
                scene.add_ride(track, speed, &view, color);
            }
            scene.lines.push(line);
        }
        // Where labels compete for room, names come first, then markers, then numbers.
        for (path, track) in paths.iter().zip(tracks) {
            for marker in path.markers()? {
                scene.add_marker(
                    marker.name(),
                    in_view(&view, track.pose(marker.distance()).position),
                );
            }
        }
        for line in &scene.lines {
            for (number, &waypoint) in line.waypoints.iter().enumerate() {
                scene.labels.add(&number.to_string(), waypoint, WAYPOINT_RADIUS, 1, line.color);
            }
        }
        Ok(scene)
    }

    fn add_marker(&mut self, name: &str, (x, y): Point) {
        let size = MARKER_RADIUS;
        self.markers.push([(x - size, y), (x, y - size), (x + size, y), (x, y + size)]);
        self.labels.add(name, (x, y), size, 2, palette::INK);
    }

    fn add_ride(&mut self, track: Track<'_, I16F16>, speed: I16F16, view: &Canvas, color: Color) {
        let mut ship = Follower::new(speed, Mode::Once);
        let start = ship.pose(track);
        let frames = std::iter::once(start).chain(std::iter::repeat_with(|| ship.step(track).pose));
        let poses = frames.step_by(FRAMES_A_PICTURE).take(self.pictures).map(|pose| {
            (in_view(view, pose.position), f32::from(pose.heading.to_bits()) / 65_536.0 * TAU)
        });
        let arrival =
            (frames_to_cover(track.length(), speed, 1) as usize).div_ceil(FRAMES_A_PICTURE);
        self.rides.push(Ride {
            poses: poses.collect(),
            arrival: arrival.min(self.pictures - 1),
            color,
        });
    }

    fn add_name(&mut self, path: &Path, start: Point, color: Color) {
        let name: String = path.name().unwrap_or_default().chars().take(MAX_NAME_CHARS).collect();
        let hidden = if path.is_hidden() { " (hidden)" } else { "" };
        let text = format!("{} {name}", path.number()).trim_end().to_owned() + hidden;
        // A row above the ship, which leaves room for the first waypoint's number.
        let gap = WAYPOINT_RADIUS + Canvas::CHARACTER_SIZE.1;
        self.labels.add(&text, start, gap, MAX_RIDES as u8, color);
    }
}

impl Line {
    fn new(track: Track<'_, I16F16>, view: &Canvas, color: Color) -> Self {
        let zoom = view.to_pixels((1.0, 0.0)).0 - view.to_pixels((0.0, 0.0)).0;
        let spacing = (3.0 / zoom).max(track.length().to_num::<f32>() / MAX_SAMPLES);
        let spacing = I16F16::saturating_from_num(spacing).max(I16F16::DELTA);
        let at = |distance| in_view(view, track.pose(distance).position);
        let mut line = Self { points: Vec::new(), waypoints: Vec::new(), color };
        let mut distance = I16F16::ZERO;
        // Sampling starts afresh at each waypoint, which keeps corners sharp.
        for waypoint in (0..track.waypoint_count()).filter_map(|index| track.waypoint(index)) {
            while distance < waypoint {
                line.push(at(distance));
                distance = distance.saturating_add(spacing);
            }
            distance = waypoint;
            line.waypoints.push(at(waypoint));
        }
        line.push(at(track.length()));
        line
    }

    fn frame([width, height]: [f64; 2], view: &Canvas) -> Self {
        let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0)];
        let points = corners.map(|(x, y)| view.to_pixels((x as f32, y as f32))).into();
        Self { points, waypoints: Vec::new(), color: palette::FAINT }
    }

    /// A point that goes straight on from the last takes its place, so a line is only its ends.
    fn push(&mut self, next: Point) {
        /// In pixels. It is small because a gentle curve adds up many such errors.
        const STRAIGHT: f64 = 0.004;
        if let [.., from, last] = &mut self.points[..] {
            let [start, middle, end] =
                [*from, *last, next].map(|(x, y)| kurbo::Point::new(x.into(), y.into()));
            if kurbo::Line::new(start, end).nearest(middle, 0.0).distance_sq < STRAIGHT * STRAIGHT {
                *last = next;
                return;
            }
        }
        self.points.push(next);
    }
}

fn in_view(view: &Canvas, position: Vec2<I16F16>) -> Point {
    view.to_pixels((position.x.to_num(), position.y.to_num()))
}

fn union(one: [f64; 4], other: [f64; 4]) -> [f64; 4] {
    [one[0].min(other[0]), one[1].min(other[1]), one[2].max(other[2]), one[3].max(other[3])]
}
