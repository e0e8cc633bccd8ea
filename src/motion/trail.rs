//! A body that follows a freely moving head.

use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::MotionError;
use crate::geom::polar::Polar;
use crate::geom::{Angle, IntoVec2, Point, Pose, RawPose};
use crate::num::fraction::Divisor;
use crate::num::int::clamp;
use crate::num::{Decimal, NoOverflow, Q14, Q15, RAW_LIMIT, Reciprocal, Scalar, describe};

/// A point that the head has passed, and the way from it to the next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Crumb {
    pub position: Point,
    /// A unit vector, in Q14.
    pub direction: (i16, i16),
    pub heading: Angle,
}

impl Crumb {
    fn new(position: Point, toward: Polar) -> Self {
        let part = |unit: Q15| clamp(unit.rounded(), -Q14::ONE, Q14::ONE).to_bits() as i16;
        Self {
            position,
            direction: (part(toward.unit.x), part(toward.unit.y)),
            heading: toward.angle(),
        }
    }

    /// The point a raw distance on from it, of up to 32,767.
    #[inline(always)]
    fn ahead(&self, distance: i32) -> Point {
        let (x, y) = self.direction;
        self.position + Point::new(x.into(), y.into()).map(|part| distance * Q14::from_bits(part))
    }
}

/// The way that a head has come, for a snake's body to follow at fixed distances. It needs no route and no bake.
///
/// It keeps the last `N` points of that way, an even spacing apart, at 16 bytes each. So it reaches back `N - 1` spacings,
/// however slowly the head moves. A smaller spacing follows tighter turns.
///
/// ```
/// use curveride::{Angle, Pose, Trail, Vec2};
///
/// let head = Pose { position: Vec2::new(0.0, 0.0), heading: Angle::ZERO };
/// let mut trail = Trail::<f32, 32>::new(head, 2.0)?;
/// trail.follow((20, 0));
/// trail.follow((20, 20));
/// let body = [12.0, 24.0, 36.0].map(|behind| trail.pose(behind).position.pixel());
/// assert_eq!(body, [(20, 8), (16, 0), (4, 0)]);
/// # Ok::<(), curveride::MotionError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Trail<S, const N: usize> {
    head: Point,
    /// The raw distance from the newest crumb to the head.
    lead: u32,
    spacing: Divisor,
    per_spacing: Reciprocal,
    /// The crumbs are a ring, newest first from this index.
    newest: usize,
    crumbs: [Crumb; N],
    scalar: PhantomData<S>,
}

describe!([S: Scalar, const N: usize] Trail[S, N], |it| {
    head: it.head.to_vec2::<S>(), spacing: Decimal::<S>::raw(it.raw_spacing()), capacity: N,
});

impl<S: Scalar, const N: usize> Trail<S, N> {
    /// A trail that lies straight behind the `head`.
    ///
    /// # Errors
    /// If the spacing is not over 0, or `N` is under 2.
    pub fn new(head: Pose<S>, spacing: S) -> Result<Self, MotionError> {
        let (position, heading) = (head.position.to_raw(), head.heading);
        let ahead = RawPose { position: Point::ZERO, heading }.carried_on(i32::MAX / 2).position;
        let crumb = Crumb { heading, ..Crumb::new(position, Polar::of(ahead)) };
        let mut trail = Self::from_state(position, spacing.to_raw(), [crumb; N])?;
        trail.lay_straight(crumb);
        Ok(trail)
    }

    /// Moves the head. Call it once a frame.
    pub fn follow(&mut self, head: impl IntoVec2<S>) {
        self.head = head.into().to_raw();
        let (spacing, newest) = (self.raw_spacing(), self.crumb(0));
        let mut toward = Polar::of(self.head - newest.position);
        if self.spacing.divide(toward.length).0 as u64 >= N as u64 {
            // It has jumped further than the trail reaches.
            self.lay_straight(Crumb::new(self.head, toward));
            toward = Polar::of(Point::ZERO);
        }
        for _ in 0..=N {
            // So near the crumb, the way to the head is mostly rounding, and the crumb keeps the one that it has.
            if toward.length <= spacing as u32 / 16 {
                break;
            }
            let crumb = Crumb::new(self.crumb(0).position, toward);
            self.set_newest(crumb);
            if toward.length < spacing as u32 {
                break;
            }
            let position = crumb.ahead(spacing);
            self.newest = self.newest.checked_sub(1).unwrap_or(N.saturating_sub(1));
            self.set_newest(Crumb { position, ..crumb });
            toward = Polar::of(self.head - position);
        }
        self.lead = toward.length;
    }

