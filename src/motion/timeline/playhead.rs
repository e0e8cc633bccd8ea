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
#[derive(Clone, Copy, PartialEq, Eq)]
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
}

/// A span's distance as the user sees it. The end of a ring stays its end.
#[inline(always)]
pub(super) fn wrapped(route: &impl RawRoute, distance: i32, leaves_ring: bool) -> i32 {
    let is_beyond = distance as u32 > route.raw_length() as u32;
    if is_beyond && !leaves_ring && route.is_ring() { route.raw_wrap(distance) } else { distance }
}

/// A point moved by so many laps' offset, saturating.
#[inline(never)]
pub(super) fn moved(point: Point, offset: Point, laps: u32) -> Point {
    point.zip(offset, |part, offset| {
        saturate(i64::from(offset).times(laps.into()).plus(part.into()))
    })
}

/// Where a playhead is: a raw distance from the start of the piece that it carries.
#[derive(Clone, Copy)]
pub(crate) struct Local(i32);

#[derive(Clone, Copy)]
#[repr(C)] // Thumb code reaches the first fields in fewer instructions.
pub(crate) struct Playhead<'a> {
    /// Its distances are counted from the carried piece's start, which saves a step the subtraction.
    glide: Glide<'a>,
    carried: Carried,
    stance: Stance,
}

impl<'a> Playhead<'a> {
    /// It must be cued before use. All its bits are 0.
    pub(crate) const NEW: Self = Self {
        carried: Carried { piece: Unpacked::NONE, cursor: Cursor::START },
        glide: Glide::BLANK,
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
                self.glide = Glide::still(span.distance(into));
                u32::MAX
            }
        };
        self.glide.offset(self.carried.piece.local(0));
        in_span.min(moment.holds_for)
    }

    /// Whether the pose stays as it is until the next cue.
    #[inline(always)]
    pub(crate) const fn is_still(&self) -> bool {
        self.glide.is_still()
    }

    /// Moves on by a frame and gives where it is, unless it is still.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> Option<Local> {
        self.glide.advance().map(Local)
    }

    /// Takes back so many of the frames that it has advanced by since its cue, and gives the same.
    #[inline(always)]
    pub(crate) fn rewind(&mut self, frames: u32) -> Option<Local> {
        self.glide.rewind(frames);
        (!self.is_still()).then(|| self.local())
    }

    /// Makes it still until its next cue.
    #[inline(always)]
    pub(crate) const fn stop(&mut self) {
        self.glide = Glide::still(0);
    }

    #[inline(never)]
    pub(crate) fn local(&self) -> Local {
        Local(self.glide.distance())
    }

    /// The raw distance where it is, not yet wrapped round any seam.
    #[inline(always)]
    pub(super) fn distance(&self) -> i32 {
        self.carried.piece.distance(self.local().0)
    }

    /// All that decides its pose, given where it is.
    #[inline(always)]
    pub(super) const fn place(&self, Local(local): Local) -> (i32, Stance) {
        (self.carried.piece.distance(local), self.stance)
    }

    /// The same if it is still.
    #[inline(always)]
    pub(super) fn resting_place(&self) -> Option<(i32, Stance)> {
        self.is_still().then(|| self.place(self.local()))
    }

    /// Its [`distance`](Self::distance) as the user sees it.
    pub(super) fn distance_on(&self, route: &impl RawRoute) -> i32 {
        wrapped(route, self.distance(), self.stance.leaves_ring)
    }

    /// The pose where it is, if that is inside the piece that it carries. One that `is_bare` has no
    /// view or flip folded in.
    #[inline(always)]
    pub(crate) fn carried_pose(
        &mut self,
        Local(mut local): Local,
        is_bare: bool,
    ) -> Option<RawPose> {
        self.carried.pose_at_local(&mut local, is_bare, |_, _| {})
    }

    /// Takes up the piece where it is, and lends it to be moved or flipped. Past a seam, the piece's own distances are
    /// moved by whole laps to meet the span's.
    #[inline(always)]
    pub(crate) fn load(
        &mut self,
        route: &impl RawRoute,
        Local(local): &mut Local,
    ) -> &mut Unpacked {
        let Self { carried, stance, glide } = self;
        let distance = carried.piece.distance(*local);
        let within_lap = wrapped(route, distance, stance.leaves_ring);
        carried.cursor = carried.cursor.moved(carried.piece.way_to(distance));
        carried.load(route, within_lap, stance.facing);
        if within_lap != distance {
            rarely();
            carried.piece.fit_into_route(distance.wrapping_sub(within_lap), 0);
        }
        let before = core::mem::replace(local, carried.piece.local(distance));
        glide.offset(local.wrapping_sub(before));
        &mut carried.piece
    }

    /// The pose where it is, by every rule, with nothing folded in.
    #[inline(never)]
    pub(crate) fn plain_pose(&self, route: &impl RawRoute) -> RawPose {
        self.stance.pose(route, self.distance(), &mut { self.carried.cursor })
    }

    /// The raw distances of the frame before and of this one. It must have advanced since it was cued.
    #[inline(always)]
    pub(super) fn last_move(&self) -> [i32; 2] {
        let mut before = self.glide;
        before.rewind(1);
        [self.carried.piece.distance(before.distance()), self.distance()]
    }

    /// Whether a raw distance is inside the piece that it carries.
    #[inline(always)]
    pub(super) const fn is_in_piece(&self, distance: i32) -> bool {
        self.carried.piece.serves(distance)
    }
}
