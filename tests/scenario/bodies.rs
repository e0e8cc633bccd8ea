//! A body, on endless ground and on a level's solids.

use super::probe::{Number, Probe, record};
use super::{bridges, saving, terrain};
use core::hint::black_box;
use curveride::__private::terrain as stored;
use curveride::terrain::{Body, BodyEvents, Ground};
use curveride::{Checksum, CubicBezier, Segment};

record! {
    [S: Number] BodyEvents<S>: |it| ([it.took_off, it.landed, it.hit_wall], it.impact);
}

pub fn round<S: Number>(p: &mut Probe) {
    let mut buffer = terrain::Buffer::<S>::new();
    let ground = terrain::hills(p, &mut buffer);
    let (mut body, end) =
        (Body::new(ground, (p.scalar::<S>(0, 150), p.scalar::<S>(50, 140))), ground.end());
    let _ = buffer.push(bridges::piece(p, end.unwrap_or_default()));
    for _ in 0..3 {
        play(p, &mut body, buffer.ground());
        buffer.drop_before(p.scalar(0, 100));
        let origin = p.point::<S>();
        if buffer.shift_origin(origin).is_ok() {
            body.shift_origin(origin);
        }
    }
}

/// A cave of two curves, whose words are made here as the importer would make them, with every chord in one bin.
pub fn solids_round<S: Number>(p: &mut Probe) {
    const ONE: i32 = 1 << 16;
    let face = |way: i32, other: u16| {
        let curve = CubicBezier::<S>::new(
            (-7 * way, 0),
            (-7 * way, 8 * way),
            (7 * way, 8 * way),
            (7 * way, 0),
        );
        stored::face(stored::face_words(Segment::from(curve), [other; 2]).unwrap_or_default())
    };
    let chord = |[a, b, c, d]: [i32; 4], place: i32| [a * ONE, b * ONE, c * ONE, d * ONE, place];
    let chords = [
        chord([-8, 0, 0, 7], 64),
        chord([0, 7, 8, 0], 64 << 8 | 128),
        chord([8, 0, 0, -7], ONE | 64),
        chord([0, -7, -8, 0], ONE | 64 << 8 | 128),
    ];
    let faces = [face(1, 1), face(-1, 0)];
    let ground = stored::ground::<S>(&[], black_box((&faces[..], &chords[..], &[0][..], -8 * ONE)));
    let mut body = Body::new(ground, (p.scalar::<S>(-3, 3), p.scalar::<S>(-3, 3)));
    play(p, &mut body, ground);
    let (from, to) = (p.point::<S>(), p.point::<S>());
    p.keep([ground.land(from, to), ground.land((0, 0), to)]);
    p.keep(ground.fingerprint());
}

pub fn saving_round<S: Number>(p: &mut Probe) {
    let mut buffer = terrain::Buffer::<S>::new();
    let mut body = Body::new(terrain::hills(p, &mut buffer), p.point::<S>());
    body.set_speed(p.scalar(-9, 9));
    let mut bytes = black_box(body).to_bytes();
    saving::damage(p, &mut bytes);
    p.keep(
        Body::<S>::from_bytes(black_box(bytes))
            .ok()
            .map(|loaded| (loaded.checksum(), loaded == body)),
    );
    saving::reload(p, &body);
}

#[inline(never)]
fn play<S: Number>(p: &mut Probe, body: &mut Body<S>, ground: Ground<'_, S>) {
    let (gravity, push) = (p.scalar(0, 1), p.scalar(-1, 1));
    for _ in 0..8 {
        match p.below(12) {
            0 | 1 => body.set_speed(p.scalar(-12, 12)),
            2 => body.set_velocity((p.scalar::<S>(-9, 9), p.scalar::<S>(-9, 9))),
            3 => {
                let speed = p.scalar(0, 5);
                p.keep(body.jump(speed));
            }
            _ => {}
        }
        p.keep(black_box(&mut *body).step(black_box(ground), gravity, push));
        p.keep(((body.pose(), body.velocity()), body.speed(), body.is_riding()));
    }
}
