//! What the game asks of a player: launches, dives and new flights.

use curveride::stage::{Flight, Launch, Player, Stage, StageError};
use curveride::{Angle, Dive, Leg, Mode, Vec2};
use kurbo::Affine;

use super::{Pool, flight, line, markers, player, story, timeline};
use crate::common::routes::swoop;
use crate::common::{Number, assert_near, point};

in_both_scalars!(
    a_launch_appears_on_the_next_step,
    a_launch_is_mirrored_then_moved_then_turned,
    a_wave_is_launched_whole_or_not_at_all,
    a_ship_dives_holds_its_place_and_flies_again,
    a_ship_keeps_the_properties_of_its_launch,
    a_wrong_command_is_an_error,
);

const ACROSS: [(i32, i32); 2] = [(10, 5), (40, 5)];

fn a_launch_appears_on_the_next_step<S: Number>() {
    let mut player: Pool<S> = player(&[flight(&ACROSS, 3, Mode::Once).markers(markers(&[0]))]);
    assert!(player.is_over());
    assert_eq!(player.launch(Launch::new(0).at((100, 50)).aimed(Angle::QUARTER_TURN)), Ok(0));
    assert!(!player.is_over() && player.ship(0).is_none());
    assert_eq!(story(&mut player, 5), "100,50+a 100,60 100,70 100,80! -");
    assert_eq!(player.launch(Launch::new(0).offset((1, 2))), Ok(0));
    assert_eq!(story(&mut player, 2), "11,7+a 21,7");
    player.remove(0);
    assert!(player.is_over());
}

fn a_launch_is_mirrored_then_moved_then_turned<S: Number>() {
    let (route, timeline) = (swoop::<S>(), timeline(&[Leg::to_end().in_frames(40)], Mode::Repeat));
    let mut player: Pool<S> = player(&[Flight::new(route.into(), timeline, ())]);
    let turn = Angle::from_degrees(S::of(30.0));
    player.launch(Launch::new(0).turned(turn).offset((7, -3)).mirror_x(S::of(120.0))).unwrap();
    // The swoop starts at (20, 80).
    let moved = Affine::new([-1.0, 0.0, 0.0, 1.0, 247.0, -3.0]);
    let placed = moved.then_rotate_about(30_f64.to_radians(), (227.0, 77.0));
    for frame in 0..100 {
        player.step().unwrap();
        let (pose, drawn) = (player.ship(0).unwrap().pose, timeline.pose(route, frame));
        assert_near(pose.position, placed * point(drawn.position), 0.06);
        assert_eq!(pose.heading, Angle::HALF_TURN - drawn.heading + turn);
    }
}

fn a_wave_is_launched_whole_or_not_at_all<S: Number>() {
    let wave = flight(&ACROSS, 3, Mode::Once).ships(2, 2).mirror_x(S::of(50.0));
    let mut player: Pool<S, 7> = player(&[wave]);
    let by_camera = Launch::new(0).offset((1_000, 0));
    assert_eq!(
        [(); 2].map(|()| player.launch_wave(by_camera)),
        [Ok(()), Err(StageError::PoolFull)]
    );
    let xs = [(); 7].map(|()| {
        player.step().unwrap();
        player.ships().map(|ship| ship.pose.position.pixel().0 - 1_000).collect::<Vec<_>>()
    });
    let expected: [&[i32]; 7] =
        [&[10, 90], &[20, 80], &[30, 70, 10, 90], &[40, 60, 20, 80], &[30, 70], &[40, 60], &[]];
    assert_eq!(xs, expected);
}

fn a_ship_dives_holds_its_place_and_flies_again<S: Number>() {
    let flights = [
        flight(&ACROSS, 3, Mode::Once).start(0),
        flight(&[(0, 0), (6, 0)], 3, Mode::Once).markers(markers(&[0, 1])),
    ];
    let mut player: Pool<S> = player(&flights);
    assert_eq!(story(&mut player, 4), "10,5+ 20,5 30,5 40,5!");
    let (speed, radius, mut slot) = (S::of(2.5), S::of(12.0), Vec2::<S>::from((20, 60)));
    let mut dive = Dive::new(player.ship(0).unwrap().pose, speed, radius);
    player.dive(0, slot, speed, radius).unwrap();
    for _ in 0..80 {
        slot.x = slot.x.saturating_add(S::of(0.25));
        player.steer(0, slot).unwrap();
        player.step().unwrap();
        let (ship, step) = (player.ship(0).unwrap(), dive.step(slot));
        assert_eq!((ship.pose, ship.diving, ship.landed), (step.pose, true, step.finished));
    }
    assert!(dive.is_finished());
    player.fly(0, Launch::new(1).mirror_x(S::ZERO)).unwrap();
    assert_eq!(player.ship(0).unwrap().pose, dive.pose());
    assert_eq!(story(&mut player, 4), "38,60ab 36,60 34,60! -");
}

fn a_ship_keeps_the_properties_of_its_launch<S: Number>() {
    let once = timeline(&[Leg::<S>::to_end().in_frames(2)], Mode::Once);
    let flights = [
        Flight::<_, _>::new(line(&ACROSS), once, 7).start(0).then(1),
        Flight::new(line(&ACROSS), once, 8),
    ];
    let mut player = Player::<_, _, _, 1>::new(Stage::new(&flights));
    for _ in 0..5 {
        player.step().unwrap();
        assert!(player.ships().map(|ship| (ship.flight, *ship.properties)).eq([(0, 7)]));
    }
}

fn a_wrong_command_is_an_error<S: Number>() {
    let mut player: Pool<S, 1> = player(&[flight(&ACROSS, 3, Mode::Once)]);
    assert_eq!(player.launch(Launch::new(1)), Err(StageError::NoSuchFlight));
    assert_eq!(player.launch(Launch::new(0).offset((32_760, 0))), Err(StageError::OutOfRange));
    assert_eq!(player.dive(0, (0, 0), S::ONE, S::ONE), Err(StageError::NoSuchShip));
    assert_eq!(player.fly(9, Launch::new(0)), Err(StageError::NoSuchShip));
    assert_eq!([(); 2].map(|()| player.launch(Launch::new(0))), [Ok(0), Err(StageError::PoolFull)]);
    player.step().unwrap();
    assert_eq!(player.steer(0, (0, 0)), Err(StageError::NotDiving));
}
