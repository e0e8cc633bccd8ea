//! The ribs of a strip along a route.

use super::outline::outline;
use crate::geom::{Direction, Point, RawPose};
use crate::mesh::{Band, Division, Layout, RawVertex, Rib, Ribbed, mitre};
use crate::num::int::{div_rem, sqrt};
use crate::num::{NoOverflow, Q15, RAW_ONE, Spacing};
use crate::route::distance::Exact;
use crate::route::{Cursor, Facing, RawRoute};

/// The two sides of a joint are one point if they are this close, raw. A lane's are not, at a corner.
const SAME_POINT: u32 = RAW_ONE as u32 / 16;
/// More than rounding moves the distance of a corner, raw.
const ASIDE: i32 = RAW_ONE / 256;

impl<R: RawRoute + ?Sized> Ribbed for &R {
    fn ribs(self, layout: Layout) -> impl Iterator<Item = Rib> {
        let offsets = if let Band::Offsets(offsets) = layout.band { offsets } else { [0; 2] };
        let (from, to) = (layout.from.max(0), layout.to.min(self.exact_length()));
        let inner = planned(self, layout.division, offsets).filter(move |&at| from < at && at < to);
        let distances = (from < to).then(|| [from].into_iter().chain(inner).chain([to]));
        distances.into_iter().flatten().flat_map(move |distance| {
            let u = layout.in_textures(distance.into());
            let rib = move |(point, normal): (Point, Point), is_joined| {
                let end = |offset: i32, v: i32| RawVertex {
                    position: point + normal.map(|part| Q15::from_bits(part).of_wide(offset)),
                    uv: Point::new(u, v),
                };
                Rib { ends: [end(offsets[0], 0), end(offsets[1], RAW_ONE)], is_joined }
            };
            // A corner that has two ribs belongs to the chunk that starts there.
            let (first, second) = across(self, distance);
            let second = second.filter(|_| distance < to).map(|it| rib(it, true));
            [rib(first, distance > from)].into_iter().chain(second)
        })
    }
}

/// On a closed route, the end is the start.
fn pose(route: &(impl RawRoute + ?Sized), distance: i32) -> RawPose {
    let length = route.exact_length();
    let distance = match distance {
        _ if !route.ends_meet() => distance,
        ..0 => distance.plus(length),
        _ if distance >= length => distance.minus(length),
        _ => distance,
    };
    route.exact_pose(Exact::at(distance), Facing::Forward, &mut { Cursor::UNKNOWN })
}

/// The pose on each side of a distance, which differ at a corner.
fn sides(route: &(impl RawRoute + ?Sized), distance: i32) -> [RawPose; 2] {
    [distance.minus(ASIDE), distance.plus(ASIDE)].map(|distance| pose(route, distance))
}

/// The point of a rib and its Q15 offset to the right. A corner that cannot be mitred has a second, and is bevelled.
#[inline(never)]
fn across(
    route: &(impl RawRoute + ?Sized),
    distance: i32,
) -> ((Point, Point), Option<(Point, Point)>) {
    let [before, after] = sides(route, distance)
        .map(|pose| (pose.position, Direction::of(pose.heading).quarter_turned().to_bits()));
    match mitre(before.1, after.1).filter(|_| (after.0 - before.0).max_norm() <= SAME_POINT) {
        Some(mitre) => ((pose(route, distance).position, mitre), None),
        None => (before, Some(after)),
    }
}

/// The distances at which ribs stand, in order, after 0.
fn planned(
    route: &(impl RawRoute + ?Sized),
    division: Division,
    offsets: [i32; 2],
) -> impl Iterator<Item = i32> {
    let (count, tolerance) = match division {
        Division::Count(count) => (Some(count), None),
        // Half is for the route itself, and half for the wider bends of the strip's edges.
        Division::Tolerance(tolerance) => (None, Some((tolerance / 2).max(RAW_ONE / 2_048))),
    };
    let waypoints = count.map(|_| {
        (1..=route.last_waypoint()).map(|number| route.exact_waypoint(number).into_route())
    });
    let corners = tolerance
        .map(|tolerance| outline(route, move |_| tolerance).map(|it| it.distance.into_route()));
    let ends = waypoints.into_iter().flatten().chain(corners.into_iter().flatten());
    let reach = offsets[0].unsigned_abs().max(offsets[1].unsigned_abs());
    let spans =
        ends.scan(0, |from, to: i32| Some((core::mem::replace(from, to.max(*from)), *from)));
    spans.filter(|(from, to)| from < to).flat_map(move |(from, to)| {
        let count =
            count.unwrap_or_else(|| part_count(route, [from, to], reach, tolerance.unwrap_or(0)));
        let steps = Spacing::new(to.minus(from) as u32, usize::from(count).saturating_add(1));
        steps.skip(1).map(move |step| from.plus(step as i32))
    })
}

/// How many equal parts keep an edge that is a raw `reach` from a span within `tolerance` of its arc. A chord of an arc that turns
/// by `a` radians cuts `reach * a² / 8` inside it.
fn part_count(
    route: &(impl RawRoute + ?Sized),
    [from, to]: [i32; 2],
    reach: u32,
    tolerance: i32,
) -> u16 {
    /// `2 * pi / sqrt(8)` is 2.2. The rest is for a turn that is not even.
    const PARTS_A_TURN: u64 = 3;
    let headings = [sides(route, from)[1], pose(route, from.midpoint(to)), sides(route, to)[0]]
        .map(|it| it.heading);
    let half_turn = headings[1]
        .steps_from(headings[0])
        .unsigned_abs()
        .max(headings[2].steps_from(headings[1]).unsigned_abs());
    let root = sqrt(div_rem(reach.into(), tolerance as u32).0).saturating_add(1);
    let parts = u64::from(half_turn).times(2 * PARTS_A_TURN).times(root.into()) >> u16::BITS;
    u16::try_from(parts.plus(1)).unwrap_or(u16::MAX)
}
