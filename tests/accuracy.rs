//! Every bound that a track promises, against kurbo, on seeded curves.
//!
//! `cargo test --release --test accuracy -- --ignored --nocapture` runs 100,000 of them and prints the worst errors.

mod common;

use common::oracle::Oracle;
use common::{DELTA, Number, TOLERANCE, baked_with, degrees_off, point, vec2};
use curveride::{BakeOptions, CatmullRom, CubicBezier, Route, Segment};
use fastrand::Rng;
use kurbo::{Affine, Point};

in_both_scalars!(
    single_curves_hold_every_bound,
    the_fewest_pieces_hold_every_bound,
    other_sizes_and_tolerances_hold_every_bound,
    errors_do_not_add_up_over_64_segments,
    hairpins_do_not_add_up_over_64_segments,
    curves_take_few_pieces,
);

/// The worst errors seen, each as a share of its bound.
#[derive(Debug, Default)]
struct Worst {
    position: f64,
    length: f64,
    stride: f64,
    heading: f64,
}

fn on_screen(rng: &mut Rng) -> Point {
    Point::new(rng.f64() * 240.0, rng.f64() * 160.0)
}

/// Curves of each awkward kind in turn.
fn curve(index: usize, rng: &mut Rng) -> [Point; 4] {
    let [a, b, c, d] = [(); 4].map(|()| on_screen(rng));
    let nudge = (on_screen(rng) - on_screen(rng)) * 0.1_f64.powf(1.0 + 4.0 * rng.f64());
    let cusped =
        |t: f64| c - ((b - a) * (1.0 - t).powi(2) + (c - b) * 2.0 * t * (1.0 - t)) / (t * t);
    let (t, [u, v]) = (0.5 + 0.45 * rng.f64(), [(); 2].map(|()| rng.f64() * 3.0 - 1.0));
    match index % 10 {
        0 => [a, b, c, cusped(t)],
        1 => [cusped(t) + nudge, c, b, a],
        2 => [a, a.lerp(d, u), a.lerp(d, v), d],
        3 => [a, a.lerp(d, u) + nudge, a.lerp(d, v), d],
        4 => [[a, a, c, d], [a, b, d, d], [a, b, b, d], [a, b, c, a]][rng.usize(..4)],
        5 => [[a, a + nudge, c, d], [a, b, d + nudge, d]][rng.usize(..2)],
        _ => [a, b, c, d],
    }
}

fn segment<S: Number>(points: [Point; 4]) -> Segment<S> {
    let [a, b, c, d] = points.map(|point| vec2::<S>(point));
    CubicBezier::new(a, b, c, d).into()
}

/// Checks one track, whose position may be off by `slack` times the tolerance.
fn check<S: Number>(
    segments: &[Segment<S>],
    tolerance: f64,
    fewest: bool,
    slack: f64,
    worst: &mut Worst,
) {
    let buffer = baked_with(
        segments.iter().copied(),
        BakeOptions::new().tolerance(S::of(tolerance)).fewest_pieces(fewest),
    );
    let (track, oracle) = (buffer.track(), Oracle::of(segments.iter().copied()));
    // The longest piece is 1,024 tolerances. A search that gets stuck on specks takes many times as many.
    let most_pieces =
        40.0 * segments.len() as f64 + oracle.length() / (300.0 * tolerance).min(40.0);
    assert!(
        track.piece_count() as f64 <= most_pieces,
        "{track:?} at a tolerance of {tolerance}: {segments:?}"
    );
    let record = |worst: &mut f64, share: f64, what: &str, distance: f64| {
        assert!(
            share <= 1.0,
            "{what} at {distance} is {share} times its bound, at a tolerance of {tolerance}: {segments:?}"
        );
        *worst = worst.max(share);
    };

    let length = track.length().f64();
    let length_bound = 1e-4 * oracle.length() + tolerance / 8.0 * segments.len() as f64;
    record(&mut worst.length, (length - oracle.length()).abs() / length_bound, "length", length);
    assert_eq!(track.pose(S::ZERO).position, segments[0].start());
    for (index, segment) in segments.iter().enumerate() {
        assert_eq!(track.pose(track.waypoint(index + 1).unwrap()).position, segment.end());
    }

    let reach = 8.0 * tolerance;
    let tight = oracle.tight_turns(reach);
    let is_exempt = |from: f64, to: f64| {
        tight
            .get(tight.partition_point(|&at| at < from - reach))
            .is_some_and(|&at| at <= to + reach)
    };
    let spacing = (1.9 * tolerance).max(length / 20_000.0);
    let mut trail = Vec::new();
    for index in 0..(length / spacing) as usize {
        let distance = (index as f64 * spacing / DELTA).round() * DELTA;
        let (distance, pose) = (S::of(distance).f64(), track.pose(S::of(distance)));
        let (position, (truth, velocity)) = (point(pose.position), oracle.at(distance));
        record(
            &mut worst.position,
            position.distance(truth) / (slack * tolerance),
            "position",
            distance,
        );
        if !is_exempt(distance, distance) && velocity.length() > 0.0 {
            record(
                &mut worst.heading,
                degrees_off(pose.heading, velocity.atan2().to_degrees()) / 1.5,
                "heading",
                distance,
            );
        }
        trail.push((distance, position, truth));
        // Frames of about 1/4, 1 and 4 px at the default tolerance.
        for back in [1, 4, 16] {
            let Some(&(from, earlier, earlier_truth)) =
                index.checked_sub(back).map(|index| &trail[index])
            else {
                continue;
            };
            if !is_exempt(from, distance) {
                let chord = truth.distance(earlier_truth);
                let bound = 0.01 * chord + (tolerance / 16.0).max(1.0 / 128.0);
                record(
                    &mut worst.stride,
                    (position.distance(earlier) - chord).abs() / bound,
                    "a frame's move",
                    distance,
                );
            }
        }
    }
}

