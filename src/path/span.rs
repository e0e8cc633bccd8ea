//! The shape between two waypoints, for each kind of spline.

use super::RawSegment;
use super::corner::Corner;
use crate::curve::uniform_handle;
use crate::geom::Point;
use crate::num::int::{div_round, mul_wide, saturate, sqrt};
use crate::num::{Q16, RAW_ONE};

/// The shortest line kept between two rounded corners, raw.
const MIN_STRAIGHT: u32 = 16;

/// The segments of one span: half of a corner in two cubics, a line, and half of the next corner.
pub(super) type Span = [Option<RawSegment>; 5];

/// A span's ends and their neighbours, where the list has them.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub before: Option<Point>,
    pub from: Point,
    pub to: Point,
    pub after: Option<Point>,
}

pub(super) fn one(segment: RawSegment) -> Span {
    [Some(segment), None, None, None, None]
}

impl Window {
    /// The cubic whose handle at each end `handle` works out from that end's neighbour, that end, and the other end.
    fn with_handles(&self, handle: impl Fn(Option<Point>, Point, Point) -> Point) -> RawSegment {
        let Self { before, from, to, after } = *self;
        RawSegment::cubic([from, from + handle(before, from, to), to + handle(after, to, from), to])
    }

    pub(super) fn uniform(&self, tightness: i32) -> RawSegment {
        let strength = Q16::from_bits(RAW_ONE.saturating_sub(tightness));
        self.with_handles(|neighbour, end, other| uniform_handle(neighbour, end, other, strength))
    }

    pub(super) fn centripetal(&self) -> RawSegment {
        /// Only ratios of the roots matter, so this gives them as many bits as fit.
        const MAGNIFICATION: u64 = 2_u64.pow(28);
        self.non_uniform(|distance| sqrt(u64::from(distance) * MAGNIFICATION))
    }

    pub(super) fn chordal(&self) -> RawSegment {
        self.non_uniform(|distance| distance.min(i32::MAX as u32))
    }

    fn non_uniform(&self, interval: fn(u32) -> u32) -> RawSegment {
        self.with_handles(|neighbour, end, other| {
            non_uniform_handle(neighbour, end, other, interval)
        })
    }

    /// A span of a uniform B-spline as a Bézier curve, by Böhm's construction.
    pub(super) fn b_spline(&self) -> RawSegment {
        let Self { before, from, to, after } = *self;
        let third_toward = |a: Point, b: Point| {
            a.zip(b, |a, b| div_round(2 * i64::from(a) + i64::from(b), 3) as i32)
        };
        let joint = |neighbour: Option<Point>, end: Point, other: Point| {
            neighbour.map_or(end, |neighbour| {
                third_toward(end, neighbour).zip(third_toward(end, other), i32::midpoint)
            })
        };
        RawSegment::cubic([
            joint(before, from, to),
            third_toward(from, to),
            third_toward(to, from),
            joint(after, to, from),
        ])
    }

    /// `tangent_lengths` are those of the corners at `from` and `to`.
    pub(super) fn rounded(&self, tangent_lengths: [u32; 2]) -> Span {
        let Self { before, from, to, after } = *self;
        let corner = |back: Option<Point>, tip: Point, ahead: Option<Point>, length: u32| match (
            back, ahead,
        ) {
            (Some(back), Some(ahead)) => Corner::rounded([back, tip, ahead], length).halves(),
            _ => [Corner::sharp(tip); 2],
        };
        if from == to {
            let joint = corner(before, from, after, tangent_lengths[0])[0].to;
            return one(RawSegment::line(joint, joint));
        }
        let [_, mut leaving] = corner(before, from, Some(to), tangent_lengths[0]);
        let [mut arriving, _] = corner(Some(from), to, after, tangent_lengths[1]);
        // Where the arcs meet, rounding may leave a line too short to have a direction.
        let gap = arriving.from - leaving.to;
        if gap.length() < MIN_STRAIGHT && arriving.from != arriving.to {
            arriving.from = leaving.to;
        } else if gap.length() < MIN_STRAIGHT && leaving.from != leaving.to {
            leaving.to = arriving.from;
        }
        let ([first, second], [third, fourth]) = (leaving.cubics(), arriving.cubics());
        let has_line = leaving.to != arriving.from;
        let mut span = [
            first,
            second,
            has_line.then(|| RawSegment::line(leaving.to, arriving.from)),
            third,
            fourth,
        ];
        for segment in span.iter_mut().flatten().rev().skip(1) {
            segment.ends_in_waypoint = false;
        }
        if span.iter().all(Option::is_none) {
            one(RawSegment::line(leaving.to, leaving.to))
        } else {
            span
        }
    }
}

/// As [`uniform_handle`], by Barry and Goldman's formula, for knots that are `interval(distance)` apart, under 2^31.
fn non_uniform_handle(
    previous: Option<Point>,
    point: Point,
    next: Point,
    interval: fn(u32) -> u32,
) -> Point {
    let ahead = next - point;
    let behind = previous.map_or(ahead, |previous| point - previous);
    let (earlier, later) = (interval(behind.length()), interval(ahead.length()));
    behind.zip(ahead, |behind, ahead| {
        let carried_on = saturate(div_round(mul_wide(behind, later as i32), earlier));
        let blend = mul_wide(carried_on, later as i32) + mul_wide(ahead, earlier as i32);
        saturate(div_round(div_round(blend, earlier + later), 3))
    })
}
