//! Checksums, fingerprints and saved forms.

use super::probe::{Number, Probe, record};
use super::{curves, followers, placed, routes, stock, terrain, trails};
use core::hint::black_box;
use curveride::terrain::GroundRider;
use curveride::{
    Checksum, Dive, Follower, Lap, LoadError, Path, Placement, Rider, Route, Segment, Traveller,
    WaveState,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

record! {
    [] LoadError: |it| *it as u8;
}

pub fn round<S: Number>(p: &mut Probe) {
    let track = stock::track::<S>(p);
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

    let bytes = damaged(p, follower.to_bytes());
    p.keep(&Follower::<S>::from_bytes(bytes));

    reload(p, &state);
}

pub fn shape_round<S: Number>(p: &mut Probe) {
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

pub fn route_round<S: Number>(p: &mut Probe) {
    let track = stock::track::<S>(p);
    let (placement, mut lap) = (routes::view(p, track).placement(), Lap::new());
    lap.update(track, p.scalar(-100, 400));
    let mut traveller = Traveller { route: p.count(9), follower: followers::follower::<S>(p) };
    if p.flag() {
        traveller.follower.turn_round();
    }
    // A wave's state is a follower's bytes and then any twenty.
    let mut wave = [p.bits() as u8; 36];
    wave.iter_mut().zip(traveller.follower.to_bytes()).for_each(|(byte, saved)| *byte = saved);
    let wave = WaveState::<S>::from_bytes(damaged(p, wave));
    p.keep(&wave.map(|it| it.to_bytes()));

    let loaded = Placement::from_bytes(damaged(p, placement.to_bytes()));
    p.keep(&loaded.map(|it| it.of(track).map(|view| view.pose(S::ONE))));
    let loaded = Lap::from_bytes(damaged(p, lap.to_bytes()));
    p.keep(&loaded.map(|it| it.count()));
    // Its route is a `usize`, so whether a damaged one loads depends on the machine. It is left whole.
    let bytes = p.keep(traveller.to_bytes());
    p.keep(Traveller::<S>::from_bytes(bytes) == Ok(traveller));
    let mut room = [0; 32];
    let saved = save(p, &traveller, &mut room);
    black_box(postcard::from_bytes::<Traveller<S>>(saved).is_ok());
    let state = black_box((placement, lap, wave.ok()));
    p.keep([state.checksum(), traveller.checksum()]);
    reload(p, &state);
}

pub fn trail_round<S: Number>(p: &mut Probe) {
    let Some(mut trail) = trails::trail::<S>(p) else { return };
    trail.follow(p.point());
    p.keep(black_box(&trail).checksum());
    reload(p, &trail);
}

/// Hashes saved bytes, and then at times changes one.
fn damaged<const N: usize>(p: &mut Probe, saved: [u8; N]) -> [u8; N] {
    let mut bytes = p.keep(saved);
    damage(p, &mut bytes);
    bytes
}

/// At times changes a byte.
#[inline(never)]
pub fn damage(p: &mut Probe, bytes: &mut [u8]) {
    if let Some(byte) = bytes.get_mut(p.count((bytes.len() as u16).wrapping_mul(2))) {
        *byte = p.bits() as u8;
    }
}

/// Saves a value with postcard, loads the bytes, damaged or not, and saves what that gives.
#[inline(never)]
pub fn reload<T: Serialize + DeserializeOwned>(p: &mut Probe, value: &T) {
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
