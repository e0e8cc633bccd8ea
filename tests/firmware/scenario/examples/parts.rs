//! The scenario as a static library, for a machine whose flash holds only one area at a time.
//!
//! `part_N` is a whole program, which prints hash number N of `hashes.txt`, counting from 0.
//! `cargo xtask targets` compiles this once, then links it for each N, and the linker drops the other parts.

#![no_std]

use curveride::I16F16;
use scenario::{areas, report};

const AREAS: usize = areas::<I16F16>().len();

fn part<const N: usize>() {
    // Choosing in a `const` keeps the table of all areas, and so their code, out of the program.
    let area = const { (if N < AREAS { areas::<I16F16>() } else { areas::<f32>() })[N % AREAS] };
    if N < AREAS { report::<I16F16>(&[area]) } else { report::<f32>(&[area]) }
}

// A macro cannot count the areas, so there are parts to spare.
seq_macro::seq!(N in 0..128 {
    #[unsafe(no_mangle)]
    extern "C" fn part_~N() -> ! {
        part::<N>();
        board::finish()
    }
});
