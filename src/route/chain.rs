//! Views end to end, as one route.

use super::distance::Exact;
use super::inherent::impl_route;
use super::part::Part;
use super::view::View;
use super::{Cursor, Facing, Placed, RawRoute, RouteError};
use crate::geom::RawPose;
use crate::num::{Decimal, NoOverflow, RAW_LIMIT, RAW_ONE, Scalar, describe};

/// The widest gap that [`Chain::new`] allows, raw: twice the default tolerance, since two cuts may each be off by it.
const DEFAULT_GAP: i32 = RAW_ONE / 4;

/// Several views end to end, as one route: an entry, a loop and an exit, say. It borrows them.
///
/// Waypoints are numbered through, and a joint is one waypoint. Finding a piece looks at each part before its own, so for an
/// endless road, chain only the few chunks in sight.
///
/// ```
/// use curveride::{Chain, Path, Route, TrackBuf};
///
/// let mut path = Path::<f32, 1>::new((0, 0));
/// path.line_to((30, 40))?;
/// let down: TrackBuf<f32, 1> = path.bake()?;
///
/// let down = down.track().placed();
/// let parts = [down, down.mirror_x(30.0).reverse().slice(0.0, 25.0)];
/// let tick = Chain::new(&parts)?;
/// assert_eq!((tick.length(), tick.waypoint(1)), (75.0, Some(50.0)));
/// assert_eq!(tick.pose(75.0).position.pixel(), (45, 20));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Chain<'a, S> {
    parts: &'a [Placed<'a, S>],
    last: &'a Placed<'a, S>,
    length: i32,
    last_waypoint: u16,
    ends_meet: bool,
}

describe!([S: Scalar] Chain['_, S], |it| {
    length: Decimal(it.length()), parts: it.parts.len(), waypoints: u32::from(it.last_waypoint).plus(1),
});

impl<'a, S: Scalar> Chain<'a, S> {
    /// The parts in order. Each must start within 1/4 of where the one before ends. If the first is that near the last's end
    /// too, the chain is closed.
    ///
    /// # Errors
    /// If there are no parts, if there is a wider gap, or if the chain is longer than 32,767.
    pub fn new(parts: &'a [Placed<'a, S>]) -> Result<Self, RouteError> {
        Self::join(parts, DEFAULT_GAP)
    }

    /// As [`new`](Self::new), with another limit on the gaps. A gap has no length: a sprite jumps it.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn with_max_gap(parts: &'a [Placed<'a, S>], max_gap: S) -> Result<Self, RouteError> {
        Self::join(parts, max_gap.to_raw())
    }

    /// The same chain as a closed route, for a circuit whose ends are within `max_gap` of each other.
    ///
    /// # Errors
    /// [`RouteError::Gap`] before part 0, if they are further apart.
    pub fn closed(self, max_gap: S) -> Result<Self, RouteError> {
        if self.gap_at_seam() > max_gap.to_raw().max(0) as u32 {
            return Err(RouteError::Gap { part: 0 });
        }
        Ok(Self { ends_meet: true, ..self })
    }

    fn join(parts: &'a [Placed<'a, S>], max_gap: i32) -> Result<Self, RouteError> {
        let first = parts.first().ok_or(RouteError::Empty)?;
        let (mut length, mut last_waypoint) = (first.exact_length(), first.last_waypoint());
        let mut last = first;
        for (part, view) in parts.iter().enumerate().skip(1) {
            let gap = view.raw_pose(0).position - last.raw_pose(i32::MAX).position;
            if gap.length() > max_gap.max(0) as u32 {
                return Err(RouteError::Gap { part });
            }
            length = length.saturating_add(view.exact_length());
            last_waypoint = last_waypoint.saturating_add(view.last_waypoint());
            if length > RAW_LIMIT {
                return Err(RouteError::TooLong { part });
            }
            if last_waypoint == u16::MAX {
                return Err(RouteError::TooManyWaypoints { part });
            }
            last = view;
        }
        let open = Self { parts, last, length, last_waypoint, ends_meet: false };
        // The ends of a short chain are near each other even if it is straight.
        let widest = max_gap.min(length / 2).max(0) as u32;
        Ok(Self { ends_meet: open.gap_at_seam() <= widest, ..open })
    }

    /// From the end of its centre line to the start.
    fn gap_at_seam(&self) -> u32 {
        let first = self.parts.first().unwrap_or(self.last);
        (first.centre_line_ends()[0] - self.last.centre_line_ends()[1]).length()
    }

    /// The part at a distance, and the distance into it, unless that is off the chain or at its very end. A joint belongs to
    /// the part after it.
    #[inline(always)]
    fn view_at(&self, distance: i32) -> Option<(&'a Placed<'a, S>, i32)> {
        // No iterator, since `core`'s Thumb code does not inline into ARM code.
        let (mut parts, mut into) = (self.parts, distance as u32);
        while let [part, later @ ..] = parts {
            if into < part.exact_length() as u32 {
                return Some((part, into as i32));
            }
            (parts, into) = (later, into.minus(part.exact_length() as u32));
        }
        None
    }

    /// Each part, after the distance at which it starts.
    fn starts(&self) -> impl Iterator<Item = (Exact, &'a Placed<'a, S>)> + Clone + use<'a, S> {
        self.parts.iter().scan(Exact::START, |end: &mut Exact, part| {
            Some((core::mem::replace(end, end.plus(part.exact_length())), part))
        })
    }
}

impl_route!([S: Scalar] Chain<'_, S>);

impl<S: Scalar> RawRoute for Chain<'_, S> {
    const ROUNDS_TO_F32: bool = !S::IS_RAW;
    const IS_OFTEN_UPRIGHT: bool = true;

    #[inline(always)]
    fn exact_length(&self) -> i32 {
        self.length
    }

    #[inline(always)]
    fn last_waypoint(&self) -> u16 {
        self.last_waypoint
    }

    fn exact_waypoint(&self, mut number: u16) -> Exact {
        for (start, part) in self.starts() {
            match number.checked_sub(part.last_waypoint()) {
                Some(later) => number = later,
                None => return start.plus(part.exact_waypoint(number).into_route()),
            }
        }
        self.exact_end()
    }

    #[inline(always)]
    fn ends_meet(&self) -> bool {
        self.ends_meet
    }

    fn exact_pose(&self, distance: Exact, facing: Facing, cursor: &mut Cursor) -> RawPose {
        // Asking for the part just behind passes over any that are empty, and have no heading to give.
        let distance = distance.into_route().min(self.length).max(0);
        let looks_behind = distance > 0 && (facing == Facing::Backward || distance == self.length);
        let (part, into) =
            self.view_at(distance.minus(looks_behind.into())).unwrap_or((self.last, 0));
        part.exact_pose(Exact::at(into.plus(looks_behind.into())), facing, cursor)
    }

    fn parts(&self) -> impl Iterator<Item = (Exact, View<'_>)> + Clone {
        self.starts().map(|(start, part)| (start, part.view()))
    }

    #[inline(always)]
    #[expect(clippy::manual_map, reason = "`core`'s Thumb code does not inline into ARM code")]
    fn part_at(&self, distance: i32) -> Option<Part<'_>> {
        match self.view_at(distance) {
            Some((view, into)) => Some(view.part(distance.minus(into))),
            None => None,
        }
    }

    fn is_inside_piece(&self, low: i32, high: i32, cursor: Cursor) -> bool {
        self.view_at(low).is_some_and(|(part, into)| {
            part.is_inside_piece(into, into.saturating_add(high.saturating_sub(low)), cursor)
        })
    }
}
