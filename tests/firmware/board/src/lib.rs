//! Start-up, printing and exit for each emulated machine.
//!
//! A program's output is lines of text. Its last line is `exit 0` if it ran to its end.

#![no_std]
#![cfg_attr(any(machine = "avr", target_arch = "mips"), feature(asm_experimental_arch))]

#[cfg_attr(machine = "avr", path = "avr.rs")]
#[cfg_attr(machine = "cortex_m", path = "cortex_m.rs")]
#[cfg_attr(machine = "gba", path = "gba.rs")]
#[cfg_attr(machine = "host", path = "host.rs")]
#[cfg_attr(machine = "linux", path = "linux.rs")]
#[cfg_attr(machine = "riscv", path = "riscv.rs")]
#[cfg_attr(machine = "wasm32", path = "wasm32.rs")]
mod machine;

use core::fmt::{self, Write};

#[cfg(machine = "cortex_m")]
pub use machine::stack_used_by;

#[cfg(not(machine = "wasm32"))]
unsafe extern "C" {
    /// The program, which each machine's start-up code calls.
    safe fn firmware_main() -> !;
}

/// Makes a function the program.
#[macro_export]
macro_rules! main {
    ($main:path) => {
        #[unsafe(no_mangle)]
        extern "C" fn firmware_main() -> ! {
            $main();
            $crate::finish()
        }
    };
}

/// Prints a formatted line.
#[macro_export]
macro_rules! println {
    ($($arguments:tt)*) => { $crate::print_line(format_args!($($arguments)*)) };
}

/// Prints text without linking any formatting code.
pub fn print(text: &str) {
    text.bytes().for_each(put);
}

/// Prints one byte.
#[inline(never)]
pub fn put(byte: u8) {
    machine::put(byte);
}

/// Reports that the program ran to its end, and stops the machine.
pub fn finish() -> ! {
    print("exit 0\n");
    halt()
}

/// Stops the machine.
pub fn halt() -> ! {
    machine::halt()
}

#[doc(hidden)]
pub fn print_line(line: fmt::Arguments) {
    struct Console;

    impl Write for Console {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            print(text);
            Ok(())
        }
    }

    // Writing to the console cannot fail.
    let _ = writeln!(Console, "{line}");
}

/// `cargo xtask no-panic` looks for this function: the linker keeps it only if something can reach it.
#[cfg(not(machine = "host"))]
#[panic_handler]
#[inline(never)]
fn panic(info: &core::panic::PanicInfo) -> ! {
    println!("{info}\nexit 1");
    halt()
}
