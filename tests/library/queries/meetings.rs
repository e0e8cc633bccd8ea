//! Where two routes cross.

use curveride::{Arc, Route};
use fastrand::Rng;
use kurbo::{CubicBez, Line, ParamCurve};

use super::{any_segments, any_view, path_segment};
use crate::common::routes::{SQUARE, lines};
use crate::common::{Number, TOLERANCE, assert_close, baked, point};

in_both_scalars!(
    rings_cross_where_they_should,
    a_corner_or_a_seam_counts_once,
    crossings_match_kurbo
);

fn rings_cross_where_they_should<S: Number>() {
    let ring = baked(Arc::<S>::circle((0, 0), S::of(50.0)));
    for apart in 5..96 {
        let found: Vec<_> = ring.crossings(ring.track().placed().offset((apart, 0))).collect();
        let (angle, half) = ((f64::from(apart) / 100.0).acos(), std::f64::consts::PI);
        let expected = [(angle, half - angle), (2.0 * half - angle, half + angle)];
        assert_eq!(found.len(), 2, "{apart}: {found:?}");
        for (found, expected) in found.into_iter().zip(expected) {
            let bound = TOLERANCE / (2.0 * angle).sin();
            assert_close(found.0, 50.0 * expected.0, bound);
            assert_close(found.1, 50.0 * expected.1, bound);
        }
    }
    assert_eq!(ring.crossings(ring.track().placed().offset((101, 0))).count(), 0);
}

fn a_corner_or_a_seam_counts_once<S: Number>() {
    let (square, diagonal) = (lines::<S>(&SQUARE), lines::<S>(&[(-10, -10), (60, 60)]));
    let whole = |(ours, theirs): (S, S)| (ours.f64().round(), theirs.f64().round());
    assert!(square.crossings(diagonal).map(whole).eq([(0.0, 14.0), (100.0, 85.0)]));
    assert!(diagonal.crossings(square).map(whole).eq([(14.0, 0.0), (85.0, 100.0)]));

    // Through the point where the other crosses itself, it meets both branches.
    let bow = lines::<S>(&[(0, 0), (100, 100), (100, 0), (0, 100)]);
    assert!(
        lines::<S>(&[(50, 0), (50, 90)])
            .crossings(bow)
            .map(whole)
            .eq([(50.0, 71.0), (50.0, 312.0)])
    );
}

/// Each point at which two runs of curves cross, and the sine of their angle there.
fn true_crossings(ours: &[CubicBez], theirs: &[CubicBez]) -> Vec<(kurbo::Point, f64)> {
    let mut found = Vec::new();
    for (curve, step) in
        ours.iter().flat_map(|curve| (0..300).map(move |step| (curve, f64::from(step))))
    {
        let chord = Line::new(curve.eval(step / 300.0), curve.eval((step + 1.0) / 300.0));
        for other in theirs.iter().map(path_segment) {
            for hit in other.intersect_line(chord) {
                let way = other.eval(hit.segment_t + 1e-4) - other.eval(hit.segment_t - 1e-4);
                found.push((
                    chord.eval(hit.line_t),
                    way.normalize().cross((chord.p1 - chord.p0).normalize()).abs(),
                ));
            }
        }
    }
    found
}

fn crossings_match_kurbo<S: Number>() {
    let (mut rng, mut clear_cases) = (Rng::with_seed(53), 0);
    for round in 0..200 {
        let shapes = [(); 2].map(|()| any_segments::<S>(&mut rng, 120.0));
        let tracks = shapes.clone().map(baked);
        let [(ours, our_curves, a), (theirs, their_curves, b)] =
            [0, 1].map(|it| any_view(&mut rng, &tracks[it], &shapes[it]));
        let found: Vec<_> = ours.crossings(theirs).collect();
        assert!(found.is_sorted_by_key(|it| it.0), "round {round}");
        let points: Vec<_> = found.iter().map(|it| point(ours.pose(it.0).position)).collect();
        for (at, (_, distance)) in points.iter().zip(&found) {
            assert!(
                at.distance(point(theirs.pose(*distance).position)) <= a.max(b),
                "round {round}"
            );
        }
        let expected = true_crossings(&our_curves, &their_curves);
        // Where they graze, the tolerance decides whether they cross.
        if expected.iter().all(|it| it.1 > 0.2) {
            assert_eq!(points.len(), expected.len(), "round {round}: {found:?}");
            for (at, sine) in expected {
                assert!(points.iter().any(|it| it.distance(at) <= (a + b) / sine), "round {round}");
                clear_cases += 1;
            }
        }
    }
    assert!(clear_cases > 200, "{clear_cases}");
}
