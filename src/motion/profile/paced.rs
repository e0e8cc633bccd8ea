//! A sprite that holds its profile of speeds as well as its route.

use core::ops::{Deref, DerefMut};

use fixed::types::I16F16;

use super::keyed::Profile;
use super::pace::{Pace, is_ordinary};
use crate::motion::error::MotionError;
use crate::motion::on_route::OnRoute;
use crate::motion::step::Step;
use crate::num::hints::rarely;
use crate::num::{Kernels, NoOverflow, describe};
use crate::route::Route;

/// An [`OnRoute`] and a profile of speeds: the quickest way to [step at](crate::Follower::step_at) them, with the same bits.
///
/// It keeps the two keys that it is between, and searches only on passing one. Every call but [`step`](Self::step) is the
/// [`OnRoute`]'s.
///
/// ```
/// use curveride::{Follower, Key, Mode, Path, Profile, TrackBuf};
///
/// const SPEEDS: Profile<f32> = Profile::new(&[Key::at_distance(0.0, 0.0), Key::at_distance(50.0, 2.0), Key::at_end(0.0)]);
///
/// let mut path = Path::<f32, 1>::new((0, 0));
/// path.line_to((100, 0))?;
/// let rails: TrackBuf<f32, 1> = path.bake()?;
///
/// let mut tram = Follower::new(1.0, Mode::Once).on(&rails).paced(SPEEDS)?;
/// while !tram.step().finished {}
/// assert_eq!(tram.distance(), 100.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Paced<'a, R: Route> {
    /// The span that it is in, or none. It changes no result.
    pace: Pace<'a>,
    ship: OnRoute<R>,
    speeds: Profile<'a, R::Scalar>,
}

describe!([R: Route] Paced['_, R], |it| { ship: &it.ship, speeds: it.speeds });

impl<R: Route> OnRoute<R> {
    /// The same sprite, stepping at the speeds of a profile.
    ///
    /// # Errors
    /// If the profile [does not suit](Profile::check) its route.
    pub fn paced(self, speeds: Profile<'_, R::Scalar>) -> Result<Paced<'_, R>, MotionError> {
        speeds.check(self.route())?;
        let mut paced = Paced { pace: Pace::NONE, ship: self, speeds };
        paced.take_up_pace();
        Ok(paced)
    }
}

impl<R: Route> Paced<'_, R> {
    /// As [`Follower::step_at`](crate::Follower::step_at).
    #[inline(always)]
    pub fn step(&mut self) -> Step<R::Scalar> {
        let into = self.ship.raw_distance().wrapping_sub(self.pace.start) as u32;
        let size = if into < self.pace.ramp_length {
            self.pace.ramp_size(into)
        } else {
            rarely();
            let Some(size) = self.find_size(into) else { return self.step_plainly() };
            size
        };
        // The sign stays, and so does all else that the follower keeps about its speed.
        let velocity = self.ship.velocity_mut();
        *velocity = I16F16::from_raw(if velocity.to_raw() < 0 { size.negated() } else { size });
        self.ship.step()
    }

    /// The size of its next step anywhere but on the ramp that it holds, if that step may be a quick one.
    #[inline(never)]
    fn find_size(&mut self, into: u32) -> Option<i32> {
        let into = if into < self.pace.length { into } else { self.take_up_pace()? };
        Some(self.pace.size(into)).filter(|&size| is_ordinary(size))
    }

    /// Finds its span, and gives how far into that it is, if the next step may be a quick one.
    #[inline(never)]
    fn take_up_pace(&mut self) -> Option<u32> {
        let (is_still, route) = (self.ship.velocity_mut().to_raw() == 0, self.ship.route());
        let (distance, length) = (self.ship.raw_distance(), route.raw_length());
        // With a speed of 0, its velocity does not tell which way it faces.
        if is_still || self.ship.is_waiting() || !(0..length).contains(&distance) {
            return None;
        }
        let (pace, into) = Pace::at(&self.speeds, route, distance);
        self.pace = pace.kept(length)?;
        Some(into)
    }

    #[cold]
    #[inline(never)]
    fn step_plainly(&mut self) -> Step<R::Scalar> {
        self.pace.clear();
        self.ship.step_at(&self.speeds)
    }
}

impl<R: Route> Deref for Paced<'_, R> {
    type Target = OnRoute<R>;

    #[inline(always)]
    fn deref(&self) -> &OnRoute<R> {
        &self.ship
    }
}

impl<R: Route> DerefMut for Paced<'_, R> {
    fn deref_mut(&mut self) -> &mut OnRoute<R> {
        self.pace.clear();
        &mut self.ship
    }
}
