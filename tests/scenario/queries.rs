//! Nearest point, crossing and curvature.

use super::probe::{Number, Probe, record};
use super::{bake, placed};
use curveride::{Route, RoutePoint};

record! {
    [S: Number] RoutePoint<S>: |it| ([it.distance, it.gap], it.pose, it.side as u8);
}

pub fn round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let track = bake::track(p, &mut buffer);
    let view = placed::view(p, track);
    for _ in 0..3 {
        ask(p, track);
        ask(p, view);
    }
}

#[inline(never)]
fn ask<S: Number>(p: &mut Probe, route: impl Route<Scalar = S>) {
    let (from, to) = (p.point::<S>(), p.point::<S>());
    let (distance, reach) = (p.scalar(-20, 400), p.scalar(0, 60));
    p.keep((route.nearest(from), route.nearest_within(to, distance, reach)));
    p.keep((route.first_crossing(from, to), route.curvature(distance)));
}
