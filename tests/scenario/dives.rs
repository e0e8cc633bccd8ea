//! `Dive` and `Rider`.

use super::probe::{Number, Probe};
use core::hint::black_box;
use curveride::{Checksum, Dive, Pose, Rider, Vec2};

pub fn round<S: Number>(p: &mut Probe) {
    let from = Pose { position: p.point::<S>(), heading: p.angle() };
    let mut dive = Dive::new(from, p.scalar(0, 12), p.scalar(0, 50));
    if p.below(4) == 0 {
        dive = Dive::new(from, p.scalar(0, 1), p.scalar(200, 900));
    }
    let (mut target, mut rider) = (p.point(), Rider::new(from.position));
    for _ in 0..48 {
        let (before, dive) = (dive, black_box(&mut dive));
        match p.below(12) {
            0 => dive.set_speed(p.scalar(-1, 12)),
            1 => target += Vec2::new(p.scalar(-4, 4), p.scalar(-4, 4)),
            _ => {}
        }
        let step = if p.below(12) == 0 {
            dive.advance(target, p.scalar(-5, 40))
        } else {
            dive.step(target)
        };
        p.keep((step, black_box(&mut rider).carry(step.pose.position)));
        p.keep((dive.pose(), dive.speed(), [dive.is_finished(), *dive == before]));
    }
    let mut bytes = dive.to_bytes();
    if let Some(byte) = bytes.get_mut(p.count(48)) {
        *byte = p.bits() as u8;
    }
    p.keep(Dive::<S>::from_bytes(black_box(bytes)).ok().map(|loaded| loaded.checksum()));
}
