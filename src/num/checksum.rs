//! One number for a game's state, the same on every machine.

use fixed::types::I16F16;

use super::Kernels;

/// A 32-bit digest that is the same on any byte order, word size and compiler, which [`Hash`](core::hash::Hash) is not.
///
/// Peers compare it to find that they have drifted apart. All motion state has one, and so do numbers, and tuples, arrays,
/// slices and options of what has one. It guards against accidents, not against cheats.
///
/// ```
/// use curveride::{Checksum, Follower, Mode};
///
/// struct Game {
///     score: u32,
///     wave: [Follower<f32>; 8],
/// }
///
/// impl Checksum for Game {
///     fn checksum(&self) -> u32 {
///         (self.score, &self.wave).checksum()
///     }
/// }
///
/// let mut game = Game { score: 0, wave: [Follower::new(2.0, Mode::Loop); 8] };
/// let before = game.checksum();
/// game.wave[3].set_speed(2.5);
/// assert_ne!(game.checksum(), before);
/// ```
pub trait Checksum {
    /// The digest of all that decides what it will do.
    fn checksum(&self) -> u32;
}

/// MurmurHash3 (`x86_32`, seed 0) of the words' little-endian bytes. A change to any one word always changes it.
pub(crate) fn digest(words: impl IntoIterator<Item = u32>) -> u32 {
    let (mut hash, mut bytes) = (0, 0_u32);
    for word in words {
        (hash, bytes) = (absorb(hash, word), bytes.wrapping_add(4));
    }
    avalanche(hash ^ bytes)
}

fn absorb(hash: u32, word: u32) -> u32 {
    let word = word.wrapping_mul(0xcc9e_2d51).rotate_left(15).wrapping_mul(0x1b87_3593);
    (hash ^ word).rotate_left(13).wrapping_mul(5).wrapping_add(0xe654_6b64)
}

fn avalanche(hash: u32) -> u32 {
    let hash = (hash ^ hash >> 16).wrapping_mul(0x85eb_ca6b);
    let hash = (hash ^ hash >> 13).wrapping_mul(0xc2b2_ae35);
    hash ^ hash >> 16
}

macro_rules! checksum_of_words {
    ($($($type:ty),+: |$it:ident| $words:expr;)*) => {$($(
        impl Checksum for $type {
            #[allow(clippy::unnecessary_cast, reason = "one body serves every width")]
            fn checksum(&self) -> u32 {
                let $it = *self;
                digest($words)
            }
        }
    )+)*};
}

checksum_of_words! {
    bool, u8, i8, u16, i16, u32, i32: |it| [it as u32];
    u64, i64, usize, isize: |it| [it as u32, (it as u64 >> 32) as u32];
    f32, I16F16: |it| [it.to_word() as u32];
}

impl<T: Checksum + ?Sized> Checksum for &T {
    fn checksum(&self) -> u32 {
        T::checksum(self)
    }
}

impl<T: Checksum> Checksum for [T] {
    fn checksum(&self) -> u32 {
        digest(self.iter().map(T::checksum))
    }
}

impl<T: Checksum, const N: usize> Checksum for [T; N] {
    fn checksum(&self) -> u32 {
        self.as_slice().checksum()
    }
}

impl<T: Checksum> Checksum for Option<T> {
    fn checksum(&self) -> u32 {
        self.as_slice().checksum()
    }
}

macro_rules! checksum_of_tuples {
    ($only:ident) => {};
    ($first:ident $($rest:ident)+) => {
        impl<$first: Checksum, $($rest: Checksum),+> Checksum for ($first, $($rest),+) {
            #[allow(non_snake_case, reason = "each part is named after its type")]
            fn checksum(&self) -> u32 {
                let ($first, $($rest),+) = self;
                digest([$first.checksum(), $($rest.checksum()),+])
            }
        }
        checksum_of_tuples!($($rest)+);
    };
}

checksum_of_tuples!(A B C D E F G H);
