//! Faces as the library stores them, with the chords that flights are tested against.

use std::collections::BTreeSet;
use std::f64::consts::FRAC_PI_2;

use curveride::__private::terrain::{BIN_WIDTH, CHORD_STEPS, Chord, LONGEST_CHORD, face_words};
use kurbo::{ParamCurve, PathSeg, Point};

use super::crossings::TooIntricate;
use super::curve::{chord_count, divided, tangent, to_segment, turn, unit};
use super::faces::{Face, Run, faces};
use crate::bake::fixed;

/// How far into the solid the chords' ends are. It is well over the chords' own error, and with that is under 1/8 px.
const SUNK: f64 = 1.0 / 12.0;
/// The number that no face has.
const NO_FACE: u16 = u16::MAX;
/// The most chords in all the bins together: 20 MB of them.
const MAX_BINNED: usize = 1_000_000;

/// The words of the library's `Solids`.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "`Solids` describes each")]
pub struct SolidWords {
    pub faces: Vec<[[i32; 6]; 3]>,
    pub chords: Vec<Chord>,
    pub bins: Vec<u32>,
    pub left: i32,
}

impl SolidWords {
    pub(super) fn of(runs: Vec<Run>) -> Result<Self, TooIntricate> {
        let longest = f64::from(LONGEST_CHORD >> 16) - 2.0;
        let short = |curves: Vec<PathSeg>| {
            curves
                .into_iter()
                .flat_map(|it| divided(it, longest, CHORD_STEPS as usize / 2))
                .collect()
        };
        let runs: Vec<Run> =
            runs.into_iter().map(|(curves, is_closed)| (short(curves), is_closed)).collect();
        let faces = faces(&runs)?;
        if faces.len() >= usize::from(NO_FACE) {
            return Err(TooIntricate);
        }
        let words = faces.iter().map(|face| {
            // The library could not tell a spike from a wedge, where a face doubles back.
            let number = |end: usize| {
                let is_spike = |&other: &usize| match end {
                    0 => turn(&faces[other].curve, &face.curve) > 1.5 * FRAC_PI_2,
                    _ => turn(&face.curve, &faces[other].curve) > 1.5 * FRAC_PI_2,
                };
                face.neighbours[end].filter(|it| !is_spike(it)).map_or(NO_FACE, |it| it as u16)
            };
            face_words(to_segment(&face.curve), [number(0), number(1)]).ok_or(TooIntricate)
        });
        Self { faces: words.collect::<Result<_, _>>()?, ..Self::default() }
            .with_bins(&chords(&faces))
    }

    fn with_bins(mut self, chords: &[Chord]) -> Result<Self, TooIntricate> {
        let left = chords.iter().map(|it| it[0].min(it[2])).min().unwrap_or(0);
        let bin = |x: i32| (x.abs_diff(left) / BIN_WIDTH as u32) as usize;
        let (mut bins, mut total) = (Vec::<Vec<Chord>>::new(), 0);
        for chord in chords {
            let (first, last) = (bin(chord[0].min(chord[2])), bin(chord[0].max(chord[2])));
            total += last - first + 1;
            if total > MAX_BINNED {
                return Err(TooIntricate);
            }
            bins.resize(bins.len().max(last + 1), Vec::new());
            bins[first..=last].iter_mut().for_each(|bin| bin.push(*chord));
        }
        for bin in bins {
            self.bins.push(self.chords.len() as u32);
            self.chords.extend(bin);
        }
        Ok(Self { left, ..self })
    }
}

/// The sunk point of the corner between two faces, and whether the surface falls away there.
fn corner(before: &PathSeg, after: &PathSeg) -> (Point, bool) {
    let (from, to) = (tangent(before, 1.0), tangent(after, 0.0));
    let is_convex =
        if from.dot(to) < -0.9 { turn(before, after) > 0.0 } else { from.cross(to) >= 0.0 };
    // Both terms halve the corner. One vanishes where it is straight, and the other where it doubles back.
    let inward = (from + to).turn_90() + if is_convex { to - from } else { from - to };
    (after.start() + unit(inward) * SUNK, is_convex)
}

/// Wherever a body can go from one face to another, their chords are one unbroken line.
fn chords(faces: &[Face]) -> Vec<Chord> {
    // Whether the face that this one leads to at an end leads back to another, which hides this one.
    let is_hidden = |index: usize, end: usize| {
        faces[index].neighbours[end]
            .is_some_and(|other| faces[other].neighbours[1 - end] != Some(index))
    };
    let sunk = |index: usize, step: i32| {
        let (Face { curve, neighbours }, t) =
            (&faces[index], f64::from(step) / f64::from(CHORD_STEPS));
        let (beside, retreat) = match step {
            0 => (
                neighbours[0].map(|before| corner(&faces[before].curve, curve)),
                f64::from(is_hidden(index, 0)),
            ),
            CHORD_STEPS => (
                neighbours[1].map(|after| corner(curve, &faces[after].curve)),
                -f64::from(is_hidden(index, 1)),
            ),
            _ => (None, 0.0),
        };
        // Inside a convex corner, the point straight under one face may be outside the other.
        let point = beside
            .filter(|it| it.1)
            .map_or_else(|| curve.eval(t) + tangent(curve, t).turn_90() * SUNK, |it| it.0);
        // A hidden face stops short, or a body that slid down the wall that hides it could land on it.
        point + tangent(curve, t) * retreat * SUNK
    };
    let mut chords = Vec::new();
    let mut add = |from: Point, to: Point, face: usize, [first, last]: [i32; 2]| {
        let ([from, to], place) = ([from, to].map(fixed), (face as i32) << 16 | first << 8 | last);
        if from != to {
            chords.push([
                from.x.to_bits(),
                from.y.to_bits(),
                to.x.to_bits(),
                to.y.to_bits(),
                place,
            ]);
        }
    };
    let mut joints = BTreeSet::new();
    for (index, face) in faces.iter().enumerate() {
        let stride = (CHORD_STEPS / chord_count(&face.curve) as i32).max(1);
        for first in (0..CHORD_STEPS).step_by(stride as usize) {
            let last = (first + stride).min(CHORD_STEPS);
            add(sunk(index, first), sunk(index, last), index, [first, last]);
        }
        joints.extend(face.neighbours[0].map(|before| (before, index)));
        joints.extend(face.neighbours[1].map(|after| (index, after)));
    }
    for (before, after) in joints {
        let (middle, _) = corner(&faces[before].curve, &faces[after].curve);
        let (end, start) = ((before, [CHORD_STEPS; 2]), (after, [0; 2]));
        let first = if is_hidden(before, 1) { start } else { end };
        let second = if is_hidden(after, 0) { end } else { start };
        add(sunk(before, CHORD_STEPS), middle, first.0, first.1);
        add(middle, sunk(after, 0), second.0, second.1);
    }
    chords
}
