//! A route and a timeline, and the wave that flies them.

use crate::geom::{Point, RawPose};
use crate::motion::timeline::Playhead;
use crate::motion::{Mode, Timeline};
use crate::num::int::quick_div_rem;
use crate::num::{Checksum, NoOverflow, Scalar, describe, digest};
use crate::route::{AnyRoute, Route};

/// Something that a ship tells the game on a set frame of its flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Marker<M = ()> {
    /// The frame of the timeline, in its intro or its first lap. Each later lap tells it again.
    ///
    /// A lap of `PingPong` is there and back, and has the frame that it ends on but not the one that it starts on. Any other has both.
    pub frame: u32,
    /// Which marker it is: a level has a constant for each name.
    pub kind: u16,
    /// Whatever else the game needs to know.
    pub properties: M,
}

impl<M> Marker<M> {
    /// A marker with these fields.
    pub const fn new(frame: u32, kind: u16, properties: M) -> Self {
        Self { frame, kind, properties }
    }
}

/// Of some markers in order, those from the frame `first` to `last`, and those after.
#[inline(always)]
pub(super) fn split_markers<M>(
    mut markers: &[Marker<M>],
    first: u32,
    last: u32,
) -> [&[Marker<M>]; 2] {
    while let [earliest, later @ ..] = markers
        && earliest.frame < first
    {
        markers = later;
    }
    let count = markers.iter().take_while(|marker| marker.frame <= last).count();
    markers.split_at_checked(count).unwrap_or_default().into()
}

/// A route and a timeline, with the game's own properties `P`, and markers that have theirs, `M`.
///
/// A ship is `finished` on the frame on which the timeline's last lap ends, and gone on the next. In `Extend` it goes on
/// along its heading instead, as far each frame as on the last frame that it moved. A ship that leaves the range of
/// coordinates is removed.
#[derive(Clone, Copy)]
pub struct Flight<'a, S, P = (), M = ()> {
    pub(super) route: AnyRoute<'a, S>,
    pub(super) timeline: Timeline<'a, S>,
    pub(super) markers: &'a [Marker<M>],
    pub(super) has_ordered_markers: bool,
    pub(super) then: Option<usize>,
    pub(super) start: Option<u32>,
    pub(super) ships: u16,
    spacing: u32,
    /// The x and the y that a twin is mirrored about.
    pub(super) mirror: [Option<S>; 2],
    pub(super) properties: P,
}

describe!([S: Scalar, P, M] Flight['_, S, P, M], |it| {
    route: it.route, timeline: it.timeline, markers: it.markers.len(), then: it.then, start: it.start, ships: it.ships,
    spacing: it.spacing, twins: it.has_twins(),
});

impl<'a, S: Scalar, P, M> Flight<'a, S, P, M> {
    /// A flight of one ship, which only the game launches.
    pub const fn new(route: AnyRoute<'a, S>, timeline: Timeline<'a, S>, properties: P) -> Self {
        Self {
            route,
            timeline,
            markers: &[],
            has_ordered_markers: true,
            then: None,
            start: None,
            ships: 1,
            spacing: 0,
            mirror: [None; 2],
            properties,
        }
    }

    /// The same flight with these markers, in the order of their frames.
    #[must_use]
    pub const fn markers(mut self, markers: &'a [Marker<M>]) -> Self {
        (self.markers, self.has_ordered_markers) = (markers, true);
        let mut rest = markers;
        while let [first, later @ ..] = rest
            && let [second, ..] = later
        {
            self.has_ordered_markers &= first.frame <= second.frame;
            rest = later;
        }
        self
    }

    /// The same flight, going on with another of the stage when its last lap ends. That one is moved to start there.
    #[must_use]
    pub const fn then(mut self, flight: usize) -> Self {
        self.then = Some(flight);
        self
    }

    /// The same flight as a wave, whose first ship the stage launches on this frame.
    #[must_use]
    pub const fn start(mut self, frame: u32) -> Self {
        self.start = Some(frame);
        self
    }

    /// The same flight with so many ships in its wave, `spacing` frames apart.
    #[must_use]
    pub const fn ships(mut self, count: u16, spacing: u32) -> Self {
        (self.ships, self.spacing) = (count, spacing);
        self
    }

    /// The same flight with a twin for each ship of its wave, mirrored about the upright line at `x`.
    #[must_use]
    pub const fn mirror_x(mut self, x: S) -> Self {
        self.mirror[0] = Some(x);
        self
    }

