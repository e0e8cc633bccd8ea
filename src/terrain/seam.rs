//! One end of a piece, and the first control points of a bridge that goes on from it.

use super::BridgeError;
use super::shape::is_line;
use crate::num::Point;
use crate::num::int::{div_round, mul_wide, round_shift, saturate};
use crate::num::polar::{Polar, Q15_ONE};

/// The shortest handle, raw. Rounding turns it by under 0.08 degrees.
const MIN_HANDLE: i32 = 512;
/// How far back a Q15 direction may lean and count as upright: 0.01 degrees.
const UPRIGHT: i32 = 6;
/// How far off a line, raw, rounding may put a control point that is meant to be on it.
const STRAIGHT: u64 = 16;
/// Extra fraction bits of a *fine* number, over a raw one's.
const FINE_BITS: u32 = 8;

/// The end of a piece that faces a gap.
pub(super) struct Seam {
    /// The piece's control points, from the seam back.
    points: [Point; 4],
    /// 1 if the gap is to the right, and -1 if to the left.
    facing: i32,
    /// From the nearest other control point to the seam, and its length.
    handle: Point,
    length: u32,
    /// The way into the gap, in Q15.
    unit: Point,
}

/// Two more control points of a bridge, each from the one before.
#[derive(Clone, Copy)]
pub(super) struct Legs {
    pub first: Point,
    pub second: Point,
}

impl Seam {
    pub(super) fn leaving([from, control1, control2, to]: [Point; 4]) -> Result<Self, BridgeError> {
        Self::new([to, control2, control1, from], 1)
    }

    pub(super) fn arriving(points: [Point; 4]) -> Result<Self, BridgeError> {
        Self::new(points, -1)
    }

    fn new(points: [Point; 4], facing: i32) -> Result<Self, BridgeError> {
        let nearest =
            points.iter().find(|&&point| point != points[0]).ok_or(BridgeError::NoSlope)?;
        let handle = points[0] - *nearest;
        let Polar { length, mut unit } = Polar::of(handle);
        match unit.x * facing {
            ..=-1 if unit.x.abs() > UPRIGHT => return Err(BridgeError::DoublesBack),
            ..=-1 => unit.x = 0,
            _ => {}
        }
        Ok(Self { points, facing, handle, length, unit })
    }

    fn along(&self, length: i32) -> Point {
        self.unit.map(|part| round_shift(mul_wide(part, length), 15) as i32)
    }

    /// A third of the way over a gap, but no more than half of it in x, so that two such handles never double back.
    fn reach(&self, gap: Point) -> i32 {
        let third = (Polar::of(gap).length / 3) as i32;
        if self.along(third).x.abs() <= gap.x / 2 {
            return third;
        }
        saturate(div_round(mul_wide(gap.x / 2, Q15_ONE), self.unit.x.unsigned_abs()))
    }

    /// The handle of one cubic that keeps the slope.
    pub(super) fn matching_slope(&self, gap: Point) -> Result<Point, BridgeError> {
        let reach = self.reach(gap);
        if reach < MIN_HANDLE { Err(BridgeError::TooNarrow) } else { Ok(self.along(reach)) }
    }

    /// The legs of the first of three cubics, which keep the slope and the curvature. They are shortened until they turn
    /// gently, go forward, and leave half of the gap to the other side.
    pub(super) fn matching_curvature(&self, gap: Point) -> Result<Legs, BridgeError> {
        let bend = self.bend()?;
        let mut reach = self.reach(gap) / 3;
        let mut refusal = BridgeError::TooNarrow;
        while reach >= MIN_HANDLE {
            if let Some(aside) = self.aside(bend, reach) {
                let first = self.along(reach);
                let normal = self.unit.quarter_turned();
                let offset =
                    normal.map(|part| round_shift(aside * i64::from(part), 15 + FINE_BITS) as i32);
                let second = first + offset;
                let forward = |leg: Point| i64::from(leg.x) * i64::from(self.facing);
                if forward(second) < 0 {
                    refusal = BridgeError::DoublesBack;
                } else if 2 * (forward(first) + 2 * forward(second)) <= i64::from(gap.x) {
                    let error = (normal.dot(offset) >> (15 - FINE_BITS)).abs_diff(aside);
                    return is_close(error, aside, reach)
                        .then_some(Legs { first, second })
                        .ok_or(refusal);
                }
            }
            reach -= reach / 4;
        }
        Err(refusal)
    }

    /// How far the second control point is to the side of the handle, times the handle's length.
    fn bend(&self) -> Result<i64, BridgeError> {
        let [seam, nearest, second, far] = self.points;
        if nearest != seam {
            return Ok(self.handle.cross(second - seam));
        }
        let is_straight = is_line(&self.points)
            || self.handle.cross(far - seam).unsigned_abs() <= STRAIGHT * u64::from(self.length);
        if is_straight { Ok(0) } else { Err(BridgeError::InfiniteCurvature) }
    }

    /// The fine distance to the side for a handle of length `reach`, if it is under half of that. Equal curvatures have it in
    /// proportion to the handle's square.
    fn aside(&self, bend: i64, reach: i32) -> Option<i64> {
        let over_length = |value: i64| div_round(value, self.length);
        let own = match bend.checked_mul(1 << FINE_BITS) {
            Some(fine) => over_length(fine),
            None => over_length(bend).checked_mul(1 << FINE_BITS)?,
        };
        let scaled = |value: i64| value.checked_mul(reach.into()).map(over_length);
        scaled(scaled(own)?)
            .filter(|aside| aside.unsigned_abs() <= (reach as u64) << (FINE_BITS - 1))
    }
}

/// Whether a fine `error` in `aside` keeps the curvature within 1%, or 1/10,000 a pixel, with room to spare.
fn is_close(error: u64, aside: i64, reach: i32) -> bool {
    // The curvature is 2/3 of aside / reach², which makes this shift 1/12,288 a pixel.
    const ABSOLUTE_SHIFT: u32 = 16 + 13 - FINE_BITS;
    error <= (aside.unsigned_abs() / 128).max(mul_wide(reach, reach) as u64 >> ABSOLUTE_SHIFT)
}
