//! Random stages: restoring, jumping and forecasting all agree with playing.

use std::fmt::Debug;

use curveride::stage::{Flight, Launch, Player, Stage, StageError, State};
use curveride::{Angle, AnyRoute, Checksum, Easing, Leg, LoadError, Mode, Timeline};
use fastrand::Rng;

use super::{Plain, Pool, flight, kinds, line, markers, player, timeline};
use crate::common::Number;
use crate::common::routes::{MODES, SQUARE, swoop};

in_both_scalars!(
    a_restored_player_has_the_same_bits,
    a_player_goes_back_to_its_own_past,
    a_jump_has_the_bits_of_playing_there,
    a_state_is_saved_as_documented,
);

const POOL: usize = 24;

fn random_stage<S: Number>(rng: &mut Rng) -> Stage<'static, S> {
    let routes: [AnyRoute<S>; 4] = [
        swoop().into(),
        swoop().placed().rotate(Angle::from_bits(5_000), (0, 0)).reverse().into(),
        line(&SQUARE),
        // Its laps and its drift soon reach the edge of the range.
        line(&[(0, 0), (900, 2_000), (1_500, 1_200)]),
    ];
    let easings = [Easing::LINEAR, Easing::BACK_OUT, Easing::BOUNCE_IN, Easing::CIRC_IN_OUT];
    let count = rng.usize(1..5);
    let flight = |index: usize| {
        let leg = |_| {
            let leg = rng.choice([Leg::to_end(), Leg::to_waypoint(1), Leg::wait(0)]).unwrap();
            let paces = [
                leg.in_frames(rng.u32(..3)),
                leg.in_frames(rng.u32(..15)),
                leg.at_speed(S::of(90.0)),
            ];
            rng.choice(paces).unwrap().eased(rng.choice(easings).unwrap())
        };
        let legs: Vec<_> = (0..3).map(leg).collect();
        let mut timeline = timeline(&legs, rng.choice(MODES).unwrap()).intro(rng.usize(..4) / 2);
        if rng.bool() {
            timeline = timeline.laps(rng.u32(..4));
        }
        let route = rng.choice(routes).unwrap();
        let trip = Timeline::new(&legs, Mode::Once).duration(route);
        let mut frames = [0, 1, rng.u32(..=trip), trip];
        frames.sort_unstable();
        let mut flight: Plain<S> = Flight::new(route, timeline, ())
            .markers(markers(&frames))
            .ships(rng.u16(..4), rng.u32(..25));
        if rng.u8(..4) > 0 {
            flight = flight.start(rng.u32(..50));
        }
        if index + 1 < count && rng.bool() {
            flight = flight.then(rng.usize(index + 1..count));
        }
        rng.choice([flight, flight.mirror_x(S::of(120.0)), flight.mirror_y(S::of(-7.5))]).unwrap()
    };
    Stage::new((0..count).map(flight).collect::<Vec<_>>().leak())
}

/// All that the game can see.
fn seen<S: Number, const N: usize>(player: &Pool<S, N>) -> impl PartialEq + Debug + use<S, N> {
    let ships = player.ships().map(|it| {
        let flags = [it.twin, it.appeared, it.finished, it.diving, it.landed];
        (it.number, it.pose, it.flight, it.rank, flags, kinds(&it))
    });
    (player.frame(), player.is_over(), ships.collect::<Vec<_>>())
}

fn command<S: Number>(player: &mut Pool<S, POOL>, rng: &mut Rng) -> Result<(), StageError> {
    let (number, point) = (rng.usize(..6), (rng.i32(..240) % 240, rng.i32(0..160)));
    let launch = Launch::new(rng.usize(..player.stage().flights().len()));
    let launches =
        [launch, launch.at(point).mirror_y(S::ONE), launch.turned(Angle::from_bits(rng.u16(..)))];
    let launch = rng.choice(launches).unwrap();
    match rng.u8(..30) {
        0 => player.launch(launch).map(drop),
        1 => player.launch_wave(launch),
        2 => player.dive(number, point, S::of(9.0), S::of(20.0)),
        3 => player.steer(number, point),
        4 | 5 => player.fly(number, launch),
        6 => {
            player.remove(number);
            Ok(())
        }
        _ => Ok(()),
    }
}

