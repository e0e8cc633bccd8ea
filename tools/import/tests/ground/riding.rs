//! A body at corners, walls and junctions.

use crate::*;

/// The last frame of a run of 300.
fn after(terrain: &Terrain, at: (f32, f32), speed: f32) -> Body<f32> {
    frames(terrain.ground(), moving(terrain.ground(), at, speed)).nth(299).unwrap().0
}

#[test]
fn it_flies_off_a_ledge_at_any_speed() {
    for terrain in both_ways(&["M 0 50 H 100 V 150 H 2000"]) {
        for speed in [0.01, 0.5, 3.0, 32.0] {
            let ride = frames(terrain.ground(), moving(terrain.ground(), (99.0, 50.0), speed));
            let ride: Vec<_> = ride.take_while(|it| place(&it.0).0 < 1_900.0).collect();
            let times = |happened: fn(&BodyEvents<f32>) -> bool| {
                (0..ride.len()).filter(|&it| happened(&ride[it].1)).collect::<Vec<_>>()
            };
            let ([off], [on]) = (&times(|it| it.took_off)[..], &times(|it| it.landed)[..]) else {
                panic!("{speed}")
            };
            assert_close((on - off) as f32, (200.0 / GRAVITY).sqrt(), 1.0);
            assert_close(ride[*on].0.speed(), speed, 1e-4);
        }
    }
}

#[test]
fn it_leaves_a_pointed_crest_along_the_way_that_it_came() {
    for crest in ["M 0 100 L 100 0 L 200 100 H 900", "M 0 100 L 100 0 L 101 100 H 900"] {
        for terrain in both_ways(&[crest]) {
            let mut ride = frames(terrain.ground(), moving(terrain.ground(), (90.0, 10.0), 6.0));
            let (body, _) = ride.find(|it| it.1.took_off).unwrap();
            assert_close(body.velocity().x, (36.0 - 20.0 * GRAVITY).sqrt() / 2_f32.sqrt(), 0.02);
        }
    }
}

#[test]
fn it_leaves_each_shoulder_of_a_hill_once_or_not_at_all() {
    for terrain in both_ways(&["M -900 0 H -150 c 75 0 75 -30 150 -30 s 75 30 150 30 H 900"]) {
        for (gravity, step) in
            [0.09, 0.2, 0.5].into_iter().flat_map(|it| (0..200).map(move |step| (it, step)))
        {
            // From just over the top, through the speed at which it first leaves, and either way.
            let way = if step % 2 == 0 { 1.0 } else { -1.0 };
            let speed = (gravity * (61.0 + step as f32 * 1.5)).sqrt();
            let mut body = moving(terrain.ground(), (-160.0 * way, 0.0), speed * way);
            let mut flights = Vec::new();
            while place(&body).0 * way < 150.0 {
                if body.step(terrain.ground(), gravity, 0.0).took_off {
                    flights.push(place(&body).0 * way);
                }
            }
            // The hill bends most on each side of its top, so a body may hop from both.
            let is_right = match flights[..] {
                [] => step < 180,
                [_] => true,
                [first, second] => first < 0.0 && second > 0.0,
                _ => false,
            };
            assert!(is_right, "{flights:?} at {speed} under {gravity}");
        }
    }
}

#[test]
fn it_flies_up_from_a_quarter_pipe_and_comes_back_down_it() {
    for (pipe, way) in [
        ("M -900 60 H 0 a 60 60 0 0 0 60 -60 h 50", 1.0),
        ("M 900 60 H 0 a 60 60 0 0 1 -60 -60 v -9 h -50", -1.0),
    ] {
        for terrain in both_ways(&[pipe]) {
            let ride =
                frames(terrain.ground(), moving(terrain.ground(), (-20.0 * way, 60.0), 7.0 * way));
            let ride: Vec<_> = ride.take(150).collect();
            assert_close(
                ride.iter().map(|it| place(&it.0).1).fold(0.0, f32::min),
                60.0 - 49.0 / (2.0 * GRAVITY),
                0.1,
            );
            assert_close(ride[149].0.speed(), -7.0 * way, 0.03);
        }
    }
}

#[test]
fn it_stops_at_a_wall_and_can_jump_up_it() {
    let walls: [&[&str]; 5] = [
        &["M 0 100 H 100 V 70 H 900"],
        &["M 0 100 H 100", "M 100.3 70 H 900"],
        &["M 0 100 H 900", "M 100 70 H 900 V 100 H 100 Z"],
        &["M 0 100 H 900", "M 100 70 V 120 H 900 V 70 Z"],
        &["M 0 100 H 900", "M 100 70 H 900 V 99.7 H 100 Z"],
    ];
    for terrain in walls.into_iter().flat_map(both_ways) {
        let ground = terrain.ground();
        let hits: Vec<_> = frames(ground, moving(ground, (50.0, 100.0), 32.0))
            .filter(|it| it.1.hit_wall)
            .collect();
        let [(mut body, events)] = hits[..] else { panic!("{hits:?}") };
        assert_eq!((place(&body), body.speed(), events.impact), ((100.0, 100.0), 0.0, 32.0));

        // Pressed against the wall, too low a jump slides back down it.
        for (leap, height) in [(3.0, 100.0), (4.0, 70.0)] {
            body.jump(leap);
            while !body.step(ground, GRAVITY, 0.1).landed {}
            (0..5).for_each(|_| _ = body.step(ground, GRAVITY, 0.1));
            assert_eq!((place(&body).1, place(&body).0 > 100.0), (height, height == 70.0));
        }
    }
}

