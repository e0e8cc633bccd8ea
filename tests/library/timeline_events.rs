//! A timeline's legs, events and way round a seam, against followers and hand-worked values.

use curveride::{Easing, Follower, Leg, Mode, Placed, Route, Timeline};
use fastrand::Rng;

use crate::common::routes::{MODES, SQUARE, TestRoute, lines, posts};
use crate::common::{Number, assert_close, assert_near};

in_both_scalars!(
    extend_goes_on_at_the_last_legs_speed,
    every_mode_passes_what_a_follower_does,
    many_frames_pass_what_each_does,
    a_jump_passes_only_what_it_lands_on,
    a_marker_at_the_start_is_told_once_a_visit,
    the_leg_is_told,
    a_patrol_goes_forward_round_the_seam,
    an_overshoot_stays_on_the_ring,
    extend_goes_round_a_ring_for_ever,
    a_long_stretch_with_nothing_to_pass_ends_at_once,
);
on_every_route!(a_leg_at_a_speed_is_a_follower);

fn distances<S: Number, const N: usize>(
    timeline: Timeline<S>,
    route: Placed<S>,
    frames: [u32; N],
) -> [f64; N] {
    frames.map(|frame| timeline.distance(route, frame).f64())
}

fn passed<S: Number>(timeline: Timeline<S>, route: Placed<S>, from: u32, to: u32) -> Vec<usize> {
    timeline.waypoints(route, from, to).collect()
}

fn extend_goes_on_at_the_last_legs_speed<S: Number>() {
    let (line, cruise) = (lines::<S>(&[(0, 0), (100, 0)]), Leg::to_end().at_speed(S::of(3.0)));
    let x = |legs: &[Leg<S>]| Timeline::new(legs, Mode::Extend).pose(line, 100).position.x.f64();
    assert_eq!(x(&[cruise]), 298.0);
    assert_eq!(x(&[cruise, Leg::wait(0)]), 298.0);
    assert_eq!(x(&[Leg::to_end(), Leg::to_waypoint(0).at_speed(S::of(3.0))]), -198.0);
    assert_eq!(x(&[cruise, Leg::wait(1)]), 100.0);
    assert_eq!(x(&[Leg::to_end().in_frames(50)]), 200.0);
    assert_eq!(
        x(&[Leg::to_end().in_frames(50), Leg::to_waypoint(0)]),
        100.0,
        "a jump has no speed"
    );
}

fn a_leg_at_a_speed_is_a_follower<S: Number>(route: impl TestRoute<S>) {
    let speed = S::of(route.length().f64() / 23.4 + 0.01);
    let legs = [Leg::to_end().at_speed(speed)];
    let (timeline, mut ship) = (Timeline::new(&legs, Mode::Once), Follower::new(speed, Mode::Once));
    for frame in 1..27 {
        let step = ship.step(route);
        assert_eq!(
            (timeline.pose(route, frame), timeline.leg(route, frame).is_none()),
            (step.pose, step.finished)
        );
        assert!(
            timeline.waypoints(route, frame - 1, frame).eq(step.waypoints(route)),
            "frame {frame} on {route:?}"
        );
    }
}

fn every_mode_passes_what_a_follower_does<S: Number>() {
    let markers = [0, 30, 50, 149, 150].map(S::from_int);
    for route in [lines::<S>(&SQUARE), lines(&SQUARE[..4])] {
        for (mode, speed) in
            MODES.into_iter().flat_map(|mode| [10, 25, 50].map(|it| (mode, S::from_int(it))))
        {
            let legs = [Leg::to_waypoint(2).at_speed(speed), Leg::to_end().at_speed(speed)];
            let (timeline, mut ship) = (Timeline::new(&legs, mode), Follower::new(speed, mode));
            for frame in 1..70 {
                let step = ship.step(route);
                assert_eq!(timeline.pose(route, frame), step.pose);
                let expected: Vec<_> = step.waypoints(route).collect();
                assert_eq!(
                    passed(timeline, route, frame - 1, frame),
                    expected,
                    "frame {frame} of {timeline:?}"
                );
                assert!(
                    timeline
                        .markers(route, &markers, frame - 1, frame)
                        .eq(step.markers(route, &markers))
                );
            }
        }
    }
}

