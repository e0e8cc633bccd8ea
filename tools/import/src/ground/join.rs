//! Joining paths into chains, where their ends meet and by bridges.

use curveride::terrain::{Bridge, BridgeError};
use curveride::{I16F16, Segment};
use kurbo::{ParamCurve, PathSeg, Point};

use super::curve::{apart, from_segment, to_segment, turn};
use super::report::{Gap, Mistake};
use super::stretch::{MEETING, Stretch};
use crate::bake::fixed;

/// An unbroken surface that is solid on its right.
pub(super) struct Chain {
    /// At least one.
    pub curves: Vec<PathSeg>,
    /// For each curve, whether it is from an open path that is solid underneath, and so may give heights.
    pub are_floors: Vec<bool>,
    pub paths: Vec<usize>,
    pub is_closed: bool,
}

impl Chain {
    pub fn start(&self) -> Point {
        self.curves[0].start()
    }

    pub fn end(&self) -> Point {
        self.curves[self.curves.len() - 1].end()
    }
}

/// The stretches, and which leads to which.
struct Joiner<'a> {
    stretches: Vec<Stretch<'a>>,
    /// The open stretches, by the x of their ends before any was moved.
    ends: Vec<(f64, usize)>,
    before: Vec<Option<usize>>,
    after: Vec<Option<usize>>,
    /// The bridge that leads to each.
    bridges: Vec<Vec<PathSeg>>,
}

/// The chains from left to right, whatever the order of the paths.
pub(super) fn join(
    mut stretches: Vec<Stretch<'_>>,
    mistakes: &mut Vec<Mistake>,
) -> (Vec<Chain>, Vec<Gap>) {
    turn_uprights(&mut stretches);
    let place = |start: Point, end: Point| {
        [start.x, end.x, start.y, end.y].map(I16F16::saturating_from_num)
    };
    stretches.sort_by_key(|it| place(it.start(), it.end()));
    let count = stretches.len();
    let open = stretches.iter().enumerate().filter(|(_, it)| !it.is_closed);
    let mut ends: Vec<_> = open.map(|(index, it)| (it.end().x, index)).collect();
    ends.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (before, after, bridges) = (vec![None; count], vec![None; count], vec![Vec::new(); count]);
    let mut joiner = Joiner { stretches, ends, before, after, bridges };

    joiner.meet_ends();
    let gaps = (0..count).filter_map(|index| joiner.span_gap(index, mistakes)).collect();
    let mut chains = joiner.chains();
    chains.sort_by_key(|it| place(it.start(), it.end()));
    (chains, gaps)
}

