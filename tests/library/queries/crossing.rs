//! Where a segment meets a route.

use super::{
    any_change, any_segments, any_view, anywhere, between, path_segment, true_gap, with_any_chain,
};
use crate::common::routes::SQUARE;
use crate::common::{Number, TOLERANCE, baked, point, polyline, vec2};
use curveride::{Angle, Arc, Chain, CubicBezier, Route, Side, Spline, SplineKind};
use fastrand::Rng;
use kurbo::{CubicBez, Line, ParamCurve, ParamCurveDeriv, ParamCurveNearest, Vec2};

in_both_scalars!(
    crossings_match_kurbo,
    touching_counts_as_crossing,
    nothing_slips_through_a_loop,
    slices_and_chains_match_kurbo,
    nothing_slips_through_a_joint,
    wide_lanes_are_whole_walls,
    one_side_matches_kurbo,
    a_ball_bounces_once,
    a_ball_neither_sticks_nor_escapes,
    a_body_put_at_a_hit_hits_again_only_if_it_goes_on,
    a_body_leaves_a_rail_but_never_sinks_through_it
);

/// Tries random segments within about `size` of the origin, and counts those that cross.
fn check_crossings<S: Number>(
    rng: &mut Rng,
    route: impl Route<Scalar = S>,
    curves: &[CubicBez],
    tolerance: f64,
    size: f64,
) -> u32 {
    let mut crossed = 0;
    for reach in [size / 4.0, size, 2.0 * size, 32_000.0].repeat(4) {
        let (middle, half) = (anywhere(rng, size), anywhere(rng, reach).to_vec2());
        let [from, to] = [middle - half, middle + half].map(vec2::<S>);
        let line = Line::new(point(from), point(to));
        let found = route.first_crossing(from, to);
        if let Some(found) = found {
            let position = point(found.pose.position);
            assert!(
                line.nearest(position, 1e-9).distance_sq.sqrt() <= tolerance / 4.0,
                "{found:?}"
            );
            // A crossing in a chain's gap is off the route.
            let on_route = point(route.pose(found.distance).position);
            let in_gap = if route.waypoint_count() > 2 { 0.125 } else { 0.0 };
            let short_by = true_gap(curves, position) - true_gap(curves, on_route);
            assert!(short_by <= tolerance / 4.0 + 0.001 + in_gap, "{found:?}");
            assert!(position.distance(on_route) <= 2.0 * tolerance + in_gap, "{found:?}");
            assert!(true_gap(curves, on_route) <= tolerance, "{found:?}");
            crossed += 1;
        }
        // The route surely crosses where the true shape crosses the lines a tolerance to each side.
        let (length, onward) = (2.0 * half.length(), half.normalize());
        let reached = found.map_or(length, |found| point(found.pose.position).distance(line.p0));
        for curve in curves {
            for hit in path_segment(curve).intersect_line(line) {
                let local = |t: f64| {
                    let offset = path_segment(curve).eval(t.clamp(0.0, 1.0)) - line.p0;
                    (onward.dot(offset), onward.cross(offset))
                };
                let near: Vec<_> =
                    (-8..=8).map(|step| local(hit.segment_t + f64::from(step) / 400.0)).collect();
                let is_missed =
                    near.iter().all(|(along, _)| (tolerance..reached - tolerance).contains(along))
                        && near.iter().any(|(_, across)| *across > tolerance)
                        && near.iter().any(|(_, across)| *across < -tolerance);
                assert!(!is_missed, "{line:?} gives {found:?}, not {hit:?}");
            }
        }
    }
    crossed
}

fn crossings_match_kurbo<S: Number>() {
    let (mut rng, mut crossed) = (Rng::with_seed(34), 0);
    for round in 0..1_500 {
        let size = [10.0, 120.0, 700.0][round % 3];
        let segments = any_segments::<S>(&mut rng, size);
        let track = baked(segments.clone());
        let (view, curves, tolerance) = any_view(&mut rng, &track, &segments);
        crossed += check_crossings(&mut rng, view, &curves, tolerance, size);
    }
    assert!(crossed > 5_000, "{crossed}");
}

