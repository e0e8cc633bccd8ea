//! A scalar as its bits, for `#[serde(with)]`. Decimals would round in some formats, and `fixed`'s own form depends on a
//! feature that any crate in the build can turn on.

use serde::{Deserialize, Deserializer, Serializer};

use super::Scalar;

pub(crate) fn serialize<S: Scalar, W: Serializer>(value: &S, to: W) -> Result<W::Ok, W::Error> {
    to.serialize_i32(value.to_word())
}

pub(crate) fn deserialize<'de, S: Scalar, R: Deserializer<'de>>(from: R) -> Result<S, R::Error> {
    i32::deserialize(from).map(S::from_word)
}
