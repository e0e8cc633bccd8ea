//! A path that owns its segments.

use super::segment::Fault;
use super::{Arc, PathError, RawSegment, Segment};
use crate::curve::{CubicBezier, Hermite, QuadBezier};
use crate::geom::{Bounds, IntoVec2, Point, Vec2, cubic};
use crate::num::int::{clamp, exact_share, round_shift, saturate};
use crate::num::{NoOverflow, Q24, RAW_LIMIT, Scalar, describe};

/// Up to `N` lines and curves, end to end. Bake it to move along it.
///
/// Waypoint 0 is the start, and each line, curve or arc that you add ends in the next one. A call that fails leaves the
/// path as it was.
///
/// ```
/// use curveride::{I16F16, Path};
///
/// let mut path = Path::<I16F16, 4>::new((20, 140));
/// path.line_to((60, 140))?;
/// path.cubic_to((120, 140), (200, 100), (200, 40))?;
/// path.close()?;
/// assert_eq!(path.segments().len(), 3);
/// assert_eq!(path.bounds().max.pixel(), (200, 140));
/// # Ok::<(), curveride::PathError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Path<S, const N: usize> {
    /// The start, as a segment of no length: what an empty path bakes.
    origin: [Segment<S>; 1],
    segments: heapless::Vec<Segment<S>, N>,
}

describe!([S: Scalar, const N: usize] Path[S, N], |it| { start: it.start(), segments: it.segments() });

impl<S: Scalar, const N: usize> Path<S, N> {
    /// A path of no segments. A `start` beyond the limits is reported by the next call that can fail.
    pub fn new(start: impl IntoVec2<S>) -> Self {
        let start = start.into();
        Self::at(start.to_raw(), Fault::of(&[start]))
    }

    /// The path of a [`Spline`](crate::Spline), an [`Arc`] or any other run of segments. With none, it is the point (0, 0).
    ///
    /// # Errors
    /// As [`append`](Self::append).
    pub fn from_segments(
        segments: impl IntoIterator<Item = Segment<S>>,
    ) -> Result<Self, PathError> {
        let mut segments = segments.into_iter();
        let first = segments.next();
        let mut path = Self::at(first.map_or(Point::ZERO, |first| first.raw.start()), None);
        path.extend(first.into_iter().chain(segments))?;
        Ok(path)
    }

    pub(crate) fn at(start: Point, fault: Option<Fault>) -> Self {
        let origin = RawSegment::line(start, start).without_waypoint().with_fault(fault);
        Self { origin: [origin.typed()], segments: heapless::Vec::new() }
    }

    /// Adds a straight line.
    ///
    /// # Errors
    /// As [`append`](Self::append).
    pub fn line_to(&mut self, to: impl IntoVec2<S>) -> Result<(), PathError> {
        self.push(Segment::line(self.end(), to))
    }

    /// Adds a quadratic Bézier curve.
    ///
    /// # Errors
    /// As [`append`](Self::append).
    pub fn quad_to(
        &mut self,
        control: impl IntoVec2<S>,
        to: impl IntoVec2<S>,
    ) -> Result<(), PathError> {
        self.push(QuadBezier::new(self.end(), control, to))
    }

    /// Adds a cubic Bézier curve.
    ///
    /// # Errors
    /// As [`append`](Self::append).
    pub fn cubic_to(
        &mut self,
        control1: impl IntoVec2<S>,
        control2: impl IntoVec2<S>,
        to: impl IntoVec2<S>,
    ) -> Result<(), PathError> {
        self.push(CubicBezier::new(self.end(), control1, control2, to))
    }

    /// Adds a Hermite curve.
    ///
    /// # Errors
    /// As [`append`](Self::append).
    pub fn hermite_to(
        &mut self,
        from_tangent: impl IntoVec2<S>,
        to: impl IntoVec2<S>,
        to_tangent: impl IntoVec2<S>,
    ) -> Result<(), PathError> {
        self.push(Hermite::new(self.end(), from_tangent, to, to_tangent))
    }

    /// Adds a circular arc round `center`. Positive `turns` go clockwise, with y down. See [`Arc`] for the room it takes.
    ///
    /// Arcs whose turns would end on the path's start but for rounding, as three thirds do, end exactly there.
    ///
    /// # Errors
    /// As [`append`](Self::append).
    pub fn arc_around(&mut self, center: impl IntoVec2<S>, turns: S) -> Result<(), PathError> {
        let (from, center) = (self.raw_end(), center.into());
        self.append_closing(
            Arc::from_raw_point(from, center, turns),
            (from - center.to_raw()).length(),
        )
    }

