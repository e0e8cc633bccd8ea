//! Many sprites in file, for the cost of one.

use super::{Follower, MotionError, OnRoute};
use crate::geom::Angle;
use crate::num::int::{clamp, div_rem_narrow};
use crate::num::{NoOverflow, Scalar, describe};
use crate::route::Route;

const MAX_SPRITES: usize = 128;

/// The largest coordinate in a ring.
const MAX_PIXEL: i32 = 2_047;

/// A sprite of a [`Wave`], ready to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PixelPose {
    /// The nearest pixel's column, held to ±2,047.
    pub x: i16,
    /// The nearest pixel's row, held to ±2,047.
    pub y: i16,
    /// The nearest of 256 directions.
    pub heading: Angle,
}

/// A [`PixelPose`] in one word, from the highest bit: x in 12 bits, y in 12, the heading in 8.
#[derive(Clone, Copy)]
struct Packed(i32);

impl Packed {
    #[inline(always)]
    fn new((x, y): (i32, i32), heading: Angle) -> Self {
        let [x, y] = [clamp(x, -MAX_PIXEL, MAX_PIXEL), clamp(y, -MAX_PIXEL, MAX_PIXEL)];
        Self(x << 20 | (y & 0xfff) << 8 | heading.sector(256) as i32)
    }

    #[inline(always)]
    const fn unpack(self) -> PixelPose {
        let (x, y, heading) = (self.0 >> 20, self.0 << 12 >> 20, self.0 << 8);
        PixelPose { x: x as i16, y: y as i16, heading: Angle::from_bits(heading as u16) }
    }
}

/// All that a [`Wave`] needs rolled back or saved: its leader as launched, its frame count, and who has been shot down.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "S: Scalar")
)]
pub struct WaveState<S: Scalar> {
    pub(crate) leader: Follower<S>,
    pub(crate) frame: u32,
    /// A bit for each sprite, lowest first.
    pub(crate) removed: [u32; MAX_SPRITES / 32],
}

describe!([S: Scalar] WaveState[S], |it| { leader: it.leader, frame: it.frame, removed: it.removed });

/// Up to 128 sprites in file on one route, a set number of frames apart: the cheapest way to move a crowd.
///
/// Only the leader steps. The others take its past poses from a ring of `RING` words, which must be at least the count times
/// the spacing. Each sprite is on the very pixel of a follower of its own, launched that many frames later.
///
/// ```
/// use curveride::{Follower, Mode, Path, TrackBuf, Wave};
///
/// let mut path = Path::<f32, 1>::new((0, 0));
/// path.line_to((100, 0))?;
/// let run: TrackBuf<f32, 1> = path.bake()?;
///
/// // 4 ships, 5 frames apart.
/// let mut wave = Wave::<_, 20>::new(Follower::new(2.0, Mode::Once).on(&run), 4, 5)?;
/// let mut ships = [None; 4];
/// wave.remove(1); // shot down
/// for _ in 0..12 {
///     wave.step();
///     wave.poses(&mut ships);
/// }
/// assert_eq!(ships.map(|ship| ship.map(|it| it.x)), [Some(24), None, Some(4), None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[repr(C)] // The ring comes last, so that Thumb code reaches the other fields in one instruction.
pub struct Wave<R: Route, const RING: usize> {
    count: usize,
    spacing: usize,
    /// How many sprites have been launched.
    launched: usize,
    /// The ring has a row of `count` poses for each of `spacing` frames, so the sprites of one frame lie side by side. This
    /// is where the present row starts, and where in it the leader is. The others follow, round to the row's start.
    row: usize,
    column: usize,
    /// For how many frames the leader has been finished.
    finished_for: usize,
    leader: OnRoute<R>,
    state: WaveState<R::Scalar>,
    ring: [Packed; RING],
}

describe!([R: Route, const RING: usize] Wave[R, RING], |it| { count: it.count, spacing: it.spacing, state: it.state });

impl<R: Route, const RING: usize> Wave<R, RING> {
    /// A wave of `count` sprites, `spacing` frames apart, of which `leader` is number 0. Their speed never changes.
    ///
    /// # Errors
    /// If the count is not from 1 to 128, the spacing is 0, or the ring is too small.
    pub fn new(leader: OnRoute<R>, count: usize, spacing: usize) -> Result<Self, MotionError> {
        match count.saturating_mul(spacing) {
            _ if !(1..=MAX_SPRITES).contains(&count) => return Err(MotionError::SpriteCount),
            0 => return Err(MotionError::NoSpacing),
            needed if needed > RING => return Err(MotionError::RingTooSmall { needed }),
            _ => {}
        }
        let state = WaveState { leader: leader.follower(), frame: 0, removed: [0; 4] };
        let ring = [Packed(0); RING];
        let mut wave = Self {
            count,
            spacing,
            launched: 0,
            row: 0,
            column: 0,
            finished_for: 0,
            state,
            leader,
            ring,
        };
        wave.restore(state);
        Ok(wave)
    }

    /// Moves every sprite on by one frame. After 2³² frames, two years at 60 a second, it stands still.
    #[inline(always)]
    pub fn step(&mut self) {
        let Some(frame) = self.state.frame.checked_add(1) else { return };
        (self.state.frame, self.row) = (frame, self.row.plus(self.count));
        if self.row == self.count.times(self.spacing) {
            self.row = 0;
            self.column = if self.column == 0 { self.count } else { self.column }.minus(1);
            self.launched = self.launched.plus(1).min(self.count);
        }
        let step = self.leader.step();
        self.record(Packed::new(step.pose.position.pixel(), step.pose.heading), step.finished);
    }

