//! Smooth ground through a list of heights, by Steffen's monotone interpolation.

use crate::geom::{IntoVec2, Point, Vec2};
use crate::num::Scalar;
use crate::num::int::{div_round, mul_wide, saturate};
use crate::path::{Fault, RawSegment, Segment};

/// A piece from each point `(x, height)` to the next, with no kink and no overshoot: each stays between its two heights.
///
/// The points go from left to right. Two with the same x make a wall.
///
/// ```
/// use curveride::terrain::{GroundBuf, through};
///
/// let mut step = GroundBuf::<f32, 4>::new();
/// step.append(through(&[(0, 0), (100, 0), (200, 0), (300, 90), (400, 90)]))?;
/// assert_eq!(step.ground().height(190.0), Some(0.0));
/// # Ok::<(), curveride::terrain::GroundError>(())
/// ```
pub fn through<S: Scalar, P: Copy + IntoVec2<S>>(
    points: &[P],
) -> impl ExactSizeIterator<Item = Segment<S>> + Clone {
    (1..points.len()).map(move |index| {
        let point = |index: usize| points.get(index).map(|&point| point.into());
        let ends = [index - 1, index].map(|index| point(index).unwrap_or(Vec2::ZERO));
        let neighbour = |index: usize| point(index).map(Vec2::to_raw);
        let (before, after) = (neighbour(index.wrapping_sub(2)), neighbour(index + 1));
        piece(before, ends[0].to_raw(), ends[1].to_raw(), after)
            .with_fault(Fault::of(&ends))
            .typed()
    })
}

fn piece(before: Option<Point>, from: Point, to: Point, after: Option<Point>) -> RawSegment {
    let chord = to - from;
    if chord.x <= 0 {
        return RawSegment::line(from, to);
    }
    let run = chord.x / 3;
    let rise_along = |chord: Point| saturate(div_round(mul_wide(chord.y, run), chord.x as u32));
    // The slope from neighbour to neighbour, held to twice that of either chord, and flat at a peak or a trough.
    let handle = |other: Option<Point>| {
        let rise = match other.filter(|other| other.x > 0) {
            None => rise_along(chord),
            Some(other) if other.y.signum() != chord.y.signum() => 0,
            Some(other) => {
                let limit = |chord: Point| rise_along(chord).saturating_abs().saturating_mul(2);
                let overall = rise_along(chord.zip(other, i32::midpoint)).saturating_abs();
                overall.min(limit(chord)).min(limit(other)) * chord.y.signum()
            }
        };
        Point::new(run, rise)
    };
    let (leaving, arriving) = (handle(before.map(|at| from - at)), handle(after.map(|at| at - to)));
    RawSegment::cubic([from, from + leaving, to - arriving, to])
}