    /// The pose a distance behind the head, along its way. The distance is held to the trail's reach.
    #[inline]
    pub fn pose(&self, behind: S) -> Pose<S> {
        let behind = behind.to_raw().max(0) as u32;
        let Some(past_newest) = behind.checked_sub(self.lead.saturating_add(1)) else {
            let newest = self.crumb(0);
            let from_head = Crumb { position: self.head, ..newest };
            let position = from_head.ahead((behind as i32).min(RAW_LIMIT).negated());
            return RawPose { position, heading: newest.heading }.typed();
        };
        let (index, rest) = self.spacing.divide(past_newest);
        let last = N.saturating_sub(1);
        let (age, ahead) = match usize::try_from(index) {
            Ok(index) if index < last => (index.plus(1), self.spacing.get().minus(rest).minus(1)),
            _ => (last, 0),
        };
        let (older, newer) = (self.crumb(age), self.crumb(age.saturating_sub(1)));
        let turn =
            self.per_spacing.fraction(ahead).of_small(newer.heading.steps_from(older.heading));
        let heading = older.heading + Angle::from_bits(turn as u16);
        RawPose { position: older.ahead(ahead as i32), heading }.typed()
    }

    /// The trail with this raw head and spacing, and these crumbs, newest first.
    pub(crate) fn from_state(
        head: Point,
        spacing: i32,
        crumbs: [Crumb; N],
    ) -> Result<Self, MotionError> {
        let [newest, _, ..] = crumbs.as_slice() else {
            return Err(MotionError::RingTooSmall { needed: 2 });
        };
        if spacing <= 0 {
            return Err(MotionError::NoSpacing);
        }
        let spacing = spacing.min(RAW_LIMIT);
        Ok(Self {
            head,
            lead: Polar::of(head - newest.position).length,
            spacing: Divisor::new(spacing as u32),
            per_spacing: Reciprocal::of(spacing as u32),
            newest: 0,
            crumbs,
            scalar: PhantomData,
        })
    }

    /// What [`from_state`](Self::from_state) takes.
    pub(crate) fn state(&self) -> (Point, i32, impl ExactSizeIterator<Item = Crumb> + Clone) {
        (self.head, self.raw_spacing(), (0..N).map(|age| self.crumb(age)))
    }

    fn raw_spacing(&self) -> i32 {
        self.spacing.get() as i32
    }

    /// Fills the ring with a straight line that leads up to `newest`.
    fn lay_straight(&mut self, mut newest: Crumb) {
        let back = self.raw_spacing().negated();
        self.newest = 0;
        for crumb in &mut self.crumbs {
            *crumb = newest;
            newest.position = newest.ahead(back);
        }
    }

    /// The crumb that was laid `age` before the newest, for an `age` under `N`.
    #[inline(always)]
    fn crumb(&self, age: usize) -> Crumb {
        let index = self.newest.plus(age);
        let none = Crumb { position: self.head, direction: (0, 0), heading: Angle::ZERO };
        self.crumbs.get(index.checked_sub(N).unwrap_or(index)).copied().unwrap_or(none)
    }

    fn set_newest(&mut self, crumb: Crumb) {
        if let Some(slot) = self.crumbs.get_mut(self.newest) {
            *slot = crumb;
        }
    }
}

impl<S: Scalar, const N: usize> PartialEq for Trail<S, N> {
    fn eq(&self, other: &Self) -> bool {
        let ((head, spacing, crumbs), (other_head, other_spacing, others)) =
            (self.state(), other.state());
        (head, spacing) == (other_head, other_spacing) && crumbs.eq(others)
    }
}

impl<S: Scalar, const N: usize> Eq for Trail<S, N> {}

impl<S: Scalar, const N: usize> Hash for Trail<S, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (head, spacing, crumbs) = self.state();
        (head, spacing).hash(hasher);
        crumbs.for_each(|crumb| crumb.hash(hasher));
    }
}
