//! The properties and markers that a game says it expects, and holding a file to them.

use curveride_import::names::snake_case;
use curveride_import::{Diagnostic, Marker, Point, Properties, Property, Reserved, Value};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Lit, Result, Token, braced, bracketed, token};

use super::types::{Indices, Type};
use crate::choice::error;

/// What is listed in `{ a, b }`, or in `{ a, b, .. }` if the file may have others too.
pub(super) struct Declared<T> {
    pub items: Vec<(Ident, T)>,
    /// Where the list is written, if nothing else is allowed.
    exhaustive: Option<Span>,
}

impl<T> Default for Declared<T> {
    fn default() -> Self {
        Self { items: Vec::new(), exhaustive: None }
    }
}

impl<T> Declared<T> {
    fn read(input: ParseStream<'_>, after_name: fn(ParseStream<'_>) -> Result<T>) -> Result<Self> {
        let mut declared = Self { items: Vec::new(), exhaustive: Some(input.span()) };
        let inside;
        braced!(inside in input);
        while !inside.is_empty() {
            if inside.parse::<Option<Token![..]>>()?.is_some() {
                declared.exhaustive = None;
            } else {
                let name: Ident = inside.parse()?;
                if declared.find(&name.unraw().to_string()).is_some() {
                    return Err(Error::new(name.span(), format!("`{name}` is given twice")));
                }
                declared.items.push((name, after_name(&inside)?));
            }
            if !inside.is_empty() {
                inside.parse::<Token![,]>()?;
            }
        }
        Ok(declared)
    }

    pub fn find(&self, name: &str) -> Option<&T> {
        self.items.iter().find(|(ident, _)| is_spelt(ident, name)).map(|it| &it.1)
    }

    /// Refuses a name from the file that is not in the list, since it may be a slip for one that is.
    fn allow(&self, name: &str, fault: impl FnOnce(String) -> Diagnostic) -> Result<()> {
        let Some(span) = self.exhaustive.filter(|_| self.find(name).is_none()) else {
            return Ok(());
        };
        let names: Vec<_> = self.items.iter().map(|(ident, _)| format!("`{ident}`")).collect();
        let names = names.join(", ");
        Err(error(
            span,
            &fault(format!(
                "is not among those declared ({names}); correct it, declare it, or end the list with `..`"
            )),
        ))
    }
}

fn is_spelt(ident: &Ident, name: &str) -> bool {
    snake_case(&ident.unraw().to_string()) == snake_case(name)
}

/// The `: u8 = 3` after a property's name.
pub(super) struct Field {
    pub kind: Type,
    default: Option<TokenStream>,
}

impl Parse for Declared<Field> {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        Self::read(input, |input| {
            input.parse::<Token![:]>()?;
            let kind: Type = input.parse()?;
            if input.parse::<Option<Token![=]>>()?.is_none() {
                return Ok(Field { default: kind.literal(&Value::Null), kind });
            }
            let unfit = Error::new(input.span(), format!("expected a literal of type `{kind}`"));
            Ok(Field { default: Some(kind.literal(&literal(input)?).ok_or(unfit)?), kind })
        })
    }
}

fn literal(input: ParseStream<'_>) -> Result<Value> {
    input.parse::<Option<Token![&]>>()?;
    if input.peek(token::Bracket) {
        let inside;
        bracketed!(inside in input);
        return Ok(Value::List(inside.parse_terminated(literal, Token![,])?.into_iter().collect()));
    }
    Ok(match input.fork().parse()? {
        Lit::Bool(_) => Value::Bool(input.parse::<syn::LitBool>()?.value),
        Lit::Str(_) => Value::Text(input.parse::<syn::LitStr>()?.value()),
        _ => {
            let (span, number) = (input.span(), crate::literals::number(input)?);
            Value::Float(
                Some(number)
                    .filter(|it| it.is_finite())
                    .ok_or(Error::new(span, "this is not a finite number"))?,
            )
        }
    })
}

