//! A processor under QEMU's user mode, which answers Linux system calls: the DS's ARM9, the
//! PlayStation's MIPS, or a big-endian PowerPC. There is no C library.

use core::arch::asm;

/// Linux numbers its calls alike on all three, but on MIPS it starts from 4,000.
const FIRST_CALL: usize = if cfg!(target_arch = "mips") { 4000 } else { 0 };
const EXIT: usize = FIRST_CALL + 1;
const WRITE: usize = FIRST_CALL + 4;
const STDOUT: usize = 1;

/// Where the linker starts a program.
#[cfg_attr(target_arch = "mips", unsafe(export_name = "__start"))]
#[cfg_attr(not(target_arch = "mips"), unsafe(export_name = "_start"))]
extern "C" fn start() -> ! {
    crate::firmware_main()
}

fn system_call(number: usize, [first, second, third]: [usize; 3]) {
    // SAFETY: neither of the two calls writes to this program's memory.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("svc 0", in("r7") number, in("r0") first, in("r1") second, in("r2") third, clobber_abi("C"));
        // Rust has no `clobber_abi` for MIPS, so the registers that Linux may change are listed.
        #[cfg(target_arch = "mips")]
        asm!(
            "syscall", inout("$2") number => _, in("$4") first, in("$5") second, in("$6") third,
            out("$3") _, out("$7") _, out("$8") _, out("$9") _, out("$10") _, out("$11") _,
            out("$12") _, out("$13") _, out("$14") _, out("$15") _, out("$24") _, out("$25") _,
        );
        #[cfg(target_arch = "powerpc")]
        asm!("sc", in("r0") number, in("r3") first, in("r4") second, in("r5") third, clobber_abi("C"));
    }
}

pub fn put(byte: u8) {
    system_call(WRITE, [STDOUT, (&raw const byte).expose_provenance(), 1]);
}

pub fn halt() -> ! {
    loop {
        system_call(EXIT, [0; 3]);
    }
}
