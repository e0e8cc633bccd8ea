//! Other ways to do the same work, on the same route.
//!
//! Every doubt goes their way: their data is in IWRAM where it fits, each sprite remembers its place
//! in the route, and a library that gives a tangent is not charged for turning it into an angle.

mod animato;
mod by_hand;
mod heap;
mod kurbo;
mod lyon;

use crate::fleet::SPEED;
use crate::report::{Row, Sample};
use curveride::I16F16;

pub const ROWS: &[Row] = &[
    Row::new("ready-table-step", by_hand::ready_table_step),
    Row::new("by-hand-step", by_hand::step),
    Row::new("lyon-step", lyon::step),
    Row::new("animato-step", animato::step),
    Row::new("kurbo-step", kurbo::step),
    Row::new("by-hand-prepare-arch", by_hand::prepare_arch),
    Row::new("lyon-prepare-arch", lyon::prepare_arch),
    Row::new("animato-prepare-arch", animato::prepare_arch),
];

/// The libraries that take a tolerance get curveride's default.
const TOLERANCE: f32 = 0.125;
const FLOAT_SPEED: f32 = SPEED.to_bits() as f32 / I16F16::ONE.to_bits() as f32;

fn float_sample(distance: f32, [x, y]: [f32; 2]) -> Sample {
    let [distance, x, y] = [distance, x, y].map(I16F16::from_num);
    Sample { distance, x, y }
}

/// A sprite's place on a loop of spans whose lengths are known.
#[derive(Clone, Copy)]
struct Place<T> {
    span: usize,
    into_span: T,
}

impl<T: Copy + Default + PartialOrd + core::ops::Add<Output = T> + core::ops::Sub<Output = T>>
    Place<T>
{
    fn at(distance: T, lengths: &[T]) -> Self {
        let mut place = Self { span: 0, into_span: T::default() };
        place.advance(distance, lengths);
        place
    }

    #[inline(always)]
    fn advance(&mut self, by: T, lengths: &[T]) {
        self.into_span = self.into_span + by;
        while self.into_span >= lengths[self.span] {
            self.into_span = self.into_span - lengths[self.span];
            self.span = if self.span + 1 == lengths.len() { 0 } else { self.span + 1 };
        }
    }

    fn distance(&self, lengths: &[T]) -> T {
        lengths[..self.span].iter().fold(self.into_span, |sum, &length| sum + length)
    }
}
