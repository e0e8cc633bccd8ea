//! Nearest point, crossing and curvature.

use super::probe::{Number, Probe, record};
use super::{bake, placed};
use curveride::{Placed, Route, RoutePoint, Track};

record! {
    [S: Number] RoutePoint<S>: |it| ([it.distance, it.gap], it.pose, it.side as u8);
}

pub fn nearest_round<S: Number>(p: &mut Probe) {
    round::<S>(p, |p, track| find_nearest(p, track), |p, view| find_nearest(p, view));
}

pub fn crossing_round<S: Number>(p: &mut Probe) {
    round::<S>(p, |p, track| cross(p, track), |p, view| cross(p, view));
}

fn round<S: Number>(
    p: &mut Probe,
    ask_track: fn(&mut Probe, Track<S>),
    ask_view: fn(&mut Probe, Placed<S>),
) {
    let mut buffer = bake::Buffer::<S>::new();
    let track = bake::track(p, &mut buffer);
    let view = placed::view(p, track);
    for _ in 0..3 {
        ask_track(p, track);
        ask_view(p, view);
    }
}

#[inline(never)]
fn find_nearest<S: Number>(p: &mut Probe, route: impl Route<Scalar = S>) {
    let (point, distance, reach) = (p.point::<S>(), p.scalar(-20, 400), p.scalar(0, 60));
    p.keep((route.nearest(point), route.nearest_within(point, distance, reach)));
}

#[inline(never)]
fn cross<S: Number>(p: &mut Probe, route: impl Route<Scalar = S>) {
    let (from, to, distance) = (p.point::<S>(), p.point::<S>(), p.scalar(-20, 400));
    p.keep((route.first_crossing(from, to), route.curvature(distance)));
}
