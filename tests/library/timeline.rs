//! Timelines, against distances worked out by hand.

use crate::common::routes::MODES;
use crate::common::{DELTA, Number, assert_close, assert_near, baked, polyline};
use curveride::{
    Angle, CubicBezier, Easing, Follower, I16F16, Leg, Mode, Spline, SplineKind, Timeline,
};

in_both_scalars!(
    legs_play_in_order,
    arrivals_land_on_the_exact_frame_and_point,
    a_leg_at_a_speed_matches_a_follower,
    an_eased_leg_at_a_speed_takes_as_long,
    each_mode_matches_a_follower,
    there_and_back_reverses_waits_and_easings,
    a_ping_pong_waits_once_at_each_end,
    an_intro_is_played_once_and_laps_are_counted,
    repeat_and_extend_go_on_from_the_last_leg,
    long_legs_neither_stall_nor_drift,
    overshoot_carries_straight_on,
    a_wrapping_counter_is_defined,
    the_last_frame_is_past_legs_of_both_kinds,
    legs_that_take_no_time_or_for_ever,
    no_input_panics,
);

/// The distances on frames 0, 1, 2 and so on, on a line with waypoints at 0, 8 and 20.
#[track_caller]
fn assert_plays<S: Number>(legs: &[Leg<S>], mode: Mode, expected: &[i32]) {
    let (line, timeline) = (polyline::<S>(&[(0, 0), (8, 0), (20, 0)]), Timeline::new(legs, mode));
    let played: Vec<_> =
        (0..expected.len() as u32).map(|frame| timeline.pose(&*line, frame).position.x).collect();
    assert_eq!(played, expected.iter().map(|&x| S::from_int(x)).collect::<Vec<_>>());
}

#[test]
fn a_timeline_is_a_constant_in_both_scalars() {
    static FLOAT: Timeline<f32> = Timeline::new(
        &[Leg::to_distance(7.5).at_speed(2.5).eased(Easing::cubic_bezier(0.4, 0.0, 0.6, 1.0))],
        Mode::Once,
    );
    static FIXED: Timeline<I16F16> = Timeline::new(
        &[Leg::to_distance(I16F16::lit("7.5")).at_speed(I16F16::lit("2.5")).eased(Easing::SINE_IN)],
        Mode::Once,
    );
    assert_eq!(FLOAT.distance(&*polyline(&[(0, 0), (9, 0)]), 3), 7.5);
    assert_eq!(FIXED.distance(&*polyline(&[(0, 0), (9, 0)]), 3), 7.5);
}

fn the_last_frame_is_past_legs_of_both_kinds<S: Number>() {
    let line = polyline::<S>(&[(0, 0), (200, 0)]);
    let out = Leg::to_distance(S::of(100.0)).at_speed(S::of(1.0));
    let back = Leg::to_distance(S::of(20.0)).in_frames(10);
    for frame in [110, u32::MAX - 1, u32::MAX] {
        assert_eq!(Timeline::new(&[out, back], Mode::Once).distance(&*line, frame), S::of(20.0));
    }
}

fn legs_play_in_order<S: Number>() {
    let legs = [
        Leg::wait(1),
        Leg::to_waypoint(1).in_frames(2),
        Leg::wait(2),
        Leg::to_end().at_speed(S::of(5.0)),
        Leg::to_distance(S::of(4.0)).in_frames(4).eased(Easing::QUAD_IN),
        Leg::to_waypoint(0).at_speed(S::of(-3.0)),
    ];
    assert_plays(&legs, Mode::Once, &[0, 0, 4, 8, 8, 8, 13, 18, 20, 19, 16, 11, 4, 1, 0, 0]);
    let (line, timeline) =
        (polyline::<S>(&[(0, 0), (8, 0), (20, 0)]), Timeline::new(&legs, Mode::Once));
    assert_eq!(timeline.duration(&*line), 14);
    assert_eq!(timeline.pose(&*line, 10).heading, Angle::ZERO, "backing up does not turn it round");
}