fn many_frames_pass_what_each_does<S: Number>() {
    let (routes, mut rng) = ([lines::<S>(&SQUARE), lines(&SQUARE[..4])], Rng::with_seed(1));
    let leg = |rng: &mut Rng| {
        let goals = [
            Leg::to_waypoint(rng.usize(..5)),
            Leg::to_distance(S::from_int(rng.i32(-2..23) * 10)),
            Leg::wait(0),
        ];
        let leg = rng.choice(goals).unwrap();
        let leg = if rng.bool() { leg.backing_up() } else { leg };
        let paces = [
            leg.in_frames(rng.u32(..4)),
            leg.at_speed(S::of(40.0)),
            leg.in_frames(3).eased(Easing::QUAD_IN),
        ];
        rng.choice(paces).unwrap()
    };
    for mode in MODES.repeat(300) {
        let legs: Vec<_> = (0..rng.usize(..4)).map(|_| leg(&mut rng)).collect();
        let (route, timeline) = (rng.choice(routes).unwrap(), Timeline::new(&legs, mode));
        let timeline = rng.choice([timeline, timeline.intro(1), timeline.laps(2)]).unwrap();
        let (from, to) = (rng.u32(..9), rng.u32(9..30));
        let each: Vec<_> =
            (from..to).flat_map(|frame| passed(timeline, route, frame, frame + 1)).collect();
        assert_eq!(
            passed(timeline, route, from, to),
            each,
            "{from} to {to} of {timeline:?} on {route:?}"
        );
        let posts = posts(route);
        let markers = |from, to| timeline.markers(route, &posts, from, to);
        assert!(
            markers(from, to).eq((from..to).flat_map(|frame| markers(frame, frame + 1))),
            "{timeline:?}"
        );
        // The one at the start has a rule of its own.
        assert!(markers(from, to).filter(|&it| it > 0).eq(each.into_iter().filter(|&it| it > 0)));
        assert!(
            passed(timeline, route, to, from).is_empty()
                && passed(timeline, route, to, to).is_empty()
        );
    }
}

fn a_jump_passes_only_what_it_lands_on<S: Number>() {
    let route = lines::<S>(&SQUARE);
    let legs = [Leg::to_waypoint(1).in_frames(2), Leg::to_waypoint(3), Leg::to_end().in_frames(2)];
    assert_eq!(passed(Timeline::new(&legs, Mode::Once), route, 0, 9), [1, 3, 4]);
    assert_eq!(passed(Timeline::new(&legs, Mode::Once), route, 1, 2), [1, 3]);
    assert_eq!(passed(Timeline::new(&legs, Mode::Loop), route, 0, 6), [1, 3, 4, 0, 1, 3]);
    assert_eq!(passed(Timeline::new(&legs, Mode::PingPong), route, 4, 8), [3, 1, 0]);
}

fn a_marker_at_the_start_is_told_once_a_visit<S: Number>() {
    let told = |legs: &[Leg<S>], mode, route: Placed<S>| {
        let timeline = Timeline::new(legs, mode);
        let tells = |&frame: &u32| timeline.markers(route, &[S::ZERO], frame - 1, frame).count();
        (1..11).flat_map(|frame| vec![frame; tells(&frame)]).collect::<Vec<_>>()
    };
    let (line, out, back) =
        (lines(&SQUARE[..2]), Leg::to_end().in_frames(2), Leg::to_waypoint(0).in_frames(2));
    assert_eq!(told(&[Leg::wait(2), out], Mode::Once, line), [3]);
    assert!(Timeline::new(&[out], Mode::Once).waypoints(line, 0, 9).eq([1]));
    assert_eq!(told(&[out, back], Mode::Once, line), [1, 4]);
    assert_eq!(told(&[out, back], Mode::Loop, line), [1, 5, 9]);
    assert_eq!(told(&[out], Mode::PingPong, line), [1, 5, 9]);
    let backward = [2, 0].map(|number| Leg::to_waypoint(number).in_frames(2).backing_up());
    assert_eq!(told(&backward, Mode::Loop, lines(&SQUARE)), [4, 8]);
}

fn the_leg_is_told<S: Number>() {
    let legs = [Leg::wait(1), Leg::to_waypoint(1), Leg::to_waypoint(2).at_speed(S::of(30.0))];
    let told = |mode| {
        [0, 1, 2, 3, 4, 5, 6].map(|frame| Timeline::new(&legs, mode).leg(lines(&SQUARE), frame))
    };
    let [wait, cruise] = [Some(0), Some(2)];
    assert_eq!(told(Mode::Once), [wait, cruise, cruise, None, None, None, None]);
    assert_eq!(told(Mode::Loop), [wait, cruise, cruise, wait, cruise, cruise, wait]);
    assert_eq!(told(Mode::PingPong), [wait, cruise, cruise, None, cruise, cruise, cruise]);
}

