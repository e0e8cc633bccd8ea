//! A stage's checksum and saved forms: a word for the frame, and ten for each slot. The C header writes the same.

use super::LoadError;
use super::bytes::{to_bytes, to_words};
use crate::geom::{Angle, Point, RawPose};
use crate::motion::Dive;
use crate::num::{Checksum, digest};
use crate::stage::course::{Course, Orientation};
use crate::stage::state::{Doing, Identity, ShipState, State};

type Words = [u32; 10];

// The flags, in the second byte of a slot's first word.
const TWIN: u32 = 0x100;
const FLIPS: [u32; 2] = [0x200, 0x400];
const TAKEN_UP: u32 = 0x800;

fn halves(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

fn flag(bit: u32, is_set: bool) -> u32 {
    if is_set { bit } else { 0 }
}

impl ShipState {
    /// | word | low half | high half |
    /// |---|---|---|
    /// | 0 | what it is doing, from 0 in the order of [`Doing`]; the flags | its rank |
    /// | 1 | the flight that launched it | its heading; or flying, 1 more than the flight before, or 0 |
    /// | 2 to 5, on a course | the flight and the turn; the frame that it began; the anchor | |
    /// | 2 to 5, drifting | the velocity; the position | |
    /// | 2 to 9, diving | the dive's own saved form; the target | |
    fn to_words(self) -> Words {
        let on = |course: Course| {
            let Course { began, anchor, orientation: Orientation { flips, turn }, flight, .. } =
                course;
            let flags = flag(FLIPS[0], flips[0])
                | flag(FLIPS[1], flips[1])
                | flag(TAKEN_UP, course.is_taken_up);
            (
                flags,
                [
                    halves(flight, turn.to_bits()),
                    began,
                    anchor.x as u32,
                    anchor.y as u32,
                    0,
                    0,
                    0,
                    0,
                ],
            )
        };
        let (number, extra, (flags, [a, b, c, d, e, f, g, h])) = match self.doing {
            Doing::Nothing => return [0; 10],
            Doing::Waiting(course) => (1, 0, on(course)),
            Doing::Flying(course) => {
                (2, course.before.map_or(0, |it| it.wrapping_add(1)), on(course))
            }
            Doing::TakingUp(course, heading) => (3, heading.to_bits(), on(course)),
            Doing::Drifting(RawPose { position, heading }, velocity) => {
                let words = [velocity.x, velocity.y, position.x, position.y, 0, 0, 0, 0];
                (4, heading.to_bits(), (0, words.map(i32::cast_unsigned)))
            }
            Doing::Diving(dive, target) => {
                let [a, b, c, d, e, f] = to_words(dive.to_bytes());
                (5, 0, (0, [a, b, c, d, e, f, target.x as u32, target.y as u32]))
            }
        };
        let Identity { flight, rank, is_twin } = self.identity;
        [
            halves(number, rank) | flags | flag(TWIN, is_twin),
            halves(flight, extra),
            a,
            b,
            c,
            d,
            e,
            f,
            g,
            h,
        ]
    }

    fn from_words(words: Words) -> Result<Self, LoadError> {
        let [head, second, a, b, c, d, e, f, g, h] = words;
        let (extra, point) =
            ((second >> 16) as u16, |x: u32, y: u32| Point::new(x as i32, y as i32));
        let course = Course {
            began: b,
            anchor: point(c, d),
            orientation: Orientation {
                flips: FLIPS.map(|bit| head & bit != 0),
                turn: Angle::from_bits((a >> 16) as u16),
            },
            flight: a as u16,
            before: None,
            is_taken_up: head & TAKEN_UP != 0,
        };
        let heading = Angle::from_bits(extra);
        let doing = match head as u8 {
            1 => Doing::Waiting(course),
            2 => Doing::Flying(Course { before: extra.checked_sub(1), ..course }),
            3 => Doing::TakingUp(course, heading),
            4 => Doing::Drifting(RawPose { position: point(c, d), heading }, point(a, b)),
            5 => Doing::Diving(Dive::from_bytes(to_bytes([a, b, c, d, e, f]))?, point(g, h)),
            _ => Doing::Nothing,
        };
        let identity = Identity {
            flight: second as u16,
            rank: (head >> 16) as u16,
            is_twin: head & TWIN != 0,
        };
        let ship = Self { identity, doing };
        // Any bit that has no meaning shows as a difference.
        if ship.to_words() == words { Ok(ship) } else { Err(LoadError::Impossible) }
    }
}

impl<const N: usize> State<N> {
    /// The length of its saved form.
    pub const BYTES: usize = 4 + size_of::<Words>() * N;

    fn words(&self) -> impl Iterator<Item = u32> {
        core::iter::once(self.next_frame).chain(self.ships.iter().flat_map(|ship| ship.to_words()))
    }

    /// It in a fixed little-endian form, the same in both scalars and in C. Every later release loads it.
    ///
    /// ```
    /// use curveride::stage::{Player, Stage, State};
    ///
    /// let state = Player::<f32, (), (), 8>::new(Stage::new(&[])).state();
    /// let bytes: [u8; State::<8>::BYTES] = state.to_bytes();
    /// assert_eq!(State::from_bytes(&bytes), Ok(state));
    /// ```
    pub fn to_bytes<const BYTES: usize>(&self) -> [u8; BYTES] {
        const { assert!(BYTES == Self::BYTES, "the array's length must be `State::<N>::BYTES`") };
        let mut bytes = [0; BYTES];
        for (chunk, word) in bytes.as_chunks_mut().0.iter_mut().zip(self.words()) {
            *chunk = word.to_le_bytes();
        }
        bytes
    }

    /// What [`to_bytes`](Self::to_bytes) saved. A pool of another size will do, if it has every ship's number.
    ///
    /// # Errors
    /// If no state gives these bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let (frame, rest) = bytes.split_first_chunk().ok_or(LoadError::Impossible)?;
        let (ships, []) = rest.as_chunks::<{ size_of::<Words>() }>() else {
            return Err(LoadError::Impossible);
        };
        Self::load(u32::from_le_bytes(*frame), ships.iter().map(|&bytes| to_words(bytes)))
    }

    fn load(next_frame: u32, saved: impl Iterator<Item = Words>) -> Result<Self, LoadError> {
        let mut state = Self { next_frame, ships: [ShipState::FREE; N] };
        for (number, words) in saved.enumerate().filter(|(_, words)| *words != [0; 10]) {
            *state.ships.get_mut(number).ok_or(LoadError::Impossible)? =
                ShipState::from_words(words)?;
        }
        Ok(state)
    }
}

impl<const N: usize> Checksum for State<N> {
    fn checksum(&self) -> u32 {
        digest(self.words())
    }
}

#[cfg(feature = "serde")]
mod form {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{State, Words};
    use crate::save::vector::{Listed, UpTo};

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "State")]
    struct Saved<List> {
        steps: u32,
        slots: List,
    }

    impl<const N: usize> Serialize for State<N> {
        fn serialize<W: Serializer>(&self, to: W) -> Result<W::Ok, W::Error> {
            let slots = Listed(self.ships.iter().map(|ship| ship.to_words()));
            Saved { steps: self.next_frame, slots }.serialize(to)
        }
    }

    impl<'de, const N: usize> Deserialize<'de> for State<N> {
        fn deserialize<R: Deserializer<'de>>(from: R) -> Result<Self, R::Error> {
            let Saved { steps, slots } = Saved::<UpTo<Words, N>>::deserialize(from)?;
            Self::load(steps, slots.iter().copied()).map_err(Error::custom)
        }
    }
}
