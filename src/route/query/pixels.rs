//! A route as a line of pixels.
//!
//! Each time that its outline crosses a row or a column of pixel centres, the nearest of those is taken. That is Freeman's
//! grid-intersect rule, which leaves no hole, and gives Bresenham's pixels on a straight line.

use core::iter::from_fn;

use super::outline::outline;
use crate::geom::{Angle, Point};
use crate::num::int::exact_share;
use crate::num::{NoOverflow, Q16, RAW_ONE};
use crate::route::RawRoute;

/// That of the outline, raw.
const TOLERANCE: i32 = RAW_ONE / 16;

/// An outline that turns by this much has a corner. A curve's turns by less, unless its radius is about a pixel.
const CORNER: Angle = Angle::from_degrees_int(60);

#[derive(Clone, Copy)]
struct Pixel {
    at: Point,
    /// A corner stays, even where the line would be whole without it.
    is_corner: bool,
}

impl Pixel {
    fn nearest(point: Point, is_corner: bool) -> Self {
        Self { at: point.map(|part| Q16::from_bits(part).round()), is_corner }
    }

    /// Whether it is the elbow of an L, without which the line is thinner and still whole.
    fn is_spare(&self, before: Point, after: Point) -> bool {
        !self.is_corner && after.minus(before).map(i32::abs) == Point::new(1, 1)
    }
}

/// See [`Route::pixels`](crate::Route::pixels).
pub(in crate::route) fn pixels(
    route: &(impl RawRoute + ?Sized),
) -> impl Iterator<Item = (i32, i32)> {
    let mut all = touched(route).peekable();
    let mut distinct = from_fn(move || {
        let mut pixel = all.next()?;
        // `next_if` would link a panic.
        while all.peek().is_some_and(|next| next.at == pixel.at) {
            pixel.is_corner |= all.next()?.is_corner;
        }
        Some(pixel)
    })
    .peekable();
    // A closed route ends on the pixel that it starts on, which is judged there, once both of its neighbours are known.
    let (mut before, mut first, is_closed) = (None, None, route.ends_meet());
    from_fn(move || {
        loop {
            let pixel = distinct.next()?;
            let after = distinct.peek().map(|next| next.at).or(first.filter(|_| is_closed));
            match before.zip(after) {
                Some((before, after)) if pixel.is_spare(before, after) => {}
                None if is_closed && after.is_some() => before = Some(pixel.at),
                _ => {
                    (before, first) = (Some(pixel.at), first.or(Some(pixel.at)));
                    return Some((pixel.at.x, pixel.at.y));
                }
            }
        }
    })
}

/// The pixels of the route's ends, corners and crossings of the grid, in order. Many come more than once.
fn touched(route: &(impl RawRoute + ?Sized)) -> impl Iterator<Item = Pixel> {
    let start = route.raw_pose(0).position;
    let points = outline(route, |_| TOLERANCE).map(|vertex| vertex.position);
    let mut points = points.chain(route.ends_meet().then_some(start));
    let (mut from, mut first_heading, mut heading) = (start, None, None::<Angle>);
    let mut is_done = false;
    let chords = from_fn(move || {
        let to = points.find(|&to| to != from);
        let next = to.map_or(first_heading, |to| Some((to - from).angle()));
        let is_corner = heading
            .zip(next)
            .is_none_or(|(last, next)| next.steps_from(last).abs() >= i32::from(CORNER.to_bits()));
        let is_end = to.is_none() || heading.is_none();
        let vertex = (is_corner || is_end).then(|| Pixel::nearest(from, is_corner));
        if to.is_none() && core::mem::replace(&mut is_done, true) {
            return None;
        }
        let chord = [from, to.unwrap_or(from)];
        (from, first_heading, heading) = (chord[1], first_heading.or(next), next);
        Some(vertex.into_iter().chain(grid_crossings(chord)))
    });
    chords.flatten()
}

/// The pixel at each row and column that a chord reaches after its start.
fn grid_crossings([from, to]: [Point; 2]) -> impl Iterator<Item = Pixel> {
    let chord = to - from;
    let [width, height] = [chord.x, chord.y].map(|part| i64::from(part.unsigned_abs()));
    // How far it has to go, along one axis, to the first line that is ahead.
    let first = |start: i32, by: i32| {
        let behind = Q16::from_bits(if by < 0 { start.wrapping_neg() } else { start }).fract();
        i64::from((Q16::ONE - behind).to_bits())
    };
    let (mut column, mut row) = (first(from.x, chord.x), first(from.y, chord.y));
    from_fn(move || {
        let is_column =
            column <= width && (row > height || column.times(height) <= row.times(width));
        let (next, whole) = if is_column { (&mut column, width) } else { (&mut row, height) };
        let part = Some(*next).filter(|&part| part <= whole)?;
        *next = part.plus(RAW_ONE.into());
        Some(Pixel::nearest(from + chord.map(|size| exact_share(size, part, whole)), false))
    })
}
