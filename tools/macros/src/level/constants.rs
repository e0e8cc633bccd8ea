//! Properties as constants.

use std::collections::HashMap;

use curveride_import::names::distinct;
use curveride_import::{Properties, Value};
use proc_macro2::TokenStream;
use quote::quote;

use super::declared::{Declared, Field};
use super::names::{constant, module};
use super::types::{Indices, Type};

/// The types of the properties of all paths, or of all points.
pub(super) struct Constants<'a> {
    declared: &'a Declared<Field>,
    /// By name, where one type holds the values of every owner. So a speed of 2 beside one of 1.5 is a scalar too.
    shared: HashMap<&'a str, Type>,
    scalar: &'a Type,
    indices: &'a Indices,
}

impl<'a> Constants<'a> {
    pub fn new(
        owners: impl Iterator<Item = &'a Properties>,
        declared: &'a Declared<Field>,
        scalar: &'a Type,
        indices: &'a Indices,
    ) -> Self {
        let mut values = HashMap::<_, Vec<_>>::new();
        for property in owners.flat_map(Properties::iter) {
            values.entry(property.name()).or_default().push(property.value());
        }
        let shared =
            values.into_iter().filter_map(|(name, all)| Some((name, Type::holding(&all, scalar)?)));
        Self { declared, shared: shared.collect(), scalar, indices }
    }

    /// The items for one owner's module, which has `reserved` names already.
    pub fn of(&self, properties: &Properties, reserved: &[&str]) -> TokenStream {
        let members = properties.iter().map(|it| {
            let declared = self.declared.find(it.name()).map(|field| &field.kind);
            (it.name(), it.value(), declared.or(self.shared.get(it.name())))
        });
        self.items(members.collect(), reserved)
    }

    /// A value that has no one type, such as a class, is a module of its parts.
    fn items(&self, members: Vec<(&str, &Value, Option<&Type>)>, reserved: &[&str]) -> TokenStream {
        let names = distinct(members.iter().map(|it| it.0), "item", reserved);
        let items = members.into_iter().zip(names).map(|((_, value, kind), name)| {
            if let Some(kind) = kind.cloned().or_else(|| Type::holding(&[value], self.scalar)) {
                let constant = constant(&name);
                return kind
                    .literal_in(self.indices, value)
                    .map(|it| quote!(pub const #constant: #kind = #it;));
            }
            let parts = match value {
                Value::Map(members) => self
                    .items(members.iter().map(|it| (it.name(), it.value(), None)).collect(), &[]),
                Value::List(items) => {
                    let indices: Vec<_> = (0..items.len()).map(|index| index.to_string()).collect();
                    self.items(
                        indices
                            .iter()
                            .zip(items)
                            .map(|(index, it)| (index.as_str(), it, None))
                            .collect(),
                        &[],
                    )
                }
                _ => return None,
            };
            let module = module(&name);
            Some(quote!(pub mod #module { #parts }))
        });
        items.flatten().collect()
    }
}
