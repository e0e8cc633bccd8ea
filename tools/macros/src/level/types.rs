//! The Rust types that a property can have.

use std::collections::HashMap;
use std::fmt::{self, Display};

use curveride::I16F16;
use curveride_import::{Path, Point, Reference, Value};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Error, Result, Token, bracketed, token};

/// Each with its least and greatest value. `usize` is held to 16 bits, which every target has.
const INTEGERS: [(&str, i64, i64); 9] = [
    ("i32", i32::MIN as i64, i32::MAX as i64),
    ("i64", i64::MIN, i64::MAX),
    ("i8", i8::MIN as i64, i8::MAX as i64),
    ("i16", i16::MIN as i64, i16::MAX as i64),
    ("u8", 0, u8::MAX as i64),
    ("u16", 0, u16::MAX as i64),
    ("u32", 0, u32::MAX as i64),
    ("u64", 0, i64::MAX),
    ("usize", 0, u16::MAX as i64),
];

/// From the numbers of a module's paths and points to their indices in `PATHS` and `POINTS`.
#[derive(Default)]
pub(super) struct Indices {
    paths: HashMap<usize, usize>,
    points: HashMap<usize, usize>,
}

impl Indices {
    pub fn new(paths: &[&Path], points: &[&Point]) -> Self {
        Self {
            paths: paths.iter().map(|it| it.number()).zip(0..).collect(),
            points: points.iter().map(|it| it.number()).zip(0..).collect(),
        }
    }

    pub fn of_path(&self, number: usize) -> Option<usize> {
        self.paths.get(&number).copied()
    }

    pub fn of(&self, reference: &Reference) -> Option<usize> {
        match reference.paths() {
            [] => self.points.get(&reference.point()?).copied(),
            numbers => numbers.iter().find_map(|&number| self.of_path(number)),
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Type {
    Bool,
    Integer(&'static str, i64, i64),
    Fixed,
    F32,
    F64,
    Text,
    Slice(Box<Type>),
    Optional(Box<Type>),
}

impl Type {
    /// The first type that holds every value, if any does: a whole number beside a fraction is a scalar too.
    pub fn holding(values: &[&Value], scalar: &Self) -> Option<Self> {
        let present: Vec<_> = values.iter().copied().filter(|it| **it != Value::Null).collect();
        if present.len() < values.len() {
            return Some(Self::Optional(Box::new(Self::holding(&present, scalar)?)));
        }
        let lists =
            values.iter().map(|it| if let Value::List(items) = it { Some(items) } else { None });
        if let Some(lists) = lists.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()) {
            let items: Vec<_> = lists.into_iter().flatten().collect();
            return Some(Self::Slice(Box::new(Self::holding(&items, scalar)?)));
        }
        let [narrow, wide, .., index] =
            INTEGERS.map(|(name, min, max)| Self::Integer(name, min, max));
        if !values.is_empty() && values.iter().all(|it| matches!(it, Value::Reference(_))) {
            return Some(index);
        }
        let candidates = [narrow, wide, scalar.clone(), Self::F64, Self::Bool, Self::Text];
        let is_float = values.iter().any(|it| matches!(it, Value::Float(_)));
        let mut candidates =
            candidates.into_iter().filter(|it| !(is_float && matches!(it, Self::Integer(..))));
        candidates.find(|candidate| values.iter().all(|it| candidate.literal(it).is_some()))
    }

    /// The expression for a value, if it is of this type and within its range.
    pub fn literal(&self, value: &Value) -> Option<TokenStream> {
        self.literal_in(&Indices::default(), value)
    }

    /// The same for a value that may refer to a path or a point.
    pub fn literal_in(&self, indices: &Indices, value: &Value) -> Option<TokenStream> {
        let number = match *value {
            Value::Int(whole) => Some(whole as f64),
            Value::Float(fraction) => Some(fraction),
            _ => None,
        };
        Some(match (self, value) {
            (Self::Bool, Value::Bool(value)) => quote!(#value),
            (Self::Text, Value::Text(text)) => quote!(#text),
            (Self::Integer(_, min, max), Value::Int(whole)) if (min..=max).contains(&whole) => {
                Literal::i64_unsuffixed(*whole).into_token_stream()
            }
            (Self::Integer(..), &Value::Float(whole)) if whole == (whole as i64) as f64 => {
                self.literal(&Value::Int(whole as i64))?
            }
            (Self::Integer(..), Value::Reference(reference)) => {
                self.literal(&Value::Int(indices.of(reference)? as i64))?
            }
            (Self::Fixed, _) => {
                let bits = I16F16::checked_from_num(number?)?.to_bits();
                quote!(::curveride::I16F16::from_bits(#bits))
            }
            (Self::F32, _) => {
                Literal::f32_suffixed(Some(number? as f32).filter(|it| it.is_finite())?)
                    .into_token_stream()
            }
            (Self::F64, _) => Literal::f64_suffixed(number?).into_token_stream(),
            (Self::Slice(item), Value::List(items)) => {
                let items = items
                    .iter()
                    .map(|it| item.literal_in(indices, it))
                    .collect::<Option<Vec<_>>>()?;
                quote!(&[#(#items),*])
            }
            (Self::Optional(_), Value::Null) => quote!(::core::option::Option::None),
            (Self::Optional(inner), _) => {
                let inner = inner.literal_in(indices, value)?;
                quote!(::core::option::Option::Some(#inner))
            }
            _ => return None,
        })
    }
}

impl Parse for Type {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        const TYPES: &str = "expected `bool`, an integer type, `I16F16`, `f32`, `f64`, `&str`, `&[T]` or `Option<T>`";
        if input.parse::<Option<Token![&]>>()?.is_some() {
            input.parse::<Option<syn::Lifetime>>()?;
            if input.peek(token::Bracket) {
                let inside;
                bracketed!(inside in input);
                return Ok(Self::Slice(inside.parse()?));
            }
            let name: Ident = input.parse()?;
            return if name == "str" {
                Ok(Self::Text)
            } else {
                Err(Error::new(name.span(), TYPES))
            };
        }
        let name: Ident = input.parse().map_err(|error| Error::new(error.span(), TYPES))?;
        Ok(match name.to_string().as_str() {
            "bool" => Self::Bool,
            "I16F16" => Self::Fixed,
            "f32" => Self::F32,
            "f64" => Self::F64,
            "Option" => {
                input.parse::<Token![<]>()?;
                let inner = input.parse()?;
                input.parse::<Token![>]>()?;
                Self::Optional(inner)
            }
            other => {
                let found = INTEGERS.into_iter().find(|it| it.0 == other);
                let (name, min, max) = found.ok_or_else(|| Error::new(name.span(), TYPES))?;
                Self::Integer(name, min, max)
            }
        })
    }
}

impl ToTokens for Type {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Fixed => quote!(::curveride::I16F16),
            Self::Text => quote!(&'static str),
            Self::Slice(item) => quote!(&'static [#item]),
            Self::Optional(inner) => quote!(::core::option::Option<#inner>),
            primitive => Ident::new(&primitive.to_string(), Span::call_site()).into_token_stream(),
        });
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("bool"),
            Self::Integer(name, ..) => f.write_str(name),
            Self::Fixed => f.write_str("I16F16"),
            Self::F32 => f.write_str("f32"),
            Self::F64 => f.write_str("f64"),
            Self::Text => f.write_str("&str"),
            Self::Slice(item) => write!(f, "&[{item}]"),
            Self::Optional(inner) => write!(f, "Option<{inner}>"),
        }
    }
}
