//! From a path to the library's segments and track.

use curveride::__private::retyped;
use curveride::{
    BakeError, BakeOptions, Baker, CubicBezier, I16F16, PathError, Piece, QuadBezier, Scalar,
    Segment, Track, Vec2,
};
use kurbo::{Affine, Line, ParamCurve, PathSeg, Point};

use crate::diagnostic::{Diagnostic, Result};
use crate::options::{MAX_EXTENT, Options};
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
    /// If a coordinate is beyond ±32,767, and then the error says which origin or scale would fit.
    /// Or if something that the reader does not understand may move the path.
    pub fn segments<S: Scalar>(&self) -> Result<Vec<Segment<S>>> {
        self.check_place()?;
        let segments = self.segments_if_in_range().ok_or_else(|| self.too_large(OUT_OF_RANGE))?;
        Ok(segments.into_iter().map(retyped).collect())
    }

    pub(crate) fn check_place(&self) -> Result<()> {
        self.label.doubt.as_deref().map_or(Ok(()), |doubt| Err(doubt.clone()))
    }

    pub(crate) fn arc_error(&self) -> f64 {
        self.options.tolerance * ARC_ERROR
    }

    pub(crate) fn segments_if_in_range(&self) -> Option<Vec<Segment<I16F16>>> {
        let arc_error = self.arc_error();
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
        self.bake_segments(&self.segments()?, pieces).map_err(|fault| self.explain(fault))
    }

    fn bake_segments<'a, S: Scalar>(
        &self,
        segments: &[Segment<S>],
        pieces: &'a mut Vec<Piece>,
    ) -> std::result::Result<Track<'a, S>, BakeError> {
        let options = BakeOptions::new()
            .tolerance(I16F16::saturating_from_num(self.options.tolerance))
            .fewest_pieces(self.options.fewest_pieces);
        let mut baker = Baker::new(options);
        // Each turn bakes at most one piece, so the room never runs out.
        pieces.clear();
        loop {
            pieces.push(Piece::EMPTY);
            if baker.resume_slices(segments, pieces)?.is_some() {
                break;
            }
        }
        let track = baker.resume_slices(segments, pieces)?;
        Ok(track.expect("a finished baker gives its track again"))
    }

    fn as_drawn(&self, arc_error: f64) -> Vec<Segment<I16F16>> {
        let mut curves = Vec::new();
        self.outline
            .for_each_curve(arc_error, |curve, is_waypoint| curves.push((curve, is_waypoint)));
        if self.is_closed() {
            self.close(&mut curves);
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

    /// Joins the last curve to the start. A closing line shorter than the tolerance would only
    /// turn the sprite, so it loses its length. It stays in the list, as waypoint numbers count it.
    fn close(&self, curves: &mut Vec<(PathSeg, bool)>) {
        let start = self.outline.start;
        if !self.ends_meet() {
            curves.push((Line::new(self.outline.end(), start).into(), true));
        }
        let is_sliver = |curve: &PathSeg| {
            let hull = curve.to_cubic();
            [hull.p0, hull.p1, hull.p2].into_iter().all(|point| self.is_by_start(point))
        };
        let last = curves.iter().rposition(|(curve, _)| !is_sliver(curve));
        let (kept, slivers) = match last {
            Some(last) => curves.split_at_mut(last + 1),
            None => (&mut curves[..], &mut [][..]),
        };
        if let Some((last, _)) = kept.last_mut().filter(|(last, _)| last.end() != start) {
            *last = with_end_at(*last, start);
        }
        for (sliver, _) in slivers {
            *sliver = Line::new(start, start).into();
        }
    }

    pub(crate) fn is_by_start(&self, point: Point) -> bool {
        let tolerance = self.options.tolerance;
        self.outline.start.distance_squared(point) < tolerance * tolerance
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
            BakeError::TooManyWaypoints { .. } => self.error(format!(
                "has {} segments, and a track holds at most 65,535 waypoints, its start among them; \
                 simplify or split it",
                self.outline.edges.len()
            )),
            other => self.error(format!("cannot be baked: {other}")),
        }
    }

    fn too_large(&self, predicate: &str) -> Diagnostic {
        let remedies = [
            self.origin_that_fits().map(|[x, y]| format!("an `origin` of ({x}, {y})")),
            self.scale_that_fits().map(|scale| format!("a scale of {scale}")),
        ];
        match remedies.into_iter().flatten().collect::<Vec<_>>().join(" or ") {
            remedy if remedy.is_empty() => self.error(predicate),
            remedy => self.error(format!("{predicate}; {remedy} would fit")),
        }
    }

    /// It moves only along an axis on which the path is far out, and to a whole pixel.
    fn origin_that_fits(&self) -> Option<[f64; 2]> {
        let Options { origin, scale, fit: None, .. } = self.options else { return None };
        let [left, top, right, bottom] = self.bounds();
        let shift = [(left, right), (top, bottom)].map(|(low, high)| {
            if low.abs().max(high.abs()) > MAX_EXTENT / 2.0 { (low / scale).floor() } else { 0.0 }
        });
        let mut trial = self.clone();
        trial.outline.transform(Affine::translate((-shift[0] * scale, -shift[1] * scale)));
        trial.bake_segments(&trial.segments_if_in_range()?, &mut Vec::new()).ok()?;
        Some([origin[0] + shift[0], origin[1] + shift[1]])
    }

    /// Each estimate is tried, since a spline's size is not always in proportion to its scale.
    fn scale_that_fits(&self) -> Option<f64> {
        /// Allows for the bake's own error in length.
        const MARGIN: f64 = 0.999;
        const MAX_TRIES: usize = 32;
        let mut trial = self.clone();
        for _ in 0..MAX_TRIES {
            // The fewest cubics of an arc have the farthest controls.
            let reach = trial.outline.reach(f64::INFINITY).max(trial.shape().reach(f64::INFINITY));
            let excess = (reach.max(trial.length()) / MAX_EXTENT).max(1.0);
            trial.options.scale = two_digits_of(trial.options.scale * MARGIN / excess);
            trial.outline = self.outline.clone();
            trial.outline.transform(Affine::scale(trial.options.scale / self.options.scale));
            let Some(segments) = trial.segments_if_in_range() else { continue };
            match trial.bake_segments(&segments, &mut Vec::new()) {
                Err(BakeError::TooLong { .. } | BakeError::Path(PathError::OutOfRange { .. })) => {}
                _ => return Some(trial.options.scale),
            }
        }
        None
    }
}

/// A last control point moves with the end, so that the curve arrives in the same direction.
fn with_end_at(curve: PathSeg, end: Point) -> PathSeg {
    match curve {
        PathSeg::Line(it) => Line::new(it.p0, end).into(),
        PathSeg::Quad(it) => kurbo::QuadBez::new(it.p0, it.p1 + (end - it.p2), end).into(),
        PathSeg::Cubic(it) => kurbo::CubicBez::new(it.p0, it.p1, it.p2 + (end - it.p3), end).into(),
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
