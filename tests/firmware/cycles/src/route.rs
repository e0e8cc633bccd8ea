//! The shapes that the rows share, in pixels.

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
