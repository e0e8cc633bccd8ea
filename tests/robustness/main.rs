//! Seeded property tests: no input makes a call panic, overflow or run on, and what holds for every input does.
//!
//! `ROBUSTNESS_ROUNDS=100 cargo test --test robustness` runs a hundred times as many cases.

mod properties;

use curveride::{Follower, I16F16, Mode, Path, PathError, Spline, SplineKind, TrackBuf};
use properties::dice::{Dice, keep};

/// More than any case reads.
const CASE_BYTES: usize = 4_000;

fn run(cases: u64, check: fn(&mut Dice)) {
    let rounds = std::env::var("ROBUSTNESS_ROUNDS").map_or(1, |text| text.parse().unwrap());
    let mut bytes = [0; CASE_BYTES];
    for seed in 0..cases * rounds {
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        let outcome = std::panic::catch_unwind(|| check(&mut Dice::new(&bytes)));
        assert!(outcome.is_ok(), "seed {seed} fails");
    }
}

macro_rules! properties {
    ($($file:ident::$name:ident: $cases:literal,)*) => {$(
        mod $name {
            #[test]
            fn fixed() {
                super::run($cases, super::properties::$file::$name::<curveride::I16F16>);
            }

            #[test]
            fn float() {
                super::run($cases, super::properties::$file::$name::<f32>);
            }
        }
    )*};
}

properties! {
    numbers::arithmetic: 20_000,
    numbers::curves: 10_000,
    building::paths_and_bakes: 3_000,
    building::misled_baker: 2_000,
    moving::queries: 2_000,
    moving::followers: 2_000,
    moving::timelines: 2_000,
    moving::dives: 5_000,
    routes::placements: 2_000,
    routes::chains: 1_000,
    routes::networks: 1_000,
    riding::steering: 2_000,
    riding::waves: 1_000,
    riding::timeline_events: 2_000,
    riding::trails: 5_000,
    loading::loads: 5_000,
    loading::loaded_routes: 3_000,
    terrain::ground: 3_000,
    terrain::loaded_ground: 3_000,
}

#[test]
#[should_panic = "overflow"]
#[cfg(debug_assertions)]
fn overflow_checks_are_on() {
    keep(std::hint::black_box(i32::MAX) + 1);
}

#[test]
fn the_largest_speed_goes_round_the_shortest_loop() {
    // Out by 1/65,536 and back. The largest speed is odd, so each step changes ends.
    let posts = [(I16F16::ZERO, I16F16::ZERO), (I16F16::DELTA, I16F16::ZERO)];
    let path = Path::<I16F16, 2>::from_segments(Spline::new(SplineKind::Polyline, &posts).closed());
    let track: TrackBuf<I16F16, 2> = path.unwrap().bake().unwrap();
    assert_eq!(track.length().to_bits(), 2);
    for mode in [Mode::Loop, Mode::PingPong, Mode::Repeat] {
        for speed in [I16F16::MAX, -I16F16::MAX] {
            let mut follower = Follower::new(speed, mode);
            let step = follower.step(&track);
            assert_eq!(step.pose.position.x, I16F16::DELTA);
            assert_eq!(step.waypoints(&track).take(1_000).count(), 1_000);
            assert_eq!(follower.skip(&track, u32::MAX).pose.position.x, I16F16::ZERO);
        }
    }
}

/// The properties leave out arcs of many turns, which are the slowest thing to refuse.
#[test]
fn the_longest_arc_is_refused() {
    let mut path = Path::<I16F16, 1>::new((10, 0));
    let refusal = path.arc_around((0, 0), I16F16::from_num(-32_767));
    assert_eq!(refusal, Err(PathError::Full { needed: 8 * 32_767 }));
    assert!(path.segments().is_empty());
}
