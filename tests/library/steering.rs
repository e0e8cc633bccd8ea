//! Going to a goal, turning round, changing mode, and markers.

use curveride::{Angle, Follower, I16F16, Mode, Placed, Route};
use fastrand::Rng;

use crate::common::Number;
use crate::common::routes::{MODES, SQUARE, lines};

in_both_scalars!(
    step_to_is_a_slow_walk_to_the_goal,
    step_to_spends_the_delay_first,
    step_to_comes_back_from_beyond_the_end,
    a_follower_sets_off_again_from_its_goal,
    turning_round_works_in_every_mode,
    a_new_mode_keeps_the_place_and_the_way,
    a_new_distance_keeps_the_rest,
    step_to_reaches_the_end_of_a_closed_route,
    a_skip_from_beyond_the_route_waits_first,
);

const _: () = assert!(Follower::new(I16F16::ONE, Mode::Loop).delayed_int(16).is_waiting());

fn line<S: Number>() -> Placed<'static, S> {
    lines(&[(0, 0), (10, 0)])
}

/// The x of each of the next steps along the line.
fn xs<S: Number, const N: usize>(ship: &mut Follower<S>) -> [i32; N] {
    let line = line();
    [(); N].map(|()| ship.step(line).pose.position.pixel().0)
}

fn step_to_is_a_slow_walk_to_the_goal<S: Number>() {
    let mut rng = Rng::with_seed(1);
    for (route, length) in [(lines::<S>(&SQUARE), 200), (lines(&SQUARE[..4]), 150)] {
        for mode in MODES {
            let (mut lift, mut at) = (Follower::new(S::ZERO, mode), 0);
            let goes_round = mode == Mode::Loop && route.is_closed();
            for _ in 0..1_000 {
                let (asked, speed) = (rng.i32(-4..28) * 10, rng.i32(-12..12) * 10);
                let goal = match asked {
                    200 if !goes_round => length,
                    _ if route.is_closed() => asked.rem_euclid(200),
                    _ => asked.clamp(0, length),
                };
                let gap =
                    if goes_round { (goal - at + 99).rem_euclid(200) - 99 } else { goal - at };
                let mut passed = Vec::new();
                for _ in 0..gap.abs().min(speed.abs()) {
                    if at == 0 && gap < 0 {
                        at = length;
                        passed.push(4);
                    }
                    at += gap.signum();
                    passed.extend((at % 50 == 0).then_some(at as usize / 50));
                    if goes_round && at == length {
                        at = 0;
                        passed.push(0);
                    }
                }
                lift.set_speed(S::from_int(speed));
                let step = lift.step_to(route, S::from_int(asked));
                let leftover = if at == goal && gap != 0 { speed.abs() - gap.abs() } else { 0 };
                assert_eq!(
                    (lift.distance(), step.pose),
                    (S::from_int(at), route.pose(S::from_int(at)))
                );
                assert_eq!((step.finished, step.leftover), (at == goal, S::from_int(leftover)));
                assert_eq!(
                    lift.is_finished(),
                    at == goal && matches!(mode, Mode::Once | Mode::Extend)
                );
                assert_eq!(step.waypoints(route).collect::<Vec<_>>(), passed, "{lift:?} by {gap}");
                assert_eq!(Follower::from_bytes(lift.to_bytes()), Ok(lift));
            }
        }
    }
}

fn step_to_spends_the_delay_first<S: Number>() {
    let mut lift = Follower::new(S::of(4.0), Mode::Once).delayed_int(6);
    assert_eq!(lift, Follower::new(S::of(4.0), Mode::Once).delayed(S::of(6.0)));
    assert!(!{ lift }.step_to(line(), S::ZERO).finished);
    let steps = [(); 3].map(|()| lift.step_to(line(), S::of(5.0)));
    assert_eq!(
        steps.map(|it| (it.pose.position.pixel().0, it.finished)),
        [(0, false), (2, false), (5, true)]
    );
}

fn step_to_comes_back_from_beyond_the_end<S: Number>() {
    let mut ship = Follower::new(S::of(7.0), Mode::Extend);
    ship.skip(line(), 3);
    let steps = [(); 3].map(|()| ship.step_to(line(), S::of(4.0)));
    assert_eq!(steps.map(|it| it.pose.position.pixel().0), [14, 7, 4]);
    assert_eq!(steps.map(|it| it.waypoints(line()).count()), [0, 1, 0]);
}

fn a_follower_sets_off_again_from_its_goal<S: Number>() {
    for (mode, expected) in MODES.into_iter().zip([[7, 10], [7, 1], [7, 9], [7, 11], [7, 11]]) {
        let mut ship = Follower::new(S::of(4.0), mode);
        assert!(ship.step_to(line(), S::of(3.0)).finished);
        assert_eq!(xs(&mut ship), expected, "{mode:?}");
    }
}

