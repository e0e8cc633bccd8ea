//! Flights end where they first meet the ground.

use curveride::Segment;
use curveride::terrain::{GroundRider, through};
use fastrand::Rng;
use kurbo::{Line, PathSeg, Point, Vec2};

use crate::common::oracle::kurbo_cubic;
use crate::common::{Number, assert_close, assert_near, point, vec2};
use crate::heights::broken;
use crate::riding::range;
use crate::shapes::*;

crate::in_both_scalars!(
    a_move_stops_at_its_first_crossing,
    nothing_tunnels_through_a_spike,
    walls_and_chasms,
    a_body_leaves_a_crest_but_not_a_dip,
    a_cliff_has_a_top_and_a_foot,
    a_body_may_skim_the_surface_that_it_starts_on,
    an_upright_line_is_a_wall_with_nothing_behind_it,
    upright_curves_beside_cliffs,
    a_long_ray_keeps_its_direction,
);

fn a_move_stops_at_its_first_crossing<S: Number>() {
    let (mut rng, mut landings) = (Rng::with_seed(1), 0);
    for round in 0..300 {
        let mut hills = range::<S>(&mut rng);
        for _ in 0..round % 3 {
            hills.push(awkward(&mut rng, point(hills.ground().end().unwrap()), 200.0)).unwrap();
        }
        let curves: Vec<_> = hills.ground().pieces().map(|piece| kurbo_cubic(&piece)).collect();
        let (left, right) = (curves[0].p0.x + 1.0, curves[curves.len() - 1].p3.x - 1.0);
        for _ in 0..60 {
            let (x, reach) = (between(&mut rng, left, right), [3.0, 40.0, 900.0][rng.usize(..3)]);
            let from = vec2::<S>((x, height(&curves, x).unwrap() - between(&mut rng, 0.2, 30.0)));
            let x = (x + between(&mut rng, -reach, reach)).clamp(left, right);
            let to = vec2::<S>((x, from.y.f64() + between(&mut rng, -20.0, 40.0)));
            let line = Line::new(point(from), point(to));
            // The move, lowered or raised by the ground's tolerance, brackets the answer.
            let crossing = |offset: f64| {
                let moved = line + Vec2::new(0.0, offset);
                let hits =
                    curves.iter().flat_map(|&curve| PathSeg::Cubic(curve).intersect_line(moved));
                hits.map(|hit| hit.line_t).fold(f64::INFINITY, f64::min)
            };
            let (earliest, latest) = (crossing(0.125), crossing(-0.125));
            let Some(landing) = hills.ground().land(from, to) else {
                assert!(latest.is_infinite(), "{line:?} went through {curves:?}");
                continue;
            };
            let (fraction, surface) = (landing.fraction.f64(), landing.surface.unwrap());
            assert!((earliest - 1e-3..=latest + 1e-3).contains(&fraction), "{line:?} {curves:?}");
            assert_near(landing.position, line.p0.lerp(line.p1, fraction), 0.25);
            assert_eq!(surface.position, landing.position);
            let stands = landing.rider.unwrap().surface(hills.ground()).unwrap();
            assert_near(stands.position, point(landing.position), 0.25);
            landings += 1;
        }
    }
    assert!(landings > 5_000, "{landings}");
}

fn nothing_tunnels_through_a_spike<S: Number>() {
    let spike = hills::<S>(through(&[(-32_000, 0), (0, 0), (1, -100), (2, 0), (32_000, 0)]));
    let cusp = hills([cubic::<S>([(-49, 0), (51, -132), (-49, -132), (51, 0)])]);
    for ground in [spike.ground(), cusp.ground()] {
        for side in [-1, 1] {
            let landing = ground.land((32_767 * side, -98), (-32_767 * side, -98)).unwrap();
            assert_near(landing.position, (1.0, -98.0), 0.2);
            assert_eq!(ground.land((32_767 * side, -101), (-32_767 * side, -101)), None);
        }
    }
    let fall = spike.ground().land((500, -32_767), (500, 32_767)).unwrap();
    assert_eq!((point(fall.position), fall.fraction.f64()), (Point::new(500.0, 0.0), 0.5));
}

fn walls_and_chasms<S: Number>() {
    let hills = broken::<S>();
    let ground = hills.ground();
    assert_eq!(ground.land((120, 0), (130, 9_000)), None);
    for (from, to, wall) in [
        ((110, 60), (190, 100), (150.0, 80.0)),
        ((140, 60), (60, 100), (100.0, 80.0)),
        ((190, 30), (230, 30), (200.0, 30.0)),
        ((260, 20), (220, 20), (250.0, 20.0)),
        ((-10, 70), (10, 70), (0.0, 70.0)),
    ] {
        let landing = ground.land(from, to).unwrap();
        assert_eq!((landing.surface, landing.rider), (None, None));
        assert_near(landing.position, wall, 0.005);
        assert_close(
            landing.fraction,
            (wall.0 - f64::from(from.0)) / f64::from(to.0 - from.0),
            1e-4,
        );
        assert_eq!(
            ground.land(landing.position, vec2::<S>(point(landing.position) + (0.0, 5.0))),
            None
        );
    }
    assert_eq!(ground.land((100, 50), (120, 55)), None, "off the edge");
    assert_eq!(ground.land((200, 10), (190, 12)), None, "off the cliff");
    assert_near(ground.land((90, 30), (190, 40 + 16)).unwrap().position, (150.0, 45.6), 0.01);
    let buried = ground.land((20, 70), (30, 80)).unwrap();
    assert_near(buried.position, (20.0, 50.0), 0.001);
    assert_close(buried.fraction, 0.0, 1e-4);
}

