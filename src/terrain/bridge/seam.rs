//! One end of a piece, and the first control points of a bridge that goes on from it.

use crate::geom::{Direction, Point, Polar};
use crate::num::int::one_third;
use crate::num::{Float, NoOverflow, Q15, RAW_ONE, Reciprocal};
use crate::terrain::error::BridgeError;

/// The shortest handle, raw. Rounding turns it by under 0.08 degrees.
const MIN_HANDLE: i32 = 512;
/// From this size of handle on, raw, rounding changes a curvature by far less than 1/10,000 a pixel.
const FINE_HANDLE: u32 = RAW_ONE as u32;
/// How far back a direction may lean and count as upright: 0.01 degrees.
const UPRIGHT: Q15 = Q15::from_bits(6);
/// Two thirds of one over this raw length, 1/12,288 a pixel, is a difference in curvature that is always allowed.
const SLIGHT_RADIUS: u32 = 8_192 * RAW_ONE as u32;
/// How far off a line, raw, rounding may put a control point that is meant to be on it.
const STRAIGHT: u64 = 16;

/// The end of a piece that faces a gap.
pub(super) struct Seam {
    /// From the seam to the next three control points of the piece.
    back: [Point; 3],
    /// 1 if the gap is to the right, and -1 if to the left.
    facing: i32,
    /// From the nearest other control point to the seam, and its length.
    handle: Point,
    length: u32,
    /// The way into the gap.
    unit: Direction,
}

/// Two more control points of a bridge, each from the one before.
#[derive(Clone, Copy)]
pub(super) struct Controls {
    pub first: Point,
    pub second: Point,
}

impl Seam {
    /// The points must be compact.
    pub(super) fn leaving(&[from, control1, control2, to]: &[Point; 4]) -> Self {
        Self::new(&[to, control2, control1, from], 1)
    }

    /// The points must be compact.
    pub(super) fn arriving(points: &[Point; 4]) -> Self {
        Self::new(points, -1)
    }

    #[inline(never)]
    fn new(&[seam, nearest, second, far]: &[Point; 4], facing: i32) -> Self {
        let back = [nearest - seam, second - seam, far - seam];
        let handle = -back.into_iter().find(|&offset| offset != Point::ZERO).unwrap_or_default();
        let Polar { length, mut unit } = Polar::of(handle);
        if (-UPRIGHT..Q15::ZERO).contains(&unit.x.times(facing)) {
            unit.x = Q15::ZERO;
        }
        Self { back, facing, handle, length, unit }
    }

    #[inline(never)]
    fn along(&self, length: i32) -> Point {
        self.unit * length
    }

    /// A third of the way over a gap, but no more than half of it in x, so that two such handles never double back.
    fn reach(&self, gap: Point) -> Result<i32, BridgeError> {
        if self.handle == Point::ZERO {
            return Err(BridgeError::NoSlope);
        }
        if self.unit.x.times(self.facing) < Q15::ZERO {
            return Err(BridgeError::DoublesBack);
        }
        let third = 2 * one_third((Polar::of(gap).length / 2) as i32);
        if self.along(third).x.abs() < gap.x / 2 {
            return Ok(third);
        }
        let twice_x = self.unit.x.abs().to::<16>().times(2);
        Ok(Reciprocal::of(twice_x.to_bits() as u32).ratio(gap.x).to_bits().min(third) - 1)
    }

    /// The handle of one cubic that keeps the slope.
    pub(super) fn matching_slope(&self, gap: Point) -> Result<Point, BridgeError> {
        let reach = self.reach(gap)?;
        if reach < MIN_HANDLE { Err(BridgeError::TooNarrow) } else { Ok(self.along(reach)) }
    }

    /// The controls of the first of three cubics, which keep the slope and the curvature. They are shortened until they turn
    /// gently, go forward, and leave half of the gap to the other side.
    pub(super) fn matching_curvature(&self, gap: Point) -> Result<Controls, BridgeError> {
        // At one curvature, the second control point is off the tangent in proportion to the square of the handle.
        let per_length = Float::from(Reciprocal::of(self.length));
        let own_aside = Float::from_int(self.bend()?).times(per_length);
        let (mut reach, mut refusal) = (one_third(self.reach(gap)?), BridgeError::TooNarrow);
        while reach >= MIN_HANDLE {
            let ratio = Float::from_int(reach.into()).times(per_length);
            let aside = own_aside.times(ratio).times(ratio);
            if aside.share(Q15::ONE).unsigned_abs() <= reach as u32 / 2 {
                let (first, normal) = (self.along(reach), self.unit.quarter_turned());
                let offset = Point::new(aside.share(normal.x), aside.share(normal.y));
                let second = first.plus(offset);
                let (first_x, second_x) = (first.x * self.facing, second.x * self.facing);
                if second_x < 0 {
                    refusal = BridgeError::DoublesBack;
                } else if first_x + 2 * second_x <= gap.x / 2 {
                    let is_close = is_close(aside, normal, offset, reach);
                    return is_close.then_some(Controls { first, second }).ok_or(refusal);
                }
            }
            reach -= reach / 4;
        }
        Err(refusal)
    }

    /// How far the second control point is to the side of the handle, times the handle's length.
    fn bend(&self) -> Result<i64, BridgeError> {
        let [nearest, second, far] = self.back;
        if nearest != Point::ZERO {
            return Ok(self.handle.cross(second));
        }
        let is_straight =
            self.handle.cross(far).unsigned_abs() <= STRAIGHT * u64::from(self.length);
        if is_straight { Ok(0) } else { Err(BridgeError::InfiniteCurvature) }
    }
}

/// Whether `offset`, which is `aside` along `normal` and rounded, keeps the curvature within 1%, or 1/10,000 a pixel.
fn is_close(aside: Float, normal: Direction, offset: Point, reach: i32) -> bool {
    /// From this size on, raw, rounding is under 0.8% of an offset.
    const AMPLE: u32 = 96;
    if offset.max_norm() >= AMPLE {
        return true;
    }
    // The curvature is 2/3 of `aside / reach²`.
    let wanted: Q15 = aside.to();
    let error = normal.x.times(offset.x) + normal.y.times(offset.y) - wanted;
    let absolute = (reach.min(0xffff) as u32).pow(2) / (SLIGHT_RADIUS / Q15::ONE.to_bits() as u32);
    error.abs() <= wanted.abs().div_floor_by::<128>().max(Q15::from_bits(absolute as i32))
}

/// Whether two cubics of a bridge, which share the middle point, agree in curvature there after rounding. Their handles are
/// equal but for that rounding.
#[inline(always)]
pub(super) fn keeps_curvature([a, b, joint, c, d]: [Point; 5]) -> bool {
    (joint - b).max_norm() >= FINE_HANDLE || curvatures_agree([a, b, joint, c, d])
}

/// For handles under [`FINE_HANDLE`].
#[cold]
fn curvatures_agree([a, b, joint, c, d]: [Point; 5]) -> bool {
    /// Below this, raw, rounding a handle's length changes the curvature by over 0.5%.
    const SHORTEST: u64 = 1_024;
    let (before, after) = (joint - b, c - joint);
    let (leaving, arriving) = ((b - a).cross(before), after.cross(d - c));
    let handle = u64::from(Polar::of(before).length);
    // The curvature is 2/3 of each of those cross products over `handle³`.
    let allowed = (leaving.unsigned_abs() / 256)
        .max(handle.times(handle).times(handle) / u64::from(SLIGHT_RADIUS));
    handle >= SHORTEST && leaving.abs_diff(arriving) <= allowed
}