impl Declared<Field> {
    /// The struct that has a field for each.
    pub fn definition(&self, name: &Ident) -> TokenStream {
        let fields = self.items.iter().map(|(name, Field { kind, .. })| quote!(pub #name: #kind));
        quote! {
            /// The properties that the macro's call declares.
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub struct #name { #(#fields),* }
        }
    }

    /// Refuses a property that is neither declared, nor curveride's own, nor `is_excused`.
    pub fn check(&self, properties: &Properties, is_excused: impl Fn(&str) -> bool) -> Result<()> {
        let mut others = properties
            .iter()
            .filter(|it| Reserved::named(it.name()).is_none() && !is_excused(it.name()));
        others.try_for_each(|property| self.allow(property.name(), |cause| property.error(cause)))
    }

    /// That struct's fields for one path or point, whose errors `owner` makes.
    pub fn fields(
        &self,
        properties: &Properties,
        indices: &Indices,
        owner: impl Fn(String) -> Diagnostic,
    ) -> Result<TokenStream> {
        let fields = self.items.iter().map(|(name, Field { kind, default })| {
            let refuse = |fault: Diagnostic| error(name.span(), &fault);
            let is_set = |it: &&Property| is_spelt(name, it.name()) && *it.value() != Value::Null;
            let mut found = properties.iter().filter(is_set);
            let value = match (found.next(), found.next()) {
                (Some(first), Some(second)) => {
                    return Err(refuse(
                        second.error(format!("and {:?} are both `{name}`", first.name())),
                    ));
                }
                (Some(property), None) => {
                    let value = property.value();
                    let fault = match value {
                        Value::Reference(it) if indices.of(it).is_none() => {
                            "is not in this module, so it has no index".to_owned()
                        }
                        _ => format!("`{kind}` cannot hold"),
                    };
                    let unfit = || refuse(property.error(format!("is {value}, which {fault}")));
                    kind.literal_in(indices, value).ok_or_else(unfit)?
                }
                (None, _) => default.clone().ok_or_else(|| {
                    refuse(owner(format!(
                        "has no value for `{name}`; set it there, or give it a default here"
                    )))
                })?,
            };
            Ok(quote!(#name: #value,))
        });
        fields.collect()
    }
}

impl Parse for Declared<()> {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        Self::read(input, |_| Ok(()))
    }
}

impl Declared<()> {
    /// Every marker must be declared, and none of the `strays` may have a declared name.
    pub fn check(&self, markers: &[&Marker<'_>], strays: &[(&Point, &str)]) -> Result<()> {
        for (point, why) in strays {
            let name = point.name().unwrap_or_default();
            if let Some((name, ())) = self.items.iter().find(|it| is_spelt(&it.0, name)) {
                let fault = point.error(format!("is declared as a marker, but {why}"));
                return Err(error(name.span(), &fault));
            }
        }
        for marker in markers.iter().filter(|it| !it.name().is_empty()) {
            self.allow(marker.name(), |cause| {
                marker.point().error(format!("is a marker, and {cause}"))
            })?;
        }
        Ok(())
    }

    /// Every declared name must be on some path.
    pub fn check_all_used(&self, markers: &[&Marker<'_>], file: &str) -> Result<()> {
        match self
            .items
            .iter()
            .find(|(name, ())| !markers.iter().any(|it| is_spelt(name, it.name())))
        {
            Some((name, ())) => Err(Error::new(
                name.span(),
                format!("{file}: no point named `{name}` is within reach of a path"),
            )),
            None => Ok(()),
        }
    }

    /// For each name, the markers that have it.
    pub fn sort<'a>(
        &self,
        markers: &[Marker<'a>],
    ) -> impl Iterator<Item = (&Ident, Vec<Marker<'a>>)> {
        self.items.iter().map(|(name, ())| {
            (name, markers.iter().filter(|it| is_spelt(name, it.name())).copied().collect())
        })
    }
}
