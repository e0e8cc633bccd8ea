//! Forty ships enter on a route and its mirror, settle into a swaying formation, and dive. Writes `wave.gif`.

mod common;

use curveride::{Angle, Dive, Follower, Mode, Path, Placed, Pose, TrackBuf, Vec2};
use curveride_draw::{Canvas, palette};

const SPEED: f32 = 2.5;
const TURN_RADIUS: f32 = 18.0;

enum Ship {
    Entering(Follower<f32>),
    /// A dive that has landed stays on its target, so this is also a ship in formation.
    Homing(Dive<f32>),
    Attacking(Dive<f32>),
}

impl Ship {
    fn step(
        &mut self,
        route: &Placed<f32>,
        slot: Vec2<f32>,
        player: Vec2<f32>,
        attacks: bool,
    ) -> Pose<f32> {
        let step = match self {
            Self::Entering(follower) => follower.step(route),
            Self::Homing(dive) => dive.step(slot),
            Self::Attacking(dive) => dive.step(player),
        };
        match self {
            _ if !step.finished => step.pose,
            Self::Homing(_) => {
                let resting = Pose { heading: -Angle::QUARTER_TURN, ..step.pose };
                if attacks {
                    *self = Self::Attacking(Dive::new(resting, SPEED, TURN_RADIUS));
                }
                resting
            }
            // What is left of this frame's move is spent on the way home, so the speed never dips.
            Self::Entering(_) | Self::Attacking(_) => {
                let mut dive = Dive::new(step.pose, SPEED, TURN_RADIUS);
                let pose = dive.advance(slot, step.leftover).pose;
                *self = Self::Homing(dive);
                pose
            }
        }
    }
}

fn main() -> common::Outcome {
    let mut path = Path::<f32, 9>::new((-12, 215));
    path.cubic_to((60, 215), (130, 200), (130, 150))?;
    path.arc_around((98, 150), -1.0)?;
    let baked: TrackBuf<f32, 64> = path.bake()?;
    let routes = [baked.track().placed(), baked.track().placed().mirror_x(160.0)];

    // Ships leave in pairs, one on each route, 16 px apart.
    let mut ships: [Ship; 40] = std::array::from_fn(|number| {
        Ship::Entering(Follower::new(SPEED, Mode::Once).delayed(16.0 * (number / 2) as f32))
    });

    let mut backdrop = Canvas::new(640, 500);
    backdrop.set_view(2.0, (0.0, 0.0));
    routes.iter().for_each(|route| common::trace(&mut backdrop, route, 1.0, palette::FAINT));

    common::record("wave.gif", &backdrop, 800, |frame, canvas| {
        let sway = 24.0 * (frame as f32 / 45.0).sin();
        let player = Vec2::new(160.0 + 90.0 * (frame as f32 / 80.0).cos(), 230.0);
        common::ship(
            canvas,
            Pose { position: player, heading: -Angle::QUARTER_TURN },
            14.0,
            palette::INK,
        );

        for (ship, number) in ships.iter_mut().zip(0..) {
            let (side, column, row) = (number % 2, number / 2 % 5, number / 10);
            let from_middle = (10.0 + 20.0 * column as f32) * [-1.0, 1.0][side];
            let slot = Vec2::new(160.0 + sway + from_middle, 34.0 + 18.0 * row as f32);
            let attacks = frame as usize == 400 + number * 7 % 40 * 16 && frame < 600;
            common::ship(
                canvas,
                ship.step(&routes[side], slot, player, attacks),
                11.0,
                palette::accent(row),
            );
        }
    })
}
