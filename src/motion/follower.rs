//! A sprite's place on a route.

use core::hash::{Hash, Hasher};

use super::ends::{self, AtEnd};
use super::progress::Progress;
use super::quick::Hint;
use super::step::{RawStep, Sweep};
use super::{Mode, Step};
use crate::geom::{Pose, RawPose};
use crate::num::int::add_repeatedly;
use crate::num::{Decimal, NoOverflow, RAW_ONE, Scalar, describe};
use crate::route::{Cursor, RawRoute, Route};

/// Moves along a route at a speed, in units a frame. It is 20 bytes, and is given its route at each call. [`on`](Self::on)
/// binds the two, which makes a step quicker.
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
    pub(super) hint: Hint,
    /// The speed, negated while it is returning. It stays a scalar so that `new` can be `const`.
    pub(super) velocity: S,
    pub(super) progress: Progress,
}

describe!([S: Scalar] Follower[S], |it| {
    distance: Decimal(it.distance()), speed: Decimal(it.speed()), mode: it.mode(), delay: Decimal::<S>::raw(it.progress.delay),
    laps: it.progress.laps, returning: it.is_returning(), finished: it.is_finished(),
});

impl<S: Scalar> Follower<S> {
    /// A follower at the start. A negative speed backs up without turning round.
    pub const fn new(speed: S, mode: Mode) -> Self {
        Self { hint: Hint::plain(Cursor::UNKNOWN), velocity: speed, progress: Progress::new(mode) }
    }

    /// The same follower, waiting where it is until it would have moved by `distance`.
    ///
    /// Delays of 0, 16, 32 and so on send a wave off 16 apart, whatever its speed. Movement either way spends a delay.
    #[must_use]
    pub fn delayed(self, distance: S) -> Self {
        self.delayed_raw(distance.to_raw())
    }

    /// [`delayed`](Self::delayed) by a whole number, for a `const` or a `static`.
    #[must_use]
    pub const fn delayed_int(self, distance: i32) -> Self {
        self.delayed_raw(distance.saturating_mul(RAW_ONE))
    }

    const fn delayed_raw(mut self, distance: i32) -> Self {
        self.progress.delay = if distance > 0 { distance } else { 0 };
        Self { hint: self.hint.paused(), ..self }
    }

    /// Moves on by one frame, and gives the pose there.
    #[inline(always)]
    pub fn step(&mut self, route: impl Route<Scalar = S>) -> Step<S> {
        // The shortcuts are a third of a step's code, so the `compact` feature leaves them out.
        if cfg!(compact) {
            self.travel(&route, self.velocity.to_raw()).typed()
        } else {
            self.step_by_shortcuts(route)
        }
    }

