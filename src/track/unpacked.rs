//! A piece taken apart once, so that the steps along it read no ROM and shift out no fields.

use super::piece::{Axis, Piece, Turning, line_offset, parameter, parameter_square};
use crate::geom::{Angle, Point, RawPose};
use crate::num::NoOverflow;

/// A piece with each term in a word of its own. It starts as its track has it, and a view is then folded in, after which its
/// distances and poses are the view's.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Unpacked {
    /// The [`shift`](Self::shift) in the top five bits, where the compiler can see that it is a valid one, and the
    /// [`coarsening`](Self::coarsen) in the next five.
    shifts: u32,
    /// The first distance that it serves, from `start`.
    near: i32,
    /// How many distances it serves from there. The one that is not of its kind is 0, so one test checks both kind and range.
    curve_reach: u32,
    line_reach: u32,
    /// The distance at which it is at `origin`.
    start: i32,
    /// How much a curve's Q32 parameter grows with distance; for a line, 1. It is negative on a reversed view.
    pub rate: i32,
    pub origin: Point,
    /// For x and y. A line keeps its direction in the linear terms.
    pub axes: [Axis; 2],
    pub turning: Turning,
    /// Each is 1 or -1. They apply after all rounding, which keeps a mirror image exact.
    pub signs: Point,
}

impl Unpacked {
    /// It serves no distance.
    pub(crate) const NONE: Self = Self {
        shifts: 0,
        near: 0,
        curve_reach: 0,
        line_reach: 0,
        start: 0,
        rate: 0,
        origin: Point::ZERO,
        axes: [Axis::ZERO; 2],
        turning: Turning::steady(0),
        signs: Point::ZERO,
    };

    /// Takes a piece of a bare track. It serves its inside, as far as the piece alone shows.
    #[inline(always)]
    pub(crate) fn load(&mut self, piece: &Piece) {
        // Only a curve has a reach in its tag.
        match piece.curve_reach() {
            0 if piece.is_line() => self.load_line(piece, piece.start, 0, piece.line_reach()),
            reach => self.load_curve(piece, piece.start, 0, reach),
        }
    }

    /// Takes a curve's shape, as its track has it. It serves the next `reach` distances `after` one from its `start`.
    #[inline(always)]
    pub(crate) fn load_curve(&mut self, piece: &Piece, start: i32, after: i32, reach: u32) {
        (self.curve_reach, self.line_reach) = (reach, 0);
        self.load_origin(piece, start, after);
        self.rate = 4.mul_pow2(piece.scale());
        self.set_shift(piece.scale());
        piece.unpack_curve(&mut self.axes, &mut self.turning);
    }

    /// The same for a line.
    #[inline(always)]
    pub(crate) fn load_line(&mut self, piece: &Piece, start: i32, after: i32, reach: u32) {
        (self.curve_reach, self.line_reach) = (0, reach);
        self.load_origin(piece, start, after);
        (self.rate, self.turning) = (1, piece.line_turning());
        [self.axes[0].linear, self.axes[1].linear] = piece.line_direction();
    }

    #[inline(always)]
    const fn load_origin(&mut self, piece: &Piece, start: i32, after: i32) {
        (self.start, self.near, self.signs) = (start, after.wrapping_add(1), Point::new(1, 1));
        self.origin.x = piece.origin.x;
        self.origin.y = piece.origin.y;
    }

    /// A curve's terms give its displacement times 2 to this power.
    #[inline(always)]
    pub(crate) const fn shift(&self) -> u32 {
        self.shifts >> 27
    }

    /// It must be under 32. This undoes any coarsening.
    #[inline(always)]
    pub(crate) const fn set_shift(&mut self, shift: u32) {
        self.shifts = shift << 27;
    }

    /// Has a distance from `start` divided by 2 to this power, toward 0, before `rate` applies, so that their product fits.
    #[inline(always)]
    pub(crate) fn coarsen(&mut self, bits: u32) {
        self.shifts |= bits << 22;
        // With a negative rate the distances are negative, and a shift would round them away from 0.
        let nudge = 1.mul_pow2(bits).minus(1) & self.rate >> 31;
        (self.start, self.near) = (self.start.wrapping_sub(nudge), self.near.wrapping_add(nudge));
    }

    /// Which way along its track a distance most likely lies that it does not serve: 1 or -1.
    #[inline(always)]
    pub(crate) const fn way_to(&self, distance: i32) -> i32 {
        (self.local(distance) ^ self.rate) >> 31 | 1
    }

