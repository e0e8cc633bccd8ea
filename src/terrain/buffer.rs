//! Ground that owns its pieces, in a ring.

use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::bridge::{BridgeKind, RawBridge};
use super::coordinates::raw_x;
use super::error::GroundError;
use super::query::ground::Ground;
use super::store::list::RawGround;
use super::store::piece::GroundPiece;
use crate::geom::{IntoVec2, Point};
use crate::num::{NoOverflow, Scalar, describe};
use crate::path::{RawSegment, Segment};

/// A circular buffer of `len` slots from `first` on. Its logic is on `Ring<[GroundPiece]>`, so that all capacities share one copy.
#[derive(Clone)]
pub(crate) struct Ring<Slots: ?Sized> {
    first: usize,
    len: usize,
    slots: Slots,
}

impl Ring<[GroundPiece]> {
    #[inline]
    fn ground(&self) -> RawGround<'_> {
        let (wrapped, rest) = self.slots.split_at_checked(self.first).unwrap_or_default();
        match rest.get(..self.len) {
            Some(older) => RawGround { older, newer: &[] },
            None => {
                let newer = wrapped.get(..self.len.minus(rest.len())).unwrap_or_default();
                RawGround { older: rest, newer }
            }
        }
    }

    /// The place in `slots` of piece number `index`, which is at most the capacity.
    fn place(&self, index: usize) -> usize {
        let place = self.first.plus(index);
        place.checked_sub(self.slots.len()).unwrap_or(place)
    }

    fn slot(&mut self, index: usize) -> Option<&mut GroundPiece> {
        let place = (index < self.slots.len()).then(|| self.place(index))?;
        self.slots.get_mut(place)
    }

    /// Stores the pieces in free slots. They join the ground only once all have passed their checks.
    fn append(&mut self, pieces: &mut dyn Iterator<Item = RawSegment>) -> Result<(), GroundError> {
        let mut tip = self.ground().last().map(GroundPiece::tip);
        let (mut len, mut piece) = (self.len, self.len);
        while let Some(segment) = pieces.next() {
            let Some(slot) = self.slot(len) else {
                let needed = pieces.fold(len.saturating_add(1), |sum, _| sum.saturating_add(1));
                return Err(GroundError::Full { needed });
            };
            slot.weld_and_lay(&segment, tip, piece)?;
            if !slot.is_point() {
                (tip, len) = (Some(slot.tip()), len + 1);
            }
            piece = piece.saturating_add(1);
        }
        self.len = len;
        Ok(())
    }

    fn drop_before(&mut self, x: i32) {
        let passed = self.ground().count_while(|piece| piece.end().x < x);
        let dropped = passed.min(self.len.saturating_sub(1));
        (self.first, self.len) = (self.place(dropped), self.len - dropped);
    }

    fn shift_origin(&mut self, origin: Point) -> Result<(), GroundError> {
        let leaves =
            |piece: &GroundPiece| piece.points.iter().any(|&at| !(at - origin).is_within_limits());
        let stray = self.ground().iter().position(leaves);
        if let Some(piece) = stray.or((!origin.is_within_limits()).then_some(0)) {
            return Err(GroundError::OutOfRange { piece });
        }
        for index in 0..self.len {
            if let Some(piece) = self.slot(index) {
                piece.points.iter_mut().for_each(|point| *point = point.minus(origin));
            }
        }
        Ok(())
    }
}

/// Room for ground of up to `N` pieces, at 264 bytes each. A line or a cubic is one piece, and a bridge one or three.
///
/// It is a ring: with [`drop_before`](Self::drop_before) and [`shift_origin`](Self::shift_origin) it goes on for ever, and
/// nothing changes the ground that is already there. Two are equal when they hold the same pieces at the same distance along.
///
/// ```
/// use curveride::terrain::{BridgeKind, GroundBuf};
/// use curveride::{CubicBezier, I16F16};
///
/// let mut hills = GroundBuf::<I16F16, 8>::new();
/// let mut camera = 0;
/// for _ in 0..10_000 {
///     camera += 4;
///     hills.drop_before(I16F16::from_num(camera));
///     let (x, y) = hills.ground().end().map_or((-40, 0), |end| end.pixel());
///     if x < camera + 240 {
///         let hill = CubicBezier::new((x + 40, y), (x + 140, y - 30), (x + 240, y), (x + 340, y + 60));
///         hills.push_bridged(BridgeKind::Slope, hill)?;
///     }
///     if camera >= 4096 {
///         hills.shift_origin((4096, y))?;
///         camera -= 4096;
///     }
/// }
/// # Ok::<(), curveride::terrain::GroundError>(())
/// ```
#[derive(Clone)]
pub struct GroundBuf<S, const N: usize> {
    ring: Ring<[GroundPiece; N]>,
    scalar: PhantomData<S>,
}

describe!([S: Scalar, const N: usize] GroundBuf[S, N], |it| { ground: it.ground(), capacity: N });

impl<S: Scalar, const N: usize> GroundBuf<S, N> {
    /// No ground.
    pub const fn new() -> Self {
        Self {
            ring: Ring { first: 0, len: 0, slots: [GroundPiece::EMPTY; N] },
            scalar: PhantomData,
        }
    }

    #[inline(always)]
    fn ring(&mut self) -> &mut Ring<[GroundPiece]> {
        &mut self.ring
    }

