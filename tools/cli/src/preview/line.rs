//! A path as a line in the picture.

use curveride::{I16F16, Route, Track, Vec2};
use curveride_draw::{Canvas, Color, Point, palette};
use kurbo::{Affine, ParamCurveNearest};

/// Caps the points of a path that winds for a long way inside a small box.
const MAX_SAMPLES: f32 = 20_000.0;

pub struct Line {
    pub points: Vec<Point>,
    pub waypoints: Vec<Point>,
    pub color: Color,
}

impl Line {
    pub fn new(track: Track<'_, I16F16>, map: Affine, view: &Canvas, color: Color) -> Self {
        let zoom = view.to_pixels((1.0, 0.0)).0 - view.to_pixels((0.0, 0.0)).0;
        let spacing = (3.0 / zoom).max(track.length().to_num::<f32>() / MAX_SAMPLES);
        let spacing = I16F16::saturating_from_num(spacing).max(I16F16::DELTA);
        let at = |distance| in_view(view, map, track.pose(distance).position);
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

    pub fn frame([width, height]: [f64; 2], view: &Canvas) -> Self {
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

pub fn in_view(view: &Canvas, map: Affine, position: Vec2<I16F16>) -> Point {
    let point = map * kurbo::Point::new(position.x.to_num(), position.y.to_num());
    view.to_pixels((point.x as f32, point.y as f32))
}
