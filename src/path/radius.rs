//! Sharing a polyline's edges between its rounded corners.
//!
//! A corner is sure of half of each edge, and may also use what the corner at the other end leaves of its own half.

use super::corner::tangent_length;
use crate::geom::Point;

/// A point of the polyline, and its index.
pub(super) type Vertex = (usize, Point);

/// The corners of a polyline, which would all like the same raw `radius`.
pub(super) struct Corners<F> {
    /// Gives the next different point after a vertex if its second argument is true, and else the one before it.
    pub next: F,
    pub radius: i32,
}

impl<F: Fn(Vertex, bool) -> Option<Vertex>> Corners<F> {
    /// The raw tangent length of the largest arc, up to the radius, that fits at `vertex`.
    pub(super) fn tangent_length(&self, vertex: Vertex) -> u32 {
        self.wanted(vertex).min(self.room(vertex, false)).min(self.room(vertex, true))
    }

    /// The tangent length for the whole radius. An end of the polyline needs none.
    fn wanted(&self, vertex: Vertex) -> u32 {
        match ((self.next)(vertex, false), (self.next)(vertex, true)) {
            (Some(back), Some(ahead)) => tangent_length([back.1, vertex.1, ahead.1], self.radius),
            _ => 0,
        }
    }

    /// How much of its edge on one side the corner at `vertex` may use.
    fn room(&self, vertex: Vertex, is_forward: bool) -> u32 {
        let length = |a: Vertex, b: Vertex| (b.1 - a.1).length();
        let Some(mut far) = (self.next)(vertex, is_forward) else { return 0 };
        // The next corner may itself be held back by a shorter edge beyond it, and so on. Find the last such corner.
        let (mut edge, mut edges) = (length(vertex, far), 1_usize);
        while let Some(beyond) = (self.next)(far, is_forward)
            && length(far, beyond) < edge
            && self.wanted(far) > length(far, beyond) / 2
        {
            (edge, far, edges) = (length(far, beyond), beyond, edges.saturating_add(1));
        }
        // Coming back, each corner takes its part of an edge and leaves the rest to the next.
        let mut room = u32::MAX;
        for _ in 0..edges {
            let Some(near) = (self.next)(far, !is_forward) else { break };
            let (edge, taken) = (length(near, far), self.wanted(far).min(room));
            (room, far) = (if taken < edge / 2 { edge - taken } else { edge / 2 }, near);
        }
        room
    }
}
