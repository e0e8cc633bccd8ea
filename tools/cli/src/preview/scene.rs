//! What a preview shows, in the picture's pixels. Every position comes from the library.

use std::f32::consts::TAU;

use anyhow::Result;
use curveride::{Follower, I16F16, Mode, Pose, Route};
use curveride_draw::{Canvas, Color, Point, palette};
use curveride_import::Path;
use kurbo::{Affine, Rect};

use super::labels::Labels;
use super::line::{Line, in_view};
use super::size::{HEIGHT, WIDTH};
use crate::motion::frames_to_cover;
use crate::terminal::tell;

pub const LINE_WIDTH: f32 = 1.5;
pub const WAYPOINT_RADIUS: f32 = 3.0;
const MARKER_RADIUS: f32 = 6.0;
pub const SHIP_RADIUS: f32 = 10.0;
/// Pictures a second. Each is two of the game's frames on.
pub const RATE: u16 = 30;
pub const FRAMES_A_PICTURE: usize = 2;

const MARGIN: f32 = 40.0;
const DEFAULT_FRAMES: i32 = 240;
pub const MAX_FRAMES: u32 = 3600;
/// More ships and names than this would hide the paths.
const MAX_RIDES: usize = 24;
const MAX_NAME_CHARS: usize = 48;
/// A still picture shows each path's ship at up to this many moments, evenly spaced in time.
const SHIPS_IN_A_STILL: usize = 8;

/// A position, and a heading in radians.
pub type Ship = (Point, f32);

#[derive(Default)]
pub struct Scene {
    /// The screen's frame, if there is one, and then the paths.
    pub lines: Vec<Line>,
    pub rides: Vec<Ride>,
    /// The ships of a picture that does not move, and the frame that they are of, if it is one.
    pub stills: Vec<(Ship, Color)>,
    pub still_frame: Option<usize>,
    /// A diamond for each marker.
    pub markers: Vec<[Point; 4]>,
    pub labels: Labels,
    pub pictures: usize,
}

pub struct Ride {
    /// The picture that its first pose is for.
    pub first: usize,
    pub poses: Vec<Ship>,
    pub color: Color,
}

impl Ride {
    pub fn at(&self, picture: usize) -> Option<Ship> {
        self.poses.get(picture.checked_sub(self.first)?).copied()
    }
}

/// A path to draw, perhaps moved or mirrored.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub path: &'a Path,
    pub map: Affine,
    pub color: Color,
    pub is_faint: bool,
    pub has_labels: bool,
}

impl<'a> Shown<'a> {
    pub fn new(path: &'a Path, color: Color) -> Self {
        Self { path, map: Affine::IDENTITY, color, is_faint: path.is_hidden(), has_labels: true }
    }
}

impl Scene {
    /// A ship rides each path, all at one speed.
    pub fn new(paths: &[&Path], speed: Option<I16F16>, screen: Option<[f64; 2]>) -> Result<Self> {
        let mut storage = vec![Vec::new(); MAX_RIDES];
        let baked =
            paths.iter().zip(&mut storage).map(|(path, pieces)| path.bake::<I16F16>(pieces));
        let tracks = baked.collect::<Result<Vec<_>, _>>()?;
        let longest = tracks.iter().map(Route::length).max().unwrap_or_default();
        let speed = speed.unwrap_or(longest / DEFAULT_FRAMES + I16F16::DELTA);
        let frames = u32::try_from(frames_to_cover(longest, speed, 1)).unwrap_or(u32::MAX);
        if frames > MAX_FRAMES {
            tell("warning", "at this speed the ride is longer than the minute that is shown");
        }
        if paths.len() > MAX_RIDES {
            tell(
                "warning",
                format!("only the first {MAX_RIDES} paths get a ship; choose one with --path"),
            );
        }
        let shown =
            paths.iter().enumerate().map(|(index, it)| Shown::new(it, palette::accent(index)));
        let (mut scene, view) = Self::backdrop(&shown.collect::<Vec<_>>(), screen, frames)?;
        for (index, track) in tracks.into_iter().enumerate() {
            let (mut ship, color) = (Follower::new(speed, Mode::Once), palette::accent(index));
            let start = ship.pose(track);
            let poses =
                std::iter::once(start).chain(std::iter::repeat_with(|| ship.step(track).pose));
            let poses = poses.step_by(FRAMES_A_PICTURE).take(scene.pictures);
            let poses: Vec<_> = poses.map(|pose| ship_in_view(&view, pose)).collect();
            let arrival =
                (frames_to_cover(track.length(), speed, 1) as usize).div_ceil(FRAMES_A_PICTURE);
            let moments =
                poses.iter().take(arrival + 1).step_by(scene.pictures.div_ceil(SHIPS_IN_A_STILL));
            scene.stills.extend(moments.map(|&ship| (ship, color)));
            scene.rides.push(Ride { first: 0, poses, color });
        }
        Ok(scene)
    }

