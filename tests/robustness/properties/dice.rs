//! Any bytes, read as the arguments of calls.

use curveride::{Angle, I16F16, Mode, Scalar, Vec2};

/// A scalar made from any bits.
pub trait Wild: Scalar {
    /// The ends of its range and of the limits, and for an `f32` what is not a number.
    const EXTREMES: &[Self];

    fn from_any_bits(bits: u32) -> Self;
    fn from_raw(raw: i32) -> Self;
    fn to_f64(self) -> f64;
}

impl Wild for I16F16 {
    const EXTREMES: &[Self] =
        &[Self::MIN, Self::MAX, Self::DELTA, Self::from_bits(-1), Self::from_bits(-i32::MAX)];

    fn from_any_bits(bits: u32) -> Self {
        Self::from_bits(bits as i32)
    }

    fn from_raw(raw: i32) -> Self {
        Self::from_bits(raw)
    }

    fn to_f64(self) -> f64 {
        self.to_num()
    }
}

impl Wild for f32 {
    const EXTREMES: &[Self] = &[
        Self::NAN,
        Self::INFINITY,
        Self::NEG_INFINITY,
        Self::MIN,
        Self::MAX,
        1e-45,
        -0.0,
        32_768.0,
        -32_768.0,
    ];

    fn from_any_bits(bits: u32) -> Self {
        Self::from_bits(bits)
    }

    fn from_raw(raw: i32) -> Self {
        raw as f32 / 65_536.0
    }

    fn to_f64(self) -> f64 {
        self.into()
    }
}

/// Reads bytes, and then zeros for ever.
pub struct Dice<'a> {
    bytes: &'a [u8],
    /// How many in 256 of the numbers are wild. Some cases have none, so that they get past the builders.
    wildness: u8,
    /// A tame number is any raw one, shifted right by this.
    shrink: u32,
    /// Where tame points gather, raw.
    home: [i32; 2],
    last_points: [[i32; 2]; 4],
}

impl<'a> Dice<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut dice =
            Self { bytes, wildness: 0, shrink: 0, home: [0; 2], last_points: [[0; 2]; 4] };
        dice.wildness = dice.pick(&[0, 0, 8, 64, 255]);
        dice.shrink = dice.pick(&[8, 8, 8, 0, 1, 2, 3, 5, 11, 15, 19, 24, 29]);
        let edge = (32_767 << 16) - (i32::MAX >> dice.shrink);
        dice.home = [(); 2].map(|()| dice.pick(&[0, 0, 0, edge, -edge]));
        dice
    }

    /// From now on, many numbers are wild.
    pub fn go_wild(&mut self) {
        self.wildness = self.wildness.max(64);
    }

    /// Runs `build` with no wild numbers.
    pub fn tamely<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let wildness = std::mem::take(&mut self.wildness);
        let built = build(self);
        self.wildness = wildness;
        built
    }

    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        [(); N].map(|()| self.bytes.split_off_first().copied().unwrap_or(0))
    }

    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.bytes::<1>()[0]) % count
    }

    pub fn flip(&mut self) -> bool {
        self.below(2) == 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn bits(&mut self) -> u32 {
        u32::from_le_bytes(self.bytes())
    }

    /// Of any magnitude, or one of the two largest.
    pub fn count(&mut self) -> u32 {
        match self.below(40) as u32 {
            shift @ ..32 => self.bits() >> (31 - shift),
            other => [0, 1, u32::MAX - 1, u32::MAX][other as usize % 4],
        }
    }

    pub fn angle(&mut self) -> Angle {
        Angle::from_bits(self.bits() as u16 & self.pick(&[0xffff, 0xe000]))
    }

    pub fn mode(&mut self) -> Mode {
        self.pick(&[Mode::Once, Mode::Loop, Mode::PingPong, Mode::Extend, Mode::Repeat])
    }

    fn is_wild(&mut self) -> bool {
        255 - self.bytes::<1>()[0] < self.wildness
    }

    fn wild<S: Wild>(&mut self) -> S {
        match self.below(5) {
            0 => S::from_any_bits(self.bits()),
            1 => S::from_int(self.pick(&[0, 1, -1, 32_767, -32_767])),
            2 => S::from_raw(self.count() as i32),
            3 => S::from_raw((self.count() as i32).wrapping_neg()),
            _ => self.pick(S::EXTREMES),
        }
    }

    /// A length, a speed or a distance.
    pub fn number<S: Wild>(&mut self) -> S {
        let shrink = (self.shrink + self.pick(&[0, 0, 3, 6])).min(31);
        if self.is_wild() { self.wild() } else { S::from_raw(self.bits() as i32 >> shrink) }
    }

    /// A `t`, a factor or a number of turns.
    pub fn ratio<S: Wild>(&mut self) -> S {
        if self.is_wild() { self.wild() } else { S::from_raw((self.bits() >> 15) as i32 - 16_384) }
    }

    /// It often shares a coordinate with one just before it, which gives cusps, lines and handles of no length.
    pub fn point<S: Wild>(&mut self) -> Vec2<S> {
        let (old, reuse) = (self.pick(&{ self.last_points }), self.pick(&[0, 0, 0, 0, 1, 2, 3, 3]));
        let raw = [0, 1].map(|axis| match reuse >> axis & 1 {
            0 => self.home[axis].saturating_add(self.bits() as i32 >> self.shrink),
            _ => old[axis],
        });
        self.last_points.rotate_right(1);
        self.last_points[0] = raw;
        raw.map(|part| if self.is_wild() { self.wild() } else { S::from_raw(part) }).into()
    }

    pub fn points<S: Wild>(&mut self) -> Vec<Vec2<S>> {
        (0..self.below(7)).map(|_| self.point()).collect()
    }
}

/// Makes the optimiser keep a result.
pub fn keep<T>(value: T) {
    std::hint::black_box(value);
}

pub fn gap<S: Wild>(a: Vec2<S>, b: Vec2<S>) -> f64 {
    (a.x.to_f64() - b.x.to_f64()).hypot(a.y.to_f64() - b.y.to_f64())
}
