//! A sprite's place on a route.

use core::hash::{Hash, Hasher};

use super::progress::{Phase, Progress};
use super::step::{RawStep, Sweep};
use super::{Mode, Step};
use crate::geom::Angle;
use crate::geom::{Pose, RawPose};
use crate::num::int::{add_repeatedly, clamp};
use crate::num::{Scalar, Shown, describe};
use crate::route::{RawRoute, Route};

/// Set in the hint when the next step needs more than a move, which makes the hint name no piece.
pub(crate) const DETOUR: u32 = 1 << 31;

/// A hint that names no piece, and asks for no detour.
pub(crate) const UNKNOWN_PIECE: u32 = DETOUR - 1;

/// Whether a step tries the quick ways first. They are a third of its code, so `build.rs` may leave them out.
const HAS_SHORTCUTS: bool = !cfg!(compact);

/// Moves along a route at a speed, in units a frame. It is 20 bytes, and is given its route at each call.
///
/// ```
/// use curveride::{Follower, I16F16, Mode, Path, TrackBuf};
///
/// let mut path = Path::<I16F16, 1>::new((0, 0));
/// path.line_to((10, 0))?;
/// let baked: TrackBuf<I16F16, 1> = path.bake()?;
///
/// let mut ship = Follower::new(I16F16::from_num(4), Mode::PingPong);
/// let xs = [(); 6].map(|()| ship.step(&baked).pose.position.pixel().0);
/// assert_eq!(xs, [4, 8, 8, 4, 0, 4]);
/// # Ok::<(), curveride::BakeError>(())
/// ```
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Follower<S> {
    /// The index of the piece that it was last on. It changes no result.
    pub(crate) hint: u32,
    /// The speed, negated while it is returning. It stays a scalar so that `new` can be `const`.
    pub(crate) velocity: S,
    pub(crate) progress: Progress,
}

describe!([S: Scalar] Follower[S], |it| {
    distance: Shown(it.distance()), speed: Shown(it.speed()), mode: it.mode(), delay: Shown::<S>::raw(it.progress.delay),
    laps: it.progress.laps, returning: it.is_returning(), finished: it.is_finished(),
});

impl<S: Scalar> Follower<S> {
    /// A follower at the start. A negative speed backs up without turning round.
    pub const fn new(speed: S, mode: Mode) -> Self {
        Self { hint: UNKNOWN_PIECE, velocity: speed, progress: Progress::new(mode) }
    }

    /// The same follower, waiting where it is until it would have moved by `distance`.
    ///
    /// Delays of 0, 16, 32 and so on send a wave off 16 apart, whatever its speed.
    #[must_use]
    pub fn delayed(self, distance: S) -> Self {
        Self {
            hint: self.hint | DETOUR,
            progress: Progress { delay: distance.to_raw().max(0), ..self.progress },
            ..self
        }
    }

    /// Moves on by one frame, and gives the pose there.
    #[inline(always)]
    pub fn step(&mut self, route: impl Route<Scalar = S>) -> Step<S> {
        if !HAS_SHORTCUTS {
            return self.travel(&route, self.velocity.to_raw()).typed();
        }
        let (from, velocity) = (self.progress.distance, self.velocity.to_raw());
        let to = from.wrapping_add(velocity);
        if let Some(spot) = route.spot(to, &mut self.hint) {
            self.progress.distance = to;
            let pose = route.pose_at(spot).turned(self.progress.phase.unfinished_turn());
            let sweep = Sweep { from, by: velocity, mode: self.progress.mode, hint: self.hint };
            return RawStep::ordinary(pose, sweep).typed();
        }
        self.step_in_full(route).typed()
    }

