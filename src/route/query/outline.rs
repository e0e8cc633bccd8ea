//! A route as straight lines.

use super::passage::{Passage, passages};
use crate::geom::Point;
use crate::num::int::{div_rem, sqrt};
use crate::num::{NoOverflow, Q30, RAW_ONE, Spacing};
use crate::route::RawRoute;
use crate::route::distance::Exact;

/// The finest outline, raw: 1/1024.
const MIN_TOLERANCE: i32 = RAW_ONE / 1024;

/// A point of an outline.
#[derive(Clone, Copy)]
pub(in crate::route) struct Vertex {
    pub position: Point,
    pub(super) distance: Exact,
}

/// See [`Route::outline`](crate::Route::outline). The raw `tolerance` may depend on the length of each piece.
pub(in crate::route) fn outline(
    route: &(impl RawRoute + ?Sized),
    tolerance: impl Fn(i32) -> i32 + Clone,
) -> impl Iterator<Item = Vertex> + Clone {
    let start = Vertex { position: route.raw_pose(0).position, distance: Exact::START };
    let rest = passages(route).scan(start.position, move |reached, passage| {
        let tolerance = tolerance(passage.piece_length()).max(MIN_TOLERANCE);
        let before = core::mem::replace(reached, passage.position(Q30::ONE));
        // Where the route jumps, both sides are kept.
        let jumps = (passage.position(Q30::ZERO) - before).max_norm() > tolerance as u32 / 8;
        let shares =
            Spacing::new(Q30::ONE.to_bits() as u32, chord_count(&passage, tolerance).plus(1));
        Some(shares.skip(usize::from(!jumps)).map(move |share| {
            let t = Q30::from_bits(share as i32);
            Vertex { position: passage.position(t), distance: passage.distance(t) }
        }))
    });
    core::iter::once(start).chain(rest.flatten())
}

/// How many equal chords keep within a raw `tolerance` of a passage.
///
/// A chord strays by an eighth of the acceleration times its length squared. A cubic's acceleration is greatest at an end, and
/// its second differences give that.
fn chord_count(passage: &Passage<'_>, tolerance: i32) -> usize {
    if passage.is_line() {
        return 1;
    }
    let [a, b, c, d, e] = [0, 1, 2, 3, 4]
        .map(|quarters| passage.position(Q30::ONE.div_floor_by::<4>().times(quarters)));
    let [early, middle, late] =
        [(a, b, c), (b, c, d), (c, d, e)].map(|(a, b, c)| (c - b) - (b - a));
    let most = [early + (early - middle), middle, late + (late - middle)]
        .map(Point::length)
        .into_iter()
        .fold(0, u32::max);
    // The formula asks for twice that. Three times leaves room for rounding, and for a lane, which is no cubic.
    let count = sqrt(div_rem(u64::from(most).times(3), tolerance as u32).0);
    (count as u16 as usize).saturating_add(1)
}
