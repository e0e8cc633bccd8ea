//! Ground as plain words, for the importer and the macros alone. It changes with any release.

use super::error::GroundError;
use super::query::ground::Ground;
use super::store::contour::{Contour, is_compact};
use super::store::list::RawGround;
pub use super::store::piece::GroundPiece;
use super::store::piece::MAX_SPANS;
use super::store::solids::Solids;
pub use super::store::solids::{BIN_WIDTH, CHORD_STEPS, Chord, Face, LONGEST_CHORD};
use super::store::span::{Fit, Knot, Span};
use crate::geom::{Cubic, Point};
use crate::num::{Scalar, Scale};
use crate::path::Segment;

/// One piece: the rows of its spans, then three more for its control points, its contour and the rest.
pub type Words = [[i32; 6]; MAX_SPANS + 3];

/// Hands `store` the words of each piece that a [`GroundBuf`](crate::terrain::GroundBuf) would hold.
///
/// # Errors
/// As [`GroundBuf::append`](crate::terrain::GroundBuf::append).
pub fn ground_words<S: Scalar>(
    pieces: &[Segment<S>],
    mut store: impl FnMut(Words),
) -> Result<(), GroundError> {
    let (mut piece, mut tip) = (GroundPiece::EMPTY, None);
    for (number, segment) in pieces.iter().enumerate() {
        piece.weld_and_lay(&segment.raw, tip, number)?;
        if !piece.is_point() {
            tip = Some(piece.tip());
            store(piece.to_words());
        }
    }
    Ok(())
}

/// Ground, from its pieces and the fields of its solids.
pub const fn ground<'a, S: Scalar>(
    pieces: &'a [GroundPiece],
    (faces, chords, bins, left): (&'a [Face], &'a [Chord], &'a [u32], i32),
) -> Ground<'a, S> {
    Ground::with_solids(
        RawGround { older: pieces, newer: &[] },
        Solids { faces, chords, bins, left },
    )
}

/// The words of a face, unless a control point is over 32,767 from its start. A neighbour that is `u16::MAX` is none.
pub fn face_words<S: Scalar>(
    segment: Segment<S>,
    [before, after]: [u16; 2],
) -> Option<[[i32; 6]; 3]> {
    let points @ [from, control1, control2, to] = segment.raw.points;
    let Contour(Cubic { constant, linear, square, scale }) =
        is_compact(&points).then(|| Contour::new(&points))?;
    let rest = [to.x, to.y, before.into(), after.into(), scale.exponent, 0];
    Some([row([from, control1, control2]), row([constant, linear, square]), rest])
}

/// One face, from its words.
pub const fn face([curve, terms, rest]: [[i32; 6]; 3]) -> Face {
    let ([from, control1, control2], [constant, linear, square]) = (points(curve), points(terms));
    let [to_x, to_y, before, after, exponent, _] = rest;
    Face {
        points: [from, control1, control2, Point::new(to_x, to_y)],
        contour: Contour(Cubic { constant, linear, square, scale: Scale { exponent } }),
        neighbours: [before as u16, after as u16],
    }
}

const fn row([a, b, c]: [Point; 3]) -> [i32; 6] {
    [a.x, a.y, b.x, b.y, c.x, c.y]
}

const fn points([a, b, c, d, e, f]: [i32; 6]) -> [Point; 3] {
    [Point::new(a, b), Point::new(c, d), Point::new(e, f)]
}

/// One piece, from its words.
pub const fn ground_piece([spans @ .., curve, terms, rest]: Words) -> GroundPiece {
    let Face { points, contour, .. } = face([curve, terms, rest]);
    let [_, _, low, high, _, span_bits] = rest;
    let mut piece = GroundPiece {
        points,
        start_distance: (high as i64) << 32 | low as u32 as i64,
        contour,
        span_bits: span_bits as u32,
        ..GroundPiece::EMPTY
    };
    let mut index = 0;
    while index < MAX_SPANS {
        let [x, y, distance, fit @ ..] = spans[index];
        piece.spans[index] =
            Span { end: Knot { offset: Point::new(x, y), distance }, fit: Fit(fit) };
        index += 1;
    }
    piece
}

impl GroundPiece {
    pub(crate) fn to_words(self) -> Words {
        let Self {
            points: [from, control1, control2, to],
            start_distance,
            contour: Contour(cubic),
            span_bits,
            ..
        } = self;
        let mut words = Words::default();
        let [spans @ .., curve, terms, rest] = &mut words;
        for (words, Span { end, fit }) in spans.iter_mut().zip(self.spans) {
            let Point { x, y } = end.offset;
            *words = [x, y, end.distance, fit.0[0], fit.0[1], fit.0[2]];
        }
        *curve = row([from, control1, control2]);
        *terms = row([cubic.constant, cubic.linear, cubic.square]);
        *rest = [
            to.x,
            to.y,
            start_distance as i32,
            (start_distance >> 32) as i32,
            cubic.scale.exponent,
            span_bits as i32,
        ];
        words
    }
}
