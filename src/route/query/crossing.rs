//! Where a line segment first meets a route.

use super::found::{Found, ROUNDING};
use super::joint::Joint;
use super::portion::{Portion, for_each_portion};
use super::region::Region;
use super::section::Section;
use super::walk::Trend;
use super::{RoutePoint, Side, length_or_more, middle, offset_or_half, offset_over};

use crate::geom::{Angle, Point, RawPose, Vec2};
use crate::num::int::{exact_share, headroom, mul_wide, saturate};
use crate::num::{NoOverflow, Q, Q15, Sample, find_root};
use crate::route::Route;

/// The segment's direction is scaled so that its larger part is from a half to 1 in this many bits. Its products with raw
/// points then fit in 64.
const DIRECTION_BITS: u32 = 29;

/// How far past its ends a segment still meets a line, raw: the rounding of a point on that line.
const LINE_SLACK: i32 = 8;

/// A crossing is refined until it moves by less than its piece's span over this.
const RESOLUTION_STEPS: u32 = 2_048;

/// See [`Route::first_crossing`], and with a `side`, [`Route::first_crossing_from`].
pub(in crate::route) fn first_crossing<R: Route + ?Sized>(
    route: &R,
    side: Option<Side>,
    from: Vec2<R::Scalar>,
    to: Vec2<R::Scalar>,
) -> Option<RoutePoint<R::Scalar>> {
    if !(from.is_finite() && to.is_finite()) {
        return None;
    }
    let (from, to) = (from.to_raw(), from.reach_toward(to).0.to_raw());
    if from == to {
        return None;
    }
    let joint_at = |distance| Joint::at(route, distance);
    let mut search = CrossingSearch::new(from, to, side, &joint_at);
    let mut has_lane = false;
    for_each_portion(route, [0, i32::MAX], &mut |portion| {
        has_lane |= portion.view.lane() != 0;
        search.cover(portion);
    });
    if route.exact_length() == 0 {
        search.search_point(Found::start_of(route));
    } else if has_lane && route.ends_meet() {
        search.search_joint(0);
    }
    let (found, side) = search.best.as_ref()?;
    Some(found.answer(route, from, None, *side))
}

/// Lengths along and across the segment are raw ones times the length of `direction`.
struct CrossingSearch<'a> {
    direction: Point,
    /// How far the segment's start is along and across it from (0, 0).
    start_along: i64,
    start_across: i64,
    /// Holds the segment.
    region: Region,
    /// How far along a crossing may be: at first the segment's end, and then the best so far.
    limit: i64,
    best: Option<(Found, Side)>,
    /// The only side that counts.
    wanted: Option<Side>,
    joint_at: &'a dyn Fn(i32) -> Joint,
}

/// The side that the segment comes from, where the route goes toward the segment's right by a `rise`.
fn side_for(rise: i64, is_reversed: bool) -> Side {
    match (rise > 0) != is_reversed {
        _ if rise == 0 => Side::Neither,
        true => Side::Right,
        false => Side::Left,
    }
}

/// [`Point::dot`] with a search's direction, which cannot overflow, and so need not take the time to saturate.
#[inline(always)]
fn dot(direction: Point, point: Point) -> i64 {
    mul_wide(direction.x, point.x).plus(mul_wide(direction.y, point.y))
}

#[inline(always)]
fn cross(direction: Point, point: Point) -> i64 {
    dot(Point::new(direction.y.negated(), direction.x), point)
}

impl<'a> CrossingSearch<'a> {
    #[inline(never)]
    fn new(
        from: Point,
        to: Point,
        wanted: Option<Side>,
        joint_at: &'a dyn Fn(i32) -> Joint,
    ) -> Self {
        let (chord, _) = offset_or_half(from, to);
        let bits = u32::BITS.minus(headroom(chord.x.unsigned_abs() | chord.y.unsigned_abs()));
        let (up, down) = (DIRECTION_BITS.saturating_sub(bits), bits.saturating_sub(DIRECTION_BITS));
        let direction = chord.map(|part| part.div_pow2(down).mul_pow2(up));
        let (start_along, start_across) = (dot(direction, from), cross(direction, from));
        let Point { x, y } = offset_over::<4>(from, to);
        let reach = |part: i32| part.unsigned_abs().plus(ROUNDING as u32);
        let region = Region {
            centre: middle(from, to).map(i32::div_floor_by::<2>),
            reach: [reach(x), reach(y)],
        };
        let limit = dot(direction, to).minus(start_along);
        Self { direction, start_along, start_across, region, limit, best: None, wanted, joint_at }
    }

