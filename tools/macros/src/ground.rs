//! From paths to the tokens of their ground.

use curveride::__private::ground_words;
use curveride::terrain::{GroundError, through};
use curveride::{I16F16, Segment};
use curveride_import::Path;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Result};

use crate::choice::Choice;

pub(crate) fn ground(choice: &Choice) -> Result<TokenStream> {
    let mut stretches = Vec::new();
    for path in &choice.paths {
        let segments = path.segments().map_err(|fault| choice.blame(&fault))?;
        let segments = left_to_right(segments);
        stretches.push((path, if choice.is_heights { smoothed(&segments) } else { segments }));
    }
    let span_in_x = |segments: &[Segment<I16F16>]| {
        Some((segments.first()?.start().x, segments.last()?.end().x))
    };
    stretches.sort_by_key(|(_, segments)| span_in_x(segments));
    let (owners, pieces): (Vec<&Path>, Vec<_>) = stretches
        .iter()
        .flat_map(|(path, segments)| segments.iter().map(|&segment| (*path, segment)))
        .unzip();

    let mut stored = Vec::new();
    let store = |rows: &[[i32; 6]]| {
        let rows = rows.iter().map(|words| quote!([#(#words),*]));
        stored.push(quote!(::curveride::__private::ground_piece([#(#rows),*])));
    };
    ground_words(&pieces, store)
        .map_err(|error| Error::new(choice.span, explain(error, &owners, &pieces)))?;
    let (count, notices) = (stored.len(), &choice.notices);
    Ok(quote!({
        #notices
        static PIECES: [::curveride::__private::GroundPiece; #count] = [#(#stored),*];
        const { ::curveride::__private::ground(&PIECES) }
    }))
}

/// An editor does not show which way a path was drawn.
fn left_to_right(segments: Vec<Segment<I16F16>>) -> Vec<Segment<I16F16>> {
    match (segments.first(), segments.last()) {
        (Some(first), Some(last)) if last.end().x < first.start().x => {
            segments.into_iter().rev().map(Segment::reversed).collect()
        }
        _ => segments,
    }
}

fn smoothed(lines: &[Segment<I16F16>]) -> Vec<Segment<I16F16>> {
    let corners =
        lines.first().map(Segment::start).into_iter().chain(lines.iter().map(Segment::end));
    through(&corners.collect::<Vec<_>>()).collect()
}

/// Names the piece at fault by its path and its ends, which an editor shows.
fn explain(error: GroundError, owners: &[&Path], pieces: &[Segment<I16F16>]) -> String {
    let (piece, fault) = match error {
        GroundError::Overhang { piece } if owners[piece].is_closed() => {
            (piece, "goes back in x, as a closed shape must: draw the surface alone")
        }
        GroundError::Overhang { piece }
            if piece > 0 && pieces[piece].start().x < pieces[piece - 1].end().x =>
        {
            (piece, "overlaps the path before it: ground has one height at each x")
        }
        GroundError::Overhang { piece } => (piece, "overhangs: ground must never go back in x"),
        GroundError::TooLong { piece } => (piece, "is longer than 32,767: divide it"),
        other => return other.to_string(),
    };
    let (from, to) = (pieces[piece].start(), pieces[piece].end());
    let path = match owners[piece].name() {
        Some(name) => format!("`{name}`"),
        None => owners[piece].number().to_string(),
    };
    format!(
        "in path {path}, the piece from ({}, {}) to ({}, {}) {fault}",
        from.x, from.y, to.x, to.y
    )
}
