//! From a path to the tokens of its track.

use curveride::__private::{RELEASE, to_words};
use curveride::I16F16;
use curveride_import::{Diagnostic, Path};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::Result;

use crate::choice::Choice;

pub(crate) fn track(choice: &Choice) -> Result<TokenStream> {
    let track = track_of(&choice.paths[0]).map_err(|fault| choice.blame(&fault))?;
    let notices = &choice.notices;
    Ok(quote!({
        #notices
        #track
    }))
}

pub(crate) fn track_of(path: &Path) -> std::result::Result<TokenStream, Diagnostic> {
    let mut pieces = Vec::new();
    let (head, words) = to_words(path.bake::<I16F16>(&mut pieces)?);
    let pieces: Vec<_> =
        words.map(|words| quote!(::curveride::__private::piece([#(#words),*]))).collect();
    let count = pieces.len();
    // A static is in ROM once, however often a `const` that holds the track is used.
    Ok(quote!({
        static PIECES: [::curveride::Piece; #count] = [#(#pieces),*];
        const { ::curveride::__private::track([#(#head),*], &PIECES) }
    }))
}

pub(crate) fn for_this_release(expansion: TokenStream) -> TokenStream {
    let check = release_check();
    quote!({
        #check
        #expansion
    })
}

/// Refuses to compile against another release of the library, whose pieces may be laid out differently.
pub(crate) fn release_check() -> TokenStream {
    let release = Literal::byte_string(RELEASE.as_bytes());
    let advice =
        format!("curveride-macros {RELEASE} needs curveride {RELEASE}: give both one version");
    quote! {
        const _: () = ::core::assert!(::core::matches!(::curveride::__private::RELEASE.as_bytes(), #release), #advice);
    }
}
