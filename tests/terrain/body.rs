//! A body on endless ground, and saved. The importer's tests have its physics, since they can draw loops.

use curveride::terrain::{Body, BridgeKind};
use curveride::{Checksum, I16F16, Vec2};
use fastrand::Rng;
use kurbo::Point;

use crate::common::{Number, point};
use crate::riding::range;
use crate::shapes::*;

crate::in_both_scalars!(
    a_saved_body_goes_on_as_it_would_have,
    a_body_whose_ground_is_dropped_falls
);

#[test]
fn drops_and_shifts_change_no_bit_of_its_motion() {
    let (rng, gravity) = (&mut Rng::with_seed(1), I16F16::lit("0.2"));
    let (mut whole, mut ring) =
        (Box::new(curveride::terrain::GroundBuf::<I16F16, 200>::new()), Hills::new());
    for _ in 0..50 {
        let start =
            whole.ground().end().map_or(Point::ZERO, point) + (between(rng, 40.0, 90.0), 20.0);
        whole.push_bridged(BridgeKind::Curvature, gentle(rng, start, 220.0)).unwrap();
    }
    let mut pieces = whole.ground().pieces().map(|piece| piece.to_cubic());
    let mut plain = Body::new(whole.ground(), (100, -100));
    let (mut shifted, mut origin, mut landings) = (plain, Vec2::ZERO, 0);
    while plain.pose().position.x < 12_000 {
        let at = shifted.pose().position;
        ring.drop_before(at.x - I16F16::from_num(50));
        while ring.ground().end().is_none_or(|end| end.x - at.x < 100) {
            let piece = pieces.next().unwrap();
            let [a, b, c, d] =
                [piece.from, piece.control1, piece.control2, piece.to].map(|it| it - origin);
            ring.push(curveride::CubicBezier::new(a, b, c, d)).unwrap();
        }
        if rng.u8(..20) == 0 {
            ring.shift_origin(at).unwrap();
            shifted.shift_origin(at);
            origin += at;
        }
        let events =
            [(&mut plain, whole.ground()), (&mut shifted, ring.ground())].map(|(body, ground)| {
                body.set_speed(body.speed().clamp(I16F16::from_num(3), I16F16::from_num(9)));
                (body.step(ground, gravity, I16F16::ZERO), body.velocity())
            });
        assert_eq!(
            (events[0], plain.pose().position),
            (events[1], shifted.pose().position + origin)
        );
        landings += u32::from(events[0].0.landed);
    }
    assert!(landings > 10, "{landings}");
}

fn a_saved_body_goes_on_as_it_would_have<S: Number>() {
    let hills = range::<S>(&mut Rng::with_seed(2));
    let (ground, mut states) = (hills.ground(), [0; 2]);
    let mut body = Body::new(ground, (100, -100));
    for _ in 0..150 {
        let mut loaded = Body::from_bytes(body.to_bytes()).unwrap();
        assert_eq!(
            serde_json::from_str::<Body<S>>(&serde_json::to_string(&body).unwrap()).unwrap(),
            body
        );
        let checksum = body.checksum();
        assert_eq!(
            loaded.step(ground, S::of(0.2), S::of(0.05)),
            body.step(ground, S::of(0.2), S::of(0.05))
        );
        assert!(loaded == body && body.checksum() != checksum);
        states[usize::from(body.is_riding())] += 1;
    }
    assert!(states[0] > 20 && states[1] > 20, "{states:?}");
    assert!(Body::<S>::from_bytes([0x7f; 28]).is_err());
    assert_eq!(size_of::<Body<S>>(), 36);
}

fn a_body_whose_ground_is_dropped_falls<S: Number>() {
    let mut hills = hills::<S>(curveride::terrain::through(&[(0, 0), (100, 0), (200, 0)]));
    let mut body = Body::new(hills.ground(), (50, 0));
    body.set_speed(S::ONE);
    hills.drop_before(S::from_int(150));
    assert!(body.step(hills.ground(), S::ONE, S::ZERO).took_off);
    crate::common::assert_near(body.pose().position, (51.0, 0.5), 0.001);
}
