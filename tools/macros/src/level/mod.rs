//! From a file to the tokens of its module.

mod constants;
mod declared;
mod module;
mod names;
mod options;
mod paths;
mod points;
mod stage;
mod types;

use curveride_import::names::distinct;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::parse::ParseStream;
use syn::{Error, Result, Token};

use self::module::Module;
use self::options::LevelOptions;
use self::types::Indices;
use crate::arguments::{Arguments, Input, Selector};
use crate::choice::{error, notices};
use crate::expand::release_check;

/// `attributes and visibility mod name, "file", "layer", options`.
pub(crate) fn expand(tokens: ParseStream<'_>) -> Result<TokenStream> {
    let mut heading = Vec::<TokenTree>::new();
    let start = tokens.span();
    while tokens.parse::<Option<Token![mod]>>()?.is_none() {
        let expected = |_| {
            Error::new(start, r#"expected a module and a file, as in `pub mod level, "level.tmx"`"#)
        };
        heading.push(tokens.parse().map_err(expected)?);
    }
    let name: Ident = tokens.parse()?;
    tokens.parse::<Token![,]>()?;
    let mut options = LevelOptions::new();
    let arguments =
        Arguments::level(tokens, LevelOptions::LISTED, &mut |key, value| options.set(key, value))?;
    let Input::File { name: file, path: part } = &arguments.input else {
        unreachable!("a level's arguments name a file");
    };
    arguments.refuse_heights()?;
    let drawing = arguments.open(file)?;
    let (paths, points) = match part {
        None => (drawing.paths().iter().collect(), drawing.points().iter().collect()),
        Some(Selector::Name(part)) => {
            drawing.part(&part.value()).map_err(|fault| error(part.span(), &fault))?
        }
        Some(Selector::Number(number)) => {
            return Err(Error::new(number.span(), "expected a layer's name in quotes"));
        }
    };
    let indices = Indices::new(&paths, &points);
    let module = Module { drawing: &drawing, options: &options, indices, span: arguments.span };
    let names = drawing.identifiers(&paths);
    let taken: &[_] = if options.stage { &stage::ITEMS } else { &[] };
    let tracks = distinct(names.iter().map(String::as_str), "path", taken);
    // It comes first, since it words a wrong `speed` better than a declared type does.
    let stage = options.stage.then(|| module.stage(&paths, &names, &tracks)).transpose()?;
    let (paths, points) = (module.paths(&paths, &tracks, file)?, module.points(&points)?);
    let (release_check, notices) = (release_check(), notices(&drawing, arguments.span));
    Ok(quote! {
        // A game may use any part of it, and its names are the designer's.
        #[allow(dead_code, missing_docs, clippy::all, clippy::pedantic)]
        #(#heading)* mod #name {
            #release_check
            #notices
            #paths
            #points
            #stage
        }
    })
}
