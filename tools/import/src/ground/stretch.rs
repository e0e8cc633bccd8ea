//! One path as ground: turned so that it is solid on its right, with y down.

use curveride::Segment;
use curveride::terrain::through;
use kurbo::{ParamCurve, ParamCurveArclen, ParamCurveArea, PathSeg, Point};

use super::curve::{
    ACCURACY, apart, controls, divided, from_controls, from_segment, is_point, part, to_segment,
};
use super::settings::Settings;
use crate::diagnostic::Result;
use crate::path::Path;

/// Ends this close in x and in y meet.
pub(super) const MEETING: f64 = 0.5;
/// The longest piece that the library takes, less room for rounding.
const LONGEST_PIECE: f64 = 32_766.0;

pub(super) struct Stretch<'a> {
    pub path: &'a Path,
    pub settings: Settings,
    /// At least one.
    pub curves: Vec<PathSeg>,
    pub is_closed: bool,
}

impl<'a> Stretch<'a> {
    /// `None` for a path that has no length.
    pub fn of(path: &'a Path) -> Result<Option<Self>> {
        let curves = path
            .segments()?
            .iter()
            .map(from_segment)
            .filter(|it| !is_point(it))
            .collect::<Vec<_>>();
        let curves: Vec<_> =
            curves.into_iter().flat_map(|it| divided(it, LONGEST_PIECE, usize::MAX)).collect();
        if curves.is_empty() {
            return Ok(None);
        }
        let mut stretch = Self { path, settings: Settings::default(), curves, is_closed: false };
        let (start, end) = (stretch.start(), stretch.end());
        let goes_round =
            || stretch.curves.iter().flat_map(controls).any(|it| apart(it, start) > 4.0 * MEETING);
        stretch.is_closed = start == end || apart(start, end) <= MEETING && goes_round();
        stretch.settings = Settings::of(path, stretch.is_closed)?;

        let is_backward = if stretch.is_closed {
            stretch.move_start(end);
            stretch.curves.iter().map(PathSeg::signed_area).sum::<f64>() < 0.0
        } else if stretch.is_upright() {
            start.y < end.y
        } else {
            end.x < start.x
        };
        if is_backward {
            stretch.reverse();
        }
        if path.options.heights && path.is_polyline() {
            stretch.smooth_heights()?;
        }
        if stretch.settings.is_inverted {
            stretch.reverse();
        }
        Ok(Some(stretch))
    }

    pub fn first(&self) -> &PathSeg {
        &self.curves[0]
    }

    pub fn last(&self) -> &PathSeg {
        &self.curves[self.curves.len() - 1]
    }

    pub fn start(&self) -> Point {
        self.first().start()
    }

    pub fn end(&self) -> Point {
        self.last().end()
    }

    /// Whether it is open and solid underneath.
    pub fn is_floor(&self) -> bool {
        !self.is_closed && !self.settings.is_inverted
    }

    /// Whether neither end is to the left of the other.
    pub fn is_upright(&self) -> bool {
        !self.is_closed && (self.start().x - self.end().x).abs() <= MEETING
    }

    pub fn reverse(&mut self) {
        self.curves = self.curves.iter().rev().map(PathSeg::reverse).collect();
    }

    /// Moves its start a little. What was upright there stays so, and nothing comes to overhang.
    pub fn move_start(&mut self, to: Point) {
        let from = self.start();
        let swept = from.x.min(to.x)..=from.x.max(to.x);
        let mut points: Vec<_> = self.curves.iter().map(controls).collect();
        let (end, first_end) = (self.end(), points[0][3]);
        let mut carried = 0;
        for point in points.as_flattened_mut().iter_mut().take_while(|it| swept.contains(&it.x)) {
            (point.x, carried) = (to.x, carried + 1);
        }
        let [start, handle, ..] = &mut points[0];
        (start.y, handle.y) = (to.y, handle.y + (to.y - from.y));
        if carried < 2 && (handle.x + to.x - from.x - first_end.x) * (handle.x - first_end.x) > 0.0
        {
            handle.x += to.x - from.x;
        }
        let moved: Vec<_> =
            points.into_iter().map(from_controls).filter(|it| !is_point(it)).collect();
        self.curves = if moved.is_empty() { vec![kurbo::Line::new(to, end).into()] } else { moved };
    }

    /// Its curves without this length at the start, unless nothing would be left.
    pub fn trimmed(
        curves: impl IntoIterator<Item = PathSeg>,
        mut trim: f64,
    ) -> Option<Vec<PathSeg>> {
        /// A shorter rest would have no true direction.
        const SLIVER: f64 = 1.0 / 64.0;
        let mut curves = curves.into_iter();
        loop {
            let curve = curves.next()?;
            let length = curve.arclen(ACCURACY);
            if trim < length - SLIVER {
                let rest = part(&curve, curve.inv_arclen(trim.max(0.0), ACCURACY), 1.0);
                return Some([rest].into_iter().chain(curves).collect());
            }
            trim -= length;
        }
    }

    fn smooth_heights(&mut self) -> Result<()> {
        if self.curves.iter().any(|line| line.end().x < line.start().x) {
            return Err(self
                .path
                .error("goes back in x, so its corners are not heights to smooth"));
        }
        let lines: Vec<_> = self.curves.iter().map(to_segment).collect();
        let corners: Vec<_> =
            [lines[0].start()].into_iter().chain(lines.iter().map(Segment::end)).collect();
        self.curves = through(&corners).map(|it| from_segment(&it)).collect();
        Ok(())
    }
}
