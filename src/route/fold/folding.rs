//! Whether a view can be folded into its pieces.

use super::rough::{ROUGH_ERROR, growth};
use crate::geom::Point;
use crate::num::no_overflow::uint64;
use crate::num::{RAW_LIMIT, RAW_ONE};
use crate::route::transform::{Transform, Warp};
use crate::route::window::Window;
use crate::track::raw::RawTrack;

/// A view that stays this near the origin, raw, cannot saturate, even at the largest tolerance.
const SAFE_REACH: u64 = (RAW_LIMIT - 8 * RAW_ONE) as u64;

/// How much of a view can be folded into its pieces, which is as much as surely fits 32 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::route) enum Folding {
    /// All of it, and it neither rounds nor swaps the axes.
    Flipped,
    /// All of it, and none of it rounds.
    Exact,
    /// All of it, and only a turn rounds, with no swap of the axes.
    Turned,
    /// The same with a scale.
    Scaled,
    /// All of it.
    Rounded,
    /// The part that rounds. The rest may saturate.
    Partial,
    None,
}

impl Folding {
    pub(in crate::route) const fn of(
        track: &RawTrack<'_>,
        transform: &Transform,
        window: &Window,
    ) -> Self {
        const fn size(point: Point) -> u64 {
            let (x, y) = (point.x.unsigned_abs(), point.y.unsigned_abs());
            (if x > y { x } else { y }) as u64
        }
        // No point of a track is further from its start than its length. A distance in a window may be a lap more.
        let (lane, laps) = (transform.lane.unsigned_abs(), if window.low < 0 { 2 } else { 1 });
        let extent = track.exact_length() as u64 * laps + 2 * lane as u64;
        // A warp measures points from the track's start.
        let (start, extent) = match &transform.warp {
            Some(warp) => {
                let extent = uint64::plus(extent, 2 * ROUGH_ERROR as u64);
                (Point::ZERO, uint64::mul_pow2(extent, growth(warp.scale)))
            }
            None => (track.start(), extent),
        };
        let can_round = uint64::plus(size(start), extent) < SAFE_REACH;
        let is_in_range = uint64::plus(size(transform.orient(start)), extent) < SAFE_REACH;
        let rounded = match transform.warp {
            _ if transform.swaps_axes || lane != 0 => Self::Rounded,
            Some(Warp { is_scaled: true, .. }) => Self::Scaled,
            _ => Self::Turned,
        };
        match (transform.rounds(), can_round, is_in_range) {
            (false, _, true) if !transform.swaps_axes => Self::Flipped,
            (false, _, true) => Self::Exact,
            (true, true, true) => rounded,
            (true, true, false) => Self::Partial,
            _ => Self::None,
        }
    }
}
