//! What the Rust library answers to each call. `tests/c/stage.c` hashes the same things in the same
//! order.

use curveride::stage::{self as library, Launch, Player, State};
use curveride::{Angle, I16F16};
use curveride_import::stage::Stage;
use curveride_import::{Properties, Value};

use crate::script::Script;

pub const SHIPS: usize = 16;
pub const SAVED_BYTES: usize = State::<SHIPS>::BYTES;

/// A call of the script, which has two arguments, `a` and `b`.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    Restart,
    /// Begins a new launch, of flight `a`. The next five change it.
    Flight,
    /// About `a`: in x if `b` is 0, or else in y.
    Mirror,
    At,
    Offset,
    Aim,
    Turn,
    Launch,
    Wave,
    /// This and the next three are for ship `a`.
    Fly,
    /// At the point (`b`, `b` / 2), as is `Steer`.
    Dive,
    Steer,
    Remove,
    /// Saves, and loads that.
    Reload,
    /// Copies the state, for `Return` to roll back to.
    Keep,
    Return,
    /// C alone flips bits `b` of saved byte `a`, and plays whatever loads, for the sanitizers to watch.
    Damage,
    /// C's ground at x = `a` must be near `b`, as must its heading in `Slope`.
    Height,
    Slope,
    /// `a` frames.
    Step,
}

pub struct Model<'a> {
    pub script: Script,
    stage: &'a Stage<'a>,
    player: Player<'a, I16F16, usize, i32, SHIPS>,
    kept: State<SHIPS>,
    launch: Launch<I16F16>,
}

impl<'a> Model<'a> {
    pub fn new(stage: &'a Stage<'a>, played: library::Stage<'a, I16F16, usize, i32>) -> Self {
        let (player, mut script) = (Player::new(played), Script::default());
        script.mix(played.fingerprint() as i32);
        script.mix(stage.peak as i32);
        Self { script, stage, kept: player.state(), player, launch: Launch::new(0) }
    }

    pub fn perform(&mut self, call: Call, a: i32, b: i32) {
        let Self { script, player, launch, .. } = self;
        let ([x, y], number) = ([a, b].map(I16F16::from_bits), a as usize);
        let target = (y, y >> 1);
        match call {
            Call::Restart => *player = Player::new(player.stage()),
            Call::Flight => *launch = Launch::new(number),
            Call::Mirror => *launch = if b == 0 { launch.mirror_x(x) } else { launch.mirror_y(x) },
            Call::At => *launch = launch.at((x, y)),
            Call::Offset => *launch = launch.offset((x, y)),
            Call::Aim => *launch = launch.aimed(Angle::from_bits(a as u16)),
            Call::Turn => *launch = launch.turned(Angle::from_bits(a as u16)),
            Call::Launch => script.mix(player.launch(*launch).map_or(-1, |number| number as i32)),
            Call::Wave => script.mix(player.launch_wave(*launch).is_ok().into()),
            Call::Fly => script.mix(player.fly(number, *launch).is_ok().into()),
            Call::Dive => {
                let [speed, radius] = [5, 20].map(I16F16::from_num);
                script.mix(player.dive(number, target, speed, radius).is_ok().into());
            }
            Call::Steer => script.mix(player.steer(number, target).is_ok().into()),
            Call::Remove => player.remove(number),
            Call::Reload => {
                let bytes: [u8; SAVED_BYTES] = player.state().to_bytes();
                script.mix_bytes(&bytes);
                let state = State::from_bytes(&bytes);
                script.mix(state.is_ok_and(|it| player.restore(&it).is_ok()).into());
                self.mix_ships();
            }
            Call::Keep => self.kept = player.state(),
            Call::Return => player.restore(&self.kept).expect("it is this stage's state"),
            Call::Damage => {}
            Call::Height | Call::Slope => script.mix(true.into()),
            Call::Step => (0..a).for_each(|_| {
                self.script.mix(self.player.step().is_ok().into());
                self.mix_ships();
            }),
        }
        self.script.mix(self.player.frame() as i32);
        self.script.mix(self.player.is_over().into());
    }

    fn mix_ships(&mut self) {
        let Self { script, stage, player, .. } = self;
        for ship in player.ships() {
            script.steps += 1;
            script.mix_pose(ship.pose);
            let flags = [ship.twin, ship.appeared, ship.finished, ship.diving, ship.landed];
            script.mix(flags.into_iter().fold(0, |bits, flag| bits << 1 | i32::from(flag)));
            [ship.number, ship.flight, ship.rank.into()]
                .into_iter()
                .for_each(|it| script.mix(it as i32));
            if ship.appeared {
                script.mix(tag(stage.flights[ship.flight].path.properties()));
            }
            for marker in ship.markers() {
                script.mix((stage.marker_kinds[usize::from(marker.kind)] == "fire").into());
                script.mix(marker.properties);
            }
        }
    }
}

pub fn tag(properties: &Properties) -> i32 {
    match properties.get("tag").map(|it| it.value()) {
        Some(&Value::Int(tag)) => tag as i32,
        _ => 0,
    }
}
