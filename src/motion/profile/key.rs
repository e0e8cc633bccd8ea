//! A profile's value at one place.

use super::value::ProfileValue;
use crate::motion::easing::Easing;
use crate::motion::station::Station;
use crate::num::{Scalar, describe};

/// A [`Profile`](crate::Profile)'s value at one place, and how it changes from there to the next key: linearly, unless told otherwise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key<S, V = S> {
    pub(super) place: Station<S>,
    pub(super) value: V,
    /// A held key has none.
    pub(super) easing: Option<Easing>,
}

describe!([S: Scalar, V] Key[S, V], |it| { at: it.place, easing: it.easing });

impl<S: Scalar, V: ProfileValue<S>> Key<S, V> {
    /// At a waypoint, or at the end if the route has none with this number.
    pub const fn at_waypoint(number: usize, value: V) -> Self {
        Self::new(Station::waypoint(number), value)
    }

    /// At a distance from the start.
    pub const fn at_distance(distance: S, value: V) -> Self {
        Self::new(Station::Distance(distance), value)
    }

    /// At the end of the route.
    pub const fn at_end(value: V) -> Self {
        Self::new(Station::End, value)
    }

    /// The same key, whose value holds until the next one.
    #[must_use]
    pub const fn held(self) -> Self {
        Self { easing: None, ..self }
    }

    /// The same key, changing to the next one's value by an easing.
    #[must_use]
    pub const fn eased(self, easing: Easing) -> Self {
        Self { easing: Some(easing), ..self }
    }

    const fn new(place: Station<S>, value: V) -> Self {
        Self { place, value, easing: Some(Easing::LINEAR) }
    }
}

/// The [keys](Key) that a path's markers give, as a `&'static` slice in ROM: one at each marker that has a property.
///
/// It takes the path's module from `include_level!`, and a property that is declared there as an `Option`. The keys are at the track's
/// own distances, so read the profile on that track, and not on a reversed, sliced or scaled view of it.
///
/// ```
/// use curveride::{Profile, marker_keys};
///
/// // include_level!(mod level, "level.svg", marker_properties = { width: Option<f32> });
/// # mod level { pub mod road {
/// #     pub struct Properties { pub width: Option<f32> }
/// #     pub const MARKERS: &[f32] = &[10.0];
/// #     pub const MARKER_PROPERTIES: &[Properties] = &[Properties { width: Some(40.0) }];
/// # } }
/// const WIDTH: Profile<f32> = Profile::new(marker_keys!(level::road, width)).smooth();
/// ```
///
/// If no marker of that path has the property, the build stops.
#[macro_export]
macro_rules! marker_keys {
    ($($module:ident)::+, $property:ident $(,)?) => {{
        use $($module)::+::{MARKER_PROPERTIES, MARKERS};
        /// How many markers have it, and the last that does.
        const FOUND: (usize, usize) = {
            let (mut count, mut last, mut marker) = (0, 0, 0);
            while marker < MARKERS.len() {
                if MARKER_PROPERTIES[marker].$property.is_some() {
                    (count, last) = (count + 1, marker);
                }
                marker += 1;
            }
            assert!(count > 0, concat!("no marker of this path has `", stringify!($property), "`"));
            (count, last)
        };
        &const {
            let mut keys = [$crate::Key::at_end(MARKER_PROPERTIES[FOUND.1].$property.unwrap()); FOUND.0];
            let (mut key, mut marker) = (0, 0);
            while key < keys.len() {
                if let Some(value) = MARKER_PROPERTIES[marker].$property {
                    keys[key] = $crate::Key::at_distance(MARKERS[marker], value);
                    key += 1;
                }
                marker += 1;
            }
            keys
        }
    }};
}
