//! What the targets share.

pub mod import;

#[path = "../../tests/robustness/properties/mod.rs"]
pub mod properties;

/// A target whose first byte picks one of the seeded tests' properties and a scalar, and whose other bytes are its dice.
#[macro_export]
macro_rules! fuzz_properties {
    ($($file:ident::$name:ident),*) => {
        use $crate::properties::{self, dice::Dice};

        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
            let checks: &[fn(&mut Dice)] =
                &[$(properties::$file::$name::<curveride::I16F16>, properties::$file::$name::<f32>),*];
            if let Some((&choice, bytes)) = bytes.split_first() {
                checks[usize::from(choice) % checks.len()](&mut Dice::new(bytes));
            }
        });
    };
}
