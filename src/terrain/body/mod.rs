//! A point that rides the ground under gravity, flies and lands.

mod energy;
mod fly;
mod ride;
mod state;
mod step;
mod stride;

use core::marker::PhantomData;

use super::query::ground::Ground;
use crate::geom::{IntoVec2, Pose, Vec2};
use crate::num::{Decimal, NoOverflow, RAW_ONE, Scalar, describe};
use state::limited;
pub(crate) use state::{MAX_SPEED, RawBody};

/// A point that rides the ground under gravity: a boarder, a ball, or a runner's feet.
///
/// It speeds up downhill, leaves where the surface falls away faster than gravity can follow, flies, lands, stops at walls and
/// goes round loops. It has no friction: read and [set its speed](Self::set_speed) for that. Speeds are held to 2,048 px a frame.
///
/// ```
/// use curveride::terrain::{Body, GroundBuf, through};
///
/// let mut hill = GroundBuf::<f32, 2>::new();
/// hill.append(through(&[(0, 0), (200, 40), (600, 40)]))?;
///
/// let mut ball = Body::new(hill.ground(), (0, 0));
/// while ball.pose().position.x < 200.0 {
///     ball.step(hill.ground(), 0.2, 0.0);
/// }
/// assert!((ball.speed() - 4.0).abs() < 0.001, "the root of twice gravity times the drop");
/// # Ok::<(), curveride::terrain::GroundError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Body<S> {
    pub(crate) raw: RawBody,
    scalar: PhantomData<S>,
}

describe!([S: Scalar] Body[S], |it| { pose: it.pose(), velocity: it.velocity(), is_riding: it.is_riding() });

/// What happened in one [`Body::step`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BodyEvents<S> {
    /// The surface fell away from under it.
    pub took_off: bool,
    /// It came down on a floor. If it bounded on within the frame, it also took off.
    pub landed: bool,
    /// A wall, a ceiling or a sharp corner took some of its speed.
    pub hit_wall: bool,
    /// The greatest speed that it lost in one landing or hit, or 0.
    pub impact: S,
}

describe!([S: Scalar] BodyEvents[S], |it| {
    took_off: it.took_off, landed: it.landed, hit_wall: it.hit_wall, impact: Decimal(it.impact),
});

impl<S: Scalar> Body<S> {
    /// A body at rest. It stands on a floor that is within a pixel of `position`, or on the ground that buries it. Otherwise it
    /// is in the air.
    pub fn new(ground: Ground<'_, S>, position: impl IntoVec2<S>) -> Self {
        Self::from_raw(RawBody::new(ground.faces(), position.into().to_raw()))
    }

    pub(crate) const fn from_raw(raw: RawBody) -> Self {
        Self { raw, scalar: PhantomData }
    }

    /// Plays one frame. `gravity` is toward +y. `push` is along the surface, as [`speed`](Self::speed) is, and along x in the air.
    /// Both are in pixels a frame, each frame.
    #[inline]
    pub fn step(&mut self, ground: Ground<'_, S>, gravity: S, push: S) -> BodyEvents<S> {
        let (was_riding, gravity) = (self.is_riding(), limited(gravity.to_raw()));
        let (landing, wall) = self.raw.step(ground.faces(), gravity, limited(push.to_raw()));
        let is_riding = self.is_riding();
        // A touch or a hop that begins and ends within the frame counts only if it is more than skimming.
        let is_hard = landing > gravity.wrapping_abs().times(2).plus(RAW_ONE / 8);
        let landed = is_hard || is_riding && !was_riding;
        BodyEvents {
            took_off: if is_hard { was_riding || !is_riding } else { was_riding && !is_riding },
            landed,
            hit_wall: wall > 0,
            impact: S::from_raw(if landed { landing.max(wall) } else { wall }),
        }
    }

    /// Where it is, and the [angle](crate::terrain::Surface::angle) of the surface that it rides or last rode.
    pub fn pose(&self) -> Pose<S> {
        Pose { position: self.raw.position.to_vec2(), heading: self.raw.tangent().angle() }
    }

    /// Whether it is on a surface, and not in the air.
    pub fn is_riding(&self) -> bool {
        self.raw.footing.is_some()
    }

    /// Its speed along the surface: positive toward +x on a floor, and so on round a loop. In the air, its speed along x.
    pub fn speed(&self) -> S {
        S::from_raw(self.raw.velocity.x)
    }

    /// Sets what [`speed`](Self::speed) gives.
    pub fn set_speed(&mut self, speed: S) {
        self.raw.velocity.x = limited(speed.to_raw());
    }

    /// In pixels a frame.
    pub fn velocity(&self) -> Vec2<S> {
        self.raw.world_velocity().to_vec2()
    }

    /// Throws it into the air with this velocity, as a spring does.
    pub fn set_velocity(&mut self, velocity: impl IntoVec2<S>) {
        self.raw.throw(velocity.into().to_raw());
    }

    /// Adds a `speed` straight out from the surface, if it is riding, and says whether it was.
    pub fn jump(&mut self, speed: S) -> bool {
        let is_riding = self.is_riding();
        if is_riding {
            let inward = self.raw.tangent().quarter_turned();
            self.raw.throw(self.raw.world_velocity() - inward * limited(speed.to_raw()));
        }
        is_riding
    }

    /// Moves it as [`GroundBuf::shift_origin`](crate::terrain::GroundBuf::shift_origin) moves the ground, and changes no other bit.
    pub fn shift_origin(&mut self, origin: impl IntoVec2<S>) {
        self.raw.position = self.raw.position - origin.into().to_raw();
    }
}

impl<S> PartialEq for Body<S> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl<S> Eq for Body<S> {}

impl<S> core::hash::Hash for Body<S> {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.raw.hash(state);
    }
}
