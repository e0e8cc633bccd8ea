//! Pins the bits of every result to `MOTION_VERSION`. `cargo xtask targets` holds other machines to the same hashes.

mod scenario;

use curveride::{I16F16, MOTION_VERSION};
use scenario::{Number, areas};

fn hash_lines<S: Number>() -> impl Iterator<Item = String> {
    areas::<S>().iter().map(|area| format!("{} {} {:08x}", area.name, S::NAME, area.hash()))
}

#[test]
fn every_area_gives_its_pinned_hash() {
    let found: Vec<String> = std::iter::once(format!("MOTION_VERSION {MOTION_VERSION}"))
        .chain(hash_lines::<I16F16>())
        .chain(hash_lines::<f32>())
        .collect();
    let pinned: Vec<&str> = include_str!("scenario/hashes.txt").lines().collect();
    let changed: Vec<&String> =
        found.iter().filter(|line| !pinned.contains(&line.as_str())).collect();
    assert!(
        found == pinned,
        "these differ from tests/scenario/hashes.txt: {changed:#?}\n\
         If that is meant, raise MOTION_VERSION and run `cargo xtask pin`."
    );
}

/// Overflow checks are on here, which the link test cannot cover. `ROBUSTNESS_ROUNDS=10` tries ten times as many seeds.
fn run_on_wild_inputs<S: Number>() {
    let rounds: u32 = std::env::var("ROBUSTNESS_ROUNDS").map_or(1, |text| text.parse().unwrap());
    for area in areas::<S>() {
        for seed in 0..400 * rounds {
            let outcome = std::panic::catch_unwind(|| area.run([(seed, true)].into_iter()));
            assert!(outcome.is_ok(), "{} panicked in {} with seed {seed}", area.name, S::NAME);
        }
    }
}

#[test]
fn no_operation_panics_on_wild_inputs_in_fixed_point() {
    run_on_wild_inputs::<I16F16>();
}

#[test]
fn no_operation_panics_on_wild_inputs_in_floats() {
    run_on_wild_inputs::<f32>();
}
