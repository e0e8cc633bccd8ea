//! Bridges land exactly, keep what they promise at the seams, and say why they cannot.

use curveride::terrain::{Bridge, BridgeError, BridgeKind, GroundError};
use curveride::{I16F16, Segment};
use fastrand::Rng;
use kurbo::{CubicBez, ParamCurve, ParamCurveArclen, Point, Vec2};

use crate::common::oracle::kurbo_cubic;
use crate::common::{Number, assert_close, assert_near, point, vec2};
use crate::shapes::*;

crate::in_both_scalars!(
    every_gap_between_hills_is_bridged,
    awkward_ends_are_matched_or_refused,
    corners_are_trimmed_by_distance,
    catmull_rom_scales_its_tangents,
    a_bridge_moves_with_its_pieces,
    a_refusal_says_why,
    tiny_corners_are_matched_or_refused,
);

fn kinds<S: Number>() -> [BridgeKind<S>; 4] {
    let strong = BridgeKind::CatmullRom(S::of(2.5));
    [BridgeKind::CatmullRom(S::ONE), strong, BridgeKind::Slope, BridgeKind::Curvature]
}

/// Holds the pieces and the bridge between them to all that its kind promises.
fn check<S: Number>(kind: BridgeKind<S>, before: Segment<S>, bridge: Bridge<S>, after: Segment<S>) {
    let pieces: Vec<_> = [before].into_iter().chain(bridge.segments()).chain([after]).collect();
    let curves: Vec<CubicBez> = pieces.iter().map(kurbo_cubic).collect();
    for curve in &curves[1..curves.len() - 1] {
        let xs: Vec<f64> = (0..=64).map(|step| curve.eval(f64::from(step) / 64.0).x).collect();
        assert!(xs.is_sorted(), "{curve:?} doubles back");
    }
    for pair in curves.windows(2) {
        assert_eq!(pair[0].p3, pair[1].p0);
        if !matches!(kind, BridgeKind::CatmullRom(_)) {
            let kink = degrees(&pair[0], 1.0) - degrees(&pair[1], 0.0);
            assert!(kink.abs() <= 0.1, "a kink of {kink} in {curves:?}");
        }
        if kind == BridgeKind::Curvature {
            let (leaving, arriving) = (curvature(&pair[0], 1.0), curvature(&pair[1], 0.0));
            let bound = (leaving.abs() / 100.0).max(1e-4);
            assert!((leaving - arriving).abs() <= bound, "{leaving} to {arriving} in {curves:?}");
        }
    }
    hills(pieces);
}

type Maker<S> = fn(&mut Rng, Point, f64) -> Segment<S>;

fn pair<S: Number>(rng: &mut Rng, make: Maker<S>, width: f64) -> (Segment<S>, Segment<S>) {
    let before = make(rng, Point::new(-width, 0.0), width);
    let gap = Vec2::new(between(rng, 0.05, 0.6), between(rng, -0.3, 0.3)) * width;
    (before, make(rng, point(before.end()) + gap, width))
}

fn every_gap_between_hills_is_bridged<S: Number>() {
    let mut rng = Rng::with_seed(1);
    for round in 0..1_500 {
        let (before, after) = pair(&mut rng, gentle::<S>, [100.0, 300.0, 8_000.0][round % 3]);
        for kind in kinds() {
            check(kind, before, Bridge::across(kind, before, after).unwrap(), after);
        }
    }
}

fn awkward_ends_are_matched_or_refused<S: Number>() {
    let (mut rng, mut built) = (Rng::with_seed(2), 0);
    for _ in 0..2_000 {
        let (before, after) = pair(&mut rng, awkward::<S>, 200.0);
        let bridge = Bridge::across(BridgeKind::Slope, before, after).unwrap();
        check(BridgeKind::Slope, before, bridge, after);

        let (first, second) = (kurbo_cubic(&before), kurbo_cubic(&after));
        let steepest = degrees(&first, 1.0).abs().max(degrees(&second, 0.0).abs());
        match Bridge::across(BridgeKind::Curvature, before, after) {
            Ok(bridge) => {
                check(BridgeKind::Curvature, before, bridge, after);
                built += 1;
            }
            Err(BridgeError::InfiniteCurvature) => {
                assert!(first.p2 == first.p3 || second.p0 == second.p1);
            }
            Err(error) => assert!(steepest > 85.0, "{error}: {first:?} {second:?}"),
        }
    }
    assert!(built > 700, "{built}");
}

fn corners_are_trimmed_by_distance<S: Number>() {
    let mut rng = Rng::with_seed(3);
    for round in 0..200 {
        let before = gentle::<S>(&mut rng, Point::ZERO, 200.0);
        let corner = point(before.end());
        let line = Segment::line(before.end(), vec2::<S>(corner + Vec2::new(90.0, 70.0)));
        let after = if round % 2 == 0 { gentle(&mut rng, corner, 150.0) } else { line };
        let trim = between(&mut rng, 8.0, 80.0);
        for kind in kinds() {
            let (first, bridge, second) =
                Bridge::at_corner(kind, before, after, S::of(trim)).unwrap();
            check(kind, first, bridge, second);
            assert_eq!((first.start(), second.end()), (before.start(), after.end()));
            for (whole, part) in [(before, first), (after, second)] {
                let (whole, part) = (kurbo_cubic(&whole), kurbo_cubic(&part));
                assert!((whole.arclen(1e-6) - part.arclen(1e-6) - trim).abs() < 0.05);
                assert!(distance_to(&whole, part.eval(0.4)) < 0.001);
            }
        }
    }
}

