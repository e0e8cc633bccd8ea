//! A body against the textbook.

use crate::*;

#[test]
fn the_speed_at_the_foot_of_a_hill_is_the_root_of_2gh() {
    for hill in [
        "M 0 0 C 60 50 150 80 300 80 H 900",
        "M 0 0 L 100 80 H 900",
        "M 0 0 A 80 80 0 0 0 80 80 H 900",
    ] {
        for terrain in both_ways(&[hill]) {
            let ground = terrain.ground();
            let start = Body::new(ground, (0.0, 0.0));
            let (body, _) = frames(ground, start).find(|(body, _)| place(body).0 > 400.0).unwrap();
            assert_close(body.speed(), (2.0 * GRAVITY * (80.0 - place(&start).1)).sqrt(), 0.002);
        }
    }
}

#[test]
fn it_slides_down_a_slope_as_half_a_t_squared() {
    for terrain in both_ways(&["M 0 0 L 800 600"]) {
        let start = moving(terrain.ground(), (40.0, 30.0), 0.0);
        let (body, _) = frames(terrain.ground(), start).nth(99).unwrap();
        assert_close(
            place(&body).0 - place(&start).0,
            0.8 * (0.6 * GRAVITY * 100.0 * 100.0 / 2.0),
            0.25,
        );
    }
}

#[test]
fn it_swings_in_a_dip_as_a_pendulum_does() {
    for terrain in both_ways(&["M 0 0 Q 200 100 400 0"]) {
        // The radius at the bottom is 400.
        let swings = frames(terrain.ground(), moving(terrain.ground(), (190.0, 49.9), 0.0))
            .collect::<Vec<_>>();
        let turns: Vec<_> = (1..swings.len())
            .filter(|&it| swings[it - 1].0.speed() < 0.0 && swings[it].0.speed() >= 0.0)
            .collect();
        assert_close(
            (turns[9] - turns[0]) as f32 / 9.0,
            std::f32::consts::TAU * (400.0 / GRAVITY).sqrt(),
            1.0,
        );
        assert_close(place(&swings[turns[9]].0).0, 190.0, 0.25);
    }
}

#[test]
fn it_leaves_a_circular_crest_where_the_cosine_is_two_thirds() {
    for (radius, speed) in [(50.0, 0.1), (200.0, 0.1), (200.0, -0.1), (200.0, 4.0), (1_000.0, -3.0)]
    {
        // In sixteen arcs, since the cubic of a long one is not evenly curved.
        let arcs = (1..=16).map(|it| (it as f32 * std::f32::consts::PI / 16.0).sin_cos());
        let arcs: String = arcs
            .map(|(sin, cos)| {
                format!("A {radius} {radius} 0 0 1 {} {} ", -radius * cos, -radius * sin)
            })
            .collect();
        for terrain in both_ways(&[&format!("M {} 0 {arcs}", -radius)]) {
            let ground = terrain.ground();
            let (body, _) = frames(ground, moving(ground, (0.0, -radius), speed))
                .find(|it| it.1.took_off)
                .unwrap();
            let wanted = ((2.0 + speed * speed / (GRAVITY * radius)) / 3.0).acos();
            let turn_in_a_frame = body.velocity().length() / radius;
            let left_at = body.pose().heading.to_signed_degrees::<f32>().to_radians();
            assert_close(left_at, wanted.copysign(speed), 2.0 * turn_in_a_frame);
        }
    }
}

#[test]
fn the_least_speed_for_a_loop_is_the_root_of_5gr() {
    for (radius, way) in [(30.0, 1.0), (60.0, 1.0), (60.0, -1.0), (200.0, 1.0)] {
        let arc = format!("a {radius} {radius} 0 0 0 0");
        let terrain = level(&[&format!(
            "M -900 0 H 0 {arc} {0} {arc} {1} H 900",
            -2.0 * radius,
            2.0 * radius
        )]);
        let least = (5.0 * GRAVITY * radius).sqrt();
        let run = |share: f32| {
            let start = moving(terrain.ground(), (-300.0 * way, 0.0), share * least * way);
            frames(terrain.ground(), start)
                .take_while(|it| place(&it.0).0.abs() < 400.0)
                .collect::<Vec<_>>()
        };
        let round = run(1.01);
        assert!(round.iter().all(|it| it.0.is_riding()), "{radius}");
        assert!(round.iter().any(|it| place(&it.0).1 < -1.98 * radius));
        let (last, _) = round.last().unwrap();
        assert!(place(last).0 * way > 300.0);
        assert_close(last.speed(), 1.01 * least * way, 0.002);

        for share in [0.98, 0.8] {
            let (fallen, _) = *run(share).iter().find(|it| it.1.took_off).unwrap();
            // It leaves where its weight is all that the turn needs.
            let height = (5.0 * share * share + 1.0) / 3.0 * radius;
            assert_close(-place(&fallen).1, height, fallen.velocity().length() + 0.02 * radius);
        }
        // Too slow to reach the loop's side, it rolls back out.
        let back = run(0.6);
        assert!(back.iter().all(|it| it.0.is_riding()));
        assert_close(back.last().unwrap().0.speed(), -0.6 * least * way, 0.01);
    }
}

#[test]
fn the_range_of_a_jump_is_twice_its_two_speeds_over_gravity() {
    for (run, leap, gravity) in
        [(3.0, 4.0, 0.2), (-32.0, 2.5, 0.09), (0.0, 6.0, 0.5), (5.0, 9.0, 1.5)]
    {
        for terrain in both_ways(&["M -3000 50 H 3000"]) {
            let (ground, flight) = (terrain.ground(), 2.0 * leap / gravity);
            let mut body = moving(ground, (0.0, 50.0), run);
            assert!(body.jump(leap) && !body.jump(leap));
            for frame in 1.. {
                let (events, time) = (body.step(ground, gravity, 0.0), frame as f32);
                assert_close(place(&body).0, run * time, 0.01);
                if events.landed {
                    assert!((flight - 0.01..flight + 1.05).contains(&time), "{time} {flight}");
                    assert_close(events.impact, leap, 0.02);
                    assert_eq!((place(&body).1, body.speed()), (50.0, run));
                    break;
                }
                assert_close(
                    place(&body).1,
                    50.0 - leap * time + gravity * time * time / 2.0,
                    0.02,
                );
            }
        }
    }
}
