//! What a file's paths and properties mean.

use curveride::terrain::{Bridge, BridgeKind, GroundBuf};
use curveride::{CubicBezier, Segment};

use crate::*;

fn heights<const N: usize>(terrain: &Terrain, xs: [f32; N]) -> [Option<f32>; N] {
    xs.map(|x| terrain.ground().height(x))
}

#[test]
fn a_bridge_is_that_of_push_bridged() {
    for (properties, kind) in [
        ("data-bridge='slope'", BridgeKind::Slope),
        ("data-bridge='Curvature' data-trim='9'", BridgeKind::Curvature),
        ("data-bridge='catmull-rom'", BridgeKind::CatmullRom(1.0)),
        ("data-bridge='CatmullRom' data-strength='1.5'", BridgeKind::CatmullRom(1.5)),
    ] {
        let mut built = GroundBuf::<f32, 6>::new();
        built.push(CubicBezier::new((0, 80), (40, 60), (80, 60), (120, 100))).unwrap();
        built
            .push_bridged(kind, CubicBezier::new((180, 120), (220, 90), (260, 90), (300, 130)))
            .unwrap();
        built.push(Segment::line((340, 130), (400, 130))).unwrap();
        let bridged = format!("M 300 130 C 260 90 220 90 180 120 | {properties}");
        let paths = [&bridged, "M 340 130 H 400", "M 0 80 C 40 60 80 60 120 100"];
        let terrain = level(&paths);
        assert_eq!(terrain.ground::<f32>().fingerprint(), built.ground().fingerprint());
        let gaps: Vec<_> = terrain
            .gaps()
            .iter()
            .map(|it| (it.path, it.from.pixel(), it.bridge.is_empty()))
            .collect();
        assert_eq!(gaps, [(1, (120, 100), false), (2, (300, 130), true)]);

        let with_a_floor = level(&[&paths[..], &["M 60 20 H 170"]].concat());
        assert!(
            (0..320)
                .all(|x| with_a_floor.ground().height(x as f32) == built.ground().height(x as f32))
        );
    }
}

#[test]
fn a_trim_makes_room_at_a_corner() {
    let (down, up) = (Segment::<f32>::line((0, 0), (100, 50)), Segment::line((100, 50), (200, 0)));
    let (down, dip, up) = Bridge::at_corner(BridgeKind::Curvature, down, up, 30.0).unwrap();
    let mut built = GroundBuf::<f32, 5>::new();
    built.append([down].into_iter().chain(dip.segments()).chain([up])).unwrap();
    // The trim is longer than the last segment.
    let terrain = level(&[
        "M 0 0 L 90 45 L 100 50",
        "M 100 50 L 200 0 | data-bridge='curvature' data-trim='30'",
    ]);
    for x in 0..=200 {
        assert_close(
            terrain.ground().height(x as f32).unwrap(),
            built.ground().height(x as f32).unwrap(),
            0.02,
        );
    }
}

#[test]
fn a_mistake_names_its_path_and_its_reason() {
    for (path, reason) in [
        ("M 100 0 H 200 | data-bridge='slope'", "`trim` must say"),
        ("M 100 0 H 200 | data-bridge='slope' data-trim='100'", "shorter than both"),
        ("M 150 0 H 200 | data-bridge='catmull-rom' data-strength='9'", "double back"),
        ("M 150 0 C 150 0 180 0 200 50 | data-bridge='curvature'", "handle of no length"),
        ("M 95 -5 l 50 -30 | data-bridge='slope'", "overlaps the ground on its left"),
        ("M -90 0 H -50 | data-bridge='slope'", "no ground on its left"),
        ("M 150 0 h 9 v 9 z | data-bridge='slope'", "only an open path"),
        (
            "M 150 0 H 200 | data-bridge='smooth'",
            "is \"smooth\", but must be one of slope, curvature",
        ),
        ("M 150 0 H 200 | data-bridge='slope' data-trim='-1'", "must be a number from 0"),
        ("M 150 0 H 200 | data-brige='slope'", "did you mean `bridge`?"),
        ("M 150 0 H 200 | data-soild='above'", "did you mean `solid`?"),
        ("M 150 0 H 200 | data-solid='outside'", "is open"),
        ("M 150 0 h 9 v 9 z | data-solid='above'", "is closed"),
    ] {
        let error = try_level(&["M 0 0 H 100", path]).unwrap_err();
        assert!(
            error.cause().starts_with("path \"p1\"") && error.cause().contains(reason),
            "{error}"
        );
        assert_eq!(error.line(), Some(3));
    }
}

