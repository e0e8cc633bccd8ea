//! What the tests share: one body for both scalars, and kurbo as the oracle.

#![allow(dead_code, reason = "each test program uses its own part")]

pub mod oracle;
pub mod outline;
#[macro_use]
pub mod routes;
pub mod saved;

use curveride::{
    Angle, BakeOptions, I16F16, Path, Scalar, Segment, Spline, SplineKind, TrackBuf, Vec2,
};
use kurbo::Point;

/// The smallest step of an `I16F16`.
pub const DELTA: f64 = 1.0 / 65_536.0;

/// The default tolerance.
pub const TOLERANCE: f64 = 0.125;

/// A scalar that converts to and from `f64`.
pub trait Number: Scalar {
    /// The nearest value.
    fn of(value: f64) -> Self;
    /// Exact.
    fn f64(self) -> f64;
}

impl Number for f32 {
    fn of(value: f64) -> Self {
        value as f32
    }

    fn f64(self) -> f64 {
        self.into()
    }
}

impl Number for I16F16 {
    fn of(value: f64) -> Self {
        Self::saturating_from_num(value)
    }

    fn f64(self) -> f64 {
        self.to_num()
    }
}

/// Runs each named generic function as two tests, one for each scalar.
#[macro_export]
macro_rules! in_both_scalars {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[test]
            fn fixed() {
                super::$name::<curveride::I16F16>();
            }

            #[test]
            fn float() {
                super::$name::<f32>();
            }
        }
    )*};
}

pub fn vec2<S: Number>(point: impl Into<Point>) -> Vec2<S> {
    let point = point.into();
    Vec2::new(S::of(point.x), S::of(point.y))
}

pub fn point<S: Number>(vector: Vec2<S>) -> Point {
    Point::new(vector.x.f64(), vector.y.f64())
}

/// The smaller angle between a heading and a direction in degrees.
pub fn degrees_off(heading: Angle, degrees: f64) -> f64 {
    ((f64::from(heading.to_bits()) * 360.0 * DELTA - degrees + 180.0).rem_euclid(360.0) - 180.0)
        .abs()
}

#[track_caller]
pub fn assert_near<S: Number>(actual: Vec2<S>, expected: impl Into<Point>, bound: f64) {
    let expected = expected.into();
    assert!(
        point(actual).distance(expected) <= bound,
        "{actual:?} is not within {bound} of {expected:?}"
    );
}

#[track_caller]
pub fn assert_close<S: Number>(actual: S, expected: f64, bound: f64) {
    assert!(
        (actual.f64() - expected).abs() <= bound,
        "{actual:?} is not within {bound} of {expected}"
    );
}

/// Room for any track in the tests.
pub type Baked<S> = Box<TrackBuf<S, 2048>>;

pub fn baked_with<S: Number>(
    segments: impl IntoIterator<Item = Segment<S>>,
    options: BakeOptions,
) -> Baked<S> {
    let mut buffer = Baked::default();
    Path::<S, 128>::from_segments(segments).unwrap().bake_with(options, &mut buffer).unwrap();
    buffer
}

pub fn baked<S: Number>(segments: impl IntoIterator<Item = Segment<S>>) -> Baked<S> {
    baked_with(segments, BakeOptions::new())
}

pub fn polyline<S: Number>(points: &[(i32, i32)]) -> Baked<S> {
    baked(Spline::new(SplineKind::Polyline, points))
}
