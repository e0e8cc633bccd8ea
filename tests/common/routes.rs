//! Routes of every kind, for what must hold on all of them.

use std::fmt::Debug;

use curveride::{Angle, Arc, Chain, Mode, Placed, Route, Spline, SplineKind, Track};

use super::{Baked, Number, baked, polyline};

pub const MODES: [Mode; 5] = [Mode::Once, Mode::Loop, Mode::PingPong, Mode::Extend, Mode::Repeat];

pub trait TestRoute<S>: Route<Scalar = S> + Copy + Debug {}
impl<S, R: Route<Scalar = S> + Copy + Debug> TestRoute<S> for R {}

/// Runs each named generic function on every route below, as a test for each scalar.
#[macro_export]
macro_rules! on_every_route {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            use $crate::common::{Number, routes};

            fn run<S: Number>() {
                routes::tracks::<S>().into_iter().for_each(super::$name);
                routes::views::<S>().into_iter().for_each(super::$name);
                routes::chains::<S>().into_iter().for_each(super::$name);
            }

            #[test]
            fn fixed() {
                run::<curveride::I16F16>();
            }

            #[test]
            fn float() {
                run::<f32>();
            }
        }
    )*};
}

/// The track, never freed, so that a test need not keep its buffer.
pub fn kept<S: Number>(buffer: Baked<S>) -> Track<'static, S> {
    Box::leak(buffer).track()
}

/// A view of the straight lines through some points.
pub fn lines<S: Number>(points: &[(i32, i32)]) -> Placed<'static, S> {
    kept(polyline(points)).placed()
}

pub fn chain<S: Number>(parts: &[Placed<'static, S>]) -> Chain<'static, S> {
    Chain::new(parts.to_vec().leak()).unwrap()
}

/// Closed and 200 long, clockwise from the origin.
pub const SQUARE: [(i32, i32); 5] = [(0, 0), (50, 0), (50, 50), (0, 50), (0, 0)];

/// Sharp corners and lengths that are not whole, so long that an `f32` cannot hold every raw distance.
pub const ZIGZAG: [(i32, i32); 7] =
    [(3, 1), (700, 310), (650, 1_405), (1_901, 1_333), (1_702, 90), (900, -811), (3, 1)];

pub const SWOOP: [(i32, i32); 5] = [(20, 80), (70, 20), (170, 30), (220, 90), (160, 140)];

pub fn swoop<S: Number>() -> Track<'static, S> {
    kept(baked(Spline::new(SplineKind::Centripetal, &SWOOP)))
}

/// Open and closed, straight and curved, with repeated points, and with no length.
pub fn tracks<S: Number>() -> [Track<'static, S>; 6] {
    [
        kept(polyline(&SQUARE)),
        kept(polyline(&ZIGZAG)),
        swoop(),
        kept(baked(Arc::circle((5, 7), S::of(30.0)))),
        kept(polyline(&[(0, 0), (0, 0), (12, 0), (12, 0), (12, 9), (20, 9), (20, 9)])),
        kept(polyline(&[(5, 5)])),
    ]
}

pub fn views<S: Number>() -> Vec<Placed<'static, S>> {
    let views_of = |track: Track<'static, S>| {
        let view = track.placed();
        let share = |view: Placed<S>, share: f64| S::of(view.length().f64() * share);
        let small = view.scale(S::of(0.4), (9, 2)).unwrap();
        [
            view.mirror_x(S::of(120.0)).offset((3, -4)),
            view.reverse().rotate(Angle::QUARTER_TURN, (1, 2)),
            small.rotate(Angle::from_bits(7_777), (0, 0)),
            view.scale(S::of(3.0), (0, 0)).unwrap().reverse().lane(S::of(2.0)),
            view.slice(share(view, 0.125), share(view, 0.75)),
            view.reverse().slice(share(view, 0.7), share(view, 0.3)),
            small.slice(share(small, 0.6), share(small, 0.55)).reverse(),
        ]
    };
    tracks().into_iter().flat_map(views_of).collect()
}

pub fn chains<S: Number>() -> Vec<Chain<'static, S>> {
    let chains_of = |track: Track<'static, S>| {
        let view = track.placed();
        let (cut, end) = (S::of(view.length().f64() * 0.3), view.length());
        let tip = view.pose(end).position;
        let small = view.reverse().scale(S::of(0.7), tip).unwrap();
        [
            chain(&[view.slice(S::ZERO, cut), view.slice(cut, cut), view.slice(cut, end)]),
            chain(&[view, view.reverse().mirror_y(tip.y), view.mirror_y(tip.y)]),
            chain(&[view, small, small.reverse(), view.reverse()]),
        ]
    };
    tracks().into_iter().flat_map(chains_of).collect()
}

/// The distances of a route's waypoints.
pub fn posts<S: Number>(route: impl Route<Scalar = S>) -> Vec<S> {
    (0..route.waypoint_count()).map(|number| route.waypoint(number).unwrap()).collect()
}
