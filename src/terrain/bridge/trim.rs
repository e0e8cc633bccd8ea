//! Cutting back two pieces that meet, to make room for a bridge.

use super::check::check_pieces;
use crate::geom::Point;
use crate::geom::cubic::split;
use crate::num::Q24;
use crate::path::RawSegment;
use crate::terrain::coordinates::{ROUNDING, meeting_distance};
use crate::terrain::error::BridgeError;
use crate::terrain::store::contour::{doubles_back, is_line};
use crate::terrain::store::piece::GroundPiece;

/// Both pieces, without a raw length of `trim` next to their corner.
pub(super) fn trimmed(
    before: &RawSegment,
    after: &RawSegment,
    trim: i32,
) -> Result<(RawSegment, RawSegment), BridgeError> {
    check_pieces(before, after)?;
    if (after.start() - before.end()).max_norm() > meeting_distance(&after.points) {
        return Err(BridgeError::NoCorner);
    }
    let mut fitted = GroundPiece::EMPTY;
    let mut cut = |piece: &RawSegment, at_end: bool| {
        if doubles_back(&piece.points, ROUNDING) {
            return Err(BridgeError::DoublesBack);
        }
        fitted.set(&piece.points).map_err(|_| BridgeError::OutOfRange)?;
        if trim <= 0 || trim >= fitted.length() {
            return Err(BridgeError::BadTrim);
        }
        let t = fitted.t_at_distance(if at_end { fitted.length() - trim } else { trim });
        let [first, second] = parts(piece.points, t);
        Ok(RawSegment { points: if at_end { first } else { second }, ..*piece })
    };
    Ok((cut(before, true)?, cut(after, false)?))
}

/// The parts of a piece before and after `t`. A line, whose `t` is even, gives lines.
fn parts(points: [Point; 4], t: Q24) -> [[Point; 4]; 2] {
    if !is_line(&points) {
        return split(points, t);
    }
    let [from, .., to] = points;
    let cut = from.lerp(to, t);
    [[from, from, cut, cut], [cut, cut, to, to]]
}
