//! Cutting chains into faces at their junctions, and choosing the way on from each.
//!
//! A junction is where two chains cross or touch. A chain makes none with itself, which is what lets a body out of a loop.

use std::collections::HashMap;

use kurbo::{ParamCurve, PathSeg, Point};

use super::crossings::{CurveIndex, Place, TooIntricate};
use super::curve::{FLATNESS, apart, controls, is_point, part, turn, with_ends};
use super::stretch::MEETING;

/// The most faces that may start at one junction.
const MAX_WAYS: usize = 64;

/// A chain's curves, and whether it is closed.
pub(super) type Run = (Vec<PathSeg>, bool);

pub(super) struct Face {
    pub curve: PathSeg,
    /// The faces that a body goes on to from its start, and from its end.
    pub neighbours: [Option<usize>; 2],
}

/// Points, of which no two meet.
#[derive(Default)]
struct Junctions {
    points: Vec<Point>,
    /// Each is in a cell of its own, [`MEETING`] wide.
    cells: HashMap<(i32, i32), usize>,
}

impl Junctions {
    /// The one that meets `point`, or a new one there.
    fn at(&mut self, point: Point) -> usize {
        let (x, y) = ((point.x / MEETING).floor() as i32, (point.y / MEETING).floor() as i32);
        let around = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
        let mut near = around.filter_map(|cell| self.cells.get(&cell).copied());
        near.find(|&index| apart(self.points[index], point) <= MEETING).unwrap_or_else(|| {
            self.cells.insert((x, y), self.points.len());
            self.points.push(point);
            self.points.len() - 1
        })
    }
}

/// A face, with its chain and the junction at each end.
struct Part {
    curve: PathSeg,
    chain: usize,
    junctions: [Option<usize>; 2],
}

pub(super) fn faces(runs: &[Run]) -> Result<Vec<Face>, TooIntricate> {
    let (junctions, mut cuts) = find_junctions(runs)?;
    let (mut parts, mut faces) = (Vec::new(), Vec::new());
    let mut cuts = cuts.iter_mut();
    for (chain, (curves, is_closed)) in runs.iter().enumerate() {
        let own = cut_chain(curves.iter().zip(&mut cuts), *is_closed, &junctions.points);
        let (first, count) = (parts.len(), own.len());
        for (index, (curve, junctions)) in own.into_iter().enumerate() {
            let before = (index > 0 || *is_closed).then(|| first + (index + count - 1) % count);
            let after = (index + 1 < count || *is_closed).then(|| first + (index + 1) % count);
            parts.push(Part { curve, chain, junctions });
            faces.push(Face { curve, neighbours: [before, after] });
        }
    }

    // At each junction, the faces that start there and those that end there.
    let mut ways = vec![[Vec::new(), Vec::new()]; junctions.points.len()];
    for (index, part) in parts.iter().enumerate() {
        for (end, junction) in part.junctions.iter().enumerate() {
            junction.iter().for_each(|&junction| ways[junction][end].push(index));
        }
    }
    if ways.iter().flatten().any(|faces| faces.len() > MAX_WAYS) {
        return Err(TooIntricate);
    }
    for (face, part) in faces.iter_mut().zip(&parts) {
        for end in [0, 1] {
            let Some(junction) = part.junctions[end] else { continue };
            let others =
                ways[junction][1 - end].iter().copied().filter(|&it| parts[it].chain != part.chain);
            let turn = |other: usize| match end {
                0 => turn(&parts[other].curve, &part.curve),
                _ => turn(&part.curve, &parts[other].curve),
            };
            // The way that turns farthest toward the open side hides all the others.
            let choices = face.neighbours[end].into_iter().chain(others);
            face.neighbours[end] = choices.min_by(|&a, &b| turn(a).total_cmp(&turn(b)));
        }
    }
    Ok(faces)
}

/// A `t` on a curve, and the junction there.
type Cut = (f64, usize);

/// The junctions, and the cuts of every curve in turn.
fn find_junctions(runs: &[Run]) -> Result<(Junctions, Vec<Vec<Cut>>), TooIntricate> {
    let numbered =
        runs.iter().enumerate().flat_map(|(chain, run)| run.0.iter().map(move |&it| (chain, it)));
    let (chains, curves): (Vec<usize>, Vec<PathSeg>) = numbered.unzip();
    let index = CurveIndex::new(&curves)?;
    let crossings = index.crossings(|a, b| chains[a] != chains[b])?;

    // An open end, or a corner of a shape, is put on what it all but touches. Any other corner must be there already.
    let (mut ends, mut corners, mut first) = (Vec::new(), Vec::new(), 0);
    for (own, is_closed) in runs {
        let last = first + own.len() - 1;
        if !is_closed {
            ends.extend(
                [(first, 0.0), (last, 1.0)].map(|(curve, t)| (Place { curve, t }, MEETING)),
            );
        }
        let (from, reach) = if *is_closed { (first, MEETING) } else { (first + 1, FLATNESS) };
        corners.extend((from..=last).map(|curve| (Place { curve, t: 0.0 }, reach)));
        first = last + 1;
    }
    let mut pairs = Vec::new();
    for (corner, reach) in ends.into_iter().chain(corners) {
        let near = index.places_near(curves[corner.curve].eval(corner.t), reach);
        for on_chain in near.chunk_by(|a, b| chains[a.0.curve] == chains[b.0.curve]) {
            let nearest = on_chain.iter().min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0);
            pairs.extend(
                nearest
                    .filter(|it| chains[it.curve] != chains[corner.curve])
                    .map(|it| [it, corner]),
            );
        }
    }

    let (mut junctions, mut cuts) = (Junctions::default(), vec![Vec::new(); curves.len()]);
    for pair in pairs.into_iter().chain(crossings) {
        let junction = junctions.at(curves[pair[0].curve].eval(pair[0].t));
        pair.iter().for_each(|place| cuts[place.curve].push((place.t, junction)));
    }
    Ok((junctions, cuts))
}

/// One chain's faces, each with the junctions at its ends and moved onto them.
fn cut_chain<'a>(
    curves: impl Iterator<Item = (&'a PathSeg, &'a mut Vec<Cut>)>,
    is_closed: bool,
    junctions: &[Point],
) -> Vec<(PathSeg, [Option<usize>; 2])> {
    // A mark is at the start of the part with its index, and the last is at the chain's end.
    let (mut parts, mut marks) = (Vec::new(), vec![None]);
    for (curve, cuts) in curves {
        cuts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut from = 0.0;
        for (t, junction) in cuts.iter().map(|it| (it.0, Some(it.1))).chain([(1.0, None)]) {
            let next = part(curve, from, t);
            let extent =
                controls(&next).map(|it| apart(it, next.start())).into_iter().fold(0.0, f64::max);
            let mark = marks.last_mut().expect("there is always a mark");
            if extent <= FLATNESS && mark.or(junction).is_some()
                || extent <= 4.0 * MEETING && junction.is_some() && *mark == junction
            {
                *mark = mark.or(junction);
            } else {
                parts.push(next);
                marks.push(junction);
            }
            from = t;
        }
    }
    if is_closed {
        let seam = marks[0].or(marks[parts.len()]);
        (marks[0], marks[parts.len()]) = (seam, seam);
    }
    let placed = parts.iter().zip(marks.windows(2)).map(|(part, marks)| {
        let at = |mark: Option<usize>, own: Point| mark.map_or(own, |junction| junctions[junction]);
        (
            with_ends(part, at(marks[0], part.start()), at(marks[1], part.end())),
            [marks[0], marks[1]],
        )
    });
    placed.filter(|it| !is_point(&it.0)).collect()
}
