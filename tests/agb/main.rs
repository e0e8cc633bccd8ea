//! `Vec2` to and from agb's points.

use agb_fixnum::{Num, Vector2D, num, vec2};
use curveride::{I16F16, Path, Route, TrackBuf, Vec2};

#[test]
fn a_whole_point_is_the_nearest_pixel() {
    assert_eq!(Vector2D::from(Vec2::new(2.5, -3.6)), vec2(3, -4));
    assert_eq!(Vector2D::from(Vec2::new(I16F16::lit("2.5"), I16F16::lit("-3.6"))), vec2(3, -4));
}

#[test]
fn a_point_stands_wherever_one_is_asked_for() {
    let mut path = Path::<I16F16, 1>::new(vec2(0, 0));
    let end: Vector2D<Num<i32, 8>> = vec2(num!(100.25), num!(0));
    path.line_to(end).unwrap();
    let road: TrackBuf<I16F16, 1> = path.bake().unwrap();
    assert_eq!(road.length(), 100.25);
    assert_eq!(road.nearest(vec2(30, 8)).distance, 30);
}

#[test]
fn any_precision_rounds_and_saturates() {
    let mut rng = fastrand::Rng::with_seed(60);
    for _ in 0..2_000 {
        let value = (rng.f64() - 0.5) * [1.0, 600.0, 60_000.0][rng.usize(..3)];
        let (fixed, float) = (I16F16::from_num(value), value as f32);
        macro_rules! check {
            ($($int:ty, $bits:literal;)*) => {$(
                check!($int, $bits, I16F16, fixed, I16F16::to_num::<f64>);
                check!($int, $bits, f32, float, f64::from);
            )*};
            ($int:ty, $bits:literal, $scalar:ty, $x:ident, $to_f64:expr) => {
                let unit = 2_f64.powi($bits);
                let there = Vector2D::<Num<$int, $bits>>::from(Vec2::new($x, -$x));
                let back = Vec2::<$scalar>::from(there);
                for (given, there, back) in [($x, there.x, back.x), (-$x, there.y, back.y)] {
                    let held = ($to_f64(given) * unit).clamp(<$int>::MIN.into(), <$int>::MAX.into());
                    let raw = f64::from(there.to_raw());
                    assert!((raw - held).abs() <= 0.5, "{given} gives {there}");
                    assert!(($to_f64(back) - raw / unit).abs() <= 1.0 / 65_536.0, "{there} gives {back}");
                }
            };
        }
        check!(i32, 8; i32, 16; i32, 24; u32, 24; i16, 4; u16, 8; i8, 0; u8, 4;);
    }
}