    /// Steps each of `followers` and stores its pose, until either slice runs out.
    ///
    /// On a GBA this is the fast way: it calls nothing in an ordinary step, so all of it runs as ARM code when your own
    /// function does. Give it a track in fast RAM too, by `TrackBuf::copy_from`. Arrays are a tenth quicker than slices.
    ///
    /// ```
    /// use curveride::{Follower, I16F16, Pose, Track};
    ///
    /// #[inline(never)]
    /// #[cfg_attr(target_arch = "arm", instruction_set(arm::a32), unsafe(link_section = ".iwram.move_wave"))]
    /// fn move_wave(ships: &mut [Follower<I16F16>; 32], track: Track<I16F16>, poses: &mut [Pose<I16F16>; 32]) {
    ///     Follower::step_all(ships, track, poses);
    /// }
    /// ```
    #[inline(always)]
    pub fn step_all(followers: &mut [Self], route: impl Route<Scalar = S>, poses: &mut [Pose<S>]) {
        // No iterator, since `core`'s Thumb code does not inline into ARM code.
        let (mut followers, mut poses) = (followers, poses);
        while let ([follower, other_followers @ ..], [pose, other_poses @ ..]) = (followers, poses)
        {
            *pose = follower.step(&route).pose;
            (followers, poses) = (other_followers, other_poses);
        }
    }

    /// A step that the hint does not lead to. It takes the route by value, so that only this branch has to put it in memory.
    #[cold]
    #[inline(never)]
    fn step_in_full(&mut self, route: impl RawRoute) -> RawStep {
        let (from, by, mode) = (self.progress.distance, self.velocity.to_raw(), self.mode());
        let (mut to, mut hint, length) = (from.wrapping_add(by), self.hint, route.raw_length());
        if mode == Mode::Loop && to >= length && from < length {
            (to, hint) = (to.wrapping_sub(length), hint & DETOUR);
        }
        if hint & DETOUR != 0 || by < 0 || to as u32 >= length as u32 {
            return self.travel(&route, by);
        }
        // Most such steps only go on to a piece further off, or round a loop's seam.
        let pose = route.locate(to, &mut hint).turned(self.progress.phase.unfinished_turn());
        (self.progress.distance, self.hint) = (to, hint);
        RawStep::ordinary(pose, Sweep { from, by, mode, hint })
    }

    /// Moves on as one step at a speed of `distance` would.
    ///
    /// To hand over to another route with no hitch, advance a new follower by the old one's [`leftover`](Step::leftover).
    pub fn advance(&mut self, route: impl Route<Scalar = S>, distance: S) -> Step<S> {
        self.travel(&route, self.oriented(distance)).typed()
    }

    /// Does what `frames` steps would, bit for bit, in a time that does not depend on how many. Gives the last of them,
    /// or with none, the present pose.
    pub fn skip(&mut self, route: impl Route<Scalar = S>, frames: u32) -> Step<S> {
        let Some(before_last) = frames.checked_sub(1) else {
            let sweep =
                Sweep { from: self.progress.distance, by: 0, mode: self.mode(), hint: self.hint };
            let pose = self.raw_pose(&route, &mut { self.hint });
            return RawStep { pose, finished: self.is_finished(), leftover: 0, sweep }.typed();
        };
        if let Some(between) = before_last.checked_sub(1) {
            // The first step is taken alone, since it may bring the follower onto a route that it is new to.
            self.travel(&route, self.raw_velocity());
            let size = u64::from(self.raw_velocity().unsigned_abs()) * u64::from(between);
            let mut rest =
                self.progress.travel_in_bulk(size, self.raw_velocity() < 0, route.raw_length());
            while rest > 0 {
                let part = rest.min(i32::MAX as u64);
                self.travel(&route, part as i32 * self.raw_velocity().signum());
                rest -= part;
            }
        }
        self.travel(&route, self.raw_velocity()).typed()
    }

    /// Goes to where a new follower would be after moving by `distance`, and gives the pose there. Any delay is dropped.
    pub fn seek(&mut self, route: impl Route<Scalar = S>, distance: S) -> Pose<S> {
        *self = Self { hint: self.hint, ..Self::new(self.speed(), self.mode()) };
        let pose = self.advance(route, distance).pose;
        // It has arrived nowhere yet, so its next step may still finish with a leftover.
        if self.is_finished() {
            self.progress.phase = Phase::Outward;
        }
        pose
    }

    /// The pose where it is.
    pub fn pose(&self, route: impl Route<Scalar = S>) -> Pose<S> {
        self.raw_pose(&route, &mut { self.hint }).typed()
    }

