//! `Follower` and `Step`.

use super::probe::{Number, Probe, record};
use super::{bake, placed, stock};
use core::hint::black_box;
use curveride::{Follower, Mode, Pose, Route, Step};

record! {
    [S: Number] Step<S>: |it| (it.pose, it.finished, it.leftover);
    [S: Number] Follower<S>: |it| {
        ([it.distance(), it.speed()], it.mode() as u8, [it.is_finished(), it.is_returning(), it.is_waiting()])
    };
}

pub fn round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let track = bake::track(p, &mut buffer);
    let mut wave = [follower(p), follower(p), follower(p)];
    ride_together(p, &mut wave, track);
    ride(p, &mut wave[0], track);
}

pub fn view_round<S: Number>(p: &mut Probe) {
    let (track, other) = (stock::track::<S>(p), stock::track::<S>(p));
    let view = placed::view(p, track);
    let mut wave = [follower(p), follower(p), follower(p)];
    ride_together(p, &mut wave, black_box(&view));
    // It keeps its state from one route to the next, as a follower given the wrong track does.
    ride(p, &mut wave[0], other);
    ride(p, &mut wave[0], black_box(&view));
}

pub fn mode(p: &mut Probe) -> Mode {
    p.pick([Mode::Once, Mode::Loop, Mode::PingPong, Mode::Extend, Mode::Repeat])
}

#[inline(never)]
pub fn follower<S: Number>(p: &mut Probe) -> Follower<S> {
    let follower = Follower::new(p.scalar(-10, 30), mode(p));
    if p.flag() { follower.delayed(p.scalar(0, 60)) } else { follower }
}

#[inline(never)]
pub fn ride<S: Number>(
    p: &mut Probe,
    follower: &mut Follower<S>,
    route: impl Route<Scalar = S> + Copy,
) {
    for _ in 0..32 {
        let (before, follower) = (*follower, black_box(&mut *follower));
        let step = match p.below(16) {
            0 => follower.advance(route, p.scalar(-900, 900)),
            1 => follower.skip(route, p.whole(1000)),
            2 => {
                let distance = p.scalar(-100, 900);
                p.keep(follower.seek(route, distance));
                continue;
            }
            3 => {
                follower.set_speed(p.scalar(-10, 30));
                continue;
            }
            _ => follower.step(route),
        };
        let step = p.keep(step);
        p.keep_all(step.waypoints(route));
        p.keep((*follower, follower.pose(route), *follower == before));
    }
}

#[inline(never)]
fn ride_together<S: Number>(
    p: &mut Probe,
    wave: &mut [Follower<S>],
    route: impl Route<Scalar = S> + Copy,
) {
    let mut poses = [Pose::default(); 4];
    for _ in 0..8 {
        // There may be more poses than followers, or fewer.
        let count = p.count(6).min(poses.len());
        Follower::step_all(black_box(wave), route, black_box(&mut poses[..count]));
        p.keep((&*wave, &poses));
    }
}