fn touching_counts_as_crossing<S: Number>() {
    let step = polyline::<S>(&[(0, 0), (30, 0), (30, 40)]);
    let meets = |from: (i32, i32), to: (i32, i32)| {
        step.first_crossing(from, to)
            .map(|found| (found.distance.f64(), found.gap.f64(), found.side))
    };
    assert_eq!(meets((10, -5), (10, 0)), Some((10.0, 5.0, Side::Left)));
    assert_eq!(meets((10, 0), (10, -5)), Some((10.0, 0.0, Side::Right)));
    assert_eq!(meets((27, -4), (33, 4)), Some((30.0, 5.0, Side::Left)));
    assert_eq!(meets((0, 40), (50, 40)), Some((70.0, 30.0, Side::Right)));
    assert_eq!(meets((-10, 0), (50, 0)), Some((0.0, 10.0, Side::Neither)));
    assert_eq!(meets((20, 0), (-50, 0)), Some((20.0, 0.0, Side::Neither)));
    assert_eq!(meets((-10, 0), (-1, 0)), None);
    assert_eq!(meets((10, -5), (10, -1)), None);
    assert_eq!(meets((10, 0), (10, 0)), None);
}

fn nothing_slips_through_a_loop<S: Number>() {
    let mut rng = Rng::with_seed(35);
    let (circle, square) = (
        baked(Arc::<S>::circle((0, 0), S::of(50.0))),
        polyline::<S>(&[(-40, -40), (40, -40), (40, 40), (-40, 40), (-40, -40)]),
    );
    for track in [circle, square] {
        for wall in [0.0, -20.0].map(|lane| track.track().placed().lane(S::of(lane))) {
            for degrees in 0..1_440 {
                let onward = Vec2::from_angle(f64::from(degrees).to_radians() / 4.0);
                let speed = between(&mut rng, 0.5, 3.0);
                let at = |frame: i32| vec2::<S>((onward * speed * f64::from(frame)).to_point());
                let found =
                    (0..200).find_map(|frame| wall.first_crossing(at(frame), at(frame + 1)));
                assert_eq!(found.map(|found| found.side), Some(Side::Right), "{onward:?} {speed}");
            }
        }
    }
}

#[test]
fn a_ray_far_beyond_the_limits_keeps_its_direction() {
    let floor = crate::common::baked([curveride::Segment::<f32>::line((0, 100), (200, 100))]);
    let hit = floor.first_crossing((0.0, 0.0), (50_000.0, 100_000.0)).unwrap();
    assert_eq!(hit.pose.position.pixel(), (50, 100));
    assert_eq!(floor.first_crossing((50.0, f32::NAN), (50.0, 200.0)), None);
}

fn slices_and_chains_match_kurbo<S: Number>() {
    let (mut rng, mut crossed) = (Rng::with_seed(40), 0);
    for _ in 0..600 {
        with_any_chain::<S>(&mut rng, |rng, chain, curves, tolerance| {
            crossed += check_crossings(rng, chain, curves, tolerance, 120.0);
        });
    }
    assert!(crossed > 1_000, "{crossed}");
}

