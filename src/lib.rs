//! Move sprites along curves at a steady speed.

#![no_std]
#![forbid(unsafe_code)]

pub use fixed::types::I16F16;
