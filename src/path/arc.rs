//! Circles and ellipses, as runs of cubics.

use core::marker::PhantomData;

use super::segment::Fault;
use super::{RawSegment, Segment};
use crate::geom::polar::unit_vector;
use crate::geom::{Angle, IntoVec2, Point, Vec2};
use crate::num::{Q, Q16, Q30, RAW_ONE, Scalar, describe};

/// A cubic over an eighth of a turn strays by 1/236,000 of the radius, and over a sixteenth by 1/15,000,000.
const COARSE_STRIDE: u32 = 0x2000;
const FINE_STRIDE: u32 = 0x1000;
/// The raw radius from which the fine stride is used.
const FINE_RADIUS: u32 = 1_024 * RAW_ONE as u32;

/// Part of a circle or an ellipse: an iterator of the segments that draw it, within 1/200 px, as one waypoint.
///
/// It takes a segment for each eighth of a turn, or for each sixteenth if a radius is over 1,024. Positive `turns` go
/// clockwise, with y down, and are taken to 1/65,536, as an [`Angle`] is.
///
/// ```
/// use curveride::{Arc, I16F16, Path, TrackBuf};
///
/// let orbit = Path::<I16F16, 8>::from_segments(Arc::circle((120, 80), I16F16::from_num(50)))?;
/// let baked: TrackBuf<I16F16, 8> = orbit.bake()?;
/// assert_eq!(baked.track().length().round(), 314);
/// # Ok::<(), curveride::BakeError>(())
/// ```
#[derive(Clone)]
pub struct Arc<S> {
    raw: RawArc,
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Arc[S], |it| { start: it.start(), center: it.raw.center.to_vec2::<S>() });

/// The point at an angle is `center + cosine_axis * cos + sine_axis * sin`.
#[derive(Clone)]
struct RawArc {
    center: Point,
    cosine_axis: Point,
    sine_axis: Point,
    angle: Angle,
    /// Steps of an [`Angle`] still to go, or `None` once the last segment is out.
    sweep: Option<i32>,
    stride: u32,
    fault: Option<Fault>,
}

impl<S: Scalar> Arc<S> {
    /// A whole circle, clockwise from its rightmost point.
    pub fn circle(center: impl IntoVec2<S>, radius: S) -> Self {
        Self::elliptical(center, (radius, radius), Angle::ZERO, Angle::ZERO, S::ONE)
    }

    /// From a point, round `center`.
    pub fn circular(from: impl IntoVec2<S>, center: impl IntoVec2<S>, turns: S) -> Self {
        let from = from.into();
        let mut arc = Self::from_raw_point(from.to_raw(), center.into(), turns);
        arc.raw.fault = arc.raw.fault.max(Fault::of(&[from]));
        arc
    }

    /// Along an ellipse whose x radius points along `rotation`. `start` and `turns` are measured from that radius, on
    /// the circle that the ellipse is stretched from.
    pub fn elliptical(
        center: impl IntoVec2<S>,
        radii: impl IntoVec2<S>,
        rotation: Angle,
        start: Angle,
        turns: S,
    ) -> Self {
        let (center, radii, along) = (center.into(), radii.into(), unit_vector(rotation));
        let axes =
            [along.times_q30(radii.x.to_raw()), along.quarter_turned().times_q30(radii.y.to_raw())];
        Self::new(center, axes, start, turns, Fault::of(&[radii]))
    }

    pub(super) fn from_raw_point(from: Point, center: Vec2<S>, turns: S) -> Self {
        let radius = from - center.to_raw();
        let fault = (!radius.is_within_limits()).then_some(Fault::OutOfRange);
        Self::new(center, [radius, radius.quarter_turned()], Angle::ZERO, turns, fault)
    }

    fn new(
        center: Vec2<S>,
        [cosine_axis, sine_axis]: [Point; 2],
        angle: Angle,
        turns: S,
        fault: Option<Fault>,
    ) -> Self {
        let is_large = cosine_axis.length().max(sine_axis.length()) > FINE_RADIUS;
        let stride = if is_large { FINE_STRIDE } else { COARSE_STRIDE };
        let fault = fault.max(Fault::of(&[center])).max(Fault::of_scalar(turns));
        let sweep = Some(if fault.is_some() { 0 } else { turns.to_raw() });
        let raw =
            RawArc { center: center.to_raw(), cosine_axis, sine_axis, angle, sweep, stride, fault };
        Self { raw, scalar: PhantomData }
    }

    /// Where the next segment starts.
    pub fn start(&self) -> Vec2<S> {
        (self.raw.center + self.raw.radius(self.raw.angle)).to_vec2()
    }
}

impl RawArc {
    fn radius(&self, angle: Angle) -> Point {
        let unit = unit_vector(angle);
        self.cosine_axis.times_q30(unit.x) + self.sine_axis.times_q30(unit.y)
    }

    fn next_segment(&mut self) -> Option<RawSegment> {
        let sweep = self.sweep?;
        let size = sweep.unsigned_abs().min(self.stride);
        let step = size as i32 * sweep.signum();
        let (from, to) = (self.angle, self.angle + Angle::from_bits(step as u16));
        (self.angle, self.sweep) = (to, Some(sweep - step).filter(|&rest| rest != 0));

        let handle = |angle: Angle| {
            self.radius(angle + Angle::QUARTER_TURN) * handle_length(size).times(sweep.signum())
        };
        let (start, end) = (self.center + self.radius(from), self.center + self.radius(to));
        let segment = RawSegment::cubic([start, start + handle(from), end - handle(to), end])
            .with_fault(self.fault);
        Some(RawSegment { ends_in_waypoint: self.sweep.is_none(), ..segment })
    }
}

/// A handle's length for a radius of 1: `4/3 tan(a/4)` for the angle `a`, by its Taylor series in `x = a/3`.
fn handle_length(steps: u32) -> Q30 {
    const { assert!(COARSE_STRIDE <= RAW_ONE as u32 / 8, "the series holds to an eighth of a turn") };
    const THIRD_OF_TAU: Q<29> = Q::constant(core::f64::consts::TAU / 3.0);
    const CUBE_TERM: Q30 = Q30::constant(3.0 / 16.0);
    const FIFTH_TERM: Q30 = Q30::from_bits(45_298_483); // 27/640
    // Twice the angle in Q29 has the bits of the angle in Q30.
    let x = Q30::from_bits((THIRD_OF_TAU * Q16::from_bits(2 * steps as i32)).to_bits());
    let square = x * x;
    x + x * square * (CUBE_TERM + square * FIFTH_TERM)
}

impl<S: Scalar> Iterator for Arc<S> {
    type Item = Segment<S>;

    fn next(&mut self) -> Option<Segment<S>> {
        self.raw.next_segment().map(RawSegment::typed)
    }
}
