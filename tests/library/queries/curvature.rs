//! How sharply a route turns.

use super::{any_segments, figure_of_eight, path_segment};
use crate::common::oracle::Oracle;
use crate::common::{DELTA, Number, TOLERANCE, assert_close, baked, polyline};
use curveride::{Angle, Arc, Chain, CubicBezier, Route, Segment};
use fastrand::Rng;
use kurbo::{ParamCurve, ParamCurveArclen, ParamCurveCurvature, PathSeg};

in_both_scalars!(
    curvature_matches_kurbo,
    curvature_of_circles_and_views,
    a_joint_has_the_curvature_of_the_part_after_it
);

/// For points of each curved segment, away from turns that a track need not show: the error in curvature as a share of the
/// true value, and as a share of the segment's greatest.
fn curvature_errors<S: Number>(segments: Vec<Segment<S>>) -> Vec<(f64, f64)> {
    let (track, oracle) = (baked(segments.clone()), Oracle::of(segments));
    let tight_turns = oracle.tight_turns(8.0 * TOLERANCE);
    let (mut errors, mut start) = (Vec::new(), 0.0);
    for curve in &oracle.curves {
        let times = (0..=400).map(|step| f64::from(step) / 400.0);
        let greatest = times.clone().map(|t| curve.curvature(t).abs()).fold(0.0, f64::max);
        for t in
            times.skip(5).step_by(10).filter(|_| matches!(path_segment(curve), PathSeg::Cubic(_)))
        {
            let distance = start + curve.subsegment(0.0..t).arclen(1e-6);
            if tight_turns.iter().all(|turn| (turn - distance).abs() > 8.0 * TOLERANCE) {
                // kurbo's sign is for y up.
                let expected = -curve.curvature(t);
                let error = (track.curvature(S::of(distance)).f64() - expected).abs() - DELTA;
                errors.push((error / expected.abs(), error / greatest));
            }
        }
        start += curve.arclen(1e-6);
    }
    errors
}

fn curvature_matches_kurbo<S: Number>() {
    let arch = CubicBezier::new((0, 200), (100, 100), (300, 100), (400, 200));
    for (segments, bound) in [(vec![arch.into()], 0.02), (figure_of_eight::<S>(), 0.05)] {
        let worst = curvature_errors(segments).iter().map(|error| error.1).fold(0.0, f64::max);
        assert!(worst <= bound, "{worst}");
    }

    let mut rng = Rng::with_seed(37);
    let mut errors: Vec<_> = (0..1_000)
        .flat_map(|round| {
            curvature_errors(any_segments::<S>(&mut rng, [30.0, 120.0, 700.0][round % 3]))
        })
        .collect();
    errors.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [median, ninth_tenth] = [5, 9].map(|tenths| errors[errors.len() * tenths / 10].0);
    let worst = errors.iter().map(|error| error.1).fold(0.0, f64::max);
    assert!(
        median <= 0.002 && ninth_tenth <= 0.05 && worst <= 0.6,
        "{median} {ninth_tenth} {worst}"
    );
}

fn curvature_of_circles_and_views<S: Number>() {
    for radius in [2.0, 50.0, 1_000.0] {
        let circle = baked(Arc::<S>::circle((0, 0), S::of(radius)));
        let view = circle.track().placed();
        let doubled = view.scale(S::of(2.0), (9, 9)).unwrap();
        for (view, expected) in [
            (view, radius),
            (view.reverse(), -radius),
            (view.mirror_x(S::ZERO), -radius),
            (view.mirror_y(S::ZERO).reverse().rotate(Angle::from_bits(999), (5, 5)), radius),
            (doubled, 2.0 * radius),
            (doubled.lane(S::of(radius / 2.0)), 1.5 * radius),
            (view.reverse().lane(S::of(radius)), -2.0 * radius),
        ] {
            for step in -1..=101 {
                let distance = S::of(view.length().f64() * f64::from(step) / 100.0);
                assert_close(
                    view.curvature(distance),
                    1.0 / expected,
                    0.015 / expected.abs() + DELTA,
                );
            }
        }
    }
    assert_eq!(polyline::<S>(&[(0, 0), (30, 0), (30, 40)]).curvature(S::of(30.0)), S::ZERO);
}

fn a_joint_has_the_curvature_of_the_part_after_it<S: Number>() {
    let circle = baked(Arc::<S>::circle((0, 0), S::of(200.0)));
    let over_the_seam = circle.track().placed().slice(S::of(1_000.0), S::of(333.3));
    let empty = over_the_seam.slice(S::ONE, S::ONE);
    let halved = over_the_seam.scale(S::of(0.5), (0, 0)).unwrap();
    let parts = [empty, over_the_seam, empty, over_the_seam.reverse(), halved, empty];
    let chain = Chain::with_max_gap(&parts, S::of(1_000.0)).unwrap();
    // Each part that is not empty ends at a waypoint, and an empty one has two in one place.
    let count = over_the_seam.waypoint_count() - 1;
    let ends =
        [0, 1 + count, 2 + 2 * count, 2 + 3 * count].map(|it| chain.waypoint(it).unwrap().f64());
    for (range, radius) in ends.windows(2).zip([200.0, -200.0, 100.0]) {
        for share in [0.0, 0.001, 0.3, 0.6, 0.999] {
            let distance = S::of(range[0] + (range[1] - range[0]) * share);
            assert_close(chain.curvature(distance), 1.0 / radius, 0.015 / f64::abs(radius) + DELTA);
        }
    }
    assert_close(chain.curvature(chain.length()), 0.01, 0.0002);
    assert_eq!(empty.curvature(S::ZERO), S::ZERO);
}
