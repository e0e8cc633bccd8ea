//! Dives: speed, smoothness and arrival.

use std::f64::consts::{PI, TAU};
use std::hash::Hash;

use crate::common::{DELTA, Number, assert_close, assert_near, degrees_off, point, polyline, vec2};
use curveride::{Angle, Dive, Follower, LoadError, Mode, Pose};
use kurbo::{Point, Vec2};

in_both_scalars!(
    its_state_is_small_and_plain,
    a_straight_dive_lands_on_its_frame,
    it_turns_on_its_circle_and_then_flies_straight,
    a_still_target_is_reached_with_no_kink,
    a_crawl_keeps_its_speed,
    a_swaying_slot_is_reached_and_kept,
    a_landed_dive_sets_out_as_a_new_one,
    a_slot_is_held_up_to_its_own_speed_in_any_direction,
    a_slower_target_cannot_dodge_for_ever,
    a_new_target_makes_no_kink,
    mirrored_dives_stay_mirrored,
    leaving_a_route_shows_no_hitch,
    a_new_speed_keeps_the_circle,
    it_arrives_from_the_ends_of_the_range,
    a_wide_circle_keeps_its_radius,
    it_aims_across_the_whole_range,
    its_bytes_are_as_documented,
);

fn pose<S: Number>(position: impl Into<Point>, degrees: f64) -> Pose<S> {
    Pose { position: vec2(position), heading: Angle::from_degrees(S::of(degrees)) }
}

fn radians_between(a: Angle, b: Angle) -> f64 {
    degrees_off(a - b, 0.0).to_radians()
}

#[derive(Debug)]
struct Flown {
    frames: u32,
    /// The largest turn of one frame, in radians.
    sharpest: f64,
}

/// Flies until it lands, checking every move. `target` is given the frame and where the dive is.
#[track_caller]
fn fly<S: Number>(mut dive: Dive<S>, mut target: impl FnMut(f64, Point) -> Point) -> Flown {
    let (start, speed, mut sharpest) = (dive, dive.speed().f64(), 0.0_f64);
    for frames in 1..20_000 {
        let before = dive.pose();
        let goal = vec2(target(frames.into(), point(before.position)));
        let step = dive.step(goal);
        let moved = point(step.pose.position) - point(before.position);
        let spent = moved.hypot() + step.leftover.f64();
        assert!((spent / speed - 1.0).abs() <= 0.02, "{start:?} moved {spent} on frame {frames}");
        sharpest = sharpest.max(radians_between(step.pose.heading, before.heading));
        if step.finished {
            assert_near(step.pose.position, point(goal), DELTA);
            return Flown { frames, sharpest };
        }
        assert!(
            degrees_off(step.pose.heading, moved.atan2().to_degrees())
                < 0.05 + (DELTA / speed).to_degrees(),
            "{start:?} slid on frame {frames}"
        );
    }
    panic!("{start:?} never landed");
}

/// A dive from the origin, its speed and its radius, in a world of pixels or of metres.
fn any_dive<S: Number>(rng: &mut fastrand::Rng) -> (Dive<S>, f64, f64) {
    let speed = (0.5 + rng.f64() * 7.5) * if rng.bool() { 1.0 } else { 1.0 / 64.0 };
    let radius = speed * (3.0 + rng.f64() * 60.0);
    (Dive::new(pose((0.0, 0.0), rng.f64() * 360.0), S::of(speed), S::of(radius)), speed, radius)
}

fn any_point(rng: &mut fastrand::Rng, reach: f64) -> Point {
    (Vec2::from_angle(rng.f64() * TAU) * rng.f64() * reach).to_point()
}

fn its_state_is_small_and_plain<S: Number>() {
    fn size<T: Copy + Eq + Hash + 'static>() -> usize {
        size_of::<T>()
    }
    assert_eq!(size::<Dive<S>>(), 24);
}

