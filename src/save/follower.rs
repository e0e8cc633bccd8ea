//! A follower's saved forms. Its hint is in none of them.

use crate::motion::Mode;
use crate::motion::follower::{DETOUR, Follower, UNKNOWN_PIECE};
use crate::motion::progress::{Phase, Progress};
use crate::num::{Checksum, RAW_LIMIT, Scalar, digest};
use crate::save::LoadError;

/// The modes, each at the index of its discriminant.
const MODES: [Mode; 5] = [Mode::Once, Mode::Loop, Mode::PingPong, Mode::Extend, Mode::Repeat];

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
    mode: Mode,
    finished: bool,
    returning: bool,
}

impl Saved {
    fn to_words(&self) -> [u32; 4] {
        let flags = u8::from(self.finished) | u8::from(self.returning) << 1;
        let [laps_low, laps_high] = self.laps.to_le_bytes();
        let last = u32::from_le_bytes([laps_low, laps_high, self.mode as u8, flags]);
        [self.speed as u32, self.distance as u32, self.delay as u32, last]
    }

    fn from_words([speed, distance, delay, last]: [u32; 4]) -> Result<Self, LoadError> {
        let [laps_low, laps_high, mode, flags] = last.to_le_bytes();
        if flags >> 2 != 0 {
            return Err(LoadError::Impossible);
        }
        Ok(Self {
            speed: speed as i32,
            distance: distance as i32,
            delay: delay as i32,
            laps: i16::from_le_bytes([laps_low, laps_high]),
            mode: *MODES.get(usize::from(mode)).ok_or(LoadError::UnknownMode)?,
            finished: flags & 1 != 0,
            returning: flags & 2 != 0,
        })
    }

    /// Its progress, if some run of calls could have led to it.
    fn progress(&self) -> Result<Progress, LoadError> {
        let Self { speed, distance, delay, laps, mode, .. } = *self;
        let phase = match (self.finished, self.returning, mode) {
            (false, false, _) => Phase::Outward,
            (true, false, Mode::Once | Mode::Extend) => Phase::Finished,
            (false, true, Mode::PingPong) => Phase::Returning,
            _ => return Err(LoadError::Impossible),
        };
        let is_possible = speed != i32::MIN
            && delay >= 0
            && (mode == Mode::Extend || (0..=RAW_LIMIT).contains(&distance))
            && (laps == 0 || (mode == Mode::Repeat && laps != i16::MIN));
        is_possible
            .then_some(Progress { distance, delay, laps, mode, phase })
            .ok_or(LoadError::Impossible)
    }
}

impl<S: Scalar> Follower<S> {
    /// Its state in a fixed little-endian form, the same in both scalars and in every release of one
    /// [`FORMAT_VERSION`](crate::FORMAT_VERSION).
    ///
    /// ```
    /// use curveride::{Follower, Mode};
    ///
    /// let ship = Follower::new(1.5, Mode::Loop).delayed(16.0);
    /// let bytes: [u8; 16] = ship.to_bytes();
    /// assert_eq!(Follower::from_bytes(bytes), Ok(ship));
    /// ```
    pub fn to_bytes(&self) -> [u8; 16] {
        let mut bytes = [0; 16];
        for (chunk, word) in bytes.as_chunks_mut().0.iter_mut().zip(self.saved().to_words()) {
            *chunk = word.to_le_bytes();
        }
        bytes
    }

    /// The follower that [`to_bytes`](Self::to_bytes) saved.
    ///
    /// # Errors
    /// If no follower gives these bytes.
    pub fn from_bytes(bytes: [u8; 16]) -> Result<Self, LoadError> {
        let mut words = [0; 4];
        for (word, chunk) in words.iter_mut().zip(bytes.as_chunks().0) {
            *word = u32::from_le_bytes(*chunk);
        }
        Self::load(&Saved::from_words(words)?)
    }

    fn saved(&self) -> Saved {
        let Progress { distance, delay, laps, mode, .. } = self.progress;
        let (finished, returning) = (self.is_finished(), self.is_returning());
        Saved {
            speed: self.oriented(self.velocity),
            distance,
            delay,
            laps,
            mode,
            finished,
            returning,
        }
    }

    fn load(saved: &Saved) -> Result<Self, LoadError> {
        let progress = saved.progress()?;
        let velocity = if saved.returning { saved.speed.wrapping_neg() } else { saved.speed };
        // It may be waiting or finished, so its first step goes by every rule.
        Ok(Self { hint: UNKNOWN_PIECE | DETOUR, velocity: S::from_raw(velocity), progress })
    }
}

impl<S: Scalar> Checksum for Follower<S> {
    fn checksum(&self) -> u32 {
        digest(self.saved().to_words())
    }
}

#[cfg(feature = "serde")]
impl<S: Scalar> serde::Serialize for Follower<S> {
    fn serialize<W: serde::Serializer>(&self, to: W) -> Result<W::Ok, W::Error> {
        self.saved().serialize(to)
    }
}

#[cfg(feature = "serde")]
impl<'de, S: Scalar> serde::Deserialize<'de> for Follower<S> {
    fn deserialize<R: serde::Deserializer<'de>>(from: R) -> Result<Self, R::Error> {
        Self::load(&Saved::deserialize(from)?).map_err(serde::de::Error::custom)
    }
}
