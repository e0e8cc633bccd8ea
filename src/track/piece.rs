//! A short stretch of a track, as polynomials in distance: how it is stored, and the arithmetic of a step.
//!
//! The products here wrap on purpose. The bake runs trial pieces that are far off, and in a good piece any overflow
//! between two terms cancels. `curveride.h` repeats this arithmetic for C.

use crate::geom::{Angle, Point, RawPose};
use crate::num::NoOverflow;
use crate::num::int::{headroom, mul_halves, ratio_q30, to_halves};
use crate::num::no_overflow::int32;

/// The longest curved piece, raw: just under 128 px, which keeps a 16-bit parameter finer than 1/512 px.
pub(crate) const MAX_CURVE_LENGTH: i32 = (1 << 23) - 2 * SPAN_SLACK;

/// The track rounds each piece's start to what an `f32` holds, which can lengthen a piece by this much, raw.
pub(crate) const SPAN_SLACK: i32 = 128;

/// Fraction bits of a curve's position coefficients, which run from -2 to 2.
pub(crate) const COEFFICIENT_BITS: u32 = 14;

/// Just under 2, in Q14.
const MAX_BEND: u32 = (2 << COEFFICIENT_BITS) - 16;

// `Piece::tag`, from the lowest bit: the scale in 5 bits, the waypoint in 16, a curve's reach in 11.
const SCALE_MASK: u32 = 0x1f;
const WAYPOINT_SHIFT: u32 = 5;
const REACH_SHIFT: u32 = 21;
/// A reach is stored in 1/16 px, rounded down.
const REACH_UNIT_BITS: u32 = 12;

// A curve's heading word, from the lowest bit: the start in 1/4,096 turn, then the linear and the square term, each
// signed, in 1/1,024 turn.
const START_HEADING_BITS: u32 = 12;
const TURN_BITS: u32 = 10;
pub(crate) const MAX_TURN: i32 = (1 << (TURN_BITS - 1)) - 1;
/// An [`Angle`]'s steps in one step of a heading term.
pub(crate) const TURN_STEP_BITS: u32 = 16 - TURN_BITS;

/// Storage for one stretch of a track: 32 bytes. What is in it is private, and may change with any release.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Piece {
    /// The raw distance at which it starts. It ends where the next one starts.
    pub(crate) start: i32,
    /// Three fields:
    /// - The *scale*, which is 0 for a line. For a curve, the distance into it times 2^scale is its parameter `u` in Q30.
    /// - The number of the last waypoint at or before the start.
    /// - The *reach*: a length that is less than the curve's, so that a step need not read the next piece. 0 for a line.
    tag: u32,
    pub(crate) origin: Point,
    /// A curve: the terms in `u` for x and y; x's terms in `u³` and `u²`; y's; the heading word.
    /// A line: the Q30 direction's x and y, each as two signed halves; its span; its heading.
    words: [i32; 4],
}

crate::num::describe!([] Piece[], |it| { start: it.start, waypoint: it.waypoint() });

#[inline(always)]
const fn high(word: i32) -> i32 {
    word >> 16
}

#[inline(always)]
const fn low(word: i32) -> i32 {
    word as i16 as i32
}

/// The scale that takes a curve of this raw length to a `u` between a half and 1: 7 to 22.
#[inline(always)]
pub(crate) fn scale_for(length: i32) -> u32 {
    headroom((length + SPAN_SLACK) as u32).wrapping_sub(2)
}

/// The parameter, in Q16, at a raw distance into a curve.
#[inline(always)]
pub(crate) const fn parameter(local: i32, scale: u32) -> i32 {
    ((local as u32).wrapping_shl(scale) >> COEFFICIENT_BITS) as i32
}

/// The square of a Q16 parameter, in Q14.
#[inline(always)]
pub(crate) const fn parameter_square(u: i32) -> i32 {
    ((u as u32).wrapping_mul(u as u32) >> 18) as i32
}

/// One axis's `linear * u + square * u² + cube * u³` in Q30, from a `bend` word that holds `cube` above `square`.
#[inline(always)]
pub(crate) const fn displacement(linear: i32, bend: i32, u: i32, u_square: i32) -> i32 {
    Axis::unpack(linear, bend).displacement(u, u_square)
}

