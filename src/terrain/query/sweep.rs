//! Where a straight move first meets the ground.
//!
//! Under one piece, the move's depth is a cubic in `t`, so it is greatest at an end or at one crest. Those three are tested,
//! whatever the speed, and the first that is underground brackets the landing.

use crate::geom::Point;
use crate::num::int::{clamp, div_rem};
use crate::num::{NoOverflow, Q24, RAW_ONE, Scale};
use crate::terrain::coordinates::ROUNDING;
use crate::terrain::store::contour::solve;
use crate::terrain::store::list::RawGround;
use crate::terrain::store::piece::GroundPiece;

/// How deep a move may pass through the surface and fly on, raw. It lets a body leave along the tangent.
const GRAZE: i32 = RAW_ONE / 32;

/// A straight move, raw.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub from: Point,
    pub to: Point,
}

/// Which way a piece bulges across a move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extreme {
    Crest,
    Dip,
}

/// Where on a move it stops, and the piece that it lands on, unless it hits a wall.
type Stop<'a> = (Point, Option<&'a GroundPiece>);

impl Sweep {
    pub(crate) fn land(self, ground: RawGround<'_>) -> Option<Stop<'_>> {
        let Self { from, to } = self;
        if from.x == to.x {
            let (piece, height) = self.footing(ground)?;
            let stop = Point::new(to.x, if to.y > from.y { height.max(from.y) } else { from.y });
            return (to.y >= height).then_some((stop, Some(piece)));
        }
        let is_rightward = to.x > from.x;
        let mut index = if is_rightward {
            ground.count_while(|piece| piece.end().x <= from.x)
        } else {
            ground.started_by(from.x - 1).wrapping_sub(1)
        };
        loop {
            let piece = ground.get(index)?;
            if if is_rightward { piece.start().x > to.x } else { piece.end().x < to.x } {
                return None;
            }
            if let Some(stop) = self.meet(ground, piece, is_rightward) {
                return Some(stop);
            }
            index = if is_rightward { index.plus(1) } else { index.wrapping_sub(1) };
        }
    }

    /// The piece under the move's start, and its height there. The top of a cliff, or of a chasm's side, counts only from above.
    #[inline(never)]
    fn footing(self, ground: RawGround<'_>) -> Option<(&GroundPiece, i32)> {
        let Point { x, y } = self.from;
        let left = ground.get(ground.count_while(|piece| piece.end().x < x));
        let right = ground.get(ground.count_while(|piece| piece.end().x <= x));
        let left = left.filter(|piece| piece.start().x < x).map(|piece| (piece, piece.height(x)));
        let right =
            right.filter(|piece| piece.start().x <= x).map(|piece| (piece, piece.height(x)));
        let (top, foot) = match (left, right) {
            (Some(left), Some(right)) if left.1 < right.1 => (left, Some(right)),
            (Some(left), Some(right)) => (right, Some(left)),
            _ => (left.or(right)?, None),
        };
        if y <= top.1.saturating_add(GRAZE) { Some(top) } else { foot }
    }

    /// Tests the part of the move that is over one piece.
    fn meet<'a>(
        self,
        ground: RawGround<'_>,
        piece: &'a GroundPiece,
        is_rightward: bool,
    ) -> Option<Stop<'a>> {
        let (near, far) =
            if is_rightward { (piece.start(), piece.end()) } else { (piece.end(), piece.start()) };
        let is_before = |a: i32, b: i32| if is_rightward { a < b } else { a > b };
        let sinks = |on_move: Point, surface: Point| on_move.y > surface.y.saturating_add(GRAZE);

