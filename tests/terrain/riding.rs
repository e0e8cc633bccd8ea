//! Moving along the surface.

use curveride::Segment;
use curveride::terrain::{BridgeKind, GroundRider};
use fastrand::Rng;
use kurbo::{Point, Vec2};

use crate::common::oracle::Oracle;
use crate::common::{Number, assert_close, assert_near, degrees_off, point};
use crate::heights::broken;
use crate::shapes::*;

crate::in_both_scalars!(
    distance_is_arc_length_both_ways,
    any_curve_can_be_ridden,
    a_rider_stops_at_edges_and_follows_walls,
    a_slow_rider_crosses_a_long_line_evenly,
);

/// Three hills and their bridges.
pub fn range<S: Number>(rng: &mut Rng) -> Hills<S> {
    let mut hills = Hills::new();
    for _ in 0..3 {
        let end = hills.ground().end().map_or(Point::ZERO, point);
        let start = end + Vec2::new(between(rng, 40.0, 90.0), between(rng, -20.0, 20.0));
        hills.push_bridged(BridgeKind::Curvature, gentle(rng, start, 220.0)).unwrap();
    }
    hills
}

fn distance_is_arc_length_both_ways<S: Number>() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..20 {
        let hills = range::<S>(&mut rng);
        let (ground, oracle) = (hills.ground(), Oracle::of(hills.ground().pieces()));
        let start = GroundRider::new(ground, ground.start().unwrap().x).unwrap();
        let (mut rider, mut last) = (start, oracle.at(0.0).0);
        let steps = (oracle.length() / 2.0) as u32 - 1;
        for step in 1..=steps {
            let ride = rider.advance(ground, S::from_int(2)).unwrap();
            let (position, velocity) = oracle.at(f64::from(step) * 2.0);
            assert_near(ride.surface.position, position, 0.125);
            assert!(degrees_off(ride.surface.angle, velocity.atan2().to_degrees()) < 0.5);
            let (moved, chord) = (
                point(ride.surface.position) - last,
                position - oracle.at(f64::from(step - 1) * 2.0).0,
            );
            assert!((moved.length() - chord.length()).abs() <= 0.02 + 1.0 / 128.0, "{moved:?}");
            assert_eq!(ride.leftover, S::ZERO);
            assert_eq!(rider.distance(), 2 * step);
            last = point(ride.surface.position);
            let again = GroundRider::new(ground, ride.surface.position.x).unwrap();
            assert_near(again.surface(ground).unwrap().position, last, 0.01);
        }
        rider.advance(ground, S::from_int(-2 * steps as i32)).unwrap();
        assert_eq!(rider, start);
    }
}

fn any_curve_can_be_ridden<S: Number>() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let piece = awkward::<S>(&mut rng, Point::ZERO, 240.0);
        let (hills, oracle) = (hills([piece]), Oracle::of([piece]));
        let bound = if oracle.tight_turns(8.0).is_empty() { 0.25 } else { oracle.length() / 100.0 };
        for _ in 0..30 {
            let distance = S::of(rng.f64() * oracle.length());
            let mut rider = GroundRider::new(hills.ground(), S::ZERO).unwrap();
            let position = rider.advance(hills.ground(), distance).unwrap().surface.position;
            let error = point(position).distance(oracle.at(distance.f64()).0);
            assert!(error <= bound, "{error} off at {distance:?} on {piece:?}");
            assert!(distance_to(&oracle.curves[0], point(position)) <= 0.125);
        }
    }
}

fn a_rider_stops_at_edges_and_follows_walls<S: Number>() {
    let hills = broken::<S>();
    let ground = hills.ground();
    assert_eq!(GroundRider::new(ground, S::from_int(120)), None);
    let slope = 50.0_f64.hypot(20.0);
    for (x, distance, stop, leftover) in [
        (90, 25, (100.0, 50.0), 15.0),
        (10, -25, (0.0, 50.0), -15.0),
        (150, -5, (150.0, 40.0), -5.0),
        (150, 60, (200.0, 60.0), 60.0 - slope),
        (210, -30, (200.0, 10.0), -20.0),
        (240, 40, (250.0, 40.0), 0.0),
        (250, -80, (240.0, 10.0), 0.0),
    ] {
        let mut rider = GroundRider::new(ground, S::from_int(x)).unwrap();
        let ride = rider.advance(ground, S::from_int(distance)).unwrap();
        assert_near(ride.surface.position, stop, 0.01);
        assert_close(ride.leftover, leftover, 0.01);
        assert_eq!(rider.surface(ground), Some(ride.surface));
    }
}

fn a_slow_rider_crosses_a_long_line_evenly<S: Number>() {
    let hills = hills([Segment::<S>::line((0, 0), (16_000, 12_000))]);
    let mut rider = GroundRider::new(hills.ground(), S::ZERO).unwrap();
    for frame in 1..=80_000 {
        let ride = rider.advance(hills.ground(), S::of(0.25)).unwrap();
        assert_near(ride.surface.position, (0.2 * f64::from(frame), 0.15 * f64::from(frame)), 0.02);
    }
}
