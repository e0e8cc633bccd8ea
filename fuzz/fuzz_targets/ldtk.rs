//! LDtk projects.
#![no_main]

use curveride_fuzz::import::read_file;
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|bytes: &[u8]| -> Corpus { read_file(bytes, b"\"defs\"") });
