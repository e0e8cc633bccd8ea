//! What the game sees of a ship on one frame.

use super::Marker;
use crate::geom::Pose;
use crate::num::hints::rarely;
use crate::num::{Scalar, describe};

/// A ship, as it is on the player's frame. It does not borrow the player.
#[non_exhaustive]
pub struct Ship<'a, S, P = (), M = ()> {
    /// Under the player's `N`, and the same for as long as it lives. A later ship may have it again.
    pub number: usize,
    /// Where it is.
    pub pose: Pose<S>,
    /// The index of the flight that launched it.
    pub flight: usize,
    /// That flight's properties.
    pub properties: &'a P,
    /// Its place in its wave, from 0. A twin has the rank of its original.
    pub rank: u16,
    /// Whether it is a mirrored twin.
    pub twin: bool,
    /// Whether this is its first frame.
    pub appeared: bool,
    /// Whether its flight ended on this frame. Unless that is in `Extend`, or the game gives it more to do, it is its last.
    pub finished: bool,
    /// Whether it has left its flight for a [dive](super::Player::dive).
    pub diving: bool,
    /// Whether that dive is on its target, where it stays.
    pub landed: bool,
    pub(super) told: [Option<&'a [Marker<M>]>; 2],
}

impl<S: Copy, P, M> Clone for Ship<'_, S, P, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Copy, P, M> Copy for Ship<'_, S, P, M> {}

describe!([S: Scalar, P, M] Ship['_, S, P, M], |it| {
    number: it.number, pose: it.pose, flight: it.flight, rank: it.rank, twin: it.twin, appeared: it.appeared,
    finished: it.finished, diving: it.diving, landed: it.landed, markers: it.markers().count(),
});

impl<'a, S, P, M> Ship<'a, S, P, M> {
    /// The markers that it reached on this frame, in order.
    #[inline(always)]
    pub fn markers(&self) -> impl Iterator<Item = &'a Marker<M>> + use<'a, S, P, M> {
        let [mut now, mut later] = self.told;
        core::iter::from_fn(move || {
            let markers = now?;
            rarely();
            let (first, rest) = markers.split_first()?;
            now = if rest.is_empty() { later.take() } else { Some(rest) };
            Some(first)
        })
    }
}
