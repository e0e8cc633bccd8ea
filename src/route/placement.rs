//! The arithmetic of a placed view.

use crate::geom::RawPose;
use crate::geom::polar::unit_vector;
use crate::geom::{Angle, Point};
use crate::num::int::{
    Q30_ONE, clamp, div_round, headroom, mul_q30, mul_wide, round_shift, saturate,
};
use crate::num::{RAW_LIMIT, RAW_ONE};
use crate::track::Piece;
use crate::track::piece::Spot;
use crate::track::raw::{RawTrack, hinted, spot_near};

// `Placement::flags`. The first three are a mirror or a quarter turn, applied in this order, which round nothing.
const SWAP_AXES: u32 = 1;
const NEGATE_X: u32 = 2;
const NEGATE_Y: u32 = 4;
const REVERSE: u32 = 8;
/// There is a lane.
const SIDEWAYS: u32 = 16;
/// `Placement::warp` is in use.
const WARPED: u32 = 32;
/// The view may reach the end of the range.
const MAY_SATURATE: u32 = 64;

/// How far from the origin a view may reach, raw, with room for the largest tolerance.
const MAX_QUICK_REACH: u32 = (RAW_LIMIT - 8 * RAW_ONE) as u32;

/// Offsets are held to this, raw, far beyond any coordinate, so that sums of them cannot overflow.
const MAX_OFFSET: i64 = 1 << 40;

/// The most by which taking a raw distance to the track's and back can miss.
const DISTANCE_SLACK: i32 = 4;

/// A positive number, `mantissa / 2^shift`, with the mantissa from 2^29 to 2^30: from 2^-20 to 2^20.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Factor {
    mantissa: i32,
    shift: u32,
}

impl Factor {
    const ONE: Self = Self { mantissa: Q30_ONE, shift: 30 };

    /// `numerator / denominator`, unless it is out of range.
    pub(super) fn ratio(numerator: u32, denominator: u32) -> Option<Self> {
        if numerator == 0 || denominator == 0 {
            return None;
        }
        let (up, down) = (headroom(numerator), headroom(denominator));
        let (numerator, denominator) = (numerator << up, denominator << down);
        let bits = if numerator > denominator { 29 } else { 30 };
        let mantissa = div_round(i64::from(numerator) << bits, denominator) as i32;
        Self::checked(mantissa, (bits + up).wrapping_sub(down))
    }

    fn checked(mantissa: i32, shift: u32) -> Option<Self> {
        (10..=50).contains(&shift).then_some(Self { mantissa, shift })
    }

    fn times(self, other: Self) -> Option<Self> {
        let product = mul_wide(self.mantissa, other.mantissa);
        let bits = if product > 1 << 59 { 30 } else { 29 };
        Self::checked(
            round_shift(product, bits) as i32,
            (self.shift + other.shift).wrapping_sub(bits),
        )
    }

    fn inverse(self) -> Self {
        Self { mantissa: div_round(1 << 59, self.mantissa as u32) as i32, shift: 59 - self.shift }
    }

    #[inline]
    pub(super) fn of(self, value: i32) -> i32 {
        saturate(round_shift(mul_wide(value, self.mantissa), self.shift))
    }

    fn of_offset(self, value: i64) -> i64 {
        let product = i128::from(value) * i128::from(self.mantissa);
        let limit = i128::from(2 * MAX_OFFSET);
        round_shift(clamp(product.wrapping_shr(self.shift - 1), -limit, limit) as i64, 1)
    }
}

/// A rotation and a scale about the track's start: the part of a placement that rounds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Warp {
    /// The cosine and sine in Q30, and the same as an angle.
    direction: Point,
    angle: Angle,
    scale: Factor,
    inverse_scale: Factor,
    /// `direction` times the scale's mantissa.
    multiplier: Point,
}

/// The product of two vectors as complex numbers.
fn complex_product(a: Point, b: Point) -> [i64; 2] {
    let conjugate = Point::new(a.x, a.y.wrapping_neg());
    [conjugate.dot(b), conjugate.cross(b)]
}

