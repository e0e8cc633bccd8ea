//! Where a straight move first meets the ground.
//!
//! Under one piece, the move's depth is a cubic in `t`, so it is greatest at an end or at one crest. Those three are tested,
//! whatever the speed, and the first that is underground brackets the landing.

use crate::geom::{Point, Vec2};
use crate::num::int::{clamp, div_rem};
use crate::num::{Decimal, NoOverflow, Q24, RAW_ONE, Scalar, Scale, describe};
use crate::terrain::store::contour::solve;
use crate::terrain::store::slab::{RawSurface, Slab};
use crate::terrain::{Ground, GroundRider, ROUNDING, RawGround, Surface};

/// How deep a move may pass through the surface and fly on, raw. It lets a body leave along the tangent.
const GRAZE: i32 = RAW_ONE / 32;

/// Where [`Ground::land`] stopped a move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Landing<S> {
    /// On the surface, or up to 1/256 px clear of a wall.
    pub position: Vec2<S>,
    /// How much of the move was made: 0 to 1.
    pub fraction: S,
    /// The surface there, or `None` for a wall: an upright line, or the side of a chasm, of a cliff or of the whole ground.
    pub surface: Option<Surface<S>>,
    /// A rider who stands there, or `None` for a wall.
    pub rider: Option<GroundRider>,
}

describe!([S: Scalar] Landing[S], |it| {
    position: it.position, fraction: Decimal(it.fraction), surface: it.surface, rider: it.rider,
});

impl<S: Scalar> Ground<'_, S> {
    /// The first place where a body that moves straight `from` one point `to` another meets the ground. No move is too long.
    ///
    /// A body that starts on the surface is free to leave it, and to skim it by 1/32 px. One that starts and ends deeper lands where
    /// it starts, on the surface above. A move that is not finite meets nothing.
    ///
    /// ```
    /// use curveride::terrain::{GroundBuf, through};
    ///
    /// let mut hill = GroundBuf::<f32, 2>::new();
    /// hill.append(through(&[(0, 100), (100, 20), (200, 100)]))?;
    ///
    /// assert!(hill.ground().land((0, 10), (200, 10)).is_none());
    /// let landing = hill.ground().land((0, 50), (200, 50)).unwrap();
    /// assert_eq!(landing.position.pixel(), (50, 50));
    /// # Ok::<(), curveride::terrain::GroundError>(())
    /// ```
    pub fn land(&self, from: impl Into<Vec2<S>>, to: impl Into<Vec2<S>>) -> Option<Landing<S>> {
        let (from, to) = (from.into(), to.into());
        if !(from.is_finite() && to.is_finite()) {
            return None;
        }
        let (to, share) = from.reach_toward(to);
        let line = Move { from: from.to_raw(), to: to.to_raw() };
        let (position, slab) = line.land(self.raw)?;
        let surface = slab.map(|slab| slab.surface_at(position.x));
        Some(Landing {
            position: surface.map_or(line.short_of(position), |it| it.position).to_vec2(),
            fraction: S::from_raw(line.fraction(position)).saturating_mul(share),
            surface: surface.map(RawSurface::typed),
            rider: slab.map(|slab| GroundRider::on(slab, position.x)),
        })
    }
}

/// A straight move, raw.
#[derive(Clone, Copy)]
struct Move {
    from: Point,
    to: Point,
}

/// Where on a move it stops, and the piece that it lands on, unless it hits a wall.
type Stop<'a> = (Point, Option<&'a Slab>);

