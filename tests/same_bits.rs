//! Pins the bits of every result to `MOTION_VERSION`. `cargo xtask targets` holds other machines to the same hashes.

mod scenario;

use curveride::__private::{to_words, track};
use curveride::{I16F16, MOTION_VERSION, Path, PathError, Track};
use scenario::{Number, areas, stock};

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

/// An open path with a corner, a closed one, one that turns back on itself, and a short line.
fn stock_paths() -> Result<[Path<f32, 3>; 4], PathError> {
    let mut paths = [(10.5, 140.25), (60.0, 40.0), (200.0, 20.0), (-3.0, 7.0)].map(Path::new);
    let [open, closed, turning, short] = &mut paths;
    open.cubic_to((40, 150), (90, 100), (130.3, 90.7))?;
    open.line_to((130, 10))?;
    closed.cubic_to((150, 20), (210, 60), (190, 120))?;
    closed.line_to((70, 130))?;
    closed.close()?;
    turning.cubic_to((200, 20), (120, 70), (150, 50))?;
    short.line_to((-1.5, 9.25))?;
    Ok(paths)
}

fn as_source(track: Track<f32>) -> String {
    let hex =
        |words: &[u32]| words.iter().map(|it| format!("{it:#x}")).collect::<Vec<_>>().join(", ");
    let (ending, pieces) = to_words(track);
    let pieces: String = pieces.map(|it| format!("        piece([{}]),\n", hex(&it))).collect();
    format!("    ([{}], &[\n{pieces}    ]),\n", hex(&ending))
}

#[test]
fn the_stock_tracks_are_what_the_bake_gives() {
    let baked = stock_paths().unwrap().map(|path| as_source(path.bake::<16>().unwrap().track()));
    let stocked = stock::TRACKS.map(|(ending, pieces)| as_source(track(ending, pieces)));
    assert!(baked == stocked, "tests/scenario/stock.rs should have\n{}", baked.concat());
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
