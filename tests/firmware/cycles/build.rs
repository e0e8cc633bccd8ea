//! Bakes the rows' ROM tracks into the statics that `track!` would give, from the points in `route.rs`.
//! Also draws the body's levels, and gives `bake-in-iwram` its linker script.

#[expect(dead_code, reason = "only the route is baked here")]
#[path = "src/route.rs"]
mod route;

use curveride::{__private, I16F16, Path, TrackBuf};
use std::{env, error::Error, fs};

const LONG_TRACK_PIECES: usize = 128;

type Baked = TrackBuf<I16F16, LONG_TRACK_PIECES>;

fn main() -> Result<(), Box<dyn Error>> {
    let statics = declare("TRACK", &route::path(&route::ROUTE).bake()?)
        + &declare("LONG_TRACK", &long_track()?);
    fs::write(env::var("OUT_DIR")? + "/tracks.rs", statics)?;
    fs::write(env::var("OUT_DIR")? + "/levels.rs", level("LEVEL", 10) + &level("LONG_LEVEL", 40))?;
    println!("cargo::rerun-if-changed=src/route.rs");
    if env::var("TARGET")?.starts_with("thumbv4t") {
        let script = env::var("CARGO_MANIFEST_DIR")? + "/bake-in-iwram.ld";
        println!("cargo::rustc-link-arg-bin=bake-in-iwram=-T{script}");
        println!("cargo::rerun-if-changed={script}");
    }
    Ok(())
}

/// Ground of this many stretches, each 800 px of hills and a loop.
fn level(name: &str, stretches: usize) -> String {
    let stretch = " c 70 0 90 -24 160 -24 s 90 44 160 44 h 40 c 60 0 84 -34 84 -62 a 46 46 0 0 0 -92 0 \
        c 0 28 24 62 84 62 h 44 c 70 0 90 -30 160 -30 s 90 10 160 10";
    let data = stretch.repeat(stretches);
    format!("static {name}: Ground<I16F16> = curveride_macros::ground!(\"M 0 200{data}\");\n")
}

/// Laps of the route for as long as they fit, then lines, to fill the buffer exactly.
fn long_track() -> Result<Baked, Box<dyn Error>> {
    let mut path = Path::<I16F16, LONG_TRACK_PIECES>::new(route::ROUTE[0][0]);
    for cubic in route::ROUTE.into_iter().cycle() {
        let mut longer = path.clone();
        longer.push(route::curve(cubic))?;
        if longer.bake::<LONG_TRACK_PIECES>().is_err() {
            break;
        }
        path = longer;
    }
    for _ in path.bake_into(&mut Baked::new())?.piece_count()..LONG_TRACK_PIECES {
        path.line_to(path.end() + (16, 0).into())?;
    }
    Ok(path.bake()?)
}

fn declare(name: &str, baked: &Baked) -> String {
    let (head, pieces) = __private::to_words(baked.track());
    let pieces: String =
        pieces.map(|words| format!("curveride::__private::piece({words:?}),")).collect();
    format!(
        "pub static {name}: Track<I16F16> = curveride::__private::track({head:?}, &[{pieces}]);\n"
    )
}