fn turning_round_works_in_every_mode<S: Number>() {
    let ends = [[4, 0, 0], [4, 0, 6], [4, 0, 4], [4, 0, -4], [4, 0, -4]];
    for (mode, expected) in MODES.into_iter().zip(ends) {
        let mut ship = Follower::new(S::of(4.0), mode);
        let (pose, before) = (ship.skip(line(), 2).pose, ship);
        ship.turn_round();
        let turned = ship.pose(line());
        assert_eq!((turned.position, turned.heading), (pose.position, Angle::HALF_TURN));
        assert_eq!((ship.speed(), ship.is_returning()), (S::of(4.0), true));
        let (mut twice, mut skipper) = (ship, ship);
        twice.turn_round();
        assert_eq!(twice, before);
        assert_eq!(xs(&mut ship), expected, "{mode:?}");
        assert_eq!(ship.is_finished(), matches!(mode, Mode::Once | Mode::Extend));
        skipper.skip(line(), 3);
        assert_eq!(skipper, ship);
    }
    let mut ship = Follower::new(S::of(4.0), Mode::Once);
    ship.skip(line(), 9);
    ship.turn_round();
    assert_eq!((ship.is_finished(), xs(&mut ship)), (false, [6]));
}

fn a_new_mode_keeps_the_place_and_the_way<S: Number>() {
    let changed = |from, frames, to| {
        let mut ship = Follower::new(S::of(4.0), from);
        ship.skip(line(), frames);
        ship.set_mode(to);
        assert_eq!((ship.mode(), Follower::from_bytes(ship.to_bytes())), (to, Ok(ship)));
        (ship.is_finished(), xs(&mut ship))
    };
    assert_eq!(changed(Mode::PingPong, 3, Mode::Once), (false, [4, 0, 0]));
    assert_eq!(changed(Mode::Loop, 3, Mode::Extend), (false, [6, 10, 14]));
    assert_eq!(changed(Mode::Once, 3, Mode::PingPong), (false, [6, 2, 2]));
    assert_eq!(changed(Mode::Once, 3, Mode::Loop), (false, [4, 8, 2]));
    assert_eq!(changed(Mode::Once, 3, Mode::Once), (true, [10; 3]));
    assert_eq!(changed(Mode::Repeat, 3, Mode::Loop), (false, [6, 0, 4]));
    assert_eq!(changed(Mode::Extend, 9, Mode::Once), (false, [10; 3]));
}

fn a_new_distance_keeps_the_rest<S: Number>() {
    let mut bullet = Follower::new(S::of(4.0), Mode::Repeat);
    bullet.skip(line(), 6);
    bullet = bullet.delayed_int(4);
    bullet.set_distance(S::ONE);
    assert_eq!(xs(&mut bullet), [21, 25]);
    for (mode, distance, expected) in
        [(Mode::Once, -9, 4), (Mode::Extend, -9, -5), (Mode::PingPong, 99, 6)]
    {
        let mut ship = Follower::new(S::of(4.0), mode);
        ship.set_distance(S::from_int(distance));
        assert_eq!(xs(&mut ship), [expected], "{mode:?}");
    }
}

fn step_to_reaches_the_end_of_a_closed_route<S: Number>() {
    let square = lines::<S>(&SQUARE);
    for (from, to) in [(150, 160), (0, 10)] {
        let mut lift = Follower::new(S::of(10.0), Mode::Once);
        lift.set_distance(S::from_int(from));
        let step = lift.step_to(square, square.length());
        assert_eq!((lift.distance(), step.finished), (S::from_int(to), false));
    }
}

fn a_skip_from_beyond_the_route_waits_first<S: Number>() {
    let (line, mut rng) = (lines::<S>(&[(0, 0), (100, 0)]), Rng::with_seed(3));
    let ship = |speed, mode, delay, distance| {
        let mut ship = Follower::new(S::from_int(speed), mode).delayed_int(delay);
        ship.set_distance(S::from_int(distance));
        ship
    };
    assert_eq!(ship(-2, Mode::Once, 8, 200).skip(line, 20).pose.position.pixel(), (68, 0));
    for _ in 0..500 {
        let (mode, frames) = (rng.choice(MODES).unwrap(), rng.u32(1..60));
        let mut stepped = ship(rng.i32(-9..9), mode, rng.i32(0..40), rng.i32(-50..300));
        let mut skipped = stepped;
        let last = (0..frames).map(|_| stepped.step(line)).last().unwrap();
        assert_eq!((skipped.skip(line, frames), skipped), (last, stepped));
    }
}
