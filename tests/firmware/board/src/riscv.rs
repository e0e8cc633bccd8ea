//! QEMU's 32-bit RISC-V `virt` machine.

const UART: *mut u8 = 0x1000_0000 as _;
const POWER: *mut u32 = 0x10_0000 as _;
const POWER_OFF: u32 = 0x5555;

core::arch::global_asm!(
    ".section .start, \"ax\"",
    ".global _start",
    "_start: la sp, __stack_top",
    "tail {main}",
    main = sym crate::firmware_main,
);

pub fn put(byte: u8) {
    // SAFETY: it is a register of this machine.
    unsafe { UART.write_volatile(byte) }
}

pub fn halt() -> ! {
    loop {
        // SAFETY: it is a register of this machine.
        unsafe { POWER.write_volatile(POWER_OFF) }
    }
}
