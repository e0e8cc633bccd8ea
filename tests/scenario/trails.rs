//! `Trail`.

use super::probe::{Number, Probe};
use core::hint::black_box;
use curveride::{Pose, Trail, Vec2};

pub fn round<S: Number>(p: &mut Probe) {
    let Some(mut trail) = trail::<S>(p) else { return };
    let mut head = trail.pose(S::ZERO).position;
    for _ in 0..24 {
        let (before, trail) = (trail, black_box(&mut trail));
        let step = Vec2::new(p.scalar(-4, 8), p.scalar(-6, 6));
        head = if p.below(16) == 0 { p.point() } else { head + step };
        trail.follow(head);
        let (near, far) = (p.scalar(-2, 8), p.scalar(8, 60));
        p.keep((trail.pose(near), trail.pose(far), *trail == before));
    }
}

/// A trail for another area to use.
#[inline(never)]
pub fn trail<S: Number>(p: &mut Probe) -> Option<Trail<S, 8>> {
    let head = Pose { position: p.point(), heading: p.angle() };
    let trail = Trail::new(head, p.scalar(0, 8));
    p.keep(trail.err());
    black_box(trail.ok())
}
