//! The rules under random buttons, for longer than the emulator has time for, with overflow checks on.

use fastrand::Rng;
use rules::{Buttons, HEIGHT, WIDTH, hills, park, shooter};

const FRAMES_A_MINUTE: usize = 60 * 60;

/// Each choice is held for up to half a second.
fn mash(minutes: usize) -> impl Iterator<Item = Buttons> {
    let mut random = Rng::with_seed(7);
    let holds = std::iter::repeat_with(move || {
        let (x, y) = (random.i32(-1..=1), random.i32(-1..=1));
        let buttons = Buttons { x, y, a: random.bool(), start: random.bool() };
        std::iter::repeat_n(buttons, random.usize(1..30))
    });
    holds.flatten().take(minutes * FRAMES_A_MINUTE)
}

#[test]
fn no_two_of_the_players_pictures_share_a_line() {
    let mut game = shooter::Game::NEW;
    for buttons in mash(20) {
        game.update(buttons);
        // A shot is 8 lines high, and the ship 16.
        let (shots, ship_y) = (game.player.shots(), game.player.position.1);
        for (number, &(_, y)) in shots.iter().enumerate() {
            assert!(y + 4 <= ship_y - 8);
            assert!(shots[..number].iter().all(|other| (other.1 - y).abs() >= 8));
        }
    }
}

#[test]
fn the_boarder_stays_in_sight_and_above_the_snow_for_an_hour() {
    let mut game = hills::Game::default();
    for buttons in mash(60) {
        let (left, _) = game.scroll();
        game.update(buttons);
        assert!((0..8).contains(&(game.scroll().0 - left)), "it moves on by less than a tile");
        let (x, y) = game.sprites().next().unwrap().pose.position.pixel();
        assert!((0..WIDTH).contains(&x) && (16..HEIGHT).contains(&y), "it is at ({x}, {y})");
        let position = game.boarder.pose().position;
        assert!(position.y - game.ground().height(position.x).unwrap() < 0.25);
    }
}

#[test]
fn the_boarder_stays_in_the_park_for_an_hour() {
    let mut game = park::Game::default();
    for buttons in mash(60) {
        game.update(buttons);
        let (x, y) = game.boarder().position.pixel();
        assert!((0..WIDTH).contains(&x) && y < HEIGHT + 64, "it is at ({x}, {y})");
    }
}
