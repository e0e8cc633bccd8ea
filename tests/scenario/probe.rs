//! The scenario's inputs and its hash.
//!
//! Every input passes through [`black_box`], so the compiler must assume that it can hold any bits.
//! A program built from the scenario is thus also one that calls the library on unknown inputs.
//! Nothing here may panic, or use a float on behalf of `I16F16`.

use core::hint::black_box;
use curveride::{Angle, Bounds, I16F16, Pose, Scalar, Vec2};

/// One in this many inputs of a wild round is any bits at all, or an extreme.
const WILD_ODDS: u32 = 4;

/// What the scenario needs of a scalar.
pub trait Number: Scalar + Record {
    const NAME: &str;
    /// The bits of values on which arithmetic tends to go wrong.
    const EXTREMES: [u32; 8];

    fn from_bits(bits: u32) -> Self;
    /// The value of `raw` 65,536ths.
    fn from_raw(raw: i32) -> Self;
}

impl Number for I16F16 {
    const NAME: &str = "I16F16";
    const EXTREMES: [u32; 8] =
        [0, 1, u32::MAX, 0x1_0000, 0x7FFF_0000, 0x7FFF_FFFF, 0x8000_0000, 0x8001_0000];

    fn from_bits(bits: u32) -> Self {
        Self::from_bits(bits as i32)
    }

    fn from_raw(raw: i32) -> Self {
        Self::from_bits(raw)
    }
}

impl Number for f32 {
    const NAME: &str = "f32";
    const EXTREMES: [u32; 8] = [
        0,
        1,
        (-0.0_f32).to_bits(),
        32767.0_f32.to_bits(),
        f32::MAX.to_bits(),
        f32::INFINITY.to_bits(),
        f32::NEG_INFINITY.to_bits(),
        f32::NAN.to_bits(),
    ];

    fn from_bits(bits: u32) -> Self {
        Self::from_bits(bits)
    }

    fn from_raw(raw: i32) -> Self {
        raw as f32 / 65536.0
    }
}

/// Gives seeded inputs, and hashes results.
pub struct Probe {
    random: u32,
    hash: u32,
    is_wild: bool,
}

impl Probe {
    pub fn new() -> Self {
        Self { random: 0, hash: 0, is_wild: false }
    }

    /// Starts a round. Its inputs depend on `seed` alone, whatever the rounds before it did.
    pub fn start_round(&mut self, seed: u32, is_wild: bool) {
        (self.random, self.is_wild) = (mix(seed), is_wild);
    }

    pub fn hash(&self) -> u32 {
        self.hash
    }

    #[inline(never)]
    pub fn bits(&mut self) -> u32 {
        self.random = self.random.wrapping_add(GOLDEN_RATIO);
        black_box(mix(self.random))
    }

    /// A number under `limit`, in any round: for counts, which set how long a round takes.
    #[inline(never)]
    pub fn below(&mut self, limit: u16) -> u16 {
        black_box((((self.bits() >> 16) * u32::from(limit)) >> 16) as u16)
    }

    pub fn count(&mut self, limit: u16) -> usize {
        black_box(self.below(limit).into())
    }

    pub fn flag(&mut self) -> bool {
        self.below(2) == 0
    }

