//! Slices, constant views and placements.

use curveride::{Angle, I16F16, PlaceError, Placed, Placement, Route, Track};
use fastrand::Rng;

use crate::common::oracle::Oracle;
use crate::common::outline::{assert_outline, assert_pose, cut, points};
use crate::common::routes::{SQUARE, SWOOP, lines, posts, swoop, tracks, views};
use crate::common::{Number, TOLERANCE, assert_close, assert_near, point};

in_both_scalars!(
    a_slice_is_the_outline_between_its_bounds,
    a_slice_of_a_slice_is_one_slice,
    a_slice_of_a_curve_lies_on_it,
    bounds_are_held_to_the_ends,
    a_backward_slice_of_an_open_route_is_empty,
    repeated_points_on_a_bound_are_one_waypoint,
    a_slice_is_placed_as_any_view_is,
    a_placement_gives_its_view_back,
    a_placement_suits_another_track,
);

fn slice<S: Number>(view: Placed<S>, from: i32, to: i32) -> Placed<S> {
    view.slice(S::from_int(from), S::from_int(to))
}

fn a_slice_is_the_outline_between_its_bounds<S: Number>() {
    let (square, corners) = (lines::<S>(&SQUARE), points(&SQUARE));
    let doubled: Vec<_> = corners.iter().map(|it| (it.to_vec2() * 2.0).to_point()).collect();
    let backward: Vec<_> = corners.iter().copied().rev().collect();
    for (view, outline, scale) in [
        (square, corners, 1),
        (square.reverse(), backward, 1),
        (square.scale(S::of(2.0), (0, 0)).unwrap(), doubled, 2),
    ] {
        let two_laps = [&outline[..], &outline[1..]].concat();
        let bounds = [0, 1, 30, 50, 100, 149, 150, 199, 200].map(|it| it * scale);
        for (from, to) in bounds.into_iter().flat_map(|from| bounds.map(|to| (from, to))) {
            let (slice, end) =
                (slice(view, from, to), if from > to { to + 200 * scale } else { to });
            assert_eq!(slice.length(), S::from_int(end - from), "{from} to {to}");
            if end > from {
                let mut expected = cut(&two_laps, from.into(), end.into());
                assert_outline(slice, &expected, 0.001);
                expected.reverse();
                assert_outline(slice.reverse(), &expected, 0.001);
                assert_eq!(slice.is_closed(), end - from == 200 * scale);
            }
        }
    }
}

fn a_slice_of_a_slice_is_one_slice<S: Number>() {
    let (square, mut rng) = (lines::<S>(&SQUARE), Rng::with_seed(1));
    for view in [square, square.reverse()].repeat(300) {
        let (start, length) = (rng.i32(0..20) * 10, rng.i32(1..20) * 10);
        let from = rng.i32(0..length / 10) * 10;
        let to = rng.i32(from / 10 + 1..=length / 10) * 10;
        let twice = slice(slice(view, start, (start + length) % 200), from, to);
        assert_eq!(
            twice,
            slice(view, (start + from) % 200, (start + to) % 200),
            "{start} {length} {from} {to}"
        );
    }
}

fn a_slice_of_a_curve_lies_on_it<S: Number>() {
    let truth = Oracle::of::<S>(curveride::Spline::new(curveride::SplineKind::Centripetal, &SWOOP));
    let slice = swoop::<S>().placed().slice(S::of(40.5), S::of(240.5));
    assert_eq!((slice.length(), slice.waypoint_count()), (S::of(200.0), 4));
    for (distance, pose) in slice.poses(201).enumerate() {
        assert_near(pose.position, truth.at(40.5 + distance as f64).0, TOLERANCE);
    }
}

fn bounds_are_held_to_the_ends<S: Number>() {
    let square = lines::<S>(&SQUARE);
    assert_eq!(slice(square, -30, 70), slice(square, 0, 70));
    assert_eq!(slice(square, 170, 30_000), slice(square, 170, 200));
    let middle = slice(square, 20, 70);
    assert_eq!(slice(middle, -9, 99), middle);
    assert_pose(middle.pose(S::of(-9.0)), (20.0, 0.0), 0.0, 0.001);
    assert_pose(middle.pose(S::of(99.0)), (50.0, 20.0), 90.0, 0.001);
}