fn catmull_rom_scales_its_tangents<S: Number>() {
    for (strength, (x, y)) in [(0.0, (0, 0)), (1.0, (0, 0)), (2.5, (0, 0)), (2.5, (-9_000, 7_000))]
    {
        let points = [(0, 60), (60, 0), (180, 30), (240, 120)].map(|(a, b)| (a + x, b + y));
        let bridge = Bridge::catmull_rom(points, S::of(strength)).unwrap();
        let curve = bridge.segments().next().unwrap().to_cubic();
        let (x, y) = (f64::from(x), f64::from(y));
        assert_near(curve.control1, (x + 60.0 + 30.0 * strength, y - 5.0 * strength), 0.0);
        assert_near(curve.control2, (x + 180.0 - 30.0 * strength, y + 30.0 - 20.0 * strength), 0.0);
    }
}

fn a_bridge_moves_with_its_pieces<S: Number>() {
    let bridged = |kind, (x, y): (i32, i32)| {
        let moved = |points: [(i32, i32); 4]| cubic::<S>(points.map(|(a, b)| (a + x, b + y)));
        let mut hills = hills([moved([(0, 0), (31, -17), (70, -9), (101, 23)])]);
        hills.push_bridged(kind, moved([(148, 7), (171, -30), (230, 5), (257, 1)])).unwrap();
        hills.shift_origin((x, y)).unwrap();
        hills
    };
    for kind in kinds() {
        assert_eq!(bridged(kind, (-20_001, 13_337)), bridged(kind, (0, 0)));
    }
}

fn a_refusal_says_why<S: Number>() {
    use BridgeError::*;
    let flat = Segment::<S>::line((0, 0), (100, 0));
    let next = cubic::<S>([(150, 0), (180, 20), (220, 0), (250, 0)]);
    let (slope, smooth) = (BridgeKind::Slope, BridgeKind::Curvature);
    for (kind, before, after, error) in [
        (slope, flat, Segment::line((100, 9), (200, 9)), NoGap),
        (slope, next, flat, NoGap),
        (slope, Segment::line((100, 0), (0, 0)), next, DoublesBack),
        (slope, Segment::line((5, 5), (5, 5)), next, NoSlope),
        (slope, flat, Segment::line(vec2::<S>((100.01, 0.0)), (200, 50)), TooNarrow),
        (slope, flat, Segment::line((150, 0), (40_000, 0)), OutOfRange),
        (smooth, cubic([(0, 0), (50, 0), (100, 50), (100, 50)]), next, InfiniteCurvature),
        (smooth, cubic([(0, 0), (55, 0), (100, 45), (100, 100)]), next, DoublesBack),
        (BridgeKind::CatmullRom(S::from_int(4)), flat, next, DoublesBack),
        (BridgeKind::CatmullRom(S::from_int(-1)), flat, next, DoublesBack),
    ] {
        assert_eq!(Bridge::across(kind, before, after), Err(error), "{before:?} {after:?}");
    }
    let up = Segment::line((100, 0), (130, -40));
    assert_eq!(Bridge::at_corner(slope, flat, next, S::ONE), Err(NoCorner));
    for trim in [-1, 0, 51] {
        assert_eq!(Bridge::at_corner(slope, flat, up, S::from_int(trim)), Err(BadTrim));
    }
    let mut hills = hills([flat]);
    assert_eq!(hills.push_bridged(slope, up), Err(GroundError::Bridge(NoGap)));
    assert_eq!(hills.ground().piece_count(), 1);
}

#[test]
fn ground_shows_no_seam_in_curvature() {
    let mut hills = hills([cubic::<I16F16>([(0, 0), (40, -30), (80, -30), (100, 10)])]);
    let next = cubic([(150, 30), (170, -10), (220, 0), (260, 20)]);
    hills.push_bridged(BridgeKind::Curvature, next).unwrap();
    for piece in hills.ground().pieces().skip(1) {
        let bend = |x| hills.ground().at(x).unwrap().curvature;
        let (left, right) = (bend(piece.start().x - I16F16::DELTA), bend(piece.start().x).f64());
        assert_close(left, right, (right.abs() / 100.0).max(1e-4));
    }
}

fn tiny_corners_are_matched_or_refused<S: Number>() {
    let (mut rng, mut built) = (Rng::with_seed(9), 0);
    for _ in 0..2_000 {
        let before = gentle::<S>(&mut rng, Point::new(-60.0, 0.0), 60.0);
        let after = gentle::<S>(&mut rng, point(before.end()), 40.0);
        let trim = between(&mut rng, 0.1, 5.0);
        match Bridge::at_corner(BridgeKind::Curvature, before, after, S::of(trim)) {
            Ok((before, bridge, after)) => {
                check(BridgeKind::Curvature, before, bridge, after);
                built += 1;
            }
            Err(error) => {
                assert!(error == BridgeError::TooNarrow && trim < 4.0, "{error} at {trim}")
            }
        }
    }
    assert!(built > 1_400, "{built}");
}
