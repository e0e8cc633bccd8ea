//! A route moved sideways, before any of it is cut away.

use crate::geom::polar::unit_vector;
use crate::geom::{Angle, Point};
use crate::num::{NoOverflow, Q30, RAW_ONE};
use crate::route::RawRoute;
use crate::route::distance::Exact;
use crate::route::query::nearest::NearestSearch;
use crate::route::query::offset::way;
use crate::route::query::passage::{Passage, SMOOTH_TURN, passages};

const HALF_TURN: i32 = Angle::HALF_TURN.to_bits() as i32;

/// A raw gap of up to this much is rounding.
pub(super) const LEAST_GAP: u32 = RAW_ONE as u32 / 32;

/// A route, and how far to its right the path is to be.
pub(super) struct Shifted<'a, R: ?Sized> {
    pub route: &'a R,
    pub offset: i32,
    /// How far from that a point may be. It is over the route's own rounding, and about a quarter of its tolerance at most.
    pub slack: u32,
}

/// A part of the shifted route. Its methods take a share `t` of the way through it.
#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    passage: Passage<'a>,
    offset: i32,
    /// If it is an arc round the passage's end and not the passage itself, the steps by which that turns.
    pub arc: Option<i32>,
    /// Whether its start, and its end, is on the inside of a corner.
    pub is_inside: [bool; 2],
    /// Whether the route jumps to its start, as a lane or a chain may.
    pub follows_gap: bool,
}

impl<'a, R: RawRoute + ?Sized> Shifted<'a, R> {
    pub(super) fn new(route: &'a R, offset: i32) -> Self {
        let curves = passages(route).filter(|passage| !passage.is_line());
        let noise = curves.map(|passage| passage.piece_length() / 4_096).fold(32, i32::max);
        let slack = (offset.saturating_abs() / 1_024).min(RAW_ONE / 32).max(noise) as u32;
        Self { route, offset, slack }
    }

    pub(super) fn elements(&self) -> impl Iterator<Item = Element<'a>> + Clone + use<'a, R> {
        let Self { route, offset, slack } = *self;
        let mut rest = passages(route).peekable();
        let last = passages(route).last().filter(|_| route.ends_meet());
        let seam = last.zip(rest.peek()).map(|(last, first)| last.turn_to(first));
        let mut end = last.map(|last| last.position(Q30::ONE));
        // A turn straight back has no inside.
        let is_inside = move |turn: i32| {
            (SMOOTH_TURN + 1..HALF_TURN - SMOOTH_TURN).contains(&turn.times(offset.signum()))
        };
        let (mut starts_inside, mut arc) = (seam.is_some_and(is_inside), None);
        core::iter::from_fn(move || {
            if arc.is_some() {
                return arc.take();
            }
            let passage = rest.next()?;
            let turn = rest.peek().map(|next| passage.turn_to(next)).or(seam).unwrap_or(0);
            let plain =
                Element { passage, offset, arc: None, is_inside: [false; 2], follows_gap: false };
            if turn.abs() > SMOOTH_TURN && !is_inside(turn) {
                let turn = turn.abs().times(offset.signum()).negated();
                arc = Some(Element { arc: Some(turn), ..plain });
            }
            let is_inside =
                [core::mem::replace(&mut starts_inside, is_inside(turn)), is_inside(turn)];
            let follows_gap = end.replace(passage.position(Q30::ONE)).is_some_and(|end| {
                way(end, passage.position(Q30::ZERO)).length > slack.max(LEAST_GAP)
            });
            Some(Element { is_inside, follows_gap, ..plain })
        })
    }

    /// How much nearer than the offset a point is to the route, from so far before an exact distance to so far after it.
    #[inline(never)]
    pub(super) fn depth(&self, point: Point, distance: Exact, reach: [i32; 2]) -> i32 {
        let mut search = NearestSearch::new(point, distance);
        search.cover_near(self.route, reach);
        self.offset
            .saturating_abs()
            .minus(way(search.found(self.route).pose.position, point).length as i32)
    }
}

impl Element<'_> {
    pub(super) fn is_line(&self) -> bool {
        self.arc.is_none() && self.passage.is_line()
    }

    /// The route's exact distance that it is beside.
    pub(super) fn distance(&self, t: Q30) -> Exact {
        self.passage.distance(if self.arc.is_some() { Q30::ONE } else { t })
    }

    /// The way that the route goes, in Q30.
    pub(super) fn direction(&self, t: Q30) -> Point {
        match self.arc {
            Some(turn) => unit_vector(
                self.passage.direction(Q30::ONE).angle() + Angle::from_bits((turn * t) as u16),
            ),
            None => self.passage.direction(t),
        }
    }

    #[inline(never)]
    pub(super) fn position(&self, t: Q30) -> Point {
        let centre = self.passage.position(if self.arc.is_some() { Q30::ONE } else { t });
        centre + self.direction(t).quarter_turned().times_q30(self.offset)
    }
}
