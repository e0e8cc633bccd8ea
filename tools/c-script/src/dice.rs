//! Seeded choices.

pub const PIXEL: i32 = 1 << 16;

pub struct Dice(pub fastrand::Rng);

impl Dice {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }

    pub fn signed_fraction(&mut self) -> f64 {
        self.0.f64() * 2.0 - 1.0
    }
}
