//! Messages for a person to read.

use std::io::{self, Write};

/// Unlike `eprintln!`, this does not panic if standard error is closed.
pub fn tell(level: &str, message: impl std::fmt::Display) {
    let lines: Vec<_> = message.to_string().split('\n').map(printable).collect();
    let _ = writeln!(io::stderr(), "{level}: {}", lines.join("\n"));
}

/// A name from a file, with nothing in it that a terminal would obey or XML would refuse.
pub fn printable(name: &str) -> String {
    name.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
