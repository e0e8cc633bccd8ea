//! Followers: the rules at the ends, waypoints, and skipping.

use std::hash::{BuildHasher, RandomState};

use crate::common::routes::MODES;
use crate::common::{
    Baked, DELTA, Number, assert_close, assert_near, baked, degrees_off, point, polyline,
};
use curveride::{Angle, CubicBezier, Follower, I16F16, Mode, Spline, SplineKind, Step, TrackBuf};
use fastrand::Rng;

in_both_scalars!(
    once_stops_at_either_end,
    loop_keeps_the_remainder,
    ping_pong_turns_round,
    a_delay_waits_at_the_start,
    extend_carries_straight_on,
    repeat_rides_the_shape_from_where_it_ended,
    a_handover_shows_no_hitch,
    progress_neither_stalls_nor_drifts,
    the_lap_changes_nothing,
    waypoints_are_those_of_a_slow_walk,
    skipping_equals_stepping,
    skipping_equals_stepping_where_moves_end_exactly,
    the_hint_changes_nothing,
    stepping_all_equals_stepping_each,
);

const _: Follower<I16F16> = Follower::new(I16F16::ONE, Mode::Loop);
const _: () = assert!(size_of::<Follower<I16F16>>() <= 20 && size_of::<Follower<f32>>() <= 20);

fn follower<S: Number>(speed: f64, mode: Mode) -> Follower<S> {
    Follower::new(S::of(speed), mode)
}

fn line<S: Number>() -> Baked<S> {
    polyline(&[(0, 0), (10, 0)])
}

/// Steps along the line 10 long, checks the distances, and gives the steps.
fn walk<S: Number, const N: usize>(ship: &mut Follower<S>, distances: [i32; N]) -> [Step<S>; N] {
    let line = line();
    distances.map(|distance| {
        let step = ship.step(line.track());
        assert_eq!(
            (ship.distance(), step.pose.position),
            (S::from_int(distance), (distance, 0).into())
        );
        assert_eq!((ship.pose(line.track()), ship.is_finished()), (step.pose, step.finished));
        step
    })
}

fn endings<S: Number, const N: usize>(steps: [Step<S>; N]) -> [(bool, f64); N] {
    steps.map(|step| (step.finished, step.leftover.f64()))
}

fn once_stops_at_either_end<S: Number>() {
    let expected = [(false, 0.0), (false, 0.0), (true, 2.0), (true, 0.0)];
    let mut ship = follower::<S>(4.0, Mode::Once);
    assert_eq!(endings(walk(&mut ship, [4, 8, 10, 10])), expected);
    ship.set_speed(S::ZERO);
    assert_eq!(endings(walk(&mut ship, [10])), [(true, 0.0)]);

    ship.set_speed(S::of(-4.0));
    ship.seek(&*line(), S::of(10.0));
    let back = walk(&mut ship, [6, 2, 0, 0]);
    assert_eq!((endings(back), back.map(|step| step.pose.heading)), (expected, [Angle::ZERO; 4]));

    // Landing exactly on an end finishes too.
    ship.set_speed(S::of(5.0));
    assert_eq!(endings(walk(&mut ship, [5, 10])), [(false, 0.0), (true, 0.0)]);
    ship.set_speed(S::of(-5.0));
    assert_eq!(endings(walk(&mut ship, [5, 0])), [(false, 0.0), (true, 0.0)]);
    ship.set_speed(S::ONE);
    walk(&mut ship, [1, 2]);
    ship.set_speed(S::of(-2.0));
    assert_eq!(endings(walk(&mut ship, [0])), [(true, 0.0)]);
}

fn loop_keeps_the_remainder<S: Number>() {
    assert_eq!(endings(walk(&mut follower::<S>(5.0, Mode::Loop), [5, 0, 5, 0])), [(false, 0.0); 4]);
    walk(&mut follower::<S>(-37.0, Mode::Loop), [3, 6, 9, 2]);
}

fn ping_pong_turns_round<S: Number>() {
    let mut ship = follower::<S>(4.0, Mode::PingPong);
    let is_turned = |step: Step<S>| step.pose.heading == Angle::HALF_TURN;
    assert_eq!(
        walk(&mut ship, [4, 8, 8, 4, 0, 4]).map(is_turned),
        [false, false, true, true, true, false]
    );
    walk(&mut ship, [8, 8]);
    assert_eq!((ship.speed(), ship.is_returning()), (S::of(4.0), true));
    ship.set_speed(S::of(-1.0));
    assert_eq!(walk(&mut ship, [9, 10, 9]).map(is_turned), [true, true, false]);
    assert_eq!(
        walk(&mut follower::<S>(33.0, Mode::PingPong), [7, 6, 1]).map(is_turned),
        [true, false, true]
    );
}

