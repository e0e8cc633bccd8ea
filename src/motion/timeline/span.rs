//! A leg as it falls on one route, and the one way from a frame of it to a distance.

use crate::motion::Easing;
use crate::motion::easing::Cell;
use crate::num::fraction::Divisor;
use crate::num::hints::rarely;
use crate::num::int::headroom;
use crate::num::no_overflow::uint32;
use crate::num::{NoOverflow, Q, RAW_ONE};

/// An easing is read quickly from its cells on a leg of up to this raw size, where that is good to 1/4 px.
const QUICK_SIZE: u32 = 2_048 * RAW_ONE as u32;
/// And of up to this many frames, over which a [`CellTime`] does not drift.
const QUICK_FRAMES: u32 = 4_096;
/// And from this near 0, raw, so that no overshoot can overflow.
const QUICK_REACH: i32 = 1 << 30;

/// Time, counted in an easing's cells.
type CellTime = Q<26>;

/// How a span covers its way.
#[derive(Clone, Copy)]
pub(super) enum Gait<'a> {
    /// This far each frame, raw, and less on the last.
    Steady(u32),
    /// By an easing, which may be linear, in this many frames.
    Eased(&'a Easing, Duration),
}

/// A leg's frames, with what an easing makes of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Duration {
    pub frames: Divisor,
    /// How far a frame goes through the easing's cells, or 0 if they are not to be read quickly.
    cell_rate: CellTime,
}

impl Duration {
    pub(super) const fn new(count: u32, easing: &Easing) -> Self {
        let frames = Divisor::new(count);
        let whole = uint32::times(easing.cells().len() as u32, CellTime::ONE.to_bits() as u32);
        let is_quick = whole > 0 && count > 0 && count <= QUICK_FRAMES;
        // Rounded up, so that a frame that falls on the start of a cell is in it.
        let rate =
            if is_quick { uint32::plus(frames.divide(uint32::minus(whole, 1)).0, 1) } else { 0 };
        Self { frames, cell_rate: Q::from_bits(rate as i32) }
    }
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
#[repr(u32)]
pub(super) enum Glide<'a> {
    Celled(Celled<'a>),
    /// The raw distance itself.
    Even(Ramp),
    /// Kept apart, since with a fourth kind here the compiler would choose by a slow table.
    Other(Other<'a>),
}

#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Other<'a> {
    Still(i32),
    /// Any easing between two raw distances, at a Q31 time. The third is added to the result.
    Fine(&'a Easing, Ramp, [i32; 3]),
}

/// A number with 32 fraction bits that changes by the same each frame.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Ramp {
    value: i64,
    rate: i64,
}

impl Ramp {
    #[inline(always)]
    fn new(start: i32, rate: i64, frames: u32) -> Self {
        // The half makes the whole part round to nearest.
        let mut ramp = Self { value: 1 << 31, rate };
        if frames != 0 {
            ramp.skip(frames.into());
        }
        // Word by word, since for an AVR, LLVM 22 loses the carry of a sum whose low word is a constant and whose high is not.
        let value = i64::from(ramp.get().wrapping_add(start)) << 32 | i64::from(ramp.value as u32);
        Self { value, rate }
    }

    #[inline(always)]
    const fn skip(&mut self, frames: i64) {
        self.value = self.value.wrapping_add(self.rate.wrapping_mul(frames));
    }

    #[inline(always)]
    const fn get(&self) -> i32 {
        (self.value >> 32) as i32
    }

    #[inline(always)]
    const fn advance(&mut self) -> i32 {
        self.value = self.value.wrapping_add(self.rate);
        self.get()
    }
}

/// An eased move that carries its easing's cell, as a sprite carries its piece.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Celled<'a> {
    /// Into the cell.
    time: CellTime,
    rate: CellTime,
    /// A whole cell's time, which Thumb code loads from here quicker than it makes a constant.
    one: u32,
    cell: Cell,
    from: i32,
    /// The way to go, in so few bits that one multiply by the progress and a shift give a raw distance.
    size: i32,
    /// That shift in the top five bits, where the compiler can see that it is a valid one, and the cell's index in the low byte.
    shift_and_index: u32,
    easing: Option<&'a Easing>,
}

impl<'a> Celled<'a> {
    #[inline(always)]
    fn new(easing: &'a Easing, [from, to]: [i32; 2], rate: CellTime, into: u32) -> Self {
        // It keeps 15 bits of the size, less room for an overshoot by half.
        let size = from.abs_diff(to);
        let dropped = (u32::BITS - 15).saturating_sub(headroom(size.plus(size / 2)));
        let size = size.div_pow2(dropped) as i32;
        let mut celled = Self {
            time: rate.times(into as i32),
            rate,
            one: CellTime::ONE.to_bits() as u32,
            cell: Cell::ZERO,
            from,
            size: if to < from { size.negated() } else { size },
            shift_and_index: 16_u32.minus(dropped) << 27,
            easing: Some(easing),
        };
        celled.find_cell();
        celled
    }

    #[inline(always)]
    fn find_cell(&mut self) {
        self.shift_and_index = self.shift_and_index.wrapping_add_signed(self.time.floor());
        self.time = self.time.fract();
        let cells = self.easing.map_or(&[][..], Easing::cells);
        if let Some(cell) = cells.get(usize::from(self.shift_and_index as u8)) {
            self.cell = *cell;
        }
    }

