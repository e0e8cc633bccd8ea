//! The queries, against kurbo, and the random routes that they are tried on.

mod bounds;
mod closed;
mod crossing;
mod curvature;
mod layers;
mod meetings;
mod nearest;
mod outline;
mod parallel;

use crate::common::oracle::Oracle;
use crate::common::{Baked, Number, TOLERANCE, baked, point, vec2};
use curveride::{
    Angle, Chain, CubicBezier, Placed, Route, RoutePoint, Segment, Spline, SplineKind,
};
use fastrand::Rng;
use kurbo::{
    Affine, CubicBez, Line, ParamCurve, ParamCurveArclen, ParamCurveNearest, PathSeg, Point,
};

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + rng.f64() * (high - low)
}

fn anywhere(rng: &mut Rng, size: f64) -> Point {
    Point::new(between(rng, -size, size), between(rng, -size, size))
}

/// One cubic with any loops and cusps, or a spline of any kind, within `size` of the origin.
fn any_segments<S: Number>(rng: &mut Rng, size: f64) -> Vec<Segment<S>> {
    let points: Vec<_> = (0..5).map(|_| vec2::<S>(anywhere(rng, size))).collect();
    let kinds =
        [SplineKind::Polyline, SplineKind::Centripetal, SplineKind::Rounded(S::of(size / 8.0))];
    match rng.usize(..6) {
        0 => Spline::new(kinds[rng.usize(..3)], &points).closed().collect(),
        1 | 2 => Spline::new(kinds[rng.usize(..3)], &points).collect(),
        _ => vec![CubicBezier::new(points[0], points[1], points[2], points[3]).into()],
    }
}

/// A view, kurbo's curves for it, and its tolerance.
fn any_view<'a, S: Number>(
    rng: &mut Rng,
    track: &'a Baked<S>,
    segments: &[Segment<S>],
) -> (Placed<'a, S>, Vec<CubicBez>, f64) {
    let (view, affine, scale) = any_change(rng, track.track().placed());
    let curves = Oracle::of(segments.to_vec()).curves;
    (view, curves.iter().map(|curve| affine * *curve).collect(), TOLERANCE * scale)
}

/// A view changed at random, with the map that does the same, and its scale.
fn any_change<'a, S: Number>(
    rng: &mut Rng,
    mut view: Placed<'a, S>,
) -> (Placed<'a, S>, Affine, f64) {
    let (mut affine, mut scale) = (Affine::IDENTITY, 1.0);
    for _ in 0..rng.usize(..4) {
        let (next, change) = match rng.usize(..5) {
            0 => (view.mirror_x(S::ZERO), Affine::FLIP_X),
            1 => (view.reverse(), Affine::IDENTITY),
            2 => (view.offset((70, -30)), Affine::translate((70.0, -30.0))),
            3 => {
                let bits = if rng.bool() { rng.u16(..) } else { rng.u16(..) & 0xc000 };
                let radians = f64::from(bits) / 65_536.0 * std::f64::consts::TAU;
                (view.rotate(Angle::from_bits(bits), (0, 0)), Affine::rotate(radians))
            }
            _ => {
                let factor = [0.25, 0.75, 1.25][rng.usize(..3)];
                scale *= factor;
                (view.scale(S::of(factor), (0, 0)).unwrap(), Affine::scale(factor))
            }
        };
        (view, affine) = (next, change * affine);
    }
    (view, affine, scale)
}

/// A line is given to kurbo as one: its search of a cubic can fail where the derivative is 0.
fn path_segment(curve: &CubicBez) -> PathSeg {
    let is_line = curve.p0 == curve.p1 && curve.p2 == curve.p3;
    if is_line { Line::new(curve.p0, curve.p3).into() } else { (*curve).into() }
}

fn true_gap(curves: &[CubicBez], query: Point) -> f64 {
    let gap = |curve| path_segment(curve).nearest(query, 1e-9).distance_sq.sqrt();
    curves.iter().map(gap).fold(f64::INFINITY, f64::min)
}

