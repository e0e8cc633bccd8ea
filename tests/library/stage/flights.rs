//! A stage's own waves.

use curveride::stage::{Flight, StageError};
use curveride::{Angle, AnyRoute, Easing, Leg, Mode};

use super::{Plain, Pool, flight, line, markers, player, story, timeline};
use crate::common::routes::{self, MODES};
use crate::common::{Number, assert_near};

in_both_scalars!(
    each_mode_ends_as_it_should,
    a_ping_pong_waits_as_written_and_tells_both_ways,
    laps_and_then_start_where_the_last_ended,
    an_intro_is_flown_once,
    extend_goes_on_as_it_last_moved,
    a_wave_has_ranks_and_twins,
    a_ship_has_its_timelines_poses,
    a_ship_is_removed_at_the_edge_of_the_range,
    a_full_pool_is_an_error,
    a_flight_that_cannot_be_flown_is_an_error,
    a_fingerprint_tells_stages_apart,
);

const ACROSS: [(i32, i32); 2] = [(10, 5), (40, 5)];

fn told<S: Number>(flights: &[Plain<S>], frames: usize) -> String {
    story(&mut player::<S, 4>(flights), frames)
}

fn each_mode_ends_as_it_should<S: Number>() {
    let play =
        |mode| told(&[flight::<S>(&ACROSS, 3, mode).markers(markers(&[0, 2, 3])).start(1)], 8);
    assert_eq!(play(Mode::Once), "- 10,5+a 20,5 30,5b 40,5c! - - -");
    assert_eq!(play(Mode::Extend), "- 10,5+a 20,5 30,5b 40,5c! 50,5 60,5 70,5");
    assert_eq!(play(Mode::Loop), "- 10,5+a 20,5 30,5b 10,5ca 20,5 30,5b 10,5ca");
    assert_eq!(play(Mode::Repeat), "- 10,5+a 20,5 30,5b 40,5ca 50,5 60,5b 70,5ca");
}

fn a_ping_pong_waits_as_written_and_tells_both_ways<S: Number>() {
    let legs = [Leg::wait(1), Leg::<S>::to_end().in_frames(2), Leg::wait(2)];
    let lift = Flight::new(line(&ACROSS), timeline(&legs, Mode::PingPong), ());
    assert_eq!(
        told(&[lift.markers(markers(&[0, 3, 7])).start(0)], 15),
        "10,5+a 10,5 25,5 40,5b 40,5 40,5 25,5 10,5c 10,5 25,5 40,5b 40,5 40,5 25,5 10,5c"
    );
}

fn laps_and_then_start_where_the_last_ended<S: Number>() {
    let down = timeline(&[Leg::<S>::to_end().in_frames(2)], Mode::Once).laps(2);
    let flights = [
        flight(&ACROSS, 1, Mode::Once).markers(markers(&[1])).then(1).start(0),
        Flight::new(line(&[(0, 0), (0, 8)]), down, ()).markers(markers(&[0, 2])).then(2),
        flight(&[(70, 70), (64, 70)], 2, Mode::Loop),
    ];
    assert_eq!(told(&flights, 9), "10,5+ 40,5aa 40,9 40,13ba 40,17 40,21b 37,21 40,21 37,21");
}

fn an_intro_is_flown_once<S: Number>() {
    let legs = [Leg::<S>::to_waypoint(1).in_frames(2), Leg::to_end().in_frames(2)];
    let play = |mode| {
        let timeline = timeline(&legs, mode).intro(1).laps(2);
        let flight = Flight::new(line(&[(0, 0), (8, 0), (8, 6)]), timeline, ());
        told(&[flight.markers(markers(&[1, 3])).start(0)], 8)
    };
    assert_eq!(play(Mode::Loop), "0,0+ 4,0a 8,0 8,3b 8,0 8,3b 8,6! -");
    assert_eq!(play(Mode::Once), "0,0+ 4,0a 8,0 8,3b 8,6 8,9b 8,12! -");
}

fn extend_goes_on_as_it_last_moved<S: Number>() {
    let legs = [Leg::<S>::to_end().in_frames(2).eased(Easing::QUAD_IN), Leg::wait(1)];
    let flight = Flight::new(line(&[(0, 0), (12, 16)]), timeline(&legs, Mode::Extend), ());
    assert_eq!(told(&[flight.start(0)], 6), "0,0+ 3,4 12,16 12,16! 21,28 30,40");
}

fn a_wave_has_ranks_and_twins<S: Number>() {
    let wave = flight::<S>(&[(10, 0), (40, 40)], 5, Mode::Once).start(2).ships(3, 4);
    let (x, y) = (S::of(120.0), S::of(80.0));
    for (wave, (twin_x, twin_y), turn) in [
        (wave.mirror_x(x), (224.0, 8.0), Angle::HALF_TURN),
        (wave.mirror_y(y), (16.0, 152.0), Angle::ZERO),
    ] {
        let mut player: Pool<S> = player(&[wave]);
        assert_eq!((player.stage().peak(), player.stage().lifetime(0, true)), (4, Some(6)));
        (0..12).for_each(|_| player.step().unwrap());
        let ships: Vec<_> = player.ships().collect();
        let names: Vec<_> = ships.iter().map(|it| (it.number, it.rank, it.twin)).collect();
        assert_eq!(names, [(0, 2, false), (1, 2, true), (2, 1, false), (3, 1, true)]);
        assert_near(ships[0].pose.position, (16.0, 8.0), 0.001);
        assert_near(ships[1].pose.position, (twin_x, twin_y), 0.001);
        assert_eq!(ships[1].pose.heading, turn - ships[0].pose.heading);
        let rest = (12..).find(|_| player.step().is_ok() && player.is_over());
        assert_eq!((rest, player.frame()), (Some(16), 16));
    }
}