/// An upright path has no left end, so it goes the way of the paths that it meets.
fn turn_uprights(stretches: &mut [Stretch<'_>]) {
    let others = stretches.iter().filter(|it| !it.is_closed && !it.is_upright());
    let others: Vec<_> = others.map(|it| (it.start(), it.end())).collect();
    for upright in stretches.iter_mut().filter(|it| it.is_upright() && it.is_floor()) {
        let meetings = |first: Point, last: Point| {
            let meets = |&&(start, end): &&(Point, Point)| {
                apart(end, first).min(apart(last, start)) <= MEETING
            };
            others.iter().filter(meets).count()
        };
        if meetings(upright.end(), upright.start()) > meetings(upright.start(), upright.end()) {
            upright.reverse();
        }
    }
}

impl Joiner<'_> {
    /// The other open stretches that end no farther right than meets this one's start, from right to left.
    fn ending_before(&self, index: usize) -> impl Iterator<Item = usize> {
        let right = self.stretches[index].start().x + MEETING;
        let count = self.ends.partition_point(|it| it.0 <= right);
        self.ends[..count].iter().rev().map(|it| it.1).filter(move |&other| other != index)
    }

    /// Those of them that end at the x of its start.
    fn ending_beside(&self, index: usize) -> impl Iterator<Item = usize> {
        let left = self.stretches[index].start().x - MEETING;
        self.ending_before(index).take_while(move |&other| self.stretches[other].end().x >= left)
    }

    /// Where more than two meet, the straightest pair is joined. The others become junctions.
    fn meet_ends(&mut self) {
        /// More ends than this in one place are not all compared.
        const CROWD: usize = 16;
        let mut pairs = Vec::new();
        for (right, stretch) in self.stretches.iter().enumerate().filter(|it| !it.1.is_closed) {
            let meets =
                |&left: &usize| apart(self.stretches[left].end(), stretch.start()) <= MEETING;
            for left in self.ending_beside(right).filter(meets).take(CROWD) {
                pairs.push((turn(self.stretches[left].last(), stretch.first()).abs(), left, right));
            }
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, left, right) in pairs {
            if self.after[left].is_none() && self.before[right].is_none() {
                (self.after[left], self.before[right]) = (Some(right), Some(left));
            }
        }
        // From left to right, since moving a wall's start moves its end too.
        for order in self.runs() {
            for &index in &order {
                let start = self.stretches[index].start();
                let cliff = || {
                    let is_free = |&left: &usize| {
                        self.after[left].is_none() && self.stretches[left].is_floor()
                    };
                    let left = self
                        .ending_beside(index)
                        .find(is_free)
                        .filter(|_| self.stretches[index].is_floor())?;
                    Some(Point::new(self.stretches[left].end().x, start.y))
                };
                let to = self.before[index].map(|left| self.stretches[left].end()).or_else(cliff);
                if let Some(to) = to.filter(|&to| to != start) {
                    self.stretches[index].move_start(to);
                }
            }
        }
    }

    /// The nearest free end of a floor on a stretch's left, but not past other ground that lies in the way.
    fn ground_on_left(&self, index: usize) -> Option<usize> {
        let start = self.stretches[index].start();
        let (mut nearest, mut least, mut passed) =
            (None, f64::INFINITY, Vec::<&Stretch<'_>>::new());
        for other in self.ending_before(index).filter(|&it| self.stretches[it].is_floor()) {
            let (stretch, end) = (&self.stretches[other], self.stretches[other].end());
            let is_in_the_way = |it: &&Stretch<'_>| {
                it.start().x >= end.x && it.start().y.max(it.end().y) >= start.y.min(end.y)
            };
            if (start.x - end.x) * (start.x - end.x) > least
                || passed.last().is_some_and(is_in_the_way)
            {
                break;
            }
            if self.after[other].is_none() && start.distance_squared(end) < least {
                (nearest, least) = (Some(other), start.distance_squared(end));
            }
            passed.push(stretch);
        }
        nearest
    }

    /// Whether a stretch starts over or under a floor whose free end is nearer than that of the ground on its `left`.
    fn overlaps_nearer_ground(&self, index: usize, left: Option<usize>) -> bool {
        let (start, end) = (self.stretches[index].start(), self.stretches[index].end());
        let least =
            left.map_or(f64::INFINITY, |left| start.distance_squared(self.stretches[left].end()));
        self.stretches.iter().zip(&self.after).any(|(other, after)| {
            other.is_floor()
                && after.is_none()
                && other.start().x < start.x
                && (start.x + MEETING..end.x).contains(&other.end().x)
                && start.distance_squared(other.end()) < least
        })
    }

    /// Finds the gap before a stretch, and builds the bridge that it asks for.
    fn span_gap(&mut self, index: usize, mistakes: &mut Vec<Mistake>) -> Option<Gap> {
        let stretch = &self.stretches[index];
        let (path, is_asked, start) =
            (stretch.path, stretch.settings.bridge.is_some(), stretch.start());
        let mut refuse = |reason: &str, place| {
            let diagnostic = path.error(format!("cannot be bridged: {reason}"));
            mistakes.push(Mistake { place, ..Mistake::new(path, diagnostic) });
        };
        let left = if stretch.is_floor() {
            let left = self.before[index].or_else(|| self.ground_on_left(index));
            if is_asked && self.overlaps_nearer_ground(index, left) {
                Err(
                    "it overlaps the ground on its left: leave a gap, or make them meet and give `trim`",
                )
            } else {
                left.ok_or("there is no ground on its left")
            }
        } else {
            Err("only an open path that is solid below can be")
        };
        let left = left
            .inspect_err(|reason| {
                if is_asked {
                    refuse(reason, None)
                }
            })
            .ok()?;
        let (from, to) = (fixed(self.stretches[left].end()), fixed(start));
        if let Err(reason) = self.build_bridge(left, index) {
            refuse(&reason, Some(Segment::line(from, to)));
        }
        let bridge = self.bridges[index].iter().map(to_segment).collect();
        Some(Gap { path: path.number(), from, to, bridge })
    }

    fn build_bridge(&mut self, left: usize, right: usize) -> Result<(), String> {
        let settings = self.stretches[right].settings;
        let Some(kind) = settings.bridge else { return Ok(()) };
        let [mut before, mut after] = [left, right].map(|it| self.stretches[it].curves.clone());
        if self.before[right] == Some(left) {
            if settings.trim == 0.0 {
                return Err(
                    "it meets the ground on its left, so `trim` must say how much to cut from each"
                        .into(),
                );
            }
            let backward =
                |curves: &[PathSeg]| curves.iter().rev().map(PathSeg::reverse).collect::<Vec<_>>();
            let trimmed = |curves| {
                Stretch::trimmed(curves, settings.trim).ok_or(BridgeError::BadTrim.to_string())
            };
            (before, after) = (backward(&trimmed(backward(&before))?), trimmed(after)?);
        }
        let [last, first] = [before[before.len() - 1], after[0]].map(|it| to_segment(&it));
        let bridge = Bridge::across(kind, last, first).map_err(|error| error.to_string())?;
        self.bridges[right] = bridge.segments().map(|it| from_segment(&it)).collect();
        (self.stretches[left].curves, self.stretches[right].curves) = (before, after);
        (self.after[left], self.before[right]) = (Some(right), Some(left));
        Ok(())
    }

    /// The stretches of each chain, in order.
    fn runs(&self) -> Vec<Vec<usize>> {
        let count = self.stretches.len();
        let mut is_taken = vec![false; count];
        // What is left after the open runs are rings.
        let heads = (0..count).filter(|&index| self.before[index].is_none()).chain(0..count);
        let runs = heads.map(|head| {
            let run = std::iter::successors(Some(head), |&index| self.after[index]);
            run.take_while(|&index| !std::mem::replace(&mut is_taken[index], true))
                .collect::<Vec<_>>()
        });
        runs.filter(|run| !run.is_empty()).collect()
    }

    fn chains(&self) -> Vec<Chain> {
        let chain = |run: Vec<usize>| {
            let stretches = run.iter().map(|&index| (&self.bridges[index], &self.stretches[index]));
            let (curves, are_floors) = stretches
                .clone()
                .flat_map(|(bridge, it)| {
                    bridge.iter().chain(&it.curves).map(|&curve| (curve, it.is_floor()))
                })
                .unzip();
            let paths = stretches.map(|(_, it)| it.path.number()).collect();
            let is_closed = self.stretches[run[0]].is_closed || self.before[run[0]].is_some();
            Chain { curves, are_floors, paths, is_closed }
        };
        self.runs().into_iter().map(chain).collect()
    }
}
