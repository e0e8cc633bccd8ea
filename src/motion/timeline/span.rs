//! A leg as it falls on one route, and the one way from a frame of it to a distance.

use crate::motion::Easing;
use crate::motion::easing::Cell;
use crate::num::fraction::Divisor;
use crate::num::hints::rarely;
use crate::num::{NoOverflow, Q14, Q16, RAW_ONE};

/// Up to this raw size, an easing's quick progress is good to 1/8 px. A longer leg takes the fine one.
const QUICK_SIZE: u32 = 2_048 * RAW_ONE as u32;
/// Up to this many frames, each has a place of its own in an easing's cells.
const QUICK_FRAMES: u32 = 65_536;
/// From this near 0, raw, no quick overshoot can overflow.
const QUICK_REACH: u32 = 1 << 30;

/// How a span covers its way.
#[derive(Clone, Copy)]
pub(super) enum Gait<'a> {
    /// This far each frame, raw, and less on the last.
    Steady(u32),
    /// By an easing, which may be linear, in this many frames.
    Eased(&'a Easing, Divisor),
}

/// A leg, or the time after the last: its frames within one play of the legs, and its raw distances.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    /// The leg's index, or `None` after the last.
    pub leg: Option<usize>,
    pub start: u32,
    pub frames: u32,
    pub from: i32,
    pub to: i32,
    pub gait: Gait<'a>,
    /// Whether a distance beyond a closed route's end is straight on from there, and not round the seam.
    pub leaves_ring: bool,
}

/// The distances of a span, frame by frame. Its sums are exact, so to step to a frame gives the bits of starting there.
#[derive(Clone, Copy)]
pub(super) struct Glide<'a> {
    /// In Q32: the raw distance, or with an easing, the time.
    value: i64,
    rate: i64,
    eased: Option<&'a Easing>,
    /// With these, time is counted in Q14 cells. With none, it is a Q31 fraction.
    cells: &'static [Cell],
    from: i32,
    /// The way to go, which wraps if there are no cells.
    size: i32,
}

impl<'a> Span<'a> {
    /// The glide that is `into` it, which is less than its frames.
    #[inline(always)]
    pub(super) fn glide(&self, into: u32) -> Glide<'a> {
        let Self { from, to, frames, .. } = *self;
        let size = from.abs_diff(to);
        let mut glide = Glide { from, size: to.wrapping_sub(from), ..Glide::still(from) };
        let rate = match self.gait {
            _ if size == 0 => return glide,
            Gait::Steady(speed) => u64::from(speed) << 32,
            Gait::Eased(easing, divisor) if easing.is_linear() => divisor.ratio(size),
            Gait::Eased(easing, divisor) => {
                if size <= QUICK_SIZE && frames <= QUICK_FRAMES && from.unsigned_abs() < QUICK_REACH
                {
                    glide.cells = easing.cells();
                }
                let whole = (glide.cells.len() as u32).times(Q14::ONE.to_bits() as u32);
                (glide.eased, glide.value) = (Some(easing), Glide::still(0).value);
                divisor.ratio(if whole == 0 { 1 << 31 } else { whole })
            }
        };
        let goes_back = to < from && glide.eased.is_none();
        glide.rate = if goes_back { rate.wrapping_neg() } else { rate } as i64;
        if into != 0 {
            glide.value = glide.value.wrapping_add(glide.rate.wrapping_mul(into.into()));
        }
        glide
    }

    /// The raw distance on any of its frames, and on arriving.
    #[inline(never)]
    pub(super) fn distance(&self, into: u32) -> i32 {
        if into < self.frames { self.glide(into).distance() } else { self.to }
    }
}

impl Glide<'_> {
    #[inline(always)]
    pub(super) const fn still(distance: i32) -> Self {
        // The half makes the whole part round to nearest.
        let value = (distance as i64) << 32 | 1 << 31;
        Self { value, rate: 0, eased: None, cells: &[], from: distance, size: 0 }
    }

    #[inline(always)]
    pub(super) const fn is_still(&self) -> bool {
        self.rate == 0
    }

    #[inline(always)]
    pub(super) const fn reverse(&mut self) {
        self.rate = self.rate.wrapping_neg();
    }

    #[inline(always)]
    pub(super) const fn stop(&mut self) {
        self.rate = 0;
    }

    #[inline(always)]
    pub(super) const fn advance(&mut self) {
        self.value = self.value.wrapping_add(self.rate);
    }

    /// The raw distance, not yet wrapped round any seam.
    #[inline(always)]
    pub(super) fn distance(&self) -> i32 {
        let whole = (self.value >> 32) as i32;
        let Some(easing) = self.eased else { return whole };
        let time = Q14::from_bits(whole);
        // Some formulas start with a jump, so the time 0 must not read the first cell.
        let Some(cell) = self.cells.get(time.floor() as usize).filter(|_| whole != 0) else {
            rarely();
            return easing.between(
                self.from,
                self.from.wrapping_add(self.size),
                (whole as u32) << 1,
            );
        };
        let mut progress = cell.quick_progress(time.fract());
        if progress.floor() != 0 && !easing.overshoots() {
            rarely();
            progress = if progress < Q16::ZERO { Q16::ZERO } else { Q16::ONE };
        }
        let fine = progress.to::<14>().of_small(self.size & 0xffff);
        self.from.plus((self.size >> 16).times(progress.to_bits())).plus(fine)
    }
}
