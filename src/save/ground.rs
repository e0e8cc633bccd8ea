//! The checksums and saved forms of ground and its riders. They hold the curves as given, and nothing fitted to them.

use crate::MOTION_VERSION;
use crate::num::{Checksum, Scalar, digest};
use crate::terrain::{Ground, GroundBuf, GroundRider, RawGround};

impl RawGround<'_> {
    fn checksum(self) -> u32 {
        (self.start_distance(), digest(self.iter().map(|piece| piece.points.checksum()))).checksum()
    }
}

impl<S: Scalar> Ground<'_, S> {
    /// A digest of its surfaces and [`MOTION_VERSION`], for peers to compare as they do [a route's](crate::Route::fingerprint).
    pub fn fingerprint(&self) -> u32 {
        let faces = self.solids.faces.iter().map(|face| (face.points, face.neighbours).checksum());
        (MOTION_VERSION, self.raw.checksum(), digest(faces)).checksum()
    }
}

impl<S: Scalar, const N: usize> Checksum for GroundBuf<S, N> {
    fn checksum(&self) -> u32 {
        self.ground().raw.checksum()
    }
}

impl Checksum for GroundRider {
    fn checksum(&self) -> u32 {
        self.distance.checksum()
    }
}

#[cfg(feature = "serde")]
mod form {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::geom::Point;
    use crate::num::Scalar;
    use crate::save::vector::{Listed, UpTo};
    use crate::terrain::GroundBuf;

    /// No game gets this far, raw, and no sum of distances from here overflows.
    const FARTHEST: i64 = 1 << 62;

    /// Raw.
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Ground")]
    struct Saved<List> {
        /// How far along the ground the first piece starts.
        distance: i64,
        pieces: List,
    }

    impl<S: Scalar, const N: usize> Serialize for GroundBuf<S, N> {
        fn serialize<W: Serializer>(&self, to: W) -> Result<W::Ok, W::Error> {
            Saved { distance: self.start_distance(), pieces: Listed(self.control_points()) }
                .serialize(to)
        }
    }

    /// Any capacity that holds its pieces will do.
    impl<'de, S: Scalar, const N: usize> Deserialize<'de> for GroundBuf<S, N> {
        fn deserialize<R: Deserializer<'de>>(from: R) -> Result<Self, R::Error> {
            let Saved { distance, pieces } = Saved::<UpTo<[Point; 4], N>>::deserialize(from)?;
            if !(0..FARTHEST).contains(&distance) {
                return Err(Error::custom(
                    "the saved ground is damaged: its distance is out of range",
                ));
            }
            let mut ground = Self::new();
            for &piece in pieces.iter() {
                ground.restore(distance, piece).map_err(Error::custom)?;
            }
            Ok(ground)
        }
    }
}
