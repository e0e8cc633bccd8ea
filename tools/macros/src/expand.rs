//! From a path to the tokens of its track.

use curveride::__private::{RELEASE, to_words};
use curveride::I16F16;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::Result;

use crate::choice::Choice;

pub(crate) fn track(choice: &Choice) -> Result<TokenStream> {
    let mut pieces = Vec::new();
    let track =
        choice.paths[0].bake::<I16F16>(&mut pieces).map_err(|fault| choice.blame(&fault))?;
    let (head, words) = to_words(track);
    let pieces: Vec<_> =
        words.map(|words| quote!(::curveride::__private::piece([#(#words),*]))).collect();
    let (count, notices) = (pieces.len(), &choice.notices);
    // A static is in ROM once, however often a `const` that holds the track is used.
    Ok(quote!({
        #notices
        static PIECES: [::curveride::Piece; #count] = [#(#pieces),*];
        const { ::curveride::__private::track([#(#head),*], &PIECES) }
    }))
}

/// Refuses to compile against another release of the library, whose pieces may be laid out differently.
pub(crate) fn for_this_release(expansion: TokenStream) -> TokenStream {
    let release = Literal::byte_string(RELEASE.as_bytes());
    let advice =
        format!("curveride-macros {RELEASE} needs curveride {RELEASE}: give both one version");
    quote!({
        const _: () = ::core::assert!(::core::matches!(::curveride::__private::RELEASE.as_bytes(), #release), #advice);
        #expansion
    })
}