/// One axis of a curve: its terms in `u` and `u³` in Q14, and in `u²` in Q30.
#[derive(Clone, Copy)]
pub(crate) struct Axis {
    pub linear: i32,
    pub square: i32,
    pub cube: i32,
}

impl Axis {
    pub(super) const ZERO: Self = Self { linear: 0, square: 0, cube: 0 };

    /// Both axes, from the Q14 terms in `u`, `u²` and `u³`.
    #[inline(always)]
    pub(crate) const fn from_terms([linear, square, cube]: [Point; 3]) -> [Self; 2] {
        [
            Self { linear: linear.x, square: square.x << 16, cube: cube.x },
            Self { linear: linear.y, square: square.y << 16, cube: cube.y },
        ]
    }

    #[inline(always)]
    const fn unpack(linear: i32, bend: i32) -> Self {
        Self { linear, square: pair(bend, 0), cube: high(bend) }
    }

    /// The sum of its terms, in Q14, if the square term has no more bits than that.
    #[inline(always)]
    pub(crate) const fn at_one(&self) -> i32 {
        int32::plus(int32::plus(self.linear, self.square >> 16), self.cube)
    }

    /// In Q30. Horner's rule would round the large linear term, and so make a slow sprite jitter.
    #[inline(always)]
    pub(super) const fn displacement(&self, u: i32, u_square: i32) -> i32 {
        let bend_q16 = self.cube.wrapping_mul(u).wrapping_add(self.square) >> COEFFICIENT_BITS;
        bend_q16.wrapping_mul(u_square).wrapping_add(self.linear.wrapping_mul(u))
    }
}

/// A piece's heading: where it starts, in an [`Angle`]'s steps, and its terms in `u` and `u²`. Each product with a power
/// of `u` has `TURN_BITS` more fraction bits than an angle, and so does the start.
#[derive(Clone, Copy)]
pub(crate) struct Turning {
    start: i32,
    linear: i32,
    square: i32,
}

impl Turning {
    #[inline(always)]
    pub(super) const fn steady(heading: i32) -> Self {
        Self { start: heading << TURN_BITS, linear: 0, square: 0 }
    }

    /// A heading word's three fields: the start in an [`Angle`]'s steps, and the two terms.
    #[inline(always)]
    const fn fields(word: i32) -> [i32; 3] {
        let linear = (word << TURN_BITS) >> (32 - TURN_BITS);
        [word << (16 - START_HEADING_BITS), linear, word >> (32 - TURN_BITS)]
    }

    #[inline(always)]
    const fn unpack(word: i32) -> Self {
        let [start, linear, square] = Self::fields(word);
        Self { start: start << TURN_BITS, linear, square: square << 2 }
    }

    /// [`heading`](Self::heading) straight from a word, which saves a step 5 cycles.
    #[inline(always)]
    const fn heading_of(word: i32, u: i32, u_square: i32) -> Angle {
        let [start, linear, square] = Self::fields(word);
        let turned = linear.wrapping_mul(u).wrapping_add(square.wrapping_mul(u_square) << 2);
        Angle::from_bits(start.wrapping_add(turned >> TURN_BITS) as u16)
    }

    #[inline(always)]
    pub(super) const fn heading(&self, u: i32, u_square: i32) -> Angle {
        let turned = self.linear.wrapping_mul(u).wrapping_add(self.square.wrapping_mul(u_square));
        Angle::from_bits((self.start.wrapping_add(turned) >> TURN_BITS) as u16)
    }

    #[inline(always)]
    pub(crate) const fn turned(self, angle: Angle) -> Self {
        Self { start: self.start.wrapping_add((angle.to_bits() as i32) << TURN_BITS), ..self }
    }

    /// With every heading times 1 or -1, exactly: in a mirror the start gains what makes rounding down round the other way.
    #[inline(always)]
    pub(crate) const fn times(self, sign: i32) -> Self {
        let rounding = (sign as u32 >> (32 - TURN_BITS)) as i32;
        Self {
            start: self.start.wrapping_mul(sign).wrapping_add(rounding),
            linear: self.linear.wrapping_mul(sign),
            square: self.square.wrapping_mul(sign),
        }
    }
}