    /// Adds a line back to the start, unless the path ends there already.
    ///
    /// # Errors
    /// As [`append`](Self::append).
    pub fn close(&mut self) -> Result<(), PathError> {
        let line = RawSegment::line(self.raw_end(), self.origin[0].raw.start());
        self.extend((line.start() != line.end()).then_some(line.typed()))
    }

    /// Adds any of the four curves, or a segment, that starts where the path ends.
    ///
    /// # Errors
    /// As [`append`](Self::append).
    pub fn push(&mut self, curve: impl Into<Segment<S>>) -> Result<(), PathError> {
        self.extend(Some(curve.into()))
    }

    /// Adds all of a run of segments that starts where the path ends, or none of it. An [`Arc`] closes the path as in
    /// [`arc_around`](Self::arc_around).
    ///
    /// # Errors
    /// If a number is not finite or is beyond ±32,767, if there is a gap, or if the path is full.
    pub fn append(
        &mut self,
        segments: impl IntoIterator<Item = Segment<S>>,
    ) -> Result<(), PathError> {
        self.append_closing(segments, 0)
    }

    /// Adds a run, and closes the path if it then misses its start by no more than the rounding of the turns of arcs.
    fn append_closing(
        &mut self,
        segments: impl IntoIterator<Item = Segment<S>>,
        radius: u32,
    ) -> Result<(), PathError> {
        /// Rounding takes up to a step of an `Angle` from each arc, and a radian is a little over this many steps.
        const STEPS_PER_RADIAN: u32 = 8_192;
        let (start, kept, joint) =
            (self.origin[0].raw.start(), self.segments.len(), self.raw_end());
        self.extend(segments)?;
        let (mut arcs, mut size) = (0_u32, radius);
        for Segment { raw, .. } in self.segments.iter().rev().take_while(|it| !it.raw.is_line()) {
            arcs = arcs.saturating_add(raw.ends_in_waypoint.into());
            size = size.max((raw.start() - start).length());
        }
        let rounding = (size / STEPS_PER_RADIAN).plus(2).saturating_mul(arcs);
        let is_near = |point: Point| (point - start).length() <= rounding;
        if kept > 0
            && !is_near(joint)
            && let Some(last) = self.segments.last_mut().filter(|it| is_near(it.raw.end()))
        {
            last.raw = ending_at(last.raw, start);
        }
        Ok(())
    }

    /// Adds a run as it is.
    fn extend(&mut self, segments: impl IntoIterator<Item = Segment<S>>) -> Result<(), PathError> {
        if let Some(fault) = self.origin[0].raw.fault {
            return Err(fault.at(0));
        }
        let kept = self.segments.len();
        let (mut joint, mut needed, mut result) = (self.raw_end(), kept, Ok(()));
        for mut segment in segments {
            // An `f32` may not hold the path's end exactly, so a segment that starts at the nearest one is given the true end.
            if segment.raw.start() != joint && segment.start() == joint.to_vec2() {
                segment.raw.move_start(joint);
            }
            // Past the capacity, the rest is only counted.
            if needed <= N && segment.raw.check(joint, 0).is_err() {
                let number =
                    self.segments.iter().filter(|segment| segment.raw.ends_in_waypoint).count();
                result = segment.raw.check(joint, number);
                break;
            }
            (joint, needed) = (segment.raw.end(), needed.saturating_add(1));
            if self.segments.push(segment).is_err() {
                result = Err(PathError::Full { needed });
            }
        }
        if result.is_err() {
            self.segments.truncate(kept);
        }
        result
    }

    /// The segments, in the order travelled.
    pub fn segments(&self) -> &[Segment<S>] {
        &self.segments
    }

    /// Never empty, so that a path that is one point keeps it.
    pub(crate) fn segments_or_origin(&self) -> &[Segment<S>] {
        if self.segments.is_empty() { &self.origin } else { &self.segments }
    }

    /// The first point.
    pub fn start(&self) -> Vec2<S> {
        self.origin[0].start()
    }

    /// The last point, from which the next segment goes on.
    pub fn end(&self) -> Vec2<S> {
        self.raw_end().to_vec2()
    }

    fn raw_end(&self) -> Point {
        self.segments.last().unwrap_or(&self.origin[0]).raw.end()
    }

