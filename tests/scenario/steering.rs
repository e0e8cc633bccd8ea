//! A follower's goals, changes and markers.

use super::probe::{Number, Probe};
use super::{followers, profiles, routes, stock};
use core::hint::black_box;
use curveride::Profile;

pub fn round<S: Number>(p: &mut Probe) {
    let track = stock::track::<S>(p);
    let view = routes::view(p, track);
    let (route, markers) = (black_box(&view), markers::<S>(p));
    let speeds = profiles::keys(p, |p| p.scalar::<S>(0, 30));
    let mut follower = followers::follower::<S>(p).delayed_int(p.whole(20) as i32);
    let mut goal = p.scalar(-20, 400);
    for _ in 0..32 {
        let follower = black_box(&mut follower);
        match p.below(16) {
            0 => follower.set_mode(followers::mode(p)),
            1 => follower.turn_round(),
            2 => follower.set_distance(p.scalar(-20, 400)),
            3 => goal = p.scalar(-20, 400),
            _ => {}
        }
        let step = if p.flag() {
            follower.step_to(route, goal)
        } else {
            follower.step_at(route, black_box(&Profile::new(&speeds)))
        };
        p.keep((step, *follower));
        p.keep_all(step.markers(route, black_box(&markers)));
    }
}

/// Distances for another area to use. They are in order, unless the round is wild.
pub fn markers<S: Number>(p: &mut Probe) -> [S; 3] {
    [p.scalar(0, 40), p.scalar(40, 120), p.scalar(120, 300)]
}
