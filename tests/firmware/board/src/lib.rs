//! Start-up, printing and exit for each emulated machine.
//!
//! A program's output is lines of text. Its last line is `exit 0` if it ran to its end.

#![no_std]

#[cfg_attr(target_arch = "arm", path = "gba.rs")]
mod machine;

use core::fmt::{self, Write};

unsafe extern "C" {
    /// The program, which each machine's start-up code calls.
    safe fn firmware_main() -> !;
}

/// Makes a function the program, and reports a panic as a failure.
#[macro_export]
macro_rules! main {
    ($main:path) => {
        #[unsafe(no_mangle)]
        extern "C" fn firmware_main() -> ! {
            $main();
            $crate::print("exit 0\n");
            $crate::halt()
        }

        #[panic_handler]
        fn panic(info: &core::panic::PanicInfo) -> ! {
            $crate::println!("{info}\nexit 1");
            $crate::halt()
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
    text.bytes().for_each(machine::put);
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