fn a_restored_player_has_the_same_bits<S: Number>() {
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let stage = random_stage::<S>(&mut rng);
        let [mut player, mut other]: [Pool<S, POOL>; 2] = [(); 2].map(|()| Player::new(stage));
        for _ in 0..150 {
            let bytes: [u8; State::<POOL>::BYTES] = player.state().to_bytes();
            other.restore(&State::from_bytes(&bytes).unwrap()).unwrap();
            assert_eq!(seen(&other), seen(&player), "seed {seed}");
            assert_eq!(other.step(), player.step());
            assert_eq!(
                (seen(&other), other.state()),
                (seen(&player), player.state()),
                "seed {seed}"
            );
            assert_eq!(other.state().checksum(), player.state().checksum());
            let before = player.state();
            assert!(command(&mut player, &mut rng).is_ok() || player.state() == before);
        }
    }
}

fn a_player_goes_back_to_its_own_past<S: Number>() {
    let mut player: Pool<S, POOL> = player(&[]);
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        player.start(random_stage(&mut rng));
        let mut past = vec![Player::new(player.stage())];
        for _ in 0..200 {
            let mut twin = past.last().unwrap().clone();
            assert_eq!((player.step(), seen(&player)), (twin.step(), seen(&twin)), "seed {seed}");
            assert_eq!(command(&mut player, &mut rng.clone()), command(&mut twin, &mut rng));
            past.push(twin);
            if rng.u8(..9) == 0 {
                past.truncate(past.len().saturating_sub(rng.usize(..7)).max(1));
                player.restore(&past.last().unwrap().state()).unwrap();
                assert_eq!(seen(&player), seen(past.last().unwrap()), "seed {seed}");
            }
        }
    }
}

fn a_jump_has_the_bits_of_playing_there<S: Number>() {
    for seed in 0..200 {
        let stage = random_stage::<S>(&mut Rng::with_seed(seed));
        let [mut player, mut other]: [Pool<S, POOL>; 2] = [(); 2].map(|()| Player::new(stage));
        let (mut peak, mut frames_seen) = (0, std::collections::HashMap::new());
        for frame in 0..400 {
            player.step().unwrap();
            peak = peak.max(player.ships().count());
            for ship in player.ships().filter(|ship| ship.rank == 0) {
                *frames_seen.entry((ship.flight, ship.twin)).or_insert(0) += 1;
            }
            if frame < 40 || frame % 13 == 0 {
                other.jump_to(frame).unwrap();
                assert_eq!(
                    (seen(&other), other.state()),
                    (seen(&player), player.state()),
                    "seed {seed}"
                );
            }
        }
        assert_eq!(stage.peak(), peak, "seed {seed}");
        for ((flight, twin), frames) in frames_seen {
            let lifetime = stage.lifetime(flight, twin).unwrap_or(u32::MAX);
            assert!(lifetime == frames || (lifetime > frames && frames > 350), "seed {seed}");
        }
    }
}

fn a_state_is_saved_as_documented<S: Number>() {
    let waves = [
        flight::<S>(&[(0, 0), (9, 0)], 9, Mode::Once),
        flight(&[(3, 4), (9, 4)], 6, Mode::Once).start(2).mirror_x(S::ONE),
    ];
    let mut player: Pool<S, 3> = player(&waves);
    player.jump_to(4).unwrap();
    let mut bytes: [u8; 124] = player.state().to_bytes();
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| i32::from_le_bytes(word)).collect();
    let ships = [
        [2, 1, 1, 2, 3 << 16, 4 << 16, 0, 0, 0, 0],
        [0x302, 1, 1, 2, -1 << 16, 4 << 16, 0, 0, 0, 0],
        [0; 10],
    ];
    assert_eq!((words[0], &words[1..]), (5, ships.as_flattened()));

    assert!(State::<2>::from_bytes(&bytes).is_ok() && State::<9>::from_bytes(&bytes).is_ok());
    assert_eq!(State::<1>::from_bytes(&bytes), Err(LoadError::Impossible));
    assert_eq!(State::<3>::from_bytes(&bytes[..123]), Err(LoadError::Impossible));
    let mut shorter: Pool<S, 3> = super::player(&waves[..1]);
    assert_eq!(shorter.restore(&player.state()), Err(StageError::NoSuchFlight));
    #[cfg(feature = "serde")]
    assert_eq!(
        serde_json::from_str(&serde_json::to_string(&player.state()).unwrap()).ok(),
        Some(player.state())
    );
    bytes[40] = 1;
    assert_eq!(State::<3>::from_bytes(&bytes), Err(LoadError::Impossible));
}

#[test]
fn a_state_is_as_small_as_documented() {
    assert_eq!(size_of::<State<10>>(), 4 + 10 * 44);
}
