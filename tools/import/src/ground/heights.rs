//! The lowest floor at each x, and which chains stand on the bottom of the world.

use std::collections::HashMap;

use kurbo::{Line, ParamCurve, PathSeg, Point};

use super::crossings::{CurveIndex, TooIntricate};
use super::curve::{controls, from_controls, monotone_parts, part, t_at};
use super::join::Chain;
use super::stretch::MEETING;
use crate::bake::fixed;

/// A floor must be this much lower than the one in use to take over from it.
const LOWER: f64 = 1.0 / 64.0;
/// The lowest y that ground can have.
const BOTTOM: f64 = 32_767.0;

/// A part of a chain that goes to the right.
#[derive(Clone, Copy)]
struct Floor {
    curve: PathSeg,
    chain: usize,
}

impl Floor {
    fn height(&self, x: f64) -> f64 {
        self.curve.eval(t_at(&self.curve, x)).y
    }

    fn between(&self, left: f64, right: f64) -> Self {
        let mut points =
            controls(&part(&self.curve, t_at(&self.curve, left), t_at(&self.curve, right)));
        // Rounding must not move its ends, or turn a handle back past them.
        let is_line = points[0] == points[1] && points[2] == points[3];
        (points[0].x, points[3].x) = (left, right);
        (points[1].x, points[2].x) =
            if is_line { (left, right) } else { (points[1].x.max(left), points[2].x.min(right)) };
        Self { curve: from_controls(points), chain: self.chain }
    }
}

/// From left to right. No two share more than an end's x.
pub(super) struct Heights(Vec<Floor>);

impl Heights {
    pub fn of(chains: &[Chain]) -> Result<Self, TooIntricate> {
        let mut floors: Vec<_> = floor_curves(chains)
            .flat_map(|(chain, curve)| {
                monotone_parts(&curve).into_iter().map(move |curve| Floor { curve, chain })
            })
            .filter(|it| it.curve.start().x < it.curve.end().x)
            .collect();
        floors.sort_by(|a, b| a.curve.start().x.total_cmp(&b.curve.start().x));
        let curves: Vec<_> = floors.iter().map(|it| it.curve).collect();
        let crossings = CurveIndex::new(&curves)?.crossings(|_, _| true)?;
        let crossings =
            crossings.iter().map(|[place, _]| fixed(curves[place.curve].eval(place.t)).x.to_num());
        let mut cuts: Vec<f64> =
            curves.iter().flat_map(|it| [it.start().x, it.end().x]).chain(crossings).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();

        // Between two cuts, the floors keep their order.
        let (mut spans, mut here, mut next) = (Vec::<(usize, f64, f64)>::new(), Vec::new(), 0);
        for (left, right) in cuts.windows(2).map(|it| (it[0], it[1])) {
            while curves.get(next).is_some_and(|it| it.start().x <= left) {
                here.push(next);
                next += 1;
            }
            here.retain(|&index| curves[index].end().x > left);
            let in_use = spans.last().map(|it| it.0);
            let height = |index: usize| {
                floors[index].height(left.midpoint(right))
                    + if in_use == Some(index) { LOWER } else { 0.0 }
            };
            let lowest =
                here.iter().map(|&index| (height(index), index)).max_by(|a, b| a.0.total_cmp(&b.0));
            match (lowest, spans.last_mut()) {
                (Some((_, index)), Some(span)) if span.0 == index => span.2 = right,
                (Some((_, index)), _) => spans.push((index, left, right)),
                (None, _) => {}
            }
        }
        Ok(Self(
            spans
                .into_iter()
                .map(|(index, left, right)| floors[index].between(left, right))
                .collect(),
        ))
    }

    /// The pieces to store: the floors, and the upright lines that lead on from them.
    pub fn pieces(&self, chains: &[Chain]) -> Vec<PathSeg> {
        let walls = floor_curves(chains)
            .map(|it| it.1)
            .filter(|it| controls(it).iter().all(|p| p.x == it.start().x));
        let mut walls: HashMap<_, _> = walls.map(|it| (fixed(it.start()), it)).collect();
        let mut pieces = Vec::new();
        for floor in &self.0 {
            pieces.extend(std::iter::successors(Some(floor.curve), |last| {
                walls.remove(&fixed(last.end()))
            }));
        }
        pieces
    }

    /// For each chain, the width across which it is the lowest floor.
    pub fn widths(&self, chain_count: usize) -> Vec<f64> {
        let mut widths = vec![0.0; chain_count];
        for Floor { curve, chain } in &self.0 {
            widths[*chain] += curve.end().x - curve.start().x;
        }
        widths
    }

    /// The height just to one side of `x`.
    fn beside(&self, x: f64, is_right: bool) -> Option<f64> {
        let is_before = |edge: f64| if is_right { edge <= x } else { edge < x };
        let floor = self.0.get(self.0.partition_point(|it| is_before(it.curve.end().x)))?;
        is_before(floor.curve.start().x).then(|| floor.height(x))
    }

    /// Whether there is a lower floor under a chain's start, or under its end.
    fn hangs(&self, end: Point, is_start: bool) -> bool {
        self.beside(end.x, is_start).is_some_and(|height| height > end.y + MEETING)
    }

    /// Whether a chain that is the lowest floor across this `width` is solid all the way down. An upper floor is not: it has
    /// ground under both its ends, or under a third of it.
    pub fn is_grounded(&self, chain: &Chain, width: f64) -> bool {
        let (start, end) = (chain.start(), chain.end());
        !chain.is_closed
            && start.x < end.x
            && width > (end.x - start.x) * 2.0 / 3.0
            && !(self.hangs(start, true) && self.hangs(end, false))
    }

    /// The side of the chasm or the cliff under a grounded chain's start, or under its end. It runs down.
    pub fn side(&self, end: Point, is_start: bool) -> Option<PathSeg> {
        let foot = self.beside(end.x, !is_start).unwrap_or(BOTTOM);
        (!self.hangs(end, is_start) && foot > end.y + LOWER)
            .then(|| Line::new(end, (end.x, foot)).into())
    }
}

fn floor_curves(chains: &[Chain]) -> impl Iterator<Item = (usize, PathSeg)> {
    chains.iter().enumerate().flat_map(|(index, chain)| {
        chain.curves.iter().zip(&chain.are_floors).filter(|it| *it.1).map(move |it| (index, *it.0))
    })
}
