use curveride::terrain::Ground;
use curveride_macros::ground;

static OVERHANG: Ground<'static, f32> = ground!("M 0 0 H 50 C 150 0 0 50 100 50");
static OVERLAP: Ground<'static, f32> = ground!("M 0 0 H 50 M 40 20 H 90");
static CLOSED: Ground<'static, f32> = ground!("M 0 0 H 50 V 50 Z");
static CURVED: Ground<'static, f32> = ground!("M 0 0 Q 50 50 100 0", smooth = heights);
static TRACK: curveride::Track<'static, f32> = curveride_macros::track!("M 0 0 H 9", smooth = heights);

fn main() {}