    /// Stores each sprite's pose by its number, or `None` for one that is not launched yet or has been removed.
    ///
    /// It calls nothing, so on a GBA it runs as ARM code when your own function does.
    #[inline(always)]
    pub fn poses(&self, poses: &mut [Option<PixelPose>]) {
        let Some(row) = self.ring.get(self.row..self.row.plus(self.count)) else { return };
        let Some((later, first)) = row.split_at_checked(self.column) else { return };
        unpack_all(later, unpack_all(first, poses));

        let mut number = self.launched;
        while number < poses.len() {
            (poses[number], number) = (None, number.plus(1));
        }
        let (mut words, mut first) = (self.state.removed.as_slice(), 0);
        while let [word, later @ ..] = words {
            let (mut bits, mut number) = (*word, first);
            while bits != 0 && number < poses.len() {
                if bits % 2 != 0 {
                    poses[number] = None;
                }
                (bits, number) = (bits / 2, number.plus(1));
            }
            (words, first) = (later, first.plus(32));
        }
    }

    /// Takes a sprite out for good, as when it is shot down. The others fly on as they were.
    pub fn remove(&mut self, number: usize) {
        if number < self.count
            && let Some(word) = self.state.removed.get_mut(number / 32)
        {
            *word |= bit(number);
        }
    }

    /// Whether the wave has this sprite, launched or not, and it has not been removed.
    pub fn is_alive(&self, number: usize) -> bool {
        number < self.count
            && self.state.removed.get(number / 32).is_some_and(|word| word & bit(number) == 0)
    }

    /// Whether a follower in this sprite's place would be [finished](Follower::is_finished). It still has a pose.
    pub fn is_finished(&self, number: usize) -> bool {
        number < self.launched && self.finished_for > number.times(self.spacing)
    }

    /// Whether every sprite has finished or been removed.
    pub fn is_over(&self) -> bool {
        (0..self.count).rev().all(|number| self.is_finished(number) || !self.is_alive(number))
    }

    /// A follower in a sprite's place, if it has been launched: for its exact pose and its events, or to fly on alone.
    pub fn follower(&self, number: usize) -> Option<Follower<R::Scalar>> {
        let behind = (number < self.launched).then(|| number.times(self.spacing))?;
        let mut follower = self.state.leader;
        follower.skip(self.leader.route(), self.state.frame.saturating_sub(behind as u32));
        Some(follower)
    }

    /// Its route.
    pub const fn route(&self) -> &R {
        self.leader.route()
    }

    /// How many steps it has taken. Sprite `n` does on frame `f + n * spacing` what the leader did on frame `f`.
    pub const fn frame(&self) -> u32 {
        self.state.frame
    }

    /// What to keep for a rollback or a save.
    pub const fn state(&self) -> WaveState<R::Scalar> {
        self.state
    }

    /// Goes to a saved state, and refills the ring. That takes at most as many steps as the count times the spacing.
    ///
    /// The route, the count and the spacing are not in the state. They stay as they were given to [`new`](Self::new).
    pub fn restore(&mut self, state: WaveState<R::Scalar>) {
        // The replay starts where the last sprite was launched, rounded down to the first row.
        let (spacings, _) = div_rem_narrow(state.frame, self.spacing as u32);
        let skipped = spacings.saturating_sub(self.count.minus(1) as u32);
        let frame = skipped.times(self.spacing as u32);
        let step = self.leader.with(|leader, route| {
            *leader = state.leader;
            leader.skip(route, frame)
        });
        self.state = WaveState { frame, ..state };
        (self.row, self.column, self.launched, self.finished_for) = (0, 0, 1, 0);
        self.record(Packed::new(step.pose.position.pixel(), step.pose.heading), step.finished);
        (frame..state.frame).for_each(|_| self.step());
    }

    #[inline(always)]
    fn record(&mut self, pose: Packed, is_finished: bool) {
        self.finished_for = if is_finished { self.finished_for.saturating_add(1) } else { 0 };
        if let Some(slot) = self.ring.get_mut(self.row.plus(self.column)) {
            *slot = pose;
        }
    }
}

/// A sprite's bit in its word.
fn bit(number: usize) -> u32 {
    1_u32.mul_pow2(number as u32 % 32)
}

/// Unpacks until either slice runs out, and gives what is left of `poses`.
#[inline(always)]
fn unpack_all<'a>(
    packed: &[Packed],
    poses: &'a mut [Option<PixelPose>],
) -> &'a mut [Option<PixelPose>] {
    // With equal lengths the loops need one counter.
    let count = if packed.len() < poses.len() { packed.len() } else { poses.len() };
    let (Some((mut packed, _)), Some((mut poses, left))) =
        (packed.split_at_checked(count), poses.split_at_mut_checked(count))
    else {
        return &mut [];
    };
    // Four at a time saves a fifth of the cycles. No iterator, since `core`'s Thumb code does not inline into ARM code.
    loop {
        match (packed, poses) {
            ([a, b, c, d, rest @ ..], [first, second, third, fourth, others @ ..]) => {
                *first = Some(a.unpack());
                *second = Some(b.unpack());
                *third = Some(c.unpack());
                *fourth = Some(d.unpack());
                (packed, poses) = (rest, others);
            }
            (_, few) => break poses = few,
        }
    }
    while let ([word, rest @ ..], [pose, others @ ..]) = (packed, poses) {
        (*pose, packed, poses) = (Some(word.unpack()), rest, others);
    }
    left
}