fn sweep<S: Number>(count: usize, seed: u64, fewest: bool) {
    let (mut rng, mut worst) = (Rng::with_seed(seed), Worst::default());
    for index in 0..count {
        check(&[segment::<S>(curve(index, &mut rng))], TOLERANCE, fewest, 1.0, &mut worst);
    }
    println!("{count} curves, fewest pieces {fewest}: {worst:.3?}");
}

fn sweep_sizes<S: Number>(count: usize) {
    let mut rng = Rng::with_seed(3);
    for (size, tolerance) in [
        (0.01, 1.0 / 1024.0),
        (0.02, TOLERANCE),
        (0.1, TOLERANCE),
        (1.0, 1.0 / 1024.0),
        (1.0, 1.0),
        (20.0, TOLERANCE),
    ] {
        let mut worst = Worst::default();
        for index in 0..count {
            let points = curve(index, &mut rng).map(|point| Affine::scale(size) * point);
            // Longer tracks are refused at this tolerance.
            if Oracle::of([segment::<S>(points)]).length() < tolerance * 1e6 {
                check(&[segment::<S>(points)], tolerance, false, 1.0, &mut worst);
            }
        }
        println!("{count} curves at {size} times the size, tolerance {tolerance}: {worst:.3?}");
    }
}

/// There and back, so that the same errors come every time.
fn laps<S: Number>([a, b, c, d]: [Point; 4]) -> Vec<Segment<S>> {
    [segment([a, b, c, d]), segment([d, c, b, a])].repeat(32)
}

fn sweep_chains<S: Number>(count: usize) {
    let (mut rng, mut random, mut repeated) =
        (Rng::with_seed(4), Worst::default(), Worst::default());
    for index in 0..count {
        let mut joint = on_screen(&mut rng);
        let chain = [(); 64].map(|()| {
            let [_, b, c, d] = curve(9, &mut rng);
            segment::<S>([std::mem::replace(&mut joint, d), b, c, d])
        });
        check(&chain, TOLERANCE, false, 1.0, &mut random);

        let laps = laps::<S>(curve(index, &mut rng));
        if Oracle::of([laps[0]]).length() < 500.0 {
            check(&laps, TOLERANCE, false, 2.0, &mut repeated);
        }
    }
    println!("{count} chains of 64: random {random:.3?}, repeated {repeated:.3?}");
}

fn single_curves_hold_every_bound<S: Number>() {
    sweep::<S>(1_000, 1, false);
}

fn the_fewest_pieces_hold_every_bound<S: Number>() {
    sweep::<S>(300, 2, true);
}

fn other_sizes_and_tolerances_hold_every_bound<S: Number>() {
    sweep_sizes::<S>(40);
}

fn errors_do_not_add_up_over_64_segments<S: Number>() {
    sweep_chains::<S>(10);
}

fn hairpins_do_not_add_up_over_64_segments<S: Number>() {
    for points in [
        [
            (130.17474, 107.03886),
            (77.69156, 133.98021),
            (177.50635, 81.16388),
            (172.84036, 95.68906),
        ],
        [
            (123.00709, 17.60849),
            (32.83266, 109.59534),
            (190.83144, -49.03991),
            (34.49067, 104.59020),
        ],
    ] {
        check(&laps::<S>(points.map(Point::from)), TOLERANCE, false, 2.0, &mut Worst::default());
    }
}

fn curves_take_few_pieces<S: Number>() {
    let mean = |fewest: bool, make: &dyn Fn([Point; 4]) -> Segment<S>| {
        let (mut rng, options) = (Rng::with_seed(5), BakeOptions::new().fewest_pieces(fewest));
        let counts = (0..1_000)
            .map(|_| baked_with([make(curve(9, &mut rng))], options).track().piece_count());
        counts.sum::<usize>() as f64 / 1_000.0
    };
    let span = |points: [Point; 4]| {
        let [a, b, c, d] = points.map(|point| vec2::<S>(point));
        CatmullRom::new(a, b, c, d).into()
    };
    let (cubics, spans, fewest) = (mean(false, &segment), mean(false, &span), mean(true, &segment));
    println!(
        "mean pieces: cubic {cubics}, Catmull-Rom span {spans}, cubic with the fewest {fewest}"
    );
    assert!(cubics <= 10.7 && spans <= 8.6 && fewest <= 8.3);
    assert_eq!(size_of::<curveride::Piece>(), 32);
}

#[test]
#[ignore = "takes a minute in release; `.ci/run release` runs it"]
fn a_hundred_thousand_curves_hold_every_bound() {
    fn all<S: Number>(seed: u64) {
        sweep::<S>(100_000, seed, false);
        sweep::<S>(20_000, seed + 1, true);
        sweep_sizes::<S>(1_000);
        sweep_chains::<S>(1_000);
    }
    std::thread::scope(|scope| {
        scope.spawn(|| all::<f32>(10));
        all::<curveride::I16F16>(20);
    });
}
