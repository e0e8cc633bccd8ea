//! Lines, and cubics that are as good as lines.

use super::fit::Fitted;
use crate::geom::{Point, Polar, RawPose};
use crate::num::int::{mul_wide, saturate, sqrt};
use crate::path::RawSegment;
use crate::track::Piece;

/// A control may be off the chord by an eighth of the tolerance, and by no more than 1/1024 of the chord, for the heading's sake.
const PARTS_OF_TOLERANCE: u32 = 8;
const PARTS_OF_CHORD: u32 = 1_024;

/// Not inlined, since each long product is about 100 bytes of Thumb code.
#[inline(never)]
fn dot(a: Point, b: Point) -> i64 {
    a.dot(b)
}

/// The one piece of a segment that goes straight from start to end without turning back.
#[inline(never)]
pub(super) fn fit(segment: &RawSegment, tolerance: i32) -> Option<Fitted> {
    let (from, to) = (segment.start(), segment.end());
    let chord = to - from;
    let square = dot(chord, chord);
    let (polar, heading) = Polar::with_angle(chord);
    let rough_length = saturate(polar.length.into());
    let leeway =
        (tolerance as u32 / PARTS_OF_TOLERANCE).min(polar.length / PARTS_OF_CHORD) as i32 + 1;
    let (across, most_across) = (chord.quarter_turned(), mul_wide(leeway, rough_length) as u64);
    for &control in &segment.points[1..3] {
        let behind = control - from;
        let is_beside_chord = || {
            rough_length > 0
                && dot(across, behind).unsigned_abs() <= most_across
                && dot(chord, behind) as u64 <= square as u64
        };
        if control != from && control != to && !is_beside_chord() {
            return None;
        }
    }
    // If the chord saturated, so does this, and the track is then refused as too long.
    let length = saturate(sqrt(square as u64).into());
    let end = RawPose { position: to, heading };
    Some(Fitted { piece: Piece::line(from, chord, length, end.heading), length, end })
}
