//! `Debug` and `defmt::Format` from one list of fields.

use core::fmt;

use super::Scalar;

/// A scalar that `defmt` can log; `I16F16` alone cannot be.
pub(crate) struct Decimal<S>(pub S);

impl<S: Scalar> Decimal<S> {
    pub(crate) fn raw(raw: i32) -> Self {
        Self(S::from_raw(raw))
    }
}

impl<S: Scalar> fmt::Debug for Decimal<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(feature = "defmt")]
impl<S: Scalar> defmt::Format for Decimal<S> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        self.0.log(formatter);
    }
}

/// Implements both traits for a type, showing the given values as its fields:
/// `describe!([S: Scalar] Vec2[S], |it| { x: Decimal(it.x), y: Decimal(it.y) });`
macro_rules! describe {
    ([$($generics:tt)*] $name:ident[$($arguments:tt)*], |$it:ident| { $($field:ident: $value:expr),* $(,)? }) => {
        impl<$($generics)*> core::fmt::Debug for $name<$($arguments)*> {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let $it = self;
                formatter.debug_struct(stringify!($name))$(.field(stringify!($field), &$value))*.finish()
            }
        }

        #[cfg(feature = "defmt")]
        #[allow(non_camel_case_types, reason = "each field lends its name to its type")]
        impl<$($generics)*> defmt::Format for $name<$($arguments)*> {
            fn format(&self, formatter: defmt::Formatter<'_>) {
                // The derive keeps the names on the host, out of the firmware.
                #[derive(defmt::Format)]
                struct $name<$($field),*> { $($field: $field),* }
                let $it = self;
                defmt::write!(formatter, "{}", $name { $($field: $value),* });
            }
        }
    };
}
pub(crate) use describe;
