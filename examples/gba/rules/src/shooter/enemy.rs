//! How the enemy moves. The level's file has its entries, pauses and shots, and this has its formation and attacks.

use curveride::stage::{Launch, Ship, StageError};
use curveride::{Angle, I16F16, Pose, Vec2};

use super::{Look, Sprite};
use crate::WIDTH;

// The compiler bakes it into ROM. Edit the file, and the next build plays the new stage.
curveride_macros::include_level!(
    mod level, "../routes/stage.svg", stage,
    properties = { model: u8 = 0, row: u8 = 0 },
);

pub use level::SHIPS;

/// Room for every ship, since they stay until they are shot, and for their bombs.
pub type Enemy = level::Player<{ SHIPS + 20 }>;
pub const NEW: Enemy = Enemy::new(level::STAGE);

type AnyShip = Ship<'static, I16F16, level::Properties, level::MarkerProperties>;

// A ship that cannot be drawn fails the build, and not the game.
const _: () = {
    let mut paths = level::PATHS;
    while let [path, later @ ..] = paths {
        assert!(path.properties.model < 4, "there are pictures of only four models");
        paths = later;
    }
};

/// Of a ship on its way to the formation.
const SPEED: I16F16 = I16F16::lit("2");
const TURN_RADIUS: I16F16 = I16F16::lit("12");
/// One ship in this many has a gun.
const GUNNERS: u16 = 3;

/// Plays a frame. A ship that is in formation attacks if its number comes up, which one does every `rest` frames.
pub fn update(enemy: &mut Enemy, hero: Vec2<I16F16>, rest: u32) -> Result<(), StageError> {
    enemy.step()?;
    let frame = enemy.frame();
    let sway = Angle::from_bits((frame as u16).wrapping_mul(200)).to_vector::<I16F16>().y * 20;
    let attacker = frame.is_multiple_of(rest).then(|| (frame / rest * 7) as usize % SHIPS);
    for number in enemy.numbers() {
        let Some(ship) = enemy.ship(number).filter(|ship| !is_bomb(ship)) else { continue };
        let aimed =
            |flight| Launch::new(flight).aimed(Angle::from_vector(hero - ship.pose.position));
        if ship.rank % GUNNERS == 0 && ship.markers().any(|it| it.kind == level::markers::FIRE) {
            enemy.launch(aimed(level::flights::BOMB).at(ship.pose.position))?;
        }
        if ship.finished {
            enemy.dive(number, slot(&ship, sway), SPEED, TURN_RADIUS)?;
        } else if ship.landed && attacker == Some(number) {
            enemy.fly(number, aimed(level::flights::ATTACK))?;
        } else if ship.diving {
            enemy.steer(number, slot(&ship, sway))?;
        }
    }
    Ok(())
}

/// Its place in the formation. A twin's is on the right.
fn slot(ship: &AnyShip, sway: I16F16) -> Vec2<I16F16> {
    let from_middle = (8 + 16 * i32::from(ship.rank)) * if ship.twin { 1 } else { -1 };
    let (x, y) = (WIDTH / 2 + from_middle, 20 + 17 * i32::from(ship.properties.row));
    Vec2::from((x, y)) + Vec2::new(sway, I16F16::ZERO)
}

pub fn is_bomb(ship: &AnyShip) -> bool {
    ship.flight == level::flights::BOMB
}

/// How to draw it. In formation it faces the player's side of the screen.
pub fn sprite(ship: &AnyShip) -> Sprite {
    let look = if is_bomb(ship) { Look::Bomb } else { Look::Ship(ship.properties.model) };
    let heading = if ship.landed { Angle::QUARTER_TURN } else { ship.pose.heading };
    Sprite { look, pose: Pose { heading, ..ship.pose } }
}
