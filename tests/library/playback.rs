//! A timeline on a route, against the timeline itself.

use curveride::{Easing, Leg, Mode, Timeline};
use fastrand::Rng;

use crate::common::Number;
use crate::common::routes::{MODES, TestRoute, lines, posts};

on_every_route!(a_playback_is_its_timeline);
in_both_scalars!(
    a_playback_starts_again_when_its_frame_wraps,
    a_gentle_easing_keeps_within_its_leg
);

const GENTLE: [Easing; 13] = [
    Easing::LINEAR,
    Easing::SMOOTHSTEP,
    Easing::QUAD_IN_OUT,
    Easing::CUBIC_OUT,
    Easing::QUART_IN,
    Easing::QUINT_IN,
    Easing::QUINT_OUT,
    Easing::QUINT_IN_OUT,
    Easing::SINE_IN_OUT,
    Easing::EXPO_IN,
    Easing::CIRC_OUT,
    Easing::BOUNCE_OUT,
    Easing::BOUNCE_IN_OUT,
];
const WILD: [Easing; 4] = [
    Easing::BACK_IN_OUT,
    Easing::BACK_IN,
    Easing::ELASTIC_OUT,
    Easing::cubic_bezier(0.3, -1.0, 0.6, 2.0),
];

fn a_playback_is_its_timeline<S: Number>(route: impl TestRoute<S>) {
    let (mut rng, length) = (Rng::with_seed(route.fingerprint().into()), route.length().f64());
    let markers = [posts(route), vec![S::of(length * 0.37)]].concat();
    for mode in MODES {
        let leg = |_| {
            let distance = S::of(length * (rng.f64() * 1.4 - 0.2));
            let goals = [
                Leg::to_end(),
                Leg::to_waypoint(rng.usize(..4)),
                Leg::to_distance(distance),
                Leg::wait(0),
            ];
            let leg = rng.choice(goals).unwrap();
            let leg = if rng.u8(..4) == 0 { leg.backing_up() } else { leg };
            let paces = [
                leg.in_frames(rng.u32(..3)),
                leg.in_frames(rng.u32(..30)),
                leg.at_speed(S::of(length / 17.0)),
            ];
            let easings = [Easing::LINEAR, rng.choice(GENTLE).unwrap(), rng.choice(WILD).unwrap()];
            rng.choice(paces).unwrap().eased(rng.choice(easings).unwrap())
        };
        let legs: Vec<_> = (0..4).map(leg).collect();
        let timeline = Timeline::new(&legs, mode).intro(rng.usize(..3));
        let timeline = if rng.bool() { timeline.laps(rng.u32(1..3)) } else { timeline };
        let mut playback = timeline.on(route);
        assert_eq!(playback.pose(), timeline.pose(route, 0));
        for _ in 0..160 {
            if rng.u8(..60) == 0 {
                playback.set_frame(rng.u32(..200));
            }
            let (pose, frame) = (playback.step(), playback.frame());
            assert_eq!(playback.distance(), timeline.distance(route, frame));
            let expected = timeline.pose(route, frame);
            assert_eq!(
                [pose, playback.pose()],
                [expected; 2],
                "frame {frame} of {timeline:?} on {route:?}"
            );
            assert!(
                playback.waypoints().eq(timeline.waypoints(route, frame - 1, frame)),
                "{playback:?} on {route:?}"
            );
            assert!(
                playback.markers(&markers).eq(timeline.markers(route, &markers, frame - 1, frame)),
                "{playback:?} on {route:?}"
            );
        }
    }
}

fn a_playback_starts_again_when_its_frame_wraps<S: Number>() {
    let legs = [Leg::<S>::to_end().in_frames(7)];
    let mut playback = Timeline::new(&legs, Mode::Once).on(lines(&[(0, 0), (7, 0)]));
    playback.set_frame(u32::MAX - 1);
    assert!(playback.is_finished());
    assert_eq!([(); 3].map(|()| playback.step().position.x.f64()), [7.0, 0.0, 1.0]);
    assert_eq!(
        (playback.is_finished(), playback.leg(), playback.distance()),
        (false, Some(0), S::ONE)
    );
}

/// A step back from a corner would show the heading of the side before it. `apply` is held to the formulas elsewhere.
fn a_gentle_easing_keeps_within_its_leg<S: Number>() {
    let line = lines::<S>(&[(0, 0), (2_000, 0)]);
    for easing in GENTLE.into_iter().chain(WILD) {
        let legs = [Leg::to_end().in_frames(8_192).eased(easing)];
        for frame in 0..=8_192 {
            let share = Timeline::new(&legs, Mode::Once).distance(line, frame).f64() / 2_000.0;
            let error = share - easing.apply(f64::from(frame) as f32 / 8_192.0).f64();
            assert!(error.abs() <= 1.0 / 16_000.0, "{easing:?} is off by {error} on frame {frame}");
            assert!(WILD.contains(&easing) || (0.0..=1.0).contains(&share));
        }
    }
}
