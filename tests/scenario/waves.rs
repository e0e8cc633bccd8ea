//! `OnRoute` and `Wave`.

use super::probe::{Number, Probe, record};
use super::{bake, followers, routes};
use core::hint::black_box;
use curveride::{OnRoute, PixelPose, Pose, Wave};

#[cfg(target_pointer_width = "32")]
const _: () = assert!(size_of::<OnRoute<&curveride::Track<curveride::I16F16>>>() <= 80);

record! {
    [] PixelPose: |it| (i32::from(it.x), i32::from(it.y), it.heading);
}

pub fn on_route_round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let track = bake::track(p, &mut buffer);
    let parts = routes::parts(p, track);
    let Some(chain) = routes::chain(p, &parts) else { return };
    let mut ships = [(); 2].map(|()| followers::follower::<S>(p).on(&chain));
    let mut poses = [Pose::default(); 3];
    for _ in 0..24 {
        let count = p.count(5).min(poses.len());
        OnRoute::step_all(black_box(&mut ships), black_box(&mut poses[..count]));
        let [ship, _] = black_box(&mut ships);
        match p.below(12) {
            0 => ship.set_speed(p.scalar(-10, 30)),
            1 => ship.with(|follower, _| follower.turn_round()),
            _ => {}
        }
        p.keep((&poses, (ship.follower(), ship.pose()), ship.route().length()));
    }
}

pub fn round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let track = bake::track(p, &mut buffer);
    let mut leader = followers::follower::<S>(p).on(track);
    p.keep(black_box(&mut leader).step());
    let wave = Wave::<_, 24>::new(leader, p.count(8), p.count(6));
    p.keep(wave.as_ref().err());
    let Ok(mut wave) = wave else { return };
    let (mut saved, mut poses) = (wave.state(), [None; 6]);
    for _ in 0..48 {
        let (wave, number) = (black_box(&mut wave), p.count(8));
        match p.below(24) {
            0 => wave.remove(number),
            1 => saved = wave.state(),
            2 => wave.restore(black_box(saved)),
            _ => wave.step(),
        }
        wave.poses(black_box(&mut poses));
        p.keep((&poses, [wave.is_alive(number), wave.is_finished(number), wave.is_over()]));
        p.keep((wave.follower(number), wave.frame(), wave.route().length()));
    }
}
