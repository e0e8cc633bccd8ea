//! Every kind of route in one type.

use super::cursor::Cursor;
use super::distance::Exact;
use super::facing::Facing;
use super::inherent::impl_route;
use super::marker_map::MarkerMap;
use super::part::Part;
use super::raw::forward_raw_route;
use super::view::View;
use super::{Chain, Placed, RawRoute};
use crate::geom::RawPose;
use crate::num::{Scalar, describe};
use crate::track::Track;

/// A track, a view or a chain, so that one array holds any mix of enemies. Each converts with `into`.
///
/// ```
/// use curveride::{AnyRoute, Follower, Mode, Path, TrackBuf};
///
/// let mut path = Path::<f32, 1>::new((0, 0));
/// path.line_to((100, 0))?;
/// let baked: TrackBuf<f32, 1> = path.bake()?;
///
/// let routes: [AnyRoute<f32>; 2] = [baked.track().into(), baked.track().placed().mirror_x(120.0).into()];
/// let mut ships = routes.map(|route| Follower::new(2.0, Mode::Once).on(route));
/// assert_eq!(ships.each_mut().map(|ship| ship.step().pose.position.x), [2.0, 238.0]);
/// # Ok::<(), curveride::BakeError>(())
/// ```
///
/// In a `const`, name the kind:
///
/// ```
/// use curveride::{AnyRoute, I16F16, Track};
///
/// const fn both_ways(swoop: Track<'static, I16F16>) -> [AnyRoute<'static, I16F16>; 2] {
///     [AnyRoute::Track(swoop), AnyRoute::Placed(swoop.placed().reverse())]
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum AnyRoute<'a, S> {
    /// A bare track.
    Track(Track<'a, S>),
    /// A view of one.
    Placed(Placed<'a, S>),
    /// Views end to end.
    Chain(Chain<'a, S>),
}

describe!([S: Scalar] AnyRoute['_, S], |it| {
    track: if let self::AnyRoute::Track(track) = *it { Some(track) } else { None },
    placed: if let self::AnyRoute::Placed(view) = *it { Some(view) } else { None },
    chain: if let self::AnyRoute::Chain(chain) = *it { Some(chain) } else { None },
});

macro_rules! from_each_kind {
    ($($kind:ident),*) => {$(
        impl<'a, S> From<$kind<'a, S>> for AnyRoute<'a, S> {
            fn from(route: $kind<'a, S>) -> Self {
                Self::$kind(route)
            }
        }
    )*};
}

from_each_kind!(Track, Placed, Chain);

macro_rules! with_each_kind {
    ($any:expr, $route:ident => $call:expr) => {
        match $any {
            Self::Track($route) => $call,
            Self::Placed($route) => $call,
            Self::Chain($route) => $call,
        }
    };
}

impl_route!([S: Scalar] AnyRoute<'_, S>);

impl<S: Scalar> RawRoute for AnyRoute<'_, S> {
    // A track's distances are rounded already, and rounding them again changes none.
    const ROUNDS_TO_F32: bool = !S::IS_RAW;

    forward_raw_route!(with_each_kind);
    forward_raw_route! { @methods with_each_kind;
        exact_waypoint(number: u16) -> Exact;
        exact_pose(distance: Exact, facing: Facing, cursor: &mut Cursor) -> RawPose;
        raw_pose(distance: i32) -> RawPose;
        part_at(distance: i32) -> Option<Part<'_>>;
        marker_map() -> MarkerMap;
    }

    fn parts(&self) -> impl Iterator<Item = (Exact, View<'_>)> + Clone {
        let (only, chain) = match self {
            Self::Track(track) => (track.parts().next(), None),
            Self::Placed(view) => (view.parts().next(), None),
            Self::Chain(chain) => (None, Some(chain.parts())),
        };
        only.into_iter().chain(chain.into_iter().flatten())
    }
}
