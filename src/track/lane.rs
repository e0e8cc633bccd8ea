//! A piece's tangent, and which way a lane lies from it.

use super::Piece;
use super::piece::from_halves;
use crate::geom::Point;
use crate::num::{NoOverflow, RAW_ONE};

/// Up to this offset, raw, a curve's tangent that is 1 long within 1% is near enough.
const WIDEST_QUICK_LANE: u32 = 16 * RAW_ONE as u32;

impl Piece {
    /// Whether its lane at this raw offset takes the derivative as it is for the tangent. A curve's lane is then a
    /// cubic too, and can be folded into the piece. In a hairpin, a piece's speed may be far from 1.
    #[inline(always)]
    pub(crate) fn has_quick_lane(&self, lane: i32) -> bool {
        if self.is_line() {
            // A short line's direction is only roughly 1 long.
            return self.line_reach() >= RAW_ONE as u32;
        }
        let reach = self.curve_reach() as i32;
        let fifth = (reach / 16).times(3);
        let is_steady = |local: i32| {
            let Point { x, y } = self.velocity(self.start.plus(local));
            let square = x.wrapping_mul(x).wrapping_add(y.wrapping_mul(y));
            // In Q28. That is a speed within 0.8% at each sample, and so within 1% between them.
            square.abs_diff(1 << 28) <= 1 << 22
        };
        lane.unsigned_abs() <= WIDEST_QUICK_LANE
            && fifth > 0
            && is_steady(fifth)
            && is_steady(reach / 2)
            && is_steady(reach.minus(fifth))
    }

    /// The Q30 tangent that such a lane is at right angles to, at a raw distance that it covers or at its end.
    pub(crate) fn lane_tangent(&self, distance: i32, lane: i32) -> Point {
        let tangent = self.tangent(distance);
        if self.has_quick_lane(lane) { tangent } else { tangent.unit() }
    }

    /// Its derivative by distance there, in Q30, which is about 1 long.
    pub(crate) fn tangent(&self, distance: i32) -> Point {
        if self.is_line() {
            let [x, y] = self.line_direction();
            Point::new(x, y).map(from_halves)
        } else {
            self.velocity(distance).map(|part| part.saturating_mul(1 << 16))
        }
    }
}
