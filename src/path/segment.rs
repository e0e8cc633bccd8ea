//! One line or cubic of a path.

use core::marker::PhantomData;

use fixed::types::I16F16;

use super::PathError;
use crate::curve::{CatmullRom, CubicBezier, Hermite, QuadBezier};
use crate::geom::{Bounds, IntoVec2, Point, Vec2};
use crate::num::int::{div_rem, sqrt};
use crate::num::{Kernels, NoOverflow, RAW_ONE, Scalar, Spacing, describe};

/// The finest flattening, raw: 1/1024.
const MIN_FLATNESS: i32 = RAW_ONE / 1024;

/// What is wrong with the numbers that a segment was made from. It is reported by the next call that can fail.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Fault {
    OutOfRange,
    NotFinite,
}

impl Fault {
    pub(crate) fn of<S: Scalar>(points: &[Vec2<S>]) -> Option<Self> {
        points.iter().fold(None, |worst, point| {
            let out_of_range = (!point.to_raw().is_within_limits()).then_some(Self::OutOfRange);
            worst.max(if point.is_finite() { out_of_range } else { Some(Self::NotFinite) })
        })
    }

    pub(crate) fn of_scalar<S: Scalar>(value: S) -> Option<Self> {
        Self::of(&[Vec2::new(value, S::ZERO)])
    }

    pub(crate) fn at(self, segment: usize) -> PathError {
        match self {
            Self::OutOfRange => PathError::OutOfRange { segment },
            Self::NotFinite => PathError::NotFinite { segment },
        }
    }
}

/// A cubic Bézier curve in raw numbers. A line has its controls on its ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RawSegment {
    pub points: [Point; 4],
    pub ends_in_waypoint: bool,
    pub fault: Option<Fault>,
}

impl RawSegment {
    pub(crate) fn cubic(points: [Point; 4]) -> Self {
        let fault =
            (!points.iter().all(|point| point.is_within_limits())).then_some(Fault::OutOfRange);
        Self { points, ends_in_waypoint: true, fault }
    }

    pub(crate) fn line(from: Point, to: Point) -> Self {
        Self::cubic([from, from, to, to])
    }

    pub(crate) fn start(&self) -> Point {
        self.points[0]
    }

    pub(crate) fn end(&self) -> Point {
        self.points[3]
    }

    pub(crate) fn is_line(&self) -> bool {
        let [from, control1, control2, to] = self.points;
        from == control1 && control2 == to
    }

    pub(crate) fn with_fault(self, fault: Option<Fault>) -> Self {
        Self { fault: self.fault.max(fault), ..self }
    }

    pub(crate) fn without_waypoint(self) -> Self {
        Self { ends_in_waypoint: false, ..self }
    }

    /// Moves the start, and the controls that are on it.
    #[cfg(feature = "heapless")]
    pub(super) fn move_start(&mut self, to: Point) {
        let from = self.start();
        self.points.iter_mut().take_while(|point| **point == from).for_each(|point| *point = to);
    }

    /// With every point put through `transform`. A fault stays, and a new one is added.
    #[cfg(feature = "heapless")]
    pub(super) fn transformed(self, transform: impl Fn(Point) -> Point) -> Self {
        let moved = Self::cubic(self.points.map(transform)).with_fault(self.fault);
        Self { ends_in_waypoint: self.ends_in_waypoint, ..moved }
    }

    /// Whether it can go on from `joint`, as segment `number`.
    pub(crate) fn check(&self, joint: Point, number: usize) -> Result<(), PathError> {
        match self.fault {
            Some(fault) => Err(fault.at(number)),
            None if self.start() != joint => Err(PathError::Gap { segment: number }),
            None => Ok(()),
        }
    }

    pub(crate) fn to_cubic<S: Scalar>(self) -> CubicBezier<S> {
        let [from, control1, control2, to] = self.points;
        CubicBezier::new(from.to_vec2(), control1.to_vec2(), control2.to_vec2(), to.to_vec2())
    }

    pub(crate) fn typed<S>(self) -> Segment<S> {
        Segment { raw: self, scalar: PhantomData }
    }

    /// How many equal steps of `t` keep the chords within `tolerance`, by Wang's formula.
    pub(crate) fn chord_count(&self, tolerance: i32) -> usize {
        let [from, control1, control2, to] = self.points;
        if self.is_line() {
            return 1;
        }
        let quarter_difference = |a: Point, b: Point, c: Point| {
            let quarter = |point: Point| point.map(|part| part.div_floor_by::<4>());
            ((quarter(a) - quarter(b)) + (quarter(c) - quarter(b))).length()
        };
        let bend = quarter_difference(from, control1, control2)
            .max(quarter_difference(control1, control2, to));
        // The formula asks for 3/4 of the larger second difference. Taking all of it leaves room for rounding.
        sqrt(div_rem(4 * u64::from(bend), tolerance.max(MIN_FLATNESS) as u32).0) as usize + 1
    }
}

