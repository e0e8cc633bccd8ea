//! The machine that builds the firmware.

extern crate std;

#[unsafe(no_mangle)]
extern "C" fn main() -> core::ffi::c_int {
    crate::firmware_main()
}

pub fn put(byte: u8) {
    std::print!("{}", char::from(byte));
}

pub fn halt() -> ! {
    std::process::exit(0)
}