fn figure_of_eight<S: Number>() -> Vec<Segment<S>> {
    let posts = [(20, 80), (60, 20), (180, 140), (220, 80), (180, 20), (60, 140)];
    Spline::new(SplineKind::Centripetal, &posts).closed().collect()
}

/// The curves between two arc lengths.
fn cut(curves: &[CubicBez], from: f64, to: f64) -> Vec<CubicBez> {
    let (mut kept, mut start) = (Vec::new(), 0.0);
    for curve in curves {
        let length = curve.arclen(1e-7);
        if start < to && from < start + length {
            let [a, b] =
                [from, to].map(|end| curve.inv_arclen((end - start).clamp(0.0, length), 1e-7));
            let part = curve.subsegment(a..b);
            let is_line = matches!(path_segment(curve), PathSeg::Line(_));
            kept.push(if is_line {
                CubicBez::new(part.p0, part.p0, part.p3, part.p3)
            } else {
                part
            });
        }
        start += length;
    }
    kept
}

/// Tries a chain of one to four views, with kurbo's curves for it and its tolerance. Some of the views are slices, across a
/// seam or not, and some are empty. Their gaps are up to 1/5.
fn with_any_chain<S: Number>(
    rng: &mut Rng,
    check: impl FnOnce(&mut Rng, Chain<S>, &[CubicBez], f64),
) {
    let shapes: Vec<_> = (0..rng.usize(1..=4)).map(|_| any_segments::<S>(rng, 120.0)).collect();
    let tracks: Vec<_> = shapes.iter().map(|segments| baked(segments.clone())).collect();
    let (mut parts, mut all_curves, mut tolerance) =
        (Vec::<Placed<S>>::new(), Vec::new(), TOLERANCE);
    for (track, segments) in tracks.iter().zip(&shapes) {
        let (mut view, mut curves) = (track.track().placed(), Oracle::of(segments.clone()).curves);
        if rng.u8(..4) > 0 {
            let length = track.length().f64();
            let [a, b] = [(); 2].map(|()| between(rng, 0.0, length));
            let (from, to) = if track.is_closed() { (a, b) } else { (a.min(b), a.max(b)) };
            view = view.slice(S::of(from), S::of(to));
            let wrapped = || [cut(&curves, from, length), cut(&curves, 0.0, to)].concat();
            curves = if from < to { cut(&curves, from, to) } else { wrapped() };
        }
        let (mut view, mut affine, scale) = any_change(rng, view);
        if let Some(last) = parts.last() {
            let gap = anywhere(rng, 0.14).to_vec2() * f64::from(rng.u8(..2));
            let shift =
                point(last.pose(last.length()).position) - point(view.pose(S::ZERO).position);
            let shift = vec2::<S>((shift + gap).to_point());
            (view, affine) = (view.offset(shift), affine.then_translate(point(shift).to_vec2()));
        }
        let empty = |distance| view.slice(distance, distance);
        parts.extend((rng.u8(..4) == 0).then(|| empty(S::ZERO)));
        parts.push(view);
        parts.extend((rng.u8(..4) == 0).then(|| empty(view.length())));
        all_curves.extend(curves.iter().map(|curve| affine * *curve));
        tolerance = tolerance.max(TOLERANCE * scale);
    }
    check(rng, Chain::new(&parts).unwrap(), &all_curves, tolerance);
}

#[track_caller]
fn assert_is_on<S: Number>(route: impl Route<Scalar = S>, found: RoutePoint<S>) {
    let pose = route.pose(found.distance);
    assert_eq!(found.pose.heading, pose.heading, "{found:?}");
    // Just before a jump, a piece may be 1/8 of the tolerance from where it is meant to end.
    assert!(
        point(found.pose.position).distance(point(pose.position)) < TOLERANCE / 8.0,
        "{found:?}, {pose:?}"
    );
}
