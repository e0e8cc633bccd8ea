//! Baking a cubic in place.

use crate::report::Row;
use crate::route::{self, ARCH, Cubic};
use crate::stopwatch::time;
use curveride::{I16F16, Path, TrackBuf};

pub const ROWS: &[Row] = &[
    Row::at_most("bake-arch", 36_000, || time_bake(ARCH)),
    Row::at_most("bake-random", 122_500, mean_random_bake),
    Row::new("bake-random-worst", || random_bakes().max().unwrap_or(0)),
];

const RANDOM_CUBICS: u32 = 200;

#[inline(never)]
fn bake(path: &Path<I16F16, 1>, buffer: &mut TrackBuf<I16F16, 64>) {
    path.bake_into(buffer).expect("an on-screen cubic bakes");
}

fn time_bake(cubic: Cubic) -> u32 {
    let (path, mut buffer) = (route::path(&[cubic]), TrackBuf::new());
    time(|| bake(&path, &mut buffer))
}

pub fn mean_random_bake() -> u32 {
    random_bakes().sum::<u32>().div_ceil(RANDOM_CUBICS)
}

/// The cycles for each of some cubics whose four points are anywhere on the screen.
fn random_bakes() -> impl Iterator<Item = u32> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..RANDOM_CUBICS)
        .map(move |_| time_bake([(); 4].map(|()| (random.i32(0..240), random.i32(0..160)))))
}
