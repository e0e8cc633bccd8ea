//! What ground says at an x, singly and by columns, and what it refuses to be.

use curveride::terrain::{GroundBuf, GroundError, through};
use curveride::{Arc, CubicBezier, Segment};
use fastrand::Rng;
use kurbo::{ParamCurve, Point};

use crate::common::oracle::kurbo_cubic;
use crate::common::{DELTA, Number, assert_close, assert_near, degrees_off, point, vec2};
use crate::shapes::*;

crate::in_both_scalars!(
    heights_hold_on_any_curve,
    directions_and_curvatures_match,
    a_height_near_a_vertical_tangent,
    a_step_does_not_dent_flat_ground,
    a_list_of_heights_is_smooth_and_never_overshoots,
    chasms_cliffs_and_walls,
    columns_equal_single_heights,
    a_quarter_circle_is_no_overhang,
    a_bad_piece_is_named_and_changes_nothing,
    rounding_does_not_part_pieces,
);

fn heights_hold_on_any_curve<S: Number>() {
    let mut rng = Rng::with_seed(1);
    for round in 0..4_000 {
        let width = [3.0, 60.0, 240.0, 700.0, 2_000.0, 12_000.0][round % 6];
        let start = Point::new(between(&mut rng, -9e3, 9e3), between(&mut rng, -9e3, 9e3));
        let piece = [gentle::<S>, awkward][round / 6 % 2](&mut rng, start, width);
        let (hills, curve) = (hills([piece]), kurbo_cubic(&piece));
        let ground = hills.ground();
        assert_eq!(ground.height(piece.start().x), Some(piece.start().y), "{curve:?}");
        assert_eq!(ground.height(piece.end().x), Some(piece.end().y), "{curve:?}");
        for _ in 0..40 {
            let x = S::of(curve.eval(rng.f64()).x);
            let (surface, t) = (ground.at(x).unwrap(), t_at(&curve, x.f64()));
            assert_eq!(Some(surface.position.y), ground.height(x));
            assert_close(surface.position.x, x.f64(), DELTA);
            let mut error = (surface.position.y.f64() - curve.eval(t).y).abs();
            if error > 0.125 && degrees(&curve, t).abs() > 60.0 {
                error = distance_to(&curve, point(surface.position));
            }
            assert!(error <= 0.125, "{error} off at {x:?} on {curve:?}");
        }
    }
}

fn directions_and_curvatures_match<S: Number>() {
    let mut rng = Rng::with_seed(2);
    for round in 0..1_500 {
        let width = [8.0, 240.0, 5_000.0][round % 3];
        let piece = [gentle::<S>, awkward][round / 3 % 2](&mut rng, Point::ZERO, width);
        let (hills, curve) = (hills([piece]), kurbo_cubic(&piece));
        for _ in 0..40 {
            let x = S::of(curve.eval(rng.f64()).x);
            let (surface, t) = (hills.ground().at(x).unwrap(), t_at(&curve, x.f64()));
            // Where it nearly stalls or stands upright, one step of x is a long way round the turn.
            if velocity(&curve, t).x < width / 20.0 {
                continue;
            }
            let (tangent, bend) = (velocity(&curve, t).normalize(), curvature(&curve, t));
            assert!(degrees_off(surface.angle, degrees(&curve, t)) <= 0.25, "{x:?} on {curve:?}");
            assert_near(surface.tangent, (tangent.x, tangent.y), 0.005);
            assert_near(surface.normal, (tangent.y, -tangent.x), 0.005);
            // Near an inflection 1% is nothing, so it may also be the curvature of a point very close by.
            let drift = (curvature(&curve, t + 0.001) - bend).abs();
            assert_close(surface.curvature, bend, bend.abs() / 100.0 + 1e-4 + drift);
        }
    }
}

fn a_height_near_a_vertical_tangent<S: Number>() {
    let hills = hills([cubic::<S>([(0, 0), (1013, 393), (1023, 65), (1024, 1024)])]);
    assert_close(hills.ground().height(S::from_int(1021)).unwrap(), 711.818_016, 0.01);
}