/// A ring cut in two, one half of which crosses the track's seam, with the other moved so as to leave a gap or an overlap.
fn nothing_slips_through_a_joint<S: Number>() {
    let (mut rng, circle) = (Rng::with_seed(41), baked(Arc::<S>::circle((0, 0), S::of(50.0))));
    for round in 0..300 {
        let ring = circle.track().placed().lane(S::of([0.0, 7.0][round % 2]));
        let [a, b, c] = [100.0, 200.0, 60.0].map(|it| S::of(it + rng.f64()));
        let moved = ring.slice(b, c).offset(vec2::<S>(anywhere(&mut rng, 0.15)));
        let parts = [ring.slice(a, b), ring.slice(b, b), moved];
        let chain = Chain::new(&parts).unwrap();
        for target in [b, S::ZERO].map(|distance| point(ring.pose(distance).position)).repeat(20) {
            let aim = target + anywhere(&mut rng, 0.15).to_vec2();
            let [inside, outside] =
                [0.9, 1.1].map(|share| vec2::<S>((aim.to_vec2() * share).to_point()));
            assert!(chain.first_crossing(inside, outside).is_some(), "round {round}");
            assert!(
                chain.first_crossing_from(Side::Right, inside, outside).is_some(),
                "round {round}"
            );
            assert!(
                chain.first_crossing_from(Side::Left, outside, inside).is_some(),
                "round {round}"
            );
            assert_eq!(
                chain.first_crossing_from(Side::Left, inside, outside),
                None,
                "round {round}"
            );
        }
    }
}

/// Between two poses of a lane, on opposite sides of a long segment, the lane must cross it.
fn wide_lanes_are_whole_walls<S: Number>() {
    let mut rng = Rng::with_seed(42);
    for round in 0..300 {
        let track = baked(any_segments::<S>(&mut rng, 120.0));
        let offset = between(&mut rng, -1.0, 1.0) * [12.0, 100.0, 1_000.0][round % 3];
        let lane = any_change(&mut rng, track.track().placed()).0.lane(S::of(offset));
        let points: Vec<_> = lane.poses(1_000).map(|pose| point(pose.position)).collect();
        let bound = TOLERANCE + offset.abs() / 2_048.0;
        for _ in 0..20 {
            let (middle, onward) = (points[rng.usize(..1_000)], Vec2::from_angle(rng.f64() * 7.0));
            let [from, to] =
                [-4_000.0, 4_000.0].map(|far| middle + onward * far + onward.turn_90());
            let across = points.iter().map(|it| onward.cross(*it - from));
            let must_cross =
                across.clone().any(|it| it > bound) && across.clone().any(|it| it < -bound);
            let found = lane.first_crossing(vec2::<S>(from), vec2::<S>(to));
            assert!(found.is_some() || !must_cross, "round {round}");
            let side = found.map_or(Side::Left, |it| it.side);
            let exact = lane.first_crossing_from(side, vec2::<S>(from), vec2::<S>(to));
            let miss = exact.map_or(0.0, |it| onward.cross(point(it.pose.position) - from).abs());
            assert!(miss <= bound - 0.75 * TOLERANCE, "round {round}: {offset} {miss}");
        }
    }
}

fn one_side_matches_kurbo<S: Number>() {
    let (mut rng, mut crossed) = (Rng::with_seed(43), 0);
    for _ in 0..3_000 {
        let curve = CubicBez::new(
            anywhere(&mut rng, 99.0),
            anywhere(&mut rng, 99.0),
            anywhere(&mut rng, 99.0),
            anywhere(&mut rng, 99.0),
        );
        let [a, b, c, d] = [curve.p0, curve.p1, curve.p2, curve.p3].map(vec2::<S>);
        let track = baked([CubicBezier::new(a, b, c, d).into()]);
        let onward = Vec2::from_angle(rng.f64() * 7.0);
        let middle = anywhere(&mut rng, 30.0);
        let line = Line::new(middle - onward * 200.0, middle + onward * 200.0);
        // Where the curve ends on the line or runs along it, the tolerance decides whether they cross.
        let turned = kurbo::Affine::rotate(-onward.atan2())
            * kurbo::Affine::translate(-middle.to_vec2())
            * curve;
        let turns = kurbo::ParamCurveExtrema::extrema(&turned);
        if turns.into_iter().chain([0.0, 1.0]).any(|t| turned.eval(t).y.abs() < 2.0) {
            continue;
        }
        for (side, opposite, sign) in
            [(Side::Right, Side::Left, 1.0), (Side::Left, Side::Right, -1.0)]
        {
            let hits = path_segment(&curve).intersect_line(line).into_iter();
            let hits = hits.filter(|hit| sign * turned.deriv().eval(hit.segment_t).y > 0.0);
            let expected = hits.map(|hit| hit.line_t * 400.0).reduce(f64::min);
            let (from, to) = (vec2::<S>(line.p0), vec2::<S>(line.p1));
            let backward = track.track().placed().reverse().first_crossing_from(opposite, from, to);
            for (found, side) in
                [(track.first_crossing_from(side, from, to), side), (backward, opposite)]
            {
                assert_eq!(found.map(|it| it.side), expected.map(|_| side));
                let miss = found.zip(expected).map_or(0.0, |(it, gap)| (it.gap.f64() - gap).abs());
                assert!(miss < 1.5, "{found:?}, not {expected:?}");
            }
            crossed += u32::from(expected.is_some());
        }
    }
    assert!(crossed > 1_000, "{crossed}");
}

