//! Even steps with one division in all, as in Bresenham's line algorithm.

use super::NoOverflow;
use super::int::div_rem;

/// `count` whole numbers from 0 to `total`, both included, each the nearest to its even share. A count of 1 gives 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spacing {
    left: usize,
    next: u32,
    stride: u32,
    gaps: u32,
    /// What a stride falls short by, and how far `next` is from rounding up, both in `1 / gaps`.
    shortfall: u32,
    slack: u32,
}

impl Spacing {
    pub(crate) fn new(total: u32, count: usize) -> Self {
        let gaps = u32::try_from(count.saturating_sub(1)).unwrap_or(u32::MAX).max(1);
        let (stride, shortfall) = div_rem(total.into(), gaps);
        let left = count.min((gaps as usize).saturating_add(1));
        Self {
            left,
            next: 0,
            stride: stride as u32,
            gaps,
            shortfall: shortfall as u32,
            slack: (gaps - 1) / 2,
        }
    }
}

impl Iterator for Spacing {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.left = self.left.checked_sub(1)?;
        let value = self.next;
        let (slack, rounds_up) = self.slack.overflowing_sub(self.shortfall);
        self.slack = if rounds_up { slack.wrapping_add(self.gaps) } else { slack };
        self.next = value.saturating_add(self.stride.plus(rounds_up.into()));
        Some(value)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Spacing {}
