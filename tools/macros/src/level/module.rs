//! What every part of a level's module is made from.

use curveride::I16F16;
use curveride_import::{Diagnostic, Drawing, Marker, Path, Value};
use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Error, Result};

use super::options::LevelOptions;
use super::types::Indices;
use crate::choice::error;

pub(super) struct Module<'a> {
    pub drawing: &'a Drawing,
    pub options: &'a LevelOptions,
    pub indices: Indices,
    /// The argument to blame for a fault in the file.
    pub span: Span,
}

impl Module<'_> {
    pub fn blame(&self, fault: &Diagnostic) -> Error {
        error(self.span, fault)
    }

    pub fn scalar(&self, number: I16F16) -> TokenStream {
        let literal = self.options.scalar.literal(&Value::Float(number.to_num()));
        literal.expect("either scalar holds an I16F16's range")
    }

    pub fn path_properties(&self, path: &Path) -> Result<TokenStream> {
        let declared = &self.options.properties;
        declared.check(path.properties(), |_| false)?;
        let fields = declared.fields(path.properties(), &self.indices, |it| path.error(it))?;
        Ok(quote!(Properties { #fields }))
    }

    /// A marker is a point too, so its properties may be declared for either.
    pub fn marker_properties(&self, marker: &Marker<'_>) -> Result<TokenStream> {
        let LevelOptions { marker_properties: declared, point_properties, .. } = self.options;
        let point = marker.point();
        declared.check(point.properties(), |name| point_properties.find(name).is_some())?;
        let fields = declared.fields(point.properties(), &self.indices, |it| point.error(it))?;
        Ok(quote!(MarkerProperties { #fields }))
    }
}

/// A doc comment. It has no text from the file, which rustdoc would take for markup.
pub(super) fn where_in_file(noun: &str, place: &Diagnostic) -> String {
    place.line().map_or(format!("A {noun} of the file."), |line| {
        format!("The {noun} on line {line} of its file.")
    })
}