fn a_body_leaves_a_rail_but_never_sinks_through_it<S: Number>() {
    let mut rng = Rng::with_seed(44);
    let hill =
        baked([CubicBezier::<S>::new((300, 900), (400, 700), (500, 1_000), (700, 800)).into()]);
    let slope = polyline::<S>(&[(300, 900), (700, 777)]);
    for rail in [&hill, &slope].repeat(1_000) {
        let pose = rail.pose(S::of(between(&mut rng, 1.0, 400.0)));
        let angle = pose.heading.to_radians::<f32>() + between(&mut rng, 0.1, 3.0) as f32;
        let down = vec2::<S>((Vec2::from_angle(angle.into()) * 2.0).to_point());
        let hit = |by| rail.first_crossing_from(Side::Left, pose.position, pose.position + by);
        assert_eq!(hit(-down), None);
        assert!(hit(down).is_some_and(|it| it.gap.f64() < TOLERANCE), "{pose:?} {down:?}");
    }

    // A valley, a peak, and the top of a ramp.
    let ground = polyline::<S>(&[(0, 0), (10, 40), (20, 0), (60, 10), (100, 0)]);
    for (from, to, is_hit) in [
        ((10, 40), (10, 38), false),
        ((10, 40), (12, 42), true),
        ((10, 40), (12, 40), true),
        ((20, 0), (22, 0), false),
        ((20, 0), (21, -2), false),
        ((20, 0), (20, 2), true),
        ((100, 0), (104, 0), false),
        ((100, 0), (100, 4), true),
        ((100, -2), (100, 4), true),
    ] {
        assert_eq!(
            ground.first_crossing_from(Side::Left, from, to).is_some(),
            is_hit,
            "{from:?} {to:?}"
        );
        let backward = ground.track().placed().reverse();
        assert_eq!(
            backward.first_crossing_from(Side::Right, from, to).is_some(),
            is_hit,
            "{from:?} {to:?}"
        );
    }
}

/// Plays the docs' bounce, and gives the ball's position and the side that it hit on each frame.
fn bounce<S: Number>(
    wall: impl Route<Scalar = S>,
    mut position: curveride::Vec2<S>,
    mut heading: Angle,
    speed: f64,
) -> impl Iterator<Item = (kurbo::Point, Option<Side>)> {
    std::iter::repeat_with(move || {
        let next = position + heading.to_vector() * S::of(speed);
        let hit = wall.first_crossing(position, next);
        position = hit.map_or(next, |hit| hit.pose.position);
        heading = hit.map_or(heading, |hit| hit.pose.heading + hit.pose.heading - heading);
        (point(position), hit.map(|hit| hit.side))
    })
}

