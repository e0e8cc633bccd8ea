//! Ruling pieces out by a box, which is where most of a search's pieces end.

use super::offset::{middle, offset_over};
use super::portion::Portion;
use super::section::{Section, radius_for};
use crate::geom::Point;
use crate::num::NoOverflow;
use crate::route::view::View;
use crate::track::Piece;
use crate::track::piece::SPAN_SLACK;
use crate::track::raw::RawTrack;

/// An upright box. Its lengths, and all others in this file, are half of the raw ones, so that no sum overflows.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub centre: Point,
    /// From the centre to each side: under 3 * 2^30.
    pub reach: [u32; 2],
}

impl Region {
    /// The first section from the piece at `index` on that may reach into it.
    #[inline(always)]
    pub(super) fn next_section<'a>(
        &self,
        portion: &'a Portion<'a>,
        index: usize,
    ) -> Option<Section<'a>> {
        let View { track, map } = portion.view;
        let index = match map {
            None => self.next_piece(track, index, portion.high)?,
            Some(_) => self.next_placed(portion, index)?,
        };
        portion.section(index)
    }

    #[inline(never)]
    fn next_placed(&self, portion: &Portion<'_>, index: usize) -> Option<usize> {
        let is_near = |(centre, radius)| self.is_within(radius as u32 / 2, centre);
        portion.sections_from(index).find(|it| is_near(it.circle())).map(|it| it.index)
    }

    /// The same for a bare track, up to the distance `high`, in half of the cycles.
    #[inline(never)]
    fn next_piece(&self, track: &RawTrack<'_>, index: usize, high: i32) -> Option<usize> {
        let is_near = |piece: &Piece, end: i32, end_position: &Point| {
            // No point of a piece is further from its origin than twice its radius.
            let radius = radius_for(end.minus(piece.start));
            self.is_within(radius as u32, piece.origin) && self.meets(piece, end_position, radius)
        };
        let mut rest = track.pieces.get(index..)?;
        loop {
            match rest {
                [piece, next, ..] if is_near(piece, next.start, &next.origin) => break,
                [_, next, ..] if next.start < high => rest.split_off_first(),
                [last] if is_near(last, track.ending.length, &track.ending.position) => break,
                _ => return None,
            };
        }
        Some(track.pieces.len().minus(rest.len()))
    }

    /// Whether a raw point is within `margin` of it, along each axis.
    #[inline(always)]
    fn is_within(&self, margin: u32, point: Point) -> bool {
        let [x, y] = self.apart(point);
        x <= self.reach[0].plus(margin) && y <= self.reach[1].plus(margin)
    }

    /// How far a raw point is from its centre, along each axis.
    #[inline(always)]
    fn apart(&self, point: Point) -> [u32; 2] {
        let Point { x, y } = point.map(i32::div_floor_by::<2>).minus(self.centre);
        [x.unsigned_abs(), y.unsigned_abs()]
    }

    /// Whether it meets the box round a piece that is near. A curve stays in the ellipse that has its ends for foci and its
    /// length for width.
    #[inline(never)]
    fn meets(&self, piece: &Piece, &end: &Point, radius: i32) -> bool {
        let [x, y] = self.apart(middle(piece.origin, end));
        let (x, y) = (x.saturating_sub(self.reach[0]), y.saturating_sub(self.reach[1]));
        let focus = offset_over::<4>(piece.origin, end);
        let (focus_x, focus_y) = (focus.x.unsigned_abs(), focus.y.unsigned_abs());
        if piece.is_line() {
            return x <= focus_x.plus(SPAN_SLACK as u32) && y <= focus_y.plus(SPAN_SLACK as u32);
        }
        // In a unit that keeps the squares within 32 bits.
        const UNIT: u32 = 256;
        let square = |length: u32| (length / UNIT).times(length / UNIT);
        let most = square((radius as u32 / 2).plus(UNIT));
        square(x).plus(square(focus_y)) <= most && square(y).plus(square(focus_x)) <= most
    }
}
