//! The saved forms of a follower, and of the state that holds one. Its cursor is in none of them.

use super::LoadError;
use super::bytes::{saved_as_words, saved_by_serde};
use crate::motion::progress::Progress;
use crate::motion::{Follower, Mode, Traveller, WaveState};
use crate::num::{RAW_LIMIT, Scalar};

/// A mode, and for a follower that was turned round in any but `PingPong`, that too.
///
/// Format 1 refuses `returning` in those modes and has no room for another field, so they have names of their own.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename = "Mode"))]
enum SavedMode {
    Once = 0,
    Loop = 1,
    PingPong = 2,
    Extend = 3,
    Repeat = 4,
    OnceTurned = 0x80,
    LoopTurned = 0x81,
    ExtendTurned = 0x83,
    RepeatTurned = 0x84,
}

/// Each, with its mode and whether it is turned.
const MODES: [(SavedMode, Mode, bool); 9] = [
    (SavedMode::Once, Mode::Once, false),
    (SavedMode::Loop, Mode::Loop, false),
    (SavedMode::PingPong, Mode::PingPong, false),
    (SavedMode::Extend, Mode::Extend, false),
    (SavedMode::Repeat, Mode::Repeat, false),
    (SavedMode::OnceTurned, Mode::Once, true),
    (SavedMode::LoopTurned, Mode::Loop, true),
    (SavedMode::ExtendTurned, Mode::Extend, true),
    (SavedMode::RepeatTurned, Mode::Repeat, true),
];

/// Raw, and in the order saved.
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename = "Follower")
)]
struct Saved {
    speed: i32,
    distance: i32,
    delay: i32,
    laps: i16,
    mode: SavedMode,
    finished: bool,
    returning: bool,
}

// The flags in the last byte.
const FINISHED: u8 = 1;
const RETURNING: u8 = 2;

saved_by_serde!([S: Scalar] Follower<S>, Saved);
saved_as_words! {
    ///
    /// ```
    /// use curveride::{Follower, Mode};
    ///
    /// let ship = Follower::new(1.5, Mode::Loop).delayed(16.0);
    /// let bytes: [u8; 16] = ship.to_bytes();
    /// assert_eq!(Follower::from_bytes(bytes), Ok(ship));
    /// ```
    [S: Scalar] Follower<S>, 16
}

impl<S: Scalar> Follower<S> {
    fn saved(&self) -> Saved {
        let (speed, Progress { distance, delay, laps, mode, .. }) = self.state();
        let returning = self.is_returning() && mode == Mode::PingPong;
        let is_turned = self.is_returning() && !returning;
        let entry = MODES.iter().find(|it| (it.1, it.2) == (mode, is_turned));
        let mode = entry.map_or(SavedMode::Once, |it| it.0);
        Saved { speed, distance, delay, laps, mode, finished: self.is_finished(), returning }
    }

    /// The follower, if some run of calls could have led to it.
    fn load(saved: &Saved) -> Result<Self, LoadError> {
        let Saved { speed, distance, delay, laps, finished, returning, .. } = *saved;
        let &(_, mode, is_turned) =
            MODES.iter().find(|it| it.0 == saved.mode).ok_or(LoadError::UnknownMode)?;
        let is_possible = speed != i32::MIN
            && delay >= 0
            && (!finished || mode.can_finish())
            && (!returning || mode == Mode::PingPong)
            && (mode == Mode::Extend || (0..=RAW_LIMIT).contains(&distance))
            && (laps == 0 || (mode.moves_laps_on() && laps != i16::MIN));
        let mut progress = Progress::new(mode);
        (progress.distance, progress.delay, progress.laps) = (distance, delay, laps);
        progress.set_finished(finished);
        if returning || is_turned {
            progress.turn_round();
        }
        if is_possible { Ok(Self::from_state(speed, progress)) } else { Err(LoadError::Impossible) }
    }

    fn to_words(self) -> [u32; 4] {
        let Saved { speed, distance, delay, laps, mode, finished, returning } = self.saved();
        let flags = u8::from(finished) * FINISHED + u8::from(returning) * RETURNING;
        let [laps_low, laps_high] = laps.to_le_bytes();
        let last = u32::from_le_bytes([laps_low, laps_high, mode as u8, flags]);
        [speed as u32, distance as u32, delay as u32, last]
    }

    fn from_words([speed, distance, delay, last]: [u32; 4]) -> Result<Self, LoadError> {
        let [laps_low, laps_high, mode, flags] = last.to_le_bytes();
        if flags & !(FINISHED | RETURNING) != 0 {
            return Err(LoadError::Impossible);
        }
        Self::load(&Saved {
            speed: speed as i32,
            distance: distance as i32,
            delay: delay as i32,
            laps: i16::from_le_bytes([laps_low, laps_high]),
            mode: MODES.iter().find(|it| it.0 as u8 == mode).ok_or(LoadError::UnknownMode)?.0,
            finished: flags & FINISHED != 0,
            returning: flags & RETURNING != 0,
        })
    }
}

saved_as_words!([S: Scalar] Traveller<S>, 20);

impl<S: Scalar> Traveller<S> {
    fn to_words(self) -> [u32; 5] {
        let [a, b, c, d] = self.follower.to_words();
        [a, b, c, d, u32::try_from(self.route).unwrap_or(u32::MAX)]
    }

    fn from_words([follower @ .., route]: [u32; 5]) -> Result<Self, LoadError> {
        let route = usize::try_from(route).map_err(|_| LoadError::Impossible)?;
        Ok(Self { route, follower: Follower::from_words(follower)? })
    }
}

saved_as_words!([S: Scalar] WaveState<S>, 36);

impl<S: Scalar> WaveState<S> {
    fn to_words(self) -> [u32; 9] {
        let ([a, b, c, d], [e, f, g, h]) = (self.leader.to_words(), self.removed);
        [a, b, c, d, self.frame, e, f, g, h]
    }

    fn from_words([a, b, c, d, frame, removed @ ..]: [u32; 9]) -> Result<Self, LoadError> {
        Ok(Self { leader: Follower::from_words([a, b, c, d])?, frame, removed })
    }
}