fn arrivals_land_on_the_exact_frame_and_point<S: Number>() {
    let posts = [(3, 7), (90, 31), (41, 120), (200, 97), (230, 11)];
    let track = baked::<S>(Spline::new(SplineKind::Centripetal, &posts));
    let mut rng = fastrand::Rng::with_seed(1);
    for easing in
        [Easing::LINEAR, Easing::QUAD_IN, Easing::CIRC_IN, Easing::ELASTIC_IN, Easing::BOUNCE_IN]
    {
        let stops = [3, 1, 4, 0, 2].map(|number| (number, rng.u32(1..500)));
        let legs =
            stops.map(|(number, frames)| Leg::to_waypoint(number).in_frames(frames).eased(easing));
        let (timeline, mut frame) = (Timeline::new(&legs, Mode::Once), 0);
        let mirrored = track.track().placed().mirror_x(S::ZERO);
        for (number, frames) in stops {
            frame += frames;
            let (x, y) = posts[number];
            assert_eq!(timeline.pose(&*track, frame).position, (x, y).into());
            assert_eq!(timeline.pose(mirrored, frame).position, (-x, y).into());
            assert_ne!(timeline.pose(&*track, frame - 1).position, (x, y).into());
        }
        assert_eq!(timeline.duration(&*track), frame);
    }
}

fn a_leg_at_a_speed_matches_a_follower<S: Number>() {
    let arch = baked::<S>([CubicBezier::new((0, 200), (100, 100), (300, 100), (400, 200)).into()]);
    for speed in [0.2, 1.0, 1.7, 438.0, 5000.0].map(S::of) {
        let legs = [Leg::to_end().at_speed(speed)];
        let (timeline, mut follower) =
            (Timeline::new(&legs, Mode::Once), Follower::new(speed, Mode::Once));
        let duration = timeline.duration(&*arch);
        for frame in 1..duration + 2 {
            let step = follower.step(&*arch);
            assert_eq!(
                (timeline.pose(&*arch, frame), frame >= duration),
                (step.pose, step.finished)
            );
        }
    }
}

fn an_eased_leg_at_a_speed_takes_as_long<S: Number>() {
    let leg = Leg::to_distance(S::of(16.0)).at_speed(S::of(4.5));
    assert_plays(&[leg.eased(Easing::QUAD_OUT)], Mode::Once, &[0, 7, 12, 15, 16, 16]);
}

fn each_mode_matches_a_follower<S: Number>() {
    let corner = polyline::<S>(&[(0, 0), (30, 0), (30, 40)]);
    for leg in [Leg::to_end().in_frames(14), Leg::to_waypoint(2).at_speed(S::of(5.0))] {
        for mode in MODES {
            let mut follower = Follower::new(S::of(5.0), mode);
            for frame in 1..100 {
                let pose = Timeline::new(&[leg], mode).pose(&*corner, frame);
                assert_eq!(pose, follower.step(&*corner).pose, "{mode:?}, frame {frame}");
            }
        }
    }
}

fn there_and_back_reverses_waits_and_easings<S: Number>() {
    let legs = [Leg::to_waypoint(1).in_frames(2).eased(Easing::QUAD_IN), Leg::<S>::wait(1)];
    assert_plays(&legs, Mode::PingPong, &[0, 2, 8, 8, 2, 0, 2, 8, 8, 2]);
    assert_plays(&legs, Mode::Loop, &[0, 2, 8, 0, 2, 8, 0]);
}

fn a_ping_pong_waits_once_at_each_end<S: Number>() {
    let legs = [Leg::<S>::to_end().in_frames(10), Leg::wait(30)];
    let pose = Timeline::new(&legs, Mode::PingPong).pose(&*polyline(&[(0, 0), (100, 0)]), 45);
    assert_eq!((pose.position, pose.heading), ((50, 0).into(), Angle::HALF_TURN));
    let legs = [
        Leg::<S>::wait(2),
        Leg::to_waypoint(1).in_frames(1),
        Leg::wait(1),
        Leg::to_end().in_frames(2),
    ];
    assert_plays(&legs, Mode::PingPong, &[0, 0, 0, 8, 8, 14, 20, 14, 8, 8, 0, 0, 0, 8]);
}

