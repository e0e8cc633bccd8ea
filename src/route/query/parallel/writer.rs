//! Joining what is kept of a shifted route into segments, with the route's own waypoints.

use super::shifted::{Element, LEAST_GAP, Shifted};
use crate::geom::{Point, cubic};
use crate::num::int::{one_third, round_shift};
use crate::num::{NoOverflow, Q30};
use crate::path::RawSegment;
use crate::route::RawRoute;
use crate::route::distance::Exact;

/// A cubic turns by less than the angle that has this cosine: a little over an eighth of a turn.
const MIN_COSINE: Q30 = Q30::constant(0.68);

/// A cubic covers at least this share of its element.
const LEAST_SHARE: Q30 = Q30::constant(1.0 / 32.0);

pub(super) struct Writer<'a, R: ?Sized> {
    shifted: &'a Shifted<'a, R>,
    store: &'a mut dyn FnMut(RawSegment),
    /// The path's first point, the way that it goes there, and whether the route has a gap before that.
    start: Option<(Point, Point, bool)>,
    /// Where the path has come to.
    pen: Point,
    /// The last segment, which may yet end in a waypoint.
    pending: Option<RawSegment>,
    /// The number of the last waypoint that the path has.
    waypoint: u16,
    /// Whether the route has had a gap since the pen last moved. Only then may the path go straight across.
    pub may_jump: bool,
}

impl<'a, R: RawRoute + ?Sized> Writer<'a, R> {
    pub(super) fn new(shifted: &'a Shifted<'a, R>, store: &'a mut dyn FnMut(RawSegment)) -> Self {
        Self {
            shifted,
            store,
            start: None,
            pen: Point::ZERO,
            pending: None,
            waypoint: 0,
            may_jump: false,
        }
    }

    /// Adds an element between two shares of it, unless that is out of the pen's reach.
    pub(super) fn write(&mut self, element: &Element<'_>, mut from: Q30, to: Q30) -> Option<()> {
        let (position, direction) = (element.position(from), element.direction(from));
        if self.start.is_none() {
            (self.start, self.pen) = (Some((position, direction, self.may_jump)), position);
        }
        // The waypoint of a corner is at the end of its arc.
        if element.arc.is_none() {
            self.add_waypoints(element.distance(from));
        }
        if !self.is_at(position, direction, 0) {
            self.jump(position, direction)?;
        }
        self.may_jump = false;
        let mut width = to - from;
        while from < to {
            let end = from + width.min(to - from);
            let (segment, is_good) = self.fit(element, from, end);
            if is_good || width <= LEAST_SHARE {
                segment.into_iter().for_each(|segment| self.add(segment));
                from = end;
            } else {
                width = (width + Q30::DELTA).div_floor_by::<2>();
            }
        }
        Some(())
    }

    /// Ends the path, unless there is none or it cannot be closed.
    pub(super) fn finish(mut self) -> Option<()> {
        let (start, direction, follows_gap) = self.start?;
        self.may_jump |= follows_gap;
        if self.shifted.route.ends_meet() && self.pen != start {
            let is_at_start = self.is_at(start, direction, 0);
            match &mut self.pending {
                Some(last) if is_at_start && last.start() != last.end() => {
                    let [.., control, end] = &mut last.points;
                    (*control, *end, self.pen) = (*control + (start - *end), start, start);
                }
                _ => self.jump(start, direction)?,
            }
        }
        self.add_waypoints(Exact::FARTHEST);
        self.pending.into_iter().for_each(self.store);
        Some(())
    }

    /// Goes straight to a point, if only rounding or a gap in the route is between.
    fn jump(&mut self, point: Point, direction: Point) -> Option<()> {
        (self.may_jump || self.is_at(point, direction, self.shifted.slack.plus(LEAST_GAP)))
            .then(|| self.add(RawSegment::line(self.pen, point)))
    }

    /// Whether the pen is as good as at a point that the path leaves in a `direction`. After a shallow cut it may be well ahead.
    fn is_at(&self, point: Point, direction: Point, leeway: u32) -> bool {
        let (miss, offset, slack) = (
            point - self.pen,
            i64::from(self.shifted.offset.abs()),
            i64::from(self.shifted.slack.plus(leeway)),
        );
        let [ahead, aside] =
            [direction.dot(miss), direction.cross(miss)].map(|it| round_shift(it, 30));
        aside.abs() <= slack.times(2)
            && (offset.negated()..=slack.times(2).plus(offset / 128)).contains(&ahead)
    }

    /// The segment from the pen along part of an element, unless the pen is past that, and whether it keeps to the element.
    fn fit(&self, element: &Element<'_>, from: Q30, to: Q30) -> (Option<RawSegment>, bool) {
        let (start, end) = (self.pen, element.position(to));
        let (leaving, arriving) = (element.direction(from), element.direction(to));
        let cosine = Q30::from_bits(round_shift(leaving.dot(arriving), 30) as i32);
        let is_gentle = cosine >= MIN_COSINE;
        if (end - start).dot(arriving) <= 0 {
            return (None, is_gentle);
        }
        if element.is_line() {
            return (Some(RawSegment::line(start, end)), true);
        }
        // For an arc that turns by `a`, a handle is a third of the chord over `cos²(a / 4)`. This is that series in `1 - cos(a)`.
        let versine = Q30::ONE - cosine.max(MIN_COSINE).min(Q30::ONE);
        let excess = versine * (Q30::constant(1.0 / 8.0) + versine * Q30::constant(0.035));
        let handle =
            one_third((end - start).length().min(i32::MAX as u32) as i32) * (Q30::ONE + excess);
        let points =
            [start, start + leaving.times_q30(handle), end - arriving.times_q30(handle), end];

        let [first, last] = [from, to].map(|t| element.distance(t));
        let keeps_to_it = |quarters| {
            let [[.., point], _] =
                cubic::split(points, Q30::ONE.div_floor_by::<4>().times(quarters));
            self.shifted.depth(point, first, [0, last.since(first)]).unsigned_abs()
                <= self.shifted.slack
        };
        (Some(RawSegment::cubic(points)), is_gentle && (1..4).all(keeps_to_it))
    }

    fn add(&mut self, segment: RawSegment) {
        self.pen = segment.end();
        self.pending.replace(segment.without_waypoint()).into_iter().for_each(&mut *self.store);
    }

    /// Puts the route's waypoints up to an exact distance where the pen is.
    fn add_waypoints(&mut self, distance: Exact) {
        let route = self.shifted.route;
        while self.waypoint < route.last_waypoint()
            && route.exact_waypoint(self.waypoint.saturating_add(1)) <= distance
        {
            if self.pending.is_none_or(|last| last.ends_in_waypoint) {
                self.add(RawSegment::line(self.pen, self.pen));
            }
            self.pending = self.pending.map(|last| RawSegment { ends_in_waypoint: true, ..last });
            self.waypoint = self.waypoint.saturating_add(1);
        }
    }
}
