//! Which points a path passes near, in time that grows with the answer.

use kurbo::{Line, ParamCurve, ParamCurveNearest, PathSeg, Rect};
use rstar::primitives::GeomWithData;
use rstar::{AABB, Envelope, RTree, SelectionFunction};

use crate::path::Path;
use crate::point::Point;

/// How far a chord may stray from its curve, in pixels as drawn. A point's reach has as much slack.
const FLATNESS: f64 = 1.0 / 128.0;
/// Enough for the largest curve that a track holds.
const MAX_CHORDS_A_CURVE: f64 = 2048.0;

/// A place on a path: a waypoint's number, and about how far past that waypoint.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Spot {
    pub waypoint: usize,
    pub past: f64,
}

/// A straight part of a path that is within reach of a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    /// The point's index in the drawing.
    pub point: usize,
    pub gap: f64,
    pub from: Spot,
    pub to: Spot,
    /// Whether the path was already within reach where this part begins.
    pub goes_on: bool,
    /// Whether it is one of the lines that were drawn, before they were smoothed.
    pub is_unsmoothed: bool,
}

type Entry = GeomWithData<[f64; 2], usize>;

/// Some points of one LDtk level, or of a file in another format.
pub(super) struct Nearby(RTree<Entry>);

impl Nearby {
    pub fn new(points: &[Point], indices: &[usize]) -> Self {
        let entries = indices.iter().map(|&index| Entry::new(points[index].position(), index));
        Self(RTree::bulk_load(entries.collect()))
    }

    /// Visits the passes in order along the path, and then those of its unsmoothed lines.
    pub fn for_each_pass(&self, path: &Path, mut visit: impl FnMut(Pass)) {
        let (flatness, reach) = (FLATNESS * path.drawn_pixel, reach_of(path));
        let smoothed = path.smoothing().map(|_| path.shape());
        let outlines = smoothed.as_deref().into_iter().chain([&path.outline]);
        for (index, outline) in outlines.enumerate() {
            let mut spot = Spot { waypoint: 0, past: 0.0 };
            let mut follow = |curve: PathSeg, ends_in_waypoint: bool| {
                let area = envelope(control_box(curve), reach);
                let is_near = self.0.locate_in_envelope(area).next().is_some();
                // A far curve still counts toward the distance of the next one in its arc.
                for chord in chords(curve, flatness).take_while(|_| is_near || !ends_in_waypoint) {
                    let from = spot;
                    spot.past += chord.p0.distance_squared(chord.p1).sqrt();
                    for entry in self.0.locate_with_selection_function(Beside { chord, reach }) {
                        let position = kurbo::Point::new(entry.geom()[0], entry.geom()[1]);
                        let gap = chord.nearest(position, 0.0).distance_sq.sqrt();
                        if gap <= reach {
                            let goes_on = chord.p0.distance_squared(position) <= reach * reach;
                            let (point, is_unsmoothed) = (entry.data, index == 1);
                            visit(Pass { point, gap, from, to: spot, goes_on, is_unsmoothed });
                        }
                    }
                }
                if ends_in_waypoint {
                    spot = Spot { waypoint: spot.waypoint + 1, past: 0.0 };
                }
            };
            outline.for_each_curve(flatness, &mut follow);
            if outline.closed {
                follow(Line::new(outline.end(), outline.start).into(), true);
            }
        }
    }
}

/// After scaling.
pub(super) fn reach_of(path: &Path) -> f64 {
    (path.options.reach + FLATNESS) * path.drawn_pixel
}

/// Even steps of `t`, as many as Wang's formula asks. kurbo's `flatten` has other bits on other hosts.
fn chords(curve: PathSeg, flatness: f64) -> impl Iterator<Item = Line> {
    let count = match curve {
        PathSeg::Line(_) => 1.0,
        _ => {
            let it = curve.to_cubic();
            let bends = [(it.p0 - it.p1) + (it.p2 - it.p1), (it.p1 - it.p2) + (it.p3 - it.p2)];
            let bend = bends[0].hypot2().max(bends[1].hypot2()).sqrt();
            (0.75 * bend / flatness).sqrt().ceil().clamp(1.0, MAX_CHORDS_A_CURVE)
        }
    };
    let ends = (1..=count as usize).map(move |step| curve.eval(step as f64 / count));
    ends.scan(curve.start(), |from, to| Some(Line::new(std::mem::replace(from, to), to)))
}

fn control_box(curve: PathSeg) -> Rect {
    let it = curve.to_cubic();
    Rect::from_points(it.p0, it.p1).union(Rect::from_points(it.p2, it.p3))
}

fn envelope(area: Rect, margin: f64) -> AABB<[f64; 2]> {
    let Rect { x0, y0, x1, y1 } = area.inflate(margin, margin);
    AABB::from_corners([x0, y0], [x1, y1])
}

/// The strip along a chord. A long diagonal's box alone would hold every point on the screen.
struct Beside {
    chord: Line,
    reach: f64,
}

impl SelectionFunction<Entry> for Beside {
    fn should_unpack_parent(&self, area: &AABB<[f64; 2]>) -> bool {
        let Line { p0, p1 } = self.chord;
        let ([left, top], [right, bottom]) = (area.lower(), area.upper());
        let (along, to_centre) = (p1 - p0, Rect::new(left, top, right, bottom).center() - p0);
        // Both are across the chord, and times its length.
        let half_width = (along.y.abs() * (right - left) + along.x.abs() * (bottom - top)) / 2.0;
        let offset = along.cross(to_centre).abs();
        area.intersects(&envelope(Rect::from_points(p0, p1), self.reach))
            && offset <= half_width + self.reach * along.hypot2().sqrt()
    }
}
