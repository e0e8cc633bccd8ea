//! No bits make terrain panic or overflow, and what it accepts it can answer for.

use curveride::terrain::{Body, Bridge, BridgeKind, GroundBuf, GroundRider, through};
use curveride::{CubicBezier, I16F16, Segment, Vec2};
use fastrand::Rng;

/// Every magnitude, with the limits and the extremes among them.
fn number(rng: &mut Rng) -> I16F16 {
    let bits =
        [i32::MIN, i32::MAX, 32_767 << 16, -32_767 << 16, rng.i32(..), rng.i32(..)][rng.usize(..6)];
    I16F16::from_bits(bits >> rng.u32(..44).saturating_sub(12))
}

fn place(rng: &mut Rng) -> Vec2<I16F16> {
    Vec2::new(number(rng), number(rng))
}

#[test]
fn any_numbers_give_an_answer() {
    let (rng, mut built) = (&mut Rng::with_seed(1), 0);
    for _ in 0..60_000 {
        let mut points = [(); 8].map(|()| place(rng));
        if rng.u8(..8) > 0 {
            points.sort_by_key(|point| point.x);
        }
        let [a, b, c, d, e, f, g, h] = points;
        let before = if rng.u8(..4) == 0 {
            Segment::line(a, d)
        } else {
            CubicBezier::new(a, b, c, d).into()
        };
        let kinds = [BridgeKind::CatmullRom(number(rng)), BridgeKind::Slope, BridgeKind::Curvature];
        let kind = kinds[rng.usize(..3)];
        let _ = Bridge::at_corner(kind, before, CubicBezier::new(d, f, g, h), number(rng));
        let _ = Bridge::catmull_rom([a, c, e, g], number(rng));

        let mut hills = GroundBuf::<I16F16, 7>::new();
        let _ = if rng.u8(..4) == 0 { hills.append(through(&points)) } else { hills.push(before) };
        let _ = hills.push_bridged(kind, CubicBezier::new(e, f, g, h));
        let _ = hills.shift_origin(place(rng));
        hills.drop_before(number(rng));
        let ground = hills.ground();
        let Some(piece) = ground.pieces().last() else { continue };
        built += 1;

        let x = I16F16::from_bits(rng.i32(piece.start().x.to_bits()..=piece.end().x.to_bits()));
        let height = ground.at(x).unwrap().position.y;
        let bounds = piece.bounds();
        let reach =
            bounds.min.y.saturating_sub(I16F16::ONE)..=bounds.max.y.saturating_add(I16F16::ONE);
        assert!(reach.contains(&height), "{height} at {x} on {piece:?}");
        assert_eq!(ground.columns(x, number(rng)).take(9).collect::<Vec<_>>()[0], Some(height));
        GroundRider::new(ground, x).unwrap().advance(ground, number(rng)).unwrap();
        let _ = ground.land(place(rng), place(rng));
        let mut body = Body::new(ground, (x, height));
        body.set_speed(number(rng));
        for _ in 0..2 {
            body.step(ground, number(rng), number(rng));
            _ = rng.bool() && body.jump(number(rng));
        }
        let mesh = if rng.bool() { ground.fill(number(rng)) } else { ground.strip(number(rng)) };
        let mesh =
            if rng.bool() { mesh.tolerance(number(rng)) } else { mesh.divisions(rng.u16(..3)) };
        mesh.between(number(rng), number(rng)).texture_length(number(rng)).triangles().nth(5);
    }
    assert!(built > 15_000, "{built}");
}
