//! `include_level!` with `stage`.
#![cfg(feature = "files")]
#![deny(warnings)]

use curveride::stage::Launch;
use curveride_import::{Drawing, Options};
use curveride_macros::{include_level, include_stages};

include_level!(
    mod level, "tests/files/stage.svg", stage,
    properties = { points: u16 = 100 },
    marker_properties = { bullets: u8 = 0 },
);
include_level!(mod layer, "tests/files/stage.svg", "waves", stage, scalar = f32);
include_stages!(
    mod game, [first("tests/files/stage.svg", "waves"), boss("tests/files/boss.svg")],
    marker_properties = { bullets: u8 = 0 },
    markers = { fire, bomb, last_word },
);

#[test]
fn one_line_plays_the_waves_with_their_typed_properties() {
    let mut player = <level::Player>::new(level::STAGE);
    let (mut shots, mut most) = (Vec::new(), 0);
    while !player.is_over() {
        player.step().unwrap();
        most = most.max(player.ships().count());
        for ship in player.ships() {
            for marker in ship.markers().filter(|it| it.kind == level::markers::FIRE) {
                let x = ship.pose.position.pixel().0;
                shots.push((player.frame(), x, ship.properties.points, marker.properties.bullets));
            }
        }
    }
    assert_eq!(shots, [(4, 20, 300, 3), (4, 80, 300, 3), (7, 20, 300, 3), (7, 80, 300, 3)]);
    assert_eq!((most, level::PEAK, level::STAGE.peak()), (4, 4, 4));
}

#[test]
fn a_layers_flight_is_launched_by_name_and_may_lead_out_of_the_layer() {
    let mut player = layer::Player::<{ layer::PEAK + 1 }>::new(layer::STAGE);
    let number = player.launch(Launch::new(layer::flights::PEAK)).unwrap();
    let mut told = Vec::new();
    for frame in 0..=16 {
        player.step().unwrap();
        told.extend(player.ship(number).unwrap().markers().map(|it| (frame, it.kind)));
    }
    let ship = player.ship(number).unwrap();
    assert_eq!((ship.finished, ship.pose.position.pixel()), (true, (20, 70)));
    assert_eq!(told, [(4, layer::markers::LAST_WORD), (10, layer::markers::LAST_WORD)]);
    assert_eq!(layer::PEAK_1.length(), 10.0);
}

#[test]
fn the_macro_writes_the_stage_that_the_program_plays() {
    let drawing = Drawing::open("tests/files/stage.svg", &Options::new()).unwrap();
    let stage = drawing.stage(&drawing.paths().iter().collect::<Vec<_>>()).unwrap();
    assert_eq!(stage.play(|it| it.fingerprint()), level::STAGE.fingerprint());
}

#[test]
fn one_player_plays_several_stages_whose_markers_agree() {
    let mut player: game::Player = game::Player::new(game::STAGES[0]);
    let mut shots = Vec::new();
    for &stage in game::STAGES {
        player = game::Player::new(stage);
        while !player.is_over() {
            player.step().unwrap();
            let markers = player.ships().flat_map(|ship| ship.markers());
            shots.extend(
                markers.filter(|it| it.kind == game::markers::FIRE).map(|it| it.properties.bullets),
            );
        }
    }
    assert_eq!((shots, player.frame()), (vec![3, 3, 3, 3, 7], 11));
    assert_eq!(
        [game::PEAK, game::SHIPS, game::boss::PEAK, game::boss::flights::BOSS],
        [4, 4, 1, 0]
    );
}

#[test]
fn a_stage_among_several_has_the_fingerprint_that_it_has_alone() {
    let drawing = Drawing::open("tests/files/stage.svg", &Options::new()).unwrap();
    let alone = drawing.stage(&drawing.part("waves").unwrap().0).unwrap();
    assert_eq!(alone.play(|it| it.fingerprint()), game::first::STAGE.fingerprint());
}

/// A warning would fail this file's build.
#[test]
fn a_declared_name_is_not_taken_for_a_misspelling() {
    include_level!(mod alike, "tests/files/alike.svg", stage, properties = { model: u8 });
    assert_eq!(alike::PATHS[0].properties.model, 7);
}