fn a_straight_dive_lands_on_its_frame<S: Number>() {
    let mut dive = Dive::new(pose((0.0, 0.0), 90.0), S::of(4.0), S::of(20.0));
    let steps = [(); 4].map(|()| dive.step((0, 10)));
    let seen = steps.map(|step| (step.pose.position.y.f64(), step.finished, step.leftover.f64()));
    assert_eq!(seen, [(4.0, false, 0.0), (8.0, false, 0.0), (10.0, true, 2.0), (10.0, true, 0.0)]);
    assert_eq!(steps[2].waypoints(&*polyline(&[(0, 0), (0, 1)])).count(), 0);

    let slanted = Dive::new(pose((0.0, 0.0), 53.130_102), S::of(4.0), S::of(20.0));
    assert_eq!(fly(slanted, |_, _| (60.0, 80.0).into()).frames, 25);
    let mut there = Dive::new(pose((5.0, 5.0), 90.0), S::of(4.0), S::of(20.0));
    assert_eq!((there.step((5, 5)).pose, there.is_finished()), (pose((5.0, 5.0), 90.0), true));
}

fn it_turns_on_its_circle_and_then_flies_straight<S: Number>() {
    // Half a circle about (0, 40), and then 100 px back.
    let mut dive = Dive::new(pose((0.0, 0.0), 0.0), S::of(0.25), S::of(40.0));
    let frames = fly(dive, |_, _| (-100.0, 80.0).into()).frames;
    assert!((f64::from(frames) * 0.25 - (40.0 * PI + 100.0)).abs() < 2.0, "{frames}");
    for _ in 0..490 {
        let from_centre = point(dive.step((-100, 80)).pose.position).distance((0.0, 40.0).into());
        assert!((from_centre - 40.0).abs() < 1.0, "{from_centre}");
    }
}

fn a_still_target_is_reached_with_no_kink<S: Number>() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5_000 {
        let (dive, speed, radius) = any_dive::<S>(&mut rng);
        let target = any_point(&mut rng, 5.0 * radius);
        let flown = fly(dive, |_, _| target);
        assert!(flown.sharpest <= 1.1 * speed / radius, "{dive:?} to {target:?}: {flown:?}");
        let longest = target.to_vec2().hypot() + (TAU + 2.0) * radius;
        assert!(
            f64::from(flown.frames - 1) * speed <= longest,
            "{dive:?} to {target:?}: {flown:?}"
        );
    }
}

fn a_crawl_keeps_its_speed<S: Number>() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let dive = Dive::new(pose((0.0, 0.0), rng.f64() * 360.0), S::of(1.0 / 1024.0), S::of(0.05));
        let target = any_point(&mut rng, 0.3);
        assert!(fly(dive, |_, _| target).sharpest <= 0.1, "{dive:?} to {target:?}");
    }
}

fn a_swaying_slot_is_reached_and_kept<S: Number>() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..3_000 {
        let (mut dive, speed, radius) = any_dive::<S>(&mut rng);
        let (home, phase) = (any_point(&mut rng, 8.0 * radius), rng.f64() * TAU);
        // At its fastest the slot moves at a quarter of the dive's speed.
        let slot = |frame: f64| home + Vec2::new(7.5 * speed * (frame / 30.0 + phase).sin(), 0.0);
        let flown = fly(dive, |frame, _| slot(frame));
        // It may turn by its own rate, and by as much as the slot's move looks from a step away.
        assert!(
            flown.sharpest <= speed / radius + 0.25_f64.atan(),
            "{dive:?} to {home:?}: {flown:?}"
        );
        for frame in 1..flown.frames + 5 {
            let step = dive.step(vec2(slot(frame.into())));
            assert_eq!(step.finished, frame >= flown.frames);
            if step.finished {
                assert_near(step.pose.position, slot(frame.into()), 1e-3);
            }
        }
    }
}

fn a_landed_dive_sets_out_as_a_new_one<S: Number>() {
    let mut dive = Dive::new(pose((0.0, 0.0), 0.0), S::of(2.0), S::of(10.0));
    while !dive.step((20, 0)).finished {}
    // 234.3 px, and a little more for the turn.
    assert_eq!(fly(dive, |_, _| (200.0, 150.0).into()).frames, 118);

    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..500 {
        let (mut dive, speed, radius) = any_dive::<S>(&mut rng);
        let slot = any_point(&mut rng, 3.0 * radius);
        while !dive.step(vec2(slot)).finished {}
        let away = Vec2::from_angle(rng.f64() * TAU) * (1.1 * speed + rng.f64() * 4.0 * radius);
        let mut new = Dive::new(dive.pose(), dive.speed(), S::of(radius));
        assert_eq!(fly(dive, |_, _| slot + away).frames, fly(new, |_, _| slot + away).frames);
        assert_eq!(dive.step(vec2(slot + away)).finished, new.step(vec2(slot + away)).finished);
        assert!(!dive.is_finished());
    }
}

