//! What goes round the seam of a closed route, and what counts as closed.

use curveride::{Arc, Lap, Path, Route, Spline, SplineKind, TrackBuf};

use crate::common::routes::SQUARE;
use crate::common::{Number, assert_near, baked, point, polyline};

in_both_scalars!(
    distances_go_round_the_seam,
    arcs_that_add_up_to_a_turn_close,
    a_real_gap_stays_open
);

fn distances_go_round_the_seam<S: Number>() {
    let (square, open) = (polyline::<S>(&SQUARE), polyline::<S>(&SQUARE[..4]));
    for (distance, expected) in
        [(225.0, (25.0, 0.0)), (-25.0, (0.0, 25.0)), (1_060.0, (50.0, 10.0))]
    {
        assert_near(square.pose(S::of(distance)).position, expected, 0.0);
        assert_near(
            square.track().placed().reverse().pose(S::of(-distance)).position,
            expected,
            0.0,
        );
    }
    assert_eq!(square.span_at(S::of(275.0)), (1, S::of(0.5)));
    assert_eq!(square.pose(square.length()).heading.sector(4), 3);
    assert_near(open.pose(S::of(225.0)).position, (0.0, 50.0), 0.0);

    let rounded = baked(Spline::new(SplineKind::Rounded(S::of(10.0)), &SQUARE[..4]).closed());
    for (distance, expected) in [(20.0, 0.0), (45.0, 0.1)] {
        for laps in [-2.0, -1.0, 1.0, 3.0] {
            let curvature = rounded.curvature(S::of(distance + laps * rounded.length().f64()));
            assert!((curvature.f64() - expected).abs() < 0.002, "{curvature:?} at {distance}");
        }
    }
}

fn arcs_that_add_up_to_a_turn_close<S: Number>() {
    for (radius, parts) in
        [1, 50, 1_000].into_iter().flat_map(|radius| (2..14).map(move |n| (radius, n)))
    {
        let [mut path, mut appended] = [(); 2].map(|()| Path::<S, 32>::new((radius, 0)));
        for _ in 0..parts {
            path.arc_around((0, 0), S::from_ratio(1, parts)).unwrap();
            appended
                .append(Arc::circular(appended.end(), (0, 0), S::from_ratio(-1, parts)))
                .unwrap();
        }
        assert!(path.is_closed() && appended.is_closed(), "{parts} arcs of radius {radius}");
        let off = |it| (point(it).to_vec2().length() - f64::from(radius)).abs();
        assert!(
            path.flatten(S::of(0.01)).all(|it| off(it) < 0.02),
            "{parts} arcs of radius {radius}"
        );

        let ring: TrackBuf<S, 128> = path.bake().unwrap();
        let mut lap = Lap::new();
        (1..=9)
            .for_each(|step| lap.update(&ring, S::of(ring.length().f64() * f64::from(step) / 4.0)));
        assert_eq!(lap.count(), 2);
    }
}

fn a_real_gap_stays_open<S: Number>() {
    let mut path = Path::<S, 16>::new((50, 0));
    path.arc_around((0, 0), S::of(0.5)).unwrap();
    path.arc_around((0, 0), S::of(0.499)).unwrap();
    assert!(!path.is_closed());
}
