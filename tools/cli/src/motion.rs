//! Speeds, as the device holds them.

use curveride::I16F16;

pub fn speed(text: &str) -> Result<I16F16, &'static str> {
    let wanted = curveride_import::parse_number(text)?;
    match I16F16::checked_from_num(wanted) {
        None => Err("a speed is at most 32,767 pixels a frame"),
        Some(speed) if speed == 0 && wanted != 0.0 => {
            Err("the slowest speed is 1/65536 of a pixel a frame")
        }
        Some(speed) => Ok(speed),
    }
}

/// The frames that it takes to cover a length `legs` times, or 0 for something that stands still.
pub fn frames_to_cover(length: I16F16, speed: I16F16, legs: u64) -> u64 {
    match speed.to_bits().unsigned_abs() {
        0 => 0,
        step => (u64::from(length.to_bits().unsigned_abs()) * legs).div_ceil(step.into()),
    }
}