fn a_delay_waits_at_the_start<S: Number>() {
    for mode in MODES {
        assert_eq!(
            endings(walk(&mut follower::<S>(4.0, mode).delayed(S::of(6.0)), [0, 2, 6])),
            [(false, 0.0); 3]
        );
    }
    let mut ship = follower::<S>(-4.0, Mode::Loop).delayed(S::of(6.0));
    walk(&mut ship, [0]);
    assert!(ship.is_waiting());
    walk(&mut ship, [8, 4]);
    assert!(!ship.is_waiting());
}

fn extend_carries_straight_on<S: Number>() {
    let steps = walk(&mut follower::<S>(6.0, Mode::Extend), [6, 12, 18]);
    assert_eq!(endings(steps), [(false, 0.0), (true, 2.0), (true, 0.0)]);
    walk(&mut follower::<S>(-6.0, Mode::Extend), [-6, -12]);

    let arch = baked::<S>([CubicBezier::new((0, 200), (100, 100), (300, 100), (400, 200)).into()]);
    let beyond =
        follower::<S>(1.0, Mode::Extend).seek(&*arch, S::of(438.086_023 + 100.0 * 2_f64.sqrt()));
    assert_near(beyond.position, (500.0, 300.0), 0.01);
    let far = follower::<S>(30_000.0, Mode::Extend).skip(&*line(), u32::MAX).pose.position;
    assert_near(far, (32_768.0, 0.0), 0.01);
}

fn repeat_rides_the_shape_from_where_it_ended<S: Number>() {
    walk(&mut follower::<S>(7.0, Mode::Repeat), [7]);
    let zigzag = polyline::<S>(&[(0, 0), (3, 4), (6, 0)]);
    let mut bullet = follower::<S>(5.0, Mode::Repeat);
    assert_eq!(
        [(); 4].map(|()| bullet.step(&*zigzag).pose.position.pixel()),
        [(3, 4), (6, 0), (9, 4), (12, 0)]
    );
    assert_eq!(bullet.skip(&*zigzag, 997).pose.position, (3_003, 4).into());
    bullet.set_speed(S::of(-5.0));
    assert_eq!(bullet.skip(&*zigzag, 1_002).pose.position, (-3, 4).into());
}

fn a_handover_shows_no_hitch<S: Number>() {
    let (first, second) = (line::<S>(), polyline::<S>(&[(10, 0), (11, 0), (30, 0)]));
    let mut ship = follower::<S>(4.0, Mode::Once);
    let leftover = ship.skip(&*first, 3).leftover;
    ship = follower(4.0, Mode::Once);
    let step = ship.advance(&*second, leftover);
    assert_eq!((step.pose.position, step.waypoints(&*second).collect()), ((12, 0).into(), vec![1]));
    assert_eq!(ship.step(&*second).pose.position, (16, 0).into());
}

fn progress_neither_stalls_nor_drifts<S: Number>() {
    let long = polyline::<S>(&[(0, 0), (20_000, 0)]);
    let mut ship = follower::<S>(0.25, Mode::Once);
    for frame in 1..=80_000 {
        let step = ship.step(&*long);
        assert_eq!(
            (step.pose.position.x.f64(), step.finished),
            (0.25 * f64::from(frame), frame == 80_000)
        );
    }

    let square = polyline::<S>(&[(0, 0), (100, 0), (100, 100), (0, 100), (0, 0)]);
    let mut ship = follower::<S>(2.5, Mode::Loop);
    (0..20_001).for_each(|_| _ = ship.step(&*square));
    assert_close(ship.distance(), 2.5, 0.0);
    ship.seek(&*square, S::of(-30.0));
    assert_close(ship.distance(), 370.0, 0.0);
}

fn the_lap_changes_nothing<S: Number>() {
    let triangle = polyline::<S>(&[(0, 0), (100, 0), (50, 50), (0, 0)]);
    for laps in [0.5, 1.5, 5.5] {
        let pose = follower::<S>(0.0, Mode::Loop)
            .advance(&*triangle, S::of(laps * (100.0 + 100.0 * 2_f64.sqrt())))
            .pose;
        assert_near(pose.position, (85.355_339, 14.644_661), 0.001);
        assert_eq!(degrees_off(pose.heading, 135.0), 0.0);
    }
}

