//! Big-endian PowerPC Linux under `qemu-ppc`, with no C library.

const EXIT: usize = 1;
const WRITE: usize = 4;
const STDOUT: usize = 1;

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    crate::firmware_main()
}

fn system_call(number: usize, [first, second, third]: [usize; 3]) {
    // SAFETY: neither of the two calls writes to this program's memory.
    unsafe {
        core::arch::asm!(
            "sc", in("r0") number, in("r3") first, in("r4") second, in("r5") third, clobber_abi("C"),
        );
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
