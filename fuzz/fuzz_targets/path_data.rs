//! SVG path data.
#![no_main]

use curveride_fuzz::import::{check, options};
use curveride_import::Drawing;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|data: &str| check(Drawing::from_path_data(data, &options(data.len()))));
