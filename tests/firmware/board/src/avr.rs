//! An ATmega1284P in simavr, where `usize` has 16 bits. avr-libc's start-up code calls `main`.

const UART_STATUS: *mut u8 = 0xC0 as _;
const READY_TO_SEND: u8 = 1 << 5;
const UART_CONTROL: *mut u8 = 0xC1 as _;
const TRANSMITTER_ON: u8 = 1 << 3;
const UART_DATA: *mut u8 = 0xC6 as _;

// The compiler is told not to use `mul` (see .cargo/config.toml), so it calls these 8- and 16-bit multiplies, which
// this chip's libgcc lacks. The assembler refuses `mul` too, so the macro spells out the instruction's encoding.
core::arch::global_asm!(
    r#"
    .macro multiply a, b
    .word 0x9C00 | (\a << 4) | ((\b & 16) << 5) | (\b & 15)
    .endm
    .section .text.multiply, "ax"
    .global __mulqi3, __mulhi3
__mulqi3:
__mulhi3:
    multiply 24, 22
    mov r18, r0
    mov r19, r1
    multiply 24, 23
    add r19, r0
    multiply 25, 22
    add r19, r0
    mov r24, r18
    mov r25, r19
    clr r1
    ret
    "#
);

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