fn a_slot_is_held_up_to_its_own_speed_in_any_direction<S: Number>() {
    let mut dive = Dive::new(pose((0.0, 0.0), 30.0), S::of(2.0), S::of(10.0));
    let mut slot = Point::ZERO;
    dive.step(vec2(slot));
    for degrees in 0..360 {
        slot += Vec2::from_angle(f64::from(degrees).to_radians()) * 2.0;
        let step = dive.step(vec2(slot));
        assert_near(step.pose.position, slot, 1e-3);
        assert_eq!(step.pose.heading, pose::<S>(slot, 30.0).heading);
        assert_eq!((step.finished, step.leftover), (true, S::ZERO));
    }
}

fn a_slower_target_cannot_dodge_for_ever<S: Number>() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..2_000 {
        let (dive, speed, radius) = any_dive::<S>(&mut rng);
        let (mut target, dodge) = (any_point(&mut rng, 3.0 * radius), rng.f64() * TAU);
        let flown = fly(dive, |_, hunter| {
            target += Vec2::from_angle((target - hunter).atan2() + dodge) * 0.8 * speed;
            target
        });
        assert!(f64::from(flown.frames) * speed <= 100.0 * radius, "{dive:?}: {flown:?}");
    }
}

fn a_new_target_makes_no_kink<S: Number>() {
    let dive = Dive::new(pose((0.0, 0.0), 0.0), S::of(2.0), S::of(30.0));
    let swapped =
        |new: Point| fly(dive, |frame, _| if frame <= 20.0 { (500.0, 0.0).into() } else { new });
    assert!(swapped((-200.0, 50.0).into()).sharpest <= 1.01 * 2.0 / 30.0);
    // This one is only 20 px to the side, and so takes a circle of radius 10.
    assert!(swapped((40.0, 20.0).into()).sharpest <= 4.0 * 2.0 / 30.0 * 1.01);
}

fn mirrored_dives_stay_mirrored<S: Number>() {
    let [mut left, mut right] = [(-50.0, 225.0), (50.0, -45.0)]
        .map(|(x, degrees)| Dive::new(pose((x, 0.0), degrees), S::of(2.3), S::of(25.0)));
    while !left.is_finished() {
        let (a, b) = (left.step((-60, 20)).pose, right.step((60, 20)).pose);
        assert_eq!((-a.position.x.f64(), a.position.y), (b.position.x.f64(), b.position.y));
        assert_eq!(Angle::HALF_TURN - a.heading, b.heading);
    }
}

fn leaving_a_route_shows_no_hitch<S: Number>() {
    let (line, speed) = (polyline::<S>(&[(0, 0), (10, 0)]), S::of(4.0));
    let last = Follower::new(speed, Mode::Once).skip(&*line, 3);
    let mut dive = Dive::new(last.pose, speed, S::of(20.0));
    assert_eq!(dive.advance((100, 0), last.leftover).pose.position, (12, 0).into());
    assert_eq!(dive.step((100, 0)).pose.position, (16, 0).into());
}

fn a_new_speed_keeps_the_circle<S: Number>() {
    let mut dive = Dive::new(pose((0.0, 0.0), 0.0), S::ZERO, S::of(-40.0));
    assert_eq!(
        dive.step((-500, 80)).pose,
        pose((0.0, 0.0), 0.0),
        "at no speed it neither moves nor turns"
    );
    for speed in [1.0, -2.0, 4.0] {
        dive.set_speed(S::of(speed));
        assert_close(dive.speed(), speed.abs(), 0.0);
        let turn = radians_between(dive.pose().heading, dive.step((-500, 80)).pose.heading);
        assert!((turn - speed.abs() / 40.0).abs() < 2e-4, "{turn}");
    }
}