fn a_backward_slice_of_an_open_route_is_empty<S: Number>() {
    for view in [lines::<S>(&SQUARE[..4]), slice(lines(&SQUARE), 0, 150)] {
        let empty = slice(view, 70, 20);
        assert_eq!(posts(empty), [S::ZERO; 2]);
        assert_near(empty.pose(S::ONE).position, (50.0, 20.0), 0.001);
    }
}

fn repeated_points_on_a_bound_are_one_waypoint<S: Number>() {
    let view = lines::<S>(&[0, 3, 3, 5, 5, 9, 9, 12].map(|x| (x, 0)));
    assert_eq!(posts(slice(view, 3, 9)), [0, 2, 2, 6].map(S::from_int));
    assert_eq!(posts(slice(view.reverse(), 3, 9)), [0, 4, 4, 6].map(S::from_int));
}

fn a_slice_is_placed_as_any_view_is<S: Number>() {
    let corner = slice(lines::<S>(&SQUARE), 180, 20);
    assert_outline(corner.mirror_x(S::of(5.0)), &points(&[(10, 20), (10, 0), (-10, 0)]), 0.001);
    let stretched = corner.stretch((0, 0), (80, 80)).unwrap();
    assert_outline(stretched, &points(&[(0, 0), (80, 0), (80, 80)]), 0.001);
    // The whole square would be too long at this scale.
    assert_close(corner.scale(S::of(500.0), (0, 0)).unwrap().length(), 20_000.0, 0.001);
}

#[test]
fn constant_views_equal_the_others() {
    const fn by_whole_numbers(track: Track<I16F16>) -> Placed<I16F16> {
        track.placed().mirror_x_int(120).offset_int(-3, 16).mirror_y_int(-7).reverse()
    }
    let [x, y] = [120, -7].map(I16F16::from_num);
    let view = by_whole_numbers(swoop());
    assert_eq!(
        view.placement(),
        swoop().placed().mirror_x(x).offset((-3, 16)).mirror_y(y).reverse().placement()
    );
    assert_eq!(view.pose(view.length()).position, (217, -110).into());
}

fn a_placement_gives_its_view_back<S: Number>() {
    let (tracks, views) = (tracks::<S>(), views::<S>());
    for (track, views) in tracks.iter().zip(views.chunks(views.len() / tracks.len())) {
        assert_eq!(Placement::default().of(*track), Ok(track.placed()));
        for view in views {
            let thrown = view.stretch((20, 120), (200, 90)).unwrap_or(*view);
            for view in [*view, thrown, thrown.mirror_y(S::ONE).rotate(Angle::QUARTER_TURN, (3, 3))]
            {
                let json = serde_json::to_string(&view.placement()).unwrap();
                let from_bytes = Placement::from_bytes(view.placement().to_bytes()).unwrap();
                for loaded in [from_bytes, serde_json::from_str(&json).unwrap()] {
                    assert_eq!(loaded.of(*track), Ok(view));
                }
            }
        }
    }
}

fn a_placement_suits_another_track<S: Number>() {
    let (short, long) = (lines::<S>(&[(0, 0), (10, 0)]), tracks::<S>()[1]);
    let grown = short.scale(S::of(100.0), (0, 0)).unwrap().placement();
    assert_eq!(grown.of(long), Err(PlaceError::TooLong));
    let moved = short.offset((4, 5)).placement().of(long).unwrap();
    assert_eq!(
        (point(moved.pose(S::ZERO).position), moved.length()),
        ((7.0, 6.0).into(), long.length())
    );
    // This track is open and 29 long, so the slice is held to its ends.
    let held = slice(lines::<S>(&SQUARE), 180, 70).placement().of(tracks::<S>()[4]).unwrap();
    assert_eq!(held.length(), S::of(29.0));
}
