//! Names in snake case as Rust's constants and modules.

use proc_macro2::{Ident, Span};

pub(super) fn constant(name: &str) -> Ident {
    Ident::new(&name.to_uppercase(), Span::call_site())
}

/// A keyword is raw, as the compiler suggests to one who writes `level::loop`.
pub(super) fn module(name: &str) -> Ident {
    match name {
        // These cannot be raw.
        "self" | "super" | "crate" => Ident::new(&format!("{name}_"), Span::call_site()),
        _ => Ident::new_raw(name, Span::call_site()),
    }
}
