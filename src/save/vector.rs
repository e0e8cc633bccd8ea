//! What the `serde` forms share.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::geom::{Point, Vec2};
use crate::num::Scalar;

/// An `f32` vector has its own names, so that `x` and `y` are raw wherever they are seen, and neither scalar loads the other's.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Vec2")]
struct FloatBits {
    x_bits: i32,
    y_bits: i32,
}

impl<S: Scalar> Serialize for Vec2<S> {
    fn serialize<W: Serializer>(&self, to: W) -> Result<W::Ok, W::Error> {
        let (x, y) = (self.x.to_word(), self.y.to_word());
        if S::IS_RAW {
            Point::new(x, y).serialize(to)
        } else {
            FloatBits { x_bits: x, y_bits: y }.serialize(to)
        }
    }
}

impl<'de, S: Scalar> Deserialize<'de> for Vec2<S> {
    fn deserialize<R: Deserializer<'de>>(from: R) -> Result<Self, R::Error> {
        let Point { x, y } = if S::IS_RAW {
            Point::deserialize(from)?
        } else {
            FloatBits::deserialize(from).map(|bits| Point::new(bits.x_bits, bits.y_bits))?
        };
        Ok(Self::new(S::from_word(x), S::from_word(y)))
    }
}

/// Saves an iterator, which must know its length, as a list.
pub(crate) struct Listed<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Listed<I> {
    fn serialize<W: Serializer>(&self, to: W) -> Result<W::Ok, W::Error> {
        to.collect_seq(self.0.clone())
    }
}

/// Loads a list of up to `N` items.
pub(crate) struct UpTo<T, const N: usize>([Option<T>; N]);

impl<T, const N: usize> UpTo<T, N> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map_while(Option::as_ref)
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for UpTo<T, N> {
    fn deserialize<R: Deserializer<'de>>(from: R) -> Result<Self, R::Error> {
        from.deserialize_seq(UpToVisitor(PhantomData))
    }
}

struct UpToVisitor<T, const N: usize>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for UpToVisitor<T, N> {
    type Value = UpTo<T, N>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a list that fits a capacity of {N}")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let (mut list, mut count) = (UpTo([const { None }; N]), 0_usize);
        // Past the capacity, the rest is only counted.
        while let Some(item) = items.next_element()? {
            if let Some(slot) = list.0.get_mut(count) {
                *slot = Some(item);
            }
            count = count.saturating_add(1);
        }
        if count <= N { Ok(list) } else { Err(Error::invalid_length(count, &self)) }
    }
}
