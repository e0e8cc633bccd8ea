//! `Profile` and `Key`.

use super::probe::{Number, Probe, Record, record};
use super::{bake, easing};
use core::hint::black_box;
use curveride::{Follower, Key, Mode, MotionError, Profile, ProfileValue, Track};

record! {
    [] MotionError: |it| match *it {
        MotionError::RingTooSmall { needed } => (0, needed),
        MotionError::SpriteCount => (1, 0),
        MotionError::NoSpacing => (2, 0),
        MotionError::KeyOutOfOrder { key } => (3, key),
        MotionError::KeyOffRoute { key } => (4, key),
        MotionError::TooFewKeys => (5, 0),
        MotionError::NoLimit => (6, 0),
        _ => (-1, 0),
    };
}

pub fn round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let track = bake::track(p, &mut buffer);
    read(p, track, |p| p.scalar::<S>(-100, 100));
    read(p, track, Probe::point::<S>);
    read(p, track, Probe::angle);
}

pub fn speed_round<S: Number>(p: &mut Probe) {
    let mut buffer = bake::Buffer::<S>::new();
    let track = bake::track(p, &mut buffer);
    let (mut keys, limits) =
        ([Key::at_end(S::ZERO); 6], [p.scalar(0, 9), p.scalar(0, 1), p.scalar(0, 1)]);
    let speeds = Profile::for_corners(&mut keys, track, limits[0], limits[1], limits[2]);
    p.keep(speeds.err());
    let Ok(speeds) = speeds else { return };
    let car = Follower::new(p.scalar(-1, 2), Mode::PingPong).on(&track);
    let Ok(mut car) = car.paced(p.pick([speeds, speeds.smooth()])) else { return };
    car.set_distance(p.scalar(0, 200));
    for _ in 0..12 {
        p.keep((car.step().pose, car.speed()));
    }
}

/// Keys for another area to use. Most often they are in order.
#[inline(never)]
pub fn keys<S: Number, V: ProfileValue<S>>(
    p: &mut Probe,
    value: fn(&mut Probe) -> V,
) -> [Key<S, V>; 4] {
    let [first, second, third, last] = [value(p), value(p), value(p), value(p)];
    [
        Key::at_distance(p.scalar(-10, 30), first).eased(easing::easing(p)),
        Key::at_distance(p.scalar(30, 90), second),
        Key::at_waypoint(p.count(4), third).held(),
        Key::at_end(last),
    ]
}

#[inline(never)]
fn read<S: Number, V: ProfileValue<S> + Record>(
    p: &mut Probe,
    track: Track<S>,
    value: fn(&mut Probe) -> V,
) {
    let keys = keys(p, value);
    let profile = black_box(Profile::new(keys.get(..p.count(8)).unwrap_or(&keys)));
    p.keep(profile.check(track).err());
    for _ in 0..8 {
        let distance = p.scalar(-40, 500);
        p.keep((profile.value(track, distance), profile.smooth().value(track, distance)));
    }
}