/// The way from a line's origin to a raw distance along it. Its Q30 direction is in halves.
#[inline(always)]
pub(super) const fn line_offset([x, y]: [i32; 2], local: i32) -> Point {
    Point::new(mul_halves(local, x), mul_halves(local, y))
}

/// Whether `local` is from 1 to `reach`, with a `margin` to spare at both ends.
#[inline(always)]
pub(crate) const fn is_well_inside(local: i32, reach: u32, margin: i32) -> bool {
    let room = if margin == 0 { reach } else { reach.saturating_sub(2 * margin as u32) };
    (local.wrapping_sub(1 + margin) as u32) < room
}

/// The inverse of [`to_halves`].
#[inline(always)]
pub(crate) const fn from_halves(halves: i32) -> i32 {
    halves.wrapping_sub((halves & 0x8000) << 1)
}

/// Two signed halves in one word.
#[inline(always)]
pub(crate) const fn pair(high: i32, low: i32) -> i32 {
    high << 16 | low & 0xffff
}

/// A raw distance into a piece.
#[derive(Clone, Copy)]
pub(crate) struct Spot<'a> {
    pub piece: &'a Piece,
    local: i32,
    is_line: bool,
}

impl Spot<'_> {
    #[inline(always)]
    pub(crate) const fn pose(self) -> RawPose {
        if self.is_line {
            self.piece.line_pose(self.local)
        } else {
            self.piece.curve_pose(self.local)
        }
    }
}

impl Piece {
    /// What to fill a buffer with before a bake.
    pub const EMPTY: Self = Self::from_words([0; 8]);

    /// A line from `origin` along `chord`, which has this raw `length` and this `heading`.
    pub(crate) fn line(origin: Point, chord: Point, length: i32, heading: Angle) -> Self {
        let halves = |part: i32| to_halves(ratio_q30(part, length as u32));
        Self {
            start: 0,
            tag: 0,
            origin,
            words: [halves(chord.x), halves(chord.y), 0, heading.to_bits().into()],
        }
    }

    /// A curve, unless a term is too large to store. Terms are lowest power first; the heading's are in `u` and `u²`.
    pub(crate) fn curve(
        origin: Point,
        scale: u32,
        [x, y]: [[i32; 3]; 2],
        heading: Angle,
        turns: [i32; 2],
    ) -> Option<Self> {
        let size = |term: i32| term.unsigned_abs();
        let axis_size = |[linear, square, cube]: [i32; 3]| {
            size(linear) | size(square) | size(cube) | size(square.wrapping_add(cube))
        };
        if (axis_size(x) | axis_size(y)) >> 15 != 0
            || (size(turns[0]) | size(turns[1])) >> (TURN_BITS - 1) != 0
        {
            return None;
        }
        let rounded = (i32::from(heading.to_bits()) + 8) >> (16 - START_HEADING_BITS);
        let turn_fields = turns[1] << TURN_BITS | turns[0] & ((1 << TURN_BITS) - 1);
        let heading = turn_fields << START_HEADING_BITS | rounded & ((1 << START_HEADING_BITS) - 1);
        Some(Self {
            start: 0,
            tag: scale,
            origin,
            words: [pair(x[0], y[0]), pair(x[2], x[1]), pair(y[2], y[1]), heading],
        })
    }

    /// Whether a curve's `square + cube * u` fits however a view turns it, for which it is its length that counts.
    pub(crate) fn can_be_turned(&self) -> bool {
        let [_, x, y, _] = self.words;
        let fits =
            |x: i32, y: i32| (x.times(x) as u32).plus(y.times(y) as u32) < MAX_BEND * MAX_BEND;
        fits(low(x), low(y)) && fits(low(x).plus(high(x)), low(y).plus(high(y)))
    }

    /// Puts it in a track, where it covers `span` from `start`.
    pub(crate) fn placed(mut self, start: i32, span: i32, waypoint: u16) -> Self {
        if self.is_line() {
            self.words[2] = span;
        } else {
            self.tag |= (int32::minus(span, 1) as u32 >> REACH_UNIT_BITS) << REACH_SHIFT;
        }
        Self { start, tag: self.tag | u32::from(waypoint) << WAYPOINT_SHIFT, ..self }
    }

