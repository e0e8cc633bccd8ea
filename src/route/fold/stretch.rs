//! Finding the piece at one of a view's distances.

use super::rough::{ROUGH_ERROR, exponent, growth, roughly_times, shifted};
use crate::num::hints::rarely;
use crate::num::int::clamp;
use crate::num::{Float, NoOverflow};
use crate::route::Cursor;
use crate::route::transform::Warp;
use crate::route::window::Window;
use crate::track::raw::RawTrack;
use crate::track::{Piece, Unpacked};

/// A piece, as a view's window shows it. Its distances count from the view's start, the way that the view goes.
#[derive(Clone, Copy)]
pub(in crate::route) struct Stretch<'a> {
    pub piece: &'a Piece,
    /// 1, or -1 if the view is reversed.
    way: i32,
    /// The distance of the piece's own start, which may be outside the window.
    start: i32,
    /// It lies strictly between these.
    near: i32,
    far: i32,
}

impl<'a> Stretch<'a> {
    /// A whole piece that ends at `end`, on a view whose start is the track's distance `zero`. Thumb code has no quick way to
    /// choose between values, so this masks and multiplies.
    #[inline(always)]
    fn whole(piece: &'a Piece, end: i32, zero: i32, way: i32) -> Self {
        let (start, length) =
            (piece.start.wrapping_sub(zero).wrapping_mul(way), end.minus(piece.start));
        let near = start.wrapping_sub(length & way >> 1);
        Self { piece, way, start, near, far: near.wrapping_add(length) }
    }

    /// The one at an unscaled `distance`, if that is in the window.
    #[inline(always)]
    pub(in crate::route) fn at(
        distance: i32,
        track: &RawTrack<'a>,
        window: &Window,
        way: i32,
        cursor: &mut Cursor,
    ) -> Option<Self> {
        if let Some(guess) = Self::at_cursor(track, window, way, *cursor) {
            let room = distance.wrapping_sub(guess.near) | guess.far.wrapping_sub(distance);
            if (room | guess.room_in(window)) >= 0 {
                return Some(guess);
            }
            rarely();
            if (room | distance | window.span().wrapping_sub(distance)) >= 0 {
                return guess.within(window);
            }
        }
        Self::found(distance, track, window, way, cursor)
    }

    /// The cursor's, unless that is the last.
    #[inline(always)]
    fn at_cursor(track: &RawTrack<'a>, window: &Window, way: i32, cursor: Cursor) -> Option<Self> {
        let (piece, next) = (cursor.piece(track.pieces)?, cursor.moved(1).piece(track.pieces)?);
        Some(Self::whole(piece, next.start, window.zero(way), way))
    }

    /// Negative unless it is wholly in the window. Joining such tests with `|` saves a branch for each.
    #[inline(always)]
    const fn room_in(&self, window: &Window) -> i32 {
        self.near | window.span().wrapping_sub(self.far)
    }

    #[cold]
    #[inline(never)]
    fn found(
        distance: i32,
        track: &RawTrack<'a>,
        window: &Window,
        way: i32,
        cursor: &mut Cursor,
    ) -> Option<Self> {
        if distance as u32 > window.span() as u32 {
            return None;
        }
        let mut zero = window.zero(way);
        let mut along = zero.plus(distance.times(way));
        if along < 0 {
            // It is in the lap before. `zero` may then wrap, which changes no difference from it.
            (along, zero) =
                (along.plus(track.exact_length()), zero.wrapping_add(track.exact_length()));
        }
        let piece = track.pieces.get(cursor.seek(track.pieces, along))?;
        let end =
            cursor.moved(1).piece(track.pieces).map_or(track.exact_length(), |next| next.start);
        Self::whole(piece, end, zero, way).within(window)
    }

    /// The part of it that is in the window, given that one distance is in both.
    #[inline(always)]
    fn within(self, window: &Window) -> Option<Self> {
        let (near, far) = (self.near.max(0), (self.far as u32).min(window.span() as u32) as i32);
        (near < far).then_some(Self { near, far, ..self })
    }

    #[inline(always)]
    fn reach(&self) -> u32 {
        self.far.minus(self.near).minus(1) as u32
    }

    #[inline(always)]
    pub(in crate::route) fn load_curve(&self, into: &mut Unpacked) {
        into.load_curve(self.piece, self.start, self.near.wrapping_sub(self.start), self.reach());
        into.rate = into.rate.times(self.way);
    }

    #[inline(always)]
    pub(in crate::route) fn load(&self, into: &mut Unpacked) {
        if self.piece.is_line() {
            into.load_line(
                self.piece,
                self.start,
                self.near.wrapping_sub(self.start),
                self.reach(),
            );
            into.rate = self.way;
        } else {
            self.load_curve(into);
        }
    }

    /// As [`at`](Self::at), in the distances of a scaled view of this `length`. It is found going forward and then
    /// turned round, so that reversing a view changes no bit.
    #[inline(always)]
    pub(in crate::route) fn at_scaled(
        distance: i32,
        track: &RawTrack<'a>,
        (window, way, length): (&Window, i32, i32),
        warp: &Warp,
        cursor: &mut Cursor,
    ) -> Option<Self> {
        let distance = if way < 0 { length.wrapping_sub(distance) } else { distance };
        let guess = Self::at_cursor(track, window, 1, *cursor)
            .filter(|it| it.room_in(window) >= 0 && !it.piece.is_line())
            .map(
                #[inline(always)]
                |it| it.quickly_scaled(warp.scale),
            );
        let forward = match guess {
            Some(guess) if guess.near < distance && distance < guess.far => guess,
            _ => Self::found_scaled(distance, track, window, warp, cursor)?,
        };
        if way > 0 {
            return Some(forward);
        }
        let Self { piece, start, near, far, .. } = forward;
        Some(Self {
            piece,
            way,
            start: length.wrapping_sub(start),
            near: length.minus(far),
            far: length.minus(near),
        })
    }

    #[cold]
    #[inline(never)]
    fn found_scaled(
        distance: i32,
        track: &RawTrack<'a>,
        window: &Window,
        warp: &Warp,
        cursor: &mut Cursor,
    ) -> Option<Self> {
        let unscaled = clamp(roughly_times(distance, warp.inverse_scale), 0, window.span());
        Some(Self::found(unscaled, track, window, 1, cursor)?.scaled(warp.scale))
            .filter(|it| it.near < it.far)
    }

    /// The same in scaled distances. It keeps clear of its joints, which it finds only roughly, and so may be empty.
    #[inline(always)]
    fn scaled(self, scale: Float) -> Self {
        let margin = ROUGH_ERROR.mul_pow2(growth(scale));
        let (near, far) = (roughly_times(self.near, scale), roughly_times(self.far, scale));
        let start = roughly_times(self.start, scale);
        Self { start, near: near.plus(margin), far: far.minus(margin), ..self }
    }

    /// All but the edges of that, for a whole curve going forward, whose length needs only a short product.
    #[inline(always)]
    fn quickly_scaled(self, scale: Float) -> Self {
        let margin = (2 * ROUGH_ERROR).mul_pow2(growth(scale));
        let length = (self.far.minus(self.near) >> 7).times(scale.mantissa().to_bits() >> 15) >> 8;
        let (start, length) = (roughly_times(self.start, scale), shifted(length, exponent(scale)));
        Self { start, near: start.plus(margin), far: start.plus(length).minus(margin), ..self }
    }
}
