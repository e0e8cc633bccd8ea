//! Cutting away what is nearer to the route than the offset.
//!
//! Where a route crosses itself or comes close by, the path must go on through. So a point is cut only for the route *nearby*: the
//! part between the last place and the next at which the path is clear of the whole route. Inside a loop that is
//! too small the two ends of a cut never meet, and there is no path.

use super::shifted::{Element, Shifted};
use super::writer::Writer;
use crate::num::{NoOverflow, Q30, Scalar};
use crate::path::{Fault, Path, PathError, RawSegment};
use crate::route::RawRoute;
use crate::route::distance::Exact;

/// The share of an element from one trial to the next.
const PART: Q30 = Q30::constant(1.0 / 8.0);

/// A line's part, and the share of the route that is in sight each way, until what is kept joins up. Finer parts find a small room, and
/// shorter sight finds one that the route runs through.
const ATTEMPTS: [(Q30, Q30); 5] = [
    (PART, Q30::ONE),
    (Q30::constant(1.0 / 64.0), Q30::ONE),
    (PART, Q30::constant(1.0 / 4.0)),
    (PART, Q30::constant(1.0 / 8.0)),
    (PART, Q30::constant(1.0 / 16.0)),
];

/// The halvings that find the end of a cut within a part: to 1/1024 on the longest line.
const HALVINGS: u32 = 22;

/// See [`Route::parallel`](crate::Route::parallel).
pub(in crate::route) fn parallel<S: Scalar, const N: usize>(
    route: &(impl RawRoute + ?Sized),
    offset: S,
) -> Result<Path<S, N>, PathError> {
    if let Some(fault) = Fault::of_scalar(offset) {
        return Err(fault.at(0));
    }
    let shifted = Shifted::new(route, offset.to_raw());
    for (part, sight) in ATTEMPTS {
        let (mut path, mut needed, mut result) = (None, 0_usize, Ok(()));
        let traced = trace(&shifted, part, route.exact_length() * sight, &mut |segment| {
            let path = path.get_or_insert_with(|| Path::at(segment.start(), None));
            (needed, result) =
                (needed.saturating_add(1), result.and_then(|()| path.push(segment.typed())));
        });
        match (traced, result) {
            (None, Ok(()) | Err(PathError::Full { .. })) => {}
            (_, Err(PathError::Full { .. })) => return Err(PathError::Full { needed }),
            _ => return result.and(path.ok_or(PathError::NoRoom)),
        }
    }
    Err(PathError::NoRoom)
}

/// A place at which the shifted route is tried.
#[derive(Clone, Copy)]
struct Trial<'a> {
    element: Element<'a>,
    t: Q30,
}

impl Trial<'_> {
    fn distance(&self) -> Exact {
        self.element.distance(self.t)
    }

    /// Whether it is inside a corner, or runs backward inside a bend. Such a place is cut, however shallow it is.
    fn overlaps(&self) -> bool {
        let Self { element, t } = *self;
        let [starts_inside, ends_inside] = element.is_inside;
        let runs_backward = || {
            let reach = PART.div_floor_by::<2>();
            let [from, to] = [(t - reach).max(Q30::ZERO), (t + reach).min(Q30::ONE)]
                .map(|t| element.position(t));
            (to - from).dot(element.direction(t)) < 0
        };
        (t == Q30::ZERO && starts_inside)
            || (t == Q30::ONE && ends_inside)
            || (element.arc.is_none() && runs_backward())
    }

    /// Whether it is to be cut for the route within `reach`.
    fn is_cut(&self, shifted: &Shifted<'_, impl RawRoute + ?Sized>, reach: [i32; 2]) -> bool {
        self.overlaps()
            || shifted.depth(self.element.position(self.t), self.distance(), reach)
                > shifted.slack as i32
    }

    /// Where the cut that this trial is in ends, on the way to the share `kept` of its element.
    fn edge(
        &self,
        shifted: &Shifted<'_, impl RawRoute + ?Sized>,
        [back, ahead]: [i32; 2],
        mut kept: Q30,
    ) -> Q30 {
        // With only the far side of the cut to measure from, no slack is needed, but for an arc's own centre.
        let reach = if kept < self.t { [0, ahead] } else { [back, 0] };
        let slack = if self.element.arc.is_some() { shifted.slack as i32 / 4 } else { 0 };
        let mut cut = self.t;
        for _ in 0..HALVINGS {
            let t = kept + (cut - kept).div_floor_by::<2>();
            let is_cut = shifted.depth(self.element.position(t), self.distance(), reach) > slack;
            *(if is_cut { &mut cut } else { &mut kept }) = t;
        }
        kept
    }
}

