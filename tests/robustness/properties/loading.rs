//! Loading: any bytes give an error, or a value that can be used and saved again.

use std::fmt::Debug;

use curveride::{
    CatmullRom, CubicBezier, Curve, Dive, Follower, Hermite, Lap, Mode, Path, Placement, Pose,
    QuadBezier, Rider, Segment, Trail, Traveller,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::building::{self, Baked};
use super::dice::{Dice, Wild, keep};
use super::{moving, riding, routes};

#[track_caller]
pub fn assert_reloads<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
}

/// Saves a value in postcard or JSON, damages a few of the bytes, and loads them.
pub fn damaged<T: Serialize + DeserializeOwned>(dice: &mut Dice, value: &T) -> Option<T> {
    let is_json = dice.flip();
    let mut bytes = if is_json {
        serde_json::to_vec(value).ok()?
    } else {
        postcard::to_allocvec(value).ok()?
    };
    for _ in 0..dice.below(5) {
        let at = usize::from(u16::from_le_bytes(dice.bytes())) % (bytes.len() + 1);
        let byte =
            if is_json && dice.flip() { dice.pick(b"0123456789-") } else { dice.bytes::<1>()[0] };
        match (dice.below(4), bytes.get_mut(at)) {
            (0 | 1, Some(old)) => *old = byte,
            (2, Some(_)) => drop(bytes.remove(at)),
            _ => bytes.insert(at, byte),
        }
    }
    if is_json { serde_json::from_slice(&bytes).ok() } else { postcard::from_bytes(&bytes).ok() }
}

fn ride<S: Wild>(dice: &mut Dice, mut follower: Follower<S>) {
    let track = building::track::<S>(dice);
    for _ in 0..4 {
        assert_reloads(&follower);
        keep((follower.pose(&track), follower.step(&track).waypoints(&track).take(20).last()));
    }
    keep(follower.skip(&track, dice.count()));
}

fn evaluate<C: Curve<Scalar: Wild> + Serialize + DeserializeOwned>(dice: &mut Dice, curve: C) {
    let t = dice.ratio();
    keep(damaged(dice, &curve).map(|curve| (curve.position(t), curve.heading(t))));
}

pub fn loads<S: Wild>(dice: &mut Dice) {
    let [a, b, c, d] = [(); 4].map(|()| dice.point::<S>());
    let pose = Pose { position: a, heading: dice.angle() };
    match dice.below(7) {
        0 => {
            let mut bytes = dice.bytes();
            // Most of the last four bytes' values are refused at once.
            (bytes[14], bytes[15]) = (bytes[14] % 6, bytes[15] % 5);
            bytes[12..14].iter_mut().for_each(|byte| *byte &= dice.pick(&[0, 0xff]));
            if let Ok(follower) = Follower::<S>::from_bytes(bytes) {
                assert_eq!(follower.to_bytes()[4..], bytes[4..]);
                ride(dice, follower);
            }
        }
        1 => {
            let follower = Follower::<S>::new(dice.number(), dice.mode()).delayed(dice.number());
            damaged(dice, &follower).into_iter().for_each(|follower| ride(dice, follower));
        }
        2 => {
            let dive = Dive::new(pose, dice.number(), dice.number());
            if let Some(mut dive) = damaged(dice, &dive) {
                moving::fly(dice, &mut dive);
                assert_reloads(&dive);
            }
        }
        3 | 4 => {
            let path = building::path::<S, 4>(dice);
            if let Some(path) = damaged(dice, &path) {
                assert_reloads(&path);
                let mut buffer = Baked::new();
                keep((path.bounds(), path.bake_into(&mut buffer).is_ok()));
                moving::survive(dice, buffer.track());
            }
        }
        5 => {
            let segment = building::segment(dice, a);
            if let Some(segment) = damaged::<Segment<S>>(dice, &segment) {
                assert!(Path::<S, 1>::from_segments([segment]).is_ok());
            }
            keep(damaged(dice, &Rider::new(a)).map(|mut rider| rider.carry(b)));
            keep((damaged(dice, &pose), damaged(dice, &Mode::Loop)));
        }
        _ => {
            evaluate(dice, QuadBezier::new(a, b, c));
            evaluate(dice, CubicBezier::new(a, b, c, d));
            evaluate(dice, Hermite::new(a, b, c, d));
            evaluate(dice, CatmullRom::new(a, b, c, d));
        }
    }
}

pub fn loaded_routes<S: Wild>(dice: &mut Dice) {
    let baked = building::track::<S>(dice);
    let placement = routes::view(dice, baked.track()).placement();
    let mut bytes = placement.to_bytes();
    let (at, word) = (4 * dice.below(12), dice.count().wrapping_mul(dice.pick(&[1, u32::MAX])));
    bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
    for placement in [Placement::from_bytes(bytes).ok(), damaged(dice, &placement)].iter().flatten()
    {
        assert_reloads(placement);
        if let Ok(view) = placement.of(baked.track()) {
            routes::measure(dice, view);
            keep(
                Follower::new(dice.number(), dice.mode())
                    .step(view)
                    .waypoints(view)
                    .take(20)
                    .last(),
            );
            keep(
                view.rotate(dice.angle(), dice.point::<S>())
                    .stretch(dice.point::<S>(), dice.point::<S>())
                    .is_ok(),
            );
        }
    }
    if let Ok(mut lap) = Lap::from_bytes(dice.bytes()) {
        lap.update(&baked, dice.number());
        assert_reloads(&lap);
    }
    let train = Traveller { route: 1, follower: Follower::<S>::new(dice.number(), dice.mode()) };
    damaged(dice, &train).iter().for_each(assert_reloads);
    let head = Pose { position: dice.point::<S>(), heading: dice.angle() };
    let trail = Trail::<S, 6>::new(head, dice.number()).ok();
    if let Some(mut trail) = trail.and_then(|trail| damaged(dice, &trail)) {
        riding::lead(dice, &mut trail);
    }
}