    #[inline(never)]
    fn along(&self, point: Point) -> i64 {
        dot(self.direction, point).minus(self.start_along)
    }

    /// How far a point is to the right of the segment.
    fn across(&self, point: Point) -> i64 {
        cross(self.direction, point).minus(self.start_across)
    }

    /// A raw length in the units of [`along`](Self::along), or up to 12% more.
    #[inline(always)]
    fn scaled(&self, length: i32) -> i64 {
        mul_wide(length, length_or_more(self.direction) as i32)
    }

    #[inline(never)]
    fn cover(&mut self, portion: &Portion<'_>) {
        let mut index = portion.first_index();
        while let Some(section) = self.region.next_section(portion, index) {
            index = section.index.plus(1);
            if self.misses(&section) {
                continue;
            }
            if section.piece.is_line() {
                self.search_line(&section);
            } else {
                self.search_curve(&section);
            }
            if portion.view.lane() != 0 && section.end < portion.high {
                self.search_joint(portion.route_distance(section.end));
            } else if let Some(ending) = section.lane_ending() {
                let last = section.pose(section.end);
                let (before, after) =
                    if portion.view.is_reversed() { (ending, last) } else { (last, ending) };
                self.search_jump(
                    portion.route_distance(section.end),
                    &Joint::between(before, after),
                );
            }
        }
        if portion.start() > 0 {
            self.search_joint(portion.start());
        }
    }

    /// Whether a section in the region is clear of the segment, or beyond the best crossing so far.
    #[inline(always)]
    fn misses(&self, section: &Section<'_>) -> bool {
        // The region of a short, level or upright segment is tight enough that testing again gains nothing.
        let is_loose = self.region.reach[0].min(self.region.reach[1]) > section.span() as u32 / 8;
        if !is_loose && self.best.is_none() {
            return false;
        }
        let (centre, radius) = section.circle();
        let radius = self.scaled(radius);
        (is_loose && self.across(centre).abs() > radius)
            || (self.best.is_some() && self.along(centre).minus(radius) > self.limit)
    }

    /// How far along a point on the segment's line is, if it is the first yet. It may be a raw `slack` beyond either end,
    /// so that rounding lets nothing slip between one frame's segment and the next.
    fn along_if_first(&self, pose: RawPose, slack: i32) -> Option<i64> {
        let (along, slack) = (self.along(pose.position), self.scaled(slack));
        let latest = if self.best.is_some() { self.limit.minus(1) } else { self.limit.plus(slack) };
        let is_ahead = along >= slack.negated() || self.has_sunk(along, pose.heading, slack);
        (is_ahead && along <= latest).then_some(along)
    }

    /// Whether a one-sided test starts beyond the route by no more than rounding, as a body that was put on it may. The
    /// shallower the angle, the further behind the start the crossing then is.
    #[inline(never)]
    fn has_sunk(&self, along: i64, heading: Angle, slack: i64) -> bool {
        const SHALLOWEST_SINE: Q15 = Q15::constant(1.0 / 32.0);
        self.wanted.is_some() && {
            let sine = (heading - self.direction.angle()).quick_sine().abs();
            let depth =
                along.div_pow2(15).times(sine.max(SHALLOWEST_SINE).to_bits().into()).negated();
            depth <= slack.plus(self.scaled(ROUNDING))
        }
    }

    /// Keeps a point of a section if it is the first yet, and the segment comes from a side that counts.
    #[inline(never)]
    fn offer(&mut self, section: &Section<'_>, distance: i32, found: Found, rise: i64, slack: i32) {
        let Some(along) = self.along_if_first(found.pose, slack) else { return };
        let mut side = side_for(rise, section.portion.view.is_reversed());
        if let Some(wanted) = self.wanted {
            let is_at_start = along <= self.scaled(slack.saturating_add(ROUNDING));
            if side != wanted || (is_at_start && self.leaves_joint(section, distance, side)) {
                return;
            }
        } else if found.is_joint {
            side = self.side_of((self.joint_at)(found.distance).bisector());
        }
        (self.limit, self.best) = (along, Some((found, side)));
    }

    /// The side that the segment comes from, where the route has this heading.
    fn side_of(&self, heading: Angle) -> Side {
        Side::toward((-self.direction).angle(), heading)
    }

    /// Whether a segment that starts at a distance only leaves a corner or an end there, as off the top of a ramp.
    fn leaves_joint(&self, section: &Section<'_>, distance: i32, side: Side) -> bool {
        let joint =
            section.range().into_iter().find(|end| end.abs_diff(distance) <= ROUNDING as u32);
        joint.is_some_and(|joint| {
            let joint = (self.joint_at)(section.portion.route_distance(joint));
            !joint.is_crossed_from(side, self.direction.angle())
        })
    }

