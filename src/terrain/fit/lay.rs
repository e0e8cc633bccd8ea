//! Checking a piece, and joining it to the one before.

use crate::geom::Point;
use crate::num::NoOverflow;
use crate::path::{Fault, RawSegment};
use crate::terrain::coordinates::{ROUNDING, meeting_distance};
use crate::terrain::error::GroundError;
use crate::terrain::store::contour::doubles_back;
use crate::terrain::store::piece::GroundPiece;

/// Where the ground ends, and the raw distance along it there.
#[derive(Clone, Copy)]
pub(crate) struct Tip {
    point: Point,
    distance: i64,
}

impl Tip {
    /// `segment`, with its start moved here if it all but meets: in x, and in y too unless there is a cliff.
    fn weld(self, segment: RawSegment) -> RawSegment {
        let [from, control1, control2, to] = segment.points;
        let (miss, reach) = (self.point - from, meeting_distance(&segment.points));
        if miss == Point::ZERO
            || miss.x.unsigned_abs() > reach
            || doubles_back(&segment.points, ROUNDING)
        {
            return segment;
        }
        let nudge = Point::new(miss.x, if miss.y.unsigned_abs() <= reach { miss.y } else { 0 });
        let start = from + nudge;
        // A wall stays upright, and no control point is left behind the start or carried past the end.
        let end = Point::new(if from.x == to.x { start.x } else { to.x.max(start.x) }, to.y);
        let hold = |control: Point, was: Point| {
            let is_between = (from.x..=to.x).contains(&was.x);
            Point::new(
                if is_between { control.x.min(end.x).max(start.x) } else { control.x },
                control.y,
            )
        };
        let points = [start, hold(control1 + nudge, control1), hold(control2, control2), end];
        RawSegment::cubic(points).with_fault(segment.fault)
    }
}

impl GroundPiece {
    pub(crate) fn tip(&self) -> Tip {
        Tip { point: self.end(), distance: self.start_distance.plus(self.length().into()) }
    }

    /// Checks `segment` and stores it here, to follow `tip`. Errors name it as number `piece`.
    pub(crate) fn lay(
        &mut self,
        segment: &RawSegment,
        tip: Option<Tip>,
        piece: usize,
    ) -> Result<(), GroundError> {
        match segment.fault {
            Some(Fault::OutOfRange) => return Err(GroundError::OutOfRange { piece }),
            Some(Fault::NotFinite) => return Err(GroundError::NotFinite { piece }),
            None => {}
        }
        let start = segment.start();
        if doubles_back(&segment.points, ROUNDING) || tip.is_some_and(|tip| start.x < tip.point.x) {
            return Err(GroundError::Overhang { piece });
        }
        self.set(&segment.points).map_err(|_| GroundError::TooLong { piece })?;
        // A chasm or a cliff counts in the distance, so that its two edges are two places.
        self.start_distance = tip.map_or(0, |Tip { point, distance }| {
            let leap = start.x.abs_diff(point.x).max(start.y.abs_diff(point.y));
            distance.plus(leap.into())
        });
        Ok(())
    }

    /// As [`lay`](Self::lay), after a [weld](Tip::weld).
    #[inline(always)]
    pub(crate) fn weld_and_lay(
        &mut self,
        segment: &RawSegment,
        tip: Option<Tip>,
        piece: usize,
    ) -> Result<(), GroundError> {
        match tip {
            Some(end) if end.point != segment.start() => self.lay(&end.weld(*segment), tip, piece),
            _ => self.lay(segment, tip, piece),
        }
    }

    /// Whether it is a single point, which adds nothing and is left out.
    pub(crate) fn is_point(&self) -> bool {
        self.points.iter().all(|&point| point == self.start())
    }
}