    /// Makes its distances those of a route in which its view starts at `start`, and keeps `margin` away from its ends.
    #[inline(always)]
    pub(crate) fn fit_into_route(&mut self, start: i32, margin: i32) {
        self.start = self.start.wrapping_add(start);
        self.near = self.near.wrapping_add(margin);
        for reach in [&mut self.curve_reach, &mut self.line_reach] {
            *reach = reach.saturating_sub(2 * margin as u32);
        }
    }

    /// Makes it serve no distance.
    #[inline(always)]
    pub(crate) const fn clear(&mut self) {
        (self.curve_reach, self.line_reach) = (0, 0);
    }

    /// Adds an angle to all its headings.
    #[inline(always)]
    pub(crate) const fn turn_headings(&mut self, angle: Angle) {
        self.turning = self.turning.turned(angle);
    }

    /// Moves it to where `moved` puts its origin, or clears it if a point of it might then be out of range.
    pub(crate) fn move_origin(&mut self, moved: impl FnOnce(Point) -> Point) {
        self.origin = moved(self.origin);
        let extent = match self.line_reach {
            0 => (i32::MAX as u32).div_pow2(self.shift()),
            reach => self.near.unsigned_abs().saturating_add(reach),
        };
        // The spare is for rounding.
        if self.origin.max_norm().saturating_add(extent) >= i32::MAX as u32 - 256 {
            self.clear();
        }
    }

    /// A distance as the calls below take it: from where the piece is at its origin.
    #[inline(always)]
    pub(crate) const fn local(&self, distance: i32) -> i32 {
        distance.wrapping_sub(self.start)
    }

    /// The inverse of [`local`](Self::local).
    #[inline(always)]
    pub(crate) const fn distance(&self, local: i32) -> i32 {
        local.wrapping_add(self.start)
    }

    /// Whether it serves a distance, which is not a local one.
    #[inline(always)]
    pub(crate) const fn serves(&self, distance: i32) -> bool {
        self.is_curve_at(self.local(distance), false)
            || self.is_line_at(self.local(distance), false)
    }

    /// `is_bare`, here and below, says that it was [loaded](Self::load) and at most turned or moved, which saves 20 cycles.
    #[inline(always)]
    pub(crate) const fn is_curve_at(&self, local: i32, is_bare: bool) -> bool {
        self.past_near(local, is_bare) < self.curve_reach
    }

    #[inline(always)]
    pub(crate) const fn is_line_at(&self, local: i32, is_bare: bool) -> bool {
        self.past_near(local, is_bare) < self.line_reach
    }

    #[inline(always)]
    const fn past_near(&self, local: i32, is_bare: bool) -> u32 {
        local.wrapping_sub(if is_bare { 1 } else { self.near }) as u32
    }

    /// The pose where it [is a curve](Self::is_curve_at).
    #[inline(always)]
    pub(crate) fn curve_pose(&self, local: i32, is_bare: bool) -> RawPose {
        let shift = self.shift();
        let u = if is_bare {
            parameter(local, shift)
        } else {
            (local.wrapping_shr(self.shifts >> 22).wrapping_mul(self.rate) as u32 >> 16) as i32
        };
        let u_square = parameter_square(u);
        let x = self.axes[0].displacement(u, u_square).div_pow2(shift);
        let x = moved(self.origin.x, x, self.signs.x, is_bare);
        let y = self.axes[1].displacement(u, u_square).div_pow2(shift);
        let y = moved(self.origin.y, y, self.signs.y, is_bare);
        RawPose { position: Point::new(x, y), heading: self.turning.heading(u, u_square) }
    }

    /// The same where it [is a line](Self::is_line_at).
    #[inline(always)]
    pub(crate) fn line_pose(&self, local: i32, is_bare: bool) -> RawPose {
        let local = if is_bare { local } else { local.wrapping_mul(self.rate) };
        let offset = line_offset([self.axes[0].linear, self.axes[1].linear], local);
        let x = moved(self.origin.x, offset.x, self.signs.x, is_bare);
        let y = moved(self.origin.y, offset.y, self.signs.y, is_bare);
        RawPose { position: Point::new(x, y), heading: self.turning.heading(0, 0) }
    }
}

#[inline(always)]
const fn moved(origin: i32, offset: i32, sign: i32, is_bare: bool) -> i32 {
    origin.wrapping_add(if is_bare { offset } else { offset.wrapping_mul(sign) })
}