    /// The ground that it holds.
    #[inline]
    pub fn ground(&self) -> Ground<'_, S> {
        Ground::new(Ring::<[GroundPiece]>::ground(&self.ring))
    }

    /// Adds a line or a curve on the right.
    ///
    /// One that starts to the right of the ground's end leaves a chasm, and one that starts above or below it a cliff. A miss
    /// of up to 1/8 px, or 1/64 of a piece under 8 px long, is closed. A piece that is one point is left out.
    ///
    /// # Errors
    /// See [`GroundError`].
    pub fn push(&mut self, piece: impl Into<Segment<S>>) -> Result<(), GroundError> {
        self.append([piece.into()])
    }

    /// [Pushes](Self::push) all the pieces, or none.
    ///
    /// # Errors
    /// See [`GroundError`].
    pub fn append(
        &mut self,
        pieces: impl IntoIterator<Item = Segment<S>>,
    ) -> Result<(), GroundError> {
        self.ring().append(&mut pieces.into_iter().map(|piece| piece.raw))
    }

    /// Adds a [bridge](crate::terrain::Bridge::across) from the ground's end to `piece`, and then `piece`. The first piece needs none.
    ///
    /// # Errors
    /// See [`GroundError`].
    pub fn push_bridged(
        &mut self,
        kind: BridgeKind<S>,
        piece: impl Into<Segment<S>>,
    ) -> Result<(), GroundError> {
        let piece = piece.into();
        let Some(last) = self.ground().raw.last() else { return self.push(piece) };
        let bridge = RawBridge::across(kind.raw()?, &RawSegment::cubic(last.points), &piece.raw);
        // Borrowed, since moving it out of its `Result` is a slow copy on a GBA.
        let bridge = bridge.as_ref().map_err(|&error| error)?;
        self.ring().append(&mut bridge.cubics().chain([piece.raw]))
    }

    /// Frees the room of every piece that ends to the left of `x`, but for the last piece, which the next one goes on from.
    pub fn drop_before(&mut self, x: S) {
        self.ring().drop_before(raw_x(x));
    }

    /// Makes the point `origin` the new (0, 0), exactly: every answer moves by as much, and no other bit of it changes.
    ///
    /// Give each [`Body`](crate::terrain::Body::shift_origin) the same `origin`, and subtract it from your own positions.
    /// A [`GroundRider`](crate::terrain::GroundRider) needs nothing done.
    ///
    /// # Errors
    /// If `origin` is not finite, or it or a piece would be beyond ±32,767.
    pub fn shift_origin(&mut self, origin: impl IntoVec2<S>) -> Result<(), GroundError> {
        let origin = origin.into();
        if !origin.is_finite() {
            return Err(GroundError::NotFinite { piece: 0 });
        }
        self.ring().shift_origin(origin.to_raw())
    }

    /// Drops every piece, and counts distance from 0 again.
    pub fn clear(&mut self) {
        self.ring.len = 0;
    }
}

/// All that there is to save: [`start_distance`](Self::start_distance) and [`control_points`](Self::control_points).
impl<S: Scalar, const N: usize> GroundBuf<S, N> {
    /// The raw distance along the ground at which the first piece held starts.
    pub(crate) fn start_distance(&self) -> i64 {
        self.ground().raw.start_distance()
    }

    /// The control points of each piece, from left to right.
    pub(crate) fn control_points(&self) -> impl Iterator<Item = [Point; 4]> + Clone {
        self.ground().raw.iter().map(|piece| piece.points)
    }

    /// Adds one of the [`control_points`](Self::control_points), with the checks of a push. Given each in turn, with the saved
    /// [`start_distance`](Self::start_distance), an empty buffer becomes the saved one bit for bit.
    #[cfg(any(test, feature = "serde"))]
    pub(crate) fn restore(
        &mut self,
        start_distance: i64,
        points: [Point; 4],
    ) -> Result<(), GroundError> {
        let (len, tip) = (self.ring.len, self.ground().raw.last().map(GroundPiece::tip));
        let slot = self.ring().slot(len).ok_or(GroundError::Full { needed: len.plus(1) })?;
        // Not welded: a low step that an earlier release kept is in its riders' distances.
        slot.lay(&RawSegment::cubic(points), tip, len)?;
        if tip.is_none() {
            slot.start_distance = start_distance;
        }
        self.ring.len += usize::from(!slot.is_point());
        Ok(())
    }
}

impl<S: Scalar, const N: usize> Default for GroundBuf<S, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Scalar, const N: usize> PartialEq for GroundBuf<S, N> {
    fn eq(&self, other: &Self) -> bool {
        self.start_distance() == other.start_distance()
            && self.control_points().eq(other.control_points())
    }
}

impl<S: Scalar, const N: usize> Eq for GroundBuf<S, N> {}

impl<S: Scalar, const N: usize> Hash for GroundBuf<S, N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.start_distance(), self.ring.len as u32).hash(state);
        self.control_points().flatten().for_each(|point| point.hash(state));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::curve::CubicBezier;

    #[test]
    fn restoring_gives_the_same_words_after_drops_and_shifts() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut hills = GroundBuf::<f32, 12>::new();
        for round in 0..200 {
            let end = hills.ground().end().unwrap_or_default();
            let mut at = |x: f32| (end.x + x + rng.f32() * 30.0, end.y + rng.f32() * 60.0);
            let hill = CubicBezier::new(at(20.0), at(80.0), at(140.0), at(200.0));
            hills.drop_before(end.x - 200.0);
            if round % 5 == 0 {
                hills.push(hill).unwrap();
            } else {
                hills.push_bridged(BridgeKind::Curvature, hill).unwrap();
            }
            hills.shift_origin(at(-100.0)).unwrap();

            let mut restored = GroundBuf::<f32, 12>::new();
            hills
                .control_points()
                .for_each(|points| restored.restore(hills.start_distance(), points).unwrap());
            assert_eq!(restored, hills);
            let words = |piece: &GroundPiece| piece.to_words();
            assert!(
                restored.ground().raw.iter().map(words).eq(hills.ground().raw.iter().map(words))
            );
        }
    }
}
