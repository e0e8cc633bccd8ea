//! The lines that `cargo xtask cycles` reads. Each is a word and its values.

use crate::route::ROUTE;
use crate::stack;
use board::println;
use curveride::I16F16;

/// One line of the table.
pub struct Row {
    name: &'static str,
    budget: Option<u32>,
    measure: fn() -> u32,
}

impl Row {
    /// A row that fails the check if `measure` gives more than `budget` cycles.
    pub const fn at_most(name: &'static str, budget: u32, measure: fn() -> u32) -> Self {
        Self { name, budget: Some(budget), measure }
    }

    /// A row that is only reported.
    pub const fn new(name: &'static str, measure: fn() -> u32) -> Self {
        Self { name, budget: None, measure }
    }

    pub fn run(&self) {
        println!("row {}", self.name);
        println!("cycles {}", stack::guarded(self.measure));
        if let Some(budget) = self.budget {
            println!("budget {budget}");
        }
    }
}

/// Where a sprite was put, and how far along the route it should be.
pub struct Sample {
    pub distance: I16F16,
    pub x: I16F16,
    pub y: I16F16,
}

/// Gives the host a result of the running row, to compare with the true curve.
pub fn sample(Sample { distance, x, y }: Sample) {
    println!("sample {} {} {}", distance.to_bits(), x.to_bits(), y.to_bits());
}

/// States the running row's memory: the route's data, and the state of one sprite.
pub fn bytes(route: usize, sprite: usize) {
    println!("bytes {route} {sprite}");
}

/// Gives the host the true curve.
pub fn route() {
    for [(x0, y0), (x1, y1), (x2, y2), (x3, y3)] in ROUTE {
        println!("cubic {x0} {y0} {x1} {y1} {x2} {y2} {x3} {y3}");
    }
}