    #[inline(always)]
    fn distance(&self) -> i32 {
        let progress = self.cell.quick_progress(self.time.to());
        self.from
            .wrapping_add(progress.to_bits().times(self.size).div_pow2(self.shift_and_index >> 27))
    }
}

impl<'a> Span<'a> {
    /// The glide that is `into` it, which is less than its frames.
    #[inline(always)]
    pub(super) fn glide(&self, into: u32) -> Glide<'a> {
        let (from, to, size) = (self.from, self.to, self.from.abs_diff(self.to));
        let is_quick = size <= QUICK_SIZE && from.wrapping_add(QUICK_REACH) >= 0;
        let speed = match self.gait {
            _ if size == 0 => return Glide::still(from),
            Gait::Steady(speed) => u64::from(speed) << 32,
            Gait::Eased(easing, Duration { cell_rate, .. }) if cell_rate != Q::ZERO && is_quick => {
                return Glide::Celled(Celled::new(easing, [from, to], cell_rate, into));
            }
            Gait::Eased(easing, Duration { frames, .. }) if easing.is_linear() => {
                frames.ratio(size)
            }
            Gait::Eased(easing, Duration { frames, .. }) => {
                let time = Ramp::new(0, frames.ratio(1 << 31) as i64, into);
                return Glide::Other(Other::Fine(easing, time, [from, to, 0]));
            }
        };
        Glide::Even(Ramp::new(
            from,
            if to < from { speed.wrapping_neg() } else { speed } as i64,
            into,
        ))
    }

    /// The raw distance on any of its frames, and on arriving.
    #[inline(never)]
    pub(super) fn distance(&self, into: u32) -> i32 {
        match self.gait {
            _ if into >= self.frames => self.to,
            // What its glide would give, with no long multiply.
            Gait::Steady(speed) if self.from < self.to => {
                self.from.wrapping_add_unsigned(speed.wrapping_mul(into))
            }
            _ => self.glide(into).distance(),
        }
    }
}

impl Glide<'_> {
    /// All its bits are 0, and it means nothing.
    pub(super) const BLANK: Self = Self::Celled(Celled {
        time: Q::ZERO,
        rate: Q::ZERO,
        one: 0,
        cell: Cell::ZERO,
        from: 0,
        size: 0,
        shift_and_index: 0,
        easing: None,
    });

    /// Adds to all its distances, wrapping.
    #[inline(always)]
    pub(super) fn offset(&mut self, by: i32) {
        match self {
            Self::Celled(Celled { from: base, .. })
            | Self::Other(Other::Still(base) | Other::Fine(_, _, [.., base])) => {
                *base = base.wrapping_add(by)
            }
            Self::Even(ramp) => ramp.value = ramp.value.wrapping_add(i64::from(by) << 32),
        }
    }

    #[inline(always)]
    pub(super) const fn still(distance: i32) -> Self {
        Self::Other(Other::Still(distance))
    }

    #[inline(always)]
    pub(super) const fn is_still(&self) -> bool {
        matches!(self, Self::Other(Other::Still(_)))
    }

    #[inline(always)]
    pub(super) fn reverse(&mut self) {
        match self {
            Self::Celled(celled) => {
                celled.rate = Q::from_bits(celled.rate.to_bits().wrapping_neg())
            }
            Self::Even(ramp) | Self::Other(Other::Fine(_, ramp, _)) => {
                ramp.rate = ramp.rate.wrapping_neg()
            }
            Self::Other(Other::Still(_)) => {}
        }
    }

    /// Takes back so many of the frames that it has advanced by.
    #[inline(always)]
    pub(super) fn rewind(&mut self, frames: u32) {
        match self {
            Self::Celled(celled) => {
                celled.time = celled.time - celled.rate.times(frames as i32);
                celled.find_cell();
            }
            Self::Even(ramp) | Self::Other(Other::Fine(_, ramp, _)) => {
                ramp.skip(-i64::from(frames))
            }
            Self::Other(Other::Still(_)) => {}
        }
    }

    /// Moves on by a frame and gives the distance, unless it is still.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Option<i32> {
        match self {
            Self::Celled(celled) => {
                celled.time += celled.rate;
                if celled.time.to_bits() as u32 >= celled.one {
                    rarely();
                    celled.find_cell();
                }
                Some(celled.distance())
            }
            Self::Even(ramp) => Some(ramp.advance()),
            Self::Other(Other::Still(_)) => None,
            Self::Other(Other::Fine(easing, ramp, ends)) => {
                rarely();
                Some(eased(easing, ends, ramp.advance()))
            }
        }
    }

    /// The raw distance, not yet wrapped round any seam.
    #[inline(always)]
    pub(super) fn distance(&self) -> i32 {
        match self {
            Self::Celled(celled) => celled.distance(),
            Self::Even(ramp) => ramp.get(),
            Self::Other(Other::Still(distance)) => *distance,
            Self::Other(Other::Fine(easing, ramp, ends)) => eased(easing, ends, ramp.get()),
        }
    }
}

/// The raw distance between two `ends` at a Q31 time.
#[inline(always)]
fn eased(easing: &Easing, &[from, to, offset]: &[i32; 3], time: i32) -> i32 {
    easing.between(from, to, (time as u32) << 1).wrapping_add(offset)
}
