//! A follower that holds its route, and carries its piece.

use fixed::types::I16F16;

use super::Follower;
use crate::geom::{Pose, RawPose};
use crate::motion::Step;
use crate::motion::step::RawStep;
use crate::num::hints::rarely;
use crate::num::{Kernels, Scalar, describe};
use crate::route::Route;
use crate::track::{Piece, Unpacked};

/// A [`Follower`] and its route: the quickest way to step one sprite. Its poses are the follower's, bit for bit.
///
/// It keeps its present piece unpacked, and reads the track only on reaching another. Given a reference to a route, it is
/// 80 bytes on a 32-bit target. To save it, save its [`follower`](Self::follower).
///
/// ```
/// use curveride::{Follower, Mode, Path, TrackBuf};
///
/// let mut path = Path::<f32, 1>::new((0, 200));
/// path.cubic_to((100, 100), (300, 100), (400, 200))?;
/// let arch: TrackBuf<f32, 16> = path.bake()?;
///
/// let mut plain = Follower::new(1.5, Mode::Loop);
/// let mut quick = plain.on(&arch);
/// for _ in 0..1000 {
///     assert_eq!(quick.step(), plain.step(&arch));
/// }
/// assert_eq!(quick.follower(), plain);
/// # Ok::<(), curveride::BakeError>(())
/// ```
#[derive(Clone, Copy)]
#[repr(C)]
pub struct OnRoute<R: Route> {
    /// `I16F16` whatever the route's scalar, so that an `f32` step need not convert its speed. That saves a quarter of its
    /// time on a desktop.
    follower: Follower<I16F16>,
    /// The piece under the follower, or none. It changes no result.
    piece: Unpacked,
    route: R,
}

describe!([R: Route] OnRoute[R], |it| { follower: it.follower() });

impl<S: Scalar> Follower<S> {
    /// The same follower holding its route, which makes a step much quicker for 60 more bytes.
    pub fn on<R: Route<Scalar = S>>(self, route: R) -> OnRoute<R> {
        let mut ship = OnRoute { piece: Unpacked::NONE, follower: self.converted(), route };
        ship.pick_up_piece();
        ship
    }

    /// The same follower in another scalar. A speed that has been an `f32` keeps its raw number, which is all that a step uses.
    #[inline(always)]
    fn converted<T: Scalar>(self) -> Follower<T> {
        let Self { cursor, velocity, progress } = self;
        Follower { cursor, velocity: T::from_raw(velocity.to_raw()), progress }
    }
}

impl<R: Route> OnRoute<R> {
    /// As [`Follower::step`].
    #[inline(always)]
    pub fn step(&mut self) -> Step<R::Scalar> {
        let (from, by) = (self.follower.progress.distance, self.follower.velocity.to_raw());
        // A sum that wraps is on no piece.
        let to = from.wrapping_add(by);
        let Some(pose) = self.move_on_piece(from, to) else { return self.step_plainly().typed() };
        RawStep::ordinary(pose, self.follower.sweep(from, by)).typed()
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

    /// Its follower: to ask where it is, or to save.
    pub fn follower(&self) -> Follower<R::Scalar> {
        self.follower.converted()
    }

    /// Its route, for [`Step::waypoints`] and [`Step::markers`].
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
        self.follower.set_speed(I16F16::from_bits(speed.to_raw()));
        if !self.follower.cursor.is_plain() {
            self.piece.be_wary();
        }
    }

    /// Makes any other call on its follower, such as `ship.with(|follower, route| follower.seek(route, distance))`.
    pub fn with<T>(&mut self, call: impl FnOnce(&mut Follower<R::Scalar>, &R) -> T) -> T {
        let mut follower = self.follower();
        let outcome = call(&mut follower, &self.route);
        self.follower = follower.converted();
        self.pick_up_piece();
        outcome
    }

    /// Carries the piece that the follower's cursor names, if shortcuts may serve it.
    fn pick_up_piece(&mut self) {
        let Self { follower, piece, route } = self;
        let shortcut = route.shortcut(follower.progress.distance).filter(|_| !cfg!(compact));
        match shortcut.and_then(|it| it.piece(follower.cursor)) {
            Some(found) => carry(piece, found, follower),
            None => piece.clear(),
        }
    }

    /// Moves to `to` and gives the pose, if that is in the middle of the carried piece or of the one beside it, which is then carried.
    #[inline(always)]
    #[expect(clippy::question_mark, reason = "`core`'s Thumb code does not inline into ARM code")]
    fn move_on_piece(&mut self, from: i32, to: i32) -> Option<RawPose> {
        let Self { piece, follower, route } = self;
        let Some(shortcut) = route.shortcut(to) else { return None };
        let (mut local, margin) = (piece.local(shortcut.along), R::JOINT_MARGIN);
        if cfg!(compact) || !route.is_same_part(from, to) {
            return None;
        }
        if !piece.is_on_curve(local, shortcut.margin_at_start(margin)) {
            rarely();
            if !piece.serves(local, margin) {
                let Some(spot) = shortcut.spot_beside(&mut follower.cursor, local >= 0, margin)
                else {
                    return None;
                };
                carry(piece, spot.piece, follower);
                local = piece.local(shortcut.along);
            }
            if piece.is_line() {
                follower.progress.distance = to;
                return Some(shortcut.place(piece.line_pose(local)));
            }
        }
        follower.progress.distance = to;
        Some(shortcut.place(piece.curve_pose(local)))
    }

    #[cold]
    #[inline(never)]
    fn step_plainly(&mut self) -> RawStep {
        // A compact build does not keep the cursor's flags, which the search trusts.
        let step = match cfg!(compact) {
            true => self.follower.travel(&self.route, self.follower.raw_velocity()),
            false => self.follower.step_with_search(&self.route),
        };
        self.pick_up_piece();
        step
    }
}

#[inline(always)]
fn carry(carried: &mut Unpacked, piece: &Piece, follower: &Follower<I16F16>) {
    carried.load(piece, follower.progress.unfinished_turn());
    if !follower.cursor.is_plain() {
        carried.be_wary();
    }
}