/// A twin is mirrored exactly, so its view gives its poses too.
fn a_ship_has_its_timelines_poses<S: Number>() {
    let tracks = routes::tracks::<S>().map(AnyRoute::from);
    let (views, chains) = (routes::views::<S>(), routes::chains::<S>());
    let routes =
        views.into_iter().map(AnyRoute::from).chain(chains.into_iter().map(AnyRoute::from));
    for (route, mode) in routes.chain(tracks).zip(MODES.into_iter().cycle()) {
        let legs = [
            Leg::wait(2),
            Leg::to_waypoint(1).in_frames(9).eased(Easing::BACK_IN_OUT),
            Leg::wait(3),
            Leg::to_end().in_frames(47),
        ];
        let (timeline, line) = (timeline(&legs, mode), S::of(64.0));
        let mut player: Pool<S, 2> =
            player(&[Flight::new(route, timeline, ()).start(0).mirror_x(line)]);
        for frame in 0..if matches!(mode, Mode::Once | Mode::Extend) { 62 } else { 130 } {
            player.step().unwrap();
            let [ship, twin] = [0, 1].map(|number| player.ship(number).unwrap().pose);
            assert_eq!(ship, timeline.pose(route, frame), "frame {frame} of {mode:?} on {route:?}");
            assert_near(
                twin.position,
                (128.0 - ship.position.x.f64(), ship.position.y.f64()),
                0.002,
            );
            assert_eq!(twin.heading, Angle::HALF_TURN - ship.heading);
        }
    }
}

fn a_ship_is_removed_at_the_edge_of_the_range<S: Number>() {
    for mode in [Mode::Repeat, Mode::Extend] {
        let wave = flight::<S>(&[(0, 0), (1_000, 0)], 10, mode).start(0).mirror_x(S::of(-500.0));
        let mut player: Pool<S> = player(&[wave]);
        let mut last = [0; 2];
        while !player.is_over() {
            player.step().unwrap();
            player.ships().for_each(|ship| last[ship.number] = ship.pose.position.pixel().0);
        }
        assert_eq!(last, [32_700, -32_700]);
        assert_eq!(
            [false, true].map(|twin| player.stage().lifetime(0, twin)),
            [Some(328), Some(318)]
        );
    }
    assert_eq!(player::<S, 1>(&[flight(&ACROSS, 3, Mode::Loop)]).stage().lifetime(0, false), None);
}

fn a_full_pool_is_an_error<S: Number>() {
    let mut player: Pool<S, 2> = player(&[flight(&ACROSS, 2, Mode::Once).start(0).ships(4, 1)]);
    let steps = [(); 5].map(|()| player.step());
    assert_eq!(steps, [Ok(()), Ok(()), Err(StageError::PoolFull), Ok(()), Ok(())]);
    assert!(player.ships().map(|ship| ship.rank).eq([3]));
}

fn a_flight_that_cannot_be_flown_is_an_error<S: Number>() {
    let wave = flight::<S>(&ACROSS, 2, Mode::Once).start(0);
    let first_step = |wave: Plain<S>| player::<S, 2>(&[wave]).step();
    assert_eq!(first_step(wave.then(1)), Err(StageError::NoSuchFlight));
    assert_eq!(first_step(wave.then(0)), Err(StageError::EndlessThen));
    assert_eq!(first_step(wave.markers(markers(&[2, 1]))), Err(StageError::MarkersOutOfOrder));
    assert_eq!(first_step(wave.markers(markers(&[3]))), Err(StageError::MarkerTooLate));
    assert_eq!(first_step(wave.mirror_x(S::of(20_000.0))), Err(StageError::OutOfRange));
}

fn a_fingerprint_tells_stages_apart<S: Number>() {
    let wave = || flight::<S>(&ACROSS, 2, Mode::Once);
    let eased = [Leg::to_end().in_frames(2).eased(Easing::QUAD_IN)];
    let stages = [
        wave(),
        wave().start(0),
        wave().ships(2, 0),
        wave().ships(1, 2),
        wave().then(0),
        wave().mirror_x(S::ONE),
        wave().mirror_y(S::ONE),
        wave().markers(markers(&[1])),
        flight(&ACROSS, 3, Mode::Once),
        flight(&ACROSS, 2, Mode::Loop),
        flight(&[(10, 5), (40, 6)], 2, Mode::Once),
        Flight::new(line(&ACROSS), timeline(&eased, Mode::Once), ()),
        Flight::new(line(&ACROSS), timeline(&eased, Mode::Once).laps(2), ()),
    ];
    let print = |flight: Plain<S>| player::<S, 1>(&[flight]).stage().fingerprint();
    assert_eq!(
        stages.map(print).into_iter().collect::<std::collections::HashSet<_>>().len(),
        stages.len()
    );
    assert_eq!(print(wave()), print(stages[0]));
}
