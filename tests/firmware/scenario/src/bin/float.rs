//! Every area of the scenario in `f32`.

#![no_std]
#![no_main]

board::main!(main);

fn main() {
    scenario::report::<f32>(scenario::areas::<f32>());
}
