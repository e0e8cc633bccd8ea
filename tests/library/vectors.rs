//! A `Vec2`'s operators, and other crates' points.

use curveride::{Route, Vec2};
use embedded_graphics_core::geometry::Point;

use crate::common::{DELTA, Number, assert_near, polyline, vec2};

in_both_scalars!(vectors_scale_and_divide, mint_keeps_every_bit, pixels_are_the_nearest);

fn vectors_scale_and_divide<S: Number>() {
    let mut vector = vec2::<S>((6.0, -1.5));
    assert_near(vector / S::of(0.25), (24.0, -6.0), 0.0);
    assert_near(vector / -4, (-1.5, 0.375), 0.0);
    assert_eq!([vector * 3, 3 * vector, [vector; 3].into_iter().sum()], [vec2((18.0, -4.5)); 3]);
    vector *= 2;
    vector /= S::of(3.0);
    assert_near(vector, (4.0, -1.0), 0.0);

    // An integer may be more than an `I16F16` holds.
    assert_near(vec2::<S>((0.125, -DELTA)) * 65_536, (8_192.0, -1.0), 0.0);
    assert_near(vec2::<S>((30_000.0, 0.0)) / 120_000, (0.25, 0.0), 0.0);
    let most = vector / 0;
    assert!(
        most.x.f64() > 32_767.0 && most.y.f64() < -32_767.0 && Vec2::<S>::ZERO / 0 == Vec2::ZERO
    );
}

#[test]
fn a_factor_may_come_first() {
    assert_eq!(0.5 * Vec2::new(3.0, 4.0), Vec2::new(1.5, 2.0));
    assert_eq!(curveride::I16F16::lit("0.5") * Vec2::from((6, 4)), Vec2::from((3, 2)));
}

fn mint_keeps_every_bit<S: Number>() {
    let vector = vec2::<S>((0.1, -7_000.3));
    let (as_vector, as_point) = (mint::Vector2::from(vector), mint::Point2::from(vector));
    assert_eq!([(as_vector.x, as_vector.y), (as_point.x, as_point.y)], [(vector.x, vector.y); 2]);
    assert_eq!([Vec2::from(as_vector), as_point.into()], [vector; 2]);
}

fn pixels_are_the_nearest<S: Number>() {
    let vector = vec2::<S>((2.5, -3.6));
    assert_eq!(Point::from(vector), Point::new(3, -4));
    let road = polyline::<S>(&[(0, 0), (100, 0)]);
    assert_eq!(road.nearest(Point::new(30, 8)), road.nearest((30, 8)));
}