/// From a track's poses to a view's: reverse, step into the lane, warp, mirror or turn by quarters, offset.
///
/// The steps that round come first, so that a mirror image of any view is exact.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Placement {
    flags: u32,
    offset: [i64; 2],
    /// A heading becomes `heading * handedness + turn`, and the handedness is 1 or -1.
    handedness: u16,
    turn: Angle,
    /// The view's length and the track's, raw.
    pub length: i32,
    track_length: i32,
    /// How far to the right of the track, in its own units and direction.
    lane: i32,
    pivot: Point,
    warp: Warp,
}

#[expect(clippy::wrong_self_convention, reason = "too large to copy")]
impl Placement {
    pub(super) const fn identity(track: &RawTrack<'_>) -> Self {
        let one = Point::new(Q30_ONE, 0);
        Self {
            flags: 0,
            offset: [0; 2],
            handedness: 1,
            turn: Angle::ZERO,
            length: track.ending.length,
            track_length: track.ending.length,
            lane: 0,
            pivot: if let [first, ..] = track.pieces {
                first.origin
            } else {
                track.ending.position
            },
            warp: Warp {
                direction: one,
                angle: Angle::ZERO,
                scale: Factor::ONE,
                inverse_scale: Factor::ONE,
                multiplier: one,
            },
        }
    }

    #[inline(always)]
    const fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    pub(super) const fn is_reversed(&self) -> bool {
        self.has(REVERSE)
    }

    pub(super) const fn is_mirrored(&self) -> bool {
        self.handedness != 1
    }

    pub(super) const fn lane(&self) -> i32 {
        self.lane
    }

    /// The view's length for one of the track's.
    pub(super) fn scaled(&self, length: i32) -> i32 {
        if self.has(WARPED) { self.warp.scale.of(length) } else { length }
    }

    /// `value` over the scale.
    pub(super) fn unscaled(&self, value: i64) -> i64 {
        self.warp.inverse_scale.of_offset(value)
    }

    /// One of the track's vectors, turned and mirrored as the view is, but neither scaled nor reversed.
    pub(super) fn turn_vector(&self, mut vector: Point) -> Point {
        if self.has(WARPED) {
            let [x, y] = complex_product(self.warp.direction, vector);
            vector = Point::new(round_shift(x, 30) as i32, round_shift(y, 30) as i32);
        }
        let Point { x, y } = vector;
        let (x, y) = if self.has(SWAP_AXES) { (y, x) } else { (x, y) };
        let negated = |flag, part: i32| if self.has(flag) { part.wrapping_neg() } else { part };
        Point::new(negated(NEGATE_X, x), negated(NEGATE_Y, y))
    }

    /// The distance on the track for one on the view.
    pub(super) fn to_track(&self, distance: i32) -> i32 {
        let along = match clamp(distance, 0, self.length) {
            held if !self.has(WARPED) => held,
            held if held == self.length => self.track_length,
            held => self.warp.inverse_scale.of(held).min(self.track_length),
        };
        if self.has(REVERSE) { self.track_length.wrapping_sub(along) } else { along }
    }

    /// The distance on the view for one on the track.
    pub(super) fn to_view(&self, distance: i32) -> i32 {
        let along =
            if self.has(REVERSE) { self.track_length.wrapping_sub(distance) } else { distance };
        if self.has(WARPED) { self.warp.scale.of(along) } else { along }
    }

    /// Distances on the track that surely hold all of `low..=high` on the view.
    pub(super) fn track_range(&self, low: i32, high: i32) -> (i32, i32) {
        let (a, b) = (
            self.to_track(low.saturating_sub(DISTANCE_SLACK)),
            self.to_track(high.saturating_add(DISTANCE_SLACK)),
        );
        (a.min(b).saturating_sub(DISTANCE_SLACK), a.max(b).saturating_add(DISTANCE_SLACK))
    }

    pub(super) fn waypoint(&self, track: &RawTrack<'_>, number: u16) -> i32 {
        let number = if self.has(REVERSE) {
            track.ending.last_waypoint.saturating_sub(number)
        } else {
            number
        };
        self.to_view(track.waypoint(number))
    }

