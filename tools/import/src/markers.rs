//! Named points that lie on a path.

use std::collections::BTreeMap;

use curveride::{I16F16, Route, Segment, Track};
use kurbo::{Line, ParamCurveNearest, Rect};
use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};

use crate::bake::fixed;
use crate::diagnostic::Result;
use crate::options::MAX_EXTENT;
use crate::path::Path;
use crate::point::Point;

/// Slack for a point that is exactly at the reach, as a share of the tolerance.
const ROUNDING: f64 = 1.0 / 16.0;

/// A named [`Point`] within [reach](crate::Options::reach) of a path.
#[derive(Clone, Copy, Debug)]
pub struct Marker<'a> {
    point: &'a Point,
    distance: I16F16,
}

impl<'a> Marker<'a> {
    /// Its point's name. Several markers of a path may have the same.
    pub fn name(&self) -> &'a str {
        self.point.name().unwrap_or_default()
    }

    /// How far along the baked track it is.
    pub fn distance(&self) -> I16F16 {
        self.distance
    }

    /// The point, which has its properties.
    pub fn point(&self) -> &'a Point {
        self.point
    }
}

/// A drawing's points, with an index of those that can be markers.
#[derive(Debug, Default)]
pub(crate) struct PointIndex {
    pub points: Vec<Point>,
    /// A tree for each LDtk level, since their coordinates overlap. It holds indices of `points`.
    named: BTreeMap<usize, RTree<GeomWithData<[f64; 2], usize>>>,
    /// After scaling.
    reach: f64,
}

impl PointIndex {
    pub fn new(points: Vec<Point>, reach: f64) -> Self {
        let mut named = BTreeMap::<_, Vec<_>>::new();
        for (index, point) in points.iter().enumerate() {
            if point.name().is_some() && point.position().iter().all(|it| it.abs() <= MAX_EXTENT) {
                let entry = GeomWithData::new(point.position(), index);
                named.entry(point.label.space).or_default().push(entry);
            }
        }
        let named = named.into_iter().map(|(space, entries)| (space, RTree::bulk_load(entries)));
        Self { points, named: named.collect(), reach }
    }
}

/// A point's nearest place on the track so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Nearest {
    gap: I16F16,
    distance: I16F16,
}

impl Path {
    /// Its markers, in order of distance. Each is at the track's nearest place to its point.
    ///
    /// A smoothed path keeps the points that are within reach of the lines that were drawn. A circle's
    /// centre is no marker on that circle, nor an LDtk entity on its own path.
    ///
    /// # Errors
    /// If the drawing has a named point near the path, and the path cannot be [baked](Self::bake).
    pub fn markers(&self) -> Result<Vec<Marker<'_>>> {
        if self
            .named_points_near(self.outline.bounds().union(self.shape().bounds()))
            .next()
            .is_none()
        {
            return Ok(Vec::new());
        }
        let mut pieces = Vec::new();
        let track = self.bake::<I16F16>(&mut pieces)?;
        let reach =
            I16F16::saturating_from_num(self.points.reach + self.options.tolerance * ROUNDING);
        let mut found = BTreeMap::<usize, Nearest>::new();
        let mut keep = |point: &Point, nearest: Nearest| {
            let best = found.entry(point.number).or_insert(nearest);
            *best = nearest.min(*best);
        };
        let segments = self.segments::<I16F16>()?;
        for (span, curves) in segments.split_inclusive(Segment::ends_in_waypoint).enumerate() {
            for point in self.named_points_near(control_box(curves)) {
                let nearest = nearest_between(track, span, span + 1, point);
                if nearest.gap <= reach {
                    keep(point, nearest);
                }
            }
        }
        for (span, line) in self.lines_before_smoothing().enumerate() {
            for point in self.named_points_near(Rect::from_points(line.p0, line.p1)) {
                if line.nearest(point.position, 0.0).distance_sq.sqrt() <= self.points.reach {
                    // A B-spline or a rounded corner shifts its waypoints along the lines.
                    keep(point, nearest_between(track, span.saturating_sub(1), span + 2, point));
                }
            }
        }
        let markers = found.into_iter().map(|(number, Nearest { distance, .. })| Marker {
            point: &self.points.points[number - 1],
            distance,
        });
        let mut markers: Vec<_> = markers.collect();
        markers.sort_by_key(Marker::distance);
        Ok(markers)
    }

    fn named_points_near(&self, area: Rect) -> impl Iterator<Item = &Point> {
        let margin = self.points.reach + self.options.tolerance;
        let Rect { x0, y0, x1, y1 } = area.inflate(margin, margin);
        let tree = self.points.named.get(&self.label.space).into_iter();
        tree.flat_map(move |tree| tree.locate_in_envelope(AABB::from_corners([x0, y0], [x1, y1])))
            .map(|entry| &self.points.points[entry.data])
            .filter(|point| Some(point.number) != self.label.own_point)
    }

    /// None if the path is not smoothed.
    fn lines_before_smoothing(&self) -> impl Iterator<Item = Line> {
        let outline = &self.outline;
        let ends = outline
            .edges
            .iter()
            .map(|edge| edge.end())
            .chain(outline.closed.then_some(outline.start));
        let lines =
            ends.scan(outline.start, |from, to| Some(Line::new(std::mem::replace(from, to), to)));
        lines.take_while(|_| self.smoothing().is_some())
    }
}

/// The library's own search, which gives the same bits on every build machine.
fn nearest_between(track: Track<'_, I16F16>, first: usize, last: usize, point: &Point) -> Nearest {
    let [from, to] = [first, last].map(|number| track.waypoint(number).unwrap_or(track.length()));
    let half = (to - from) / 2;
    let found = track.nearest_within(fixed(point.position), from + half, to - from - half);
    // The seam of a closed track has two distances.
    let is_seam = track.is_closed() && found.distance == track.length();
    Nearest { gap: found.gap, distance: if is_seam { I16F16::ZERO } else { found.distance } }
}

fn control_box(curves: &[Segment<I16F16>]) -> Rect {
    let cubics = curves.iter().map(Segment::to_cubic);
    let controls = cubics.flat_map(|it| [it.from, it.control1, it.control2, it.to]);
    let points = controls.map(|it| kurbo::Point::new(it.x.to_num(), it.y.to_num()));
    points.map(|it| Rect::from_points(it, it)).reduce(|all, one| all.union(one)).unwrap_or_default()
}
