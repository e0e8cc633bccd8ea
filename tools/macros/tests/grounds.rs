//! Ground in ROM is the ground that a game would build.

use curveride::terrain::{Body, Ground, GroundBuf, GroundRider, through};
use curveride::{CubicBezier, I16F16, Scalar, Segment};
use curveride_macros::ground;

fn assert_is_the_level<S: Scalar>(rom: Ground<'_, S>) {
    let mut built = GroundBuf::<S, 3>::new();
    built.push(Segment::line((0, 120), (60, 120))).unwrap();
    built.push(CubicBezier::new((60, 120), (100, 120), (100, 80), (140, 80))).unwrap();
    built.push(Segment::line((180, 100), (240, 100))).unwrap();
    let ram = built.ground();
    assert_eq!(rom.piece_count(), 3);
    for x in (-8..1_000).map(|quarters| S::from_ratio(quarters, 4)) {
        assert_eq!(rom.at(x), ram.at(x));
        assert_eq!(GroundRider::new(rom, x), GroundRider::new(ram, x));
    }
}

#[test]
fn path_data_in_any_order_and_direction() {
    static FIXED: Ground<'static, I16F16> =
        ground!("M 0 120 h 60 c 40 0 40 -40 80 -40 M 180 100 h 60");
    const FLOAT: Ground<'static, f32> =
        ground!("M 90 50 h 30 M 70 40 c -20 0 -20 20 -40 20 H 0", scale = 2);
    assert_is_the_level(FIXED);
    assert_is_the_level(FLOAT);
}

#[test]
#[cfg(feature = "files")]
fn every_path_of_a_layer() {
    assert_is_the_level::<I16F16>(curveride_macros::include_ground!(
        "tests/files/level.svg",
        "ground"
    ));
}

#[test]
fn points_with_rounded_corners() {
    let valley: Ground<'_, f32> = ground!([(0, 0), (100, 100), (200, 0)], smooth = rounded(20));
    let bottom = valley.at(100.0).unwrap();
    assert!((bottom.position.y - (120.0 - 800_f32.sqrt())).abs() < 0.125, "{bottom:?}");
    assert!((bottom.curvature + 0.05).abs() < 0.002, "{bottom:?}");
}

#[test]
fn heights_that_a_spline_would_overhang() {
    let rom: Ground<'_, f32> =
        ground!([(110, 100), (100, 20), (10, 20), (0, 100)], smooth = heights);
    let mut built = GroundBuf::<f32, 3>::new();
    built.append(through(&[(0, 100), (10, 20), (100, 20), (110, 100)])).unwrap();
    assert_eq!(rom.fingerprint(), built.ground().fingerprint());
    assert_eq!(rom.height(50.0), Some(20.0));
}

#[test]
fn a_loop_and_an_island_are_in_rom() {
    static LEVEL: Ground<'static, f32> = ground!(
        "M 0 100 H 100 a 40 40 0 0 0 0 -80 a 40 40 0 0 0 0 80 H 900 M 300 90 h 20 v 20 h -20 z"
    );
    let mut body = Body::new(LEVEL, (0, 100));
    body.set_speed(8.0);
    let mut top = 100;
    while !body.step(LEVEL, 0.2, 0.0).hit_wall {
        top = top.min(body.pose().position.pixel().1);
    }
    assert!(top <= 21, "{top}");
    assert_eq!(body.pose().position.pixel(), (300, 100));
}
