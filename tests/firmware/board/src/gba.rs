//! The Game Boy Advance in mGBA, with no framework.

const WAIT_STATES: *mut u16 = 0x0400_0204 as _;
/// ROM at 3 and 1 wait states with prefetch, as agb and commercial games set it.
const FAST_CARTRIDGE: u16 = 0x4317;

const LOG_ENABLE: *mut u16 = 0x04FF_F780 as _;
const LOG_KEY: u16 = 0xC0DE;
const LOG_LINE: *mut u8 = 0x04FF_F600 as _;
const LOG_LINE_CAPACITY: usize = 255;
const LOG_COMMAND: *mut u16 = 0x04FF_F700 as _;
const SEND_AS_INFO: u16 = 0x103;

core::arch::global_asm!(
    r#"
    .section .header, "ax"
    .arm
    .global _start
_start:
    b 1f
    .space 0xB2 - 4
    .byte 0x96              @ marks a cartridge header
    .space 0xE0 - 0xB3
1:  ldr sp, =0x03007F00     @ the top of IWRAM, under the BIOS's words
    ldr r0, =__iwram_source
    ldr r1, =__iwram_start
    ldr r2, =__iwram_end
2:  cmp r1, r2
    ldrlo r3, [r0], #4
    strlo r3, [r1], #4
    blo 2b
    ldr r2, =__bss_end
    mov r3, #0
3:  cmp r1, r2
    strlo r3, [r1], #4
    blo 3b
    ldr r0, ={start}
    bx r0
    .ltorg
    .thumb
    "#,
    start = sym start,
);

extern "C" fn start() -> ! {
    // SAFETY: both are registers of this machine.
    unsafe {
        WAIT_STATES.write_volatile(FAST_CARTRIDGE);
        LOG_ENABLE.write_volatile(LOG_KEY);
    }
    crate::firmware_main()
}

pub fn put(byte: u8) {
    static mut COLUMN: usize = 0;
    // SAFETY: there is one thread and no interrupt, and COLUMN stays inside the log's buffer.
    unsafe {
        if byte == b'\n' {
            LOG_COMMAND.write_volatile(SEND_AS_INFO);
            COLUMN = 0;
        } else if COLUMN < LOG_LINE_CAPACITY {
            LOG_LINE.add(COLUMN).write_volatile(byte);
            COLUMN += 1;
        }
    }
}

/// The runner stops the emulator at the `exit` line.
pub fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}