    /// As `RawRoute::spot`, for the views that [`orient_quickly`](Self::orient_quickly) can place.
    #[inline(always)]
    pub(super) fn spot<'a>(
        &self,
        pieces: &'a [Piece],
        distance: i32,
        hint: &mut u32,
    ) -> Option<Spot<'a>> {
        let mut along = distance;
        if self.has(REVERSE | SIDEWAYS | WARPED | MAY_SATURATE) {
            if self.has(SIDEWAYS | WARPED | MAY_SATURATE) {
                return None;
            }
            along = self.length.wrapping_sub(distance);
        }
        match spot_near(pieces, along, hint) {
            // Backward, a joint takes its heading from the piece before.
            Some(spot) if spot.local != 0 || !self.has(REVERSE) => Some(spot),
            _ => None,
        }
    }

    pub(super) fn locate(&self, track: &RawTrack<'_>, distance: i32, hint: &mut u32) -> RawPose {
        let along = self.to_track(distance);
        let mut pose = track.locate(along, hint);
        // Backward through a corner, the outgoing piece is the one before.
        let is_joint = hinted(track.pieces, *hint).is_some_and(|piece| piece.start == along);
        if let (true, Some(before)) =
            (self.has(REVERSE) && is_joint, hinted(track.pieces, hint.wrapping_sub(1)))
        {
            pose.heading = before.pose(along).heading;
        }
        self.place(pose)
    }

    /// The view's pose for one of the track's.
    pub(super) fn place(&self, mut pose: RawPose) -> RawPose {
        if self.has(SIDEWAYS) {
            pose.position = pose.turned(Angle::QUARTER_TURN).carried_on(self.lane).position;
        }
        if self.has(WARPED) {
            let [x, y] = complex_product(self.warp.multiplier, pose.position - self.pivot);
            let unscale = |part| saturate(round_shift(part, self.warp.scale.shift));
            pose = RawPose {
                position: Point::new(unscale(x), unscale(y)),
                heading: pose.heading + self.warp.angle,
            };
        }
        self.orient(pose)
    }

    fn orient(&self, pose: RawPose) -> RawPose {
        let Point { x, y } = self.swapped(pose.position);
        let moved = |offset: i64, part: i32, negate: u32| {
            saturate(if self.has(negate) {
                offset - i64::from(part)
            } else {
                offset + i64::from(part)
            })
        };
        let position =
            Point::new(moved(self.offset[0], x, NEGATE_X), moved(self.offset[1], y, NEGATE_Y));
        RawPose { position, heading: self.orient_heading(pose.heading) }
    }

    /// The same in 32 bits, for a view on which nothing saturates.
    #[inline(always)]
    pub(super) fn orient_quickly(&self, pose: RawPose) -> RawPose {
        let Point { x, y } = self.swapped(pose.position);
        let x = if self.has(NEGATE_X) { x.wrapping_neg() } else { x }
            .wrapping_add(self.offset[0] as i32);
        let y = if self.has(NEGATE_Y) { y.wrapping_neg() } else { y }
            .wrapping_add(self.offset[1] as i32);
        RawPose { position: Point::new(x, y), heading: self.orient_heading(pose.heading) }
    }

    #[inline(always)]
    fn swapped(&self, point: Point) -> Point {
        if self.has(SWAP_AXES) { Point::new(point.y, point.x) } else { point }
    }

    #[inline(always)]
    fn orient_heading(&self, heading: Angle) -> Angle {
        Angle::from_bits(heading.to_bits().wrapping_mul(self.handedness)) + self.turn
    }

    pub(super) fn shift(&mut self, by: [i64; 2]) {
        for (offset, by) in self.offset.iter_mut().zip(by) {
            *offset = clamp(*offset + by, -MAX_OFFSET, MAX_OFFSET);
        }
        // Every change ends in a shift. No point of the track is further from its start than its length.
        let start = self.orient(RawPose { position: self.pivot, heading: Angle::ZERO }).position;
        let reach = start
            .x
            .unsigned_abs()
            .max(start.y.unsigned_abs())
            .saturating_add(self.track_length as u32);
        self.flags =
            self.flags & !MAY_SATURATE | (u32::from(reach > MAX_QUICK_REACH) * MAY_SATURATE);
    }

    /// Moves the view so that it starts at `point`.
    pub(super) fn start_at(&mut self, track: &RawTrack<'_>, point: Point) {
        self.offset = [0; 2];
        let start = self.locate(track, 0, &mut 0).position;
        self.shift([
            i64::from(point.x) - i64::from(start.x),
            i64::from(point.y) - i64::from(start.y),
        ]);
    }

    /// Mirrors about x = 0.
    pub(super) fn negate_x(&mut self) {
        self.flags ^= NEGATE_X;
        self.offset[0] = -self.offset[0];
        (self.handedness, self.turn) =
            (self.handedness.wrapping_neg(), Angle::HALF_TURN - self.turn);
    }

    /// Turns about the origin, from +x to +y.
    pub(super) fn turn_quarter(&mut self) {
        let negated = (u32::from(!self.has(NEGATE_Y)) * NEGATE_X)
            | (u32::from(self.has(NEGATE_X)) * NEGATE_Y);
        self.flags = (self.flags & !(NEGATE_X | NEGATE_Y) ^ SWAP_AXES) | negated;
        self.offset = [-self.offset[1], self.offset[0]];
        self.turn += Angle::QUARTER_TURN;
    }

    pub(super) fn reverse(&mut self) {
        self.flags ^= REVERSE;
        self.turn += Angle::HALF_TURN;
    }

    /// Moves to the right of the view's direction of travel.
    pub(super) fn step_sideways(&mut self, offset: i32) {
        let offset = self.warp.inverse_scale.of(offset);
        let is_flipped = self.is_mirrored() != self.is_reversed();
        self.lane = if is_flipped {
            self.lane.saturating_sub(offset)
        } else {
            self.lane.saturating_add(offset)
        };
        self.flags = self.flags & !SIDEWAYS | (u32::from(self.lane != 0) * SIDEWAYS);
    }

    /// Turns about the origin.
    pub(super) fn rotate(&mut self, angle: Angle) {
        if angle.to_bits().is_multiple_of(Angle::QUARTER_TURN.to_bits()) {
            (0..angle.to_bits() / Angle::QUARTER_TURN.to_bits()).for_each(|_| self.turn_quarter());
        } else {
            self.rotate_toward(unit_vector(angle));
        }
    }

    /// Turns about the origin, so that +x goes to the Q30 unit vector `direction`.
    pub(super) fn rotate_toward(&mut self, direction: Point) {
        self.start_warping();
        let [x, y] = self.offset.map(i128::from);
        let (cos, sin) = (i128::from(direction.x), i128::from(direction.y));
        self.offset = [0; 2];
        // Rounded in 64 bits: for AVR, LLVM 22 gets the carry wrong when it adds a constant to 128.
        let rounded = |part: i128| round_shift((part >> 29) as i64, 1);
        self.shift([x * cos - y * sin, x * sin + y * cos].map(rounded));

        let inner = if self.is_mirrored() {
            Point::new(direction.x, direction.y.wrapping_neg())
        } else {
            direction
        };
        let [x, y] = complex_product(self.warp.direction, inner);
        self.warp.direction =
            Point::new(saturate(round_shift(x, 30)), saturate(round_shift(y, 30)));
        self.warp.angle = self.warp.direction.angle();
        self.update_multiplier();
    }

    /// Scales about the origin, unless the scale or the length would be out of range.
    pub(super) fn scale(&mut self, factor: Factor) -> Option<()> {
        let scale = self.warp.scale.times(factor)?;
        self.start_warping();
        self.offset = self.offset.map(|part| factor.of_offset(part));
        (self.warp.scale, self.warp.inverse_scale) = (scale, scale.inverse());
        self.update_multiplier();
        self.length = scale.of(self.track_length);
        Some(())
    }

    pub(super) fn is_too_long(&self) -> bool {
        self.length > RAW_LIMIT
    }

    fn update_multiplier(&mut self) {
        self.warp.multiplier =
            self.warp.direction.map(|part| mul_q30(part, self.warp.scale.mantissa));
    }

    /// A warp gives points relative to the pivot, so the offset takes the pivot over.
    fn start_warping(&mut self) {
        if !self.has(WARPED) {
            self.flags |= WARPED;
            let unshifted = Self { offset: [0; 2], ..*self };
            let pivot =
                unshifted.orient(RawPose { position: self.pivot, heading: Angle::ZERO }).position;
            self.shift([pivot.x.into(), pivot.y.into()]);
        }
    }
}
