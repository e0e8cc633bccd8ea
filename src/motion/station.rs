//! A place on a route, named before the route is known.

use crate::num::hints::rarely;
use crate::num::{Decimal, Scalar, describe};
use crate::route::RawRoute;

/// Scalars stay as they were given, so that what holds one can be `const`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Station<S> {
    Distance(S),
    Waypoint(u16),
    End,
}

describe!([S: Scalar] Station[S], |it| {
    end: matches!(it, self::Station::End),
    waypoint: if let self::Station::Waypoint(number) = *it { Some(number) } else { None },
    distance: if let self::Station::Distance(distance) = *it { Some(Decimal(distance)) } else { None },
});

impl<S: Scalar> Station<S> {
    /// No route has a waypoint `u16::MAX`, so that stands for any larger number.
    pub(super) const fn waypoint(number: usize) -> Self {
        Self::Waypoint(if number as u16 as usize == number { number as u16 } else { u16::MAX })
    }

    /// Its raw distance. A waypoint that the route does not have is the end.
    #[inline]
    pub(super) fn on(&self, route: &impl RawRoute) -> i32 {
        // Testing for the commonest kind alone saves a profile 30 cycles.
        if let Self::Distance(distance) = *self {
            return distance.to_raw();
        }
        rarely();
        match *self {
            Self::Waypoint(0) => 0,
            Self::Waypoint(number) => route.raw_waypoint(number),
            _ => route.raw_length(),
        }
    }
}
