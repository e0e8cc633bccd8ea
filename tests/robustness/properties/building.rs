//! The builders and the bake.

use curveride::{
    Arc, BakeError, BakeOptions, Baker, CatmullRom, CubicBezier, Hermite, Path, PathError, Piece,
    QuadBezier, Route, Segment, Spline, SplineKind, TrackBuf, Vec2, bake,
};

use super::dice::{Dice, Wild, gap, keep};
use super::loading::assert_reloads;

/// An arc of 32,767 turns has a quarter of a million segments, which are slow to count.
const MAX_SEGMENTS: usize = 80;

pub type Baked<S> = TrackBuf<S, 160>;

pub fn segment<S: Wild>(dice: &mut Dice, from: Vec2<S>) -> Segment<S> {
    let [b, c, d] = [(); 3].map(|()| dice.point::<S>());
    let segment = match dice.below(6) {
        0 => Segment::line(from, b),
        1 => QuadBezier::new(from, b, c).into(),
        2 => Hermite::new(from, b - from, c, d - from).into(),
        3 => CatmullRom::new(b, from, c, d).with_tightness(dice.ratio()).into(),
        _ => CubicBezier::new(from, b, c, d).into(),
    };
    if dice.below(8) == 7 { segment.without_waypoint() } else { segment }
}

fn shape<S: Wild>(dice: &mut Dice) -> Vec<Segment<S>> {
    let (a, b, points) = (dice.point::<S>(), dice.point::<S>(), dice.points::<S>());
    let kinds = [
        SplineKind::Polyline,
        SplineKind::Rounded(dice.number()),
        SplineKind::Uniform,
        SplineKind::Tight(dice.ratio()),
        SplineKind::Centripetal,
        SplineKind::Chordal,
        SplineKind::BSpline,
    ];
    let (spline, turns) = (Spline::new(dice.pick(&kinds), &points), dice.ratio::<S>());
    let arc = match dice.below(12) {
        0..3 => return vec![segment(dice, a)],
        3..6 => return spline.collect(),
        6..9 => return spline.closed().collect(),
        9 => Arc::circle(a, dice.number()),
        10 => Arc::circular(a, b, turns),
        _ => Arc::elliptical(a, b - a, dice.angle(), dice.angle(), turns),
    };
    keep(arc.start());
    arc.take(MAX_SEGMENTS).collect()
}

fn extend<S: Wild, const N: usize>(
    dice: &mut Dice,
    path: &mut Path<S, N>,
) -> Result<(), PathError> {
    let [a, b, c] = [(); 3].map(|()| dice.point::<S>());
    match dice.below(8) {
        0 => path.line_to(a),
        1 => path.quad_to(a, b),
        2 => path.cubic_to(a, b, c),
        3 => path.hermite_to(a - path.end(), b, c - b),
        4 => match dice.ratio::<S>() {
            turns if (8.0..32_768.0).contains(&turns.to_f64().abs()) => Ok(()),
            turns => path.arc_around(a, turns),
        },
        5 => path.close(),
        6 => path.append(shape(dice)),
        _ => path.push(segment(dice, path.end())),
    }
}

pub fn path<S: Wild, const N: usize>(dice: &mut Dice) -> Path<S, N> {
    let whole = dice.flip().then(|| Path::from_segments(shape(dice)).ok()).flatten();
    let mut path = whole.unwrap_or_else(|| Path::new(dice.point::<S>()));
    for _ in 0..dice.below(4) {
        let before = path.clone();
        if let Err(error) = extend(dice, &mut path) {
            assert_eq!(path.segments(), before.segments(), "{error}");
        }
    }
    path
}

fn options<S: Wild>(dice: &mut Dice) -> (BakeOptions, f64) {
    let fine = S::from_ratio(1, 1 << dice.below(11));
    let choices = [S::from_ratio(1, 8), S::from_ratio(1, 8), fine, dice.ratio()];
    let tolerance = dice.pick(&choices);
    (BakeOptions::new().tolerance(tolerance).fewest_pieces(dice.below(8) == 7), tolerance.to_f64())
}

