//! A trail's checksum and saved form. Neither depends on where its ring starts.

use crate::motion::Trail;
use crate::num::{Checksum, Scalar, digest};

impl<S: Scalar, const N: usize> Checksum for Trail<S, N> {
    fn checksum(&self) -> u32 {
        let (head, spacing, crumbs) = self.state();
        let crumbs = crumbs.map(|it| (it.position, it.direction, it.heading).checksum());
        (head, spacing, digest(crumbs)).checksum()
    }
}

#[cfg(feature = "serde")]
mod form {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::geom::Point;
    use crate::motion::Trail;
    use crate::motion::trail::Crumb;
    use crate::num::Scalar;
    use crate::save::LoadError;
    use crate::save::vector::{Listed, UpTo};

    /// Raw.
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Trail")]
    struct Saved<List> {
        head: Point,
        spacing: i32,
        /// Newest first.
        points: List,
    }

    impl<S: Scalar, const N: usize> Serialize for Trail<S, N> {
        fn serialize<W: Serializer>(&self, to: W) -> Result<W::Ok, W::Error> {
            let (head, spacing, crumbs) = self.state();
            Saved { head, spacing, points: Listed(crumbs) }.serialize(to)
        }
    }

    /// Any capacity that holds its points will do. The oldest fills the rest.
    impl<'de, S: Scalar, const N: usize> Deserialize<'de> for Trail<S, N> {
        fn deserialize<R: Deserializer<'de>>(from: R) -> Result<Self, R::Error> {
            let Saved { head, spacing, points } = Saved::<UpTo<Crumb, N>>::deserialize(from)?;
            let oldest = points.iter().last().filter(|_| points.iter().all(Crumb::is_possible));
            let oldest = *oldest.ok_or_else(|| Error::custom(LoadError::Impossible))?;
            let mut crumbs = [Crumb { direction: (0, 0), ..oldest }; N];
            crumbs.iter_mut().zip(points.iter()).for_each(|(crumb, saved)| *crumb = *saved);
            Self::from_state(head, spacing, crumbs).map_err(Error::custom)
        }
    }

    impl Crumb {
        fn is_possible(&self) -> bool {
            let (x, y) = self.direction;
            i32::from(x.unsigned_abs().max(y.unsigned_abs())) <= crate::num::Q14::ONE.to_bits()
        }
    }
}
