//! The part of a route that a quick step looks in, and unpacking its pieces.

use super::Cursor;
use super::fold::{self, Folding, Stretch};
use super::view::ViewMap;
use crate::geom::RawPose;
use crate::track::Unpacked;
use crate::track::raw::RawTrack;

/// The part of a route that a quick step looks in.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    /// A bare track, or for a view an empty one, which spares a step a test.
    pub bare: RawTrack<'a>,
    pub placed: Option<&'a RawPlaced<'a>>,
    /// The route's distance at which it starts.
    pub start: i32,
}

/// A placed view, in either scalar.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C)]
pub(crate) struct RawPlaced<'a> {
    pub map: ViewMap,
    pub track: RawTrack<'a>,
}

impl RawPlaced<'_> {
    /// Unpacks the piece at a distance with all of the view folded in. If that cannot be, it serves no distance.
    ///
    /// The commonest views have copies of the work to themselves, which save a third of its cycles.
    #[inline(always)]
    pub(crate) fn unpack(&self, into: &mut Unpacked, distance: i32, cursor: &mut Cursor) {
        match self.map.folding {
            Folding::Flipped => self.unpack_flipped(into, distance, cursor),
            Folding::Turned => self.unpack_turned(into, distance, cursor),
            Folding::Scaled => self.unpack_scaled(into, distance, cursor),
            _ => self.unpack_any(into, distance, cursor),
        }
    }

    #[inline(never)]
    fn unpack_scaled(&self, into: &mut Unpacked, distance: i32, cursor: &mut Cursor) {
        let ViewMap { window, transform, length, .. } = &self.map;
        if let Some(warp) = &transform.warp
            && let Some(stretch) = Stretch::at_scaled(
                distance,
                &self.track,
                (window, transform.way(), *length),
                warp,
                cursor,
            )
            && !stretch.piece.is_line()
        {
            stretch.load_curve(into);
            fold::turn_curve(into, warp, &self.track);
            if fold::scale_curve(into, warp, into.shift()).is_some() {
                return fold::flip(transform, into);
            }
        }
        self.unpack_any(into, distance, cursor);
    }

    #[inline(never)]
    fn unpack_flipped(&self, into: &mut Unpacked, distance: i32, cursor: &mut Cursor) {
        let Some(stretch) = self.stretch_at(distance, cursor) else { return into.clear() };
        if stretch.piece.is_line() {
            return self.unpack_any(into, distance, cursor);
        }
        stretch.load_curve(into);
        fold::flip(&self.map.transform, into);
    }

    #[inline(never)]
    fn unpack_turned(&self, into: &mut Unpacked, distance: i32, cursor: &mut Cursor) {
        match self.turn_curve_at(into, distance, cursor) {
            Some(()) => fold::flip(&self.map.transform, into),
            None => self.unpack_any(into, distance, cursor),
        }
    }

    #[inline(never)]
    fn unpack_any(&self, into: &mut Unpacked, distance: i32, cursor: &mut Cursor) {
        let can_be = !matches!(self.map.folding, Folding::Partial | Folding::None);
        match can_be
            .then(|| self.map.unpack_unoriented(into, distance, cursor, &self.track))
            .flatten()
        {
            Some(()) => fold::orient(&self.map.transform, into),
            None => into.clear(),
        }
    }

    /// The pose at a distance inside a piece, if it rounds.
    #[inline(always)]
    pub(crate) fn folded_pose(&self, distance: i32, cursor: &mut Cursor) -> Option<RawPose> {
        match self.map.folding {
            Folding::Turned => self.turned_pose(distance, cursor),
            _ => self.map.folded_pose(&self.track, distance, cursor),
        }
    }

    #[inline(never)]
    fn turned_pose(&self, distance: i32, cursor: &mut Cursor) -> Option<RawPose> {
        let mut curve = Unpacked::NONE;
        if self.turn_curve_at(&mut curve, distance, cursor).is_none()
            || !curve.is_curve_at(curve.local(distance), false)
        {
            return self.map.folded_pose(&self.track, distance, cursor);
        }
        Some(self.map.transform.flip_in_range(curve.curve_pose(curve.local(distance), false)))
    }

    #[inline(always)]
    fn turn_curve_at(&self, into: &mut Unpacked, distance: i32, cursor: &mut Cursor) -> Option<()> {
        let warp = self.map.transform.warp.as_ref()?;
        self.stretch_at(distance, cursor).filter(|it| !it.piece.is_line())?.load_curve(into);
        fold::turn_curve(into, warp, &self.track);
        Some(())
    }

    #[inline(always)]
    fn stretch_at(&self, distance: i32, cursor: &mut Cursor) -> Option<Stretch<'_>> {
        Stretch::at(distance, &self.track, &self.map.window, self.map.transform.way(), cursor)
    }
}