    /// Whether it has segments and ends where it starts.
    pub fn is_closed(&self) -> bool {
        !self.segments.is_empty() && self.raw_end() == self.origin[0].raw.start()
    }

    /// The box round the shape itself, not round its controls.
    pub fn bounds(&self) -> Bounds<S> {
        self.segments.iter().map(Segment::bounds).fold(self.origin[0].bounds(), Bounds::union)
    }

    /// The same shape and waypoints, travelled from the other end.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let mut reversed = Self {
            segments: self.segments.clone(),
            ..Self::at(self.raw_end(), self.origin[0].raw.fault)
        };
        // A segment now ends where the one before it ended. A lone point stays one waypoint.
        let mut starts_at_waypoint =
            !matches!(self.segments(), [only] if only.raw == self.origin[0].raw);
        for segment in &mut reversed.segments {
            segment.raw.points.reverse();
            core::mem::swap(&mut segment.raw.ends_in_waypoint, &mut starts_at_waypoint);
        }
        reversed.segments.reverse();
        reversed
    }

    /// The same path under an affine transform: `(x, y)` goes to `x_axis * x + y_axis * y + origin`. Waypoints keep their
    /// numbers, and a closed path stays closed.
    ///
    /// This is for a scale that differs by axis, or a shear, which change distances unevenly and so need a new bake. To
    /// move, turn, mirror or scale evenly, [place](crate::Placed) the baked track instead. The arguments are taken to
    /// 1/65,536, and are the columns of SVG's `matrix(a b c d e f)`.
    ///
    /// ```
    /// use curveride::{Arc, Path};
    ///
    /// let circle = Path::<f32, 8>::from_segments(Arc::circle((0, 0), 10.0))?;
    /// let oval = circle.transformed((8, 0), (0, 3), (120, 80))?;
    /// assert_eq!((oval.bounds().min.pixel(), oval.bounds().max.pixel()), ((40, 50), (200, 110)));
    /// # Ok::<(), curveride::PathError>(())
    /// ```
    ///
    /// # Errors
    /// If a point or control would be beyond ±32,767. A bad argument is reported as a fault of segment 0.
    pub fn transformed(
        &self,
        x_axis: impl IntoVec2<S>,
        y_axis: impl IntoVec2<S>,
        origin: impl IntoVec2<S>,
    ) -> Result<Self, PathError> {
        let columns = [x_axis.into(), y_axis.into(), origin.into()];
        let [x_axis, y_axis, origin] = columns.map(Vec2::to_raw);
        let transform = |point: Point| {
            let along = |row: Point, offset: i32| {
                saturate(round_shift(point.dot(row), 16) + i64::from(offset))
            };
            Point::new(
                along(Point::new(x_axis.x, y_axis.x), origin.x),
                along(Point::new(x_axis.y, y_axis.y), origin.y),
            )
        };
        let start = self.origin[0].raw.with_fault(Fault::of(&columns)).transformed(transform);
        let mut path = Self::at(start.start(), start.fault);
        path.extend(
            self.segments.iter().map(|segment| segment.raw.transformed(transform).typed()),
        )?;
        Ok(path)
    }

    /// Points to draw lines through, from start to end, which stay within `tolerance` (at least 1/1024) of the shape.
    pub fn flatten(&self, tolerance: S) -> impl Iterator<Item = Vec2<S>> {
        let after_start =
            self.segments.iter().flat_map(move |segment| segment.flatten(tolerance).skip(1));
        core::iter::once(self.start()).chain(after_start)
    }
}

/// A curve cut back or drawn on to a point that is close to its end, so that an arc stays on its circle.
fn ending_at(segment: RawSegment, end: Point) -> RawSegment {
    let [.., control, old_end] = segment.points;
    let handle = old_end - control;
    let beyond = handle.dot(end - old_end);
    // At its end, a curve moves by three handles for a whole `t`.
    let by = exact_share(Q24::ONE.to_bits() / 3, beyond.saturating_abs(), handle.dot(handle));
    let t = Q24::ONE + Q24::from_bits(by).times(beyond.signum() as i32);
    let [[from, first, second, reached], _] = cubic::split(segment.points, t);
    let points = [from, first, second + (end - reached), end];
    RawSegment {
        points: points.map(|it| it.map(|part| clamp(part, -RAW_LIMIT, RAW_LIMIT))),
        ..segment
    }
}
