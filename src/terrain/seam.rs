//! One end of a piece, and the first control points of a bridge that goes on from it.

use super::BridgeError;
use super::ramp::{Reciprocal, shifted};
use super::shape::{one_third, size};
use crate::geom::Point;
use crate::geom::polar::Polar;
use crate::num::int::{headroom, mul_q16};

/// The shortest handle, raw. Rounding turns it by under 0.08 degrees.
const MIN_HANDLE: i32 = 512;
/// From this size of handle on, raw, rounding changes a curvature by far less than 1/10,000 a pixel.
const FINE_HANDLE: u32 = 1 << 16;
/// How far back a Q15 direction may lean and count as upright: 0.01 degrees.
const UPRIGHT: i32 = 6;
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
        if (-UPRIGHT..0).contains(&(unit.x * facing)) {
            unit.x = 0;
        }
        Self { back, facing, handle, length, unit }
    }

    #[inline(never)]
    fn along(&self, length: i32) -> Point {
        self.unit.map(|part| times_q15(length, part))
    }

    /// A third of the way over a gap, but no more than half of it in x, so that two such handles never double back.
    fn reach(&self, gap: Point) -> Result<i32, BridgeError> {
        if self.handle == Point::ZERO {
            return Err(BridgeError::NoSlope);
        }
        if self.unit.x * self.facing < 0 {
            return Err(BridgeError::DoublesBack);
        }
        let third = one_third((Polar::of(gap).length >> 1) as i32) << 1;
        if self.along(third).x.abs() < gap.x / 2 {
            return Ok(third);
        }
        Ok(Reciprocal::of(self.unit.x.unsigned_abs() << 2).ratio(gap.x).min(third) - 1)
    }

    /// The handle of one cubic that keeps the slope.
    pub(super) fn matching_slope(&self, gap: Point) -> Result<Point, BridgeError> {
        let reach = self.reach(gap)?;
        if reach < MIN_HANDLE { Err(BridgeError::TooNarrow) } else { Ok(self.along(reach)) }
    }

    /// The legs of the first of three cubics, which keep the slope and the curvature. They are shortened until they turn
    /// gently, go forward, and leave half of the gap to the other side.
    pub(super) fn matching_curvature(&self, gap: Point) -> Result<Legs, BridgeError> {
        // Equal curvatures have the second control point to the side in proportion to the handle's square.
        let per_length = Reciprocal::of(self.length);
        let bend = Wide::new(self.bend()?).over(per_length).over(per_length).over(per_length);
        let (mut reach, mut refusal) = (one_third(self.reach(gap)?), BridgeError::TooNarrow);
        while reach >= MIN_HANDLE {
            let aside = bend.times(reach).times(reach);
            if aside.rounded(0).unsigned_abs() <= reach as u32 / 2 {
                let (first, normal) = (self.along(reach), self.unit.quarter_turned());
                let offset = normal
                    .map(|part| Wide { digits: times_q15(aside.digits, part), ..aside }.rounded(0));
                let second = first.zip(offset, i32::wrapping_add);
                let (first_x, second_x) = (first.x * self.facing, second.x * self.facing);
                if second_x < 0 {
                    refusal = BridgeError::DoublesBack;
                } else if first_x + 2 * second_x <= gap.x / 2 {
                    let is_close = is_close(aside, normal, offset, reach);
                    return is_close.then_some(Legs { first, second }).ok_or(refusal);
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

/// `value` times a Q15 number of -1 to 1, rounded to nearest.
#[inline(always)]
fn times_q15(value: i32, factor: i32) -> i32 {
    ((value >> 15) * factor).wrapping_add(((value & 0x7fff) * factor + 0x4000) >> 15)
}

/// `digits * 2^exponent`, good to about 12 bits after the few steps that a curvature takes.
#[derive(Clone, Copy)]
struct Wide {
    digits: i32,
    exponent: i32,
}

impl Wide {
    fn new(value: i64) -> Self {
        let size = value.unsigned_abs();
        let (high, low) = ((size >> 32) as u32, size as u32);
        let spare = if high == 0 { 32 + headroom(low) } else { headroom(high) };
        let digits = (size.wrapping_shl(spare) >> 34) as i32;
        Self { digits: if value < 0 { -digits } else { digits }, exponent: 34 - spare as i32 }
    }

    fn over(self, Reciprocal { mantissa, shift }: Reciprocal) -> Self {
        Self { digits: mul_q16(self.digits, mantissa), exponent: self.exponent + shift as i32 - 31 }
    }

    /// For a `factor` over 0.
    #[inline(never)]
    fn times(self, factor: i32) -> Self {
        let spare = headroom(factor as u32);
        let top = (factor as u32).wrapping_shl(spare) >> 16;
        Self { digits: mul_q16(self.digits, top), exponent: self.exponent + 32 - spare as i32 }
    }

    /// With this many fraction bits, saturating.
    #[inline(never)]
    fn rounded(self, bits: i32) -> i32 {
        shifted(self.digits, self.exponent + bits)
    }
}

/// Whether `offset`, which is `aside` along `normal` and rounded, keeps the curvature within 1%, or 1/10,000 a pixel.
fn is_close(aside: Wide, normal: Point, offset: Point, reach: i32) -> bool {
    /// From this size on, raw, rounding is under 0.8% of an offset.
    const AMPLE: u32 = 96;
    /// The curvature is 2/3 of aside / reach², which makes this shift 1/12,288 a pixel.
    const ABSOLUTE_SHIFT: u32 = 16 + 13 - 15;
    if size(offset) >= AMPLE {
        return true;
    }
    let wanted = aside.rounded(15);
    let error = (normal.x * offset.x + normal.y * offset.y).abs_diff(wanted);
    error <= (wanted.unsigned_abs() / 128).max((reach.min(0xffff) as u32).pow(2) >> ABSOLUTE_SHIFT)
}

/// Whether two cubics of a bridge, which share the middle point, agree in curvature there after rounding. Their handles are
/// equal but for that rounding.
#[inline(always)]
pub(super) fn keeps_curvature([a, b, joint, c, d]: [Point; 5]) -> bool {
    size(joint - b) >= FINE_HANDLE || curvatures_agree([a, b, joint, c, d])
}

/// For handles under [`FINE_HANDLE`].
#[cold]
fn curvatures_agree([a, b, joint, c, d]: [Point; 5]) -> bool {
    /// Below this, raw, rounding a handle's length changes the curvature by over 0.5%.
    const SHORTEST: u64 = 1_024;
    /// The curvature is 2/3 of bend / handle³, which makes this shift 1/12,288 a pixel.
    const ABSOLUTE_SHIFT: u32 = 16 + 13;
    let (before, after) = (joint - b, c - joint);
    let (leaving, arriving) = ((b - a).cross(before), after.cross(d - c));
    let handle = u64::from(Polar::of(before).length);
    let allowed = (leaving.unsigned_abs() / 256).max(handle.wrapping_pow(3) >> ABSOLUTE_SHIFT);
    handle >= SHORTEST && leaving.abs_diff(arriving) <= allowed
}
