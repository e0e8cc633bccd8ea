//! Every place at which a route turns.

use super::curvature::{self, Reading};
use super::passage::passages;
use crate::geom::Angle;
use crate::num::{NoOverflow, Q30};
use crate::route::RawRoute;

/// A curve is read at the ends of this many equal parts.
const PARTS: i32 = 8;

/// How sharply a route turns, whichever way.
#[derive(Clone, Copy)]
pub(crate) enum Bend {
    /// The greatest raw [swerve](Reading::Swerve).
    Curve(u32),
    /// Up to half a turn.
    Corner(Angle),
}

/// Visits each short stretch of a curve and each joint, a closed route's seam too, with its first and last raw distance.
pub(crate) fn for_each_bend(
    route: &(impl RawRoute + ?Sized),
    visit: &mut dyn FnMut([i32; 2], Bend),
) {
    let mut before = passages(route).last().filter(|_| route.ends_meet());
    for passage in passages(route) {
        let [start, end] = [Q30::ZERO, Q30::ONE].map(|t| passage.distance(t));
        if let Some(before) = before.replace(passage) {
            let corner =
                Bend::Corner(Angle::from_bits(before.turn_to(&passage).unsigned_abs() as u16));
            let arrival = route.rounded(before.distance(Q30::ONE));
            visit([arrival.minus(1).max(0), arrival], corner);
            visit([route.rounded(start); 2], corner);
        }
        if passage.is_line() {
            continue;
        }
        // A joint has the curvature of what follows it, so the readings keep a little inside.
        let inset = end.since(start) / 256;
        let read = |part| {
            let distance =
                passage.distance(Q30::ONE.div_floor_by::<{ PARTS as u32 }>().times(part));
            let inside = distance.min(end.plus(inset.negated())).max(start.plus(inset));
            (
                route.rounded(distance),
                curvature::read(route, inside, Reading::Swerve).unsigned_abs(),
            )
        };
        (1..=PARTS).map(read).fold(read(0), |(from, first), (to, last)| {
            visit([from, to], Bend::Curve(first.max(last)));
            (to, last)
        });
    }
}
