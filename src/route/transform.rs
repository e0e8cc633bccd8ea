//! Where a view puts a track's points.

use super::multiplier::Multiplier;
use crate::geom::polar::unit_vector;
use crate::geom::{Angle, Point, RawPose};
use crate::num::int::{round_shift, saturate};
use crate::num::no_overflow::int64;
use crate::num::{Float, NoOverflow, Q30};

/// Offsets are held to this, raw. It is far beyond any coordinate, and sums of such numbers cannot overflow.
pub(crate) const MAX_OFFSET: i64 = 0x100_0000_0000;

/// A rotation and a scale about the track's start: the part of a transform that rounds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Warp {
    /// The cosine and the sine, in Q30.
    pub direction: Point,
    pub scale: Float,
    // The rest follows from those two.
    pub(super) angle: Angle,
    pub(super) is_scaled: bool,
    pub(crate) inverse_scale: Float,
    /// `direction` times the scale's mantissa.
    pub(super) multiplier: Multiplier,
}

impl Warp {
    pub(crate) const NONE: Self = Self {
        direction: Point::new(Q30::ONE.to_bits(), 0),
        scale: Float::ONE,
        angle: Angle::ZERO,
        is_scaled: false,
        inverse_scale: Float::ONE,
        multiplier: Multiplier::new(Point::new(Q30::ONE.to_bits(), 0)),
    };

    pub(crate) fn new(direction: Point, scale: Float) -> Self {
        let (angle, multiplier) =
            (direction.angle(), Multiplier::new(direction * scale.mantissa()));
        let is_scaled = scale != Float::ONE;
        Self { direction, scale, angle, is_scaled, inverse_scale: scale.inverse(), multiplier }
    }

    /// `vector` turned, but not scaled.
    pub(super) fn turn(&self, vector: Point) -> Point {
        let [x, y] =
            complex_product(self.direction, vector).map(|it| saturate(round_shift(it, 30)));
        Point::new(x, y)
    }
}

/// The product of two vectors as complex numbers. `a` is about 1 long, in Q30.
fn complex_product(a: Point, b: Point) -> [i64; 2] {
    let conjugate = Point::new(a.x, a.y.negated());
    [conjugate.dot(b), conjugate.cross(b)]
}

/// From a track's poses to a view's, in this order: step into the lane, warp, swap the axes, flip their signs, offset.
///
/// The steps that round come first, so that a mirror image of any view is exact.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)] // Thumb code reaches small fields in one instruction only if they come first.
pub(crate) struct Transform {
    pub swaps_axes: bool,
    pub is_reversed: bool,
    /// Whether it is neither mirrored, turned by quarters nor reversed.
    pub is_upright: bool,
    /// A heading becomes `heading * handedness + turn`, and the handedness is 1, or -1 in a mirror image.
    pub(super) handedness: i8,
    /// Each is 1 or -1.
    pub signs: [i8; 2],
    pub(super) turn: Angle,
    pub offset: [i64; 2],
    /// How far to the right of the track, in the track's own units and direction.
    pub lane: i32,
    pub warp: Option<Warp>,
}

impl Transform {
    pub(crate) const IDENTITY: Self = Self {
        swaps_axes: false,
        is_reversed: false,
        is_upright: true,
        handedness: 1,
        turn: Angle::ZERO,
        signs: [1; 2],
        offset: [0; 2],
        lane: 0,
        warp: None,
    };

    #[inline(always)]
    pub(crate) const fn is_mirrored(&self) -> bool {
        self.handedness != 1
    }

    /// 1, or -1 if it is reversed.
    #[inline(always)]
    pub(super) const fn way(&self) -> i32 {
        (self.is_reversed as i32).wrapping_neg() | 1
    }

    /// Whether it does anything that is not exact.
    #[inline(always)]
    pub(crate) const fn rounds(&self) -> bool {
        self.lane != 0 || self.warp.is_some()
    }

    /// A length on the track as one on the view.
    #[inline]
    pub(super) fn scaled(&self, length: i32) -> i32 {
        self.warp.as_ref().map_or(length, |warp| warp.scale.of(length))
    }