fn a_body_leaves_a_crest_but_not_a_dip<S: Number>() {
    let hills = hills::<S>(through(&[(0, 60), (100, 0), (200, 60), (300, 0)]));
    let ground = hills.ground();
    for (xs, leaves) in [(70..125, true), (175..225, false)] {
        for x in xs {
            let surface =
                GroundRider::new(ground, S::from_int(x)).unwrap().surface(ground).unwrap();
            for speed in [-4.0, 4.0] {
                let to = point(surface.position) + point(surface.tangent).to_vec2() * speed;
                assert_eq!(ground.land(surface.position, vec2::<S>(to)).is_none(), leaves, "{x}");
            }
        }
    }
}

fn a_cliff_has_a_top_and_a_foot<S: Number>() {
    for (left, right, has_wall) in
        [(100, 20, false), (20, 100, false), (100, 20, true), (20, 100, true)]
    {
        let wall = has_wall.then(|| Segment::line((50, left), (50, right)));
        let first = [Segment::line((0, left), (50, left))].into_iter();
        let hills = hills::<S>(first.chain(wall).chain([Segment::line((50, right), (99, right))]));
        let ground = hills.ground();
        let side_of = |height: i32| if height == left { 48 } else { 52 };
        for (from, to, stop) in [
            ((50, 100), (50, 97), None),
            ((50, 60), (50, 10), None),
            ((50, 100), (50, 101), Some(100.0)),
            ((50, 60), (50, 120), Some(100.0)),
            ((50, 18), (50, 22), Some(20.0)),
            ((side_of(100), 98), (50, 100), Some(100.0)),
            ((side_of(20), 18), (50, 20), Some(20.0)),
        ] {
            let landing = ground.land(from, to);
            assert_eq!(landing.map(|it| it.position.y.f64()), stop, "{left} {from:?} {to:?}");
            if let Some(landing) = landing {
                let stands = landing.rider.unwrap().surface(ground).unwrap();
                assert_near(stands.position, point(landing.position), 0.01);
            }
        }
    }
}

fn a_body_may_skim_the_surface_that_it_starts_on<S: Number>() {
    let slope = hills::<S>([Segment::line((0, 0), (100, 37))]);
    let ground = slope.ground();
    for x in 10..90 {
        let surface = ground.at(S::from_int(x)).unwrap();
        let to = surface.position + surface.tangent * S::from_int(3);
        assert_eq!(ground.land(surface.position, to), None, "{x}");
        assert!(ground.land(surface.position, to + vec2::<S>((0.0, 0.05))).is_some(), "{x}");
    }
}

fn an_upright_line_is_a_wall_with_nothing_behind_it<S: Number>() {
    let pen = hills::<S>(through(&[
        (0, 40),
        (0, 100),
        (50, 100),
        (50, 40),
        (50, 100),
        (99, 100),
        (99, 40),
    ]));
    let ground = pen.ground();
    for (wall, from, to) in [(0.0, 10, -10), (50.0, 40, 60), (50.0, 60, 40), (99.0, 90, 110)] {
        let landing = ground.land((from, 70), (to, 70)).unwrap();
        assert_near(landing.position, (wall, 70.0), 0.005);
        assert_eq!((landing.surface, ground.land((from, 39), (to, 39))), (None, None));
    }
    let ledge = hills::<S>(through(&[(0, 80), (0, 0), (50, 0)]));
    assert_eq!(ledge.ground().land((0, 40), (0, 45)), None, "down its face");
}

fn upright_curves_beside_cliffs<S: Number>() {
    let pipe = hills::<S>([
        Segment::line((0, 0), (50, 0)),
        cubic([(50, 50), (50, 150), (55, 200), (100, 200)]),
    ]);
    assert_eq!(pipe.ground().land(vec2::<S>((50.0, 50.2)), (52, 47)), None);

    let slot =
        hills::<S>([cubic([(0, 0), (0, -12), (8, -7), (8, 52)]), Segment::line((8, 0), (50, 0))]);
    let wall = slot.ground().land((8, 52), (10, 52)).unwrap();
    assert_near(slot.ground().land(wall.position, (8, 53)).unwrap().position, (8.0, 52.0), 0.0);
}

fn a_long_ray_keeps_its_direction<S: Number>() {
    let floor = hills::<S>([Segment::line((0, 100), (200, 100))]);
    let far = S::from_int(100_000);
    let landing = floor.ground().land((0, 0), (far.saturating_mul(S::of(0.5)), far)).unwrap();
    assert_near(landing.position, (50.0, 100.0), 0.01);
    assert_close(landing.fraction, 100.0 / far.f64(), 2e-5);
}
