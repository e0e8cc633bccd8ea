//! Scalars, vectors, angles, easings and bare curves.

use curveride::{
    Angle, CatmullRom, Checksum, CubicBezier, Curve, Easing, Hermite, QuadBezier, Rider,
};

use super::dice::{Dice, Wild, keep};

pub fn arithmetic<S: Wild>(dice: &mut Dice) {
    dice.go_wild();
    let (a, b, whole, other) =
        (dice.number::<S>(), dice.number::<S>(), dice.count() as i32, dice.count() as i32);
    let results =
        [a.saturating_add(b), a.saturating_sub(b), a.saturating_mul(b), a.saturating_div(b)];
    if a.to_f64().is_finite() && b.to_f64().is_finite() {
        assert!(results.iter().all(|result| result.to_f64().is_finite()), "{a:?} {b:?}");
    }
    assert!(
        S::from_ratio(whole, other).to_f64().is_finite() && S::from_int(whole).to_f64().is_finite()
    );

    let (p, q) = (dice.point::<S>(), dice.point::<S>());
    keep((
        p + q,
        p - q,
        -p,
        p * a,
        p.normalized(),
        p.normal(),
        p.pixel(),
        p.checksum(),
        Rider::new(p).carry(q),
    ));
    keep((p.distance(q), p.cross(q), p.lerp(q, a), p.rotate(Angle::from_degrees_int(whole))));
    assert!(p.length().to_f64().is_nan() || p.length() >= S::ZERO, "{p:?}");
    for angle in [
        Angle::from_turns(a),
        Angle::from_degrees(a),
        Angle::from_radians(a),
        Angle::from_vector(p),
    ] {
        keep((
            angle.to_turns::<S>(),
            angle.to_degrees::<S>(),
            angle.to_radians::<S>(),
            angle.to_vector::<S>(),
        ));
        assert!(angle.sector(whole as u16) < usize::from(whole as u16).max(1));
    }
    let eased = easing(dice).apply(dice.ratio::<S>()).to_f64();
    assert!((-10.0..=11.0).contains(&eased), "{eased}");
}

pub fn easing(dice: &mut Dice) -> Easing {
    let named = [
        [Easing::LINEAR, Easing::SMOOTHSTEP, Easing::LINEAR],
        [Easing::QUAD_IN, Easing::QUAD_OUT, Easing::QUAD_IN_OUT],
        [Easing::CUBIC_IN, Easing::CUBIC_OUT, Easing::CUBIC_IN_OUT],
        [Easing::QUART_IN, Easing::QUART_OUT, Easing::QUART_IN_OUT],
        [Easing::QUINT_IN, Easing::QUINT_OUT, Easing::QUINT_IN_OUT],
        [Easing::SINE_IN, Easing::SINE_OUT, Easing::SINE_IN_OUT],
        [Easing::CIRC_IN, Easing::CIRC_OUT, Easing::CIRC_IN_OUT],
        [Easing::EXPO_IN, Easing::EXPO_OUT, Easing::EXPO_IN_OUT],
        [Easing::BACK_IN, Easing::BACK_OUT, Easing::BACK_IN_OUT],
        [Easing::ELASTIC_IN, Easing::ELASTIC_OUT, Easing::ELASTIC_IN_OUT],
        [Easing::BOUNCE_IN, Easing::BOUNCE_OUT, Easing::BOUNCE_IN_OUT],
    ];
    match dice.below(4) {
        0 => Easing::cubic_bezier(dice.ratio(), dice.ratio(), dice.ratio(), dice.ratio()),
        _ => dice.pick(named.as_flattened()),
    }
}

pub fn curves<S: Wild>(dice: &mut Dice) {
    let ([a, b, c, d], t) = ([(); 4].map(|()| dice.point::<S>()), dice.ratio::<S>());
    let is_finite =
        [a, b, c, d].iter().all(|point| (point.x.to_f64() + point.y.to_f64()).is_finite());
    macro_rules! evaluate {
        ($($curve:expr),*) => {$(
            let curve = $curve;
            keep((curve.position(t), curve.velocity(t), curve.acceleration(t), curve.heading(t)));
            keep((curve.split(t), curve.bounds(), curve.points(dice.count() as usize).take(4).last()));
            if is_finite {
                assert_eq!([curve.position(S::ZERO), curve.position(S::ONE)], [curve.from, curve.to]);
            }
        )*};
    }
    evaluate!(
        QuadBezier::new(a, b, c),
        CubicBezier::new(a, b, c, d),
        Hermite::new(a, b, c, d),
        CatmullRom::new(a, b, c, d).with_tightness(dice.ratio())
    );
}
