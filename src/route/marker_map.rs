//! Where a track's markers lie on a view of it.

use crate::num::Float;
use crate::num::int::nearest_f32;

/// From the distances of a track's markers to a route's. It borrows nothing, so an iterator can keep it.
#[derive(Clone, Copy)]
pub(crate) struct MarkerMap {
    /// The track's distance at which the route starts.
    pub(super) start: i32,
    pub(super) is_reversed: bool,
    /// For a slice: the track's distances that it shows, and a lap of the track if that is closed, or else 0.
    pub(super) slice: Option<([i32; 2], i32)>,
    pub(super) scale: Option<Float>,
    pub(super) rounds_to_f32: bool,
}

impl MarkerMap {
    pub(crate) const IDENTITY: Self =
        Self { start: 0, is_reversed: false, slice: None, scale: None, rounds_to_f32: false };

    /// Whether the route reverses, slices or scales its track.
    #[inline(always)]
    pub(crate) const fn moves_markers(&self) -> bool {
        self.is_reversed || self.slice.is_some() || self.scale.is_some()
    }

    /// The route's distance for a marker, unless a slice leaves it out. It is rounded as the route's waypoints are.
    #[inline(always)]
    pub(crate) fn distance(&self, mut marker: i32) -> Option<i32> {
        if let Some(([low, high], lap)) = self.slice {
            // A slice may start in the lap before, or end on a seam whose marker is at 0.
            let laps = [marker, marker.saturating_sub(lap), marker.saturating_add(lap)];
            marker = laps.into_iter().find(|marker| (low..=high).contains(marker))?;
        }
        let offset = match self.is_reversed {
            true => self.start.saturating_sub(marker),
            false => marker.saturating_sub(self.start),
        };
        let exact = self.scale.map_or(offset, |scale| scale.of(offset));
        Some(if self.rounds_to_f32 { nearest_f32(exact) } else { exact })
    }
}