fn waypoints_are_those_of_a_slow_walk<S: Number>() {
    let posts = [0, 3, 3, 4, 9, 9];
    let track = polyline::<S>(&posts.map(|x| (x, 0)));
    let at = |x: i32, direction: i32| {
        let mut numbers: Vec<_> = (0..posts.len()).filter(|&number| posts[number] == x).collect();
        numbers.sort_by_key(|&number| number as i32 * direction);
        numbers
    };
    let mut rng = Rng::with_seed(1);
    for mode in MODES {
        let (mut ship, mut x, mut facing) = (follower::<S>(0.0, mode), 0, 1);
        for _ in 0..2_000 {
            let speed = if rng.bool() { rng.i32(-2..=2) } else { rng.i32(-40..=40) };
            let mut expected = Vec::new();
            for _ in 0..speed.abs() {
                let wraps = matches!(mode, Mode::Loop | Mode::Repeat);
                let leaves = !(0..=9).contains(&(x + speed.signum() * facing));
                match mode {
                    Mode::Once if leaves => break,
                    Mode::PingPong if leaves => facing = -facing,
                    _ if wraps && leaves => (x, _) = (9, expected.extend(at(9, -1))),
                    _ => {}
                }
                x += speed.signum() * facing;
                expected.extend(at(x, speed.signum() * facing));
                if wraps && x == 9 {
                    (x, _) = (0, expected.extend(at(0, 1)));
                }
            }
            ship.set_speed(S::from_int(speed));
            assert_eq!(
                ship.step(&*track).waypoints(&*track).collect::<Vec<_>>(),
                expected,
                "{ship:?}"
            );
            assert_eq!(ship.distance(), S::from_int(x));
        }
    }
}

fn routes<S: Number>() -> [Baked<S>; 4] {
    let patrol =
        baked(Spline::new(SplineKind::Centripetal, &[(20, 80), (70, 20), (170, 30), (220, 90)]));
    let speck = baked([curveride::Segment::line((0, 0), (S::of(3.0 * DELTA), 0))]);
    [patrol, line(), speck, Box::new(TrackBuf::new())]
}

fn any_speed(rng: &mut Rng) -> f64 {
    [f64::from(rng.i32(-10..=10)), rng.f64() * 6.0 - 3.0, rng.f64() * 70_000.0 - 35_000.0]
        [rng.usize(..3)]
}

fn skipping_equals_stepping<S: Number>() {
    let (routes, mut rng) = (routes::<S>(), Rng::with_seed(2));
    for mode in MODES.repeat(400) {
        let mut ship = follower::<S>(0.0, mode).delayed(S::of(any_speed(&mut rng)));
        for _ in 0..3 {
            let (route, frames) = (routes[rng.usize(..4)].track(), rng.u32(..12).pow(2));
            ship.set_speed(S::of(any_speed(&mut rng)));
            let (before, mut skipper) = (ship, ship);
            let (skipped, stepped) =
                (skipper.skip(route, frames), (0..frames).map(|_| ship.step(route)).last());
            assert_eq!(
                (skipper, skipped.pose),
                (ship, ship.pose(route)),
                "{frames} frames from {before:?} on {route:?}"
            );
            assert!(
                stepped.is_none_or(|step| step == skipped),
                "{frames} frames from {before:?} on {route:?}"
            );
        }
    }
}

fn skipping_equals_stepping_where_moves_end_exactly<S: Number>() {
    let line = polyline::<S>(&[(0, 0), (4, 0)]);
    let whole = S::from_int;
    for (mode, speed) in MODES.into_iter().flat_map(|mode| (-4..=4).map(move |it| (mode, it))) {
        for (start, delay) in (0..=4).flat_map(|start| (0..=6).map(move |it| (start, it))) {
            let mut first = follower::<S>(speed.into(), mode);
            first.seek(&*line, whole(start));
            let first = first.delayed(whole(delay));
            let mut ship = first;
            for frames in 1..=16 {
                let mut skipper = first;
                let (skipped, stepped) = (skipper.skip(&*line, frames), ship.step(&*line));
                assert_eq!((skipped, skipper), (stepped, ship), "{frames} frames from {first:?}");
            }
        }
    }
}

fn the_hint_changes_nothing<S: Number>() {
    let (routes, hasher) = (routes::<S>(), RandomState::new());
    let (patrol, mut ship) = (routes[0].track(), follower::<S>(0.7, Mode::Loop));
    let mut previous = ship.pose(patrol);
    for frame in 1..370 {
        // This twin gets to the same distance on a track whose pieces are numbered otherwise.
        let mut twin = follower::<S>(0.7, Mode::Loop);
        twin.skip(&*polyline(&[(0, 0), (1, 0), (2, 0), (999, 0)]), frame - 1);
        assert_eq!((twin, hasher.hash_one(twin)), (ship, hasher.hash_one(ship)));
        let step = ship.step(patrol);
        assert_eq!(twin.step(patrol), step);
        assert_near(step.pose.position, point(patrol.pose(ship.distance()).position), 0.004);
        assert!((point(step.pose.position).distance(point(previous.position)) - 0.7).abs() < 0.015);
        previous = step.pose;
    }
}

fn stepping_all_equals_stepping_each<S: Number>() {
    let routes = routes::<S>();
    let mut together = MODES.map(|mode| follower::<S>(7.3, mode));
    let (mut apart, mut poses) = (together, [curveride::Pose::default(); 4]);
    for _ in 0..100 {
        Follower::step_all(&mut together, routes[0].track(), &mut poses);
        assert!(apart[..4].iter_mut().map(|ship| ship.step(routes[0].track()).pose).eq(poses));
    }
    assert_eq!(together, apart, "the one with no pose to fill has not moved");
}
