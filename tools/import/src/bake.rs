//! From a path to the library's segments and track.

use curveride::__private::retyped;
use curveride::{
    BakeError, BakeOptions, Baker, CubicBezier, I16F16, PathError, Piece, QuadBezier, Scalar,
    Segment, Track, Vec2,
};
use kurbo::{PathSeg, Point};

use crate::diagnostic::{Diagnostic, Result};
use crate::options::MAX_EXTENT;
use crate::path::Path;

/// How far an arc's cubics may stray from it, as a share of the tolerance.
const ARC_ERROR: f64 = 1.0 / 16.0;
/// A closed path whose ends are nearer than this share of the tolerance was meant to meet, and the
/// editor rounded its numbers. A line across that gap would be a waypoint with a stray heading.
const CLOSING_GAP: f64 = 1.0 / 32.0;

const OUT_OF_RANGE: &str = "has a coordinate beyond ±32,767";

impl Path {
    /// Its segments, with every point rounded to the nearest 1/65,536. An arc is several cubics and
    /// one waypoint.
    ///
    /// # Errors
    /// If a coordinate is beyond ±32,767. The error says which scale would fit.
    pub fn segments<S: Scalar>(&self) -> Result<Vec<Segment<S>>> {
        let segments = self.segments_if_in_range().ok_or_else(|| self.too_large(OUT_OF_RANGE))?;
        Ok(segments.into_iter().map(retyped).collect())
    }

    pub(crate) fn segments_if_in_range(&self) -> Option<Vec<Segment<I16F16>>> {
        let arc_error = self.options.tolerance * ARC_ERROR;
        if self.outline.reach(arc_error) > MAX_EXTENT {
            return None;
        }
        let segments = match self.smoothing() {
            Some(kind) => self.spline(kind, fixed),
            None => self.as_drawn(arc_error),
        };
        // A spline's controls reach further than its points.
        let controls =
            segments.iter().map(Segment::to_cubic).flat_map(|it| [it.control1, it.control2]);
        let in_range =
            controls.flat_map(|it| [it.x, it.y]).all(|it| it.unsigned_abs() <= MAX_EXTENT);
        in_range.then_some(segments)
    }

    /// Bakes its [`segments`](Self::segments) into `pieces`, whose content is replaced.
    ///
    /// # Errors
    /// If the path is beyond the library's limits. The error says what would fit.
    pub fn bake<'a, S: Scalar>(&self, pieces: &'a mut Vec<Piece>) -> Result<Track<'a, S>> {
        let segments = self.segments()?;
        let options = BakeOptions::new()
            .tolerance(I16F16::saturating_from_num(self.options.tolerance))
            .fewest_pieces(self.options.fewest_pieces);
        let mut baker = Baker::new(options);
        // Each turn bakes at most one piece, so the room never runs out.
        pieces.clear();
        loop {
            pieces.push(Piece::EMPTY);
            if baker.resume_slices(&segments, pieces).map_err(|it| self.explain(it))?.is_some() {
                break;
            }
        }
        let track = baker.resume_slices(&segments, pieces).map_err(|it| self.explain(it))?;
        Ok(track.expect("a finished baker gives its track again"))
    }

    fn as_drawn(&self, arc_error: f64) -> Vec<Segment<I16F16>> {
        let (start, end) = (self.outline.start, self.outline.end());
        let ends_meet = self.is_closed() && self.ends_meet();
        let mut curves = Vec::new();
        self.outline
            .for_each_curve(arc_error, |curve, is_waypoint| curves.push((curve, is_waypoint)));
        match curves.last_mut().filter(|_| ends_meet) {
            Some((PathSeg::Line(last), _)) => last.p1 = start,
            Some((PathSeg::Quad(last), _)) => last.p2 = start,
            Some((PathSeg::Cubic(last), _)) => last.p3 = start,
            None if self.is_closed() => curves.push((kurbo::Line::new(end, start).into(), true)),
            None => {}
        }
        let segments = curves.into_iter().map(|(curve, is_waypoint)| {
            let segment = match curve {
                PathSeg::Line(it) => Segment::line(fixed(it.p0), fixed(it.p1)),
                PathSeg::Quad(it) => {
                    QuadBezier::new(fixed(it.p0), fixed(it.p1), fixed(it.p2)).into()
                }
                PathSeg::Cubic(it) => {
                    CubicBezier::new(fixed(it.p0), fixed(it.p1), fixed(it.p2), fixed(it.p3)).into()
                }
            };
            if is_waypoint { segment } else { segment.without_waypoint() }
        });
        segments.collect()
    }

    pub(crate) fn ends_meet(&self) -> bool {
        let gap = self.options.tolerance * CLOSING_GAP;
        self.outline.start.distance_squared(self.outline.end()) <= gap * gap
    }

    fn explain(&self, error: BakeError) -> Diagnostic {
        match error {
            BakeError::Path(PathError::OutOfRange { .. }) => self.too_large(OUT_OF_RANGE),
            BakeError::TooLong { .. } => {
                self.too_large(&format!("is {:.0} long, and a track is at most 32,767", self.length()))
            }
            BakeError::TooManyWaypoints { .. } => self.says(format!(
                "has {} segments, and a track holds at most 65,535 waypoints, its start among them; \
                 simplify or split it",
                self.outline.edges.len()
            )),
            other => self.says(format!("cannot be baked: {other}")),
        }
    }

    fn too_large(&self, predicate: &str) -> Diagnostic {
        /// Allows for the bake's own error in length.
        const MARGIN: f64 = 0.999;
        // The fewest cubics of an arc have the farthest controls.
        let reach = self.outline.reach(f64::INFINITY).max(self.shape().reach(f64::INFINITY));
        let scale = self.options.scale * MARGIN * MAX_EXTENT / reach.max(self.length());
        self.says(format!("{predicate}; a scale of {} would fit", two_digits_of(scale)))
    }
}

/// A point beyond the limits saturates, and the library then refuses it.
pub(crate) fn fixed(point: Point) -> Vec2<I16F16> {
    Vec2::new(I16F16::saturating_from_num(point.x), I16F16::saturating_from_num(point.y))
}

/// Rounds toward zero.
fn two_digits_of(number: f64) -> f64 {
    let scientific = format!("{number:.9e}");
    let cut = scientific
        .split_once('e')
        .and_then(|(digits, exponent)| format!("{}e{exponent}", digits.get(..3)?).parse().ok());
    cut.unwrap_or(number)
}
