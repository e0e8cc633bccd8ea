//! Nearest point, crossing, bounds, curvature, outlines and parallels.

use super::probe::{Number, Probe, record};
use super::{bake, placed, routes, stock};
use curveride::{Chain, Placed, Route, RoutePoint, Side};

record! {
    [S: Number] RoutePoint<S>: |it| ([it.distance, it.gap, it.offset()], it.pose, it.side as u8);
}

pub fn nearest_round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let track = bake::track(p, &mut buffer);
    (0..3).for_each(|_| find_nearest(p, track));
}

pub fn nearest_view_round<S: Number>(p: &mut Probe) {
    on_view::<S>(p, |p, view| find_nearest(p, view));
}

pub fn nearest_chain_round<S: Number>(p: &mut Probe) {
    on_chain::<S>(p, |p, chain| find_nearest(p, chain));
}

pub fn crossing_round<S: Number>(p: &mut Probe) {
    let track = stock::track::<S>(p);
    (0..3).for_each(|_| cross(p, track));
}

pub fn crossing_view_round<S: Number>(p: &mut Probe) {
    on_view::<S>(p, |p, view| cross(p, view));
}

pub fn crossing_chain_round<S: Number>(p: &mut Probe) {
    on_chain::<S>(p, |p, chain| cross(p, chain));
}

pub fn bounds_round<S: Number>(p: &mut Probe) {
    let track = stock::track::<S>(p);
    measure(p, track);
    on_view::<S>(p, |p, view| measure(p, view));
    on_chain::<S>(p, |p, chain| measure(p, chain));
}

pub fn outline_round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let track = bake::track(p, &mut buffer);
    let view = placed::view(p, track);
    let tolerance = p.scalar(0, 2);
    p.keep_all(view.outline(tolerance));
    p.keep_all(view.pixels());
}

pub fn meeting_round<S: Number>(p: &mut Probe) {
    let track = stock::track::<S>(p);
    let other = track.placed().mirror_x(p.scalar(0, 200));
    p.keep_all(track.placed().slice(S::ZERO, S::from_int(90)).crossings(other));
}

pub fn parallel_round<S: Number>(p: &mut Probe) {
    let track = stock::track::<S>(p);
    let (from, offset) = (p.scalar::<S>(0, 99), p.scalar(-20, 20));
    p.keep(
        &track.placed().slice(from, from.saturating_add(S::from_int(60))).parallel::<10>(offset),
    );
}

#[inline(never)]
fn on_view<S: Number>(p: &mut Probe, ask: fn(&mut Probe, Placed<S>)) {
    let track = stock::track::<S>(p);
    let view = placed::view(p, track);
    for _ in 0..3 {
        ask(p, view);
    }
}

#[inline(never)]
fn on_chain<S: Number>(p: &mut Probe, ask: fn(&mut Probe, Chain<S>)) {
    let track = stock::track::<S>(p);
    let parts = routes::parts(p, track);
    let Some(chain) = routes::chain(p, &parts) else { return };
    for _ in 0..2 {
        ask(p, chain);
    }
}

#[inline(never)]
fn find_nearest<S: Number>(p: &mut Probe, route: impl Route<Scalar = S>) {
    let (point, distance, reach) = (p.point::<S>(), p.scalar::<S>(-20, 400), p.scalar(0, 60));
    p.keep(route.nearest(point));
    // A point on the route, with a short reach, can take the hinted search's shortcut.
    let close = route.pose(distance.saturating_add(S::ONE)).position;
    for (point, reach) in [(point, reach), (close, S::from_int(4))] {
        p.keep(route.nearest_within(point, distance, reach));
    }
}

#[inline(never)]
fn cross<S: Number>(p: &mut Probe, route: impl Route<Scalar = S>) {
    let (from, to, side) = (p.point::<S>(), p.point::<S>(), p.pick([Side::Left, Side::Right]));
    let waypoint = route.pose(route.waypoint(p.count(3)).unwrap_or(S::ZERO)).position;
    p.keep(route.first_crossing(from, to));
    let from = p.pick([from, waypoint]);
    p.keep(route.first_crossing_from(side, from, to));
}

#[inline(never)]
fn measure<S: Number>(p: &mut Probe, route: impl Route<Scalar = S>) {
    let (bounds, distance) = (route.bounds(), p.scalar(-20, 400));
    p.keep((bounds.min, bounds.max, route.curvature(distance)));
}
