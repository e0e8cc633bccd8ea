//! Points that lie on a path: whose they are, and how far along.

mod nearby;
mod owners;

use curveride::{I16F16, Route, SplineKind, Track};

use self::nearby::{Nearby, Pass, Spot, reach_of};
pub(crate) use self::owners::{Owners, names_no_path};
use crate::bake::fixed;
use crate::diagnostic::Result;
use crate::path::Path;
use crate::point::Point;

/// A place where a path passes a [`Point`] that belongs to it.
#[derive(Clone, Copy, Debug)]
pub struct Marker<'a> {
    point: &'a Point,
    distance: I16F16,
}

impl<'a> Marker<'a> {
    /// Its point's name, which is empty if it has none. Several markers of a path may have the same.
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

impl Path {
    /// Its markers, in order of distance. A point gives one for each separate stretch of the path
    /// that is within its [reach](crate::Options::reach), at that stretch's nearest place.
    ///
    /// A smoothed path keeps the points that are within reach of the lines that were drawn.
    ///
    /// # Errors
    /// If it has markers and cannot be [baked](Self::bake), or a marker's place is not known.
    pub fn markers(&self) -> Result<Vec<Marker<'_>>> {
        if self.marker_points.is_empty() {
            return Ok(Vec::new());
        }
        self.markers_on(self.bake(&mut Vec::new())?)
    }

    /// The same, given its own track.
    pub(crate) fn markers_on(&self, track: Track<'_, I16F16>) -> Result<Vec<Marker<'_>>> {
        let mut passes = Vec::new();
        Nearby::new(&self.points, &self.marker_points).for_each_pass(self, |it| passes.push(it));
        passes.sort_by_key(|pass| pass.point);
        let mut markers = Vec::new();
        for passes in passes.chunk_by(|one, other| one.point == other.point) {
            let point = &self.points[passes[0].point];
            point.check()?;
            let distances = self.nearest_places(track, point, passes);
            markers.extend(distances.into_iter().map(|distance| Marker { point, distance }));
        }
        markers.sort_by_key(Marker::distance);
        Ok(markers)
    }

    fn nearest_places(
        &self,
        track: Track<'_, I16F16>,
        point: &Point,
        passes: &[Pass],
    ) -> Vec<I16F16> {
        let (curves, lines) = passes.split_at(passes.partition_point(|it| !it.is_unsmoothed));
        let mut ranges: Vec<_> =
            stretches(curves).map(|it| it.map(|it| along(track, it))).collect();
        // A B-spline or a rounded corner shifts its waypoints along the lines.
        let shift = matches!(self.smoothing(), Some(SplineKind::BSpline | SplineKind::Rounded(_)));
        let of_lines = stretches(lines).map(|[from, to]| {
            let ends =
                [from.waypoint.saturating_sub(shift.into()), to.waypoint + 1 + usize::from(shift)];
            ends.map(|waypoint| along(track, Spot { waypoint, past: 0.0 }))
        });
        let is_new = |[from, to]: &[I16F16; 2]| {
            ranges.get(ranges.partition_point(|it| it[1] < *from)).is_none_or(|it| it[0] > *to)
        };
        let of_lines: Vec<_> = of_lines.filter(is_new).collect();
        ranges.extend(of_lines);
        ranges.sort_unstable();

        let nearest = ranges.into_iter().map(|[from, to]| {
            let found = track.placed().slice(from, to).nearest(fixed(point.position));
            (found.gap, from + found.distance)
        });
        let mut nearest: Vec<_> = nearest.collect();
        let start = track.pose(I16F16::ZERO).position;
        let is_by_seam =
            [kurbo::Point::new(start.x.to_num(), start.y.to_num()), self.outline.start]
                .iter()
                .any(|it| it.distance_squared(point.position).sqrt() <= reach_of(self));
        // The first stretch and the last are then one.
        if let [first, .., last] = nearest[..]
            && track.is_closed()
            && is_by_seam
        {
            nearest.remove(if last < first { 0 } else { nearest.len() - 1 });
        }
        let is_seam = |distance| track.is_closed() && distance == track.length();
        let distances = nearest.iter().map(|&(_, distance)| distance);
        let mut distances: Vec<_> =
            distances.map(|it| if is_seam(it) { I16F16::ZERO } else { it }).collect();
        distances.sort_unstable();
        distances.dedup();
        distances
    }
}

/// Where each unbroken run of one point's passes begins and ends.
fn stretches(passes: &[Pass]) -> impl Iterator<Item = [Spot; 2]> {
    passes.chunk_by(|_, next| next.goes_on).map(|run| [run[0].from, run[run.len() - 1].to])
}

/// A spot's distance. Chords fall a little short, so one at a segment's end is moved onto it.
fn along(track: Track<'_, I16F16>, spot: Spot) -> I16F16 {
    const SHORTFALL: I16F16 = I16F16::lit("0.0625");
    let [before, after] =
        [spot.waypoint, spot.waypoint + 1].map(|it| track.waypoint(it).unwrap_or(track.length()));
    let distance = before.saturating_add(I16F16::saturating_from_num(spot.past));
    if spot.past > 0.0 && distance > after - SHORTFALL { after } else { distance }
}
