//! Where curves cross, or come near a point.

use kurbo::{Line, ParamCurve, ParamCurveNearest, PathSeg, Point};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::curve::{FLATNESS, chord_count, chords, unit, velocity};

/// The most chords, and pairs of them whose boxes overlap, that are examined.
const MAX_CHORDS: usize = 500_000;
const MAX_PAIRS: usize = 5_000_000;
/// The most crossings.
const MAX_CROSSINGS: usize = 20_000;

/// The ground passes a limit on its size, or on how often its surfaces cross.
pub(super) struct TooIntricate;

/// A place on one of the curves.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub curve: usize,
    pub t: f64,
}

struct Chord {
    line: Line,
    curve: usize,
    range: [f64; 2],
}

impl Chord {
    fn place(&self, share: f64) -> Place {
        Place { curve: self.curve, t: self.range[0] + (self.range[1] - self.range[0]) * share }
    }
}

/// Curves, found by where their chords are.
pub(super) struct CurveIndex<'a> {
    curves: &'a [PathSeg],
    chords: Vec<Chord>,
    tree: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
}

impl<'a> CurveIndex<'a> {
    pub fn new(curves: &'a [PathSeg]) -> Result<Self, TooIntricate> {
        if curves.iter().map(chord_count).sum::<usize>() > MAX_CHORDS {
            return Err(TooIntricate);
        }
        let chords: Vec<_> = (curves.iter().enumerate())
            .flat_map(|(curve, &it)| {
                chords(it).map(move |(line, range)| Chord { line, curve, range })
            })
            .collect();
        let boxes = chords.iter().enumerate().map(|(index, Chord { line, .. })| {
            GeomWithData::new(
                Rectangle::from_corners([line.p0.x, line.p0.y], [line.p1.x, line.p1.y]),
                index,
            )
        });
        Ok(Self { curves, tree: RTree::bulk_load(boxes.collect()), chords })
    }

    /// In the order of the curves.
    fn chords_near(&self, a: Point, b: Point, reach: f64) -> Vec<usize> {
        let (low, high) = (
            [a.x.min(b.x) - reach, a.y.min(b.y) - reach],
            [a.x.max(b.x) + reach, a.y.max(b.y) + reach],
        );
        let found = self.tree.locate_in_envelope_intersecting(AABB::from_corners(low, high));
        let mut found: Vec<_> = found.map(|it| it.data).collect();
        found.sort_unstable();
        found
    }

    /// Where pairs of curves that `may_cross` do. Curves that run along each other do not.
    pub fn crossings(
        &self,
        may_cross: impl Fn(usize, usize) -> bool,
    ) -> Result<Vec<[Place; 2]>, TooIntricate> {
        let (mut found, mut pairs) = (Vec::new(), 0);
        for (index, first) in self.chords.iter().enumerate() {
            let others = self.chords_near(first.line.p0, first.line.p1, 0.0);
            pairs += others.len();
            if pairs > MAX_PAIRS || found.len() > MAX_CROSSINGS {
                return Err(TooIntricate);
            }
            let others =
                others.into_iter().filter(|&other| other > index).map(|it| &self.chords[it]);
            for second in
                others.filter(|it| it.curve != first.curve && may_cross(first.curve, it.curve))
            {
                let (along, across) =
                    (first.line.p1 - first.line.p0, second.line.p1 - second.line.p0);
                let offset = second.line.p0 - first.line.p0;
                let shares =
                    [offset.cross(across), offset.cross(along)].map(|it| it / along.cross(across));
                if shares.iter().all(|share| (-1e-9..=1.0 + 1e-9).contains(share)) {
                    found.extend(self.refined([first.place(shares[0]), second.place(shares[1])]));
                }
            }
        }
        Ok(found)
    }

    /// From where two chords cross to where their curves do, by Newton's method. The answer may be on an end of either.
    fn refined(&self, guess: [Place; 2]) -> Option<[Place; 2]> {
        let curves = guess.map(|it| &self.curves[it.curve]);
        let miss = |places: &[Place; 2]| curves[1].eval(places[1].t) - curves[0].eval(places[0].t);
        let velocities = |places: &[Place; 2]| [0, 1].map(|it| velocity(curves[it], places[it].t));
        let mut places = guess;
        for _ in 0..8 {
            let (miss, [first, second]) = (miss(&places), velocities(&places));
            for (place, other) in places.iter_mut().zip([second, first]) {
                place.t = (place.t + miss.cross(other) / first.cross(second)).clamp(0.0, 1.0);
            }
        }
        // Beside a stall or a joint it may not settle, and the chords' answer is near enough.
        let places = if miss(&places).hypot2() <= miss(&guess).hypot2() { places } else { guess };
        let [first, second] = velocities(&places).map(unit);
        (first.cross(second).abs() > 1e-3).then_some(places)
    }

    /// The nearest place to `point` on each curve that has one within `reach`, and how far that is.
    pub fn places_near(&self, point: Point, reach: f64) -> Vec<(Place, f64)> {
        let mut found: Vec<(Place, f64)> = Vec::new();
        for chord in
            self.chords_near(point, point, reach + FLATNESS).into_iter().map(|it| &self.chords[it])
        {
            let (curve, mut place) =
                (&self.curves[chord.curve], chord.place(chord.line.nearest(point, 0.0).t));
            for _ in 0..3 {
                let velocity = velocity(curve, place.t);
                let step =
                    (point - curve.eval(place.t)).dot(velocity) / velocity.hypot2().max(1e-12);
                place.t = (place.t + step).clamp(chord.range[0], chord.range[1]);
            }
            let gap = curve.eval(place.t).distance_squared(point).sqrt();
            match found.last_mut().filter(|it| it.0.curve == place.curve) {
                Some(nearest) if gap < nearest.1 => *nearest = (place, gap),
                None if gap <= reach => found.push((place, gap)),
                _ => {}
            }
        }
        found
    }
}
