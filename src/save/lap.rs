//! The saved forms of a lap count.

use super::LoadError;
use super::bytes::{saved_as_words, saved_by_serde};
use crate::motion::Lap;
use crate::num::RAW_LIMIT;

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename = "Lap"))]
struct Saved {
    count: i32,
    /// Raw.
    distance: i32,
}

saved_by_serde!([] Lap, Saved);
saved_as_words!([] Lap, 8);

impl Lap {
    fn saved(self) -> Saved {
        Saved { count: self.count, distance: self.distance }
    }

    fn load(&Saved { count, distance }: &Saved) -> Result<Self, LoadError> {
        (0..=RAW_LIMIT)
            .contains(&distance)
            .then_some(Self { count, distance })
            .ok_or(LoadError::Impossible)
    }

    fn to_words(self) -> [u32; 2] {
        let Saved { count, distance } = self.saved();
        [count as u32, distance as u32]
    }

    fn from_words([count, distance]: [u32; 2]) -> Result<Self, LoadError> {
        Self::load(&Saved { count: count as i32, distance: distance as i32 })
    }
}
