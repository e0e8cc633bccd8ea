//! Slices, placements and chains, and what any route tells of its distances.

use super::probe::{Number, Probe, record};
use super::{bake, followers, placed, stock};
use core::hint::black_box;
use curveride::{Chain, Lap, Placed, Placement, Route, RouteError, Track};

record! {
    [] RouteError: |it| match *it {
        RouteError::Empty => (0, 0),
        RouteError::Gap { part } => (1, part),
        RouteError::TooLong { part } => (2, part),
        RouteError::TooManyWaypoints { part } => (3, part),
        RouteError::NoSuchRoute { junction } => (4, junction),
        RouteError::RepeatedBranch { junction } => (5, junction),
        RouteError::JunctionGap { junction } => (6, junction),
        _ => (-1, 0),
    };
}

pub fn slice_round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let track = bake::track(p, &mut buffer);
    let [x, y] = [(); 2].map(|()| p.whole(240) as i32);
    let view = placed::view(p, track).offset_int(x, y);
    let view = p.pick([view, view.mirror_x_int(x), view.mirror_y_int(y)]);
    let once = slice(p, view);
    for view in [view, once, slice(p, once)] {
        bake::read(p, view);
        measure(p, view);
        let placement = p.pick([view.placement(), Placement::default()]);
        p.keep(&placement.of(track).map(|placed| (placed.length(), placed == view)));
    }
}

pub fn chain_round<S: Number>(p: &mut Probe) {
    let track = stock::track::<S>(p);
    let parts = parts(p, track);
    p.keep(Chain::new(black_box(&parts)).err());
    let Some(chain) = chain(p, &parts) else { return };
    let (distance, mut follower) = (p.scalar(0, 600), followers::follower(p));
    p.keep((chain.length(), chain.pose(distance), chain.fingerprint()));
    let max_gap = p.scalar(0, 300);
    p.keep(chain.closed(max_gap).err());
    bake::read(p, chain);
    measure(p, chain);
    followers::ride(p, &mut follower, chain);
}

/// A view for another area to use, which is often a slice.
#[inline(never)]
pub fn view<'a, S: Number>(p: &mut Probe, track: Track<'a, S>) -> Placed<'a, S> {
    let view = placed::view(p, track);
    if p.flag() { slice(p, view) } else { view }
}

/// The parts of a chain. The first two meet, and the third may be anywhere.
#[inline(never)]
pub fn parts<'a, S: Number>(p: &mut Probe, track: Track<'a, S>) -> [Placed<'a, S>; 3] {
    let out = view(p, track);
    black_box([out, out.reverse(), view(p, track)])
}

/// A chain of some of the parts for another area to use, unless they do not join.
#[inline(never)]
pub fn chain<'a, S: Number>(p: &mut Probe, parts: &'a [Placed<'a, S>]) -> Option<Chain<'a, S>> {
    let parts = parts.get(..p.count(12)).unwrap_or(parts);
    let chain = Chain::with_max_gap(parts, p.scalar(0, 2000));
    p.keep(chain.err());
    black_box(chain.ok())
}

#[inline(never)]
fn slice<'a, S: Number>(p: &mut Probe, view: Placed<'a, S>) -> Placed<'a, S> {
    let from = p.scalar(-20, 160);
    black_box(view.slice(from, p.scalar(60, 500)))
}

#[inline(never)]
fn measure<S: Number>(p: &mut Probe, route: impl Route<Scalar = S> + Copy) {
    let (route, mut lap) = (black_box(route), Lap::new());
    for _ in 0..6 {
        let (from, to) = (p.scalar(-100, 700), p.scalar(-100, 700));
        let (number, fraction, before) = (p.count(6), p.scalar(0, 1), lap);
        p.keep((route.wrap(from), route.delta(from, to)));
        p.keep((route.span_at(from), route.distance_at(number, fraction)));
        black_box(&mut lap).update(route, to);
        p.keep((lap.count(), lap.distance::<S>(), lap > before));
    }
}
