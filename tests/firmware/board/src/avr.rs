//! An ATmega1284P in simavr, where `usize` has 16 bits. avr-libc's start-up code calls `main`.

const UART_STATUS: *mut u8 = 0xC0 as _;
const READY_TO_SEND: u8 = 1 << 5;
const UART_CONTROL: *mut u8 = 0xC1 as _;
const TRANSMITTER_ON: u8 = 1 << 3;
const UART_DATA: *mut u8 = 0xC6 as _;

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: it is a register of this machine.
    unsafe { UART_CONTROL.write_volatile(TRANSMITTER_ON) };
    crate::firmware_main()
}

pub fn put(byte: u8) {
    // SAFETY: both are registers of this machine.
    unsafe {
        while UART_STATUS.read_volatile() & READY_TO_SEND == 0 {}
        UART_DATA.write_volatile(byte);
    }
}

/// simavr ends when the processor sleeps with interrupts off.
pub fn halt() -> ! {
    loop {
        // SAFETY: neither instruction touches memory.
        unsafe { core::arch::asm!("cli", "sleep") }
    }
}
