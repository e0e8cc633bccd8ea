//! What a wave keeps of each of its leader's steps.

use crate::geom::{Angle, Pose};
use crate::motion::events::is_any_within;
use crate::motion::step::Step;
use crate::num::{RAW_ONE, Scalar};
use crate::route::MarkerMap;

const MOST: i32 = i16::MAX as i32;

/// A sprite of a [`Wave`](crate::Wave), ready to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PixelPose {
    /// The nearest pixel's column.
    pub x: i16,
    /// The nearest pixel's row.
    pub y: i16,
    /// The nearest of 256 directions.
    pub heading: Angle,
}

/// How much of the route a step may have covered.
#[derive(Clone, Copy)]
enum Covered {
    Nothing,
    /// No more than its speed, on either side of where it ended.
    Nearby,
    /// It met an end, or is too long to test.
    Anything,
}

/// One step, in two words.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
pub(super) struct Slot {
    x: i16,
    y: i16,
    heading: u8,
    covered: Covered,
    /// Where on the route it ended, in whole pixels, rounded down.
    distance: i16,
}

impl Slot {
    #[inline(always)]
    pub(super) fn at_rest<S: Scalar>(pose: Pose<S>) -> Self {
        let (x, y) = pose.position.pixel();
        // Only the last half pixel of the range rounds to one too many.
        let (x, y) =
            (if x > MOST { MOST } else { x } as i16, if y > MOST { MOST } else { y } as i16);
        Self {
            x,
            y,
            heading: pose.heading.sector(256) as u8,
            covered: Covered::Nothing,
            distance: 0,
        }
    }

    /// For a step that ended at a raw `distance`.
    #[inline(always)]
    pub(super) fn new<S: Scalar>(step: &Step<S>, distance: i32) -> Self {
        let sweep = step.sweep;
        let covered = match distance.wrapping_sub(sweep.from) {
            0 if sweep.by == 0 || sweep.mode.can_finish() => Covered::Nothing,
            moved if moved == sweep.by && moved.unsigned_abs() < 1 << 29 => Covered::Nearby,
            _ => Covered::Anything,
        };
        Self { covered, distance: (distance >> 16) as i16, ..Self::at_rest(step.pose) }
    }

    #[inline(always)]
    pub(super) const fn pose(&self) -> PixelPose {
        PixelPose { x: self.x, y: self.y, heading: Angle::from_bits((self.heading as u16) << 8) }
    }

    /// Whether its step, at a raw speed of this size, may have passed one of the markers.
    #[inline(always)]
    pub(super) fn is_near_any<S: Scalar>(
        &self,
        speed: i32,
        map: &MarkerMap,
        distances: &[S],
    ) -> bool {
        let at = i32::from(self.distance) << 16;
        let range = [at.wrapping_sub(speed), at.wrapping_add(speed).wrapping_add(RAW_ONE)];
        match self.covered {
            Covered::Nothing => false,
            Covered::Nearby => is_any_within(distances, map, range),
            Covered::Anything => true,
        }
    }
}

/// Stores the slots' poses until either slice runs out, and gives what is left of `poses`.
#[inline(always)]
pub(super) fn store_poses<'a>(
    slots: &[Slot],
    poses: &'a mut [Option<PixelPose>],
) -> &'a mut [Option<PixelPose>] {
    // With equal lengths the loops need one counter.
    let count = if slots.len() < poses.len() { slots.len() } else { poses.len() };
    let (Some((mut slots, _)), Some((mut poses, left))) =
        (slots.split_at_checked(count), poses.split_at_mut_checked(count))
    else {
        return &mut [];
    };
    // Four at a time saves a fifth of the cycles. No iterator, since `core`'s Thumb code does not inline into ARM code.
    loop {
        match (slots, poses) {
            ([a, b, c, d, rest @ ..], [first, second, third, fourth, others @ ..]) => {
                *first = Some(a.pose());
                *second = Some(b.pose());
                *third = Some(c.pose());
                *fourth = Some(d.pose());
                (slots, poses) = (rest, others);
            }
            (_, few) => break poses = few,
        }
    }
    while let ([slot, rest @ ..], [pose, others @ ..]) = (slots, poses) {
        (*pose, slots, poses) = (Some(slot.pose()), rest, others);
    }
    left
}