    /// Where a line from `start` to `end` meets the segment's line, and its [rise](side_for). The point is given by a function
    /// that interpolates any two numbers.
    fn meet_line(
        &self,
        start: Point,
        end: Point,
    ) -> Option<(impl Fn(i32, i32) -> i32 + use<>, i64)> {
        let (first, last) = (self.across(start), self.across(end));
        let (part, whole) = match (first, last) {
            // They lie along one line, so they meet at the point nearest to the segment's start, if at all.
            (0, 0) => (self.along(start), self.along(start).saturating_sub(self.along(end))),
            _ if first.signum() != last.signum() => (first, first.saturating_sub(last)),
            _ => return None,
        };
        let (part, whole) = (if whole < 0 { part.negated() } else { part }, whole.saturating_abs());
        let between =
            move |a: i32, b: i32| a.saturating_add(exact_share(b.saturating_sub(a), part, whole));
        Some((between, last.saturating_sub(first)))
    }

    #[inline(never)]
    fn search_line(&mut self, section: &Section<'_>) {
        let [low, high] = section.range();
        let (start, end) = (section.pose(low), section.position(high));
        let Some((between, rise)) = self.meet_line(start.position, end) else { return };
        let distance = between(low, high);
        let found = Found {
            distance: section.portion.route_distance(distance),
            pose: RawPose { position: start.position.zip(end, between), ..start },
            is_joint: section.is_joint(distance),
            is_exact: false,
        };
        self.offer(section, distance, found, rise, LINE_SLACK);
    }

    /// Between the places where the curve runs along the segment, it crosses the segment's line at most once.
    #[inline(never)]
    fn search_curve(&mut self, section: &Section<'_>) {
        let line =
            self.direction.map(|part| Q::<DIRECTION_BITS>::from_bits(part).to::<14>().to_bits());
        let resolution = section.resolution::<RESOLUTION_STEPS>();
        let mut last = None;
        section.walk_beside(line, |distance, trend| {
            let next = Sample { at: distance, value: self.offset_at(section, distance) };
            let crossing = match last.replace(next) {
                _ if next.value == 0 => Some((
                    distance,
                    i64::from(trend == Trend::Rising) - i64::from(trend == Trend::Falling),
                )),
                Some(last) if last.value != 0 && (last.value < 0) != (next.value < 0) => {
                    let offset_at = |distance| self.offset_at(section, distance);
                    Some((find_root(last, next, resolution, offset_at), next.value.into()))
                }
                _ => None,
            };
            if let Some((distance, rise)) = crossing {
                let slack = section.noise().saturating_add(section.lane_noise());
                self.offer(section, distance, section.found(distance), rise, slack);
            }
        });
    }

    /// [`across`](Self::across) in 32 bits, with its sign kept exactly.
    #[inline(never)]
    fn offset_at(&self, section: &Section<'_>, distance: i32) -> i32 {
        let across = self.across(section.position(distance));
        saturate(across.div_pow2(DIRECTION_BITS)) | i32::from(across != 0)
    }

    fn search_joint(&mut self, distance: i32) {
        self.search_jump(distance, &(self.joint_at)(distance));
    }

    /// A lane may jump at a joint, and a chain may have a gap. A line across keeps the route a whole wall.
    #[inline(never)]
    fn search_jump(&mut self, distance: i32, joint: &Joint) {
        let (start, end) = (joint.before.position, joint.after.position);
        let Some((between, rise)) = self.meet_line(start, end).filter(|_| start != end) else {
            return;
        };
        // Where the two sides overlap, the line across runs backward, and its own left is the route's right.
        let (jump, heading) = ((end - start).angle(), joint.bisector());
        let is_backward = jump.steps_from(heading).abs() > i32::from(Angle::QUARTER_TURN.to_bits());
        let side = if is_backward { self.side_of(heading) } else { side_for(rise, false) };
        let pose = RawPose { position: start.zip(end, between), heading };
        self.offer_off_track(Found { distance, pose, is_joint: true, is_exact: false }, side);
    }

    fn search_point(&mut self, found: Found) {
        if self.across(found.pose.position) == 0 {
            self.offer_off_track(found, self.side_of(found.pose.heading));
        }
    }

    /// [`offer`](Self::offer) for a point that is in no section.
    fn offer_off_track(&mut self, found: Found, side: Side) {
        if self.wanted.is_none_or(|wanted| wanted == side)
            && let Some(along) = self.along_if_first(found.pose, LINE_SLACK)
        {
            (self.limit, self.best) = (along, Some((found, side)));
        }
    }
}
