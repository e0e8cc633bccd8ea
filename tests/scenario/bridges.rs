//! Bridges between pieces of ground.

use super::probe::{Number, Probe, record};
use core::hint::black_box;
use curveride::terrain::{Bridge, BridgeError, BridgeKind, GroundBuf};
use curveride::{CubicBezier, Segment, Vec2};

record! {
    [] BridgeError: |it| *it as u8;
}

pub fn round<S: Number>(p: &mut Probe) {
    let start = p.point::<S>();
    let before = piece(p, start);
    let beyond = onward(p, before.end());
    let (touching, apart) = (piece(p, before.end()), piece(p, beyond));

    let bridge = Bridge::across(kind(p), before, apart);
    keep(p, bridge);
    let corner = Bridge::at_corner(kind(p), before, touching, p.scalar(0, 24));
    p.keep(corner.as_ref().ok().map(|&(before, _, after)| [before, after]));
    keep(p, corner.map(|(_, bridge, _)| bridge));
    let bridge = Bridge::catmull_rom([start, before.end(), beyond, apart.end()], p.scalar(0, 3));
    keep(p, bridge);

    let mut buffer = GroundBuf::<S, 8>::new();
    for piece in [before, apart] {
        let kind = kind(p);
        p.keep(black_box(&mut buffer).push_bridged(kind, piece).err());
    }
    p.keep_all(buffer.ground().pieces());
}

#[inline(never)]
fn keep<S: Number>(p: &mut Probe, bridge: Result<Bridge<S>, BridgeError>) {
    match black_box(bridge) {
        Ok(bridge) => p.keep_all(bridge.segments()),
        Err(error) => _ = p.keep(error),
    }
}

fn kind<S: Number>(p: &mut Probe) -> BridgeKind<S> {
    let strength = p.scalar(0, 3);
    p.pick([BridgeKind::CatmullRom(strength), BridgeKind::Slope, BridgeKind::Curvature])
}

/// A piece that goes to the right from `start`, unless the round is wild.
#[inline(never)]
pub fn piece<S: Number>(p: &mut Probe, start: Vec2<S>) -> Segment<S> {
    let control1 = onward(p, start);
    let control2 = onward(p, control1);
    CubicBezier::new(start, control1, control2, onward(p, control2)).into()
}

fn onward<S: Number>(p: &mut Probe, from: Vec2<S>) -> Vec2<S> {
    from + Vec2::new(p.scalar(8, 40), p.scalar(-20, 20))
}
