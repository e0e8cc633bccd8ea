//! A dive's checksum and saved form. Its turn rate follows from the rest, and is in neither.

use crate::motion::dive::{Dive, Flight};
use crate::num::{Checksum, Scalar};

impl<S: Scalar> Checksum for Dive<S> {
    fn checksum(&self) -> u32 {
        let Flight { position, speed, radius, heading, bearing, turn_rate: _, stage } = self.flight;
        (position, heading, speed, radius, bearing, stage as u8).checksum()
    }
}

#[cfg(feature = "serde")]
mod form {
    use core::marker::PhantomData;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::geom::{Angle, Point};
    use crate::motion::dive::{Dive, Flight, Stage};
    use crate::num::Scalar;
    use crate::save::LoadError;

    /// Raw.
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Dive")]
    struct Saved {
        position: Point,
        heading: Angle,
        speed: i32,
        turn_radius: i32,
        bearing: Angle,
        stage: Stage,
    }

    impl<S: Scalar> Serialize for Dive<S> {
        fn serialize<W: Serializer>(&self, to: W) -> Result<W::Ok, W::Error> {
            let Flight { position, speed, radius, heading, bearing, turn_rate: _, stage } =
                self.flight;
            let (speed, turn_radius) = (speed as i32, radius as i32);
            Saved { position, heading, speed, turn_radius, bearing, stage }.serialize(to)
        }
    }

    impl<'de, S: Scalar> Deserialize<'de> for Dive<S> {
        fn deserialize<R: Deserializer<'de>>(from: R) -> Result<Self, R::Error> {
            let Saved { position, heading, speed, turn_radius, bearing, stage } =
                Saved::deserialize(from)?;
            if speed < 0 || turn_radius < 1 {
                return Err(Error::custom(LoadError::Impossible));
            }
            let radius = turn_radius as u32;
            let flight =
                Flight { position, speed: 0, radius, heading, bearing, turn_rate: 0, stage };
            Ok(Self { flight: flight.at_speed(speed as u32), scalar: PhantomData })
        }
    }
}