#[test]
fn it_falls_down_a_chasm_between_its_sides() {
    for terrain in both_ways(&["M 0 0 H 100", "M 130 0 H 300"]) {
        let (x, y) = place(&after(&terrain, (90.0, 0.0), 3.0));
        assert!((129.9..130.1).contains(&x) && y > 5_000.0, "{x} {y}");
    }
}

#[test]
fn friction_brings_it_to_rest_in_a_corner() {
    for valley in
        ["M 0 0 L 100 30 L 200 0", "M 0 -200 L 100 30 L 200 -100", "M 0 0 L 100 30 V -50 H 200"]
    {
        for terrain in both_ways(&[valley]) {
            let mut body = Body::new(terrain.ground(), (80.0, -100.0));
            for _ in 0..600 {
                body.step(terrain.ground(), GRAVITY, 0.0);
                body.set_speed(body.speed() * 0.95);
            }
            let (rested, events) = (body, body.step(terrain.ground(), GRAVITY, 0.0));
            assert_eq!((body, place(&body), body.is_riding()), (rested, (100.0, 30.0), true));
            assert!(!(events.hit_wall || events.landed || events.took_off));
        }
    }
}

#[test]
fn an_upper_floor_a_ceiling_and_a_cave_are_solid_from_one_side() {
    let terrain = level(&["M 0 100 H 200", "M 150 80 H 50", "M 0 40 H 200 | data-solid='above'"]);
    let mut body = Body::new(terrain.ground(), (100.0, 100.0));
    body.jump(20.0);
    let ride: Vec<_> = frames(terrain.ground(), body).take(60).collect();
    assert_eq!(ride.iter().filter(|it| it.1.hit_wall).count(), 1);
    assert!(ride.iter().all(|it| place(&it.0).1 > 39.875));
    assert_eq!(ride[59].0.pose().position.pixel(), (100, 80));
    let from_above = frames(terrain.ground(), Body::new(terrain.ground(), (20.0, 0.0)));
    let (x, y) = place(&from_above.last().unwrap().0);
    assert_close(x, 20.0, 0.001);
    assert_eq!(y, 100.0);

    let cave =
        level(&["M -50 0 a 50 50 0 0 0 100 0 a 50 50 0 0 0 -100 0 z | data-solid='outside'"]);
    for speed in [5.0, -6.0, 32.0] {
        let mut ride = frames(cave.ground(), moving(cave.ground(), (0.0, 50.0), speed));
        assert!(ride.all(|it| it.0.pose().position.length() < 50.125));
    }
}

#[test]
fn a_ramp_or_a_loop_that_is_drawn_on_the_ground_is_ridden_from_it() {
    for start in [99.7, 100.0, 100.3] {
        let ramp = level(&[
            "M -3000 100 H 3000",
            &format!("M 0 {start} C 40 {start} 60 60 100 60 H 2900"),
        ]);
        assert_eq!(place(&after(&ramp, (-50.0, 100.0), 4.1)).1, 60.0);
        assert_eq!(place(&after(&ramp, (500.0, 100.0), -4.0)).1, 100.0, "from underneath");
        assert_close(after(&ramp, (200.0, 60.0), -1.0).speed(), -17_f32.sqrt(), 0.01);

        let round =
            format!("M 0 {start} c 60 0 80 -30 80 -55 a 45 45 0 0 0 -90 0 c 0 25 20 55 80 55");
        let terrain = level(&["M -3000 100 H 3000", &round]);
        for speed in [9.0_f32, -9.0] {
            let ride =
                frames(terrain.ground(), moving(terrain.ground(), (-20.0 * speed, 100.0), speed));
            let ride: Vec<_> = ride.take(200).collect();
            assert!(
                ride.iter().all(|it| it.0.is_riding())
                    && ride.iter().any(|it| place(&it.0).1 < 2.0)
            );
            assert!(place(&ride[199].0).0 * speed.signum() > 900.0);
            assert_close(ride[199].0.speed(), speed, 0.002);
        }
    }
}

#[test]
fn a_new_body_stands_on_a_floor_that_is_near_or_buries_it() {
    for terrain in both_ways(&["M 0 100 H 200"]) {
        for (y, stands) in [(98.0, false), (99.5, true), (100.5, true), (140.0, true)] {
            let body = Body::new(terrain.ground(), (50.0, y));
            assert_eq!(
                (body.is_riding(), place(&body).1),
                (stands, if stands { 100.0 } else { y })
            );
        }
    }
}

#[test]
fn a_landing_meets_every_surface() {
    let terrain = level(&["M 0 100 H 200", "M 50 20 H 90 V 40 H 50 Z"]);
    let land = |from: (i32, i32), to: (i32, i32)| {
        let landing = terrain.ground::<f32>().land(from, to).unwrap();
        (landing.position.pixel(), landing.surface.map(|it| it.normal.y), landing.rider.is_some())
    };
    assert_eq!(land((60, -30_000), (60, 30_000)), ((60, 20), Some(-1.0), false));
    assert_eq!(land((60, 90), (60, 0)), ((60, 40), Some(1.0), false));
    assert_eq!(land((0, 30), (200, 30)), ((50, 30), None, false));
    assert_eq!(land((10, 0), (10, 200)), ((10, 100), Some(-1.0), true));
}
