//! Forty ships enter, pause to fire, settle into a swaying formation, dive and return. Writes `wave.gif`.
//!
//! The stage is written by hand here. `examples/gba` has one that is drawn and timed in an editor.

mod common;

use curveride::stage::{Flight, Launch, Marker, Player, Stage, StageError};
use curveride::{Angle, Easing, Leg, Mode, Path, Pose, Timeline, TrackBuf, Vec2};
use curveride_draw::{Canvas, palette};

const SPEED: f32 = 2.5;
const TURN_RADIUS: f32 = 18.0;
const MIDDLE: f32 = 160.0;
/// Forty ships, and room for their shots.
const POOL: usize = 56;

// The stage's flights.
const ENTRY: usize = 0;
const SHOT: usize = 1;

const ENTRY_LEGS: [Leg<f32>; 3] = [
    Leg::to_waypoint(1).in_frames(70).eased(Easing::SINE_OUT),
    Leg::wait(6),
    Leg::to_end().in_frames(90),
];
/// As it pauses.
const FIRE: [Marker; 1] = [Marker::new(73, 0, ())];

/// Plays a frame. `is_attacking` is kept for each ship's number.
fn play(
    player: &mut Player<f32, (), (), POOL>,
    is_attacking: &mut [bool; POOL],
    hero: Vec2<f32>,
) -> Result<(), StageError> {
    player.step()?;
    let frame = player.frame();
    for number in player.numbers() {
        let Some(ship) = player.ship(number).filter(|ship| ship.flight == ENTRY) else { continue };
        if ship.markers().next().is_some() && ship.rank % 4 == 0 {
            let aim = Angle::from_vector(hero - ship.pose.position);
            player.launch(Launch::new(SHOT).at(ship.pose.position).aimed(aim))?;
        }
        let turn = (2 * u32::from(ship.rank) + u32::from(ship.twin)) * 7 % 40;
        if ship.landed {
            is_attacking[number] = !is_attacking[number] && turn < 12 && frame == 540 + 16 * turn;
        }
        let target = if is_attacking[number] { hero } else { slot(ship.rank, ship.twin, frame) };
        if ship.finished {
            player.dive(number, target, SPEED, TURN_RADIUS)?;
        } else if ship.diving {
            player.steer(number, target)?;
        }
    }
    Ok(())
}

/// A ship's place in the formation, which sways.
fn slot(rank: u16, is_twin: bool, frame: u32) -> Vec2<f32> {
    let sway = 24.0 * (frame as f32 / 45.0).sin();
    let from_middle = (10.0 + 20.0 * f32::from(rank % 5)) * if is_twin { 1.0 } else { -1.0 };
    Vec2::new(MIDDLE + sway + from_middle, 34.0 + 18.0 * f32::from(rank / 5))
}

fn main() -> common::Outcome {
    let mut path = Path::<f32, 9>::new((-12, 200));
    path.cubic_to((60, 200), (130, 190), (130, 150))?;
    path.arc_around((98, 150), -1.0)?;
    let entry: TrackBuf<f32, 64> = path.bake()?;
    let mut path = Path::<f32, 1>::new((0, 0));
    path.line_to((200, 0))?;
    let line: TrackBuf<f32, 1> = path.bake()?;

    let shot_legs = [Leg::to_end().in_frames(60)];
    let flights = [
        Flight::new(entry.track().into(), Timeline::new(&ENTRY_LEGS, Mode::Once), ())
            .markers(&FIRE)
            .start(0)
            .ships(20, 14)
            .mirror_x(MIDDLE),
        Flight::new(line.track().into(), Timeline::new(&shot_legs, Mode::Once), ()),
    ];
    let (mut player, mut is_attacking) = (Player::new(Stage::new(&flights)), [false; POOL]);

    let mut backdrop = Canvas::new(640, 500);
    backdrop.set_view(2.0, (0.0, 0.0));
    for route in [entry.track().placed(), entry.track().placed().mirror_x(MIDDLE)] {
        common::trace(&mut backdrop, route, 1.0, palette::FAINT);
    }

    common::record("wave.gif", &backdrop, 960, |frame, canvas| {
        let up = -Angle::QUARTER_TURN;
        let hero = Vec2::new(MIDDLE + 90.0 * (frame as f32 / 80.0).cos(), 230.0);
        common::ship(canvas, Pose { position: hero, heading: up }, 14.0, palette::INK);

        play(&mut player, &mut is_attacking, hero).expect("the pool has room");
        for ship in player.ships() {
            if ship.flight == SHOT {
                canvas.dot(ship.pose.position.into(), 3.0, palette::INK);
            } else {
                let pose = if ship.landed { Pose { heading: up, ..ship.pose } } else { ship.pose };
                common::ship(canvas, pose, 11.0, palette::accent(usize::from(ship.rank / 5)));
            }
        }
    })
}