fn a_step_does_not_dent_flat_ground<S: Number>() {
    let hills = hills::<S>(through(&[(0, 0), (100, 0), (200, 0), (300, 90), (400, 90)]));
    for x in 100..=200 {
        assert_eq!(hills.ground().height(S::from_int(x)), Some(S::ZERO));
    }
    assert_close(hills.ground().height(S::from_int(250)).unwrap(), 45.0, 0.01);
}

fn a_list_of_heights_is_smooth_and_never_overshoots<S: Number>() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..100 {
        let mut x = -500;
        let points = [(); 12].map(|()| {
            x += rng.i32(2..200);
            (x, rng.i32(-3..4) * [1, 40][rng.usize(..2)])
        });
        let hills = hills::<S>(through(&points));
        let curves: Vec<_> = hills.ground().pieces().map(|piece| kurbo_cubic(&piece)).collect();
        for pair in curves.windows(2) {
            assert!((degrees(&pair[0], 1.0) - degrees(&pair[1], 0.0)).abs() < 0.1, "{pair:?}");
        }
        for pair in points.windows(2) {
            let [(left, first), (right, last)] = [pair[0], pair[1]];
            assert_eq!(hills.ground().height(S::from_int(left)), Some(S::from_int(first)));
            for x in left..right {
                let height = hills.ground().height(S::from_int(x)).unwrap();
                let (middle, reach) =
                    (f64::from(first + last) / 2.0, f64::from(first.abs_diff(last)) / 2.0);
                assert_close(height, middle, reach * 1.000_1);
            }
        }
    }
}

/// Flat to 100, a chasm to 150, a slope to 200, a cliff up, flat to 250, a wall down, and a hill to 400.
pub fn broken<S: Number>() -> Hills<S> {
    hills([
        Segment::line((0, 50), (100, 50)),
        Segment::line((150, 40), (200, 60)),
        Segment::line((200, 10), (250, 10)),
        Segment::line((250, 10), (250, 80)),
        cubic([(250, 80), (250, 20), (380, 20), (400, 90)]),
    ])
}

fn chasms_cliffs_and_walls<S: Number>() {
    let hills = broken::<S>();
    let height = |x: f64| hills.ground().height(S::of(x)).map(S::f64);
    for nowhere in [-0.001, 100.001, 149.999, 400.001, 1e9, -1e9] {
        assert_eq!(height(nowhere), None);
        assert_eq!(hills.ground().at(S::of(nowhere)), None);
    }
    let edges = [0.0, 100.0, 150.0, 200.0, 250.0, 400.0].map(height);
    assert_eq!(edges, [50.0, 50.0, 40.0, 10.0, 80.0, 90.0].map(Some));
    assert_eq!(GroundBuf::<S, 0>::new().ground().height(S::ZERO), None);
}

fn columns_equal_single_heights<S: Number>() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..200 {
        let mut hills = broken::<S>();
        for _ in 0..3 {
            let end = point(hills.ground().end().unwrap());
            let start = Point::new(end.x + f64::from(rng.u8(..2)) * 9.0, end.y);
            hills.push(awkward(&mut rng, start, 100.0)).unwrap();
        }
        let step = [1.0, 0.25, 8.0, -1.0, 0.0, 131.0][rng.usize(..6)];
        let left = f64::from(rng.i32(-200..2_400)) / 4.0;
        let mut columns = hills.ground().columns(S::of(left), S::of(step));
        let mut row = [None; 800];
        for part in row.chunks_mut(37) {
            columns.write(part, |height| height);
        }
        assert!(hills.ground().columns(S::of(left), S::of(step)).take(800).eq(row));
        for (index, height) in (0..800).zip(row) {
            assert_eq!(height, hills.ground().height(S::of(left + f64::from(index) * step)));
        }
    }
}

