//! Finding the points at which a route meets a ray's line. Which of them count is the caller's to say.

use super::found::Found;
use super::joint::Joint;
use super::offset::ROUNDING;
use super::portion::{Portion, WHOLE, for_each_portion};
use super::ray::Ray;
use super::section::Section;
use super::side::Side;
use super::walk::Trend;
use crate::geom::{Angle, RawPose};
use crate::num::{NoOverflow, Sample, find_root};
use crate::route::RawRoute;
use crate::route::distance::Exact;

/// The rounding of a point on a line, raw.
const LINE_NOISE: i32 = 8;

/// A crossing is refined until it moves by less than its piece's span over this.
const RESOLUTION_STEPS: u32 = 2_048;

/// A point of a route that is on a ray's line, and not beyond the ray's end. It may be behind its start.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub found: Found,
    /// How far along the ray it is.
    pub along: i64,
    /// How far rounding may have moved it, raw. It may be this far past the ray's end, so that nothing slips between one frame's
    /// ray and the next.
    pub noise: i32,
    /// The side that the ray comes from. On a corner, that is a side of one of its two pieces.
    pub side: Side,
    /// The route's distance at an end of its piece, if it is within rounding of one.
    pub joint: Option<Exact>,
}

/// The first candidate along the ray that `counts`. Of two at one point, it is the one that comes first on the route.
#[inline(always)]
pub(super) fn first_candidate(
    route: &(impl RawRoute + ?Sized),
    ray: &Ray,
    counts: &dyn Fn(&Candidate) -> bool,
) -> Option<Candidate> {
    let joint_at = |distance| Joint::at(route, distance);
    let mut search = Search { ray, counts, joint_at: &joint_at, best: None };
    let mut has_lane = false;
    for_each_portion(route, WHOLE, &mut |portion| {
        has_lane |= portion.view.lane() != 0;
        search.cover(portion);
    });
    if route.exact_length() == 0 {
        search.search_point(Found::start_of(route));
    } else if has_lane && route.ends_meet() {
        search.search_joint(Exact::START);
    }
    search.best
}

struct Search<'a> {
    ray: &'a Ray,
    counts: &'a dyn Fn(&Candidate) -> bool,
    joint_at: &'a dyn Fn(Exact) -> Joint,
    best: Option<Candidate>,
}

/// The side that the ray comes from, where the route goes toward the ray's right by a `rise`.
fn side_for(rise: i64, is_reversed: bool) -> Side {
    match (rise > 0) != is_reversed {
        _ if rise == 0 => Side::Neither,
        true => Side::Right,
        false => Side::Left,
    }
}

impl Search<'_> {
    #[inline(never)]
    fn cover(&mut self, portion: &Portion<'_>) {
        let mut index = portion.first_index();
        while let Some(section) = self.ray.region.next_section(portion, index) {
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
            }
        }
        if portion.start() > Exact::START {
            self.search_joint(portion.start());
        }
    }

    /// Whether a section in the region is clear of the ray, or beyond the best candidate so far.
    #[inline(always)]
    fn misses(&self, section: &Section<'_>) -> bool {
        let ray = self.ray;
        // The region of a short, level or upright ray is tight enough that testing again gains nothing.
        let is_loose = ray.region.reach[0].min(ray.region.reach[1]) > section.span() as u32 / 8;
        if !is_loose && self.best.is_none() {
            return false;
        }
        let (centre, radius) = section.circle();
        let radius = ray.scaled(radius);
        (is_loose && ray.across(centre).abs() > radius)
            || self.best.as_ref().is_some_and(|best| ray.along(centre).minus(radius) > best.along)
    }

    /// Keeps a point if it is the first yet, and counts.
    #[inline(never)]
    fn offer(&mut self, found: Found, side: Side, noise: i32, joint: Option<Exact>) {
        let along = self.ray.along(found.pose.position);
        let is_first = match &self.best {
            Some(best) => (along, found.distance) < (best.along, best.found.distance),
            None => self.ray.is_within(along.minus(self.ray.length()), noise),
        };
        let candidate = Candidate { found, along, noise, side, joint };
        if is_first && (self.counts)(&candidate) {
            self.best = Some(candidate);
        }
    }

    /// Offers the point at one of a section's distances.
    #[inline(always)]
    fn offer_on(
        &mut self,
        section: &Section<'_>,
        distance: i32,
        found: Found,
        rise: i64,
        noise: i32,
    ) {
        let [low, high] = section.range();
        let end = if distance.minus(low) <= high.minus(distance) { low } else { high };
        let joint = (end.abs_diff(distance) <= ROUNDING as u32)
            .then(|| section.portion.route_distance(end));
        self.offer(found, side_for(rise, section.portion.view.is_reversed()), noise, joint);
    }

    #[inline(never)]
    fn search_line(&mut self, section: &Section<'_>) {
        let [low, high] = section.range();
        let (start, end) = (section.pose(low), section.position(high));
        let Some((between, rise)) = self.ray.meet_line(start.position, end) else { return };
        let distance = between(low, high);
        let found = Found {
            distance: section.portion.route_distance(distance),
            pose: RawPose { position: start.position.zip(end, between), ..start },
            is_joint: section.is_joint(distance),
            is_exact: false,
        };
        self.offer_on(section, distance, found, rise, LINE_NOISE);
    }

    /// Between the places where the curve runs along the ray, it crosses the ray's line at most once.
    #[inline(never)]
    fn search_curve(&mut self, section: &Section<'_>) {
        let resolution = section.resolution::<RESOLUTION_STEPS>();
        let mut last = None;
        section.walk_beside(self.ray.direction_q14(), |distance, trend| {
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
                let noise = section.noise().saturating_add(section.lane_noise());
                self.offer_on(section, distance, section.found(distance), rise, noise);
            }
        });
    }

    #[inline(never)]
    fn offset_at(&self, section: &Section<'_>, distance: i32) -> i32 {
        self.ray.short_across(section.position(distance))
    }

    /// A lane may jump at a joint, and a chain may have a gap. A line across keeps the route a whole wall.
    #[inline(never)]
    fn search_joint(&mut self, distance: Exact) {
        let joint = (self.joint_at)(distance);
        let (start, end) = (joint.before.position, joint.after.position);
        let Some((between, rise)) = self.ray.meet_line(start, end).filter(|_| start != end) else {
            return;
        };
        // Where the two sides overlap, the line across runs backward, and its own left is the route's right.
        let (jump, heading) = ((end - start).angle(), joint.bisector());
        let is_backward = jump.steps_from(heading).abs() > i32::from(Angle::QUARTER_TURN.to_bits());
        let side = if is_backward { self.ray.side_of(heading) } else { side_for(rise, false) };
        let pose = RawPose { position: start.zip(end, between), heading };
        self.offer(
            Found { distance, pose, is_joint: true, is_exact: false },
            side,
            LINE_NOISE,
            None,
        );
    }

    fn search_point(&mut self, found: Found) {
        if self.ray.across(found.pose.position) == 0 {
            self.offer(found, self.ray.side_of(found.pose.heading), LINE_NOISE, None);
        }
    }
}