fn a_patrol_goes_forward_round_the_seam<S: Number>() {
    let legs = [
        Leg::to_waypoint(1),
        Leg::to_waypoint(3).in_frames(2),
        Leg::to_waypoint(1).at_speed(S::of(25.0)),
    ];
    let (ring, patrol) = (lines::<S>(&SQUARE), Timeline::new(&legs, Mode::Loop));
    let (backing, frames) = ([legs[0], legs[1], legs[2].backing_up()], [0, 2, 3, 4, 5, 6]);
    let plain = Timeline::new(&backing, Mode::Loop);
    assert_eq!(distances(patrol, ring, frames), [50.0, 150.0, 175.0, 0.0, 25.0, 50.0]);
    assert_eq!(distances(plain, ring, frames), [50.0, 150.0, 125.0, 100.0, 75.0, 50.0]);
    assert_eq!(passed(patrol, ring, 0, 12), [2, 3, 4, 0, 1, 2, 3, 4, 0, 1]);
    let open = lines(&SQUARE[..4]);
    assert_eq!(distances(patrol, open, frames), distances(plain, open, frames));

    let round = [1, 2, 3, 0].map(|number| Leg::to_waypoint(number).in_frames(10));
    assert_near(Timeline::new(&round, Mode::Once).pose(ring, 35).position, (0.0, 25.0), 0.0);
    for lap in [&round[..], &[Leg::to_end().in_frames(40)]] {
        assert_eq!(
            passed(Timeline::new(lap, Mode::PingPong), ring, 0, 80),
            [1, 2, 3, 4, 3, 2, 1, 0]
        );
    }
    let back = [3, 1, 2].map(|number| Leg::to_waypoint(number).in_frames(2).backing_up());
    let back = Timeline::new(&back, Mode::Once);
    assert_eq!(
        distances(back, ring, [1, 2, 3, 4, 5, 6]),
        [175.0, 150.0, 100.0, 50.0, 175.0, 100.0]
    );
    let twice = [Leg::to_end().in_frames(2); 2];
    assert_eq!(
        distances(Timeline::new(&twice, Mode::Once), ring, [1, 3, 4]),
        [100.0, 100.0, 200.0]
    );
}

fn an_overshoot_stays_on_the_ring<S: Number>() {
    let ring = lines::<S>(&SQUARE);
    // Halfway through, either formula is 0.0876975 of the way beyond an end.
    for (easing, distance, position) in
        [(Easing::BACK_OUT, 17.5395, (17.5395, 0.0)), (Easing::BACK_IN, 182.4605, (0.0, 17.5395))]
    {
        let legs = [Leg::to_end().in_frames(10).eased(easing)];
        let timeline = Timeline::new(&legs, Mode::Once);
        assert_close(timeline.distance(ring, 5), distance, 0.01);
        assert_near(timeline.pose(ring, 5).position, position, 0.01);
    }
}

fn extend_goes_round_a_ring_for_ever<S: Number>() {
    let (ring, legs) = (lines::<S>(&SQUARE), [Leg::to_waypoint(1).at_speed(S::of(25.0))]);
    let timeline = Timeline::new(&legs, Mode::Extend);
    assert_eq!(distances(timeline, ring, [7, 8, 9, u32::MAX]), [175.0, 0.0, 25.0, 175.0]);
    assert_eq!(passed(timeline, ring, u32::MAX - 8, u32::MAX), [4, 0, 1, 2, 3]);
    // Five waypoints in each lap of 8 frames, for further than a distance can hold.
    assert_eq!(timeline.waypoints(ring, 0, 8_000).count(), 1_000 * ring.waypoint_count());
}

fn a_long_stretch_with_nothing_to_pass_ends_at_once<S: Number>() {
    let legs = [Leg::to_distance(S::of(10.0)), Leg::to_distance(S::of(20.0)).in_frames(1)];
    for mode in [Mode::Loop, Mode::PingPong] {
        assert!(passed(Timeline::new(&legs, mode), lines(&SQUARE), 0, u32::MAX).is_empty());
    }
}
