use curveride::terrain::Ground;
use curveride_macros::ground;

static OVERHANG: Ground<'static, f32> = ground!("M 0 0 H 50 L 40 20 H 90", smooth = heights);
static CURVED: Ground<'static, f32> = ground!("M 0 0 Q 50 50 100 0", smooth = heights);
static TRACK: curveride::Track<'static, f32> = curveride_macros::track!("M 0 0 H 9", smooth = heights);

fn main() {}