fn a_quarter_circle_is_no_overhang<S: Number>() {
    let dome = hills(Arc::circular(vec2::<S>((3.3, 0.1)), vec2::<S>((103.3, 0.1)), S::of(0.5)));
    let top = dome.ground().at(S::of(103.3)).unwrap();
    assert_close(top.position.y, -99.9, 0.125);
    assert_close(top.curvature, 0.01, 3e-4);
}

fn a_bad_piece_is_named_and_changes_nothing<S: Number>() {
    let mut hills = GroundBuf::<S, 4>::new();
    hills.push(Segment::line((-30_000, 0), (0, 0))).unwrap();
    let before = hills.clone();
    let good = Segment::line((0, 0), (100, 0));
    for (bad, error) in [
        (cubic([(100, 0), (99, 50), (150, 50), (200, 0)]), GroundError::Overhang { piece: 2 }),
        (cubic([(100, 0), (202, 50), (98, 90), (200, 0)]), GroundError::Overhang { piece: 2 }),
        (Segment::line((99, 0), (200, 0)), GroundError::Overhang { piece: 2 }),
        (Segment::line((100, 0), (50, 0)), GroundError::Overhang { piece: 2 }),
        (Segment::line((100, 0), (40_000, 0)), GroundError::OutOfRange { piece: 2 }),
        (Segment::line((100, 0), (30_000, 30_000)), GroundError::TooLong { piece: 2 }),
    ] {
        assert_eq!(hills.append([good, bad]), Err(error));
        assert_eq!(hills, before);
    }
    let many = through(&[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0), (5, 0)]);
    assert_eq!(hills.append(many), Err(GroundError::Full { needed: 6 }));
    assert_eq!(
        hills.append(through(&[(0, 0), (9, 0), (5, 5)])),
        Err(GroundError::Overhang { piece: 2 })
    );
    assert_eq!(hills, before);
    // Its x slows to nothing in the middle, and goes on.
    hills.push(cubic([(0, 0), (100, 100), (0, 100), (100, 0)])).unwrap();
}

fn rounding_does_not_part_pieces<S: Number>() {
    let line = |from: (f64, f64), to: (f64, f64)| Segment::line(vec2::<S>(from), vec2::<S>(to));
    let hills = hills([
        line((0.0, 0.0), (10.0, 0.0)),
        line((10.002, 0.002), (20.0, 0.0)),
        line((20.0, 0.0), (20.0, 0.0)),
        line((19.998, 0.0), (30.0, 0.0)),
        line((30.0, 0.01), (40.0, 0.0)),
        line((40.12, -0.12), (50.0, 0.0)),
        line((49.9, 0.1), (60.0, 0.0)),
        // Pieces this short are in a world of metres, where a tenth is a step.
        line((60.0, 0.1), (61.0, 0.1)),
    ]);
    let starts: Vec<_> = hills.ground().pieces().map(|piece| point(piece.start())).collect();
    assert_eq!(starts[..6], [0.0, 10.0, 20.0, 30.0, 40.0, 50.0].map(|x| Point::new(x, 0.0)));
    let mut rider = curveride::terrain::GroundRider::new(hills.ground(), S::ZERO).unwrap();
    let ride = rider.advance(hills.ground(), S::from_int(100)).unwrap();
    assert_near(ride.surface.position, (60.0, 0.0), 0.0);
}

#[test]
fn what_is_not_finite_is_refused_or_nowhere() {
    let mut hills = broken::<f32>();
    let curve = CubicBezier::new((400.0, 0.0), (f32::NAN, 0.0), (450.0, 0.0), (500.0, 0.0));
    assert_eq!(hills.push(curve), Err(GroundError::NotFinite { piece: 5 }));
    assert!(hills.shift_origin((f32::NAN, 0.0)).is_err());
    assert_eq!(hills.ground().height(f32::NAN), None);
    assert_eq!(hills.ground().land((f32::NAN, 0.0), (10.0, 100.0)), None);
    assert!(hills.ground().columns(f32::NAN, 1_000.0).take(99).all(|height| height.is_none()));
}
