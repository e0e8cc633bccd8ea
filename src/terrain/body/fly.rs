//! A body in the air: falling, landing, and glancing off walls.

use super::energy::speed_from_square;
use super::ride::Ride;
use super::state::{Frame, RawBody, limited};
use crate::geom::Point;
use crate::num::int::mul_wide;
use crate::num::{NoOverflow, Q15, Q16, RAW_ONE};
use crate::terrain::query::faces::Obstacle;
use crate::terrain::query::sweep::Sweep;
use crate::terrain::store::contour::is_line;

/// Flies for as long as one straight move stays near the true arc, or until it hits. Gives its ride, if it lands.
#[inline(never)]
pub(super) fn fly<'a>(body: &mut RawBody, frame: &mut Frame<'a>) -> Option<Ride<'a>> {
    // A move is under the arc by an eighth of gravity times the square of its time. That is held to 1/32 px, up to a gravity of 4.
    let longest = match frame.gravity.unsigned_abs().div_ceil(RAW_ONE as u32 / 4) {
        ..=1 => Q16::ONE,
        2..=4 => Q16::HALF,
        _ => Q16::constant(0.25),
    };
    let (time, pull) = (frame.time.min(longest), Point::new(frame.push, frame.gravity));
    let gain = pull * time;
    let moved = body.velocity.plus(gain.map(|part| part / 2)) * time;
    let sweep = Sweep { from: body.position, to: body.position + moved };
    frame.lift = 0;
    let Some(hit) = frame.faces.first_hit(sweep) else {
        (body.position, body.velocity) = (sweep.to, body.velocity.plus(gain).map(limited));
        frame.time = frame.time - time;
        return None;
    };

    let (start, time) = (*body, time * hit.fraction);
    body.velocity = body.velocity.plus(pull * time).map(limited);
    frame.time = frame.time - time;
    match hit.obstacle {
        Obstacle::Face(footing, shape) => touch(
            body,
            frame,
            &start,
            Ride::beside(sweep.from + moved * hit.fraction, footing, shape),
        ),
        Obstacle::Wall(position) => {
            frame.bump(body.velocity.x.saturating_abs());
            (body.position, body.velocity.x) = (position, 0);
            None
        }
    }
}

/// Keeps the part of its velocity that is along the face. It rides a floor, and a curve that it only grazes, as in a loop.
#[inline(never)]
fn touch<'a>(
    body: &mut RawBody,
    frame: &mut Frame<'a>,
    start: &RawBody,
    ride: Ride<'a>,
) -> Option<Ride<'a>> {
    let Ride { footing, shape, slope } = ride;
    let (along, impact) =
        (slope.tangent.dot(body.velocity), slope.tangent.cross(body.velocity).max(0));
    body.position = shape.point(footing.t);
    // Putting it back on the surface must give it no energy.
    let work = Point::new(frame.push, frame.gravity).dot(body.position - start.position);
    let most = start.velocity.dot(start.velocity).saturating_add(work.saturating_mul(2));
    let speed = if mul_wide(along, along) > most {
        speed_from_square(most).times(along.signum())
    } else {
        limited(along)
    };

    let is_floor = frame.support(slope.tangent) > Q15::ZERO;
    if is_floor {
        frame.landing_impact = frame.landing_impact.max(impact);
    } else if is_line(shape.points) || impact >= along.saturating_abs() / 2 {
        frame.bump(impact);
        body.velocity = (slope.tangent * speed).map(limited);
        return None;
    }
    (body.velocity, frame.must_ride) = (Point::new(speed, 0), is_floor);
    Some(ride)
}

impl Frame<'_> {
    /// The push ends for this frame, or it would hold the body against the wall and no time would pass.
    fn bump(&mut self, impact: i32) {
        (self.wall_impact, self.push) = (self.wall_impact.max(impact), 0);
    }
}