        if near.x == far.x {
            let entry = self.at(near.x);
            return (sinks(entry, near) || sinks(entry, far)).then_some((entry, None));
        }
        let mut entry = self.from;
        if !is_before(near.x, self.from.x) {
            entry = self.at(near.x);
            // Beside an upright tangent, a body on the surface can have the x of the piece's end, and be well below that end.
            // It is not in a wall.
            let leaves_surface = || {
                let inward = if is_rightward { ROUNDING } else { -ROUNDING };
                let x = clamp(near.x.saturating_add(inward), piece.start().x, piece.end().x);
                near.x == self.from.x && !sinks(entry, Point::new(x, piece.height(x)))
            };
            if sinks(entry, near) && !leaves_surface() {
                return Some((entry, None));
            }
        }
        let exit = if is_before(far.x, self.to.x) { self.at(far.x) } else { self.to };
        let sunk_crest = self
            .extreme(Extreme::Crest, piece, entry.x.min(exit.x), entry.x.max(exit.x))
            .and_then(|crest| Some(self.at(crest.x)).filter(|&point| sinks(point, crest)));
        let takes_off = || {
            let footing = self.footing(ground);
            footing.is_some_and(|(_, height)| height.abs_diff(self.from.y) <= GRAZE as u32)
        };
        let ends_under = || {
            if exit != self.to {
                return sinks(exit, far);
            }
            let depth = exit.y.saturating_sub(piece.height(exit.x));
            depth > GRAZE || (depth >= 0 && !takes_off())
        };
        let (mut above, mut under) = (entry, sunk_crest.or_else(|| ends_under().then_some(exit))?);
        while (under - above).max_norm() > 1 {
            // Rounded down, not toward 0, so that a shift of the origin changes no bit.
            let middle =
                above.zip(under, |a, b| (i64::from(a) + i64::from(b)).div_floor_by::<2>() as i32);
            if middle.y >= piece.height(middle.x) { under = middle } else { above = middle }
        }
        Some((under, Some(piece)))
    }

    /// Whether all of it is underground, give or take a raw `slack` in x and in y.
    pub(crate) fn is_buried(self, ground: RawGround<'_>, slack: i32) -> bool {
        let mut left = self.from.x.min(self.to.x).saturating_add(slack);
        let end = self.from.x.max(self.to.x).saturating_sub(slack);
        let mut index = ground.count_while(|piece| piece.end().x <= left);
        while left < end {
            let Some(piece) = ground.get(index).filter(|piece| piece.start().x <= left) else {
                return false;
            };
            let right = piece.end().x.min(end);
            let ends = [left, right].map(|x| Point::new(x, piece.height(x)));
            let mut lowest = ends.into_iter().chain(self.extreme(Extreme::Dip, piece, left, right));
            if lowest.any(|surface| self.at(surface.x).y.saturating_add(slack) < surface.y) {
                return false;
            }
            (left, index) = (right, index.plus(1));
        }
        true
    }

    /// The point of the piece from `left` to `right` that reaches farthest across the move, unless that is at an end.
    fn extreme(self, kind: Extreme, piece: &GroundPiece, left: i32, right: i32) -> Option<Point> {
        let (first, last) =
            if self.from.x < self.to.x { (self.from, self.to) } else { (self.to, self.from) };
        let half = last.zip(first, |last, first| ((i64::from(last) - i64::from(first)) / 2) as i32);
        let scale = Scale::fitting(half.max_norm(), 31);
        let along = half.map(|part| scale.apply(part));
        let along = if kind == Extreme::Crest { along } else { -along };

        // How fast the surface falls away from the move, as a quadratic in `t`. At a crest it rises through 0,
        // and a dip is a crest upside down.
        let cubic = &piece.contour.0;
        let across = |term: Point| along.cross(term).div_pow2(33) as i32;
        let (constant, linear, square) =
            (across(cubic.constant), across(cubic.linear), across(cubic.square));
        let trend = |t: Q24| linear + square * t;
        let falling = |t: Q24| constant + (linear + trend(t)) * t;

        // Keep to the side of the quadratic's vertex on which it rises.
        let (mut low, mut high) = (
            piece.t_range(piece.span_at(left)).0.min(Q24::ONE),
            piece.t_range(piece.span_at(right)).1.min(Q24::ONE),
        );
        let (at_low, at_high) = (trend(low), trend(high));
        let vertex = || {
            low + (high - low)
                * Q24::ratio(at_low.unsigned_abs(), at_low.abs_diff(at_high)).min(Q24::ONE)
        };
        match (at_low < 0, at_high < 0) {
            (true, true) => return None,
            (true, false) => low = vertex(),
            (false, true) => high = vertex(),
            (false, false) => {}
        }
        let has_crest = falling(low) <= 0 && falling(high) >= 0;
        let crest = has_crest.then(|| piece.point(solve((low, high), 0, &falling)))?;
        (left..=right).contains(&crest.x).then_some(crest)
    }

    /// The move's point at an `x` that it reaches.
    fn at(self, x: i32) -> Point {
        let Self { from, to } = self;
        let product = u64::from(to.y.abs_diff(from.y)) * u64::from(x.abs_diff(from.x));
        let change = div_rem(product, to.x.abs_diff(from.x)).0 as i32;
        Point::new(
            x,
            if to.y < from.y { from.y.wrapping_sub(change) } else { from.y.wrapping_add(change) },
        )
    }

    /// A point clear of a wall that it meets at `point`, but not behind where it started.
    pub(crate) fn short_of(self, point: Point) -> Point {
        let back = clamp(self.from.x.saturating_sub(point.x), -ROUNDING, ROUNDING);
        Point::new(point.x.plus(back), point.y)
    }

    /// How far along the move one of its points is, raw.
    pub(crate) fn fraction(self, point: Point) -> i32 {
        let Self { from, to } = self;
        let is_wide = to.x.abs_diff(from.x) > to.y.abs_diff(from.y);
        let (from, at, to) =
            if is_wide { (from.x, point.x, to.x) } else { (from.y, point.y, to.y) };
        let made = if (at < from) == (to < from) { at.abs_diff(from) } else { 0 };
        div_rem(u64::from(made) * RAW_ONE as u64, to.abs_diff(from)).0.min(RAW_ONE as u64) as i32
    }
}
