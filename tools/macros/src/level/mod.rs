//! From a file to the tokens of its module.

mod constants;
mod declared;
mod module;
mod names;
mod options;
mod paths;
mod points;
mod request;
mod stage;
mod types;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Result, Token, bracketed, parenthesized};

use self::request::Request;
use self::stage::{Kinds, player_items};
use crate::expand::release_check;

/// `attributes and visibility mod name, "file", "layer", options`.
pub(crate) fn level(tokens: ParseStream<'_>) -> Result<TokenStream> {
    let heading = heading(tokens, r#"a module and a file, as in `pub mod level, "level.tmx"`"#)?;
    let request = Request::parse(tokens)?;
    let stage = request.options.stage.then(|| request.stage()).transpose()?;
    let kinds = Kinds::new(stage.as_slice());
    let items = request.items(stage.as_ref().map(|stage| (stage, &kinds)))?;
    let (check, types) = (release_check(), request.options.property_types());
    Ok(quote!(#heading { #check #types #items }))
}

/// `attributes and visibility mod name, [name("file", "layer"), ...], options`.
pub(crate) fn stages(tokens: ParseStream<'_>) -> Result<TokenStream> {
    const EXPECTED: &str =
        r#"a module and its stages, as in `pub mod game, [one("1.tmx"), two("2.tmx")]`"#;
    let heading = heading(tokens, EXPECTED)?;
    let unexpected = tokens.error(format!("expected {EXPECTED}"));
    let sources = sources(tokens).ok().filter(|it| !it.is_empty()).ok_or(unexpected)?;
    let options: TokenStream = tokens.parse()?;
    let (mut names, mut requests) = (Vec::new(), Vec::new());
    for (name, source) in sources {
        let mut request = Request::parse.parse2(quote!(#source #options))?;
        request.options.is_one_of_several = true;
        names.push(name);
        requests.push(request);
    }
    let stages = requests.iter().map(Request::stage).collect::<Result<Vec<_>>>()?;
    let kinds = Kinds::new(&stages);
    let items = requests.iter().zip(&stages).map(|(it, stage)| it.items(Some((stage, &kinds))));
    let items = items.collect::<Result<Vec<_>>>()?;
    let options = &requests[0].options;
    let (check, types, scalar) = (release_check(), options.property_types(), &options.scalar);
    let player = player_items(&stages, &kinds, scalar);
    Ok(quote!(#heading {
        #check
        #types
        #player
        /// The stages, in the order in which they are listed.
        pub static STAGES: &[::curveride::stage::Stage<'static, #scalar, Properties, MarkerProperties>] =
            &[#(#names::STAGE),*];
        #(pub mod #names {
            use super::{MarkerProperties, Properties};
            #items
        })*
    }))
}

/// Each stage's name, and the arguments that choose its file and layer.
fn sources(tokens: ParseStream<'_>) -> Result<Vec<(Ident, TokenStream)>> {
    let source = |tokens: ParseStream<'_>| {
        let name = tokens.parse()?;
        let inside;
        parenthesized!(inside in tokens);
        Ok((name, inside.parse()?))
    };
    let list;
    bracketed!(list in tokens);
    Ok(list.parse_terminated(source, Token![,])?.into_iter().collect())
}

/// `attributes and visibility mod name,`.
fn heading(tokens: ParseStream<'_>, expected: &str) -> Result<TokenStream> {
    let (mut before, start) = (Vec::<TokenTree>::new(), tokens.span());
    while tokens.parse::<Option<Token![mod]>>()?.is_none() {
        before.push(tokens.parse().map_err(|_| Error::new(start, format!("expected {expected}")))?);
    }
    let name: Ident = tokens.parse()?;
    tokens.parse::<Token![,]>()?;
    Ok(quote! {
        // A game may use any part of it, and its names are the designer's.
        #[allow(dead_code, missing_docs, clippy::all, clippy::pedantic)]
        #(#before)* mod #name
    })
}
