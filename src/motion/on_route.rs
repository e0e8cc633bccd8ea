//! A follower that holds its route, and carries its piece.

use fixed::types::I16F16;

use super::follower::Follower;
use super::mode::Mode;
use super::profile::Profile;
use super::quick::Carried;
use super::step::{RawStep, Step, Sweep};
use crate::geom::Pose;
use crate::num::int::add_repeatedly;
use crate::num::{Checksum, Kernels, Scalar, describe};
use crate::route::{Facing, Route};

/// A [`Follower`] and its route: the quickest way to move one sprite, at about the same cost on any route. It does all that
/// a follower does, with the same bits.
///
/// It keeps its present piece unpacked, with any view folded in, and reads the track only on reaching another. To save it,
/// save its [`follower`](Self::follower).
///
/// ```
/// use curveride::{Follower, Mode, Path, TrackBuf};
///
/// const FIRE_AT: [f32; 2] = [30.0, 70.0];
///
/// let mut path = Path::<f32, 1>::new((0, 0));
/// path.line_to((100, 0))?;
/// let run: TrackBuf<f32, 1> = path.bake()?;
///
/// let (mut ship, mut shots) = (Follower::new(2.0, Mode::Once).on(&run), 0);
/// while !ship.is_finished() {
///     let step = ship.step();
///     shots += ship.markers(step, &FIRE_AT).count();
/// }
/// assert_eq!((shots, ship.pose().position.x), (2, 100.0));
/// # Ok::<(), curveride::BakeError>(())
/// ```
#[derive(Clone, Copy)]
#[repr(C)]
pub struct OnRoute<R: Route> {
    carried: Carried,
    /// Its distance, as the carried piece counts it.
    local: i32,
    /// The rest of its state, whose own distance is stale. It is `I16F16` whatever the route's scalar, so that an `f32` step
    /// need not convert its speed. That saves a quarter of its time on a desktop.
    rest: Follower<I16F16>,
    route: R,
}

describe!([R: Route] OnRoute[R], |it| { follower: it.follower() });

impl<S: Scalar> Follower<S> {
    /// The same follower holding its route, which makes a step much quicker. Give it a reference where sprites share a route.
    pub fn on<R: Route<Scalar = S>>(self, route: R) -> OnRoute<R> {
        let mut ship = OnRoute { carried: Carried::NONE, local: 0, rest: self.converted(), route };
        ship.pick_up_piece();
        ship
    }

    /// The same follower in another scalar. A speed that has been an `f32` keeps its raw number, which is all that a step uses.
    #[inline(always)]
    fn converted<T: Scalar>(self) -> Follower<T> {
        let Self { hint, velocity, progress } = self;
        Follower { hint, velocity: T::from_raw(velocity.to_raw()), progress }
    }
}

/// Writes methods that make a follower's call of the same name.
macro_rules! as_a_follower {
    (ask: $($name:ident -> $result:ty;)*) => {$(
        #[doc = concat!("As [`Follower::", stringify!($name), "`].")]
        #[inline]
        pub fn $name(&self) -> $result {
            self.follower().$name()
        }
    )*};
    (change: $($name:ident($($argument:ident: $type:ty)?);)*) => {$(
        #[doc = concat!("As [`Follower::", stringify!($name), "`].")]
        pub fn $name(&mut self $(, $argument: $type)?) {
            self.with(|follower, _| follower.$name($($argument)?));
        }
    )*};
    (ride: $($name:ident($argument:ident: $type:ty) -> $result:ty;)*) => {$(
        #[doc = concat!("As [`Follower::", stringify!($name), "`].")]
        pub fn $name(&mut self, $argument: $type) -> $result {
            self.with(|follower, route| follower.$name(route, $argument))
        }
    )*};
}

impl<R: Route> OnRoute<R> {
    /// Moves on by one frame, and gives the pose there.
    #[inline(always)]
    pub fn step(&mut self) -> Step<R::Scalar> {
        let Self { carried, local, rest, route } = self;
        let by = rest.velocity.to_raw();
        // A sum that wraps is on no piece.
        *local = local.wrapping_add(by);
        let pose = carried.pose_at_local(
            local,
            R::IS_BARE,
            #[inline(always)]
            |carried, distance| {
                if !rest.hint.is_paused() {
                    carried.load_next(route, distance, rest.progress.facing());
                }
            },
        );
        let Some(pose) = pose else { return self.step_plainly().typed() };
        let from = carried.piece.distance(*local).wrapping_sub(by);
        RawStep::ordinary(pose, Sweep::inside(from, by, rest.progress.mode, carried.cursor)).typed()
    }

    /// As [`Follower::step_all`]. Each has its own route.
    #[inline(always)]
    pub fn step_all(ships: &mut [Self], poses: &mut [Pose<R::Scalar>]) {
        // No iterator, since `core`'s Thumb code does not inline into ARM code.
        let count = if ships.len() < poses.len() { ships.len() } else { poses.len() };
        let mut index = 0;
        while index < count {
            poses[index] = ships[index].step().pose;
            index += 1;
        }
    }

