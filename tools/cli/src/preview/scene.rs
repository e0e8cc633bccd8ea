//! What a preview shows, in the picture's pixels. Every position comes from the library.

use std::f32::consts::TAU;

use anyhow::Result;
use curveride::{Follower, I16F16, Mode, Route, Track, Vec2};
use curveride_draw::{Canvas, Color, Point, palette};
use curveride_import::Path;

use crate::motion::frames_to_cover;
use crate::{printable, tell};

pub const WIDTH: u16 = 720;
pub const HEIGHT: u16 = 480;
pub const LINE_WIDTH: f32 = 1.5;
pub const WAYPOINT_RADIUS: f32 = 3.0;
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
    pub lines: Vec<Line>,
    pub rides: Vec<Ride>,
    /// Names and the scale, each with its top left corner.
    pub texts: Vec<(Point, String, Color)>,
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
    pub fn new(paths: &[&Path], speed: Option<I16F16>) -> Result<Self> {
        let mut storage = vec![Vec::new(); paths.len()];
        let baked = paths.iter().zip(&mut storage).map(|(path, pieces)| path.bake(pieces));
        let tracks = baked.collect::<Result<Vec<_>, _>>()?;

        let [left, top, right, bottom] =
            paths.iter().map(|path| path.bounds()).reduce(union).unwrap_or_default();
        let mut view = Canvas::new(WIDTH, HEIGHT);
        view.fit((left as f32, top as f32), (right as f32, bottom as f32), MARGIN);
        let caption = format!("x {left:.1} to {right:.1}, y {top:.1} to {bottom:.1}");
        let corner = (8.0, f32::from(HEIGHT) - 8.0 - Canvas::CHARACTER_SIZE.1);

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
            lines: Vec::new(),
            rides: Vec::new(),
            texts: vec![(corner, caption, palette::FAINT)],
            pictures: (frames.min(MAX_FRAMES) as usize).div_ceil(FRAMES_A_PICTURE) + 1,
        };
        for (index, (path, track)) in paths.iter().zip(tracks).enumerate() {
            let color = palette::accent(index);
            let strength = if path.is_hidden() { 0.3 } else { 0.7 };
            let line = Line::new(track, &view, palette::fade(color, strength));
            if index < MAX_RIDES {
                scene.add_name(path, line.points[0], color);
                scene.add_ride(track, speed, &view, color);
            }
            scene.lines.push(line);
        }
        Ok(scene)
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

    /// Puts a name beside its path's start, inside the picture and clear of the other names.
    fn add_name(&mut self, path: &Path, start: Point, color: Color) {
        let name: String =
            printable(path.name().unwrap_or_default()).chars().take(MAX_NAME_CHARS).collect();
        let hidden = if path.is_hidden() { " (hidden)" } else { "" };
        let text = format!("{} {name}", path.number()).trim_end().to_owned() + hidden;
        let (character, height) = Canvas::CHARACTER_SIZE;
        let width = |text: &str| character * (text.chars().count() + 1) as f32;
        let x = (start.0 + SHIP_RADIUS).min(f32::from(WIDTH) - width(&text));
        let is_free = |y: &f32| {
            self.texts.iter().all(|((left, top), other, _)| {
                (y - top).abs() >= height || x >= left + width(other) || *left >= x + width(&text)
            })
        };
        let wanted = start.1 - SHIP_RADIUS - height;
        let mut rows = (0..=MAX_RIDES)
            .flat_map(|row| [-1.0, 1.0].map(|way| wanted + way * height * row as f32));
        let y = rows.find(|y| (0.0..f32::from(HEIGHT) - height).contains(y) && is_free(y));
        self.texts.push(((x, y.unwrap_or(wanted)), text, color));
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
                line.points.push(at(distance));
                distance = distance.saturating_add(spacing);
            }
            distance = waypoint;
            line.waypoints.push(at(waypoint));
        }
        line.points.push(at(track.length()));
        line
    }
}

fn in_view(view: &Canvas, position: Vec2<I16F16>) -> Point {
    view.to_pixels((position.x.to_num(), position.y.to_num()))
}

fn union(one: [f64; 4], other: [f64; 4]) -> [f64; 4] {
    [one[0].min(other[0]), one[1].min(other[1]), one[2].max(other[2]), one[3].max(other[3])]
}
