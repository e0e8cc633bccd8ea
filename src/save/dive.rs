//! A dive's checksum and saved forms. Its turn rate follows from the rest, and is in none of them.

use core::marker::PhantomData;

use super::LoadError;
use super::bytes::{saved_by_serde, to_bytes};
use crate::geom::{Angle, Point};
use crate::motion::dive::{Dive, Phase, RawDive};
use crate::num::{Checksum, Scalar};

/// The phases, each at the index of its discriminant.
const PHASES: [Phase; 3] = [Phase::MakingRoom, Phase::Closing, Phase::Arrived];

/// Raw.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename = "Dive"))]
struct Saved {
    position: Point,
    heading: Angle,
    speed: i32,
    turn_radius: i32,
    bearing: Angle,
    #[cfg_attr(feature = "serde", serde(rename = "stage"))]
    phase: Phase,
}

impl<S: Scalar> Dive<S> {
    /// Its state in a fixed little-endian form, the same in both scalars. Every later release loads it.
    ///
    /// It is x, y, the speed and the radius as the 32 bits of an `I16F16`; the heading and the last direction to the target,
    /// 16 bits each; and in the last 32, 0 while it makes room to turn, 1 while it closes in, or 2 once it has landed.
    ///
    /// ```
    /// use curveride::{Dive, Pose};
    ///
    /// let mut dive = Dive::new(Pose::default(), 2.5, 20.0);
    /// dive.step((60, 150));
    /// let bytes: [u8; 24] = dive.to_bytes();
    /// assert_eq!(Dive::from_bytes(bytes), Ok(dive));
    /// ```
    pub fn to_bytes(&self) -> [u8; 24] {
        let Saved { position: Point { x, y }, heading, speed, turn_radius, bearing, phase } =
            self.saved();
        let ([a, b], [c, d]) = (heading.to_bits().to_le_bytes(), bearing.to_bits().to_le_bytes());
        let words = [x, y, speed, turn_radius, i32::from_le_bytes([a, b, c, d]), phase as i32];
        to_bytes(words.map(i32::cast_unsigned))
    }

    /// The dive that [`to_bytes`](Self::to_bytes) saved.
    ///
    /// # Errors
    /// If no dive gives these bytes.
    pub fn from_bytes(bytes: [u8; 24]) -> Result<Self, LoadError> {
        let &[x, y, speed, radius, [a, b, c, d], [phase, 0, 0, 0]] = bytes.as_chunks().0 else {
            return Err(LoadError::Impossible);
        };
        Self::load(&Saved {
            position: Point::new(i32::from_le_bytes(x), i32::from_le_bytes(y)),
            heading: Angle::from_bits(u16::from_le_bytes([a, b])),
            speed: i32::from_le_bytes(speed),
            turn_radius: i32::from_le_bytes(radius),
            bearing: Angle::from_bits(u16::from_le_bytes([c, d])),
            phase: *PHASES.get(usize::from(phase)).ok_or(LoadError::Impossible)?,
        })
    }

    fn saved(&self) -> Saved {
        let RawDive { position, speed, radius, heading, bearing, turn_rate: _, phase } = self.raw;
        Saved { position, heading, speed: speed as i32, turn_radius: radius as i32, bearing, phase }
    }

    fn load(
        &Saved { position, heading, speed, turn_radius, bearing, phase }: &Saved,
    ) -> Result<Self, LoadError> {
        if speed < 0 || turn_radius < 1 {
            return Err(LoadError::Impossible);
        }
        let radius = turn_radius as u32;
        let raw = RawDive { position, speed: 0, radius, heading, bearing, turn_rate: 0, phase };
        Ok(Self { raw: raw.at_speed(speed as u32), scalar: PhantomData })
    }
}

impl<S: Scalar> Checksum for Dive<S> {
    fn checksum(&self) -> u32 {
        let RawDive { position, speed, radius, heading, bearing, turn_rate: _, phase } = self.raw;
        (position, heading, speed, radius, bearing, phase as u8).checksum()
    }
}

saved_by_serde!([S: Scalar] Dive<S>, Saved);
