//! Cutting a route into ranges of its tracks.

use crate::num::NoOverflow;
use crate::route::distance::{Exact, InWindow};
use crate::route::view::View;
use crate::route::{Cursor, RawRoute};

/// A range of one track's distances, as a route shows it. A view is one portion, or two if it crosses its track's seam.
pub(super) struct Portion<'a> {
    pub view: &'a View<'a>,
    /// The track's distances at its ends, whichever way the route goes.
    pub low: i32,
    pub high: i32,
    /// The route's distance at which the view starts.
    pub view_start: Exact,
    /// What the track's distances are over those of the view's window: a lap before the seam, and otherwise 0.
    pub lap: i32,
}

/// All of any route.
pub(super) const WHOLE: [Exact; 2] = [Exact::START, Exact::FARTHEST];

/// Visits the portions between two of a route's exact distances. Parts with no length have none.
pub(super) fn for_each_portion(
    route: &(impl RawRoute + ?Sized),
    [from, to]: [Exact; 2],
    visit: &mut dyn FnMut(&Portion<'_>),
) {
    for (start, view) in route.parts() {
        let (from, to) = (from.max(Exact::START).since(start), to.max(Exact::START).since(start));
        if view.length() > 0 && from <= view.length() && to >= 0 {
            split_at_seam(&view, start, [from, to], visit);
        }
    }
}

/// Visits the portions from `back` before an exact distance to `ahead` after it, round a closed route's seam.
pub(super) fn for_each_portion_near(
    route: &(impl RawRoute + ?Sized),
    distance: Exact,
    [back, ahead]: [i32; 2],
    visit: &mut dyn FnMut(&Portion<'_>),
) {
    let end = route.exact_end();
    for_each_portion(route, [distance.plus(back.negated()), distance.moved(ahead)], visit);
    let (before_start, after_end) =
        (back.minus(distance.into_route()), ahead.minus(end.since(distance)));
    if before_start > 0 && route.ends_meet() {
        for_each_portion(route, [end.plus(before_start.negated()), end], visit);
    }
    if after_end > 0 && route.ends_meet() {
        for_each_portion(route, [Exact::START, Exact::at(after_end)], visit);
    }
}

pub(super) fn split_at_seam(
    view: &View<'_>,
    view_start: Exact,
    [from, to]: [i32; 2],
    visit: &mut dyn FnMut(&Portion<'_>),
) {
    let (from, to) = (view.to_window(from), view.to_window(to));
    let (InWindow(low), InWindow(high)) = (from.min(to), from.max(to));
    if low < 0 {
        let lap = view.track.exact_length();
        visit(&Portion { view, low: low.plus(lap), high: high.min(0).plus(lap), view_start, lap });
    }
    if high >= 0 {
        visit(&Portion { view, low: low.max(0), high, view_start, lap: 0 });
    }
}

impl Portion<'_> {
    /// The route's exact distance for one of the track's.
    #[inline(always)]
    pub(super) fn route_distance(&self, distance: i32) -> Exact {
        self.view_start.plus(self.view.to_view(self.in_window(distance)))
    }

    /// The distance in the view's window for one of the track's.
    #[inline(always)]
    pub(super) fn in_window(&self, distance: i32) -> InWindow {
        InWindow(distance.minus(self.lap))
    }

    /// The route's exact distance at which it begins.
    pub(super) fn start(&self) -> Exact {
        self.route_distance(if self.view.is_reversed() { self.high } else { self.low })
    }

    /// The index of its first piece.
    #[inline(always)]
    pub(super) fn first_index(&self) -> usize {
        if self.low == 0 { 0 } else { { Cursor::UNKNOWN }.seek(self.view.track.pieces, self.low) }
    }
}
