//! A row of heights, with one search for each span and none for each column.

use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::ground::Ground;
use crate::num::int::headroom;
use crate::num::{Decimal, NoOverflow, Reciprocal, Scalar, describe};
use crate::terrain::coordinates::raw_x;
use crate::terrain::store::list::RawGround;
use crate::terrain::store::piece::GroundPiece;
use crate::terrain::store::span::HeightCubic;

/// The span or the chasm that the last search found, which starts at the raw x `left`. One of its two widths is 0, and
/// neither is over 2^31, so a column that wraps to the left of it is outside it too.
///
/// The fields that each column reads come first, where Thumb code reaches them in one instruction.
#[derive(Clone)]
#[repr(C)]
struct Scan<'a> {
    /// From `left` to the last column's x.
    local: u32,
    step: i32,
    span_width: u32,
    chasm_width: u32,
    per_width: Reciprocal,
    height: HeightCubic,
    /// The height at `left`.
    base: i32,
    left: i32,
    /// The piece and the number of that span.
    span: Option<(&'a GroundPiece, usize)>,
    /// The first column's x, until it is given.
    first: Option<i32>,
    ground: RawGround<'a>,
}

impl<'a> Scan<'a> {
    #[inline(always)]
    fn advance(&mut self) -> Option<i32> {
        self.local = self.local.wrapping_add_signed(self.step);
        if self.local >= self.span_width && (self.local < self.chasm_width || !self.seek()) {
            return (self.chasm_width == 0).then_some(self.base);
        }
        Some(self.fitted_height(self.local))
    }

    #[inline(always)]
    fn fitted_height(&self, local: u32) -> i32 {
        self.base.wrapping_add(self.height.at(self.per_width.fraction(local)))
    }

    /// Finds the next column, and says whether it is on a fitted span. If it is on other ground, `base` is its height.
    #[inline(never)]
    fn seek(&mut self) -> bool {
        let last = self.left.wrapping_add(self.local as i32).wrapping_sub(self.step);
        let x = self.first.take().unwrap_or(last.saturating_add(self.step));
        let (piece, index) = match self.span {
            Some((piece, index)) if piece.is_in_span_after(index, x) => (piece, index + 1),
            _ => match self.search(x) {
                Some(found) => found,
                None => return false,
            },
        };
        let (span, from) = (piece.span(index), piece.knot(index).offset);
        let Some(height) = span.fit.height() else { return self.stand_on(piece, x) };
        (self.span, self.per_width, self.height) =
            (Some((piece, index)), span.fit.per_width(), height);
        (self.left, self.base) =
            (piece.start().x.plus(from.x), piece.start().y.wrapping_add(from.y));
        self.span_width = span.end.offset.x.minus(from.x) as u32;
        self.local = x.minus(self.left) as u32;
        true
    }

    /// The span at `x`. Where there is none, it notes the chasm, or the height at the very end of a piece.
    #[inline(never)]
    fn search(&mut self, x: i32) -> Option<(&'a GroundPiece, usize)> {
        self.chasm_width = 0;
        match self.ground.find(x) {
            Some(piece) if x < piece.end().x => return Some((piece, piece.span_at(x))),
            Some(piece) => _ = self.stand_on(piece, x),
            None => {
                let next = self.ground.get(self.ground.started_by(x));
                let width = next.map_or(i32::MAX, |piece| piece.start().x).saturating_sub(x).max(1);
                (self.left, self.local, self.span) = (x, 0, None);
                (self.span_width, self.chasm_width) = (0, width as u32);
            }
        }
        None
    }

    /// Finds one height the slow way.
    #[cold]
    fn stand_on(&mut self, piece: &GroundPiece, x: i32) -> bool {
        (self.left, self.local, self.span_width, self.base) = (x, 0, 0, piece.height(x));
        false
    }
}

/// The endless iterator of [`Ground::columns`].
#[derive(Clone)]
pub struct Columns<'a, S> {
    scan: Scan<'a>,
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Columns['_, S], |it| { ground: Ground::<S>::new(it.scan.ground), step: Decimal::<S>::raw(it.scan.step) });

impl<'a, S: Scalar> Ground<'a, S> {
    /// The [`height`](Self::height) at `x`, at `x + step` and so on without end, bit for bit and several times as fast.
    /// An `f32` step is first rounded to 1/65,536.
    ///
    /// ```
    /// use curveride::terrain::GroundBuf;
    /// use curveride::Segment;
    ///
    /// let mut height = GroundBuf::<f32, 1>::new();
    /// height.push(Segment::line((0, 100), (128, 68)))?;
    ///
    /// let heights: Vec<_> = height.ground().columns(0.0, 64.0).take(4).collect();
    /// assert_eq!(heights, [Some(100.0), Some(84.0), Some(68.0), None]);
    /// # Ok::<(), curveride::terrain::GroundError>(())
    /// ```
    #[inline]
    pub fn columns(&self, x: S, step: S) -> Columns<'a, S> {
        let scan = Scan {
            local: 0,
            step: if x.is_finite() { step.to_raw() } else { 0 },
            span_width: 0,
            chasm_width: 0,
            per_width: Reciprocal { mantissa: 0, shift: 0 },
            height: HeightCubic { terms: [0; 3], shift: 0 },
            base: 0,
            left: 0,
            span: None,
            first: Some(raw_x(x)),
            ground: self.raw,
        };
        Columns { scan, scalar: PhantomData }
    }
}

impl<S: Scalar> Columns<'_, S> {
    /// Fills `row` with what `convert` makes of the next heights. On a GBA this is a third quicker than a loop over the iterator.
    ///
    /// ```
    /// # let mut hills = curveride::terrain::GroundBuf::<f32, 1>::new();
    /// # hills.push(curveride::Segment::line((0, 100), (128, 68))).unwrap();
    /// let mut tops = [0; 240];
    /// hills.ground().columns(0.0, 1.0).write(&mut tops, |height| height.map_or(160, |y| y as u8));
    /// assert_eq!([tops[0], tops[64], tops[200]], [100, 84, 160]);
    /// ```
    #[inline]
    pub fn write<T>(&mut self, row: &mut [T], mut convert: impl FnMut(Option<S>) -> T) {
        let (scan, mut rest) = (&mut self.scan, row);
        // The step is at most 2^this, so a shift in place of a divide counts columns that are surely on the span. A backward
        // step counts none.
        let step_bits = 32 - headroom(scan.step.wrapping_sub(1) as u32);
        while let Some((first, others)) = rest.split_first_mut() {
            *first = convert(scan.advance().map(S::from_raw));
            let room = scan.span_width.saturating_sub(scan.local).saturating_sub(1);
            let sure = usize::try_from(room.unbounded_shr(step_bits)).unwrap_or(usize::MAX);
            let (run, later) = others.split_at_mut(sure.min(others.len()));
            for slot in run {
                scan.local = scan.local.wrapping_add_signed(scan.step);
                *slot = convert(Some(S::from_raw(scan.fitted_height(scan.local))));
            }
            rest = later;
        }
    }
}

impl<S: Scalar> Iterator for Columns<'_, S> {
    type Item = Option<S>;

    #[inline(always)]
    fn next(&mut self) -> Option<Option<S>> {
        Some(self.scan.advance().map(S::from_raw))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

impl<S: Scalar> FusedIterator for Columns<'_, S> {}