fn an_intro_is_played_once_and_laps_are_counted<S: Number>() {
    let line = polyline::<S>(&[(0, 0), (8, 0), (20, 0)]);
    for last in [Leg::to_end().in_frames(2), Leg::to_end().at_speed(S::of(6.0))] {
        let legs = [Leg::to_waypoint(1).in_frames(2), last];
        let play = |timeline: Timeline<S>| {
            let xs: [_; 12] =
                std::array::from_fn(|frame| timeline.pose(&*line, frame as u32).position.pixel().0);
            (xs, timeline.duration(&*line))
        };
        let [once, looped, there_and_back, extend, repeat] =
            MODES.map(|mode| Timeline::new(&legs, mode).intro(1));
        assert_eq!(play(looped), ([0, 4, 8, 14, 8, 14, 8, 14, 8, 14, 8, 14], 4));
        assert_eq!(play(looped.laps(2)), ([0, 4, 8, 14, 8, 14, 20, 20, 20, 20, 20, 20], 6));
        assert_eq!(play(there_and_back.laps(2)), ([0, 4, 8, 14, 20, 14, 8, 14, 20, 14, 8, 8], 10));
        assert_eq!(play(once.laps(2)), ([0, 4, 8, 14, 20, 26, 32, 32, 32, 32, 32, 32], 6));
        assert_eq!(play(repeat.laps(2)), play(once.laps(2)));
        assert_eq!(play(extend.laps(2)), ([0, 4, 8, 14, 20, 26, 32, 38, 44, 50, 56, 62], 6));
        assert!(looped.laps(2).waypoints(&*line, 0, 99).eq([1, 2, 1, 2]));
    }
}

fn repeat_and_extend_go_on_from_the_last_leg<S: Number>() {
    let legs = [
        Leg::to_distance(S::of(4.0)),
        Leg::wait(1),
        Leg::to_waypoint(1).in_frames(2).eased(Easing::QUAD_IN),
    ];
    assert_plays(&legs, Mode::Repeat, &[4, 4, 5, 8, 8, 9, 12, 12]);
    assert_plays(&legs, Mode::Extend, &[4, 4, 5, 8, 11, 14, 17, 20, 23]);
}

fn long_legs_neither_stall_nor_drift<S: Number>() {
    let line = polyline::<S>(&[(0, 0), (20_000, 0)]);
    let (timed, paced) = ([Leg::to_end().in_frames(80_000)], [Leg::to_end().at_speed(S::of(0.25))]);
    let eased = [timed[0].eased(Easing::SMOOTHSTEP)];
    assert_eq!(Timeline::new(&paced, Mode::Once).duration(&*line), 80_000);
    for frame in 0..=80_000 {
        let (distance, t) = (
            |legs| Timeline::new(legs, Mode::Once).distance(&*line, frame),
            f64::from(frame) / 80_000.0,
        );
        assert_eq!(distance(&paced).f64(), 0.25 * f64::from(frame));
        assert_close(distance(&timed), 0.25 * f64::from(frame), 2.0 * DELTA);
        assert_close(distance(&eased), 20_000.0 * t * t * (3.0 - 2.0 * t), 1.0 / 256.0);
    }
}

fn overshoot_carries_straight_on<S: Number>() {
    let corner = polyline::<S>(&[(0, 0), (30, 40), (30, 90)]);
    let halfway = |easing| {
        Timeline::new(&[Leg::to_end().in_frames(10).eased(easing)], Mode::Once).pose(&*corner, 5)
    };
    // Halfway through, the formula has backed up by 0.0876975 of the 100 px.
    assert_near(halfway(Easing::BACK_IN).position, (-0.6 * 8.76975, -0.8 * 8.76975), 0.01);
    assert_near(halfway(Easing::BACK_OUT).position, (30.0, 98.76975), 0.01);
    assert_eq!(halfway(Easing::BACK_OUT).heading, Angle::QUARTER_TURN);
    let off_screen = [Leg::to_distance(S::of(-10.0)), Leg::to_distance(S::of(30.0)).in_frames(4)];
    assert_plays(&off_screen, Mode::Once, &[-10, 0, 10, 20, 30, 30]);
}

