//! The `serde` forms of segments and paths: raw points, the same in both scalars.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::geom::Point;
use crate::num::Scalar;
use crate::path::{RawSegment, Segment};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Segment")]
struct SavedSegment {
    points: [Point; 4],
    ends_in_waypoint: bool,
}

/// A segment that would be refused by a path is not saved: its raw points do not show what was wrong.
impl<S: Scalar> Serialize for Segment<S> {
    fn serialize<W: Serializer>(&self, to: W) -> Result<W::Ok, W::Error> {
        let RawSegment { points, ends_in_waypoint, fault } = self.raw;
        match fault {
            Some(_) => Err(ser::Error::custom(UNUSABLE)),
            None => SavedSegment { points, ends_in_waypoint }.serialize(to),
        }
    }
}

impl<'de, S: Scalar> Deserialize<'de> for Segment<S> {
    fn deserialize<R: Deserializer<'de>>(from: R) -> Result<Self, R::Error> {
        let SavedSegment { points, ends_in_waypoint } = SavedSegment::deserialize(from)?;
        match (RawSegment { ends_in_waypoint, ..RawSegment::cubic(points) }) {
            RawSegment { fault: Some(_), .. } => Err(de::Error::custom(UNUSABLE)),
            segment => Ok(segment.typed()),
        }
    }
}

const UNUSABLE: &str = "a point or control is NaN, infinite or beyond ±32,767";

#[cfg(feature = "heapless")]
mod owned {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    use super::UNUSABLE;
    use crate::geom::Point;
    use crate::num::Scalar;
    use crate::path::{Path, Segment};
    use crate::save::vector::{Listed, UpTo};

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Path")]
    struct SavedPath<List> {
        start: Point,
        segments: List,
    }

    impl<S: Scalar, const N: usize> Serialize for Path<S, N> {
        fn serialize<W: Serializer>(&self, to: W) -> Result<W::Ok, W::Error> {
            let first = self.segments_or_origin().first().filter(|first| first.raw.fault.is_none());
            let start = first.ok_or_else(|| ser::Error::custom(UNUSABLE))?.raw.start();
            SavedPath { start, segments: Listed(self.segments().iter()) }.serialize(to)
        }
    }

    /// Any capacity that holds its segments will do.
    impl<'de, S: Scalar, const N: usize> Deserialize<'de> for Path<S, N> {
        fn deserialize<R: Deserializer<'de>>(from: R) -> Result<Self, R::Error> {
            let SavedPath { start, segments } =
                SavedPath::<UpTo<Segment<S>, N>>::deserialize(from)?;
            let mut path = Self::at(start, None);
            path.append(segments.iter().copied()).map_err(de::Error::custom)?;
            Ok(path)
        }
    }
}