    /// The same about the level line at `y`. With [`mirror_x`](Self::mirror_x) too, the one twin is mirrored in both.
    #[must_use]
    pub const fn mirror_y(mut self, y: S) -> Self {
        self.mirror[1] = Some(y);
        self
    }

    /// Its route.
    pub const fn route(&self) -> &AnyRoute<'a, S> {
        &self.route
    }

    /// Its timeline.
    pub const fn timeline(&self) -> &Timeline<'a, S> {
        &self.timeline
    }

    /// How far a ship goes each frame once it has finished in `Extend`. The exporter writes it out for C.
    #[doc(hidden)]
    pub fn exit_speed(&self) -> S {
        S::from_raw(self.raw_exit_speed())
    }

    pub(super) fn raw_exit_speed(&self) -> i32 {
        self.timeline.last_velocity(&self.route, true)
    }

    /// The game's own properties.
    pub const fn properties(&self) -> &P {
        &self.properties
    }

    pub(super) const fn has_twins(&self) -> bool {
        matches!(self.mirror, [Some(_), _] | [_, Some(_)])
    }

    /// For each ship of one rank in its wave, whether it is the twin.
    pub(super) fn twins(&self) -> impl Iterator<Item = bool> + use<S, P, M> {
        (0..=u8::from(self.has_twins())).map(|index| index == 1)
    }

    /// The frame on which a ship of its wave appears, if the first does on `start`.
    #[inline]
    pub(super) fn launch_frame(&self, start: u32, rank: u16) -> Option<u32> {
        if rank >= self.ships {
            return None;
        }
        // The product by halves, since to check a whole one for overflow takes a long multiply.
        let [high, low] =
            [self.spacing >> 16, self.spacing & 0xffff].map(|half| half.times(rank.into()));
        (u32::from(u16::try_from(high).ok()?) << 16).checked_add(low)?.checked_add(start)
    }

    /// How many ranks of its wave appear before a frame, if the first does on `start`.
    #[inline]
    pub(super) fn ranks_before(&self, start: u32, frame: u32) -> u16 {
        match (frame.saturating_sub(start), self.spacing) {
            (0, _) => 0,
            (_, 0) => self.ships,
            (since, spacing) => {
                quick_div_rem(since.minus(1), spacing).0.plus(1).min(self.ships.into()) as u16
            }
        }
    }

    /// Its route's pose on a frame, before any lap has moved it. A playhead finds it, since a player links that code already.
    pub(super) fn pose(&self, frame: u32) -> RawPose {
        let (Self { timeline, route, .. }, mut playhead) = (self, Playhead::NEW);
        timeline.cue(&mut playhead, route, &timeline.moment(route, frame));
        playhead.plain_pose(route)
    }

    /// Where on its route it starts.
    #[inline]
    pub(super) fn start_point(&self) -> Point {
        match &self.route {
            AnyRoute::Track(track) if self.timeline.starts_at_zero() => track.raw.start(),
            route => self.timeline.point_at(route, 0),
        }
    }

    /// The frame on which its last lap ends. A flight lasts at least a frame, so that a step takes at most one `then`.
    #[inline]
    pub(super) fn end(&self) -> Option<u32> {
        Some(self.timeline.end(&self.route)?.max(1))
    }

    /// The frame on which its first lap ends, by the same rule.
    #[inline]
    pub(super) fn first_lap_end(&self) -> Option<u32> {
        let rhythm = self.timeline.rhythm(&self.route)?;
        Some(rhythm.intro.saturating_add(rhythm.lap).max(1))
    }

    pub(super) fn has_late_marker(&self) -> bool {
        self.markers
            .last()
            .is_some_and(|last| self.first_lap_end().is_some_and(|end| last.frame > end))
    }

    pub(super) fn extends(&self) -> bool {
        self.timeline.mode == Mode::Extend
    }

    pub(super) fn fingerprint(&self) -> u32 {
        let markers = digest(self.markers.iter().map(|it| it.frame));
        let mirror = self.mirror.map(|line| line.map(S::to_raw));
        let wave = (self.start, self.ships, self.spacing, mirror);
        let timeline = self.timeline.fingerprint(&self.route);
        (self.route.fingerprint(), timeline, markers, self.then, wave).checksum()
    }
}
