//! The box that holds a route: its pieces' ends, and the points where they run level or upright.

use super::portion::{Portion, WHOLE, for_each_portion};
use super::section::Section;
use crate::geom::{Point, RawPose};
use crate::num::{NoOverflow, Q14};
use crate::route::RawRoute;

/// How far a line's poses stray from the line between its ends, raw.
const LINE_NOISE: i32 = 8;

/// The least and the greatest corner. See [`Route::bounds`](crate::Route::bounds).
pub(in crate::route) fn bounds(route: &(impl RawRoute + ?Sized)) -> [Point; 2] {
    let mut corners = [route.raw_pose(0).position; 2];
    for_each_portion(route, WHOLE, &mut |portion| add_portion(&mut corners, portion));
    corners
}

fn add_portion([min, max]: &mut [Point; 2], portion: &Portion<'_>) {
    for section in portion.sections_from(portion.first_index()) {
        let margin = margin(&section);
        let mut add = |RawPose { position: point, .. }| {
            let margin = Point::new(margin, margin);
            (*min, *max) = (min.zip(point - margin, i32::min), max.zip(point + margin, i32::max));
        };
        // A piece whose span was rounded up goes a little past the next one's start, just before its end.
        let [low, high] = section.range();
        for distance in [low, high.minus(1).max(low), high] {
            add(section.pose(distance));
        }
        if !section.piece.is_line() {
            for axis in [Point::new(Q14::ONE.to_bits(), 0), Point::new(0, Q14::ONE.to_bits())] {
                section.walk_beside(axis, |distance, _| add(section.pose(distance)));
            }
        }
    }
}

/// How far beyond the points that were looked at a pose of the section can be.
fn margin(section: &Section<'_>) -> i32 {
    let view = section.portion.view;
    let chord = section.end_position - section.piece.origin;
    let rounding = view.scaled(LINE_NOISE).saturating_add(1);
    if !section.piece.is_line() {
        section
            .noise()
            .saturating_mul(2)
            .saturating_add(section.lane_noise())
            .saturating_add(rounding)
    } else if (chord.x == 0 || chord.y == 0) && !view.is_warped() {
        // A level or upright line's poses are exact.
        0
    } else {
        rounding
    }
}