#[test]
fn ends_within_half_a_pixel_meet() {
    for (x, y) in [(100.5, 0.0), (99.5, 0.0), (100.3, -0.4), (99.7, 0.4)] {
        for rest in ["H 200", "v 20 H 200", "c 0 -9 50 0 100 0"] {
            let terrain = level(&["M 0 0 H 100", &format!("M {x} {y} {rest}")]);
            let [surface] = terrain.surfaces() else { panic!("{x} {y} {rest}") };
            let pieces: Vec<_> = terrain.ground::<f32>().pieces().collect();
            assert!(surface.is_plain && pieces.windows(2).all(|it| it[0].end() == it[1].start()));
        }
    }
    assert_eq!(heights(&level(&["M 0 0 H 100", "M 100.75 0 H 200"]), [100.5]), [None]);
    for wall in ["M 100 0 V 50", "M 100.2 50 V 0"] {
        assert_eq!(level(&["M 0 0 H 100", wall, "M 200 50 H 100"]).surfaces().len(), 1);
    }
}

#[test]
fn heights_are_those_of_the_lowest_floor() {
    let overhang = level(&["M 0 100 H 100 L 60 50 H 200"]);
    assert_eq!(heights(&overhang, [50.0, 80.0, 110.0]), [Some(100.0), Some(100.0), Some(50.0)]);
    let round = level(&["M 0 100 H 100 a 40 40 0 0 0 0 -80 a 40 40 0 0 0 0 80 H 200"]);
    assert!(round.ground().columns(0.0, 1.0).take(200).all(|height| height == Some(100.0)));
    assert!(!round.surfaces()[0].is_plain);
    let crossed = level(&["M 0 0 L 100 100", "M 0 100 L 100 0"]);
    assert_eq!(
        heights(&crossed, [25.0, 50.0, 75.0]).map(|it| it.unwrap().round()),
        [75.0, 50.0, 75.0]
    );

    let paths = [
        "M 0 100 H 100",
        "M 150 100 H 300",
        "M 200 60 H 250",
        "M 110 0 h 30 v 9 z",
        "M 0 -50 H 400 | data-solid='above'",
    ];
    let terrain = level(&paths);
    assert_eq!(
        heights(&terrain, [50.0, 120.0, 220.0, 350.0]),
        [Some(100.0), None, Some(100.0), None]
    );
    let plain: Vec<_> =
        terrain.surfaces().iter().filter(|it| it.is_plain).map(|it| it.paths[0]).collect();
    assert_eq!(plain, [1, 2]);
}

#[test]
fn neither_order_nor_direction_matters() {
    let fingerprint = |paths: &[&str]| level(paths).ground::<f32>().fingerprint();
    let drawn = fingerprint(&[
        "M 0 100 H 100 L 60 50 H 200",
        "M 0 0 H 50 | data-solid='above'",
        "M 20 20 H 40 V 40 Z",
    ]);
    let other = [
        "M 20 20 L 40 40 V 20 Z",
        "M 50 0 H 0 | data-solid='above'",
        "M 200 50 H 60 L 100 100 H 0",
    ];
    assert_eq!(fingerprint(&other), drawn);
    assert_ne!(fingerprint(&other[1..]), drawn);
}

#[test]
fn a_tangle_is_refused() {
    let across = (0..200).flat_map(|it| [format!("M 0 {it} h 400"), format!("M {it} -9 l 9 400")]);
    let paths: Vec<_> = across.collect();
    let error = try_level(&paths.iter().map(String::as_str).collect::<Vec<_>>()).unwrap_err();
    assert!(error.cause().contains("crosses itself too often"), "{error}");
}
