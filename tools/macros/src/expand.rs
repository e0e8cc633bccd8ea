//! From a path to the tokens of its track.

use curveride::__private::to_words;
use proc_macro2::TokenStream;
use quote::quote;
use syn::Result;

use crate::choice::Choice;

pub(crate) fn track(choice: &Choice) -> Result<TokenStream> {
    let mut pieces = Vec::new();
    let track = choice.paths[0].bake(&mut pieces).map_err(|fault| choice.blame(&fault))?;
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
