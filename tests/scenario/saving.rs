//! Checksums, fingerprints and saved forms.

use super::probe::{Number, Probe, record};
use super::{bake, curves, followers, placed, terrain};
use core::hint::black_box;
use curveride::terrain::GroundRider;
use curveride::{Checksum, Dive, Follower, LoadError, Path, Rider, Route, Segment};
use serde::Serialize;
use serde::de::DeserializeOwned;

record! {
    [] LoadError: |it| *it as u8;
}

pub fn round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let track = bake::track(p, &mut buffer);
    let view = placed::view(p, track);
    p.keep([track.fingerprint(), view.fingerprint()]);

    let mut follower = followers::follower::<S>(p);
    let pose = follower.skip(track, p.whole(200)).pose;
    let mut dive = Dive::new(pose, p.scalar(0, 12), p.scalar(0, 50));
    dive.step(p.point());
    let state = black_box((follower, dive, Rider::new(pose.position), pose, follower.mode()));
    let word = p.bits();
    let numbers = (word, word as i16, u64::from(word), usize::from(word as u16), Some(p.flag()));
    p.keep([state.checksum(), [numbers, numbers].checksum()]);

    let mut bytes = p.keep(follower.to_bytes());
    damage(p, &mut bytes);
    p.keep(&Follower::<S>::from_bytes(bytes));

    reload(p, &state);
    let curves = (
        curves::cubic::<S>(p),
        curves::quad::<S>(p),
        curves::hermite::<S>(p),
        curves::catmull_rom::<S>(p),
    );
    reload(p, &curves);
    let segment = Segment::from(curves.0);
    reload(p, &(segment, Path::<S, 2>::from_segments([segment]).ok()));
}

pub fn ground_round<S: Number>(p: &mut Probe) {
    let mut buffer = terrain::Buffer::<S>::new();
    let rider = GroundRider::new(terrain::hills(p, &mut buffer), p.scalar(0, 120));
    p.keep([black_box((&buffer, rider)).checksum(), buffer.ground().fingerprint()]);
    reload(p, &buffer);
    reload(p, &rider);
}

/// At times changes a byte.
#[inline(never)]
fn damage(p: &mut Probe, bytes: &mut [u8]) {
    if let Some(byte) = bytes.get_mut(p.count((bytes.len() as u16).wrapping_mul(2))) {
        *byte = p.bits() as u8;
    }
}

/// Saves a value with postcard, loads the bytes, damaged or not, and saves what that gives.
#[inline(never)]
fn reload<T: Serialize + DeserializeOwned>(p: &mut Probe, value: &T) {
    let (mut first, mut second) = ([0; 320], [0; 320]);
    let saved = save(p, value, &mut first);
    damage(p, saved);
    if let Ok(loaded) = postcard::from_bytes::<T>(black_box(saved)) {
        save(p, &loaded, &mut second);
    }
}

#[inline(never)]
fn save<'a>(p: &mut Probe, value: &impl Serialize, room: &'a mut [u8]) -> &'a mut [u8] {
    if const { option_env!("SCENARIO_WRITES_NO_POSTCARD").is_some() } {
        return black_box(room);
    }
    let saved = postcard::to_slice(black_box(value), room).unwrap_or_default();
    p.keep(&*saved);
    saved
}