fn a_ball_bounces_once<S: Number>() {
    let ring = baked(Arc::<S>::circle((0, 0), S::of(60.0)));
    let frames: Vec<_> =
        bounce(&*ring, (0, 50).into(), Angle::QUARTER_TURN, 3.0).take(20).collect();
    assert_eq!(frames.iter().filter(|frame| frame.1.is_some()).count(), 1);
    assert!(frames[19].0.distance((0.0, 12.0).into()) < 0.5, "{frames:?}");

    // Straight into a corner, and along the line of an edge that ends in one.
    let ell = [(0, 0), (50, 0), (50, 20), (20, 20), (20, 50), (0, 50), (0, 0)];
    for (corners, from, degrees) in
        [(&SQUARE[..], (40, 40), 45), (&ell, (10, 20), 0), (&ell, (20, 10), 90)]
    {
        let (wall, heading) = (polyline::<S>(corners), Angle::from_degrees_int(degrees));
        let hits: Vec<_> =
            bounce(&*wall, from.into(), heading, 1.0).take(25).filter_map(|it| it.1).collect();
        assert!((1..=2).contains(&hits.len()), "{from:?}: {hits:?}");
    }
}

fn a_ball_neither_sticks_nor_escapes<S: Number>() {
    let mut rng = Rng::with_seed(48);
    let posts = [(-60, -10), (0, -50), (70, -30), (25, 5), (50, 60), (-30, 40)];
    let walls = [
        baked(Arc::<S>::circle((0, 0), S::of(60.0))),
        baked(Spline::new(SplineKind::Centripetal, &posts).closed()),
        baked(Spline::new(SplineKind::Polyline, &posts).closed()),
        polyline(&[(-90, 0), (30, -15), (30, 15), (-90, 0)]),
    ];
    for (round, wall) in walls.iter().cycle().take(160).enumerate() {
        let (view, affine, _) = any_change(&mut rng, wall.track().placed());
        let far = Vec2::new(f64::from(rng.u8(..2)) * 20_000.0, 0.0);
        let (view, start) =
            (view.offset(vec2::<S>(far.to_point())), affine * kurbo::Point::ZERO + far);
        let inside = view.nearest(vec2::<S>(start)).side;
        let (heading, speed) = (Angle::from_bits(rng.u16(..)), between(&mut rng, 0.5, 6.0));
        let frames: Vec<_> = bounce(view, vec2(start), heading, speed).take(1_500).collect();
        assert!(frames.iter().filter_map(|it| it.1).all(|side| side == inside), "round {round}");
        let is_stuck =
            |run: &[(kurbo::Point, _)]| run.iter().all(|it| it.0.distance(run[0].0) < 0.1);
        assert!(!frames.windows(20).any(is_stuck), "round {round}");
        assert_eq!(view.nearest(vec2::<S>(frames[1_499].0)).side, inside, "round {round}");
    }
}

fn a_body_put_at_a_hit_hits_again_only_if_it_goes_on<S: Number>() {
    let mut rng = Rng::with_seed(49);
    let hill =
        baked([CubicBezier::<S>::new((300, 900), (400, 700), (500, 1_000), (700, 800)).into()]);
    let slope = polyline::<S>(&[(300, 900), (700, 777)]);
    for wall in [&hill, &slope].repeat(2_000) {
        let pose = wall.pose(S::of(between(&mut rng, 9.0, 400.0)));
        let sign = [1.0, -1.0][rng.usize(..2)];
        let mut inward = |length: f64| {
            let angle =
                f64::from(pose.heading.to_radians::<f32>()) + sign * between(&mut rng, 0.1, 3.0);
            vec2::<S>((Vec2::from_angle(angle) * length).to_point())
        };
        let (arrival, onward, back) = (inward(1.0), inward(2.0), -inward(2.0));
        let hit = wall.first_crossing(pose.position - arrival, pose.position + arrival).unwrap();
        let again = |by| wall.first_crossing(hit.pose.position, hit.pose.position + by);
        assert_eq!(again(onward).map(|it| it.side), Some(hit.side), "{hit:?}");
        assert_eq!(again(back), None, "{hit:?}");
    }
}
