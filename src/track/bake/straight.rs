//! Lines, and cubics that are as good as lines.

use super::Fitted;
use crate::num::Point;
use crate::num::int::{mul_wide, saturate};
use crate::num::polar::Polar;
use crate::path::RawSegment;
use crate::track::{Piece, RawPose};

/// A control may be off the chord by an eighth of the tolerance, and by no more than 1/1024 of the chord, for the heading's sake.
const TOLERANCE_SHARE_BITS: u32 = 3;
const CHORD_SHARE_BITS: u32 = 10;

/// The one piece of a segment that goes straight from start to end without turning back.
pub(super) fn fit(segment: &RawSegment, tolerance: i32) -> Option<Fitted> {
    let [from, control1, control2, to] = segment.points;
    let chord = to - from;
    let (polar, heading) = Polar::with_angle(chord);
    let rough_length = saturate(polar.length.into());
    let leeway = (tolerance >> TOLERANCE_SHARE_BITS).min(rough_length >> CHORD_SHARE_BITS) + 1;
    for control in [control1, control2] {
        let (behind, ahead) = (control - from, to - control);
        let is_beside_chord = chord.cross(behind).unsigned_abs()
            <= mul_wide(leeway, rough_length) as u64
            && chord.dot(behind) >= 0
            && chord.dot(ahead) >= 0;
        if control != from && control != to && (chord == Point::ZERO || !is_beside_chord) {
            return None;
        }
    }
    // A chord that saturated comes out too long, as it is.
    let length = saturate(chord.length().into());
    let end = RawPose { position: to, heading };
    Some(Fitted { piece: Piece::line(from, chord, length, end.heading), length, end })
}