/// Gives `store` each segment of the path, or fails if what is kept does not join up. A line is tried at every `part` of it,
/// and a place is clear if it is so of the route within `sight`.
fn trace(
    shifted: &Shifted<'_, impl RawRoute + ?Sized>,
    part: Q30,
    sight: i32,
    store: &mut dyn FnMut(RawSegment),
) -> Option<()> {
    let (length, is_closed) = (shifted.route.exact_length(), shifted.route.ends_meet());
    let mut trials = shifted.elements().flat_map(|element| {
        let part = if element.is_line() { part } else { PART };
        let next = move |t: &Q30| (*t < Q30::ONE).then(|| *t + part);
        core::iter::successors(Some(Q30::ZERO), next).map(move |t| Trial { element, t })
    });
    let sight = if is_closed { sight.min(length / 2 + 1) } else { sight };
    let clear_at = |trial: Trial<'_>| {
        (!trial.is_cut(shifted, [sight; 2])).then(|| trial.distance().into_route())
    };
    // Round a seam, these two are in the laps before and after.
    let (mut first_clear, mut last_clear) = (0, 0);
    if is_closed {
        let mut clear = trials.clone().filter_map(clear_at);
        let first = clear.next()?;
        (first_clear, last_clear) = (first, clear.last().unwrap_or(first).minus(length));
    }

    let mut writer = Writer::new(shifted, store);
    // The next clear place as a distance and a part beyond the seam, the share from which the element is kept, and the trial before.
    let (mut next_clear, mut kept_from, mut cut_before) =
        (None, None, None::<(Trial<'_>, [i32; 2])>);
    let mut t_before = Q30::ZERO;
    // Whether the cut in hand has an overlap. One at a seam is taken to.
    let mut is_needed = is_closed.then_some(true);
    while let Some(trial) = trials.next() {
        let Trial { element, t } = trial;
        writer.may_jump |= element.follows_gap && t == Q30::ZERO;
        let cut = if let Some(distance) = clear_at(trial) {
            (last_clear, next_clear, is_needed) = (distance, None, None);
            None
        } else {
            let find =
                || trials.clone().find_map(clear_at).map_or((length, first_clear), |it| (it, 0));
            let (next, beyond) = *next_clear.get_or_insert_with(find);
            let cut_at = |trial: Trial<'_>| {
                let distance = trial.distance().into_route();
                let [back, ahead] = [
                    distance.saturating_sub(last_clear),
                    next.minus(distance).saturating_add(beyond),
                ];
                // A cut may be most of a lap long, but neither side may reach round into the other.
                let nearby = [(back, ahead), (ahead, back)].map(|(own, other)| {
                    own.saturating_add(shifted.offset.abs()).min(length.saturating_sub(other))
                });
                (ahead >= 0 && trial.is_cut(shifted, nearby)).then_some(nearby)
            };
            // With no overlap in it, a cut is only the route passing by, as it does at a cusp.
            let has_overlap = || {
                let mut rest = core::iter::once(trial).chain(trials.clone());
                rest.find(|it| it.overlaps() || cut_at(*it).is_none())
                    .map_or(is_closed, |it| it.overlaps())
            };
            let nearby = cut_at(trial);
            is_needed = nearby.map(|_| is_needed.unwrap_or_else(has_overlap));
            nearby.filter(|_| is_needed == Some(true)).map(|nearby| (trial, nearby))
        };
        match (cut, kept_from) {
            (Some((_, nearby)), Some(from)) => {
                writer.write(&element, from, trial.edge(shifted, nearby, t_before))?;
                kept_from = None;
            }
            (None, None) => {
                let before = cut_before.filter(|_| t > Q30::ZERO);
                kept_from =
                    Some(before.map_or(t, |(before, nearby)| before.edge(shifted, nearby, t)));
            }
            (Some((_, nearby)), None) => {
                // Two cuts may leave less than a part between them, if neither reaches the other's trial.
                if let Some((before, its_nearby)) = cut_before
                    && t > Q30::ZERO
                    && shifted.depth(element.position(before.t), trial.distance(), [0, nearby[1]])
                        <= 0
                    && shifted.depth(element.position(t), before.distance(), [its_nearby[0], 0])
                        <= 0
                {
                    let to = trial.edge(shifted, nearby, before.t);
                    let from = before.edge(shifted, its_nearby, t);
                    let middle = Trial { element, t: from + (to - from).div_floor_by::<2>() };
                    if from < to && !middle.is_cut(shifted, nearby) {
                        writer.write(&element, from, to)?;
                    }
                }
            }
            (None, Some(_)) => {}
        }
        if let Some(from) = kept_from.take_if(|_| t == Q30::ONE) {
            writer.write(&element, from, t)?;
        }
        (cut_before, t_before) = (cut, t);
    }
    writer.finish()
}