    /// The indices of the markers that one of its steps passed, by the rules of [`Step::markers`].
    #[inline(always)]
    pub fn markers<'a>(
        &'a self,
        step: Step<R::Scalar>,
        distances: &'a [R::Scalar],
    ) -> impl Iterator<Item = usize> + use<'a, R> {
        step.markers(&self.route, distances)
    }

    /// The numbers of the waypoints that one of its steps passed, by the rules of [`Step::waypoints`].
    #[inline]
    pub fn waypoints(&self, step: Step<R::Scalar>) -> impl Iterator<Item = usize> + use<'_, R> {
        step.waypoints(&self.route)
    }

    /// Its follower, to save or to send on along another route.
    #[inline(always)]
    pub fn follower(&self) -> Follower<R::Scalar> {
        let mut follower = self.rest.converted();
        follower.progress.distance = self.raw_distance();
        follower
    }

    #[inline(always)]
    pub(super) const fn raw_distance(&self) -> i32 {
        self.carried.piece.distance(self.local)
    }

    /// Its speed along the route's own direction. Only its size may be changed so.
    #[inline(always)]
    pub(super) const fn velocity_mut(&mut self) -> &mut I16F16 {
        &mut self.rest.velocity
    }

    /// Its route.
    pub const fn route(&self) -> &R {
        &self.route
    }

    /// The pose where it is.
    pub fn pose(&self) -> Pose<R::Scalar> {
        self.follower().pose(&self.route)
    }

    /// As [`Follower::set_speed`].
    #[inline]
    pub fn set_speed(&mut self, speed: R::Scalar) {
        self.rest.set_speed(I16F16::from_bits(speed.to_raw()));
    }

    as_a_follower! { ask:
        distance -> R::Scalar;
        speed -> R::Scalar;
        mode -> Mode;
        is_waiting -> bool;
        is_finished -> bool;
        is_returning -> bool;
    }

    as_a_follower! { change:
        set_distance(distance: R::Scalar);
        set_mode(mode: Mode);
        turn_round();
    }

    as_a_follower! { ride:
        step_to(goal: R::Scalar) -> Step<R::Scalar>;
        step_at(speeds: &Profile<'_, R::Scalar>) -> Step<R::Scalar>;
        advance(distance: R::Scalar) -> Step<R::Scalar>;
        skip(frames: u32) -> Step<R::Scalar>;
        seek(distance: R::Scalar) -> Pose<R::Scalar>;
    }

    /// Lends its follower and its route, as to roll back: `ship.with(|follower, _| *follower = saved)`.
    pub fn with<T>(&mut self, call: impl FnOnce(&mut Follower<R::Scalar>, &R) -> T) -> T {
        let mut follower = self.follower();
        let outcome = call(&mut follower, &self.route);
        self.rest = follower.converted();
        self.pick_up_piece();
        outcome
    }

    /// Takes back the move that [`step`](Self::step) began, and makes it by every rule.
    #[cold]
    #[inline(never)]
    fn step_plainly(&mut self) -> RawStep {
        self.rest.progress.distance = self.raw_distance().wrapping_sub(self.rest.velocity.to_raw());
        let Self { carried, rest, route, .. } = self;
        rest.hint = rest.hint.at(carried.cursor);
        // A compact build does not keep the hint's flags, which a simple move trusts.
        let simple = if cfg!(compact) { None } else { rest.move_simply(route.raw_length()) };
        let Some(sweep) = simple else {
            let step = rest.travel(route, rest.raw_velocity());
            self.pick_up_piece();
            return step;
        };
        self.pick_up_piece();
        let (piece, local) = (&self.carried.piece, self.local);
        let pose = match piece.is_curve_at(local, R::IS_BARE) {
            true => piece.curve_pose(local, R::IS_BARE),
            false => self
                .route
                .locate(self.raw_distance(), Facing::Forward, &mut { self.carried.cursor }),
        };
        RawStep::ordinary(pose, sweep)
    }

    /// Takes its distance from `rest`, and carries the piece there if the next step may be an ordinary one.
    #[inline(never)]
    fn pick_up_piece(&mut self) {
        let Self { carried, local, rest: Follower { hint, progress, .. }, route } = self;
        carried.cursor = hint.cursor();
        if cfg!(compact) || !progress.is_under_way() {
            carried.clear();
        } else {
            carried.load(route, progress.distance, progress.facing());
        }
        if !cfg!(compact) && progress.laps != 0 {
            let moved = |part, lap| add_repeatedly(part, lap, progress.laps);
            carried.piece.move_origin(|origin| origin.zip(route.displacement(), moved));
        }
        *local = carried.piece.local(progress.distance);
    }
}

/// That of its follower.
impl<R: Route> Checksum for OnRoute<R> {
    fn checksum(&self) -> u32 {
        self.follower().checksum()
    }
}
