//! A timeline's poses frame by frame, with each leg resolved once. A playback and a stage's ship each have one.

use super::rhythm::{Direction, Moment};
use super::span::{Glide, Span};
use crate::geom::{Point, RawPose};
use crate::motion::ends;
use crate::motion::quick::Carried;
use crate::num::NoOverflow;
use crate::num::hints::rarely;
use crate::num::int::saturate;
use crate::route::{Cursor, Facing, RawRoute};
use crate::track::Unpacked;

/// What turns a span's distances into poses.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    facing: Facing,
    leaves_ring: bool,
    rewinds_on: bool,
}

impl Stance {
    #[inline(always)]
    pub(super) const fn new(moment: &Moment, span: &Span<'_>) -> Self {
        Self { facing: moment.facing, leaves_ring: span.leaves_ring, rewinds_on: moment.rewinds_on }
    }

    #[inline(never)]
    pub(super) fn pose(self, route: &impl RawRoute, distance: i32, cursor: &mut Cursor) -> RawPose {
        let distance = wrapped(route, distance, self.leaves_ring);
        let has_seam = || self.rewinds_on && route.is_ring();
        let distance =
            ends::behind_seam(route, distance, self.facing, has_seam).unwrap_or(distance);
        ends::pose(route, distance, self.facing, true, cursor)
    }

    /// Takes up the piece at a distance. Past a seam, the piece's own distances are moved by whole laps to meet the span's.
    #[inline(never)]
    fn load(
        &self,
        carried: &mut Carried,
        route: &impl RawRoute,
        distance: i32,
        fold: impl FnOnce(&mut Unpacked),
    ) {
        let within_lap = wrapped(route, distance, self.leaves_ring);
        carried.cursor = carried.cursor.moved(carried.piece.way_to(distance));
        carried.load(route, within_lap, self.facing);
        if within_lap != distance {
            rarely();
            carried.piece.fit_into_route(distance.wrapping_sub(within_lap), 0);
        }
        fold(&mut carried.piece);
    }
}

/// A span's distance as the user sees it. The end of a ring stays its end.
#[inline(always)]
pub(super) fn wrapped(route: &impl RawRoute, distance: i32, leaves_ring: bool) -> i32 {
    let is_beyond = distance as u32 > route.raw_length() as u32;
    if is_beyond && !leaves_ring && route.is_ring() { route.raw_wrap(distance) } else { distance }
}

/// A pose moved by some laps' offset, saturating.
#[inline(always)]
pub(super) fn moved(pose: RawPose, [right, down]: [i64; 2]) -> RawPose {
    let part = |part: i32, offset: i64| saturate(offset.plus(part.into()));
    let position = Point::new(part(pose.position.x, right), part(pose.position.y, down));
    RawPose { position, ..pose }
}

#[derive(Clone, Copy)]
#[repr(C)] // Thumb code reaches the first fields in fewer instructions.
pub(crate) struct Playhead<'a> {
    carried: Carried,
    glide: Glide<'a>,
    stance: Stance,
}

impl<'a> Playhead<'a> {
    /// It must be cued before use.
    pub(crate) const NEW: Self = Self {
        carried: Carried::NONE,
        glide: Glide::still(0),
        stance: Stance { facing: Facing::Forward, leaves_ring: false, rewinds_on: false },
    };

    /// This must follow any change to the route, or to what is folded into its pieces.
    #[inline(always)]
    pub(crate) const fn drop_piece(&mut self) {
        self.carried.clear();
    }

    /// Goes to a moment in a span, and gives how many times it may then [`advance`](Self::advance).
    #[inline(always)]
    pub(super) fn enter(&mut self, span: &Span<'a>, moment: &Moment) -> u32 {
        let into = moment.at.minus(span.start);
        if moment.facing != self.stance.facing || span.leaves_ring {
            self.drop_piece();
        }
        (self.glide, self.stance) = (span.glide(into), Stance::new(moment, span));
        let in_span = match moment.direction {
            Direction::Forward => span.frames.saturating_sub(into).saturating_sub(1),
            Direction::Rewinding => {
                self.glide.reverse();
                into
            }
            Direction::Stopped => {
                self.glide.stop();
                u32::MAX
            }
        };
        in_span.min(moment.holds_for)
    }

    /// Whether the pose stays as it is until the next cue.
    #[inline(always)]
    pub(crate) const fn is_still(&self) -> bool {
        self.glide.is_still()
    }

    /// Moves on by a frame.
    #[inline(always)]
    pub(crate) const fn advance(&mut self) {
        self.glide.advance();
    }

    /// The raw distance where it is, not yet wrapped round any seam.
    #[inline(always)]
    pub(crate) fn distance(&self) -> i32 {
        self.glide.distance()
    }

    /// The same as the user sees it.
    pub(super) fn distance_on(&self, route: &impl RawRoute) -> i32 {
        wrapped(route, self.distance(), self.stance.leaves_ring)
    }

    /// The pose at its [`distance`](Self::distance), if that is inside a piece. `fold` may move each new piece, and flip it
    /// too unless it `is_bare`.
    #[inline(always)]
    pub(crate) fn quick_pose(
        &mut self,
        route: &impl RawRoute,
        distance: i32,
        is_bare: bool,
        fold: impl FnOnce(&mut Unpacked),
    ) -> Option<RawPose> {
        let stance = &self.stance;
        self.carried.pose_or_load(
            distance,
            is_bare,
            #[inline(always)]
            |carried| stance.load(carried, route, distance, fold),
        )
    }

    /// The pose where it is, by every rule, with nothing folded in.
    #[inline(never)]
    pub(crate) fn plain_pose(&mut self, route: &impl RawRoute) -> RawPose {
        self.stance.pose(route, self.glide.distance(), &mut self.carried.cursor)
    }

    /// The pose where it is, for a playhead that never has anything folded in.
    #[inline(always)]
    pub(crate) fn pose<R: RawRoute>(&mut self, route: &R) -> RawPose {
        match self.quick_pose(route, self.distance(), R::IS_BARE, |_| {}) {
            Some(pose) => pose,
            None => self.plain_pose(route),
        }
    }

    /// The raw distances of the frame before and of this one. It must have advanced since it was cued.
    #[inline(always)]
    pub(super) fn last_move(&self) -> [i32; 2] {
        let mut before = self.glide;
        before.reverse();
        before.advance();
        [before.distance(), self.distance()]
    }

    /// Whether a raw distance is inside the piece that it carries.
    #[inline(always)]
    pub(super) const fn is_in_piece(&self, distance: i32) -> bool {
        self.carried.piece.serves(distance)
    }
}
