//! Views, queries, followers, timelines and dives.

use curveride::{Checksum, Dive, Follower, Leg, Placed, Pose, Route, Timeline, Track, TrackBuf};

use super::building::track;
use super::dice::{Dice, Wild, gap, keep};
use super::loading::assert_reloads;
use super::numbers::easing;

/// A view, and whether it has a lane.
pub fn view<'a, S: Wild>(dice: &mut Dice, track: Track<'a, S>) -> (Placed<'a, S>, bool) {
    let (mut view, mut has_lane) = (track.placed(), false);
    for _ in 0..dice.below(6) {
        let (point, number) = (dice.point::<S>(), dice.number::<S>());
        view = match dice.below(8) {
            0 => view.offset(point),
            1 => view.mirror_x(number),
            2 => view.mirror_y(number),
            3 => view.rotate(dice.angle(), point),
            4 => view.reverse(),
            5 => view.scale(dice.ratio(), point).unwrap_or(view),
            6 => view.stretch(point, dice.point::<S>()).unwrap_or(view),
            _ => {
                has_lane = true;
                view.lane(number)
            }
        };
    }
    (view, has_lane)
}

pub fn distance_on<S: Wild>(dice: &mut Dice, route: impl Route<Scalar = S>) -> S {
    match dice.below(3) {
        0 => route.length().saturating_mul(dice.ratio()),
        1 => route.waypoint(dice.below(4)).unwrap_or(route.length()),
        _ => dice.number(),
    }
}

/// Asks all that can be asked, of a track that may make no sense.
pub fn survive<S: Wild>(dice: &mut Dice, track: Track<'_, S>) {
    let (view, _) = view(dice, track);
    let (at, from, to) = (distance_on(dice, view), dice.point::<S>(), dice.point::<S>());
    keep((
        view.pose(at),
        view.curvature(at),
        view.fingerprint(),
        view.waypoint(dice.count() as usize),
    ));
    keep((
        view.nearest(from),
        view.nearest_within(from, at, dice.number()),
        view.first_crossing(from, to),
    ));
    keep((view.poses(dice.count() as usize).take(4).last(), view.is_closed(), track.bytes()));
    let step = Follower::new(dice.number(), dice.mode()).skip(view, dice.count());
    keep(step.waypoints(view).take(20).last());
}

pub fn queries<S: Wild>(dice: &mut Dice) {
    let baked = track::<S>(dice);
    let (view, has_lane) = view(dice, baked.track());
    let length = view.length().to_f64();
    let is_on_route = |distance: S| (0.0..=length).contains(&distance.to_f64());
    let is_tame =
        |point: curveride::Vec2<S>| point.x.to_f64().abs().max(point.y.to_f64().abs()) < 32_700.0;
    let is_saturated = !view.poses(64).all(|pose| is_tame(pose.position)) || length > 4_000.0;
    let scale = length / baked.length().to_f64().max(1e-9);
    for _ in 0..4 {
        let (at, from, to) = (distance_on(dice, view), dice.point::<S>(), dice.point::<S>());
        let found = view.nearest(from);
        assert!(is_on_route(found.distance) && found.gap >= S::ZERO, "{found:?}");
        if !has_lane && !is_saturated && is_tame(from) && gap(from, from) == 0.0 {
            // The largest tolerance, and the rounding of a distance.
            let slack = scale + 1.0 / 32.0;
            let other = view.pose(at).position;
            assert!(
                gap(found.pose.position, from) <= gap(other, from) + slack,
                "{other:?} beats {found:?}"
            );
        }
        assert!(is_on_route(view.nearest_within(from, at, dice.number()).distance));
        assert!(view.first_crossing(from, to).is_none_or(|hit| is_on_route(hit.distance)));
    }
    dice.go_wild();
    survive(dice, baked.track());
}

