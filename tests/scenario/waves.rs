//! `OnRoute` and `Wave`.

use super::probe::{Number, Probe, record};
use super::{bake, followers, routes, stock};
use core::hint::black_box;
use curveride::{AnyRoute, Checksum, OnRoute, PixelPose, Pose, Wave};

#[cfg(target_pointer_width = "32")]
const _: () = assert!(size_of::<OnRoute<&curveride::Track<curveride::I16F16>>>() <= 108);

record! {
    [] PixelPose: |it| (i32::from(it.x), i32::from(it.y), it.heading);
}

pub fn on_route_round<S: Number>(p: &mut Probe) {
    let track = stock::track::<S>(p);
    let parts = routes::parts(p, track);
    let Some(chain) = routes::chain(p, &parts) else { return };
    let routes: [AnyRoute<S>; 3] = [track.into(), parts[0].into(), chain.into()];
    let mut ships = [(); 2].map(|()| followers::follower::<S>(p).on(p.pick(routes.each_ref())));
    let markers = [p.scalar(0, 200), p.scalar(0, 200)];
    let mut poses = [Pose::default(); 3];
    for _ in 0..24 {
        let count = p.count(5).min(poses.len());
        OnRoute::step_all(black_box(&mut ships), black_box(&mut poses[..count]));
        let [ship, _] = black_box(&mut ships);
        match p.below(24) {
            0 => ship.set_speed(p.scalar(-10, 30)),
            1 => ship.turn_round(),
            2 => ship.set_mode(followers::mode(p)),
            3 => ship.set_distance(p.scalar(0, 200)),
            4 => ship.with(|follower, _| *follower = followers::follower(p)),
            _ => {
                let step = ship.step();
                p.keep_all(ship.markers(step, black_box(&markers)));
                p.keep_all(ship.waypoints(step));
            }
        }
        p.keep((&poses, (ship.follower(), ship.pose()), ship.route().length()));
        p.keep(ship.checksum());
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
            3 => {
                let launched = wave.launch(leader, p.count(8), p.count(6));
                p.keep(launched.as_ref().err());
            }
            _ => wave.step(),
        }
        wave.poses(black_box(&mut poses));
        let marker = [p.scalar(0, 100)];
        p.keep_all(wave.markers(black_box(&marker)).map(|(sprite, _)| sprite));
        p.keep((&poses, [wave.is_alive(number), wave.is_finished(number), wave.is_over()]));
        p.keep((wave.follower(number), wave.frame(), wave.route().length()));
    }
}
