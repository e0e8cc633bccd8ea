//! The shapes that the rows share, in pixels.

use curveride::{CubicBezier, I16F16, Path};

/// The control points of a cubic Bézier.
pub type Cubic = [(i32, i32); 4];

/// A smooth, closed figure of eight that fills the screen.
pub const ROUTE: [Cubic; 6] = [
    [(20, 80), (20, 30), (60, 12), (90, 40)],
    [(90, 40), (120, 68), (125, 98), (155, 124)],
    [(155, 124), (185, 150), (222, 125), (222, 80)],
    [(222, 80), (222, 40), (188, 10), (158, 36)],
    [(158, 36), (128, 62), (112, 104), (84, 126)],
    [(84, 126), (56, 148), (20, 125), (20, 80)],
];

pub const ARCH: Cubic = [(0, 200), (100, 100), (300, 100), (400, 200)];

pub fn curve([from, control1, control2, to]: Cubic) -> CubicBezier<I16F16> {
    CubicBezier::new(from, control1, control2, to)
}

pub fn path<const N: usize>(cubics: &[Cubic; N]) -> Path<I16F16, N> {
    Path::from_segments(cubics.map(|cubic| curve(cubic).into())).expect("the cubics join")
}
