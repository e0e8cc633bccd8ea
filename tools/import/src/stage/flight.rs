//! One flight of a resolved stage.

use curveride::{I16F16, Mode, Track, Vec2};

use super::baked::Baked;
use super::course::Leg;
use crate::markers::Marker;
use crate::path::Path;

/// A path with its timing in whole frames: all that the library's `Flight` is made from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Flight<'a> {
    /// The path that it rides.
    pub path: &'a Path,
    /// False for one that is only reached by `then`: at an inherited speed, or on a path that was not chosen.
    pub is_launchable: bool,
    /// One trip's moves and waits.
    pub legs: Vec<Leg>,
    /// What happens at its end, if there is no `then`.
    pub mode: Mode,
    /// How many times it is flown.
    pub laps: u32,
    /// The index of the flight to go on with.
    pub then: Option<usize>,
    /// In the order in which they are told. A ping-pong has its way back too.
    pub markers: Vec<Cue<'a>>,
    /// The frame on which the stage launches its first ship.
    pub start: Option<u32>,
    /// How many ships a wave has, not counting twins.
    pub ships: u16,
    /// The frames between them.
    pub spacing: u32,
    /// The x about which a twin is mirrored.
    pub mirror_x: Option<I16F16>,
    /// The y about which a twin is mirrored.
    pub mirror_y: Option<I16F16>,
    /// The frames until it finishes, or ends the first trip of an endless mode, with its laps and all that follows by `then`.
    pub frames: u32,
    /// On how many frames a ship of its wave is shown. `None` is for ever, or that it has no `start`.
    pub lifetime: Option<u32>,
    pub(super) baked: Baked,
}

/// A marker, as a ship tells it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cue<'a> {
    /// The frame of the trip on which it is told.
    pub frame: u32,
    /// Its name's index in the stage's `marker_kinds`.
    pub kind: u16,
    /// The marker, whose point has its properties.
    pub marker: Marker<'a>,
}

impl Flight<'_> {
    /// Its path's track.
    pub fn track(&self) -> Track<'_, I16F16> {
        self.baked.track()
    }

    /// The frames of one trip.
    pub fn trip_frames(&self) -> u32 {
        self.legs.iter().map(|leg| leg.frames).sum()
    }

    /// From its start to its end, which is how far a lap moves the next.
    pub fn shift(&self) -> Vec2<I16F16> {
        let track = self.track();
        let [start, end] = [I16F16::ZERO, track.length()].map(|it| track.pose(it).position);
        Vec2::new(end.x.saturating_sub(start.x), end.y.saturating_sub(start.y))
    }

    /// Whether each ship of its wave has a twin.
    pub fn has_twins(&self) -> bool {
        self.mirror_x.or(self.mirror_y).is_some()
    }

    /// The frame on which each ship of its wave appears.
    pub fn launches(&self) -> impl DoubleEndedIterator<Item = u32> + use<> {
        let (start, spacing) = (self.start.unwrap_or(0), self.spacing);
        let ships = if self.start.is_some() { self.ships.into() } else { 0 };
        (0..ships).map(move |rank: u32| start + rank * spacing)
    }
}