/// A line or a curve, as one part of a path. It holds its points to 1/65,536, in both scalars.
///
/// Any of the four curves converts into one. [`Spline`](crate::Spline) and [`Arc`](crate::Arc) are iterators of them.
/// A number beyond the limits is reported when the segment joins a path or is baked.
///
/// ```
/// use curveride::{QuadBezier, Segment, Vec2};
///
/// let run_up = Segment::<f32>::line((0, 200), (40, 200));
/// let jump = Segment::from(QuadBezier::new(run_up.end(), (100, 0), (160, 200)));
/// assert_eq!(jump.flatten(0.25).last(), Some(Vec2::new(160.0, 200.0)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Segment<S> {
    pub(crate) raw: RawSegment,
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Segment[S], |it| { curve: it.to_cubic(), ends_in_waypoint: it.ends_in_waypoint() });

impl<S: Scalar> Segment<S> {
    /// A straight line.
    pub fn line(from: impl IntoVec2<S>, to: impl IntoVec2<S>) -> Self {
        let (from, to) = (from.into(), to.into());
        CubicBezier::new(from, from, to, to).into()
    }

    /// The same segment, with no waypoint at its end: it counts as one with the next. A track's end is always a waypoint.
    #[must_use]
    pub fn without_waypoint(self) -> Self {
        self.raw.without_waypoint().typed()
    }

    /// The same shape, travelled from its other end.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.raw.points.reverse();
        self
    }

    /// False after [`without_waypoint`](Self::without_waypoint), and inside an arc or a rounded corner.
    pub fn ends_in_waypoint(&self) -> bool {
        self.raw.ends_in_waypoint
    }

    /// The first point.
    pub fn start(&self) -> Vec2<S> {
        self.raw.start().to_vec2()
    }

    /// The last point.
    pub fn end(&self) -> Vec2<S> {
        self.raw.end().to_vec2()
    }

    /// The same shape as a cubic. A line has its controls on its ends.
    pub fn to_cubic(&self) -> CubicBezier<S> {
        self.raw.to_cubic()
    }

    /// The box round the shape itself.
    pub fn bounds(&self) -> Bounds<S> {
        let Bounds { min, max } = self.raw.to_cubic::<I16F16>().bounds();
        Bounds { min: min.to_raw().to_vec2(), max: max.to_raw().to_vec2() }
    }

    /// Points to draw lines through, both ends among them, which stay within `tolerance` (at least 1/1024) of the shape.
    pub fn flatten(&self, tolerance: S) -> impl ExactSizeIterator<Item = Vec2<S>> + use<S> {
        let curve = self.raw.to_cubic::<I16F16>();
        // Splitting rounds less than `position`, which drops bits for speed.
        Spacing::new(RAW_ONE as u32, self.raw.chord_count(tolerance.to_raw()) + 1)
            .map(move |t| curve.split(I16F16::from_raw(t as i32)).0.to.to_raw().to_vec2())
    }

    /// Also blames the segment for a fault in the numbers that it was derived from.
    fn derived(curve: CubicBezier<S>, fault: Option<Fault>) -> Self {
        Self::from(curve).raw.with_fault(fault).typed()
    }
}

/// The same bits in another scalar, for `curveride-import` alone.
pub fn retyped<S: Scalar>(segment: Segment<I16F16>) -> Segment<S> {
    segment.raw.typed()
}

impl<S: Scalar> From<CubicBezier<S>> for Segment<S> {
    fn from(CubicBezier { from, control1, control2, to }: CubicBezier<S>) -> Self {
        let points = [from.to_raw(), control1.to_raw(), control2.to_raw(), to.to_raw()];
        RawSegment {
            points,
            ends_in_waypoint: true,
            fault: Fault::of(&[from, control1, control2, to]),
        }
        .typed()
    }
}

impl<S: Scalar> From<QuadBezier<S>> for Segment<S> {
    fn from(QuadBezier { from, control, to }: QuadBezier<S>) -> Self {
        // Raised to a cubic in fixed point, so that both scalars and the macros get the same bits.
        let fixed = |point: Vec2<S>| point.to_raw().to_vec2::<I16F16>();
        let cubic = QuadBezier::new(fixed(from), fixed(control), fixed(to)).to_cubic();
        Segment::from(cubic).raw.with_fault(Fault::of(&[from, control, to])).typed()
    }
}

impl<S: Scalar> From<Hermite<S>> for Segment<S> {
    fn from(curve: Hermite<S>) -> Self {
        Self::derived(curve.to_cubic(), Fault::of(&[curve.from_tangent, curve.to_tangent]))
    }
}

impl<S: Scalar> From<CatmullRom<S>> for Segment<S> {
    fn from(curve: CatmullRom<S>) -> Self {
        let fault = Fault::of(&[curve.before, curve.after]).max(Fault::of_scalar(curve.tightness));
        Self::from(curve.to_hermite()).raw.with_fault(fault).typed()
    }
}
