//! A route's pieces in the order travelled, for the queries that go from its start to its end.

use super::portion::{Portion, split_at_seam};
use super::section::Section;
use crate::geom::Point;
use crate::num::{NoOverflow, Q30};
use crate::route::distance::Exact;
use crate::route::view::View;
use crate::route::{Cursor, RawRoute};

/// A joint that turns by up to this many steps of an angle, a quarter of a degree, is no corner.
pub(crate) const SMOOTH_TURN: i32 = 48;

/// A [`Section`] that has a length and borrows no portion. Its methods take a share `t` of the way through it, as the route goes.
#[derive(Clone, Copy)]
pub(super) struct Passage<'a> {
    view: View<'a>,
    /// Those of its [`Portion`].
    view_start: Exact,
    lap: i32,
    /// The index of its piece, and the track's distances that it covers.
    index: usize,
    range: [i32; 2],
}

/// A route with no length has none.
pub(super) fn passages(
    route: &(impl RawRoute + ?Sized),
) -> impl Iterator<Item = Passage<'_>> + Clone {
    let (mut parts, mut pending) = (route.parts(), [None; 2]);
    core::iter::from_fn(move || {
        loop {
            if let Some(passage) = pending.iter_mut().flatten().find_map(Passage::split_off_first) {
                return Some(passage);
            }
            let (start, view) = parts.next()?;
            pending = Passage::whole(view, start);
        }
    })
}

impl<'a> Passage<'a> {
    /// A view's one or two portions, each over all of its pieces.
    fn whole(view: View<'a>, view_start: Exact) -> [Option<Self>; 2] {
        let mut whole = [None; 2];
        split_at_seam(
            &view,
            view_start,
            [0, i32::MAX],
            &mut |&Portion { low, high, lap, .. }| {
                let is_second = (lap == 0) != view.is_reversed();
                whole[usize::from(is_second)] =
                    Some(Self { view, view_start, lap, index: 0, range: [low, high] });
            },
        );
        whole
    }

    /// Takes the piece that the route reaches first out of the range.
    fn split_off_first(&mut self) -> Option<Self> {
        let ([low, high], track, is_reversed) =
            (self.range, self.view.track, self.view.is_reversed());
        if low >= high {
            return None;
        }
        let index =
            { Cursor::UNKNOWN }.seek(track.pieces, if is_reversed { high.minus(1) } else { low });
        let start_of = |index: usize| track.pieces.get(index).map_or(high, |piece| piece.start);
        let range = [start_of(index).max(low), start_of(index.plus(1)).min(high)];
        self.range = if is_reversed { [low, range[0]] } else { [range[1], high] };
        Some(Self { index, range, ..*self })
    }

    fn on_section<T: Default>(&self, ask: impl FnOnce(&Section<'_>) -> T) -> T {
        let Self { view, view_start, lap, range: [low, high], .. } = *self;
        let portion = Portion { view: &view, low, high, view_start, lap };
        portion.section(self.index).map_or_else(T::default, |section| ask(&section))
    }

    /// The track's distance.
    fn along(&self, t: Q30) -> i32 {
        let [low, high] = self.range;
        let into = high.minus(low) * t;
        if self.view.is_reversed() { high.minus(into) } else { low.plus(into) }
    }

    pub(super) fn is_line(&self) -> bool {
        self.on_section(|section| section.piece.is_line())
    }

    /// That of its whole piece, on the route.
    pub(super) fn piece_length(&self) -> i32 {
        self.on_section(|section| self.view.scaled(section.span()))
    }

    #[inline(never)]
    pub(super) fn distance(&self, t: Q30) -> Exact {
        self.on_section(|section| section.portion.route_distance(self.along(t)))
    }

    #[inline(never)]
    pub(super) fn position(&self, t: Q30) -> Point {
        self.on_section(|section| section.position(self.along(t)))
    }

    /// The way that its points move, in Q30. That is many times finer than its heading, and has no step at a smooth joint.
    #[inline(never)]
    pub(super) fn direction(&self, t: Q30) -> Point {
        let tangent = self.on_section(|section| section.piece.tangent(self.along(t)));
        // Halved, so that turning it cannot overflow.
        let direction = self.view.turn_vector(tangent.map(|part| part / 2)).unit();
        if self.view.is_reversed() { -direction } else { direction }
    }

    /// The steps of an angle by which the route turns at the joint from this passage to the `next`.
    pub(super) fn turn_to(&self, next: &Self) -> i32 {
        next.direction(Q30::ZERO).angle().steps_from(self.direction(Q30::ONE).angle())
    }
}
