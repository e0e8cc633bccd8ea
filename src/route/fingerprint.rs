//! A digest of what a route does.

use super::RawRoute;
use super::view::View;
use crate::MOTION_VERSION;
use crate::num::{Checksum, NoOverflow, digest};

/// A piece is a cubic, so this many poses determine it. Unlike its stored words, they do not depend on its layout.
const POSES_A_PIECE: i32 = 4;

pub(super) fn fingerprint(route: &(impl RawRoute + ?Sized)) -> u32 {
    let parts = digest(route.parts().map(|(_, view)| view.fingerprint()));
    let end = route.raw_pose(i32::MAX);
    (MOTION_VERSION, route.exact_length(), route.last_waypoint(), end.position, end.heading, parts)
        .checksum()
}

impl View<'_> {
    fn fingerprint(&self) -> u32 {
        let Self { track, map } = self;
        let ends = track.pieces.iter().skip(1).map(|next| next.start).chain([track.ending.length]);
        let pieces = track.pieces.iter().zip(ends).map(|(piece, end)| {
            let stride = end.minus(piece.start) / POSES_A_PIECE;
            let poses = (0..POSES_A_PIECE).map(|number| {
                let distance = piece.start.plus(stride.times(number));
                let pose = self.place(piece.pose(distance), piece, distance);
                (pose.position, pose.heading).checksum()
            });
            (piece.start, piece.waypoint(), digest(poses)).checksum()
        });
        let window = map.map_or([0, track.ending.length], |map| [map.window.low, map.window.high]);
        (window, digest(pieces)).checksum()
    }
}
