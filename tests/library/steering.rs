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
    markers_are_passed_as_waypoints_there_would_be,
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
                let goal =
                    if route.is_closed() { asked.rem_euclid(200) } else { asked.clamp(0, length) };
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

fn markers_are_passed_as_waypoints_there_would_be<S: Number>() {
    let (places, mut rng) = ([0, 3, 3, 4, 10], Rng::with_seed(2));
    let (posted, plain, markers) =
        (lines(&places.map(|x| (x, 0))), line(), places.map(S::from_int));
    for mode in MODES {
        let mut ship = Follower::new(S::ZERO, mode);
        for _ in 0..500 {
            ship.set_speed(S::from_int(if rng.bool() {
                rng.i32(-2..=2)
            } else {
                rng.i32(-40..=40)
            }));
            let expected = { ship }.step(posted).waypoints(posted);
            assert!(ship.step(plain).markers(plain, &markers).eq(expected), "{ship:?}");
        }
    }
    let off_route = [-5, 15].map(S::from_int);
    let passed = |mode, markers: &[S]| {
        Follower::new(S::of(30_000.0), mode).step(plain).markers(plain, markers).collect::<Vec<_>>()
    };
    assert_eq!(passed(Mode::Extend, &off_route), [1]);
    assert!(passed(Mode::Loop, &off_route).is_empty() && passed(Mode::PingPong, &[]).is_empty());
}
