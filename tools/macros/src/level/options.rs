//! The options that only `include_level!` has.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::parse::ParseStream;
use syn::{Ident, Result};

use super::declared::{Declared, Field};
use super::types::Type;
use crate::literals::{equals, switch};

pub(super) struct LevelOptions {
    pub stage: bool,
    /// Whether other levels share these declarations, so that this one need not use them all.
    pub is_one_of_several: bool,
    pub scalar: Type,
    pub properties: Declared<Field>,
    pub marker_properties: Declared<Field>,
    pub point_properties: Declared<Field>,
    pub markers: Declared<()>,
}

impl LevelOptions {
    /// How a message lists them.
    pub const LISTED: &str = "a layer in quotes, or an option: `stage`, `scalar`, `properties`, \
        `marker_properties`, `point_properties`, `markers`, `reach`, `user_units`, ";

    pub fn new() -> Self {
        Self {
            stage: false,
            is_one_of_several: false,
            scalar: Type::Fixed,
            properties: Declared::default(),
            marker_properties: Declared::default(),
            point_properties: Declared::default(),
            markers: Declared::default(),
        }
    }

    /// The structs that hold a path's and a marker's declared properties.
    pub fn property_types(&self) -> TokenStream {
        let of_paths = self.properties.definition(&format_ident!("Properties"));
        let of_markers = self.marker_properties.definition(&format_ident!("MarkerProperties"));
        quote!(#of_paths #of_markers)
    }

    /// Reads what follows an option's name, if it is one of these.
    pub fn set(&mut self, key: &Ident, tokens: ParseStream<'_>) -> Option<Result<()>> {
        let fields = || equals(key, tokens).and_then(|()| tokens.parse());
        Some(match key.to_string().as_str() {
            "stage" => switch(tokens).map(|it| self.stage = it),
            "scalar" => scalar(key, tokens).map(|it| self.scalar = it),
            "properties" => fields().map(|it| self.properties = it),
            "marker_properties" => fields().map(|it| self.marker_properties = it),
            "point_properties" => fields().map(|it| self.point_properties = it),
            "markers" => {
                equals(key, tokens).and_then(|()| tokens.parse()).map(|it| self.markers = it)
            }
            _ => return None,
        })
    }
}

fn scalar(key: &Ident, tokens: ParseStream<'_>) -> Result<Type> {
    equals(key, tokens)?;
    let unfit = tokens.error("expected `I16F16` or `f32`");
    tokens.parse().ok().filter(|it| matches!(it, Type::Fixed | Type::F32)).ok_or(unfit)
}
