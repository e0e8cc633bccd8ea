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
    /// Whether its distance is the track's, whichever view of that is ridden.
    pub(super) is_marker: bool,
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

    /// For [`marker_keys!`](crate::marker_keys), which makes all of a profile's keys so.
    #[doc(hidden)]
    pub const fn at_marker(distance: S, value: V) -> Self {
        Self { is_marker: true, ..Self::at_distance(distance, value) }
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
        Self { place, value, easing: Some(Easing::LINEAR), is_marker: false }
    }
}

/// The [keys](Key) that a path's markers give, as a `&'static` slice in ROM: one at each marker that has a property.
///
/// It takes the path's module from `include_level!`, and a property that is declared there as an `Option`. Like the markers, the keys follow a
/// view that reverses, slices or scales the track.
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
                    keys[key] = $crate::Key::at_marker(MARKERS[marker], value);
                    key += 1;
                }
                marker += 1;
            }
            keys
        }
    }};
}
