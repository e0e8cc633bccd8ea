//! Building ground, asking about it and riding it.

use super::bridges;
use super::probe::{Number, Probe, record};
use core::hint::black_box;
use curveride::terrain::{
    self, Ground, GroundBuf, GroundError, GroundRider, Landing, Ride, Surface,
};
use curveride::{Checksum, Vec2};

pub type Buffer<S> = GroundBuf<S, 8>;

record! {
    [S: Number] Surface<S>: |it| ([it.position, it.tangent, it.normal], it.pose(), it.curvature);
    [S: Number] Landing<S>: |it| {
        ((it.position, it.fraction), it.surface, it.rider.map(|rider| rider.checksum()))
    };
    [S: Number] Ride<S>: |it| (it.surface, it.leftover);
    [] GroundError: |it| match *it {
        GroundError::Bridge(error) => Err(error),
        GroundError::Overhang { piece } => Ok((0, piece)),
        GroundError::OutOfRange { piece } => Ok((1, piece)),
        GroundError::NotFinite { piece } => Ok((2, piece)),
        GroundError::TooLong { piece } => Ok((3, piece)),
        GroundError::Full { needed } => Ok((4, needed)),
        _ => Ok((-1, 0)),
    };
}

pub fn round<S: Number>(p: &mut Probe) {
    let mut buffer = Buffer::<S>::default();
    hills(p, &mut buffer);
    for _ in 0..6 {
        let changed = change(p, black_box(&mut buffer));
        p.keep(changed.err());
        ask(p, black_box(buffer.ground()));
    }
    p.keep_all(buffer.ground().pieces());
    p.keep((buffer.ground().pieces().next_back(), buffer == black_box(buffer.clone())));
    let piece = bridges::piece::<S>(p, Vec2::ZERO);
    p.keep(black_box(&mut GroundBuf::<S, 0>::new()).push(piece).err());
}

pub fn riding_round<S: Number>(p: &mut Probe) {
    let mut buffer = Buffer::<S>::default();
    let mut rider = GroundRider::new(hills(p, &mut buffer), p.scalar(0, 120));
    for _ in 0..6 {
        let _ = change(p, black_box(&mut buffer));
        let ground = black_box(buffer.ground());
        let (from, to) = (p.point::<S>(), p.point::<S>());
        p.keep([ground.land(from, to), ground.land(from, (from.x, to.y))]);
        if let Some(rider) = black_box(&mut rider) {
            let distance = p.scalar(-30, 60);
            p.keep((rider.advance(ground, distance), rider.surface(ground)));
            p.keep(rider.distance().to_bits().checksum());
        }
    }
}

/// Ground through four heights, for another area too. It is empty if a wild one spoils it.
#[inline(never)]
pub fn hills<'a, S: Number>(p: &mut Probe, buffer: &'a mut Buffer<S>) -> Ground<'a, S> {
    let heights =
        [0, 50, 100, 150].map(|x| Vec2::<S>::new(p.scalar(x - 20, x + 20), p.scalar(60, 140)));
    let pieces = terrain::through(heights.get(..p.count(32)).unwrap_or(&heights));
    p.keep(pieces.len());
    p.keep(buffer.append(pieces).err());
    black_box(buffer.ground())
}

#[inline(never)]
fn change<S: Number>(p: &mut Probe, buffer: &mut Buffer<S>) -> Result<(), GroundError> {
    let end = buffer.ground().end().unwrap_or_default();
    let beyond = end + Vec2::new(p.scalar(10, 50), p.scalar(-20, 20));
    match p.below(16) {
        0 => buffer.clear(),
        1..4 => buffer.drop_before(p.scalar(0, 200)),
        4..6 => buffer.shift_origin(p.point())?,
        _ => {
            let start = p.pick([end, beyond]);
            buffer.push(bridges::piece(p, start))?;
        }
    }
    Ok(())
}

#[inline(never)]
fn ask<S: Number>(p: &mut Probe, ground: Ground<S>) {
    let (x, step) = (p.scalar(-20, 300), p.scalar(-1, 8));
    p.keep(([ground.start(), ground.end()], ground.piece_count()));
    p.keep((ground.height(x), ground.at(x)));
    p.keep_all(ground.columns(x, step));
}
