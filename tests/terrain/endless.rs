//! The ring: dropping pieces and shifting the origin change nothing that stays.

use std::hash::{BuildHasher, RandomState};

use curveride::terrain::{BridgeKind, GroundBuf, GroundError, GroundRider};
use curveride::{Segment, Vec2};
use fastrand::Rng;

use crate::common::{Number, degrees_off, point};
use crate::riding::range;
use crate::shapes::*;

crate::in_both_scalars!(
    an_hour_downhill_has_no_seam_and_no_jump,
    equality_ignores_where_the_ring_starts,
    a_shift_out_of_range_changes_nothing,
    a_rider_on_dropped_ground_is_nowhere,
);

fn an_hour_downhill_has_no_seam_and_no_jump<S: Number>() {
    const FRAMES: u32 = 60 * 60 * 60;
    const SPEED: f64 = 4.0;
    let mut rng = Rng::with_seed(1);
    let mut hills = GroundBuf::<S, 16>::new();
    hills.push(Segment::line((0, 0), (100, 30))).unwrap();
    let mut rider = GroundRider::new(hills.ground(), S::ZERO).unwrap();
    let mut last = rider.surface(hills.ground()).unwrap();
    let (mut origin, mut shifts) = (kurbo::Vec2::ZERO, 0);

    for _ in 0..FRAMES {
        let (x, y) = last.position.pixel();
        let (end_x, end_y) = hills.ground().end().unwrap().pixel();
        if end_x < x + 200 {
            // All that is in view, and where in its texture the rider's chunk starts.
            let view = |hills: &GroundBuf<S, 16>| {
                let heights: Vec<_> =
                    hills.ground().columns(S::from_int(x - 40), S::from_int(8)).take(12).collect();
                let strip = hills.ground().strip(S::ONE).texture_length(S::from_int(24));
                let [first, ..] =
                    strip.between(S::from_int(x), S::from_int(x + 9)).triangles().next().unwrap();
                (heights, first.uv.x.f64())
            };
            let before = view(&hills);
            hills.drop_before(S::from_int(x - 40));
            let mut at = |x: i32, y: i32| (end_x + x + rng.i32(0..20), end_y + y + rng.i32(0..15));
            let hill = cubic([at(50, 20), at(120, 40), at(200, 90), at(280, 120)]);
            hills.push_bridged(BridgeKind::Curvature, hill).unwrap();
            let after = view(&hills);
            assert_eq!(before.0, after.0);
            assert!(((before.1 - after.1 + 0.5).rem_euclid(1.0) - 0.5).abs() < 1e-4);
        }
        if x > 8_000 {
            hills.shift_origin((x, y)).unwrap();
            let moved = rider.surface(hills.ground()).unwrap();
            assert_eq!((moved.tangent, moved.curvature), (last.tangent, last.curvature));
            let shift = kurbo::Vec2::new(x.into(), y.into());
            assert!(point(moved.position).distance(point(last.position) - shift) < 0.001);
            (last, origin, shifts) = (moved, origin + shift, shifts + 1);
        }
        let ride = rider.advance(hills.ground(), S::of(SPEED)).unwrap();
        let moved = point(ride.surface.position) - point(last.position);
        assert!((moved.length() - SPEED).abs() <= SPEED / 100.0, "{moved:?}");
        assert!(degrees_off(ride.surface.angle, moved.atan2().to_degrees()) < 8.0, "{moved:?}");
        assert_eq!(ride.leftover, S::ZERO);
        last = ride.surface;
    }
    assert!(shifts > 90 && origin.x > 750_000.0 && origin.y > 300_000.0, "{shifts} {origin:?}");
}

#[test]
fn a_shift_moves_every_answer_exactly() {
    use curveride::I16F16;
    let mut rng = Rng::with_seed(2);
    let hills = range::<I16F16>(&mut rng);
    for _ in 0..50 {
        let mut any = || I16F16::from_bits(rng.i32(-(1 << 30)..1 << 30));
        let (origin, mut shifted) = (Vec2::new(any(), any()), hills.clone());
        shifted.shift_origin(origin).unwrap();
        for x in (100..700).step_by(7).map(I16F16::from_num) {
            let mut surface = shifted.ground().at(x - origin.x).unwrap();
            surface.position += origin;
            assert_eq!(Some(surface), hills.ground().at(x));
            let rider = GroundRider::new(shifted.ground(), x - origin.x);
            assert_eq!(rider, GroundRider::new(hills.ground(), x));
        }
    }
}

fn equality_ignores_where_the_ring_starts<S: Number>() {
    let flat = |from: i32, to: i32| Segment::<S>::line((from, 0), (to, 0));
    let (mut direct, mut wrapped) = (GroundBuf::<S, 3>::new(), GroundBuf::<S, 3>::new());
    direct.push(flat(0, 64)).unwrap();
    wrapped.append([flat(0, 32), flat(32, 64)]).unwrap();
    for hills in [&mut direct, &mut wrapped] {
        hills.push(flat(70, 80)).unwrap();
        hills.drop_before(S::from_int(65));
        hills.append([flat(80, 90), flat(90, 99)]).unwrap();
    }
    let hasher = RandomState::new();
    assert_eq!(direct, wrapped);
    assert_eq!(hasher.hash_one(&direct), hasher.hash_one(&wrapped));

    // The same pieces at another distance along would put a rider elsewhere.
    wrapped.clear();
    wrapped.append(direct.ground().pieces()).unwrap();
    assert_ne!(direct, wrapped);
}

fn a_shift_out_of_range_changes_nothing<S: Number>() {
    let mut hills =
        hills([Segment::<S>::line((0, 0), (100, 0)), Segment::line((100, 0), (900, 0))]);
    let before = hills.clone();
    assert_eq!(hills.shift_origin((-32_000, 0)), Err(GroundError::OutOfRange { piece: 1 }));
    assert_eq!(hills.shift_origin((40_000, 0)), Err(GroundError::OutOfRange { piece: 0 }));
    assert_eq!(hills, before);
}

fn a_rider_on_dropped_ground_is_nowhere<S: Number>() {
    let mut hills = range::<S>(&mut Rng::with_seed(3));
    let mut rider = GroundRider::new(hills.ground(), S::from_int(100)).unwrap();
    let end = hills.ground().end();
    hills.drop_before(S::from_int(30_000));
    assert_eq!((hills.ground().piece_count(), hills.ground().end()), (1, end));
    assert_eq!(rider.advance(hills.ground(), S::ONE), None);
}
