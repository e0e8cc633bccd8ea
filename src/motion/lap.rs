//! Progress in a race.

use fixed::types::I16F16;

use crate::num::{Decimal, Kernels, NoOverflow, Scalar, describe};
use crate::route::Route;

/// How far a car has come round a closed route: its whole laps, and its distance into the next.
///
/// Crossing the line backward takes a lap off again, so rocking over it gains nothing. A car that is further on compares
/// as greater, so sorting gives the ranking.
///
/// ```
/// use curveride::{Arc, Lap, Path, TrackBuf};
///
/// let ring: TrackBuf<f32, 16> = Path::<f32, 8>::from_segments(Arc::circle((0, 0), 50.0))?.bake()?;
/// let mut lap = Lap::new();
/// let counts = [310.0, 5.0, 100.0, 200.0, 310.0, 5.0, 310.0, 5.0].map(|distance| {
///     lap.update(&ring, distance);
///     lap.count()
/// });
/// assert_eq!(counts, [-1, 0, 0, 0, 0, 1, 0, 1]);
/// assert!(lap > Lap::new());
/// # Ok::<(), curveride::BakeError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lap {
    pub(crate) count: i32,
    /// Raw, and never negative.
    pub(crate) distance: i32,
}

describe!([] Lap[], |it| { count: it.count, distance: Decimal::<I16F16>::raw(it.distance) });

impl Lap {
    /// At distance 0 of lap 0.
    pub const fn new() -> Self {
        Self { count: 0, distance: 0 }
    }

    /// Moves to a distance along the route by the shorter way, as [`Route::delta`] does. So a grid behind the line is in
    /// lap -1, and a car must be updated more often than every half lap. On an open route the count stays as it is.
    #[inline]
    pub fn update<R: Route>(&mut self, route: R, distance: R::Scalar) {
        let (from, to) = (route.raw_wrap(self.distance), route.raw_wrap(distance.to_raw()));
        let moved = route.delta_within_lap(from, to);
        if moved != to.minus(from) {
            self.count = self.count.saturating_add(moved.signum());
        }
        self.distance = to;
    }

    /// The laps completed.
    pub const fn count(&self) -> i32 {
        self.count
    }

    /// How far it is into the present lap.
    pub fn distance<S: Scalar>(&self) -> S {
        S::from_raw(self.distance)
    }
}
