//! Words as little-endian bytes.

pub(super) fn to_bytes<const WORDS: usize, const BYTES: usize>(words: [u32; WORDS]) -> [u8; BYTES] {
    const { assert!(BYTES == 4 * WORDS) };
    let mut bytes = [0; BYTES];
    for (chunk, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
        *chunk = word.to_le_bytes();
    }
    bytes
}

pub(super) fn to_words<const BYTES: usize, const WORDS: usize>(bytes: [u8; BYTES]) -> [u32; WORDS] {
    const { assert!(BYTES == 4 * WORDS) };
    let mut words = [0; WORDS];
    for (word, chunk) in words.iter_mut().zip(bytes.as_chunks().0) {
        *word = u32::from_le_bytes(*chunk);
    }
    words
}

/// Gives a type `to_bytes`, `from_bytes` and a checksum, all from its `to_words` and `from_words`.
macro_rules! saved_as_words {
    ($(#[$example:meta])* [$($generics:tt)*] $type:ty, $bytes:literal) => {
        impl<$($generics)*> $type {
            /// Its state in a fixed little-endian form, the same in both scalars. Every later release loads it.
            $(#[$example])*
            pub fn to_bytes(&self) -> [u8; $bytes] {
                $crate::save::bytes::to_bytes(self.to_words())
            }

            /// What [`to_bytes`](Self::to_bytes) saved.
            ///
            /// # Errors
            /// If nothing gives these bytes.
            pub fn from_bytes(bytes: [u8; $bytes]) -> Result<Self, $crate::save::LoadError> {
                Self::from_words($crate::save::bytes::to_words(bytes))
            }
        }

        impl<$($generics)*> $crate::num::Checksum for $type {
            fn checksum(&self) -> u32 {
                $crate::num::digest(self.to_words())
            }
        }
    };
}
pub(super) use saved_as_words;

/// Gives a type `serde` forms, from its `saved` and `load` and the plain struct `$saved` between them.
macro_rules! saved_by_serde {
    ([$($generics:tt)*] $type:ty, $saved:ty) => {
        #[cfg(feature = "serde")]
        impl<$($generics)*> serde::Serialize for $type {
            fn serialize<W: serde::Serializer>(&self, to: W) -> Result<W::Ok, W::Error> {
                self.saved().serialize(to)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de, $($generics)*> serde::Deserialize<'de> for $type {
            fn deserialize<R: serde::Deserializer<'de>>(from: R) -> Result<Self, R::Error> {
                Self::load(&<$saved>::deserialize(from)?).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(super) use saved_by_serde;
