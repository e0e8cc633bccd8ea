//! The place where two pieces, two parts of a chain or a closed route's two ends meet.

use super::side::Side;
use crate::geom::{Angle, RawPose};
use crate::route::distance::Exact;
use crate::route::{Cursor, Facing, RawRoute};

/// A route's poses on both sides of a distance. They differ at a corner, at a lane's jump and at a gap in a chain.
pub(super) struct Joint {
    pub before: RawPose,
    pub after: RawPose,
    /// At an open route's end, the way that leads off it.
    outward: Option<Angle>,
}

impl Joint {
    #[inline(never)]
    pub(super) fn at(route: &(impl RawRoute + ?Sized), distance: Exact) -> Self {
        let (end, mut cursor) = (route.exact_end(), Cursor::UNKNOWN);
        let is_end = distance == Exact::START || distance == end;
        let is_seam = is_end && route.ends_meet();
        let mut pose = |distance, facing| route.exact_pose(distance, facing, &mut cursor);
        let before = pose(if is_seam { end } else { distance }, Facing::Backward);
        let after = pose(if is_seam { Exact::START } else { distance }, Facing::Forward);
        let outward = after.heading + Facing::Forward.reversed_if(distance == Exact::START).turn();
        Self { before, after, outward: (is_end && !is_seam).then_some(outward) }
    }

    /// The heading halfway between the two. Either alone would put some of the points outside a sharp corner on its inside.
    pub(super) fn bisector(&self) -> Angle {
        let half_turn = self.after.heading.steps_from(self.before.heading) / 2;
        self.before.heading + Angle::from_bits(half_turn as u16)
    }

    /// Whether a body on the joint that sets off in a direction goes through the route, if it counts as being on `side`.
    pub(super) fn is_crossed_from(&self, side: Side, direction: Angle) -> bool {
        if let Some(outward) = self.outward {
            return direction.steps_from(outward).abs() >= i32::from(Angle::QUARTER_TURN.to_bits());
        }
        // Clockwise from the way on, the right side lasts as far as the way back, and the left side is the rest.
        let clockwise = |angle: Angle| (angle - self.after.heading).to_bits();
        let (direction, way_back) =
            (clockwise(direction), clockwise(self.before.heading + Angle::HALF_TURN));
        match side {
            Side::Left => 0 < direction && direction < way_back,
            Side::Right => direction > way_back,
            Side::Neither => true,
        }
    }
}
