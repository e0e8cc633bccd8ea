//! Many sprites in file, for the cost of one.

mod slot;

pub use slot::PixelPose;
use slot::{Slot, store_poses};

use super::step::Sweep;
use super::{Follower, MotionError, OnRoute, Step};
use crate::num::int::div_rem_narrow;
use crate::num::{NoOverflow, Scalar, describe};
use crate::route::Route;

const MAX_SPRITES: usize = 128;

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
/// Only the leader steps. The others take its past poses from a ring of `RING` slots of 8 bytes, which must be at least the
/// count times the spacing. Each sprite is on the very pixel of a follower of its own, launched that many frames later.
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
    ring: [Slot; RING],
}

describe!([R: Route, const RING: usize] Wave[R, RING], |it| { count: it.count, spacing: it.spacing, state: it.state });

impl<R: Route, const RING: usize> Wave<R, RING> {
    /// A wave of `count` sprites, `spacing` frames apart, of which `leader` is number 0. Their speed never changes.
    ///
    /// # Errors
    /// If the count is not from 1 to 128, the spacing is 0, or the ring is too small.
    pub fn new(leader: OnRoute<R>, count: usize, spacing: usize) -> Result<Self, MotionError> {
        Self::check(count, spacing)?;
        let (state, first) = Self::start(&leader);
        let (launched, row, column, finished_for) = (1, 0, 0, leader.is_finished().into());
        Ok(Self {
            count,
            spacing,
            launched,
            row,
            column,
            finished_for,
            state,
            leader,
            ring: [first; RING],
        })
    }

    /// The state on frame 0, and the leader's slot.
    fn start(leader: &OnRoute<R>) -> (WaveState<R::Scalar>, Slot) {
        let state = WaveState { leader: leader.follower(), frame: 0, removed: [0; 4] };
        (state, Slot::at_rest(leader.pose()))
    }

    /// Becomes what [`new`](Self::new) would give, in place. That is much quicker, since the ring is neither cleared nor moved.
    ///
    /// # Errors
    /// As [`new`](Self::new). The wave is then as it was.
    pub fn launch(
        &mut self,
        leader: OnRoute<R>,
        count: usize,
        spacing: usize,
    ) -> Result<(), MotionError> {
        Self::check(count, spacing)?;
        let (state, first) = Self::start(&leader);
        (self.count, self.spacing, self.state) = (count, spacing, state);
        (self.launched, self.row, self.column) = (1, 0, 0);
        (self.finished_for, self.leader) = (leader.is_finished().into(), leader);
        if let Some(slot) = self.ring.first_mut() {
            *slot = first;
        }
        Ok(())
    }

    fn check(count: usize, spacing: usize) -> Result<(), MotionError> {
        match count.saturating_mul(spacing) {
            _ if !(1..=MAX_SPRITES).contains(&count) => Err(MotionError::SpriteCount),
            0 => Err(MotionError::NoSpacing),
            needed if needed > RING => Err(MotionError::RingTooSmall { needed }),
            _ => Ok(()),
        }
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
        self.record(&step);
    }

    /// Stores each sprite's pose by its number, or `None` for one that is not launched yet or has been removed.
    ///
    /// It calls nothing, so on a GBA it runs as ARM code when your own function does.
    #[inline(always)]
    pub fn poses(&self, poses: &mut [Option<PixelPose>]) {
        let Some(row) = self.ring.get(self.row..self.row.plus(self.count)) else { return };
        let Some((later, first)) = row.split_at_checked(self.column) else { return };
        store_poses(later, store_poses(first, poses));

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

    /// The markers that the last step took its sprites past, each as the sprite's number and the marker's index, by the
    /// rules of [`Step::markers`]. A sprite that was removed passes none.
    ///
    /// ```
    /// use curveride::{Follower, Mode, Path, TrackBuf, Wave};
    ///
    /// let mut path = Path::<f32, 1>::new((0, 0));
    /// path.line_to((100, 0))?;
    /// let run: TrackBuf<f32, 1> = path.bake()?;
    ///
    /// let mut wave = Wave::<_, 20>::new(Follower::new(2.0, Mode::Once).on(&run), 4, 5)?;
    /// (0..15).for_each(|_| wave.step());
    /// assert!(wave.markers(&[10.0, 30.0]).eq([(0, 1), (2, 0)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn markers<'a>(
        &'a self,
        distances: &'a [R::Scalar],
    ) -> impl Iterator<Item = (usize, usize)> + use<'a, R, RING> {
        let mut next = 0;
        let sprites_near = core::iter::from_fn(move || {
            let number = self.first_near(next, distances)?;
            next = number.plus(1);
            Some(number)
        });
        sprites_near.filter(|&number| self.is_alive(number)).flat_map(move |number| {
            let passed = self.last_move(number).markers(self.route(), distances);
            passed.map(move |marker| (number, marker))
        })
    }

    /// The first sprite from this number on whose last step may have passed one of the markers.
    #[inline]
    fn first_near(&self, from: usize, distances: &[R::Scalar]) -> Option<usize> {
        let (map, speed) = (self.route().marker_map(), self.state.leader.raw_velocity());
        let row = self.ring.get(self.row..self.row.plus(self.count))?;
        // The leader is at `column`, and the others follow it round the row.
        let (later, first) = row.split_at_checked(self.column)?;
        let is_near = |slot: &Slot| slot.is_near_any(speed.wrapping_abs(), &map, distances);
        let in_first = first.get(from..).and_then(|slots| slots.iter().position(is_near));
        let number = in_first.map(|index| from.plus(index)).or_else(|| {
            let from = from.max(first.len());
            Some(from.plus(later.get(from.minus(first.len())..)?.iter().position(is_near)?))
        });
        number.filter(|&number| number < self.launched)
    }

    /// The last move of a sprite that has made one.
    #[inline(never)]
    fn last_move(&self, number: usize) -> Sweep {
        let (mut follower, length) = (self.state.leader, self.route().raw_length());
        follower.fast_forward(self.steps_of(number).saturating_sub(1), length);
        follower.make_move(follower.raw_velocity(), length).0
    }

    /// How many steps a sprite that is launched has taken.
    fn steps_of(&self, number: usize) -> u32 {
        self.state.frame.saturating_sub(number.times(self.spacing) as u32)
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

    /// A follower in a sprite's place, if it has been launched: for its exact pose, or to fly on alone.
    pub fn follower(&self, number: usize) -> Option<Follower<R::Scalar>> {
        (number < self.launched).then(|| {
            let mut follower = self.state.leader;
            follower.skip(self.leader.route(), self.steps_of(number));
            follower
        })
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
        self.record(&step);
        (frame..state.frame).for_each(|_| self.step());
    }

    #[inline(always)]
    fn record(&mut self, step: &Step<R::Scalar>) {
        self.finished_for = if step.finished { self.finished_for.saturating_add(1) } else { 0 };
        if let Some(slot) = self.ring.get_mut(self.row.plus(self.column)) {
            *slot = Slot::new(step, self.leader.raw_distance());
        }
    }
}

/// A sprite's bit in its word.
fn bit(number: usize) -> u32 {
    1_u32.mul_pow2(number as u32 % 32)
}
