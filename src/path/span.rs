//! The shape between two waypoints, for each kind of spline.

use super::RawSegment;
use super::corner::{Corner, Leg};
use crate::geom::Point;
use crate::num::RAW_ONE;
use crate::num::int::{div_round, mul_wide, saturate, sqrt};

/// The shortest line kept between two rounded corners, raw.
const MIN_STRAIGHT: u32 = 16;

/// The segments of one span: half of a corner in two cubics, a line, and half of the next corner.
pub(super) type Span = [Option<RawSegment>; 5];

/// A span's ends and their neighbours, where the list has them.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub before: Option<Leg>,
    pub from: Point,
    pub to: Point,
    pub after: Option<Leg>,
}

pub(super) fn one(segment: RawSegment) -> Span {
    [Some(segment), None, None, None, None]
}

impl Window {
    /// The cubic whose handle at each end `handle` works out from the legs behind and ahead of that end.
    fn with_handles(&self, handle: impl Fn(Point, Point) -> Point) -> RawSegment {
        let Self { before, from, to, after } = *self;
        let control = |neighbour: Option<Leg>, end: Point, other: Point| {
            end + handle(neighbour.map_or(other - end, |leg| end - leg.end), other - end)
        };
        RawSegment::cubic([from, control(before, from, to), control(after, to, from), to])
    }

    pub(super) fn uniform(&self, tightness: i32) -> RawSegment {
        let slack = RAW_ONE.saturating_sub(tightness);
        let handle = |behind, ahead| {
            saturate(div_round(mul_wide(behind, slack) / 2 + mul_wide(ahead, slack) / 2, 3 << 16))
        };
        self.with_handles(|behind, ahead| behind.zip(ahead, handle))
    }

    pub(super) fn centripetal(&self) -> RawSegment {
        self.non_uniform(|length| sqrt(u64::from(length) << 28))
    }

    pub(super) fn chordal(&self) -> RawSegment {
        self.non_uniform(|length| length.min(i32::MAX as u32))
    }

    /// Barry and Goldman's tangents, for knots that are `interval(length)` apart, which must be under 2^31.
    fn non_uniform(&self, interval: fn(u32) -> u32) -> RawSegment {
        self.with_handles(|behind, ahead| {
            let (earlier, later) = (interval(behind.length()), interval(ahead.length()));
            behind.zip(ahead, |behind, ahead| {
                let carried_on = saturate(div_round(mul_wide(behind, later as i32), earlier));
                let blend = mul_wide(carried_on, later as i32) + mul_wide(ahead, earlier as i32);
                saturate(div_round(div_round(blend, earlier + later), 3))
            })
        })
    }

    pub(super) fn b_spline(&self) -> RawSegment {
        let Self { before, from, to, after } = *self;
        let third_toward = |a: Point, b: Point| {
            a.zip(b, |a, b| div_round(2 * i64::from(a) + i64::from(b), 3) as i32)
        };
        let joint = |neighbour: Option<Leg>, end: Point, other: Point| {
            neighbour.map_or(end, |leg| {
                third_toward(end, leg.end).zip(third_toward(end, other), i32::midpoint)
            })
        };
        RawSegment::cubic([
            joint(before, from, to),
            third_toward(from, to),
            third_toward(to, from),
            joint(after, to, from),
        ])
    }

    pub(super) fn rounded(&self, radius: i32) -> Span {
        let Self { before, from, to, after } = *self;
        let corner = |back: Option<Leg>, tip: Point, ahead: Option<Leg>| match (back, ahead) {
            (Some(back), Some(ahead)) => Corner::rounded(back, tip, ahead, radius).halves(),
            _ => [Corner::sharp(tip); 2],
        };
        if from == to {
            let joint = corner(before, from, after)[0].to;
            return one(RawSegment::line(joint, joint));
        }
        let [_, mut leaving] =
            corner(before, from, Some(Leg { end: to, is_shared: after.is_some() }));
        let [mut arriving, _] =
            corner(Some(Leg { end: from, is_shared: before.is_some() }), to, after);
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
