//! Every area of the scenario in `I16F16`.

#![no_std]
#![no_main]

board::main!(main);

fn main() {
    scenario::report::<curveride::I16F16>(scenario::areas::<curveride::I16F16>());
}