/// Empty, if a few tries give no path that bakes to any length.
pub fn track<S: Wild>(dice: &mut Dice) -> Baked<S> {
    let mut buffer = Baked::new();
    for _ in 0..3 {
        let (path, (options, _)) = dice.tamely(|dice| (path::<S, 16>(dice), options::<S>(dice)));
        if path.bake_with(options, &mut buffer).is_ok_and(|track| track.piece_count() > 0) {
            break;
        }
    }
    buffer
}

pub fn paths_and_bakes<S: Wild>(dice: &mut Dice) {
    match dice.below(8) {
        6 => path_and_bake::<S, 0, 1>(dice),
        7 => path_and_bake::<S, 1, 0>(dice),
        5 => path_and_bake::<S, 1, 1>(dice),
        _ => path_and_bake::<S, 16, 160>(dice),
    }
}

fn path_and_bake<S: Wild, const N: usize, const PIECES: usize>(dice: &mut Dice) {
    let (path, (options, tolerance)) = (path::<S, N>(dice), options::<S>(dice));
    keep((
        path.is_closed(),
        path.bounds(),
        path.reversed(),
        path.flatten(dice.number()).take(50).last(),
    ));
    let mut buffer = TrackBuf::<S, PIECES>::new();
    match path.bake_with(options, &mut buffer) {
        Ok(_) => {
            assert_reloads(&path);
            check_track(dice, &path, &buffer, tolerance);
            keep(TrackBuf::<S, 1>::new().copy_from(buffer.track()).is_ok());
        }
        Err(error) => {
            assert_eq!(buffer, TrackBuf::new(), "{error}");
            if let BakeError::Full { needed: needed @ ..400 } = error {
                let mut pieces = vec![Piece::EMPTY; needed];
                assert_eq!(
                    bake(path.segments(), options, &mut pieces).unwrap().piece_count(),
                    needed
                );
            }
        }
    }
}

/// What holds of any track, with no oracle: it meets its waypoints, stays in the path's box, and never leaps.
fn check_track<S: Wild, const N: usize>(
    dice: &mut Dice,
    path: &Path<S, N>,
    track: impl Route<Scalar = S>,
    tolerance: f64,
) {
    /// Two steps of an `f32` at the limits.
    const ROUNDING: f64 = 1.0 / 128.0;
    let (slack, length) = (2.0 * tolerance + ROUNDING, track.length().to_f64());
    let ends =
        path.segments().iter().filter(|segment| segment.ends_in_waypoint()).map(Segment::end);
    for (number, point) in [path.start()].into_iter().chain(ends).enumerate() {
        let reached = track.pose(track.waypoint(number).unwrap()).position;
        assert!(gap(reached, point) <= slack, "{path:?} misses waypoint {number}");
    }
    let (bounds, count) = (path.bounds(), 2 + dice.below(200));
    let mut last = path.start();
    for pose in track.poses(count) {
        let [min, at, max] =
            [bounds.min, pose.position, bounds.max].map(|it| [it.x.to_f64(), it.y.to_f64()]);
        let is_inside = |axis: usize| (min[axis] - slack..=max[axis] + slack).contains(&at[axis]);
        assert!(is_inside(0) && is_inside(1), "{path:?} at {tolerance} strays to {pose:?}");
        let stride = length / (count - 1) as f64;
        assert!(
            gap(last, pose.position) <= 1.01 * stride + slack,
            "{path:?} at {tolerance} leaps to {pose:?}"
        );
        last = pose.position;
    }
}

/// A baker that is given other segments or another buffer part of the way through.
pub fn misled_baker<S: Wild>(dice: &mut Dice) {
    let paths = [(); 2].map(|()| path::<S, 16>(dice));
    let (segments, mut pieces, mut buffer) =
        (shape::<S>(dice), [Piece::EMPTY; 24], Baked::<S>::new());
    let mut baker = Baker::new(options::<S>(dice).0);
    for _ in 0..dice.below(40) {
        match dice.below(8) {
            6 => keep(baker.resume(&paths[1], &mut buffer)),
            7 => {
                if let Ok(Some(track)) =
                    baker.resume_slices(&segments, &mut pieces[..dice.below(25)])
                {
                    super::moving::survive(dice, track);
                }
            }
            _ => keep(baker.resume(&paths[0], &mut buffer)),
        }
    }
    super::moving::survive(dice, buffer.track());
}
