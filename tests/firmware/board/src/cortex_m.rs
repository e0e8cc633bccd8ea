//! A Cortex-M0 or M4F in QEMU, which prints and exits by semihosting.

use core::arch::{asm, global_asm};

const WRITE_CHARACTER: u32 = 0x03;
const EXIT: u32 = 0x18;
const APPLICATION_EXIT: usize = 0x2_0026;

global_asm!(
    ".section .vectors, \"a\"",
    ".word __stack_top, _start, {fault}, {fault}",
    fault = sym fault,
);

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    #[cfg(target_abi = "eabihf")]
    {
        const COPROCESSOR_ACCESS: *mut u32 = 0xE000_ED88_usize as _;
        const FPU_FULL_ACCESS: u32 = 0xF << 20;
        // SAFETY: it is a register of this processor, and no float instruction has run yet.
        unsafe {
            COPROCESSOR_ACCESS.write_volatile(FPU_FULL_ACCESS);
            asm!("dsb", "isb");
        }
    }
    // Calling through an opaque pointer stops the compiler from moving float instructions before the FPU is on.
    core::hint::black_box(crate::firmware_main as extern "C" fn() -> !)()
}

extern "C" fn fault() -> ! {
    crate::print("hard fault\nexit 1\n");
    halt()
}

fn semihost(operation: u32, argument: usize) {
    // SAFETY: QEMU handles the breakpoint, and only reads what `argument` points to.
    unsafe { asm!("bkpt 0xAB", inout("r0") operation => _, in("r1") argument, options(nostack)) }
}

pub fn put(byte: u8) {
    semihost(WRITE_CHARACTER, (&raw const byte).expose_provenance());
}

pub fn halt() -> ! {
    loop {
        semihost(EXIT, APPLICATION_EXIT);
    }
}

/// The bytes of stack that `work` uses: the free stack is filled with a pattern, and what is overwritten is counted.
#[inline(never)]
pub fn stack_used_by(work: &mut dyn FnMut()) -> usize {
    const PAINT: u32 = 0xC0FF_EE42;
    unsafe extern "C" {
        static mut __stack_limit: u32;
    }
    let (limit, top): (*mut u32, *mut u32);
    limit = &raw mut __stack_limit;
    // SAFETY: the words from the limit up to the stack pointer are free, and there is no interrupt.
    // The loops call nothing, so they use none of those words themselves.
    unsafe {
        asm!("mov {}, sp", out(reg) top);
        let mut word = limit;
        while word < top {
            word.write_volatile(PAINT);
            word = word.add(1);
        }
        core::hint::black_box(work)();
        word = limit;
        while word < top && word.read_volatile() == PAINT {
            word = word.add(1);
        }
        top.addr() - word.addr()
    }
}