fn a_wrapping_counter_is_defined<S: Number>() {
    let (line, legs) = (polyline::<S>(&[(0, 0), (7, 0)]), [Leg::to_end().in_frames(7)]);
    let x = |mode, frame| Timeline::new(&legs, mode).pose(&*line, frame).position.x.f64();
    let started = u32::MAX - 3;
    let over_the_wrap =
        [u32::MAX - 1, u32::MAX, 0, 1].map(|now| x(Mode::Loop, now.wrapping_sub(started)));
    assert_eq!(over_the_wrap, [2.0, 3.0, 4.0, 5.0]);
    // 2^32 - 1 is 3 more than a multiple of 14.
    assert_eq!(
        [Mode::Once, Mode::Loop, Mode::PingPong].map(|mode| x(mode, u32::MAX)),
        [7.0, 3.0, 3.0]
    );
}

fn legs_that_take_no_time_or_for_ever<S: Number>() {
    let stuck = Leg::to_end().at_speed(S::ZERO).eased(Easing::EXPO_IN);
    for mode in MODES {
        assert_plays::<S>(&[], mode, &[0, 0, 0]);
        assert_plays::<S>(&[Leg::to_waypoint(1), Leg::wait(0)], mode, &[8, 8, 8]);
        assert_plays(&[Leg::to_waypoint(1), stuck], mode, &[8, 8, 8]);
    }
    for missing in [3, 65_536, usize::MAX] {
        assert_plays::<S>(&[Leg::to_waypoint(missing).in_frames(2)], Mode::Once, &[0, 10, 20]);
    }
    let line = polyline::<S>(&[(0, 0), (7, 0)]);
    assert_eq!(Timeline::new(&[Leg::wait(5), stuck], Mode::Once).duration(&*line), u32::MAX);
}

fn no_input_panics<S: Number>() {
    let tracks = [polyline::<S>(&[(5, 5)]), polyline(&[(32_767, 0), (0, 0)])];
    let numbers = [0.0, DELTA, -DELTA, 1.0, 32_767.0, 1e30, -1e30].map(S::of);
    let counts = [0, 1, 2, 3, 1 << 31, u32::MAX - 1, u32::MAX];
    let easings = [
        Easing::LINEAR,
        Easing::ELASTIC_OUT,
        Easing::CIRC_IN_OUT,
        Easing::cubic_bezier(0.0, 10.0, 1.0, -10.0),
    ];
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..20_000 {
        let goals = [(); 3].map(|()| rng.choice(numbers).unwrap());
        let legs = goals.map(|goal| {
            let leg = Leg::to_distance(goal).eased(rng.choice(easings).unwrap());
            if rng.bool() {
                leg.in_frames(rng.choice(counts).unwrap())
            } else {
                leg.at_speed(rng.choice(numbers).unwrap())
            }
        });
        let (timeline, track) =
            (Timeline::new(&legs, rng.choice(MODES).unwrap()), &*tracks[rng.usize(..2)]);
        assert!(
            timeline.pose(track, rng.choice(counts).unwrap()).position.x.f64().abs() <= 32_768.0
        );
        let duration = timeline.duration(track);
        if duration < u32::MAX {
            let end = Timeline::new(&legs, Mode::Once).distance(track, duration);
            assert_close(end, goals[2].f64().clamp(-32_768.0, 32_768.0), DELTA);
        }
    }
}

#[test]
fn a_speed_does_not_shorten_a_wait() {
    assert_eq!(Leg::wait(10).at_speed(1.0), Leg::wait(10));
}
