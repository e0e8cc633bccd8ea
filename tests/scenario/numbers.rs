//! `Scalar`, `Vec2`, `Bounds` and `Angle`.

use super::probe::{Number, Probe};
use curveride::{Angle, Bounds, Vec2};

pub fn round<S: Number>(p: &mut Probe) {
    scalars::<S>(p);
    vectors::<S>(p);
    angles::<S>(p);
}

fn scalars<S: Number>(p: &mut Probe) {
    let (a, b) = (p.scalar::<S>(-300, 300), p.scalar(-9, 9));
    p.keep([a.saturating_add(b), a.saturating_sub(b), a.saturating_mul(b), a.saturating_div(b)]);
    let (numerator, denominator) = (p.whole(40_000) as i32, p.whole(100) as i32);
    p.keep([S::from_int(numerator), S::from_ratio(numerator, denominator)]);
}

fn vectors<S: Number>(p: &mut Probe) {
    let (mut a, b, factor) = (p.point::<S>(), p.point(), p.scalar(-4, 4));
    p.keep([a + b, a - b, -a, a * factor, a.normalized(), a.normal()]);
    p.keep(([a.length(), a.dot(b)], a.pixel(), a == b));
    let angle = p.angle();
    p.keep(([a.distance(b), a.cross(b)], [a.lerp(b, factor), a.rotate(angle)]));
    a += b;
    a -= p.point();
    p.keep((<(S, S)>::from(a), <[S; 2]>::from(a)));

    let (x, y) = (p.whole(300) as i32, p.whole(300) as i32);
    p.keep::<[Vec2<S>; 3]>([(x, y).into(), (x, b.y).into(), (b.x, y).into()]);
    p.keep::<[Vec2<S>; 3]>([(b.x, b.y).into(), [x, y].into(), [b.x, b.y].into()]);

    let other = Bounds { min: p.point(), max: p.point() };
    p.keep(Bounds { min: a, max: b }.union(other));
}

fn angles<S: Number>(p: &mut Probe) {
    let (turns, degrees, radians) =
        (p.scalar::<S>(-2, 2), p.scalar::<S>(-720, 720), p.scalar::<S>(-7, 7));
    p.keep([Angle::from_turns(turns), Angle::from_degrees(degrees), Angle::from_radians(radians)]);
    let vector = p.point::<S>() - p.point();
    p.keep(Angle::from_vector(vector));

    let (mut a, b, sectors) = (p.angle(), p.angle(), p.whole(64) as u16);
    p.keep::<[S; 3]>([a.to_turns(), a.to_degrees(), a.to_radians()]);
    p.keep((a.to_vector::<S>(), a.sector(sectors), [a + b, a - b, -a]));
    let degrees = p.whole(1_000) as i32;
    p.keep((i32::from(a.delta(b)), a.to_signed_degrees::<S>(), Angle::from_degrees_int(degrees)));
    let limit = p.angle();
    p.keep(a.toward(b, limit));
    a += b;
    a -= p.angle();
    p.keep(a);
}