    pub fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        let choice = choices.get(self.count(N as u16)).unwrap_or(&choices[0]);
        black_box(*choice)
    }

    fn goes_wild(&mut self) -> bool {
        self.is_wild && self.bits().is_multiple_of(WILD_ODDS)
    }

    /// A whole number under `limit`, unless the round is wild.
    #[inline(never)]
    pub fn whole(&mut self, limit: u16) -> u32 {
        if !self.goes_wild() {
            return black_box(self.below(limit).into());
        }
        let any = self.bits();
        self.pick([any, 0, u32::MAX, 1 << 31])
    }

    /// A scalar from `low` to `high`, unless the round is wild.
    #[inline(never)]
    pub fn scalar<S: Number>(&mut self, low: i16, high: i16) -> S {
        if self.goes_wild() {
            let bits = if self.flag() { self.bits() } else { self.pick(S::EXTREMES) };
            return black_box(S::from_bits(bits));
        }
        let whole = i32::from(low) + i32::from(self.below(high.abs_diff(low)));
        // Some are whole numbers, so that ties and repeated points come up.
        let fraction = if self.below(4) == 0 { 0 } else { self.bits() >> 16 };
        black_box(S::from_raw(whole << 16 | fraction as i32))
    }

    /// A point on or near a small screen, unless the round is wild.
    #[inline(never)]
    pub fn point<S: Number>(&mut self) -> Vec2<S> {
        Vec2::new(self.scalar(-20, 260), self.scalar(-20, 180))
    }

    pub fn angle(&mut self) -> Angle {
        let any = self.bits() as u16;
        Angle::from_bits(self.pick([any, any, any & 0xC000]))
    }

    /// Hashes a result, and gives it back as a value that the compiler knows nothing about.
    pub fn keep<T: Record>(&mut self, result: T) -> T {
        result.record(self);
        black_box(result)
    }

    /// Hashes the first items of a sequence, which on wild inputs can be very long.
    pub fn keep_all<T: Record>(&mut self, items: impl IntoIterator<Item = T>) {
        const MOST: usize = 48;
        for item in black_box(items.into_iter()).take(black_box(MOST)) {
            item.record(self);
        }
        self.word(u32::MAX);
    }

    #[inline(never)]
    fn word(&mut self, word: u32) {
        self.hash = mix(self.hash.wrapping_add(GOLDEN_RATIO) ^ word);
    }
}

/// 2^32 over the golden ratio: an odd step that visits every word.
const GOLDEN_RATIO: u32 = 0x9E37_79B9;

/// MurmurHash3's finaliser. It is one-to-one, so one changed result always changes the hash.
fn mix(word: u32) -> u32 {
    let word = (word ^ word >> 16).wrapping_mul(0x85EB_CA6B);
    let word = (word ^ word >> 13).wrapping_mul(0xC2B2_AE35);
    word ^ word >> 16
}

/// A result that can be hashed, the same way for any byte order and width of `usize`.
pub trait Record {
    fn record(&self, probe: &mut Probe);
}

/// Implements [`Record`] for types, each by a value that stands for it.
macro_rules! record {
    ($([$($generics:tt)*] $type:ty: |$it:ident| $value:expr;)*) => {$(
        impl<$($generics)*> $crate::scenario::probe::Record for $type {
            #[inline(never)]
            fn record(&self, probe: &mut $crate::scenario::probe::Probe) {
                let $it = self;
                $crate::scenario::probe::Record::record(&$value, probe);
            }
        }
    )*};
}
pub(crate) use record;

impl Record for u32 {
    fn record(&self, probe: &mut Probe) {
        probe.word(*self);
    }
}

record! {
    [] (): |_it| 0_u32;
    [] bool: |it| u32::from(*it);
    [] u8: |it| u32::from(*it);
    [] u16: |it| u32::from(*it);
    [] usize: |it| *it as u32;
    [] i32: |it| *it as u32;
    [] u64: |it| (*it as u32, (*it >> 32) as u32);
    [] I16F16: |it| it.to_bits();
    // The bits of a NaN are not promised.
    [] f32: |it| if it.is_nan() { u32::MAX } else { it.to_bits() };
    [] Angle: |it| it.to_bits();
    [S: Number] Vec2<S>: |it| (it.x, it.y);
    [S: Number] Bounds<S>: |it| (it.min, it.max);
    [S: Number] Pose<S>: |it| (it.position, it.heading);
    [T: Record] Option<T>: |it| it.as_ref().ok_or(());
    [A: Record, B: Record, C: Record] (A, B, C): |it| (&it.0, (&it.1, &it.2));
    [T: Record, const N: usize] [T; N]: |it| it.as_slice();
}

impl<T: Record + ?Sized> Record for &T {
    fn record(&self, probe: &mut Probe) {
        T::record(self, probe);
    }
}

impl<T: Record> Record for [T] {
    fn record(&self, probe: &mut Probe) {
        self.len().record(probe);
        self.iter().for_each(|item| item.record(probe));
    }
}

impl<A: Record, B: Record> Record for (A, B) {
    fn record(&self, probe: &mut Probe) {
        self.0.record(probe);
        self.1.record(probe);
    }
}

impl<T: Record, E: Record> Record for Result<T, E> {
    fn record(&self, probe: &mut Probe) {
        match self {
            Ok(value) => (true, value).record(probe),
            Err(error) => (false, error).record(probe),
        }
    }
}