/// Whatever is done to a follower, on whichever route, a copy that was saved and loaded does the same.
pub fn followers<S: Wild>(dice: &mut Dice) {
    let (first, second, empty) = (track::<S>(dice), track::<S>(dice), TrackBuf::<S, 0>::new());
    let routes = [
        first.track().placed(),
        view(dice, first.track()).0,
        second.track().placed(),
        empty.track().placed(),
    ];
    if dice.flip() {
        dice.go_wild();
    }
    let (mut follower, mut route) = (Follower::new(dice.number::<S>(), dice.mode()), routes[0]);
    for _ in 0..dice.below(40) {
        let mut loaded = Follower::<S>::from_bytes(follower.to_bytes()).unwrap();
        assert_eq!((loaded, loaded.checksum()), (follower, follower.checksum()));
        let (before, number) = (follower, distance_on(dice, route));
        match dice.below(16) {
            9 => route = dice.pick(&routes),
            10 => follower.set_speed(dice.number()),
            11 => follower = follower.delayed(dice.number()),
            12 => {
                assert_eq!(follower.seek(route, number), loaded.seek(route, number), "{before:?}")
            }
            13 => assert_eq!(
                follower.advance(route, number),
                loaded.advance(route, number),
                "{before:?}"
            ),
            14 => keep((follower.skip(route, dice.count()), follower.pose(route))),
            15 => {
                let frames = dice.below(12) as u32;
                follower.skip(route, frames);
                (0..frames).for_each(|_| keep(loaded.step(route)));
                assert_eq!(follower, loaded, "{frames} frames from {before:?} on {route:?}");
            }
            _ => {
                let (step, loaded_step) = (follower.step(route), loaded.step(route));
                assert_eq!((step, follower), (loaded_step, loaded), "{before:?} on {route:?}");
                assert!(step.leftover >= S::ZERO);
                let passed: Vec<_> = step.waypoints(route).take(40).collect();
                assert!(
                    loaded_step.waypoints(route).take(40).eq(passed.iter().copied()),
                    "{before:?}"
                );
                assert!(passed.iter().all(|&number| number < route.waypoint_count()));
                keep(step.waypoints(dice.pick(&routes)).take(40).last());
            }
        }
    }
    Follower::step_all(
        &mut [follower; 2][..dice.below(3)],
        route,
        &mut [Pose::default(); 2][..dice.below(3)],
    );
}

pub fn leg<S: Wild>(dice: &mut Dice) -> Leg<S> {
    let goals = [
        Leg::to_end(),
        Leg::to_waypoint(dice.count() as usize),
        Leg::to_distance(dice.number()),
        Leg::wait(dice.count()),
    ];
    let leg = dice.pick(&goals);
    let paces = [leg, leg.in_frames(dice.count()), leg.at_speed(dice.number())];
    dice.pick(&paces).eased(easing(dice))
}

pub fn timelines<S: Wild>(dice: &mut Dice) {
    let baked = track::<S>(dice);
    let (route, _) = view(dice, baked.track());
    dice.go_wild();
    let legs: Vec<Leg<S>> = (0..dice.below(5)).map(|_| leg(dice)).collect();
    let timeline = Timeline::new(&legs, dice.mode());
    let duration = timeline.duration(route);
    for frame in
        [0, dice.count(), dice.count(), duration / 2, duration, duration.wrapping_add(1), u32::MAX]
    {
        let Pose { position, .. } = timeline.pose(route, frame);
        let numbers = [position.x, position.y, timeline.distance(route, frame)];
        assert!(
            numbers.iter().all(|number| number.to_f64().abs() <= 32_768.0),
            "{timeline:?} {frame}"
        );
    }
}

pub fn dives<S: Wild>(dice: &mut Dice) {
    let from = Pose { position: dice.point::<S>(), heading: dice.angle() };
    let mut dive = Dive::new(from, dice.number(), dice.number());
    fly(dice, &mut dive);
    assert_reloads(&dive);
}

pub fn fly<S: Wild>(dice: &mut Dice, dive: &mut Dive<S>) {
    let mut target = dice.point::<S>();
    for _ in 0..dice.below(60) {
        match dice.below(12) {
            9 => target = dice.point(),
            10 => dive.set_speed(dice.number()),
            11 => keep(dive.advance(target, dice.number())),
            _ => {
                let (before, step) = (*dive, dive.step(target));
                let moved = gap(before.pose().position, step.pose.position);
                let most = 1.05 * before.speed().to_f64() + 1.0 / 128.0;
                assert!(moved <= most, "{before:?} leaps {moved} toward {target:?}");
                assert!(step.leftover >= S::ZERO);
            }
        }
    }
}
