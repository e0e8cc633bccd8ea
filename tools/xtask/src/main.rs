//! Builds the firmware and runs it in emulators.

fn main() {}