    /// Steps each of `followers` and stores its pose, until either slice runs out.
    ///
    /// It calls nothing in an ordinary step, so all of it runs as ARM code when your own
    /// function does. Give it a track in fast RAM too, by `TrackBuf::copy_from`.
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
        let count = if followers.len() < poses.len() { followers.len() } else { poses.len() };
        let mut index = 0;
        while index < count {
            poses[index] = followers[index].step(&route).pose;
            index += 1;
        }
    }

    /// Takes a step toward the distance `goal`, either way, and stops exactly on it. That step is [`finished`](Step::finished).
    ///
    /// It goes at the size of its speed, spends any delay first, and backs up without turning round. A goal beyond the
    /// ends goes through [`Route::wrap`]. In [`Mode::Loop`] on a closed route, it takes the shorter way. The follower itself
    /// finishes only in a mode that can.
    ///
    /// ```
    /// use curveride::{Follower, Mode, Path, Route, Spline, SplineKind, TrackBuf};
    ///
    /// let floors = Spline::new(SplineKind::Polyline, &[(0, 0), (0, 10), (0, 20)]);
    /// let shaft: TrackBuf<f32, 2> = Path::<f32, 2>::from_segments(floors)?.bake()?;
    ///
    /// let (mut lift, floor) = (Follower::new(4.0, Mode::Once), shaft.waypoint(1).unwrap());
    /// let ys = [(); 4].map(|()| lift.step_to(&shaft, floor).pose.position.y);
    /// assert_eq!(ys, [4.0, 8.0, 10.0, 10.0]);
    /// # Ok::<(), curveride::BakeError>(())
    /// ```
    pub fn step_to(&mut self, route: impl Route<Scalar = S>, goal: S) -> Step<S> {
        let (goal, mode) = (goal.to_raw(), self.mode());
        let goes_round = mode == Mode::Loop && route.is_ring();
        let goal =
            if goal == route.raw_length() && !goes_round { goal } else { route.raw_wrap(goal) };
        // With no finish to show that it arrived on an end, it is taken to have.
        let was_at_rest = self.is_finished() || !(goes_round || mode.can_finish());
        let from = match self.progress.distance {
            anywhere if mode.at_end() == AtEnd::CarryOn => anywhere,
            distance => distance.min(route.raw_length()),
        };
        let (gap, is_backward) = match route.raw_delta(from, goal) {
            delta if goes_round => (delta.unsigned_abs(), delta < 0),
            _ => (goal.abs_diff(from), goal < from),
        };
        let size = self.progress.spend_delay(self.raw_velocity().unsigned_abs());
        let finished = size >= gap && !self.is_waiting();
        let moved = size.min(gap) as i32;
        let by = if is_backward { moved.negated() } else { moved };
        // No way but the one round a seam meets an end.
        let sweep_mode = if goes_round { Mode::Loop } else { Mode::Extend };
        self.progress.distance = if goes_round {
            ends::Travel::along(mode, route.raw_length(), from, by).arrive().at as i32
        } else {
            from.plus(by)
        };
        self.progress.set_finished(finished && mode.can_finish());
        let leftover = if finished && gap != 0 { size.minus(gap) as i32 } else { 0 };
        let pose = self.settle(&route);
        let sweep =
            Sweep { was_at_rest, cursor: self.hint.cursor(), ..Sweep::new(from, by, sweep_mode) };
        RawStep { pose, finished, leftover, sweep }.typed()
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
            let sweep = Sweep::new(self.progress.distance, 0, self.mode());
            let pose = self.raw_pose(&route, &mut self.hint.cursor());
            return RawStep { pose, finished: self.is_finished(), leftover: 0, sweep }.typed();
        };
        self.fast_forward(before_last, route.raw_length());
        self.travel(&route, self.raw_velocity()).typed()
    }

    /// Does to its progress what `frames` steps along a route of this length would. A plain step must follow.
    pub(super) fn fast_forward(&mut self, frames: u32, length: i32) {
        let size = self.raw_velocity().unsigned_abs();
        let Some(later) = self.progress.wait_in_bulk(frames, size).checked_sub(1) else { return };
        // The first move is made alone, since it may bring the follower onto a route that it is new to.
        self.make_move(self.raw_velocity(), length);
        let size = u64::from(size) * u64::from(later);
        let mut rest = self.progress.travel_in_bulk(size, self.raw_velocity() < 0, length);
        while rest > 0 {
            let part = rest.min(i32::MAX as u64);
            self.make_move(part as i32 * self.raw_velocity().signum(), length);
            rest -= part;
        }
    }

    /// Goes to where a new follower would be after moving by `distance`, and gives the pose there. Any delay is dropped.
    pub fn seek(&mut self, route: impl Route<Scalar = S>, distance: S) -> Pose<S> {
        *self = Self { hint: self.hint, ..Self::new(self.speed(), self.mode()) };
        let pose = self.advance(route, distance).pose;
        // It has arrived nowhere yet, so its next step may still finish with a leftover.
        self.progress.set_finished(false);
        pose
    }

    /// The pose where it is.
    pub fn pose(&self, route: impl Route<Scalar = S>) -> Pose<S> {
        self.raw_pose(&route, &mut self.hint.cursor()).typed()
    }

    /// How far it is from the route's start.
    #[inline]
    pub fn distance(&self) -> S {
        S::from_raw(self.progress.distance)
    }

    /// Puts it at a distance, and keeps its delay, its laps and the way that it faces. It is then not finished.
    ///
    /// With [`Route::span_at`] and [`Route::distance_at`], this carries a sprite over to a path that was edited and baked again.
    pub fn set_distance(&mut self, distance: S) {
        self.change(|progress| progress.distance = distance.to_raw());
    }

    /// Its speed, to 1/65,536. Turning round does not change it.
    pub fn speed(&self) -> S {
        S::from_raw(self.oriented(self.velocity))
    }

    /// Changes the speed from the next step on.
    pub fn set_speed(&mut self, speed: S) {
        self.velocity = S::from_raw(self.oriented(speed));
        self.update_wariness();
    }

    /// What it does at the ends.
    pub const fn mode(&self) -> Mode {
        self.progress.mode
    }

    /// Changes what it does at the ends, and keeps the way that it faces. If that is another mode, it is then not finished.
    ///
    /// Only [`Mode::Extend`] can be beyond the route and only [`Mode::Repeat`] on a later lap, so leaving those may be a jump.
    pub fn set_mode(&mut self, mode: Mode) {
        if mode != self.mode() {
            self.change(|progress| progress.mode = mode);
        }
    }

    /// Turns it round on the spot, to face and go the other way, in any mode. It is then not finished.
    pub fn turn_round(&mut self) {
        self.velocity = S::from_raw(self.raw_velocity().negated());
        self.change(Progress::turn_round);
    }

    /// Whether some of its [delay](Self::delayed) is left.
    pub const fn is_waiting(&self) -> bool {
        self.progress.delay > 0
    }

    /// Whether its last step was [`finished`](Step::finished).
    pub const fn is_finished(&self) -> bool {
        self.progress.is_finished()
    }

    /// Whether it faces the route's start: on the way back in [`Mode::PingPong`], or after [`turn_round`](Self::turn_round).
    pub const fn is_returning(&self) -> bool {
        self.progress.is_returning()
    }

    /// The follower that has this raw speed and progress.
    pub(crate) fn from_state(speed: i32, progress: Progress) -> Self {
        let velocity = if progress.is_returning() { speed.negated() } else { speed };
        Self {
            hint: Hint::plain(Cursor::UNKNOWN).paused(),
            velocity: S::from_raw(velocity),
            progress,
        }
    }

    /// Its raw speed and its progress: all that decides what it will do.
    pub(crate) fn state(&self) -> (i32, Progress) {
        (self.oriented(self.velocity), self.progress)
    }

    /// Makes a change from outside a step.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Progress)) {
        change(&mut self.progress);
        self.progress.fit_to_mode();
        self.hint = self.hint.paused();
    }

    /// A speed as a raw velocity, or a velocity as a raw speed.
    pub(super) fn oriented(&self, rate: S) -> i32 {
        if self.is_returning() { symmetric(rate).negated() } else { symmetric(rate) }
    }

    #[inline(always)]
    pub(super) fn raw_velocity(&self) -> i32 {
        symmetric(self.velocity)
    }

    /// The plain way to make any move, along the route's own direction.
    pub(super) fn travel(&mut self, route: &impl RawRoute, amount: i32) -> RawStep {
        let (sweep, leftover) = self.make_move(amount, route.raw_length());
        let pose = self.settle(route);
        let sweep = Sweep { cursor: self.hint.cursor(), ..sweep };
        RawStep { pose, finished: self.is_finished(), leftover, sweep }
    }

    /// The part of [`travel`](Self::travel) that needs only the route's length. It gives the leftover too.
    #[inline(always)]
    pub(super) fn make_move(&mut self, amount: i32, length: i32) -> (Sweep, i32) {
        let before = self.progress;
        let (by, leftover) = self.progress.travel(amount.max(-i32::MAX), length);
        if self.is_returning() != before.is_returning() {
            self.velocity = S::from_raw(self.raw_velocity().negated());
        }
        let sweep = Sweep::new(before.distance, by, before.mode);
        let is_inside = before.distance.checked_add(by) == Some(self.progress.distance);
        (Sweep { is_inside, was_at_rest: before.is_finished(), ..sweep }, leftover)
    }

    /// The pose after a move. It brings the hint along.
    #[inline(always)]
    fn settle(&mut self, route: &impl RawRoute) -> RawPose {
        let mut cursor = self.hint.cursor();
        let pose = self.raw_pose(route, &mut cursor);
        self.hint = Hint::plain(cursor);
        if !cfg!(compact) && !self.progress.allows_shortcuts() {
            self.hint = self.hint.paused();
        }
        self.update_wariness();
        pose
    }

    /// The quickest shortcut takes a piece's start for an ordinary place. It is not one to a follower that is returning, whose
    /// heading there is the piece before's, nor to one that can finish by backing up to the route's start.
    #[inline(always)]
    fn update_wariness(&mut self) {
        let is_wary = self.is_returning() || (self.mode().can_finish() && self.velocity < S::ZERO);
        if !cfg!(compact) {
            self.hint = self.hint.wary_if(is_wary);
        }
    }

    #[inline(always)]
    fn raw_pose(&self, route: &impl RawRoute, cursor: &mut Cursor) -> RawPose {
        let Progress { distance, laps, mode, .. } = self.progress;
        let carries_on = mode.at_end() == AtEnd::CarryOn;
        let facing = self.progress.facing();
        let has_seam = || mode.moves_laps_on() || (mode == Mode::Loop && route.ends_meet());
        let (distance, laps) = match ends::behind_seam(route, distance, facing, has_seam) {
            Some(end) => (end, i32::from(laps).minus(1) as i16),
            None => (distance, laps),
        };
        let mut pose = ends::pose(route, distance, facing, carries_on, cursor);
        if laps != 0 {
            let offset = route.displacement();
            pose.position = pose.position.zip(offset, |part, lap| add_repeatedly(part, lap, laps));
        }
        pose
    }
}

/// Raw, but never `i32::MIN`, which cannot be negated.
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
