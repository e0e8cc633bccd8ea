//! A row of heights, with one search for each span and none for each column.

use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::ground::{Ground, RawGround};
use super::ramp::{Bulge, Reciprocal};
use super::raw_x;
use super::slab::Slab;
use crate::num::{Scalar, Shown, describe};

/// The raw xs from `left` up to, but not including, `left + width`.
#[derive(Clone, Copy)]
struct Stretch {
    left: i32,
    width: u32,
}

impl Stretch {
    const NONE: Self = Self { left: 0, width: 0 };

    #[inline(always)]
    fn new(left: i32, right: i32) -> Self {
        Self { left, width: right.wrapping_sub(left) as u32 }
    }

    /// How far into it `x` is.
    #[inline(always)]
    fn place(self, x: i32) -> Option<u32> {
        Some(x.wrapping_sub(self.left) as u32).filter(|&local| local < self.width)
    }
}

/// The fitted span, the piece and the chasm that were met last. All is raw.
#[derive(Clone)]
#[repr(C)]
struct Cursor<'a> {
    span: Stretch,
    per_width: Reciprocal,
    bulge: Bulge,
    base: i32,
    rise: i32,
    chasm: Stretch,
    slab: Option<&'a Slab>,
    ground: RawGround<'a>,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn height(&mut self, x: i32) -> Option<i32> {
        match self.span.place(x) {
            Some(local) => Some(self.fitted_height(local)),
            None if self.chasm.place(x).is_some() => None,
            None => self.seek(x),
        }
    }

    #[inline(always)]
    fn fitted_height(&self, local: u32) -> i32 {
        self.base.wrapping_add(self.bulge.ramp(self.rise, self.per_width.fraction(local)))
    }

    #[inline(never)]
    fn seek(&mut self, x: i32) -> Option<i32> {
        let slab = match self.slab {
            Some(slab) if slab.start().x <= x && x < slab.end().x => slab,
            _ => self.seek_slab(x)?,
        };
        let index = slab.span_at(x);
        let (span, from) = (slab.span(index), slab.knot(index).offset);
        let Some(bulge) = span.fit.height().filter(|_| x < slab.end().x) else {
            return Some(slab.height(x));
        };
        let left = slab.start().x.wrapping_add(from.x);
        self.span = Stretch { left, width: span.end.offset.x.wrapping_sub(from.x) as u32 };
        (self.per_width, self.bulge) = (span.fit.per_width(), bulge);
        self.base = slab.start().y.wrapping_add(from.y);
        self.rise = span.end.offset.y.wrapping_sub(from.y);
        Some(self.fitted_height(x.wrapping_sub(left) as u32))
    }

    #[inline(never)]
    fn seek_slab(&mut self, x: i32) -> Option<&'a Slab> {
        let started = self.ground.started_by(x);
        let before = self.ground.get(started.wrapping_sub(1));
        self.slab = before.filter(|slab| x <= slab.end().x);
        if self.slab.is_none() {
            let left = before.map_or(i32::MIN, |slab| slab.end().x.wrapping_add(1));
            let right = self.ground.get(started).map_or(i32::MAX, |slab| slab.start().x);
            self.chasm = Stretch::new(left, right);
        }
        self.slab
    }
}

/// The endless iterator of [`Ground::columns`].
#[derive(Clone)]
pub struct Columns<'a, S> {
    x: i32,
    step: i32,
    cursor: Cursor<'a>,
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Columns['_, S], |it| { x: Shown::<S>::raw(it.x), step: Shown::<S>::raw(it.step) });

impl<'a, S: Scalar> Ground<'a, S> {
    /// The [`height`](Self::height) at `x`, at `x + step` and so on without end, bit for bit and several times as fast.
    ///
    /// ```
    /// use curveride::terrain::GroundBuf;
    /// use curveride::Segment;
    ///
    /// let mut ramp = GroundBuf::<f32, 1>::new();
    /// ramp.push(Segment::line((0, 100), (128, 68)))?;
    ///
    /// let mut tops = [0; 240];
    /// for (top, height) in tops.iter_mut().zip(ramp.ground().columns(0.0, 1.0)) {
    ///     *top = height.map_or(160, |height| height as u8);
    /// }
    /// assert_eq!([tops[0], tops[64], tops[200]], [100, 84, 160]);
    /// # Ok::<(), curveride::terrain::GroundError>(())
    /// ```
    #[inline]
    pub fn columns(&self, x: S, step: S) -> Columns<'a, S> {
        let cursor = Cursor {
            span: Stretch::NONE,
            per_width: Reciprocal { mantissa: 0, shift: 0 },
            bulge: Bulge { terms: 0, shift: 0 },
            base: 0,
            rise: 0,
            chasm: Stretch::NONE,
            slab: None,
            ground: self.raw,
        };
        let step = if x.is_finite() { step.to_raw() } else { 0 };
        Columns { x: raw_x(x), step, cursor, scalar: PhantomData }
    }
}

impl<S: Scalar> Iterator for Columns<'_, S> {
    type Item = Option<S>;

    #[inline(always)]
    fn next(&mut self) -> Option<Option<S>> {
        let x = self.x;
        self.x = x.saturating_add(self.step);
        Some(self.cursor.height(x).map(S::from_raw))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

impl<S: Scalar> FusedIterator for Columns<'_, S> {}