    /// All but the ships, and the view that fits it.
    pub fn backdrop(
        shown: &[Shown<'_>],
        screen: Option<[f64; 2]>,
        frames: u32,
    ) -> Result<(Self, Canvas)> {
        let boxes = shown.iter().map(|it| {
            let [left, top, right, bottom] = it.path.bounds();
            it.map.transform_rect_bbox(Rect::new(left, top, right, bottom))
        });
        let bounds = boxes.reduce(|all, one| all.union(one)).unwrap_or_default();
        let all = screen
            .map_or(bounds, |[width, height]| bounds.union(Rect::new(0.0, 0.0, width, height)));
        let mut view = Canvas::new(WIDTH, HEIGHT);
        view.fit((all.x0 as f32, all.y0 as f32), (all.x1 as f32, all.y1 as f32), MARGIN);
        let mut scene = Self {
            lines: screen.iter().map(|&size| Line::frame(size, &view)).collect(),
            pictures: (frames.min(MAX_FRAMES) as usize).div_ceil(FRAMES_A_PICTURE) + 1,
            ..Self::default()
        };
        let Rect { x0, y0, x1, y1 } = bounds;
        let caption = format!("x {x0:.1} to {x1:.1}, y {y0:.1} to {y1:.1}");
        scene.labels.add(&caption, (0.0, f32::from(HEIGHT)), 8.0, 1, palette::FAINT);

        let (mut pieces, mut markers, mut names) = (Vec::new(), Vec::new(), 0);
        for &Shown { path, map, color, is_faint, has_labels } in shown {
            let track = path.bake(&mut pieces)?;
            let faded = palette::fade(color, if is_faint { 0.3 } else { 0.7 });
            let mut line = Line::new(track, map, &view, faded);
            if !has_labels {
                line.waypoints.clear();
            } else if names < MAX_RIDES {
                names += 1;
                scene.add_name(path, line.points[0], color);
            }
            scene.lines.push(line);
            for marker in path.markers()? {
                let place = in_view(&view, map, track.pose(marker.distance()).position);
                markers.push((place, has_labels.then(|| marker.name())));
            }
        }
        // Where labels compete for room, names come first, then markers, then numbers.
        for (place, name) in markers {
            scene.add_marker(name, place);
        }
        for line in &scene.lines {
            for (number, &waypoint) in line.waypoints.iter().enumerate() {
                scene.labels.add(&number.to_string(), waypoint, WAYPOINT_RADIUS, 1, line.color);
            }
        }
        Ok((scene, view))
    }

    fn add_marker(&mut self, name: Option<&str>, (x, y): Point) {
        let size = MARKER_RADIUS;
        self.markers.push([(x - size, y), (x, y - size), (x + size, y), (x, y + size)]);
        if let Some(name) = name {
            self.labels.add(name, (x, y), size, 2, palette::INK);
        }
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

pub fn ship_in_view(view: &Canvas, pose: Pose<I16F16>) -> Ship {
    let heading = f32::from(pose.heading.to_bits()) / 65_536.0 * TAU;
    (in_view(view, Affine::IDENTITY, pose.position), heading)
}
