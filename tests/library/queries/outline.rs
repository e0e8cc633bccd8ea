//! A route as lines, and as pixels.

use curveride::{Arc, Route, Spline, SplineKind};
use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::{DrawTarget, OriginDimensions, Pixel, Size};
use fastrand::Rng;
use kurbo::{Line, ParamCurveNearest, Point};

use super::{any_change, any_segments, anywhere, true_gap, with_any_chain};
use crate::common::routes::{SQUARE, ZIGZAG, lines};
use crate::common::{Number, TOLERANCE, baked, point, polyline, vec2};

in_both_scalars!(
    an_outline_keeps_within_its_tolerance,
    an_outline_has_every_corner_and_no_more,
    a_line_has_the_nearest_pixel_in_each_column,
    pixels_make_a_clean_line,
    corners_keep_their_pixels,
);

#[track_caller]
fn check_outline<S: Number>(route: impl Route<Scalar = S>, tolerance: f64) -> Vec<Point> {
    let points: Vec<_> = route.outline(S::of(tolerance)).map(point).collect();
    let mut chord = 0;
    // Each pose is near a chord that is no earlier than the last one's.
    for pose in route.poses(400) {
        let gap = |ends: &[Point]| {
            Line::new(ends[0], ends[1]).nearest(point(pose.position), 1e-9).distance_sq.sqrt()
        };
        chord += points[chord..]
            .windows(2)
            .position(|ends| gap(ends) <= tolerance)
            .expect("a pose is off the outline");
    }
    points
}

fn an_outline_keeps_within_its_tolerance<S: Number>() {
    let mut rng = Rng::with_seed(51);
    for tolerance in [1.0 / 16.0, 0.25, 2.0].repeat(60) {
        with_any_chain::<S>(&mut rng, |_, chain, curves, track_tolerance| {
            assert!(
                check_outline(chain, tolerance)
                    .iter()
                    .all(|it| true_gap(curves, *it) <= track_tolerance)
            );
        });
        let track = baked(any_segments::<S>(&mut rng, 120.0));
        let offset = S::of(rng.f64() * 60.0 - 30.0);
        check_outline(any_change(&mut rng, track.track().placed()).0.lane(offset), tolerance);
    }
    // A chord of a circle strays by the radius times `1 - cos` of half its angle, so 32 is the least that will do.
    let count = check_outline(&*baked(Arc::<S>::circle((0, 0), S::of(50.0))), 0.25).len();
    assert!((33..=49).contains(&count), "{count}");
}

fn an_outline_has_every_corner_and_no_more<S: Number>() {
    let pixels = |route: curveride::Placed<S>| {
        route.outline(S::ONE).map(|it| it.pixel()).collect::<Vec<_>>()
    };
    assert_eq!(pixels(lines(&ZIGZAG)), ZIGZAG);
    assert_eq!(pixels(lines(&[(5, 5)])), [(5, 5)]);
    let over_seam = lines::<S>(&SQUARE).slice(S::of(140.0), S::of(10.0));
    assert_eq!(pixels(over_seam), [(10, 50), (0, 50), (0, 0), (10, 0)]);
    assert_eq!(pixels(over_seam.reverse()), [(10, 0), (0, 0), (0, 50), (10, 50)]);
    assert_eq!(
        pixels(lines(&SQUARE[..3]).lane(S::of(-5.0))),
        [(0, -5), (50, -5), (55, 0), (55, 50)]
    );
}

fn a_line_has_the_nearest_pixel_in_each_column<S: Number>() {
    for (width, height) in
        (1..40).step_by(2).flat_map(|width| (-width..=width).map(move |it| (width, it)))
    {
        let expected =
            (0..=width).map(|x| (x, (f64::from(x * height) / f64::from(width)).round() as i32));
        assert!(
            polyline::<S>(&[(0, 0), (width, height)]).pixels().eq(expected.clone()),
            "{width} {height}"
        );
        let steep = polyline::<S>(&[(height, width), (0, 0)]);
        assert!(steep.pixels().eq(expected.rev().map(|(x, y)| (y, x))), "{width} {height}");
    }
}

fn pixels_make_a_clean_line<S: Number>() {
    let mut rng = Rng::with_seed(52);
    let apart = |a: (i32, i32), b: (i32, i32)| (a.0 - b.0).abs().max((a.1 - b.1).abs());
    for round in 0..300 {
        let is_ring = round % 2 == 0;
        let ring = Arc::circle(vec2::<S>(anywhere(&mut rng, 9.0)), S::of(3.0 + 60.0 * rng.f64()));
        let track = baked(if is_ring { ring.collect() } else { any_segments::<S>(&mut rng, 60.0) });
        let view = track.track().placed().rotate(curveride::Angle::from_bits(rng.u16(..)), (0, 0));
        let mut pixels: Vec<_> = view.pixels().collect();
        assert!(
            pixels.iter().all(|&it| view.nearest(it).gap.f64() <= 0.5_f64.sqrt() + TOLERANCE),
            "round {round}"
        );
        // At the tip of a tight turn, the nearest pixel may be the one that an L gave up.
        let is_drawn = |at: Point| {
            pixels.iter().any(|&(x, y)| at.distance(Point::new(x.into(), y.into())) < 1.75)
        };
        assert!(view.poses(200).all(|pose| is_drawn(point(pose.position))), "round {round}");
        if view.is_closed() {
            pixels.extend_from_within(..2);
        }
        assert!(pixels.windows(2).all(|run| apart(run[0], run[1]) == 1), "round {round}");
        let ells = pixels
            .windows(3)
            .filter(|run| (run[0].0 - run[2].0).abs() == 1 && (run[0].1 - run[2].1).abs() == 1)
            .count();
        assert!(ells <= if is_ring { 0 } else { view.waypoint_count() }, "round {round}: {ells}");
    }
}

fn corners_keep_their_pixels<S: Number>() {
    struct Screen([[bool; 4]; 3]);
    impl OriginDimensions for Screen {
        fn size(&self) -> Size {
            Size::new(4, 3)
        }
    }
    impl DrawTarget for Screen {
        type Color = BinaryColor;
        type Error = ();
        /// A pixel that is drawn twice goes off again.
        fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
            &mut self,
            pixels: I,
        ) -> Result<(), ()> {
            pixels
                .into_iter()
                .for_each(|Pixel(at, color)| self.0[at.y as usize][at.x as usize] ^= color.is_on());
            Ok(())
        }
    }
    let frame =
        baked::<S>(Spline::new(SplineKind::Polyline, &[(0, 0), (3, 0), (3, 2), (0, 2)]).closed());
    let mut screen = Screen([[false; 4]; 3]);
    frame.draw(BinaryColor::On, &mut screen).unwrap();
    assert_eq!(screen.0, [[true; 4], [true, false, false, true], [true; 4]]);
    assert!(polyline::<S>(&[(5, 5)]).pixels().eq([(5, 5)]));
}
