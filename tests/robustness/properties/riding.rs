//! Steering, followers that hold their route, waves, timelines' events and trails.

use curveride::{Follower, Leg, Pose, Profile, Route, Timeline, Trail, Wave, WaveState};

use super::dice::{Dice, Wild, keep};
use super::loading::assert_reloads;
use super::moving::{distance_on, leg};
use super::routes::{keys, with_chain};

/// Whatever is done to a follower, its quick steps are those of a copy that takes no shortcut.
pub fn steering<S: Wild>(dice: &mut Dice) {
    with_chain::<S>(dice, |dice, route| {
        let (speeds, markers) =
            (keys(dice, |it| it.number::<S>()), [(); 3].map(|()| dice.number::<S>()));
        let mut ship = Follower::new(dice.number::<S>(), dice.mode()).on(route);
        for _ in 0..dice.below(60) {
            let (before, number) = (ship.follower(), distance_on(dice, route));
            let mut plain = Follower::<S>::from_bytes(before.to_bytes()).unwrap();
            assert_eq!(plain, before);
            match dice.below(24) {
                16 => {
                    let frames = dice.below(12) as u32;
                    plain.skip(route, frames);
                    (0..frames).for_each(|_| keep(ship.step()));
                    assert_eq!(
                        ship.follower(),
                        plain,
                        "{frames} frames from {before:?} on {route:?}"
                    );
                }
                17 => ship.set_speed(dice.number()),
                18 => ship.with(|it, _| it.set_mode(dice.mode())),
                19 => ship.with(|it, _| it.turn_round()),
                20 => ship.with(|it, _| it.set_distance(number)),
                21 => ship.with(|it, _| *it = it.delayed_int(dice.count() as i32)),
                22 => keep(ship.with(|it, route| it.step_at(route, &Profile::new(&speeds)))),
                23 => {
                    let step = ship.with(|it, route| it.step_to(route, number));
                    assert!(step.leftover >= S::ZERO && step.pose == ship.pose(), "{before:?}");
                    keep(step.waypoints(route).take(40).last());
                }
                _ => {
                    let (step, expected) = (ship.step(), plain.advance(route, before.speed()));
                    assert_eq!(
                        (step, ship.follower()),
                        (expected, plain),
                        "{before:?} on {route:?}"
                    );
                    assert_eq!({ before }.step(route), expected, "{before:?} on {route:?}");
                    assert!(step.waypoints(route).take(40).eq(expected.waypoints(route).take(40)));
                    keep(step.markers(route, &markers).take(40).last());
                }
            }
        }
    });
}

/// A wave that is restored shows what it did, and each sprite is where its follower is.
pub fn waves<S: Wild>(dice: &mut Dice) {
    with_chain::<S>(dice, |dice, route| {
        let leader =
            Follower::new(dice.number::<S>(), dice.mode()).delayed(dice.number()).on(route);
        keep(Wave::<_, 0>::new(leader, dice.count() as usize, dice.count() as usize).is_ok());
        let Ok(mut wave) = Wave::<_, 30>::new(leader, dice.below(9), dice.below(6)) else { return };
        let mut bytes = wave.state().to_bytes();
        bytes[16..20].copy_from_slice(&dice.count().to_le_bytes());
        wave.restore(WaveState::from_bytes(bytes).unwrap());
        (0..dice.below(40)).for_each(|_| wave.step());
        wave.remove(dice.count() as usize);
        assert_reloads(&wave.state());

        let (mut restored, mut poses, mut again) = (wave.clone(), [None; 9], [None; 9]);
        restored.restore(wave.state());
        wave.poses(&mut poses);
        restored.poses(&mut again);
        assert_eq!((poses, wave.is_over()), (again, restored.is_over()), "{wave:?}");
        for (number, pose) in poses.into_iter().enumerate() {
            let ship = wave.follower(number);
            let (x, y) = ship.map_or((0, 0), |ship| ship.pose(route).position.pixel());
            let pixel = [x, y].map(|it| it.min(32_767) as i16);
            assert!(pose.is_none_or(|pose| [pose.x, pose.y] == pixel), "{number} of {wave:?}");
            assert_eq!(
                wave.is_finished(number),
                ship.is_some_and(|it| it.is_finished()),
                "{number} of {wave:?}"
            );
        }
    });
}

pub fn timeline_events<S: Wild>(dice: &mut Dice) {
    with_chain::<S>(dice, |dice, route| {
        let legs: Vec<Leg<S>> = (0..dice.below(5)).map(|_| leg(dice)).collect();
        let timeline = Timeline::new(&legs, dice.mode());
        let timeline = timeline.intro(dice.below(3));
        let laps = timeline.laps(dice.count());
        let timeline = dice.pick(&[timeline, laps]);
        let (duration, markers) = (timeline.duration(route), [(); 3].map(|()| dice.number::<S>()));
        for from in [0, dice.count(), duration.wrapping_sub(1), duration, u32::MAX - 1] {
            let to = from.saturating_add(dice.count());
            assert!(timeline.leg(route, from).is_none_or(|index| index < legs.len()));
            assert!(
                timeline.waypoints(route, from, to).take(30).all(|it| it < route.waypoint_count())
            );
            let mut playback = timeline.on(route);
            playback.set_frame(from);
            for _ in 0..3 {
                assert_eq!(playback.step(), timeline.pose(route, playback.frame()), "{playback:?}");
            }
            keep((
                timeline.pose(route, to),
                timeline.markers(route, &markers, from, to).take(30).last(),
            ));
        }
    });
}

pub fn trails<S: Wild>(dice: &mut Dice) {
    let head = Pose { position: dice.point::<S>(), heading: dice.angle() };
    if let Ok(mut trail) = Trail::<S, 6>::new(head, dice.number()) {
        lead(dice, &mut trail);
    }
}

pub fn lead<S: Wild>(dice: &mut Dice, trail: &mut Trail<S, 6>) {
    for _ in 0..dice.below(12) {
        keep(trail.pose(dice.number()));
        trail.follow(dice.point::<S>());
    }
    assert_reloads(trail);
}