    #[inline(always)]
    pub(crate) const fn is_line(&self) -> bool {
        self.tag & SCALE_MASK == 0
    }

    #[inline(always)]
    pub(crate) const fn waypoint(&self) -> u16 {
        (self.tag >> WAYPOINT_SHIFT) as u16
    }

    /// Compares in the high half of a word, since Thumb code would load a mask from ROM each time.
    #[inline(always)]
    pub(crate) const fn is_before_waypoint(&self, number: u16) -> bool {
        self.tag << (16 - WAYPOINT_SHIFT) < (number as u32) << 16
    }

    /// The spot at a raw distance, if the piece alone shows that it is over `margin` from both ends. It may say no for
    /// its last 1/16 px. The ends are left out because a corner's heading, and a follower's finish, depend on its direction.
    #[inline(always)]
    pub(crate) const fn spot(&self, distance: i32, margin: i32) -> Option<Spot<'_>> {
        if let Some(spot) = self.spot_inside_curve(distance, margin) {
            return Some(spot);
        }
        let local = distance.wrapping_sub(self.start);
        if self.is_line() && is_well_inside(local, self.line_reach(), margin) {
            return Some(Spot { piece: self, local, is_line: true });
        }
        None
    }

    /// The same on a curve alone.
    #[inline(always)]
    pub(crate) const fn spot_inside_curve(&self, distance: i32, margin: i32) -> Option<Spot<'_>> {
        let local = distance.wrapping_sub(self.start);
        let is_inside =
            self.reaches(local.wrapping_add(margin - 1)) && (margin == 0 || local > margin);
        if is_inside { Some(Spot { piece: self, local, is_line: false }) } else { None }
    }

    /// The same, with its start allowed and no margin.
    #[inline(always)]
    pub(crate) const fn spot_on_curve(&self, distance: i32) -> Option<Spot<'_>> {
        let local = distance.wrapping_sub(self.start);
        if self.reaches(local) { Some(Spot { piece: self, local, is_line: false }) } else { None }
    }

    #[inline(always)]
    const fn reaches(&self, local: i32) -> bool {
        local as u32 >> REACH_UNIT_BITS < self.tag >> REACH_SHIFT
    }

    /// How far into a curve it surely reaches, which is under its length by at most 1/16 px.
    #[inline(always)]
    pub(super) const fn curve_reach(&self) -> u32 {
        self.tag >> REACH_SHIFT << REACH_UNIT_BITS
    }

    #[inline(always)]
    pub(super) const fn line_reach(&self) -> u32 {
        int32::minus(self.words[2], 1) as u32
    }

    #[inline(always)]
    pub(crate) const fn scale(&self) -> u32 {
        self.tag & SCALE_MASK
    }

    /// Takes a curve apart. Writing each field as it is read keeps Thumb code from spilling.
    #[inline(always)]
    pub(super) const fn unpack_curve(&self, [x, y]: &mut [Axis; 2], turning: &mut Turning) {
        *x = Axis::unpack(high(self.words[0]), self.words[1]);
        *y = Axis::unpack(low(self.words[0]), self.words[2]);
        *turning = Turning::unpack(self.words[3]);
    }

    /// A curve's terms in `u`, `u²` and `u³`, in Q14.
    #[inline(always)]
    pub(crate) const fn terms(&self) -> [Point; 3] {
        let [linear, x, y, _] = self.words;
        [Point::new(high(linear), low(linear)), Point::new(low(x), low(y)), self.cube_term()]
    }

    #[inline(always)]
    pub(super) const fn line_turning(&self) -> Turning {
        Turning::steady(self.words[3])
    }

    /// A line's Q30 direction, in halves.
    #[inline(always)]
    pub(crate) const fn line_direction(&self) -> [i32; 2] {
        [self.words[0], self.words[1]]
    }

    /// The pose at a raw distance that it covers, or at its end.
    #[inline(never)]
    pub(crate) const fn pose(&self, distance: i32) -> RawPose {
        self.inline_pose(distance)
    }

    /// The same without a call, for a seek, which is a call already.
    #[inline(always)]
    pub(crate) const fn inline_pose(&self, distance: i32) -> RawPose {
        let local = distance.wrapping_sub(self.start);
        if self.is_line() { self.line_pose(local) } else { self.curve_pose(local) }
    }

    #[inline(always)]
    const fn line_pose(&self, local: i32) -> RawPose {
        let Point { x, y } = line_offset(self.line_direction(), local);
        let position = Point::new(self.origin.x.wrapping_add(x), self.origin.y.wrapping_add(y));
        RawPose { position, heading: Angle::from_bits(self.words[3] as u16) }
    }

    #[inline(always)]
    const fn curve_pose(&self, local: i32) -> RawPose {
        let scale = self.scale();
        let u = parameter(local, scale);
        let square = parameter_square(u);
        let linear = self.words[0];
        let y = displacement(low(linear), self.words[2], u, square) >> scale;
        let y = self.origin.y.wrapping_add(y);
        let x = displacement(high(linear), self.words[1], u, square) >> scale;
        let x = self.origin.x.wrapping_add(x);
        let heading = Turning::heading_of(self.words[3], u, square);
        RawPose { position: Point::new(x, y), heading }
    }

    /// A curve's derivative by distance at the Q16 parameter `u`, in Q14. Its length is the speed, near 1.
    #[inline(always)]
    pub(crate) const fn curve_velocity(&self, u: i32) -> Point {
        let [linear, x_bend, y_bend, _] = self.words;
        let (twice_u, thrice_square) = (u >> 1, 3 * parameter_square(u));
        let x = low(x_bend)
            .wrapping_mul(twice_u)
            .wrapping_add(high(x_bend).wrapping_mul(thrice_square));
        let y = low(y_bend)
            .wrapping_mul(twice_u)
            .wrapping_add(high(y_bend).wrapping_mul(thrice_square));
        Point::new(high(linear) + (x >> COEFFICIENT_BITS), low(linear) + (y >> COEFFICIENT_BITS))
    }

    /// The same at a raw distance that it covers, or at its end.
    #[inline(always)]
    pub(crate) const fn velocity(&self, distance: i32) -> Point {
        self.curve_velocity(parameter(distance.wrapping_sub(self.start), self.scale()))
    }

    /// A curve's point at a raw distance that it covers.
    #[inline(always)]
    pub(crate) const fn curve_position(&self, distance: i32) -> Point {
        self.curve_pose(distance.wrapping_sub(self.start)).position
    }

    /// The term in `u²` of a curve's velocity, over 3, in Q14.
    #[inline(always)]
    pub(crate) const fn cube_term(&self) -> Point {
        Point::new(high(self.words[1]), high(self.words[2]))
    }

    /// How much of a curve's parameter a raw length takes, in Q16.
    #[inline(always)]
    pub(crate) const fn parameter_for(&self, length: i32) -> i32 {
        parameter(length, self.scale())
    }

    /// Whether it can run from its start to a raw distance: a curve's parameter must stay under 1.
    pub(super) const fn can_end_at(&self, end: i32) -> bool {
        let (span, scale) = (end.wrapping_sub(self.start), self.scale());
        span > 0 && (self.is_line() || span <= (u32::MAX >> 2 >> scale) as i32)
    }

    pub(crate) const fn to_words(self) -> [u32; 8] {
        let Self { start, tag, origin: Point { x, y }, words: [a, b, c, d] } = self;
        [start as u32, tag, x as u32, y as u32, a as u32, b as u32, c as u32, d as u32]
    }

    pub(crate) const fn from_words([start, tag, x, y, a, b, c, d]: [u32; 8]) -> Self {
        let words = [a as i32, b as i32, c as i32, d as i32];
        Self { start: start as i32, tag, origin: Point::new(x as i32, y as i32), words }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cube_term_is_read_from_where_it_is_stored() {
        let piece = Piece::curve(Point::ZERO, 10, [[1, 2, 3], [4, 5, -6]], Angle::ZERO, [0; 2]);
        assert_eq!(piece.unwrap().cube_term(), Point::new(3, -6));
    }
}
