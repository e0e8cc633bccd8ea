//! Cycle counts, from two hardware timers in cascade.

use core::hint::black_box;

/// Timers 2 and 3: the count in the low half of the word, the control bits in the high half.
const LOW_TIMER: *mut u32 = 0x0400_0108 as _;
const HIGH_TIMER: *mut u32 = 0x0400_010C as _;
const STOP: u32 = 0;
const COUNT_CYCLES: u32 = 0x80 << 16;
const COUNT_OVERFLOWS: u32 = 0x84 << 16;

/// The cycles that `work` takes, with the call to it.
///
/// The optimiser knows nothing of what `work` captures, and must store what it returns.
pub fn time<T>(mut work: impl FnMut() -> T) -> u32 {
    time_call(&mut || {
        black_box(work());
    })
}

/// The mean cycles of `work` on each input, with the loop that loads the input and stores the result.
pub fn time_each<I, T>(inputs: &[I], mut work: impl FnMut(&I) -> T) -> u32 {
    let total = time(|| {
        for input in inputs {
            black_box(work(input));
        }
    });
    total.div_ceil(inputs.len() as u32)
}

#[inline(never)]
fn time_call(work: &mut dyn FnMut()) -> u32 {
    let work = black_box(work);
    // SAFETY: these are timer registers, and nothing else uses them.
    unsafe {
        HIGH_TIMER.write_volatile(COUNT_OVERFLOWS);
        LOW_TIMER.write_volatile(COUNT_CYCLES);
        work();
        LOW_TIMER.write_volatile(STOP);
        let cycles = (HIGH_TIMER.read_volatile() << 16) | (LOW_TIMER.read_volatile() & 0xFFFF);
        HIGH_TIMER.write_volatile(STOP);
        cycles
    }
}