    /// A length on the view as one on the track.
    #[inline]
    pub(super) fn unscaled(&self, length: i32) -> i32 {
        self.warp.as_ref().map_or(length, |warp| warp.inverse_scale.of(length))
    }

    /// One of the track's vectors, turned and mirrored as the view is, but neither scaled nor reversed.
    pub(super) fn turn_vector(&self, vector: Point) -> Point {
        let vector = self.warp.as_ref().map_or(vector, |warp| warp.turn(vector));
        let signed = |part: i32, sign: i32| if sign < 0 { part.saturating_neg() } else { part };
        self.swapped(vector).zip(self.signs(), signed)
    }

    /// The view's pose for one on a track that starts at `pivot`. A lane lies at right angles to the Q30 `tangent` for its offset.
    pub(super) fn place(
        &self,
        mut pose: RawPose,
        tangent: impl FnOnce(i32) -> Point,
        pivot: Point,
    ) -> RawPose {
        if self.lane != 0 {
            pose.position =
                pose.position + tangent(self.lane).quarter_turned().times_q30(self.lane);
        }
        if let Some(warp) = &self.warp {
            let product = complex_product(warp.multiplier.exact(), pose.position - pivot);
            let [x, y] = product.map(|part| warp.scale.apply_exponent(part));
            pose = RawPose { position: Point::new(x, y), heading: pose.heading + warp.angle };
        }
        self.orient_pose(pose)
    }

    pub(super) fn orient_pose(&self, pose: RawPose) -> RawPose {
        RawPose { position: self.orient(pose.position), heading: self.orient_heading(pose.heading) }
    }

    /// The steps that are exact, saturating.
    pub(super) const fn orient(&self, point: Point) -> Point {
        const fn moved(part: i32, sign: i8, offset: i64) -> i32 {
            let part = part as i64;
            saturate(if sign < 0 { int64::minus(offset, part) } else { int64::plus(offset, part) })
        }
        let Point { x, y } = self.swapped(point);
        Point::new(moved(x, self.signs[0], self.offset[0]), moved(y, self.signs[1], self.offset[1]))
    }

    /// [`orient_pose`](Self::orient_pose) in 32 bits. The result must be in range; the offset need not be.
    #[inline(always)]
    pub(crate) fn orient_in_range(&self, pose: RawPose) -> RawPose {
        self.flip_in_range(RawPose { position: self.swapped(pose.position), ..pose })
    }

    /// The same, if it does not swap the axes.
    #[inline(always)]
    pub(super) fn flip_in_range(&self, RawPose { position, heading }: RawPose) -> RawPose {
        let signs = self.signs();
        let position =
            Point::new(position.x.wrapping_mul(signs.x), position.y.wrapping_mul(signs.y));
        self.offset_in_range(RawPose { position, heading: self.orient_heading(heading) })
    }

    /// The same, if it [is upright](Self::is_upright).
    #[inline(always)]
    pub(crate) fn offset_in_range(&self, pose: RawPose) -> RawPose {
        RawPose { position: pose.position.wrapping_add(self.wrapped_offset()), ..pose }
    }

    #[inline(always)]
    pub(super) const fn wrapped_offset(&self) -> Point {
        Point::new(self.offset[0] as i32, self.offset[1] as i32)
    }

    #[inline(always)]
    pub(super) const fn signs(&self) -> Point {
        Point::new(self.signs[0] as i32, self.signs[1] as i32)
    }

    #[inline(always)]
    const fn swapped(&self, point: Point) -> Point {
        if self.swaps_axes { Point::new(point.y, point.x) } else { point }
    }

    #[inline(always)]
    fn orient_heading(&self, heading: Angle) -> Angle {
        Angle::from_bits(heading.to_bits().wrapping_mul(self.handedness as u16)) + self.turn
    }
}

/// Changes, each made after those before it, and about the origin.
impl Transform {
    pub(crate) const fn translate(&mut self, [x, y]: [i64; 2]) {
        const fn held(offset: i64) -> i64 {
            if offset.unsigned_abs() > MAX_OFFSET as u64 {
                MAX_OFFSET * offset.signum()
            } else {
                offset
            }
        }
        self.offset = [held(int64::plus(self.offset[0], x)), held(int64::plus(self.offset[1], y))];
    }

