//! One area in one scalar, for a machine too small for more. `SCENARIO_PART` is its place in `hashes.txt`.

#![no_std]
#![no_main]

use curveride::I16F16;
use scenario::{Area, areas, report};

const PART: usize = match option_env!("SCENARIO_PART") {
    Some(text) => match usize::from_str_radix(text, 10) {
        Ok(part) => part,
        Err(_) => panic!("SCENARIO_PART must be a number"),
    },
    None => 0,
};
const FLOAT_PART: Option<usize> = PART.checked_sub(areas::<I16F16>().len());
const AREA: Area = match FLOAT_PART {
    None => areas::<I16F16>()[PART],
    Some(part) => areas::<f32>()[part],
};

board::main!(main);

fn main() {
    match FLOAT_PART {
        None => report::<I16F16>(&[AREA]),
        Some(_) => report::<f32>(&[AREA]),
    }
}
