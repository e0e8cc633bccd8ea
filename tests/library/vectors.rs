//! A `Vec2`'s operators, and other crates' points.

use agb_fixnum::{Num, Vector2D, num};
use curveride::{Route, Vec2};
use embedded_graphics_core::geometry::Point;

use crate::common::{DELTA, Number, assert_near, point, polyline, vec2};

in_both_scalars!(
    vectors_scale_and_divide,
    mint_keeps_every_bit,
    pixels_are_the_nearest,
    agb_rounds_and_saturates
);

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
    assert_eq!(
        (Point::from(vector), Vector2D::from(vector)),
        (Point::new(3, -4), agb_fixnum::vec2(3, -4))
    );
    let road = polyline::<S>(&[(0, 0), (100, 0)]);
    assert_eq!(road.nearest(Point::new(30, 8)), road.nearest((30, 8)));
    assert_eq!(road.nearest(agb_fixnum::vec2(30, 8)), road.nearest((30, 8)));
}

fn agb_rounds_and_saturates<S: Number>() {
    let coarse: Vector2D<Num<i32, 8>> = agb_fixnum::vec2(num!(12.25), num!(-0.5));
    assert_near(Vec2::<S>::from(coarse), (12.25, -0.5), 0.0);
    let mut rng = fastrand::Rng::with_seed(60);
    for _ in 0..2_000 {
        let value = (rng.f64() - 0.5) * [1.0, 600.0, 60_000.0][rng.usize(..3)];
        let vector = vec2::<S>((value, -value));
        macro_rules! check {
            ($($int:ty, $bits:literal;)*) => {$(
                let (there, unit) = (Vector2D::<Num<$int, $bits>>::from(vector), 2_f64.powi($bits));
                for (part, exact) in [(there.x, point(vector).x), (there.y, point(vector).y)] {
                    let held = (exact * unit).clamp(<$int>::MIN.into(), <$int>::MAX.into());
                    assert!((f64::from(part.to_raw()) - held).abs() <= 0.5, "{exact} gives {part}");
                }
                let back = [there.x, there.y].map(|part| f64::from(part.to_raw()) / unit);
                assert_near(Vec2::<S>::from(there), (back[0], back[1]), DELTA);
            )*};
        }
        check!(i32, 8; i32, 16; i32, 24; u32, 24; i16, 4; u16, 8; i8, 0; u8, 4;);
    }
}
