#![deny(deprecated)]

use curveride::Track;
use curveride_macros::include_track;

static NO_FILE: Track<'static, f32> = include_track!("gone.svg", "arch");
static NAME: Track<'static, f32> = include_track!("routes.svg", "ark");
static NUMBER: Track<'static, f32> = include_track!("routes.svg", 3);
static WHICH: Track<'static, f32> = include_track!("routes.svg");
static UNQUOTED: Track<'static, f32> = include_track!("routes.svg", arch);
static TOO_LONG: Track<'static, f32> = include_track!("routes.svg", "arch", scale = 80);
static WARNING: Track<'static, f32> = include_track!("cut-short.svg", "slip");

fn main() {}
