//! Trails, against the lines and circles that their heads follow.

use curveride::{Angle, I16F16, MotionError, Pose, Trail};
use kurbo::{Point, Vec2};

use crate::common::outline::assert_pose;
use crate::common::{Number, assert_near, degrees_off, vec2};

in_both_scalars!(
    a_new_trail_lies_straight_behind_its_head,
    a_body_keeps_to_a_line_at_any_speed,
    a_body_keeps_to_a_circle_at_any_speed,
    a_body_stays_while_its_head_does,
    a_leap_beyond_its_reach_lays_it_straight,
);

const SPACING: f64 = 2.0;
const SPEEDS: [f64; 6] = [0.01, 0.3, 1.0, SPACING, 3.7, 4.0 * SPACING];

/// It reaches back 62.
fn trail<S: Number>(head: impl Into<Point>, heading: u16) -> Trail<S, 32> {
    let head = Pose { position: vec2(head), heading: Angle::from_bits(heading) };
    Trail::new(head, S::of(SPACING)).unwrap()
}

fn a_new_trail_lies_straight_behind_its_head<S: Number>() {
    let trail = trail::<S>((100.0, 50.0), 0x4000);
    for (behind, y) in
        [(-5.0, 50.0), (0.0, 50.0), (0.5, 49.5), (2.0, 48.0), (61.0, -11.0), (999.0, -12.0)]
    {
        assert_pose(trail.pose(S::of(behind)), (100.0, y), 90.0, 0.001);
    }
}

fn a_body_keeps_to_a_line_at_any_speed<S: Number>() {
    for (speed, heading) in
        SPEEDS.into_iter().flat_map(|speed| [0, 0x2000, 12_345, 50_000].map(|it| (speed, it)))
    {
        let degrees = f64::from(heading) * 360.0 / 65_536.0;
        let at = |distance: f64| (Vec2::from_angle(degrees.to_radians()) * distance).to_point();
        let mut trail = trail::<S>(at(0.0), heading);
        for head in (1..250).map(|frame| speed * f64::from(frame)) {
            trail.follow(vec2::<S>(at(head)));
            for behind in [0.0, 0.7, 2.0, 9.0, 60.0] {
                let pose = trail.pose(S::of(behind));
                assert_near(pose.position, at(head - behind), 0.01);
                assert!(
                    degrees_off(pose.heading, degrees) < 1.0,
                    "{pose:?} is {behind} behind {head} at {speed}, not heading at {degrees}"
                );
            }
        }
    }
}

fn a_body_keeps_to_a_circle_at_any_speed<S: Number>() {
    const RADIUS: f64 = 40.0;
    let at = |distance: f64| (Vec2::from_angle(distance / RADIUS) * RADIUS).to_point();
    for speed in SPEEDS {
        let mut trail = trail::<S>(at(0.0), 0x4000);
        // Each point lies on a chord from the last, which is itself inside the circle. The way through them is shorter too.
        let chord = speed + SPACING;
        let inside = 2.0 * chord * chord / (8.0 * RADIUS);
        let bound = inside * (1.0 + 60.0 / RADIUS);
        for head in (1..(150.0 / speed) as u32).map(|frame| speed * f64::from(frame)) {
            trail.follow(vec2::<S>(at(head)));
            for behind in [0.0, 1.0, 12.0, 60.0].into_iter().filter(|&behind| behind < head) {
                let pose = trail.pose(S::of(behind));
                assert_near(pose.position, at(head - behind), bound);
                let off = degrees_off(pose.heading, 90.0 + ((head - behind) / RADIUS).to_degrees());
                assert!(
                    off < (chord / RADIUS).to_degrees() + 1.0,
                    "{pose:?} is {behind} behind {head} at {speed}, and {off} off"
                );
            }
        }
    }
}

fn a_body_stays_while_its_head_does<S: Number>() {
    let mut trail = trail::<S>((0.0, 0.0), 0);
    for head in [(20, 0), (20, 13), (3, 40)] {
        trail.follow(head);
        let before = trail;
        (0..100).for_each(|_| trail.follow(head));
        assert_eq!(trail, before);
    }
}

fn a_leap_beyond_its_reach_lays_it_straight<S: Number>() {
    let mut trail = trail::<S>((-30_000.0, 0.0), 0x4000);
    trail.follow((30_000, 0));
    assert_pose(trail.pose(S::of(50.0)), (29_950.0, 0.0), 0.0, 0.01);
}

#[test]
fn a_trail_that_cannot_be_is_refused() {
    let head = Pose::default();
    assert_eq!(
        Trail::<I16F16, 1>::new(head, I16F16::ONE),
        Err(MotionError::RingTooSmall { needed: 2 })
    );
    assert_eq!(
        Trail::<I16F16, 0>::new(head, I16F16::ONE),
        Err(MotionError::RingTooSmall { needed: 2 })
    );
    for spacing in [0.0, -1.0, f32::NAN] {
        assert_eq!(Trail::<f32, 2>::new(Pose::default(), spacing), Err(MotionError::NoSpacing));
    }
}
