use curveride::Track;
use curveride_macros::track;

const WIDTH: i32 = 240;

static NOTHING: Track<'static, f32> = track!(42);
static BAD_DATA: Track<'static, f32> = track!("M 0 0 L 5 5 L 10 x");
static TWO_PATHS: Track<'static, f32> = track!("M 0 0 H 5 M 0 5 H 5");
static NO_LENGTH: Track<'static, f32> = track!([(5, 5)]);
static TOO_FAR: Track<'static, f32> = track!("M 0 0 H 100000");
static CONSTANT: Track<'static, f32> = track!([(0, 0), (WIDTH, 0)]);
static TRIPLE: Track<'static, f32> = track!([(0, 0), (1, 2, 3)]);
static KIND: Track<'static, f32> = track!([(0, 0), (5, 0)], smooth = wobbly);
static CURVED: Track<'static, f32> = track!("M 0 0 Q 5 5 9 0", smooth = uniform);
static OPTION: Track<'static, f32> = track!("M 0 0 H 5", closed);
static TWICE: Track<'static, f32> = track!("M 0 0 H 5", scale = 2, scale = 3);
static TOLERANCE: Track<'static, f32> = track!("M 0 0 H 5", scale = 2, tolerance = 0);

fn main() {
    let _ = WIDTH;
}