    pub(crate) const fn negate_x(&mut self) {
        (self.signs[0], self.offset[0]) =
            (self.signs[0].wrapping_neg(), int64::negated(self.offset[0]));
        self.mirror_headings(Angle::HALF_TURN);
    }

    pub(crate) const fn negate_y(&mut self) {
        (self.signs[1], self.offset[1]) =
            (self.signs[1].wrapping_neg(), int64::negated(self.offset[1]));
        self.mirror_headings(Angle::ZERO);
    }

    /// Mirrors about the line x = y.
    pub(crate) const fn swap_axes(&mut self) {
        self.swaps_axes = !self.swaps_axes;
        self.signs = [self.signs[1], self.signs[0]];
        self.offset = [self.offset[1], self.offset[0]];
        self.mirror_headings(Angle::QUARTER_TURN);
    }

    /// Makes each heading `sum - heading`.
    const fn mirror_headings(&mut self, sum: Angle) {
        self.handedness = self.handedness.wrapping_neg();
        self.turn = Angle::from_bits(sum.to_bits().wrapping_sub(self.turn.to_bits()));
        self.note_if_upright();
    }

    pub(crate) const fn reverse(&mut self) {
        self.is_reversed = !self.is_reversed;
        self.turn = Angle::from_bits(self.turn.to_bits() ^ Angle::HALF_TURN.to_bits());
        self.note_if_upright();
    }

    const fn note_if_upright(&mut self) {
        self.is_upright =
            !self.swaps_axes && !self.is_reversed && self.signs[0] > 0 && self.signs[1] > 0;
    }

    /// Moves to the right of the view's direction of travel.
    pub(super) fn step_sideways(&mut self, offset: i32) {
        let (offset, is_flipped) = (self.unscaled(offset), self.is_mirrored() != self.is_reversed);
        self.lane = if is_flipped {
            self.lane.saturating_sub(offset)
        } else {
            self.lane.saturating_add(offset)
        };
    }

    /// `pivot`, here and below, is the track's start.
    pub(super) fn rotate(&mut self, angle: Angle, pivot: Point) {
        let quarter = Angle::QUARTER_TURN.to_bits();
        if !angle.to_bits().is_multiple_of(quarter) {
            return self.rotate_toward(unit_vector(angle), pivot);
        }
        for _ in 0..angle.to_bits() / quarter {
            self.swap_axes();
            self.negate_x();
        }
    }

    /// Turns so that +x goes to the Q30 unit vector `direction`.
    pub(super) fn rotate_toward(&mut self, direction: Point, pivot: Point) {
        let warp = self.start_warping(pivot);
        let [x, y] = core::mem::take(&mut self.offset);
        let Point { x: cos, y: sin } = direction;
        // An offset is too long for one product, so it goes in two parts.
        let times = |part: i64, factor: i32| {
            let (high, low) = (part.div_pow2(30), (part & 0x3fff_ffff) as i32);
            high.times(factor.into()).plus((low * Q30::from_bits(factor)).into())
        };
        self.translate([times(x, cos).minus(times(y, sin)), times(x, sin).plus(times(y, cos))]);

        // The warp comes before any mirror, which reverses its sense.
        let sin = if self.is_mirrored() { sin.negated() } else { sin };
        self.warp = Some(Warp::new(warp.turn(Point::new(cos, sin)), warp.scale));
    }

    /// Gives `None` if the scale would be out of range.
    pub(super) fn scale(&mut self, factor: Float, pivot: Point) -> Option<()> {
        let warp = self.start_warping(pivot);
        self.warp = Some(Warp::new(warp.direction, warp.scale.times(factor).in_range()?));
        self.offset = self.offset.map(|part| factor.of_long(part, MAX_OFFSET));
        Some(())
    }

    /// A warp measures points from the pivot, so with the first one the pivot moves into the offset.
    fn start_warping(&mut self, pivot: Point) -> Warp {
        if self.warp.is_none() {
            let Point { x, y } = self.turn_vector(pivot);
            self.translate([x.into(), y.into()]);
        }
        self.warp.unwrap_or(Warp::NONE)
    }
}