    /// How far it is from the route's start.
    #[inline]
    pub fn distance(&self) -> S {
        S::from_raw(self.progress.distance)
    }

    /// Its speed, to 1/65,536. Turning round in [`Mode::PingPong`] does not change it.
    pub fn speed(&self) -> S {
        S::from_raw(self.oriented(self.velocity))
    }

    /// Changes the speed from the next step on.
    pub fn set_speed(&mut self, speed: S) {
        let velocity = self.oriented(speed);
        self.velocity = S::from_raw(velocity);
        self.watch_for_start(velocity);
    }

    /// What it does at the ends.
    pub const fn mode(&self) -> Mode {
        self.progress.mode
    }

    /// Whether some of its [delay](Self::delayed) is left.
    pub const fn is_waiting(&self) -> bool {
        self.progress.delay > 0
    }

    /// Whether its last step was [`finished`](Step::finished).
    pub const fn is_finished(&self) -> bool {
        matches!(self.progress.phase, Phase::Finished)
    }

    /// Whether it is on the way back in [`Mode::PingPong`].
    pub const fn is_returning(&self) -> bool {
        matches!(self.progress.phase, Phase::Returning)
    }

    /// The first piece covers the start, so an ordinary step could back up onto it and not notice that it has finished.
    #[inline(always)]
    fn watch_for_start(&mut self, velocity: i32) {
        if HAS_SHORTCUTS
            && self.hint == 0
            && velocity < 0
            && matches!(self.progress.mode, Mode::Once | Mode::Extend)
        {
            self.hint = UNKNOWN_PIECE;
        }
    }

    /// A speed as a raw velocity, or a velocity as a raw speed.
    pub(crate) fn oriented(&self, rate: S) -> i32 {
        if self.is_returning() { -symmetric(rate) } else { symmetric(rate) }
    }

    #[inline(always)]
    fn raw_velocity(&self) -> i32 {
        symmetric(self.velocity)
    }

    /// Any move along the route's own direction, by every rule.
    fn travel(&mut self, route: &impl RawRoute, amount: i32) -> RawStep {
        let Progress { distance: from, mode, phase, .. } = self.progress;
        let (by, leftover) = self.progress.travel(amount.max(-i32::MAX), route.raw_length());
        if mode == Mode::PingPong && self.progress.phase != phase {
            self.velocity = S::from_raw(-self.raw_velocity());
        }
        let mut hint = self.hint;
        let pose = self.raw_pose(route, &mut hint);
        self.hint = if !HAS_SHORTCUTS || self.progress.is_plain() { hint } else { hint | DETOUR };
        self.watch_for_start(self.velocity.to_raw());
        RawStep {
            pose,
            finished: self.is_finished(),
            leftover,
            sweep: Sweep { from, by, mode, hint },
        }
    }

    #[inline(always)]
    fn raw_pose(&self, route: &impl RawRoute, hint: &mut u32) -> RawPose {
        let Progress { distance, laps, mode, phase, .. } = self.progress;
        *hint &= !DETOUR;
        let mut pose = route.locate(distance, hint);
        if mode == Mode::Extend {
            pose = pose.carried_on(distance.wrapping_sub(clamp(distance, 0, route.raw_length())));
        }
        if laps != 0 {
            pose.position = pose
                .position
                .zip(route.displacement(), |part, lap| add_repeatedly(part, lap, laps));
        }
        if phase == Phase::Returning { pose.turned(Angle::HALF_TURN) } else { pose }
    }

    /// All that decides what it will do.
    fn state(&self) -> (i32, Progress) {
        (self.raw_velocity(), self.progress)
    }
}

/// Raw, and short of the one value that turning round would change.
#[inline(always)]
fn symmetric<S: Scalar>(rate: S) -> i32 {
    rate.to_raw().max(-i32::MAX)
}

impl<S: Scalar> PartialEq for Follower<S> {
    fn eq(&self, other: &Self) -> bool {
        self.state() == other.state()
    }
}

impl<S: Scalar> Eq for Follower<S> {}

impl<S: Scalar> Hash for Follower<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state().hash(hasher);
    }
}