fn it_arrives_from_the_ends_of_the_range<S: Number>() {
    let places = [-1e30, -32_767.0, -32_000.0, 0.0, 32_000.0, 32_767.0, 1e30];
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..5_000 {
        let [from, to] =
            [(); 2].map(|()| (rng.choice(places).unwrap(), rng.choice(places).unwrap()));
        let speed = S::of(rng.choice([300.0, 20_000.0, 1e30, -1e30]).unwrap());
        let radius = S::of(rng.choice([0.0, DELTA, 1.0, 2_000.0, 1e30]).unwrap());
        let mut dive = Dive::new(pose(from, f64::from(rng.u8(..24)) * 15.0), speed, radius);
        let start = dive;
        assert!((0..5_000).any(|_| dive.step(vec2(to)).finished), "{start:?} to {to:?}");
    }
}

fn a_wide_circle_keeps_its_radius<S: Number>() {
    let mut rng = fastrand::Rng::with_seed(6);
    let any =
        (0..150).map(|_| ([1.0 / 64.0, 0.25, 1.0][rng.usize(..3)], 50.0 * 100_f64.powf(rng.f64())));
    for (speed, frames_in_radian) in [(0.25, 2_000.0), (0.25, 5_000.0)].into_iter().chain(any) {
        let radius = speed * frames_in_radian;
        // One target is far outside the circle, and the other so near it that the dive is within two radii all the way.
        for target in [(-3.0, 2.0), (-0.5, 1.92)] {
            let [target, mirrored] =
                [1.0, -1.0].map(|side| vec2::<S>((target.0 * radius * side, target.1 * radius)));
            let mut dive = Dive::new(pose((0.0, 0.0), 0.0), S::of(speed), S::of(radius));
            let mut twin = Dive::new(pose((0.0, 0.0), 180.0), S::of(speed), S::of(radius));
            while dive.pose().heading.to_bits() < Angle::from_degrees_int(150).to_bits() {
                // A save holds all that decides the next turn.
                dive = Dive::from_bytes(dive.to_bytes()).unwrap();
                let heading = dive.step(target).pose.heading;
                assert_eq!(twin.step(mirrored).pose.heading, Angle::HALF_TURN - heading);
            }
            let end = point(dive.pose().position);
            let flown = end.to_vec2().hypot2() / (2.0 * end.y);
            assert!((flown / radius - 1.0).abs() <= 0.02, "{flown} for {radius} at {speed}");
        }
    }
}

fn it_aims_across_the_whole_range<S: Number>() {
    for (from, to) in
        [((-30_000.0, 0.0), (30_000.0, 20_000.0)), ((9_000.0, 32_000.0), (-500.0, -32_000.0))]
    {
        let gap = Point::from(to) - Point::from(from);
        let mut dive = Dive::new(pose(from, 0.0), S::of(100.0), S::ONE);
        assert!(degrees_off(dive.step(vec2(to)).pose.heading, gap.atan2().to_degrees()) < 0.02);
        let mut leap = Dive::new(pose(from, 0.0), S::of(32_767.0), S::ONE);
        assert!(!leap.step(vec2(to)).finished, "the target is two steps away");
    }
}

fn its_bytes_are_as_documented<S: Number>() {
    let mut dive = Dive::new(pose((1.0, -2.0), 90.0), S::of(1.5), S::of(20.0));
    let bytes = [0, 0, 1, 0, 0, 0, 254, 255, 0, 128, 1, 0, 0, 0, 20, 0, 0, 64, 0, 64, 0, 0, 0, 0];
    assert_eq!(dive.to_bytes(), bytes);
    for (index, damage) in [(11, 128), (14, 0), (15, 128), (20, 3), (23, 1)] {
        let mut damaged = bytes;
        damaged[index] = damage;
        assert_eq!(Dive::<S>::from_bytes(damaged), Err(LoadError::Impossible), "byte {index}");
    }
    while !dive.is_finished() {
        dive.step((8, 3));
        assert_eq!(Dive::from_bytes(dive.to_bytes()), Ok(dive));
    }
}