impl Move {
    fn land(self, ground: RawGround<'_>) -> Option<Stop<'_>> {
        let Self { from, to } = self;
        if from.x == to.x {
            let (slab, height) = self.footing(ground)?;
            let stop = Point::new(to.x, if to.y > from.y { height.max(from.y) } else { from.y });
            return (to.y >= height).then_some((stop, Some(slab)));
        }
        let is_rightward = to.x > from.x;
        let mut index = if is_rightward {
            ground.count_while(|slab| slab.end().x <= from.x)
        } else {
            ground.started_by(from.x - 1).wrapping_sub(1)
        };
        loop {
            let slab = ground.get(index)?;
            if if is_rightward { slab.start().x > to.x } else { slab.end().x < to.x } {
                return None;
            }
            if let Some(stop) = self.meet(ground, slab, is_rightward) {
                return Some(stop);
            }
            index = if is_rightward { index.plus(1) } else { index.wrapping_sub(1) };
        }
    }

    /// The piece under the move's start, and its height there. The top of a cliff, or of a chasm's side, counts only from above.
    #[inline(never)]
    fn footing(self, ground: RawGround<'_>) -> Option<(&Slab, i32)> {
        let Point { x, y } = self.from;
        let left = ground.get(ground.count_while(|slab| slab.end().x < x));
        let right = ground.get(ground.count_while(|slab| slab.end().x <= x));
        let left = left.filter(|slab| slab.start().x < x).map(|slab| (slab, slab.height(x)));
        let right = right.filter(|slab| slab.start().x <= x).map(|slab| (slab, slab.height(x)));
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
        slab: &'a Slab,
        is_rightward: bool,
    ) -> Option<Stop<'a>> {
        let (near, far) =
            if is_rightward { (slab.start(), slab.end()) } else { (slab.end(), slab.start()) };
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
                let x = clamp(near.x.saturating_add(inward), slab.start().x, slab.end().x);
                near.x == self.from.x && !sinks(entry, Point::new(x, slab.height(x)))
            };
            if sinks(entry, near) && !leaves_surface() {
                return Some((entry, None));
            }
        }
        let exit = if is_before(far.x, self.to.x) { self.at(far.x) } else { self.to };
        let sunk_crest = self
            .crest(slab, entry.x.min(exit.x), entry.x.max(exit.x))
            .and_then(|crest| Some(self.at(crest.x)).filter(|&point| sinks(point, crest)));
        let takes_off = || {
            let footing = self.footing(ground);
            footing.is_some_and(|(_, height)| height.abs_diff(self.from.y) <= GRAZE as u32)
        };
        let ends_under = || {
            if exit != self.to {
                return sinks(exit, far);
            }
            let depth = exit.y.saturating_sub(slab.height(exit.x));
            depth > GRAZE || (depth >= 0 && !takes_off())
        };
        let (mut above, mut under) = (entry, sunk_crest.or_else(|| ends_under().then_some(exit))?);
        while (under - above).max_norm() > 1 {
            let middle = above.zip(under, i32::midpoint);
            if middle.y >= slab.height(middle.x) { under = middle } else { above = middle }
        }
        Some((under, Some(slab)))
    }

    /// The point of the piece from `left` to `right` that reaches farthest across the move, unless that is at an end.
    fn crest(self, slab: &Slab, left: i32, right: i32) -> Option<Point> {
        let (first, last) =
            if self.from.x < self.to.x { (self.from, self.to) } else { (self.to, self.from) };
        let half = last.zip(first, |last, first| ((i64::from(last) - i64::from(first)) / 2) as i32);
        let scale = Scale::fitting(half.max_norm(), 31);
        let along = half.map(|part| scale.apply(part));

        // How fast the surface falls away from the move, as a quadratic in `t`. At a crest it rises through 0.
        let cubic = &slab.contour.0;
        let across = |term: Point| along.cross(term).div_pow2(33) as i32;
        let (constant, linear, square) =
            (across(cubic.constant), across(cubic.linear), across(cubic.square));
        let trend = |t: Q24| linear + square * t;
        let falling = |t: Q24| constant + (linear + trend(t)) * t;

        // Keep to the side of the quadratic's vertex on which it rises.
        let (mut low, mut high) = (
            slab.t_range(slab.span_at(left)).0.min(Q24::ONE),
            slab.t_range(slab.span_at(right)).1.min(Q24::ONE),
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
        let crest = has_crest.then(|| slab.point(solve((low, high), 0, &falling)))?;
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
    fn short_of(self, point: Point) -> Point {
        let back = clamp(self.from.x.saturating_sub(point.x), -ROUNDING, ROUNDING);
        Point::new(point.x.plus(back), point.y)
    }

    /// How far along the move one of its points is, raw.
    fn fraction(self, point: Point) -> i32 {
        let Self { from, to } = self;
        let is_wide = to.x.abs_diff(from.x) > to.y.abs_diff(from.y);
        let (from, at, to) =
            if is_wide { (from.x, point.x, to.x) } else { (from.y, point.y, to.y) };
        let made = if (at < from) == (to < from) { at.abs_diff(from) } else { 0 };
        div_rem(u64::from(made) * RAW_ONE as u64, to.abs_diff(from)).0.min(RAW_ONE as u64) as i32
    }
}
