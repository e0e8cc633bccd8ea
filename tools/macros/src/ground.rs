//! From paths to the tokens of their ground.

use curveride_import::ground::{SolidWords, Terrain};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::Result;

use crate::choice::Choice;

pub(crate) fn ground(choice: &Choice) -> Result<TokenStream> {
    let paths: Vec<_> = choice.paths.iter().collect();
    let terrain = Terrain::new(&paths).map_err(|fault| choice.blame(&fault))?;
    let (pieces, SolidWords { faces, chords, bins, left }) = terrain.words();
    let (piece_count, face_count, notices) = (pieces.len(), faces.len(), &choice.notices);
    let (pieces, faces) = (pieces.iter().map(|it| table(it)), faces.iter().map(|it| table(it)));
    let chords = table(chords);
    Ok(quote!({
        #notices
        use ::curveride::__private::terrain;
        static PIECES: [terrain::GroundPiece; #piece_count] = [#(terrain::ground_piece(#pieces)),*];
        static FACES: [terrain::Face; #face_count] = [#(terrain::face(#faces)),*];
        static CHORDS: &[terrain::Chord] = &#chords;
        static BINS: &[u32] = &[#(#bins),*];
        const { terrain::ground(&PIECES, (&FACES, CHORDS, BINS, #left)) }
    }))
}

fn table<const N: usize>(rows: &[[i32; N]]) -> TokenStream {
    let rows =
        rows.iter().map(|row| row.map(Literal::i32_unsuffixed)).map(|row| quote!([#(#row),*]));
    quote!([#(#rows),*])
}
