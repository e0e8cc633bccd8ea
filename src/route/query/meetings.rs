//! Where two routes cross: each chord of one's outline is a ray for the other.

use super::candidates::{Candidate, first_candidate};
use super::crossing::is_ahead;
use super::offset::ROUNDING;
use super::outline::{Vertex, outline};
use super::ray::Ray;
use crate::num::int::exact_share;
use crate::route::RawRoute;
use crate::route::distance::Exact;

/// The outline keeps within a piece's length over this, which is at most half of the tolerance.
const LENGTHS_PER_TOLERANCE: i32 = 2_048;

/// Two crossings that are within this many noises of each other are one, found twice. Rounding counts for more at a shallow angle.
const NOISES_APART: i32 = 16;

/// See [`Route::crossings`](crate::Route::crossings). The distances are raw ones.
pub(in crate::route) fn meetings(
    route: &(impl RawRoute + ?Sized),
    other: impl RawRoute,
) -> impl Iterator<Item = [i32; 2]> {
    let mut vertices = outline(route, |length| length / LENGTHS_PER_TOLERANCE);
    let mut chord = vertices.next().map(|start| [start; 2]);
    // The last candidate on this chord, and the first and last crossing that were told.
    let (mut passed, mut first, mut last) = (None, None::<[Exact; 2]>, None::<[Exact; 2]>);
    core::iter::from_fn(move || {
        loop {
            let [from, to] = chord?;
            let Some((distance, hit)) = next_on_chord(&other, [from, to], passed) else {
                (chord, passed) = (vertices.next().map(|next| [to, next]), None);
                continue;
            };
            passed = Some((hit.along, hit.found.distance));
            let near = hit.noise.saturating_mul(NOISES_APART).saturating_add(ROUNDING);
            let is_repeat = |[ours, theirs]: [Exact; 2]| {
                route.exact_delta(ours, distance).abs() <= near
                    && other.exact_delta(theirs, hit.found.distance).abs() <= near
            };
            // The first comes round again at a closed route's seam.
            if !last.is_some_and(is_repeat) && !first.is_some_and(is_repeat) {
                last = Some([distance, hit.found.distance]);
                first = first.or(last);
                return Some([route.rounded(distance), other.rounded(hit.found.distance)]);
            }
        }
    })
}

/// The first point of a route on a chord that comes after the one `passed`, and the chord's own distance there.
fn next_on_chord(
    route: &impl RawRoute,
    [from, to]: [Vertex; 2],
    passed: Option<(i64, Exact)>,
) -> Option<(Exact, Candidate)> {
    if from.position == to.position {
        return None;
    }
    let ray = Ray::new(from.position, to.position);
    let is_new =
        |it: &Candidate| is_ahead(&ray, it) && Some((it.along, it.found.distance)) > passed;
    let hit = first_candidate(route, &ray, &is_new)?;
    Some((
        from.distance.plus(exact_share(to.distance.since(from.distance), hit.along, ray.length())),
        hit,
    ))
}
