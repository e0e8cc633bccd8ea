//! A digest of what a route does.

use super::RawRoute;
use super::query::Shape;
use crate::MOTION_VERSION;
use crate::num::{Checksum, digest};

/// A piece is a cubic, so this many of its poses settle it, with no word of how it is stored.
const POSES_A_PIECE: i32 = 4;

pub(super) fn fingerprint(route: &Shape<'_>) -> u32 {
    let (track, placement) = (route.raw_track(), route.placement());
    let ends = track.pieces.iter().skip(1).map(|next| next.start).chain([track.ending.length]);
    let pieces = track.pieces.iter().zip(ends).map(|(piece, end)| {
        let stride = end.wrapping_sub(piece.start) / POSES_A_PIECE;
        let poses = (0..POSES_A_PIECE).map(|number| {
            let pose = piece.pose(piece.start.wrapping_add(stride.wrapping_mul(number)));
            let pose = placement.map_or(pose, |placement| placement.place(pose));
            (pose.position, pose.heading).checksum()
        });
        (piece.start, piece.waypoint(), digest(poses)).checksum()
    });
    let (length, end) = (route.raw_length(), route.raw_pose(i32::MAX));
    (MOTION_VERSION, length, route.last_waypoint(), end.position, end.heading, digest(pieces))
        .checksum()
}
